"""RIS records as CSL items, with the tags as Zotero and EndNote use them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import rispy

from refcrf.core.errors import RefcrfError, located
from refcrf.core.types import TYPES, type_named
from refcrf.works.libraries.csl import Item

Tags = Mapping[str, list[str]]

_TYPES = {
    "EJOUR": "JOUR", "INPR": "JOUR", "ABST": "JOUR", "EDBOOK": "BOOK", "EBOOK": "BOOK",
    "ECHAP": "CHAP", "WEB": "ELEC", "GOVDOC": "RPRT",
}  # fmt: skip
# The first tag that a record has gives the value.
_TEXTS = {
    "id": ("ID",),
    "citation-key": ("LB",),
    "title": ("TI", "T1", "CT", "BT"),
    "title-short": ("ST",),
    "edition": ("ET",),
    "publisher": ("PB",),
    "publisher-place": ("CY", "PP"),
    "volume": ("VL",),
    "issue": ("IS",),
    "genre": ("M3",),
    "DOI": ("DO",),
    "URL": ("UR",),
    "abstract": ("AB", "N2"),
    "language": ("LA",),
}
_START, _END = re.compile("(?m)^TY  -"), re.compile("(?m)^ER  -")
_TAG = re.compile(r"(?m)^([A-Z][A-Z0-9]) {1,2}-(?: |$)")
_ISSN = re.compile(r"\d{4}-\d{3}[\dXx](?![\d-])")


def ris_items(name: str, text: str) -> Iterator[tuple[Item, int]]:
    """Each with its line."""
    text = _TAG.sub(r"\1  - ", "\n".join(text.splitlines()))
    tags = {tag: tag for tag in (*_TAG.findall(text), "UK")}
    repeated = list(tags)
    parser = rispy.RisParser(mapping=tags, list_tags=repeated, delimiter_tags_mapping={})
    starts, line = [found.start() for found in _START.finditer(text)], 1
    for before, start, end in zip([0, *starts], starts, [*starts[1:], None], strict=False):
        line += text.count("\n", before, start)
        # rispy would drop such a record, or join it to the next, and say nothing.
        if not _END.search(record := text[start:end]):
            raise RefcrfError(located(name, line, 'this RIS record has no "ER  -" at its end'))
        (read,) = parser.parse(re.sub(r"\n(?![A-Z][A-Z0-9]  -)", " ", record))
        read["TY"] = [read["TY"]]
        yield _item({tag: kept for tag in read if (kept := list(filter(None, read[tag])))}), line


def _first(tags: Tags, *wanted: str) -> str:
    return next((tags[tag][0] for tag in wanted if tag in tags), "")


def _item(tags: Tags) -> Item:
    given = _first(tags, "TY").upper()
    kind = TYPES[type_named(_TYPES.get(given, given)) or "document"].csl
    is_whole = kind in ("book", "report", "thesis")
    item: dict[str, Any] = {"id": "", "type": kind}
    # EndNote files the editors of an edited book as its authors.
    first = "editor" if given == "EDBOOK" else "author"
    # In a book with a series, A2 is the editor of that.
    is_in_series = kind == "book" and "T2" in tags and tags.keys() & {"AU", "A1"}
    editors = ("A3", "ED") if is_in_series or (kind == "book" and "A3" in tags) else ("A2", "ED")
    for role, sources in (first, ("AU", "A1")), ("editor", editors), ("translator", ("A4",)):
        names = [_name(name) for tag in sources for name in tags.get(tag, ())]
        item[role] = item.get(role) or names
    item |= {variable: _first(tags, *sources) for variable, sources in _TEXTS.items()}
    item["URL"] = re.split(r" (?=\w+://)", item["URL"])[0]
    # EndNote has an article's online date in ET, and a thesis's degree in VL.
    if kind.startswith("article") and re.match("[0-9]{4}", item["edition"]):
        del item["edition"]
    if kind == "thesis" and not re.search("[0-9]", item["volume"]):
        item["genre"], item["volume"] = item["genre"] or item["volume"], ""
    item["number"] = _first(tags, "C7") if kind == "article-journal" else ""
    host = _first(
        tags, "C3" if kind == "paper-conference" else "T2", "T2", "JF", "JO", "BT", "JA", "J2"
    )
    is_title = host == item["title"] == _first(tags, "BT")
    item["container-title"] = "" if is_whole or is_title else host
    has_series = is_whole and kind != "thesis"  # whose T2 is a department
    item["collection-title"] = _first(tags, "T3", "T2") if has_series else _first(tags, "T3")
    item["collection-number"] = _first(tags, "SV", "M1") if kind == "book" else _first(tags, "SV")
    pages = "-".join(filter(None, (_first(tags, "SP"), _first(tags, "EP"))))
    item["number-of-pages" if is_whole and "-" not in pages else "page"] = pages
    number = _first(tags, "SN")
    if issn := kind != "report" and _ISSN.match(number):
        item["ISSN"] = issn[0]
    else:
        item["number" if kind == "report" else "ISBN"] = number
    if kind == "manuscript":
        item["archive"], item["archive_location"] = _first(tags, "DB"), _first(tags, "AN")
    year, day = _date(_first(tags, "PY", "Y1")), _date(_first(tags, "DA"))
    issued = day if day.startswith(year) else year
    # For a conference, EndNote's Y2 is its date.
    accessed = _date(_first(tags, "Y2")) if item["URL"] or kind != "paper-conference" else ""
    for variable, date in ("issued", issued), ("accessed", accessed):
        item[variable] = date and {"raw": date}
    item["note"], item["keyword"] = "\n".join(tags.get("N1", ())), ", ".join(tags.get("KW", ()))
    return {variable: value for variable, value in item.items() if value}


def _date(written: str) -> str:
    """2004/05//Spring is May 2004."""
    found = re.match(r"([0-9]{4})(?:/([0-9]{1,2})?(?:/([0-9]{1,2})?)?(?:/.*)?)?$", written)
    return "-".join(part.zfill(2) for part in found.groups() if part) if found else written


def _name(written: str) -> dict[str, str]:
    """A body has no comma, or in EndNote one at its end."""
    parts = [part.strip() for part in written.split(",", 2)]
    if len(parts) == 1 or not parts[-1]:
        return {"literal": written.rstrip(", ").replace(",,", ",")}
    return dict(zip(("family", "given", "suffix"), parts, strict=False))
