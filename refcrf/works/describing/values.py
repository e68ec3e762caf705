"""The dates, numbers and identifiers of a work."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from refcrf.core import languages
from refcrf.core.identifiers import doi_of, is_url, unbroken
from refcrf.core.reference import Field
from refcrf.core.text import has_word
from refcrf.core.values import following
from refcrf.core.work import Date, Scope
from refcrf.core.years import YEAR, year_in
from refcrf.works.describing.gaps import trimmed

_VALUED = ("date", "accessed", "volume", "issue", "page", "cited")
_ISO_DATE = re.compile("[0-9]{4}(-[0-9]{2}){0,2}")
_FINAL_STOP = re.compile(r"(?<=[0-9])\.$")


def spoken(silent: Iterable[Field], at: int) -> Iterator[Field]:
    """Dates and numbers that have values but no text, with their values for text."""
    for field in silent:
        given = field.attributes
        keys = ["when"] if "when" in given else [key for key in ("from", "to", "n") if key in given]
        text = "-".join(dict.fromkeys(given[key] for key in keys[:2]))
        if field.label in _VALUED and has_word(text):
            yield Field(field.label, text, at, at, None, given, ())


def date_of(fields: Sequence[Field]) -> Date:
    """A date may come in two pieces: "(2020) ... 17. Oktober"."""
    if len(fields) == 1:
        return date(fields[0])
    dates = [date(field) for field in fields]
    main = next((one for one in dates if one.values), dates[0])
    year = dict(main.values).get("when", "")
    if len(year) != 4:
        return main
    for one in dates:
        if dict(one.values).get("when", "").startswith(f"{year}-"):
            return one
    for one, field in zip(dates, fields, strict=True):
        if not one.values:
            when = year + field.attributes.get("when", "")[1:]
            return Date(f"{one.text} {main.text}", (("when", when if _is_date(when) else year),))
    return main


def forthcoming(gaps: Iterable[str]) -> Date | None:
    """An "in press" or the like between the fields stands in place of the date."""
    clauses = (clause.strip() for clause in re.split(r"[.,;:()\[\]]", ",".join(gaps)))
    words = next(filter(languages.regex("forthcoming").fullmatch, filter(None, clauses)), "")
    return Date(words, ()) if words else None


def date(field: Field) -> Date:
    get = field.attributes.get
    return _date(field.text, get("when", "")[:10], get("from", "")[:10], get("to", "")[:10])


@lru_cache(maxsize=4096)
def _date(text: str, when: str, first: str, last: str) -> Date:
    """Without values of its own, a date gets what can be read in any language."""
    text = trimmed(text)
    if not _is_date(when):
        if ends := tuple(end for end in (("from", first), ("to", last)) if _is_date(end[1])):
            return Date(text, ends)
        when = text if _is_date(text) and not _is_span_of_years(text) else year_in(text)
    return Date(text, (("when", when),) if when else ())


def _is_date(text: str) -> bool:
    try:
        return bool(_ISO_DATE.fullmatch(text) and datetime.date.fromisoformat(f"{text}-01-01"[:10]))
    except ValueError:
        return False


def _is_span_of_years(text: str) -> bool:
    """1910-12 and 2001-02 are likelier years than months."""
    step = int(text[5:]) - int(text[2:4]) if len(text) == 7 else 0
    return step == 1 or (step > 1 and text < "2000")


def contradicted_year(date: Date | None) -> str:
    """The year in its text, if its value is another, as after a correction of the text alone."""
    years = YEAR.findall(date.text) if date and date.values and date.text != date.year else []
    if not (date and years) or date.year in years:
        return ""
    # The Hijri and Persian years are some 600 behind.
    return "" if 550 < int(date.year) - int(years[0]) < 650 else str(years[0])


def scope(unit: str, field: Field, after: str = "") -> Scope:
    """Without the "pp." that editors leave in it, and with the "ff." that comes `after` it."""
    get = field.attributes.get
    return _scope(unit, field.text, get("from", ""), get("to", ""), after[:12])


@lru_cache(maxsize=4096)  # volumes and issues recur
def _scope(unit: str, text: str, first: str, last: str, after: str) -> Scope:
    ends = tuple([end for end in (("from", first), ("to", last)) if _is_plain(end[1])])
    if not (text[0].isdigit() and text[-1].isdigit() and text.isprintable()):
        whole = _FINAL_STOP.sub("", trimmed(text))
        text = _before_number().sub("", whole) or whole
    if len(after) > 1 and text.isdigit() and text.isascii():
        is_open = len(ends) == 1 and ends[0][0] == "from" and has_word(after[:2])
        if is_open or following().match(after):
            return Scope(unit, f"{text} ff.", (("from", text),))
    return Scope(unit, text, ends)


@cache
def _before_number() -> re.Pattern[str]:
    words = {word.rstrip(".") for word in languages.words("page", "volume", "issue", "at")}
    return re.compile(rf"(?i)^(?:{'|'.join(map(re.escape, sorted(words)))}|v)[. °:]+")


def cited(field: Field, after: str) -> Scope:
    unit = field.attributes.get("unit", "") if field.label == "cited" else ""
    return scope(unit if unit.isascii() and unit.isalpha() else "page", field, after)


def _is_plain(text: str) -> bool:
    return text.isalnum() and text.isascii()


def identifiers(fields: Iterable[Field], links: Iterable[str]) -> list[tuple[str, str]]:
    """Types and values. A link may have a title for its text, or no text at all."""
    written = [(_address(field), field.attributes.get("type", "")) for field in fields]
    written += [(link, "") for link in " ".join(links).split() if _is_address(link)]
    types: dict[str, str] = {}
    for kind, value in (_identifier(*pair) for pair in written):
        types.setdefault(value, kind)
    return [(kind, value) for value, kind in types.items()]


def pointers(links: Iterable[str]) -> list[str]:
    return [link for link in " ".join(links).split() if not _is_address(link)]


def _address(field: Field) -> str:
    return next(filter(_is_address, field.attributes.get("target", "").split()), field.text)


def _is_address(text: str) -> bool:
    return is_url(text) or bool(doi_of(text))


def _identifier(text: str, kind: str) -> tuple[str, str]:
    text = trimmed(text)
    if doi := doi_of(text):
        return "DOI", doi
    if is_url(text):
        return "URL", unbroken(text)
    return kind if _is_plain(kind) else "", text
