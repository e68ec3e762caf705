"""Reads a file of records: CSL-JSON, BibTeX or biblatex, or RIS. TEI is read as a document."""

from collections.abc import Iterator

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import decode_text
from refcrf.core.work import Work
from refcrf.documents.files.sources import format_of
from refcrf.works.libraries.csl import Item, items_of_json, work_of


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
