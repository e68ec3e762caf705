"""The type of a record: the one that the reference states, or else the first that fits."""

import re
from collections.abc import Container
from functools import lru_cache

from refcrf.works.record import Record
from refcrf.works.vocabulary import pattern, record_types, type_named

_PRINTED = ("place", "publisher", "volume", "issue", "page", "editor")
_DIGIT = re.compile("[0-9]")


def type_of(record: Record, labels: Container[str], stated: str) -> str:
    """`labels` are those of the reference's fields."""
    if named := type_named(stated):
        return named
    in_volume = record.in_journal and "volume" in labels
    if record.genre and not in_volume and (named := _type_of_genre(record.genre.lower())):
        return named
    is_archived = record.repository or record.collection or record.shelfmark
    if is_archived and not (record.in_journal or record.publishers):
        return "manuscript"
    if legal := _legal_type(record):
        return legal
    kinds = [kind.upper() for kind, _ in record.identifiers]
    if record.in_journal:
        is_daily = not in_volume and "DOI" not in kinds and _has_day(record)
        return "newspaperArticle" if is_daily else "journalArticle"
    if record.level == "unpublished":
        return "thesis"
    if record.host and pattern("meeting").search(record.host.lower()):
        return "conferencePaper"
    if ("URL" in kinds or "URI" in kinds) and not any(label in labels for label in _PRINTED):
        return "webpage"
    return "bookSection" if record.host else "book" if record.level == "book" else "document"


@lru_cache(maxsize=1024)
def _type_of_genre(genre: str) -> str:
    rows = record_types().values()
    return next((row.name for row in rows if row.genre and re.search(row.genre, genre)), "")


def _legal_type(record: Record) -> str:
    if pattern("court").match(record.text.lower()):
        return "case"
    for person in record.people:
        for part, _ in person.name:
            if part in ("forename", ""):
                return ""
    title = record.title.lower()
    has_parties = not (record.people or record.publishers) and pattern("parties").search(title)
    if has_parties and not pattern("no-parties").search(record.text.lower()):
        return "case"
    if pattern("statute").search(title) and (_DIGIT.search(title) or not record.publishers):
        return "statute"
    return ""


def _has_day(record: Record) -> bool:
    if not (date := record.date):
        return False
    return len(dict(date.values).get("when", "")) == 10 or bool(pattern("day").search(date.text))
