"""The attributes that give a field's value: a date's `when`, a range's `from` and `to`."""

import datetime
import re
from functools import lru_cache

from refcrf.reference.spans import Attributes

_MONTH_NAMES = (
    "jan january janv janvier januar jänner gennaio enero janeiro",
    "feb february fev fév fevr févr fevrier février februar febbraio febrero fevereiro",
    "mar march mars märz marzo março",
    "apr april avr avril aprile abril",
    "may mai maggio mayo maio",
    "jun june juin juni giugno junio junho",
    "jul july juil juill juillet juli luglio julio julho",
    "aug august aout août agosto",
    "sep sept september septembre settembre septiembre setembro",
    "oct october octobre okt oktober ottobre octubre outubro",
    "nov november novembre noviembre novembro",
    "dec déc december decembre décembre dez dezember dicembre diciembre dezembro",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_WORD = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", re.ASCII)
_DASH = r"\s*[-‐‑‒–—−\xad]+\s*"
_YEARS = re.compile(rf"([0-9]{{4}})(?:{_DASH}|/)([0-9]{{4}}|[0-9]{{2}})")
_ISO_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_DOTTED_DATE = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?\d{4}")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_NUMBER = "[A-Za-z]?[0-9]+[A-Za-z]?|[IVXLCDM]+|[ivxlcdm]+"
_RANGE = re.compile(rf"({_NUMBER})(?:(?:{_DASH}|/)({_NUMBER}))?")


@lru_cache(maxsize=4096)  # years and volumes recur
def date_values(text: str) -> Attributes:
    if not (year := _YEAR.search(text)):
        return ()
    if years := _YEARS.fullmatch(text):
        last = _completed(years[1], years[2])
        if last > years[1] == year[0]:
            return ("from", years[1]), ("to", last)
    return (("when", _iso_date(text, year[0])),)


def _iso_date(text: str, year: str) -> str:
    if iso := _ISO_DATE.fullmatch(text):
        months, days = [int(iso[1])], [iso[2]]
    elif dotted := _DOTTED_DATE.fullmatch(text):
        months, days = [int(dotted[2])], [dotted[1]]
    else:
        months = sorted({_MONTHS[word] for word in _WORD.findall(text.lower()) if word in _MONTHS})
        days = _DAY.findall(text)
    if len(months) != 1:
        return year
    try:
        day = datetime.date(int(year), months[0], int(days[0]) if len(days) == 1 else 1)
    except ValueError:
        return year
    return day.isoformat()[: 10 if len(days) == 1 else 7]


@lru_cache(maxsize=4096)
def range_values(text: str) -> Attributes:
    """A single number has both ends: in TEI, `from` alone means "and following"."""
    if not (found := _RANGE.fullmatch(text)):
        return ()
    return ("from", found[1]), ("to", _completed(found[1], found[2] or found[1]))


def _completed(first: str, last: str) -> str:
    """288-95 ends at 295."""
    if len(last) < len(first) and first.isdigit() and last.isdigit():
        whole = first[: -len(last)] + last
        return whole if whole > first else last
    return last
