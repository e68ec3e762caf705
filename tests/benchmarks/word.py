"""Scores the Word manuscripts, and times a long one. docs/manuscript.md has the results.

python tests/benchmarks/word.py [PAGES]
"""

import json
import logging
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from shared import ROOT, SHARED

import refcrf

sys.path.insert(0, str(ROOT / "tests"))
from score_docx import count_found
from word_files import call, docx, notes, p, r, zotero

LOOK = '<w:rFonts w:ascii="Garamond" w:hAnsi="Garamond"/><w:sz w:val="24"/><w:lang w:val="en-GB"/>'


def scores():
    for file in sorted((SHARED / "manuscripts/word").glob("*.docx")):
        key = json.loads(file.with_name(f"{file.name.split('.')[0]}.json").read_bytes())
        try:
            records = json.loads(refcrf.parse(file, "csl-json", unique=True))
        except refcrf.RefcrfError:
            records = []
        print(
            f"{file.name}: {count_found(key['works'], records)} of {len(key['works'])} works; "
            f"{len(records)} records for {key['list_entries']} entries; "
            f"{refcrf.annotate(file, link=True).links.linked} citations linked"
        )


def book(pages):
    """A page has 400 words in 100 runs and 3 notes with a Zotero field. Two works are new on it."""
    syllables = ["ba", "de", "ki", "lo", "mu", "ra", "se", "ti", "vo", "nu", "ga", "fe", "zo"]
    names = [
        "".join(syllables[n // 13**k % 13] for k in range(4)).title() for n in range(2 * pages)
    ]
    cited, entries = [], []
    for n, name in enumerate(names):
        title, year = f"The Rivers of {names[-n]}", 1900 + n % 120
        item = {"type": "book", "title": title, "issued": {"date-parts": [[year]]}}
        item |= {"author": [{"family": name, "given": "Ann"}], "abstract": "Of rivers. " * 100}
        entries.append(
            p(f"{name}, Ann. ", r(title, "<w:i/>"), f". Oxford: Clarendon Press, {year}.")
        )
        cited.append(zotero(f"Ann {name}, {title} (Oxford: Clarendon Press, {year}), 12.", item))
        cited += [zotero("Ibid., 14.", item)] * (n % 2)
    prose = r("the river was crossed ", LOOK) * 33
    text = [p(prose, call(n + 1)) for n in range(len(cited))]
    entries.append(p("Uncited, Ann. A Book to Query. Oxford: Clarendon Press, 1850."))
    return docx(*text, p("Bibliography"), *entries, footnotes=notes(*map(p, cited)))


def speed(pages):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m.docx").write_bytes(book(pages))
        for arguments in (
            "parse m.docx --unique --to csl-json -o m.json",
            "annotate -j 1 --link m.docx -o m.xml --report queries.docx",
        ):
            before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
            command = [sys.executable, "-m", "refcrf", *arguments.split()]
            subprocess.run(command, cwd=folder, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            print(
                f"{pages} pages, {arguments}: {time.perf_counter() - start:.1f} s, "
                f"{sum(after[:2]) - sum(before[:2]):.1f} s of CPU, {after.ru_maxrss // 1000} MB"
            )


if __name__ == "__main__":
    logging.getLogger("refcrf").setLevel(logging.ERROR)
    speed(int(sys.argv[1])) if sys.argv[1:] else scores()
