"""CSL items as RIS."""

from collections.abc import Iterable
from typing import Any

import rispy

from refcrf.formats.csl import Item
from refcrf.formats.names import Name, surname_with_particle

_TYPES = {
    "article-journal": "JOUR",
    "chapter": "CHAP",
    "paper-conference": "CPAPER",
    "book": "BOOK",
    "thesis": "THES",
    "webpage": "ELEC",
}
_TEXTS = {
    "id": "ID",
    "title": "TI",
    "container-title": "T2",
    "edition": "ET",
    "publisher": "PB",
    "publisher-place": "CY",
    "volume": "VL",
    "issue": "IS",
    "genre": "M3",
    "ISSN": "SN",
    "ISBN": "SN",
    "DOI": "DO",
}


class _Writer(rispy.RisWriter):  # type: ignore[misc]
    def set_header(self, count: int) -> None:
        """rispy numbers its records with lines that are not RIS."""


def ris(items: Iterable[Item]) -> str:
    records = [
        {rispy.TAG_KEY_MAPPING[tag]: value for tag, value in _tags(item).items()} for item in items
    ]
    return str(rispy.dumps(records, implementation=_Writer))


def _tags(item: Item) -> dict[str, Any]:
    # RIS has other tags for a book's editors and series than for a chapter's.
    is_book = item["type"] == "book"
    tags: dict[str, Any] = {"TY": _TYPES.get(item["type"], "GEN")}
    for key, tag in (("author", "AU"), ("editor", "A3" if is_book else "A2"), ("translator", "A4")):
        tags[tag] = [_name(name) for name in item.get(key, ())]
    tags |= {tag: item[key] for key, tag in _TEXTS.items() if key in item}
    tags["T2" if is_book else "T3"] = item.get("collection-title")
    if date := item.get("issued", {}).get("date-parts"):
        tags["PY"] = str(date[0][0])
        tags["DA"] = "/".join(f"{part:02}" for part in date[0]) if len(date[0]) > 1 else ""
    tags["SP"], _, tags["EP"] = item.get(
        "page", item.get("number-of-pages", "") * is_book
    ).partition("-")
    tags["UR"] = [item["URL"]] if "URL" in item else []
    tags["N1"] = [item["note"]] if "note" in item else []
    return {tag: value for tag, value in tags.items() if value}


def _name(name: Name) -> str:
    if "literal" in name:
        return name["literal"]
    parts = [surname_with_particle(name), name.get("given", ""), name.get("suffix", "")]
    return ", ".join(parts).rstrip(", ")
