"""Readable ids, such as kuhn1962."""

import re
from collections import Counter
from collections.abc import Iterable

from anyascii import anyascii

from refcrf.works.linking.entries import Entry

_LONGEST_NAME = 24


def give_ids(entries: Iterable[Entry], taken: Iterable[str]) -> None:
    used, repeats = set(taken), Counter[str]()
    for entry in entries:
        entry.id = readable = _readable(entry)
        while entry.id in used:
            repeats[readable] += 1
            entry.id = f"{readable}-{repeats[readable] + 1}"
        used.add(entry.id)


def _readable(entry: Entry) -> str:
    name = entry.names[0].surname if entry.names else " ".join(w.text for w in entry.opening)
    kept = ""
    for word in re.findall("[a-z]+", anyascii(name).lower()):
        if kept and len(kept + word) > _LONGEST_NAME:
            break
        kept += word
    dated = (y + letter for (y, letter), is_main in entry.years.items() if is_main and y.isdigit())
    return (kept[:_LONGEST_NAME] or "bibl") + next(dated, "")
