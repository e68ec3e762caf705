"""Scores the bundled model, or the given one: python tests/benchmarks/accuracy.py [MODEL [FILE...]]

Further files, such as a corpus that a rebuild left out, are scored in place of the usual sets.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from statistics import mean

from shared import (
    CORPORA,
    SHARED,
    development_sets,
    held_out_lines,
    outermost_bibls,
    score_fields,
    stripped,
)

import refcrf
from refcrf.tagging.model import as_model
from refcrf.training.evaluation import score

NEW_SOURCES = ("languages", "law", "classics", "gerdracor", "fihrist", "glossa")
SKIPPED = {"german": ["place"], "fihrist": ["volume", "pages"]}
BANDS = (0, 0.5, 0.8, 0.95)


def wrong_fields(gold, predicted, skip):
    wanted, found = score_fields.fields(gold), score_fields.fields(predicted)
    return sum(wanted.get(f) != found.get(f) for f in score_fields.FIELDS if f not in skip)


def confidence(reference):
    return min(map(float, reference.xpath(".//@cert")), default=0)


def share_in_least_confident_fifth(rows):
    errors = [wrong for _, wrong in sorted(rows, key=lambda row: row[0])]
    found, best = (sum(order[: len(rows) // 5]) for order in (errors, sorted(errors)[::-1]))
    return f"{found / max(sum(errors), 1):.0%} (a perfect order: {best / max(sum(errors), 1):.0%})"


def report(name, gold, model):
    skip = SKIPPED.get(name, [])
    always = replace(model, _tagger=replace(model._tagger, sure_lead=None))

    def run(model=model, typography=True, **options):
        source = stripped(gold, typography=typography)
        return outermost_bibls(refcrf.annotate(source, model, **options).data)

    def f1(found, **options):
        return f"{score_fields.score(gold, found, skip=skip, **options)['f1']:.1f}"

    labelled = run(cert=True)
    whole = score_fields.score(gold, labelled, skip=skip)["whole"]
    print(f"{name}, {len(gold)}: {f1(labelled)}, wholly right {whole:.0f}%, "
          f"strict {f1(labelled, strict=True)}, plain text {f1(run(typography=False))}, "
          f"fast {f1(run(fast=True))}, network always {f1(run(always))}", flush=True)  # fmt: skip
    return [(confidence(b), wrong_fields(a, b, skip)) for a, b in zip(gold, labelled, strict=True)]


def report_held_out_sources(model):
    """All roles are told apart."""
    lines, examples = held_out_lines(), defaultdict(list)
    from data.rebuild.pool import labelled_references

    for line in (line for line in lines if line.references):
        for example in labelled_references(line):
            tokens = (t._replace(label=t.label.partition("|")[0]) for t in example.tokens)
            examples[line.source].append(replace(example, tokens=tuple(tokens)))
    examples["all held-out sources"] = [e for source in examples.values() for e in source]
    for name, gold in examples.items():
        full, fast = (score(as_model(model, fast=f), gold).all_fields.f1 for f in (False, True))
        print(f"{name}, {len(gold)}: {100 * full:.1f}, fast {100 * fast:.1f}")


def report_confidence(rows):
    every = [row for of_set in rows.values() for row in of_set]
    new = [row for name in NEW_SOURCES for row in rows[name]]
    for name, chosen in (("all sets", every), ("sources that are not trained on", new)):
        print(f"wrong fields in the least confident fifth, {name}:",
              share_in_least_confident_fifth(chosen))  # fmt: skip
    bands = defaultdict(list)
    for certainty, wrong in every:
        bands[max(low for low in BANDS if certainty >= low)].append((certainty, not wrong))
    for low, band in sorted(bands.items()):
        stated, right = map(mean, zip(*band, strict=True))
        print(f"confidence from {low}, mean {stated:.2f}: {right:.0%} of {len(band)} wholly right")


def main(model=None, *files):
    model = as_model(model)
    sets = {file: score_fields.references(file) for file in files} or development_sets()
    rows = {name: report(name, gold, model) for name, gold in sets.items()}
    if files:
        return
    for file in [*sorted(CORPORA.glob("dev/language-*.xml")), *SHARED.glob("cases/*.xml")]:
        report(file.stem, score_fields.references(str(file)), model)
    report_held_out_sources(model)
    report_confidence(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
