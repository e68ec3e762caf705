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

_HIJRI_RANGE = re.compile("(?<![0-9])1[0-4][0-9][0-9]")
_FIGURES = rf"(?:{PRINTED}|(?:１[４-９]|２０)[０-９]{{2}})"
_MONTH = r"([^\W\d]{3,})\.?"
_DAY = re.compile(
    rf"\b(?:([0-3]?\d)\w{{0,2}}\.? (?:\w\w )?{_MONTH}(?: \w\w)?|{_MONTH} ([0-3]?\d)),? $"
)
_LETTER = r"[a-zа-я](?![a-zа-яà-ž])"


class Year(NamedTuple):
    values: tuple[str, ...]
    """Two for "1867/1976"."""
    letter: str
    start: int
    end: int
    is_range: bool = False
    last: str = ""
    """Of a range that is written out."""
    day: frozenset[int] = frozenset()
    """The numbers of its day and month, whose order differs by country."""

    @property
    def span(self) -> list[str]:
        """Each year that it covers."""
        between = range(int(self.values[0]), int(self.last) + 1) if self.last else ()
        return [*self.values, *map(str, between)]


def gregorian(date: str) -> str:
    """The date less its years of the Hijri calendars, as in "1310 AH/1892" or "1388/2009"."""
    if not _HIJRI_RANGE.search(date):
        return date
    date = _marked_hijri_year().sub("", date)
    years = YEAR_OF_DATE.findall(date)
    is_converted = len(years) == 2 and 550 < int(years[1]) - int(years[0]) < 650
    return date.replace(years[0], "", 1) if is_converted else date


@cache
def _marked_hijri_year() -> re.Pattern[str]:
    return re.compile(rf"{_HIJRI_RANGE.pattern}(?:[-–][0-9]+)? ?{languages.pattern('calendar')}")


def year_in(date: str) -> str:
    found = YEAR_OF_DATE.search(gregorian(date))
    return found[0] if found else ""


@cache
def _cited_year() -> re.Pattern[str]:
    # "S.A." is a company and "N. D." a person, so the case of these matters.
    undated = languages.any_of(languages.words("undated"))
    return re.compile(
        rf"(?<![\d/.])(?P<day>[0-3]?\d)(?P<sign>[/.]) ?(?P<month>[0-3]?\d)(?P=sign) ?"
        rf"(?P<of_day>{PRINTED}|\d\d)(?![\d/]|\.\d)"
        rf"|(?<![\d/_=%#–-])(?P<year>{_FIGURES})(?!\d)"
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
        if year := found["of_day"]:
            day = frozenset((int(found["day"]), int(found["month"])))
            centuries = [""] if len(year) == 4 else ["20", "19"]
            yield Year(tuple(century + year for century in centuries), "", *found.span(), day=day)
            continue
        worded = UNDATED if found["undated"] else FORTHCOMING
        figures = found["year"], not found["range"] and found["other"]
        values = tuple(anyascii(year) for year in figures if year) or (worded,)
        letter = anyascii(found["letter"] or found["its"] or found["after_words"] or "")
        last = anyascii(found["other"] or "") if found["range"] else ""
        dated = Year(values, letter.strip().lower(), *found.span(), bool(found["range"]), last)
        yield _with_day(dated, text)


def _with_day(year: Year, text: str) -> Year:
    """Of "14 May 2018", "14 de mayo de 2018" or "May 14, 2018"."""
    found = _DAY.search(text, max(year.start - 28, 0), year.start)
    month = found and languages.numbers("month").get(languages.fold(found[2] or found[3]))
    if not (found and month):
        return year
    return year._replace(start=found.start(), day=frozenset((int(found[1] or found[4]), month)))


def with_further_letters(year: Year, text: str) -> Iterator[Year]:
    """There are two years in "2004a, b"."""
    yield year
    while year.letter and (found := _further_letter().match(text, year.end)):
        if anyascii(found[1]) == year.letter:
            return
        year = Year(year.values, anyascii(found[1]), *found.span(1))
        yield year
