"""CSL items as RIS, with the tags that Zotero and EndNote read."""

import re
from collections.abc import Iterable, Iterator

from refcrf.core.text import tidy
from refcrf.export.csl import BY_CSL_TYPE, ET_AL, CslName, Item, surname_with_particle

_TEXTS = {
    "id": "ID",
    "title": "TI",
    "title-short": "ST",
    "container-title": "T2",
    "edition": "ET",
    "publisher": "PB",
    "publisher-place": "CY",
    "volume": "VL",
    "issue": "IS",
    "genre": "M3",
    "ISBN": "SN",
    "ISSN": "SN",
    "abstract": "AB",
    "keyword": "KW",
    "DOI": "DO",
    "URL": "UR",
    "archive": "DB",
    "archive_location": "AN",
    "citation-key": "LB",
    "note": "N1",
}
# RIS has no tag for these.
_NOTES = {"locator": "Cited at ", "PMID": "PMID: ", "PMCID": "PMCID: "}
_ARCHIVE = ("archive", "archive_collection", "archive_location")
_ORIGINAL = ("original-title", "original-publisher-place", "original-publisher")
# To Zotero and EndNote, the SP of these is their number of pages.
_COUNTED_IN_PAGES = ("book", "thesis", "manuscript")
_NUMBERS = {"report": "SN", "patent": "SN", "article-journal": "C7"}
_ONE_RANGE = re.compile("([^-, ]+)-+([^-, ]+)")


def ris(items: Iterable[Item]) -> str:
    return "\n".join(
        "".join([f"{tag}  - {tidy(value)}\n" for tag, value in _tags(item) if value]) + "ER  - \n"
        for item in items
    )


def _tags(item: Item) -> Iterator[tuple[str, str]]:
    yield "TY", BY_CSL_TYPE[item["type"]].ris
    # RIS has other tags for a book's editors and series than for a chapter's.
    is_book = item["type"] == "book" and "container-title" not in item
    for key, tag in (
        ("author", "AU"),
        ("editor", "A3" if is_book else "A2"),
        ("translator", "A4"),
    ):
        for name in item.get(key, ()):
            # A reader would make a person of "et al.".
            yield ("N1", f"{key.title()}s: et al.") if name == ET_AL else (tag, _name(name))
            if "," in name.get("literal", ""):
                yield "N1", f"{key.title()}: {name['literal']}"
    for key, tag in _TEXTS.items():
        if key in item:
            yield tag, item[key].replace("\n", " ")
    if item["type"] == "paper-conference":  # to Zotero, its T2 is the name of the conference
        yield "C3", item.get("container-title", "")
    if "version" in item:
        yield (
            ("N1", f"Version: {item['version']}") if "edition" in item else ("ET", item["version"])
        )
    yield "T2" if is_book else "T3", item.get("collection-title", "")
    yield from _dates(item)
    yield from _numbers(item, is_book)
    yield from _remarks(item)


def _dates(item: Item) -> Iterator[tuple[str, str]]:
    if issued := item.get("issued"):
        first, *last = issued.get("date-parts") or [[issued["literal"]]]
        yield "PY", str(first[0])
        if last:  # the fourth part of a date is free text
            yield (
                "DA",
                "/".join([*_padded(first), "", ""][:3]) + f"/to {'-'.join(_padded(last[0]))}",
            )
        elif len(first) > 1:
            yield "DA", _date(issued)
    if "accessed" in item:
        yield "Y2", _date(item["accessed"])


def _date(date: Item) -> str:
    return date.get("literal") or "/".join(_padded(date["date-parts"][0]))


def _padded(parts: list[int]) -> list[str]:
    return [f"{part:02}" for part in parts]


def _numbers(item: Item, is_book: bool) -> Iterator[tuple[str, str]]:
    pages, extent = item.get("page", ""), item.get("number-of-pages", "")
    if item["type"] in _COUNTED_IN_PAGES:
        yield "SP", extent
        yield "N1", pages and f"Pages: {pages}"
    else:
        ends = _ONE_RANGE.fullmatch(pages)
        yield from zip(("SP", "EP"), ends.groups() if ends else (pages, ""), strict=True)
        yield "N1", extent and f"Extent: {extent}"
    yield "M1" if is_book else "SV", item.get("collection-number", "")
    yield _NUMBERS.get(item["type"], "M1"), item.get("number", "")


def _remarks(item: Item) -> Iterator[tuple[str, str]]:
    if "container-author" in item:
        for name in item["container-author"]:
            yield "N1", f"Book author: {_name(name).rstrip(',')}"
    if not item.keys().isdisjoint(_ARCHIVE):
        yield "AV", ", ".join([item[key] for key in _ARCHIVE if key in item])
    date = _date(item["original-date"]) if "original-date" in item else ""
    if original := ", ".join(filter(None, [*map(item.get, _ORIGINAL), date])):
        yield "OP", original
        yield "N1", f"Original edition: {original}"  # Zotero drops the OP of a book
    for key, start in _NOTES.items():
        if key in item:
            yield "N1", start + item[key]


def _name(name: CslName) -> str:
    """Readers part a name at its first comma, or else before its last word. One at its end keeps
    it whole."""
    if name == ET_AL:
        return "et al."
    parts = [name.get("given", ""), name.get("suffix", "")]
    whole = name["literal"].replace(",", "") if "literal" in name else surname_with_particle(name)
    return ", ".join([whole, *parts]).rstrip(", ") if any(parts) else whole + "," * (" " in whole)
