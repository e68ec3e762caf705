"""Reads biblStruct elements as CSL items, from which the other formats are written."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from anyascii import anyascii
from lxml import etree

from refcrf.formats.names import Name, names_of
from refcrf.tagging.model import Model

Item = dict[str, Any]
Element = etree._Element

_TYPES = {
    "journalArticle": "article-journal",
    "bookSection": "chapter",
    "conferencePaper": "paper-conference",
    "book": "book",
    "thesis": "thesis",
    "webpage": "webpage",
    "document": "document",
}
_SCOPES = {"volume": ("volume", "vol"), "issue": ("issue",), "page": ("page", "pp")}


def csl_items(structures: Sequence[Element], model: Model) -> list[Item]:
    people = [person for structure in structures for person in _people(structure)]
    names = dict(zip(people, names_of(people, model), strict=True))
    keys = Counter[str]()
    items = []
    for structure in structures:
        item: Item = {"id": "", "type": _TYPES[structure.get("type", "document")]}
        for person in _people(structure):
            item.setdefault(_role(person), []).extend(names[person])
        item |= _fields(structure)
        item = {key: value for key, value in item.items() if value or key == "id"}
        item["id"] = _unique_key(item, keys)
        items.append(item)
    return items


def _people(structure: Element) -> Iterator[Element]:
    for level in structure.iterchildren("{*}analytic", "{*}monogr"):
        yield from level.iterchildren("{*}author", "{*}editor")


def _role(person: Element) -> str:
    if person.get("role") in ("translator", "trl"):
        return "translator"
    if etree.QName(person).localname == "editor":
        return "editor"
    in_monogr = person.find("../{*}imprint") is not None
    part_has_authors = person.find("../../{*}analytic/{*}author") is not None
    return "container-author" if in_monogr and part_has_authors else "author"


def _fields(structure: Element) -> Item:
    def texts(path: str) -> list[str]:
        found = structure.iterfind("/".join(f"{{*}}{step}" for step in path.split("/")))
        return [text for element in found if (text := _text(element))]

    def first(path: str) -> str:
        return next(iter(texts(path)), "")

    is_part = structure.find("{*}analytic") is not None
    whole = ": ".join(texts("monogr/title"))
    fields: Item = {
        "title": ": ".join(texts("analytic/title")) if is_part else whole,
        "container-title": whole if is_part else "",
        "collection-title": first("series/title"),
        "collection-number": first("series/biblScope"),
        "edition": first("monogr/edition"),
        "publisher": "; ".join(texts("monogr/imprint/publisher")),
        "publisher-place": "; ".join(texts("monogr/imprint/pubPlace")),
        "issued": _date(structure.find("{*}monogr/{*}imprint/{*}date")),
        "number-of-pages": first("monogr/extent"),
        "locator": first("citedRange"),
        "genre": first("note[@type='genre']"),
    }
    for scope in structure.iterfind("{*}monogr//{*}biblScope"):
        for key, units in _SCOPES.items():
            if scope.get("unit", scope.get("type")) in units:
                fields.setdefault(
                    key, _range(scope) if key == "page" else _text(scope) or _range(scope)
                )
    for identifier in structure.iter("{*}idno"):
        key, value = _identifier(identifier.get("type", "").upper(), _text(identifier))
        if key:
            fields.setdefault(key, value)
    if not fields["title"] or structure.get("status") == "unresolved":
        fields["note"] = first("note[@type='source']")  # a poor parse must lose nothing
    return fields


def _text(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def _range(scope: Element) -> str:
    ends = scope.get("from"), scope.get("to")
    if all(ends) or not _text(scope):
        return "-".join(dict.fromkeys(filter(None, ends)))
    return re.sub(r"\s*[‐-―−]\s*", "-", _text(scope))


def _date(date: Element | None) -> Item:
    if date is None:
        return {}
    values = [date.get("when")] if date.get("when") else [date.get("from"), date.get("to")]
    values = [value for value in values if value] or re.findall(r"\b[12]\d{3}\b", _text(date))[:1]
    parts = [[int(part) for part in re.findall(r"\d+", str(value))[:3]] for value in values]
    if parts and all(parts):
        return {"date-parts": parts}
    return {"literal": _text(date)} if _text(date) else {}


def _identifier(kind: str, text: str) -> tuple[str, str]:
    if kind == "DOI":
        bare = re.sub(r"^.*?(?=10\.\d{4})", "", text)
        return kind, unquote(bare) if "doi.org" in text else bare
    if kind == "ARXIV":
        return "URL", f"https://arxiv.org/abs/{re.sub('(?i)^arxiv: ?', '', text)}"
    if kind in ("ISBN", "ISSN"):
        return kind, text
    return "URL" if kind in ("URL", "URI") else "", text


def _unique_key(item: Item, taken: Counter[str]) -> str:
    """dupont1998, then dupont1998-2. A stem has no hyphen, so no two keys can meet."""
    creator: Name = (item.get("author") or item.get("editor") or [{}])[0]
    words = creator.get("family") or creator.get("literal") or item.get("title", "")
    year = item.get("issued", {}).get("date-parts", [[""]])[0][0]
    name = re.sub("[^a-z0-9]", "", "".join(anyascii(words).lower().split()[:2]))[:24]
    stem = f"{name or 'ref'}{year}"
    taken[stem] += 1
    return stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
