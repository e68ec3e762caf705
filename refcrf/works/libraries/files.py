"""Reads a file of records: CSL-JSON, BibTeX or biblatex, or RIS. TEI is read as a document."""

import re
from collections.abc import Iterator

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import decode_text
from refcrf.core.work import Work
from refcrf.works.libraries.csl import Item, items_of_json, work_of

_SUFFIXES = {"json": "CSL-JSON", "bib": "BibTeX", "bibtex": "BibTeX", "ris": "RIS"}
# EndNote saves RIS and BibTeX as .txt, and standard input has no name.
_OPENINGS = {
    "CSL-JSON": re.compile(rb'\A\W{0,4}?\s*(?:\[\s*)?\{\s*"[^"\n]+"\s*:'),
    "BibTeX": re.compile(rb"(?m)^\W{0,4}?@[A-Za-z]+\s*[{(]\s*[^\s,]*\s*,?\s*[\w-]+\s*="),
    "RIS": re.compile(rb"(?:^|[\r\n])\W{0,4}?TY {1,2}- [A-Z]+\s"),
}
_OPENING_BYTES = 1 << 14


def format_of(name: str, data: bytes) -> str:
    """The name of its format, if it is a file of records."""
    opening = data[:_OPENING_BYTES].replace(b"\0", b"")
    if re.match(rb"[\s\xef\xbb\xbf\xfe\xff]*<", opening):
        return ""
    found = (kind for kind, pattern in _OPENINGS.items() if pattern.search(opening))
    return next(found, _SUFFIXES.get(name.lower().rpartition(".")[2], ""))


def read_records(name: str, data: bytes) -> list[Work]:
    """Of a file that `format_of` knows."""
    kind = format_of(name, data)
    items = _items(kind, name, decode_text(name, data))
    if works := [work_of(item, name, line) for item, line in items]:
        return works
    raise RefcrfError(located(name, None, f"no {kind} record found"))


def _items(kind: str, name: str, text: str) -> Iterator[tuple[Item, int]]:
    """The parsers are imported only when needed, since that is slow."""
    if kind == "BibTeX":
        from refcrf.works.libraries.bibtex import bibtex_items

        return bibtex_items(name, text)
    if kind == "RIS":
        from refcrf.works.libraries.ris import ris_items

        return ris_items(name, text)
    return items_of_json(name, text)
