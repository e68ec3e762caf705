"""Crossref's records as works. They are nearly CSL items."""

import html
import re
from typing import Any, NamedTuple

from refcrf.core.identifiers import as_target
from refcrf.core.work import Work
from refcrf.works.libraries.csl import Item, work_of

_TYPES = {
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "reference-entry": "entry-encyclopedia",
    "posted-content": "article",
    "dissertation": "thesis",
    "journal": "periodical",
    **{kind: kind for kind in ("report", "dataset", "standard")},
    **dict.fromkeys(("book-chapter", "book-section", "book-part"), "chapter"),
    **dict.fromkeys(("book", "monograph", "edited-book", "reference-book", "proceedings"), "book"),
}
_SAME = "DOI", "volume", "issue", "page", "publisher", "ISBN", "ISSN"
_RENAMED = {"publisher-location": "publisher-place", "article-number": "number"}
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MARKED_TITLE = re.compile(r"^(?:RETRACTED|WITHDRAWN)(?: ARTICLE| CHAPTER)?: *")


class Update(NamedTuple):
    """A notice about a work, such as its retraction."""

    type: str
    doi: str
    date: str


def work_of_record(record: dict[str, Any]) -> Work:
    kind = _TYPES.get(str(record.get("type")), "document")
    item = {"type": kind} | {key: record[key] for key in _SAME if key in record}
    item |= {name: record[key] for key, name in _RENAMED.items() if key in record}
    title, subtitle = ("".join(_texts(record.get(key))[:1]) for key in ("title", "subtitle"))
    is_apart = subtitle and subtitle.lower() not in title.lower()
    item["title"] = _MARKED_TITLE.sub("", f"{title}: {subtitle}" if is_apart else title)
    # A series comes before the book that is in it. A whole book's container is its series.
    containers = _texts(record.get("container-title"))
    if containers and kind != "book":
        item["container-title"] = containers.pop(0 if kind == "article-journal" else -1)
    if containers and kind != "article-journal":
        item["collection-title"] = containers[0]
    for role in "author", "editor", "translator":
        people = _objects(record.get(role))
        item[role] = [{"literal": name["name"]} if "name" in name else name for name in people]
    item["issued"] = record.get("published-print") or record.get("issued", record.get("published"))
    if str(record.get("edition-number", "")) not in ("", "0", "1"):
        item["edition"] = record["edition-number"]
    work = work_of(item)
    work.item, work.id = record, record["DOI"]
    work.uri = as_target("https://doi.org/" + re.sub("[%#?]", _escaped, work.id))
    return work


def years_of(work: Work) -> set[str]:
    """An article is cited by the year of its issue, or by that in which it came online."""
    keys = "issued", "published-print", "published-online"
    return {work_of({"issued": (work.item or {}).get(key)}).year for key in keys} - {""}


def updates_of(work: Work) -> list[Update]:
    """Each once, though both the publisher and Retraction Watch may list it."""
    record = work.item or {}
    updates = {}
    in_place = (one for one in _objects(record.get("update-to")) if _is_of(one, record))
    for notice in (*_objects(record.get("updated-by")), *in_place):
        date = work_of({"issued": notice.get("updated")}).date
        kind, doi = str(notice.get("type", "")).replace("_", " "), str(notice.get("DOI", ""))
        updates[kind, doi.lower()] = Update(kind, doi, date.text if date else "")
    is_marked = any(map(_MARKED_TITLE.match, _texts(record.get("title"))))
    if is_marked and not any(map(is_retraction, updates.values())):
        return [*updates.values(), Update("retraction", "", "")]
    return list(updates.values())


def is_notice(record: dict[str, Any]) -> bool:
    """About another work. A new version is a work, and so is one that was updated in place."""
    return any(
        not (_is_of(update, record) or str(update.get("type")).startswith("new_"))
        for update in _objects(record.get("update-to"))
    )


def _is_of(update: Item, record: Item) -> bool:
    return str(update.get("DOI")).lower() == str(record["DOI"]).lower()


def is_preprint(work: Work) -> bool:
    return (work.item or {}).get("type") == "posted-content"


def is_retraction(update: Update) -> bool:
    return any(word in update.type for word in ("retraction", "withdrawal", "removal"))


def _texts(values: object) -> list[str]:
    listed = values if isinstance(values, list) else [values]
    texts = (html.unescape(_TAG.sub("", value)) for value in listed if isinstance(value, str))
    return [" ".join(text.split()) for text in texts if text.strip()]


def _objects(values: object) -> list[dict[str, Any]]:
    return (
        [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []
    )


def _escaped(sign: re.Match[str]) -> str:
    return f"%{ord(sign[0]):02X}"
