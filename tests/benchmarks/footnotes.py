"""Scores the footnote pipeline on held-out notes: python tests/benchmarks/footnotes.py

The bundled models have seen every note of the corpus, so both recipes are trained again: the one
for notes on each four fifths, the one for fields on the first of those. It takes about 15 minutes.
"""

import copy
import logging
import tempfile
from collections import Counter
from pathlib import Path

from lxml import etree
from shared import (
    CORPORA,
    RECIPES,
    ROOT,
    corpora_without,
    f1,
    outermost_bibls,
    quick_recipe,
    score_fields,
)

import refcrf

FOLDS = 5
NOTES = "revues/notes.xml"


def as_file(notes):
    root = etree.Element("{http://www.tei-c.org/ns/1.0}div")
    root.extend(map(copy.deepcopy, notes))
    return etree.tostring(root, encoding="UTF-8")


def report(name, results):
    notes = sum(result.references for result in results)
    told_apart = sum(result.notes_told_apart for result in results) / notes
    words = sum((result.words_inside for result in results), refcrf.Score())
    exact = sum((result.all_fields for result in results), refcrf.Score())
    print(f"{name}, {notes} notes: told apart {told_apart:.1%}, words inside F1 {words.f1:.1%}, "
          f"exact boundaries F1 {exact.f1:.1%}", flush=True)  # fmt: skip


def fields_by_note(notes):
    return Counter(
        (at, *field)
        for at, note in enumerate(notes)
        for reference in outermost_bibls(as_file([note]))
        for field in score_fields.fields(reference).items()
    )


def end_to_end(notes, model, notes_model):
    plain = etree.fromstring(as_file(notes))
    for note in plain:
        tags = {element.tag for element in note.iterdescendants("{*}*")}
        kept = ("hi", "emph", "lb", "note")
        etree.strip_tags(note, *(tag for tag in tags if etree.QName(tag).localname not in kept))
    labelled = refcrf.annotate(etree.tostring(plain), model, notes_model=notes_model).data
    return f1(fields_by_note(notes), fields_by_note(etree.fromstring(labelled)))


def main(folder):
    for language in ("en", "de"):
        file = ROOT / f"tests/fixtures/notes-{language}.xml"
        report(language, [refcrf.evaluate(file, rule="notes")])
    notes = list(etree.parse(CORPORA / NOTES).getroot().iterchildren("{*}note"))
    corpora, results = corpora_without(NOTES, folder), []
    for fold in range(FOLDS):
        held_out = notes[fold::FOLDS]
        (corpora / NOTES).write_bytes(
            as_file(n for at, n in enumerate(notes) if at % FOLDS != fold)
        )
        notes_model = refcrf.train_recipe(RECIPES / "notes.toml", corpora)
        results.append(refcrf.evaluate(as_file(held_out), notes_model))
        if not fold:
            model = refcrf.train_recipe(quick_recipe(folder), corpora)
            score = end_to_end(held_out, model, notes_model)
            print(f"end to end, {len(held_out)} notes: field F1 {score:.1f}", flush=True)
    report("cross-validation", results)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
