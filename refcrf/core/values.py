"""The attributes that give a field's value: a date's `when`, a range's `from` and `to`."""

import datetime
import re
from functools import cache, lru_cache
from string import ascii_letters

import numpy as np

from refcrf.core import languages
from refcrf.core.spans import Attributes, Spans, among
from refcrf.core.years import YEAR_OF_DATE, gregorian

_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_WORD = re.compile(r"[^\W\d_]+")
_DASH = r"\s*[-‐‑‒–—−\xad]+\s*"
_YEARS = re.compile(rf"([0-9]{{4}})(?:{_DASH}|/)([0-9]{{4}}|[0-9]{{2}})")
_DAY, _MONTH = "(?P<day>[0-9]{1,2})", "(?P<month>[0-9]{1,2})"
_NUMERIC_DATES = [
    re.compile(rf"(?<![0-9]){pattern}(?![0-9])")
    for pattern in (
        rf"[0-9]{{4}}(?P<mark>[-‐‑–/.]) ?{_MONTH}(?P=mark) ?{_DAY}",
        rf"{_MONTH} ?月(?: ?{_DAY} ?日)?",
        rf"{_DAY}\. ?{_MONTH}\.(?: ?[0-9]{{4}}|$)",
        rf"{_DAY}[-./ ] ?(?P<month>[IVX]{{1,4}})[-./ ] ?[0-9]{{4}}",
        r"^[0-9]{4}-(?P<month>[01][0-9])$",
    )
]
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![0-9])([0-9]{1,2})([-/])([0-9]{1,2})\2[0-9]{4}")
_SHORT_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,2}(?![0-9])")
_LEAP_YEAR = 2000

_NUMBER = "[A-Za-z]?[0-9]+[A-Za-z]?|[IVXLCDM]+|[ivxlcdm]+"
_RANGE = re.compile(rf"({_NUMBER})(?:(?:{_DASH}|/)({_NUMBER}))?")
_FIRST_PAGE = re.compile("[0-9]+|[IVXLCDM]+|[ivxlcdm]+")
_LONGEST_UNIT = 14


@cache
def following() -> re.Pattern[str]:
    """The "ff." of an open range. Before a number, "f. 40" is a folio and "ss. 3-5" sections."""
    words = languages.any_of(languages.words("following", ambiguous=True))
    return re.compile(rf"[ \xa0\u202f]?{words}(?!\.? ?[0-9])")


@cache
def _units() -> re.Pattern[str]:
    units = (f"(?P<{u}>{languages.pattern(f'unit:{u}')})" for u in languages.meanings("unit"))
    return re.compile(rf"(?:{'|'.join(units)})\.?\s*(?=[0-9]|[ivxlc]+\b)", re.IGNORECASE)


def add_values(spans: Spans, text: str) -> None:
    """Gives the dates and numbers among `spans`, which point into `text`, their attributes."""
    for labels, values in (
        (("date", "accessed", "other-date"), date_values),
        (("volume", "issue"), range_values),
        (("page", "cited"), None),
    ):
        chosen = np.flatnonzero(among(spans.label, labels))
        places = zip(spans.start[chosen].tolist(), spans.end[chosen].tolist(), strict=True)
        found = (
            values(text[start:end]) if values else _page_values(text, start, end)
            for start, end in places
        )
        spans.attributes[chosen] += np.fromiter(found, object, len(chosen))
    for at in np.flatnonzero(among(spans.label, ("cited",))).tolist():
        spans.attributes[at] += _unit(text, int(spans.start[at]), int(spans.end[at]))


def _unit(text: str, start: int, end: int) -> Attributes:
    """What is cited is pages, unless a word such as "ch." opens the field or stands before it."""
    for found in _units().finditer(text, max(start - _LONGEST_UNIT, 0), end):
        if found.start() <= start <= found.end() and "\n" not in found[0]:
            return (("unit", str(found.lastgroup)),)
    return ()


@lru_cache(maxsize=4096)  # years and volumes recur
def date_values(text: str) -> Attributes:
    """A day and month with no year, the second piece of a date, give `--10-17`."""
    text = gregorian(text)
    year = YEAR_OF_DATE.search(text)
    if year and (years := _YEARS.fullmatch(text)):
        last = _completed(years[1], years[2])
        if last > years[1] == year[0]:
            return ("from", years[1]), ("to", last)
    month, day = _month_and_day(text)
    try:
        date = datetime.date(int(year[0]) if year else _LEAP_YEAR, month, day or 1)
    except ValueError:
        return (("when", year[0]),) if year else ()
    return (("when", (year[0] if year else "-") + date.isoformat()[4 : 10 if day else 7]),)


def _month_and_day(text: str) -> tuple[int, int]:
    """0 for what the text does not settle."""
    for pattern in _NUMERIC_DATES:
        if found := pattern.search(text):
            month = found["month"]
            roman = _ROMAN_MONTHS.index(month) + 1 if month in _ROMAN_MONTHS else 0
            return int(month) if month.isdigit() else roman, int(found.groupdict().get("day") or 0)
    if found := _DAY_OR_MONTH_FIRST.search(text):
        low, high = sorted((int(found[1]), int(found[3])))
        return (low, high) if high > 12 or low == high else (0, 0)
    words = _WORD.findall(languages.fold(text))
    months = {languages.numbers("month").get(word, 0) for word in words} - {0}
    days = _SHORT_NUMBER.findall(text)
    return months.pop() if len(months) == 1 else 0, int(days[0]) if len(days) == 1 else 0


def _page_values(text: str, start: int, end: int) -> Attributes:
    """The "ff." of an open range stands after its field."""
    rest = following().match(text, end)
    open_range = range_values(text[start : rest.end()]) if rest else ()
    return open_range or range_values(text[start:end])


@lru_cache(maxsize=4096)
def range_values(text: str) -> Attributes:
    """A single number has both ends: in TEI, `from` alone means "and following".

    A list of pages has neither.
    """
    if (found := _FIRST_PAGE.match(text)) and following().fullmatch(text, found.end()):
        return (("from", found[0]),)
    if not (found := _RANGE.fullmatch(text)):
        return ()
    return ("from", found[1]), ("to", _completed(found[1], found[2] or found[1]))


def _completed(first: str, last: str) -> str:
    """288-95 ends at 295, and S45-9 at S49."""
    digits = first.lstrip(ascii_letters)
    if not (digits.isdigit() and last.isdigit()):
        return last
    whole = first[: len(first) - min(len(digits), len(last))] + last
    return whole if (len(whole), whole) > (len(first), first) else last
