"""CSL-JSON items as works. BibTeX, RIS and Crossref's records are turned into such items first."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from refcrf.core.errors import RefcrfError, located
from refcrf.core.identifiers import doi_of, is_url
from refcrf.core.name import OTHERS, Name
from refcrf.core.text import tidy
from refcrf.core.types import type_named
from refcrf.core.values import date_values, range_values
from refcrf.core.work import Date, Edition, Scope, Work

Item = Mapping[str, Any]

_TEXTS = {
    "title": "title",
    "title-short": "short_title",
    "shortTitle": "short_title",
    "container-title": "host",
    "edition": "edition",
    "version": "version",
    "number-of-pages": "extent",
    "collection-title": "series",
    "genre": "genre",
    "number": "number",
    "archive": "repository",
    "archive_collection": "collection",
    "archive_location": "shelfmark",
}
_SCOPES = {
    "volume": ("volume", "volume"),
    "issue": ("issue", "issue"),
    "page": ("pages", "page"),
    "collection-number": ("series_number", "volume"),
}
_ROLES = "author", "container-author", "editor", "translator"
_IDENTIFIERS = "DOI", "URL", "ISBN", "ISSN", "PMID", "PMCID"
_IN_JOURNALS = "journalArticle", "newspaperArticle", "magazineArticle"
_PARTS = *_IN_JOURNALS, "bookSection", "conferencePaper", "encyclopediaArticle", "dictionaryEntry"
_RICH_TEXT = re.compile(r"</?(?:i|b|em|sup|sub|sc|span)(?: [^<>]*)?>")
# Zotero keeps what a type has no field for in lines of its note.
_IN_NOTE = re.compile(r"(?m)^(DOI|ISBN|PMID|PMCID|Citation Key|original-date|type): *(\S.*)$")


def items_of_json(name: str, text: str) -> Iterator[tuple[Item, int]]:
    """The items of a file, with no line numbers, since JSON's parser gives none."""
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise RefcrfError(located(name, error.lineno, f"not CSL-JSON: {error.msg}")) from error
    except RecursionError as error:
        raise RefcrfError(located(name, None, "not CSL-JSON: nested too deeply")) from error
    # Zotero's web API wraps the list, and a single item may stand alone.
    items = items.get("items", [items]) if isinstance(items, dict) else items
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        if not isinstance(item, dict) or item.keys().isdisjoint(("type", "id")):
            cause = f"not CSL-JSON: item {number} has neither a type nor an id"
            raise RefcrfError(located(name, None, cause))
        yield item, 0


def work_of(item: Item, file: str = "", line: int = 0) -> Work:
    """A value of the wrong kind, such as a list for a title, is read as far as it can be."""
    work, noted = Work(file=file, line=line, item=item), {}
    if "note" in item:
        noted = dict(_IN_NOTE.findall(str(item["note"])))
        item = noted | dict(item)
    kind = type_named(noted.get("type", "").strip()) or type_named(_text(item.get("type")))
    work.type = "computerProgram" if kind == "book" and "version" in item else kind or "document"
    for key, value in item.items():
        if key in _TEXTS:
            setattr(work, _TEXTS[key], _text(value))
        elif key in _SCOPES and (text := _text(value)):
            field, unit = _SCOPES[key]
            setattr(work, field, Scope(unit, text, range_values(text)))
    if work.type == "conferencePaper":
        work.host = work.host or _text(item.get("event-title") or item.get("event"))
    work.in_journal = work.type in _IN_JOURNALS and bool(work.host)
    work.is_part = work.type in _PARTS or bool(work.host)
    work.level = "article" if work.is_part else "unpublished" if work.type == "thesis" else "book"
    work.names = [name for role in _ROLES if role in item for name in _names(item, role, work)]
    work.places, work.publishers = _texts(item, "publisher-place"), _texts(item, "publisher")
    work.date, work.accessed = _date(item.get("issued")), _date(item.get("accessed"))
    work.identifiers = [
        (kind, (kind == "DOI" and doi_of(value)) or value)
        for kind in _IDENTIFIERS
        if kind in item and (value := _text(item[kind]))
    ]
    if "original-date" in item or "original-title" in item:
        imprint = _texts(item, "original-publisher-place"), _texts(item, "original-publisher")
        title, date = _text(item.get("original-title")), _date(item.get("original-date"))
        work.editions = [Edition("original-edition", title, *imprint, date)]
    work.sigla = _texts(item, "shorthand")  # biblatex's
    given = _text(item.get("id"))
    key = _text(item.get("citation-key") or item.get("Citation Key"))
    work.uri = given if is_url(given) else ""
    work.id = (key or given.rstrip("/").rpartition("/")[2]) if work.uri else given or key
    return work


def _text(value: object) -> str:
    if not isinstance(value, str):
        if isinstance(value, list):
            return _text(value[0]) if value else ""
        return str(value) if isinstance(value, int | float) else ""
    return tidy(_RICH_TEXT.sub("", value) if "<" in value else value)


def _texts(item: Item, key: str) -> tuple[str, ...]:
    return tuple(filter(None, _text(item[key]).split("; "))) if key in item else ()


def _names(item: Item, role: str, work: Work) -> Iterator[Name]:
    of_host = work.is_part and role in ("container-author", "editor")
    for given in item[role] if isinstance(item[role], list) else [item[role]]:
        name = given if isinstance(given, dict) else {"literal": given}
        if family := _text(name.get("family")):
            particles = name.get("dropping-particle"), name.get("non-dropping-particle")
            particle = " ".join(map(_text, filter(None, particles)))
            forenames, _, suffix = _text(name.get("given", "")).partition(", ")
            parts = Name.person(
                family, forenames, particle, _text(name.get("suffix", suffix))
            ).parts
        elif whole := _text(name.get("literal") or name.get("given")):
            parts = OTHERS if whole in ("et al.", "others") else Name.body(whole).parts
        else:
            continue
        yield Name(parts, role.removeprefix("container-"), of_host)


def _date(date: object) -> Date | None:
    if not isinstance(date, dict):
        return _written_date(_text(date)) if date else None
    ends = date.get("date-parts")
    numbers = [_iso(end) for end in ends[:2]] if isinstance(ends, list) else []
    written = "/".join(filter(None, numbers))
    return _written_date(written or _text(date.get("raw") or date.get("literal")))


def _iso(parts: object) -> str:
    numbers = [_text(part) for part in parts[:3]] if isinstance(parts, list) else []
    return "-".join([number.zfill(2) for number in numbers if number.isdecimal()])


@lru_cache(maxsize=4096)
def _written_date(text: str) -> Date | None:
    """Such as 2004-05, 1990/1995 or "Spring 2004"."""
    ends = [dict(_values(end)).get("when", "") for end in text.split("/")]
    if len(ends) == 2 and all(ends):
        return Date(text, (("from", ends[0]), ("to", ends[1])))
    return Date(text, _values(text)) if text else None


def _values(text: str) -> tuple[tuple[str, str], ...]:
    if re.fullmatch("[0-9]{3,4}(-0[1-9]|-1[0-2])?", text):  # in a record, 2004-05 is a month
        return (("when", text.zfill(7 if "-" in text else 4)),)
    return tuple(value for value in date_values(text) if not value[1].startswith("-"))
