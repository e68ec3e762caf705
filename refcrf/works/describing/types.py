"""The type of a work: the one that the reference states, or else the first that fits."""

import re
from collections.abc import Container
from functools import lru_cache

from refcrf.core.work import Work
from refcrf.works.vocabulary import pattern, record_types, type_named

_PRINTED = ("place", "publisher", "volume", "issue", "page", "editor")
_DIGIT = re.compile("[0-9]")


def type_of(work: Work, labels: Container[str], stated: str) -> str:
    """`labels` are those of the reference's fields."""
    if named := type_named(stated):
        return named
    in_volume = work.in_journal and "volume" in labels
    if work.genre and not in_volume and (named := _type_of_genre(work.genre.lower())):
        return named
    is_archived = work.repository or work.collection or work.shelfmark
    if is_archived and not (work.in_journal or work.publishers):
        return "manuscript"
    if legal := _legal_type(work):
        return legal
    kinds = [kind.upper() for kind, _ in work.identifiers]
    if work.in_journal:
        is_daily = not in_volume and "DOI" not in kinds and _has_day(work)
        return "newspaperArticle" if is_daily else "journalArticle"
    if work.level == "unpublished":
        return "thesis"
    if work.host and pattern("meeting").search(work.host.lower()):
        return "conferencePaper"
    if ("URL" in kinds or "URI" in kinds) and not any(label in labels for label in _PRINTED):
        return "webpage"
    return "bookSection" if work.host else "book" if work.level == "book" else "document"


@lru_cache(maxsize=1024)
def _type_of_genre(genre: str) -> str:
    rows = record_types().values()
    return next((row.name for row in rows if row.genre and re.search(row.genre, genre)), "")


def _legal_type(work: Work) -> str:
    if pattern("court").match(work.text.lower()):
        return "case"
    for name in work.names:
        for part, _ in name.parts:
            if part in ("forename", ""):
                return ""
    title = work.title.lower()
    has_parties = not (work.names or work.publishers) and pattern("parties").search(title)
    if has_parties and not pattern("no-parties").search(work.text.lower()):
        return "case"
    if pattern("statute").search(title) and (_DIGIT.search(title) or not work.publishers):
        return "statute"
    return ""


def _has_day(work: Work) -> bool:
    if not (date := work.date):
        return False
    return len(dict(date.values).get("when", "")) == 10 or bool(pattern("day").search(date.text))
