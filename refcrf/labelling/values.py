"""The attributes that give a field's value: a date's `when`, a range's `from` and `to`."""

import datetime
import re

_MONTHS = [
    re.compile(rf"(?i)(?<![^\W\d_])(?:{names})(?![^\W\d_])")
    for names in (
        "jan|january|janv|janvier|januar|jänner|gennaio|enero|janeiro",
        "feb|february|f[eé]vr?|f[eé]vrier|februar|febbraio|febrero|fevereiro",
        "mar|march|mars|märz|marzo|março",
        "apr|april|avr|avril|aprile|abril",
        "may|mai|maggio|mayo|maio",
        "jun|june|juin|juni|giugno|junio|junho",
        "jul|july|juil|juill|juillet|juli|luglio|julio|julho",
        "aug|august|ao[uû]t|agosto",
        "sep|sept|september|septembre|settembre|septiembre|setembro",
        "oct|october|octobre|okt|oktober|ottobre|octubre|outubro",
        "nov|november|novembre|noviembre|novembro",
        "d[eé]c|december|d[eé]cembre|dez|dezember|dicembre|diciembre|dezembro",
    )
]
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", re.ASCII)
_DASH = r"\s*[-‐‑‒–—−\xad]+\s*"
_YEARS = re.compile(rf"([0-9]{{4}})(?:{_DASH}|/)([0-9]{{4}}|[0-9]{{2}})")
_ISO_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_DOTTED_DATE = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?\d{4}")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_NUMBER = "[A-Za-z]?[0-9]+[A-Za-z]?|[IVXLCDM]+|[ivxlcdm]+"
_RANGE = re.compile(rf"({_NUMBER})(?:(?:{_DASH}|/)({_NUMBER}))?")


def date_values(text: str) -> dict[str, str]:
    if not (year := _YEAR.search(text)):
        return {}
    if len(text) == 4:
        return {"when": text}
    if years := _YEARS.fullmatch(text):
        last = _completed(years[1], years[2])
        return {"from": years[1], "to": last} if last > years[1] == year[0] else {"when": year[0]}
    if iso := _ISO_DATE.fullmatch(text):
        months, days = [int(iso[1])], [iso[2]]
    elif dotted := _DOTTED_DATE.fullmatch(text):
        months, days = [int(dotted[2])], [dotted[1]]
    else:
        months = [number for number, names in enumerate(_MONTHS, 1) if names.search(text)]
        days = _DAY.findall(text)
    if len(months) != 1:
        return {"when": year[0]}
    try:
        day = datetime.date(int(year[0]), months[0], int(days[0]) if len(days) == 1 else 1)
    except ValueError:
        return {"when": year[0]}
    return {"when": day.isoformat()[: 10 if len(days) == 1 else 7]}


def range_values(text: str) -> dict[str, str]:
    """A single number has both ends: in TEI, `from` alone means "and following"."""
    if not (found := _RANGE.fullmatch(text)):
        return {}
    return {"from": found[1], "to": _completed(found[1], found[2] or found[1])}


def _completed(first: str, last: str) -> str:
    """288-95 ends at 295."""
    if len(last) < len(first) and first.isdigit() and last.isdigit():
        whole = first[: -len(last)] + last
        return whole if whole > first else last
    return last
