"""Wrong and missed merges of `parse --unique`: python tests/benchmarks/merging.py

pandoc sets real records in several CSL styles, from Debian's citation-style-language-styles. Each
style is one file, which refcrf gets as plain text. A fifth of the records get a sibling that must
stay apart: another edition, volume or part.
"""

import json
import logging
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from lxml import html
from shared import CORPORA

from refcrf.documents.files.sources import as_xml
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.reading import document_and_references
from refcrf.works.citations import citations_of
from refcrf.works.merging import same_works

FOLDER = Path("/usr/share/citation-style-language/styles")
LISTS = ["apa", "chicago-author-date", "modern-language-association", "vancouver", "ieee"]
NOTES = ["chicago-fullnote-bibliography"]
PER_FILE = 250


def sample(seed):
    """Records of different works: of those with one title, author and year, only the first."""
    chance, chosen = random.Random(seed), []
    for file in sorted((CORPORA / "records").glob("*.json")):
        distinct = {}
        for record in json.loads(file.read_bytes()):
            if (
                record.get("title")
                and record.get("author")
                and "date-parts" in record.get("issued", {})
            ):
                title = re.sub(r"\W", "", record["title"].lower())
                distinct.setdefault((title, record["issued"]["date-parts"][0][0]), record)
        chosen += chance.sample(list(distinct.values()), min(PER_FILE, len(distinct)))
    chosen = [record | {"id": f"r{at}"} for at, record in enumerate(chosen)]
    siblings = [sibling(record, chance) for record in chance.sample(chosen, len(chosen) // 5)]
    return chosen + [record | {"id": f"s{at}"} for at, record in enumerate(siblings)]


def sibling(record, chance):
    year = int(record["issued"]["date-parts"][0][0])
    changes = [{"title": f"{record['title']} II"}, {"issued": {"date-parts": [[year + 1]]}}]
    if record["type"] == "book":
        changes += [{"edition": "7"}, {"volume": "9"}]
    elif record["type"] == "article-journal":
        changes += [{"volume": "199", "page": "901-920"}]
    return record | chance.choice(changes) | {"sibling-of": record["id"]}


def set_in(style, records, folder):
    """Each record's id, and its text."""
    (folder / "records.json").write_text(json.dumps(records), "utf-8")
    # Printed in full each time, since the order of the output is not that of the list.
    csl = re.sub(
        r' subsequent-author-substitute="[^"]*"', "", (FOLDER / f"{style}.csl").read_text("utf-8")
    )
    (folder / "style.csl").write_text(csl, "utf-8")
    page = subprocess.run(
        ["pandoc", "-C", "--bibliography=records.json", "--csl=style.csl", "-t", "html"],
        input="\n\n".join(f"x[@{record['id']}]" for record in records).encode(),
        cwd=folder,
        capture_output=True,
        check=True,
    ).stdout.decode()
    root = html.fromstring(page)
    if style in NOTES:
        notes = [" ".join(note.text_content().split()) for note in root.iterfind(".//li")]
        return [
            (record["id"], note.rstrip("↩︎")) for record, note in zip(records, notes, strict=True)
        ]
    entries = root.find_class("csl-entry")
    return [
        (own.get("id").removeprefix("ref-"), " ".join(own.text_content().split()))
        for own in entries
    ]


def without_hidden_siblings(entries, works):
    """Some styles do not print the volume that makes a sibling another work."""
    bare = {own: re.sub(r"^\W*\d+\W*|(?<=\d{4})[a-z]\b", "", text) for own, text in entries.items()}
    hidden = {w["id"] for w in works if bare[w["id"]] == bare.get(w.get("sibling-of"))}
    return {own: text for own, text in entries.items() if own not in hidden}


def pairs(sizes):
    return sum(size * (size - 1) // 2 for size in sizes.values())


def main(folder, seed):
    logging.getLogger("refcrf").setLevel(logging.ERROR)
    works, annotator, ids, records = sample(seed), Annotator(), [], []
    for style in LISTS + NOTES:
        entries = without_hidden_siblings(dict(set_in(style, works, folder)), works)
        ids += entries
        source = as_xml(list(entries.values()))._replace(name=style)
        references = document_and_references(annotator, source)[1]
        records += citations_of(references, start=len(records))
    groups = same_works(records)
    right = pairs(Counter(zip(ids, groups, strict=True)))
    merged, wanted = pairs(Counter(groups)), pairs(Counter(ids))
    print(f"{len(works)} works, {len(records)} references, {len(set(groups))} records")
    print(f"wrong merges: {merged - right} of {merged} pairs, {100 * (1 - right / merged):.2f}%")
    print(f"missed merges: {wanted - right} of {wanted} pairs, {100 * (1 - right / wanted):.1f}%")
    return ids, records, groups


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), seed=int(sys.argv[1]) if sys.argv[1:] else 0)
