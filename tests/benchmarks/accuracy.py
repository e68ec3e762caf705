"""Scores the bundled model, or the given one: python tests/benchmarks/accuracy.py [MODEL [FILE...]]

Further files, such as a corpus that a rebuild left out, are scored in place of the usual sets.
"""

import sys
from collections import Counter

from shared import CORPORA, SHARED, development_sets, outermost_bibls, score_fields, stripped

import refcrf

UNSEEN = ("languages", "law", "classics")


def wrong_fields(gold, predicted, skip):
    wanted, found = score_fields.fields(gold), score_fields.fields(predicted)
    return sum(wanted.get(f) != found.get(f) for f in score_fields.FIELDS if f not in skip)


def confidence(reference):
    return min(map(float, reference.xpath(".//@cert")), default=0)


def share_in_least_confident_fifth(rows):
    errors = [wrong for _, wrong in sorted(rows, key=lambda row: row[0])]
    own, best = (sum(order[: len(rows) // 5]) for order in (errors, sorted(errors, reverse=True)))
    return f"{own / max(sum(errors), 1):.0%} (a perfect order: {best / max(sum(errors), 1):.0%})"


def report(name, gold, model):
    skip = ["place"] * (name == "german")

    def run(typography=True, **options):
        source = stripped(gold, typography=typography)
        return outermost_bibls(refcrf.annotate(source, model, **options).data)

    def f1(found, **options):
        return f"{score_fields.score(gold, found, skip=skip, **options)['f1']:.1f}"

    labelled = run(cert=True)
    whole = score_fields.score(gold, labelled, skip=skip)["whole"]
    print(f"{name}, {len(gold)}: {f1(labelled)}, wholly right {whole:.0f}%, "
          f"strict {f1(labelled, strict=True)}, plain text {f1(run(typography=False))}, "
          f"fast {f1(run(fast=True))}", flush=True)  # fmt: skip
    return [(confidence(b), wrong_fields(a, b, skip)) for a, b in zip(gold, labelled, strict=True)]


def main(model=None, *files):
    model = model and refcrf.Model.load(model)
    sets = {file: score_fields.references(file) for file in files} or development_sets()
    rows = {name: report(name, gold, model) for name, gold in sets.items()}
    if files:
        return
    for file in [*sorted(CORPORA.glob("dev/language-*.xml")), *SHARED.glob("cases/*.xml")]:
        report(file.stem, score_fields.references(str(file)), model)
    unseen = [row for name in UNSEEN for row in rows[name]]
    print("wrong fields in the least confident fifth of the unseen sets:",
          share_in_least_confident_fifth(unseen))  # fmt: skip
    bands, right = Counter(), Counter()
    for certainty, wrong in (row for own in rows.values() for row in own):
        band = max(low for low in (0, 0.5, 0.8, 0.95) if certainty >= low)
        bands[band] += 1
        right[band] += not wrong
    for band, count in sorted(bands.items()):
        print(f"lowest cert from {band}: {right[band] / count:.0%} of {count} wholly right")


if __name__ == "__main__":
    main(*sys.argv[1:])
