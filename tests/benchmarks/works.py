"""Which works the notes cite, and the time for a book. Prints the figures of docs/footnotes.md."""

import json
import logging
import random
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from shared import CORPORA
from timing import cost

import refcrf

import score_works  # isort: skip

DOCUMENTS = sorted((CORPORA / "dev-documents/works").glob("*.xml"))
SYLLABLES = ["bar", "del", "fen", "gor", "hal", "kin", "lom", "mer", "nor", "ros", "tav", "wick"]


def print_scores(folder):
    total = Counter()
    for file in DOCUMENTS:
        result = refcrf.annotate(file, link=True)
        (folder / file.name).write_bytes(result.data)
        key = score_works.read_key(file.with_suffix(".tsv"))
        counts = score_works.score(key, folder / file.name)[0]
        counts["given"] = len(json.loads(refcrf.parse(file, "csl-json", notes=True, unique=True)))
        print(f"{file.stem}: {counts['given']} records for {counts['records']} works")
        total.update(counts)
    scores = score_works.summary(total)
    for measure in score_works.MEASURES:
        precision, recall = scores[f"{measure}_precision"], scores[f"{measure}_recall"]
        print(f"{measure}: {total[f'{measure}_due']} due, precision {precision}, recall {recall}")
    print(f"{total['given']} records for {total['records']} works")


def book(notes):
    """Invented. Every fourth note cites a new work, and each author has three."""
    chance = random.Random(0)
    words = ["".join(parts).title() for parts in product(SYLLABLES, repeat=4)]
    names, cited, body = chance.sample(words, notes // 12 + 1), [], []
    for at in range(notes):
        if at % 4 == 0:
            name, title = chance.choice(names), chance.sample(words, 3)
            cited.append((name, title[0]))
            text = (
                f'Anna {name}, <hi rend="italic">{" ".join(title)}</hi> '
                f"(Oxford: Clarendon Press, {chance.randrange(1900, 2020)}), 12."
            )
        elif at % 4 == 1:
            text = f"Ibid., {chance.randrange(1, 300)}."
        else:
            name, title = chance.choice(cited)
            text = f'The tolls rose. See {name}, <hi rend="italic">{title}</hi>, 50.'
        body.append(f"<p>The river was crossed at many places.<note>{text}</note></p>\n")
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{"".join(body)}</body></text></TEI>'
    )


def print_times(folder):
    source, report = folder / "book.xml", folder / "report.json"
    for notes in (900, 9000):
        source.write_text(book(notes), "utf-8")
        options = "--link", "--report", report, "-q", "--jobs", "1", "-o", folder / f"{notes}.xml"
        spent = cost("annotate", source, *options)
        linked = json.loads(report.read_bytes())["linked"]
        print(
            f"{notes} notes: {spent.cpu:.1f} CPU seconds, {spent.megabytes:.0f} MB, {linked} linked"
        )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary:
        print_times(Path(temporary))
        print_scores(Path(temporary))
