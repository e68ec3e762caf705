"""The attributes that give a field's value: a date's `when`, a range's `from` and `to`."""

import datetime
import re
from functools import lru_cache

import numpy as np

from refcrf.core.spans import Attributes, Spans, among

# English, French, German, Italian, Spanish, Portuguese, Dutch and Swedish; then Polish, Czech,
# Slovene and Russian, which put the month of a date in the genitive.
_MONTH_NAMES = (
    "jan january janv janvier januar jänner gen genn gennaio ene enero janeiro januari"
    " sty styczeń stycznia leden ledna januarja янв январь января",
    "feb february fev fév fevr févr fevrier février febr februar febbr febbraio febrero fevereiro"
    " februari lut luty lutego únor února februarja фев февр февраль февраля",
    "mar march mars mär märz marzo março mrt maart marzec marca březen března marec мар март марта",
    "apr april avr avril aprile abr abril kwi kwiecień kwietnia duben dubna aprila"
    " апр апрель апреля",
    "may mai mag magg maggio mayo maio mei maj maja květen května май мая",
    "jun june juin juni giu giugno junio junho cze czerwiec czerwca červen června junij junija"
    " июн июнь июня",
    "jul july juil juill juillet juli lug luglio julio julho"
    " lip lipiec lipca červenec července julij julija июл июль июля",
    "aug august aout août ago agosto augustus augusti"
    " sie sierpień sierpnia srpen srpna avg avgust avgusta авг август августа",
    "sep sept september septembre set sett settembre septiembre setiembre setembro"
    " wrz wrzesień września září septembra сен сент сентябрь сентября",
    "oct october octobre okt oktober ott ottobre octubre out outubro"
    " paź październik października říjen října oktobra окт октябрь октября",
    "nov november novembre noviembre novembro"
    " lis listopad listopada listopadu novembra ноя нояб ноябрь ноября",
    "dec déc december decembre décembre dez dezember dic dicembre diciembre dezembro"
    " gru grudzień grudnia prosinec prosince decembra дек декабрь декабря",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_ROMAN_MONTHS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_WORD = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", re.ASCII)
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
# Before a number these are other words: "f. 40" is a folio, and "ss. 3-5" are sections.
_AND_FOLLOWING = (
    r"[ \xa0\u202f]?(?:(?:ff|sqq?|ss|sgg?|segg|и (?:сл|след|далее)"
    r"|(?:et|e|y|i|a|in) (?:seqq?|sqq?|suiv|ss|sgg?|segg?|sigs?|nast|násl|nasl))\b\.?"
    r"|(?:f|(?:et|e|y) s|i n|e\.v)\.|f\b)(?!\.? ?[0-9])"
)
_OPEN_RANGE = re.compile(rf"([0-9]+|[IVXLCDM]+|[ivxlcdm]+){_AND_FOLLOWING}")
_FOLLOWING = re.compile(_AND_FOLLOWING)
_UNITS = {
    "chapter": "chs?|chap(?:ter|itre)?s?|cap|cap[ií]t[ou]lo|kap|kapitel|hfst|rozdz|pogl|гл",
    "section": "§§?|secs?|sect|sections?|abschn",
    "paragraph": "¶¶?|paras?|paragraphs?|rn|rdnr?|rz",
    "column": "cols?|columns?|sp|стб",
    "folio": "fols?|folios?|bl",
    "line": "ll|lines?",
    "verse": "vv|verses?",
}
_UNIT = re.compile(
    rf"(?<![^\W\d])(?:{'|'.join(f'(?P<{unit}>{words})' for unit, words in _UNITS.items())})"
    r"\.?\s*(?=[0-9]|[ivxlc]+\b)",
    re.IGNORECASE,
)
_LONGEST_UNIT = 14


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
    for found in _UNIT.finditer(text, max(start - _LONGEST_UNIT, 0), end):
        if found.start() <= start <= found.end() and "\n" not in found[0]:
            return (("unit", str(found.lastgroup)),)
    return ()


@lru_cache(maxsize=4096)  # years and volumes recur
def date_values(text: str) -> Attributes:
    """A day and month with no year, the second piece of a date, give `--10-17`."""
    year = _YEAR.search(text)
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
    months = {_MONTHS[word] for word in _WORD.findall(text.lower()) if word in _MONTHS}
    days = _SHORT_NUMBER.findall(text)
    return months.pop() if len(months) == 1 else 0, int(days[0]) if len(days) == 1 else 0


def _page_values(text: str, start: int, end: int) -> Attributes:
    """The "ff." of an open range stands after its field."""
    following = _FOLLOWING.match(text, end)
    open_range = range_values(text[start : following.end()]) if following else ()
    return open_range or range_values(text[start:end])


@lru_cache(maxsize=4096)
def range_values(text: str) -> Attributes:
    """A single number has both ends: in TEI, `from` alone means "and following".

    A list of pages has neither.
    """
    if found := _OPEN_RANGE.fullmatch(text):
        return (("from", found[1]),)
    if not (found := _RANGE.fullmatch(text)):
        return ()
    return ("from", found[1]), ("to", _completed(found[1], found[2] or found[1]))


def _completed(first: str, last: str) -> str:
    """288-95 ends at 295."""
    if len(last) < len(first) and first.isdigit() and last.isdigit():
        whole = first[: -len(last)] + last
        return whole if whole > first else last
    return last
