"""Works as CSL items, from which BibTeX and RIS are written too, and these as CSL-JSON."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from anyascii import anyascii

from refcrf.core.citation import Citation
from refcrf.core.name import Name
from refcrf.core.types import TYPES
from refcrf.core.values import date_values, range_values
from refcrf.core.work import Date, Edition, Scope
from refcrf.works.describing.types import is_preprint_server

Item = dict[str, Any]
CslName = dict[str, str]

ROLES = ("author", "editor", "translator", "container-author")
ET_AL: CslName = {"literal": "others"}
"""As pandoc reads BibTeX's "and others", and as its citeproc prints "et al."."""
BY_CSL_TYPE = {row.csl: row for row in TYPES.values()}

_NAME_PARTS = {
    "surname": "family",
    "forename": "given",
    "namelink": "non-dropping-particle",
    "genname": "suffix",
}
_EDITIONS = {
    "original-edition": "Original edition",
    "reprint": "Reprint",
    "translation": "Translation",
    "other-edition": "Other edition",
}
_IDENTIFIERS = ("DOI", "URL", "ISBN", "ISSN", "PMID", "PMCID")
_OTHER_KEYS = {"URI": "URL", "ARXIV": "URL", "NUMBER": "number"}
_DASH = re.compile(r"\s*[‐-―−]\s*")
_NOT_IN_STEM = re.compile("[^a-z0-9]")
_USABLE_AS_KEY = re.compile(r"[\w.:+/-]+")


def csl_items(citations: Sequence[Citation], *, ids_as_keys: bool = False) -> list[Item]:
    """With `ids_as_keys`, a reference's xml:id is its key. A library's record keeps its own."""
    items = [_item(citation) for citation in citations]
    named = {item["citation-key"]: item for item in reversed(items) if "citation-key" in item}
    reserved = dict(named) if ids_as_keys else {}
    firsts = {one.key: item for one, item in reversed([*zip(citations, items, strict=True)])}
    reserved |= {key: item for key, item in firsts.items() if _USABLE_AS_KEY.fullmatch(key)}
    stems = Counter[str]()
    for key, item in reserved.items():
        item["id"] = key
    for citation, item in zip(citations, items, strict=True):
        while not item["id"]:
            key = _next_key(item, stems, citation.key * (citation.key in reserved))
            item["id"] = "" if key in reserved else key
    # An alias must not be another record's key or alias.
    keys = {item["id"]: item for item in items}
    for item in items:
        if (key := item.get("citation-key")) and keys.get(key, named[key]) is not item:
            del item["citation-key"]
    return items


def _item(citation: Citation) -> Item:
    work, given_id = citation.work, citation.said.id
    item: Item = {"id": "", "type": TYPES[work.type].csl}
    for person in work.names:
        item.setdefault(work.role_of(person), []).append(csl_name(person))
    volume, issue = work.volume and work.volume.text, work.issue and work.issue.text
    number = work.number
    if work.type == "report" and not (number or work.host):
        number, volume, issue = issue or volume or "", issue and volume, ""
    host, publisher = work.host, "; ".join(work.publishers)
    if work.type == "preprint" and not publisher and is_preprint_server(host):
        host, publisher = "", host
    elif work.type == "preprint" and work.identifier("ARXIV"):
        publisher = publisher or "arXiv"
    pages = _pages(work.pages) if work.pages else ""
    if work.type == "journalArticle":
        pages = pages or number  # most styles print an article's number only from here
    fields = {
        "title": work.title,
        "title-short": work.short_title,
        "container-title": host,
        "collection-title": work.series,
        "collection-number": work.series_number and work.series_number.text,
        "edition": work.edition,
        "publisher": publisher,
        "publisher-place": "; ".join(work.places),
        "issued": work.date and _date(work.date),
        "accessed": work.accessed and _date(work.accessed),
        "volume": volume,
        "issue": issue,
        "number": number,
        "version": work.version,
        "page": pages,
        "number-of-pages": work.extent,
        "locator": citation.pages and ", ".join(map(_locator, citation.pages)),
        "genre": work.genre,
        "archive": work.repository,
        "archive_collection": work.collection,
        "archive_location": work.shelfmark,
        "note": "; ".join(filter(None, _notes(citation))),
        "citation-key": given_id and _USABLE_AS_KEY.fullmatch(given_id) and given_id,
    }
    for edition in work.editions:
        if edition.kind == "original-edition":
            fields["original-title"] = edition.title
            fields["original-publisher"] = "; ".join(edition.publishers)
            fields["original-publisher-place"] = "; ".join(edition.places)
            fields["original-date"] = edition.date and _date(edition.date)
    item.update({key: value for key, value in fields.items() if value})
    for kind, value in work.identifiers:
        _add_identifier(item, kind, value)
    if citation.key and work.item:
        _add_rest(item, work.item, fields)
    return item


