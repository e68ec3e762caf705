"""Citavi's data on a citation, as the CSL that Zotero and Mendeley write."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from refcrf.core.years import YEAR_OF_DATE

Json = dict[str, Any]

_TYPES = {
    "ArchiveMaterial": "manuscript",
    "Book": "book",
    "BookEdited": "book",
    "CollectedWorks": "book",
    "ConferenceProceedings": "book",
    "Contribution": "chapter",
    "ContributionInLegalCommentary": "chapter",
    "CourtDecision": "legal_case",
    "InternetDocument": "webpage",
    "JournalArticle": "article-journal",
    "LegalCommentary": "book",
    "Manuscript": "manuscript",
    "NewspaperArticle": "article-newspaper",
    "StatuteOrRegulation": "legislation",
    "Thesis": "thesis",
    "UnpublishedWork": "report",
}
_COPIED = {
    "Doi": "DOI",
    "Isbn": "ISBN",
    "PubMedId": "PMID",
    "OnlineAddress": "URL",
    "Edition": "edition",
    "PlaceOfPublication": "publisher-place",
}
# Of a contribution, the book has these.
_OF_THE_BOOK = (
    "Editors", "Publishers", "PlaceOfPublication", "Edition", "Volume", "SeriesTitle", "Year",
)  # fmt: skip
_LISTS = "Entries", "Authors", "Editors", "Translators", "Organizations", "Publishers"


def from_xml(placeholder: str) -> Any:
    """Citavi 5 writes as XML what later versions write as JSON."""
    return _value(etree.fromstring(placeholder.encode(), etree.XMLParser(resolve_entities=False)))


def _value(element: etree._Element) -> object:
    if element.tag in _LISTS:
        return list(map(_value, element))
    if not len(element):
        return element.text or ""
    return {str(c.tag).replace("TypeId", "Type"): _value(c) for c in element}


def citation_items(placeholder: Json) -> Iterator[Json]:
    """Citavi gives each object once, with an $id, and a $ref to that wherever it comes again."""
    known = {value["$id"]: value for value in _objects(placeholder) if "$id" in value}
    for value in list(_objects(placeholder)):
        value.update(known.get(value.pop("$ref", None), {}))
    for entry in placeholder["Entries"]:
        if reference := entry.get("Reference"):
            yield {
                "uris": [f"citavi:{reference.get('Id') or entry['ReferenceId']}"],
                "itemData": _item(reference),
                "prefix": entry.get("Prefix"),
                "suffix": entry.get("Suffix"),
            }


def _objects(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects(inner)


def _item(given: Json) -> Json:
    book = given.get("ParentReference") or {}
    reference: Json = {key: book.get(key) for key in _OF_THE_BOOK}
    reference |= {key: value for key, value in given.items() if value}
    periodical, series = reference.get("Periodical") or {}, reference.get("SeriesTitle") or {}
    bodies = [] if reference["Editors"] and not book else reference.get("Organizations")
    date = " ".join(reference.get(key) or "" for key in ("Year", "Date", "YearResolved"))
    year = YEAR_OF_DATE.search(date)
    # The last of these is the whole range as it was typed.
    pages = re.findall("<os>(.*?)</os>", reference.get("PageRange", ""))
    item = {name: reference.get(key) for key, name in _COPIED.items()} | {
        "type": _TYPES.get(reference.get("ReferenceType", ""), "document"),
        "title": _title(reference),
        "author": _names(reference.get("Authors") or bodies),
        "editor": _names(reference["Editors"]),
        "translator": _names(reference.get("Translators")),
        "container-title": _title(book) or periodical.get("Name"),
        "container-author": _names(book.get("Authors")),
        "collection-title": series.get("Name"),
        "collection-number" if series else "volume": reference["Volume"],
        "issue" if periodical else "number": reference.get("Number"),
        "publisher": "; ".join(house.get("Name", "") for house in reference["Publishers"] or ()),
        "issued": year and {"date-parts": [[int(year[0])]]},
        "page": pages and pages[-1],
    }
    return {name: value for name, value in item.items() if value}


def _title(reference: Json) -> str:
    title, subtitle = reference.get("Title") or "", reference.get("Subtitle")
    return f"{title}{'' if title[-1:] in '?!.:' else ':'} {subtitle}" if subtitle else title


def _names(people: list[Json] | None) -> list[Json]:
    names = []
    for person in people or ():
        given = " ".join(filter(None, (person.get("FirstName"), person.get("MiddleName"))))
        parts = {
            "family" if given else "literal": person.get("LastName"),
            "given": given,
            "non-dropping-particle": person.get("Prefix"),
            "suffix": person.get("Suffix"),
        }
        names.append({part: text for part, text in parts.items() if text})
    return names
