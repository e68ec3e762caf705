"""Scores the model for notes: python tests/benchmarks/footnotes.py [WORK]

The bundled model has seen the Revues.org notes. With a WORK folder and the extra `rebuild`, it is
trained again on each four fifths of them, which takes about a quarter of an hour.
"""

import logging
import sys
from dataclasses import replace
from pathlib import Path

from shared import CORPORA, RECIPES, ROOT, held_out_lines

import refcrf
from refcrf.tagging.model import as_model
from refcrf.training.evaluation import score

FOLDS = 5


def report(name, results):
    notes = sum(result.references for result in results)
    told_apart = sum(result.notes_told_apart for result in results) / notes
    words = sum((result.words_inside for result in results), refcrf.Score())
    exact = sum((result.all_fields for result in results), refcrf.Score())
    print(f"{name}, {notes} notes: told apart {told_apart:.1%}, words inside F1 {words.f1:.1%}, "
          f"exact boundaries F1 {exact.f1:.1%}", flush=True)  # fmt: skip


def cross_validated(work):
    sys.path.insert(0, str(ROOT))
    from data.rebuild.pipeline import Pipeline, Sources

    whole = Pipeline(RECIPES / "notes.toml", CORPORA, work)
    (notes,), stocked, withheld = whole.sources
    for fold in range(FOLDS):
        # Copies of a note share a fingerprint, and so a fold.
        tested = [note for note in notes if note.fingerprint % 1009 % FOLDS == fold]
        part = Pipeline(whole.recipe, CORPORA, work / str(fold))
        part.sources = Sources([[note for note in notes if note not in tested]], stocked, withheld)
        part.stocks, part.lexicon = whole.stocks, whole.lexicon
        yield part.model(), tested


def main(work=None):
    files = [CORPORA / "dev-documents/law-notes.xml", *sorted(ROOT.glob("tests/fixtures/notes-*"))]
    folds = list(cross_validated(Path(work))) if work else []
    lines = held_out_lines()
    from data.rebuild.pool import labelled_notes

    held_out = [note for line in lines for note in labelled_notes(line)]
    for fast, way in ((False, ""), (True, ", fast")):
        for file in files:
            report(file.stem + way, [refcrf.evaluate(file, rule="notes", fast=fast)])
        report(f"held-out sources{way}", [score(as_model(None, notes=True, fast=fast), held_out)])
        if folds:
            faster = [(replace(m, _tagger=m._tagger.faster()) if fast else m, n) for m, n in folds]
            report(f"cross-validation{way}", [score(*fold) for fold in faster])


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    main(*sys.argv[1:])
