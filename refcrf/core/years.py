"""What a year looks like, and the years by which works are cited: 1962, 2004a, 1867/1976, n.d."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anyascii import anyascii

from refcrf.core import languages

UNDATED, FORTHCOMING = "n.d.", "forthcoming"

PRINTED = "(?:1[4-9]|20)[0-9][0-9]"
"""A year since printing began. In free text, a lower number is more likely a page."""
YEAR = re.compile(rf"(?<![0-9]){PRINTED}(?![0-9])")
WRITTEN = "(?:1[0-9]|20)[0-9][0-9]"
"""For text that is known to be a date, which may be that of a manuscript."""
YEAR_OF_DATE = re.compile(rf"(?<![0-9]){WRITTEN}(?![0-9])")

_FIGURES = rf"(?:{PRINTED}|(?:１[４-９]|２０)[０-９]{{2}})"
_LETTER = r"[a-zа-я](?![a-zа-яà-ž])"


class Year(NamedTuple):
    values: tuple[str, ...]
    """Two for "1867/1976"."""
    letter: str
    start: int
    end: int
    is_range: bool = False


def year_in(date: str) -> str:
    found = YEAR_OF_DATE.search(date)
    return found[0] if found else ""


@cache
def _cited_year() -> re.Pattern[str]:
    # "S.A." is a company and "N. D." a person, so the case of these matters.
    undated = languages.any_of(languages.words("undated"))
    return re.compile(
        rf"(?<![\d/_=%#–-])(?P<year>{_FIGURES})(?!\d)"
        rf"(?P<letter>{_LETTER}|[A-F](?!\w)| [a-f](?=[,;)]))?"
        rf"(?:(?:(?P<range> ?[-–] ?)|/|\]? ?\[|\] ?)"
        rf"(?:(?P<other>{_FIGURES})(?!\d)(?P<its>{_LETTER})?"
        rf"(?:\](?<=\[\d{{4}}\]))?|(?<=[-–/])\d\d(?!\d)))?"
        rf"|(?:(?P<undated>{undated})|{languages.pattern('forthcoming')})"
        r"(?:[- ](?P<after_words>[a-f])(?=[,;:)]))?"
    )


@cache
def _further_letter() -> re.Pattern[str]:
    conjunction = languages.pattern("conjunction", ambiguous=True)
    return re.compile(
        rf"(?: ?[,;/&] ?| {conjunction} |[-–])?([a-hа-д])"
        rf"(?= ?(?:[,;:/&)）\]-]|$)|[a-h]\)| {languages.pattern('conjunction')} )"
    )


def years(text: str) -> Iterator[Year]:
    for found in _cited_year().finditer(text):
        worded = UNDATED if found["undated"] else FORTHCOMING
        figures = found["year"], not found["range"] and found["other"]
        values = tuple(anyascii(year) for year in figures if year) or (worded,)
        letter = anyascii(found["letter"] or found["its"] or found["after_words"] or "")
        yield Year(values, letter.strip().lower(), *found.span(), bool(found["range"]))


def with_further_letters(year: Year, text: str) -> Iterator[Year]:
    """There are two years in "2004a, b"."""
    yield year
    while year.letter and (found := _further_letter().match(text, year.end)):
        if anyascii(found[1]) == year.letter:
            return
        year = Year(year.values, anyascii(found[1]), *found.span(1))
        yield year