def _add_rest(item: Item, record: Mapping[str, Any], written: Container[str]) -> None:
    """What a library's record has and a work does not, such as an abstract or a director."""
    for key, value in record.items():
        is_usable = isinstance(value, str) or key not in ("abstract", "keyword")
        if is_usable and key not in written and key not in (*ROLES, *_IDENTIFIERS, "raw"):
            item.setdefault(key, value)
    # Zotero reads a type from the note.
    is_other = item["type"] == "document" != record.get("type", "document")
    notes = record.get("note"), item.get("note"), is_other and f"type: {record['type']}"
    if note := "\n".join(dict.fromkeys(text for text in notes if text and isinstance(text, str))):
        item["note"] = note


def _add_identifier(item: Item, kind: str, value: str) -> None:
    """One that has no variable, or whose variable is taken, goes in the note."""
    key = kind.upper() if kind.upper() in _IDENTIFIERS else _OTHER_KEYS.get(kind.upper())
    if kind.upper() == "ARXIV":
        value = f"https://arxiv.org/abs/{re.sub('(?i)^arxiv: ?', '', value)}"
    is_kept = key and item.setdefault(key, value) == value
    if not is_kept and value not in (note := item.get("note", "")):
        item["note"] = "; ".join(filter(None, (note, f"{kind} {value}".strip())))


def csl_name(name: Name) -> CslName:
    if name.is_others:
        return dict(ET_AL)
    parts: CslName = {"family": ""}
    for label, text in name.parts:
        if key := _NAME_PARTS.get(label):
            parts[key] = f"{parts[key]} {text}" if parts.get(key) else text
    return parts if parts["family"] else {"literal": name.text}


def surname_with_particle(name: CslName) -> str:
    if not (particle := name.get("non-dropping-particle")):
        return name["family"]
    return particle + " " * (particle[-1] not in "'’-") + name["family"]


def csl_json(items: Iterable[Item]) -> str:
    import orjson  # json indents in pure Python, which would take as long as labelling

    listed = [_for_every_reader(item) for item in items]
    return orjson.dumps(listed, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()


def _for_every_reader(item: Item) -> Item:
    """Zotero knows only some types, and only the family and given parts of a name.

    citeproc-js takes the type from the note. It and pandoc part a particle or suffix off again.
    """
    if (row := BY_CSL_TYPE.get(item["type"])) and row.csl_written:
        item["note"] = f"type: {row.csl}\n{item.get('note', '')}".rstrip()
        item["type"] = row.csl_written
    for role in ROLES:
        for name in item.get(role, ()):
            if "non-dropping-particle" in name:
                name["family"] = surname_with_particle(name)
                del name["non-dropping-particle"]
            if "suffix" in name and "given" in name:
                name["given"] += f", {name.pop('suffix')}"
            elif "suffix" in name:
                name["family"] += f" {name.pop('suffix')}"
    return item


def _notes(citation: Citation) -> Iterator[str]:
    """What CSL has no variable for."""
    work = citation.work
    if not work.title or citation.is_unresolved:
        # A poor parse must lose nothing.
        yield citation.wording if citation.is_unresolved else citation.text
    if scripts := [name.other_script for name in work.names if name.other_script]:
        yield f"Names as also written: {', '.join(scripts)}"
    if work.translated_title:
        yield f"Translated title: {work.translated_title}"
    for edition in work.editions:
        if edition.kind != "original-edition":
            yield f"{_EDITIONS[edition.kind]}: {_described(edition)}"


def _described(edition: Edition) -> str:
    date = edition.date.text if edition.date else ""
    return ", ".join(filter(None, (edition.title, *edition.places, *edition.publishers, date)))


def _pages(scope: Scope) -> str:
    ends = scope.ends if len(scope.ends) == 2 else range_values(scope.text)
    if len(ends) == 2:
        return ends[0][1] if ends[0][1] == ends[1][1] else f"{ends[0][1]}-{ends[1][1]}"
    return _DASH.sub("-", scope.text)


def _locator(scope: Scope) -> str:
    is_bare = scope.unit not in ("page", "pages", "p", "pp") and scope.text[0].isdigit()
    return f"{scope.unit} {scope.text}" if is_bare else scope.text


def _date(date: Date) -> Item:
    if parts := _date_parts(date):
        return {"date-parts": [list(end) for end in parts]}
    return {"literal": date.text}


@lru_cache(maxsize=4096)
def _date_parts(date: Date) -> list[tuple[int, ...]]:
    """The text may name a month and a day that an editor's markup gives no value for."""
    values = [value for _, value in date.values]
    read = dict(date_values(date.text)).get("when", "")
    if len(values) == 1 and read.startswith(values[0]):
        values = [read]
    return [tuple(map(int, value.split("-"))) for value in values]


def _next_key(item: Item, taken: Counter[str], stem: str = "") -> str:
    """dupont1998, then dupont1998-2. A stem has no hyphen, so no two keys can meet.

    Users' documents cite these keys, so they must not follow a change to the ids of works/ids.py.
    """
    creator: CslName = (item.get("author") or item.get("editor") or [{}])[0]
    words = creator.get("family") or creator.get("literal") or item.get("title", "")
    words = words if words.isascii() else anyascii(words)
    year = item.get("issued", {}).get("date-parts", [[""]])[0][0]
    name = _NOT_IN_STEM.sub("", "".join(words.lower().split()[:2]))[:24]
    stem = stem or f"{name or 'ref'}{year}"
    taken[stem] += 1
    return stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
