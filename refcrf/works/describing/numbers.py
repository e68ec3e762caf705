"""The numbers that no label stands for: of a patent, a report or an article, and a version."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from refcrf.core import languages
from refcrf.core.labels import NAME_FIELDS, TITLES
from refcrf.core.reference import Field
from refcrf.core.years import PRINTED

_PATENT_NUMBER = (
    rf"(?:[A-Z]{{2}} ?)?(?!{PRINTED}(?![\d/]))"
    r"(?=(?:[,./ -]?\d){5})\d+(?:[,./-]\d+| \d{3,}\b)*(?: ?[A-C]\d?\b)?"
)
_DOTTED = re.compile(r" v?[0-9]{1,4}\.[0-9]")
_NO_PAGE = re.compile("([0-9]{6,})")


def patent_in(text: str, fields: Sequence[Field]) -> tuple[list[Field], str, str] | None:
    """The other fields, the kind of patent and its number, of "U.S. patent 5,123,456".

    The number is often labelled as a volume or pages, and the office as a journal or a place.
    """
    if not _mentions_patent(text.lower()) or not (found := _patent().search(text)):
        return None
    start, end = found.span()
    inside = [field for field in fields if field.start <= start < field.end]
    if inside and inside[0].label in TITLES and (inside[0].end > end or _is_published(fields)):
        return None
    for field in fields:
        is_office = field.label not in (*TITLES, *NAME_FIELDS, "date") and field.start < start
        if is_office and not text[field.end : start].strip():
            start = field.start
    return without(fields, text, start, end), text[start : found.end(1)], found[2]


def _mentions_patent(text: str) -> bool:
    return any(map(text.__contains__, _patent_stems()))


@cache
def _patent_stems() -> tuple[str, ...]:
    return tuple({word.strip("*").lower() for word in languages.words("genre:patent")})


@cache
def _patent() -> re.Pattern[str]:
    named, number = languages.pattern("genre:patent"), languages.pattern("issue")
    return re.compile(
        rf"((?:\b(?:[A-Z]\.?){{2,3}} )?{named})[ :]*(?:{number}[ °º]*)?({_PATENT_NUMBER})"
    )


def _is_published(fields: Sequence[Field]) -> bool:
    return any(field.label in ("journal", "booktitle", "publisher") for field in fields)


def without(fields: Sequence[Field], text: str, start: int, end: int) -> list[Field]:
    """The fields outside this stretch. A title keeps what it has before it."""
    kept = []
    for field in fields:
        if field.end <= start or end <= field.start or field.start == field.end:
            kept.append(field)
        elif field.label in TITLES and (rest := text[field.start : start].rstrip(" .,(")):
            kept.append(replace(field, text=rest, end=field.start + len(rest)))
    return kept


def article_number(text: str, start: int, pages: Sequence[Field]) -> re.Match[str] | None:
    """As in "11, Article 20417", from `start` on; or a number that no page could have."""
    alone = (_NO_PAGE.fullmatch(text, field.start, field.end) for field in pages)
    return _article_number().search(text, start) or next(filter(None, alone), None)


@cache
def _article_number() -> re.Pattern[str]:
    words = languages.pattern("article-number")
    return re.compile(rf"[ (]{words}[\s:#°]*([A-Za-z]{{0,3}}[0-9]+)(?![-–.,/]?\w)")


def version(text: str) -> re.Match[str] | None:
    return _version().search(text)


@cache
def _version() -> re.Pattern[str]:
    return re.compile(rf"\(?{languages.pattern('version')}:? ?v?([0-9](?:[\w.-]*\w)?)\)?")


def version_of_package(text: str) -> re.Match[str] | None:
    """As in "R package version 1.4.2", which the model may take for a title's end and a volume."""
    return _version_of_package().search(text) if _DOTTED.search(text) else None


@cache
def _version_of_package() -> re.Pattern[str]:
    named = languages.pattern("genre:computerProgram")
    return re.compile(rf"(?<=[.,] )(?:\w+ )?{named},? {_version().pattern}")


def report_number(after_genre: str) -> str:
    found = _report_number().match(after_genre)
    return found[1] if found else ""


@cache
def _report_number() -> re.Pattern[str]:
    word = languages.pattern("issue")
    return re.compile(rf"[ ,]*(?:{word}[ °º]*)?([A-Z0-9/.-]*[0-9][A-Za-z0-9/-]*)")
