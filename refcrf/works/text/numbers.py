"""Finds citations by number: [1, 3–5], (2), a superscript; and by siglum: [Kuh62]."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.citation import Decision, Evidence, Verdict
from refcrf.core.spelling import key
from refcrf.core.text import Range
from refcrf.core.work import Work
from refcrf.core.years import PRINTED
from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver import decide
from refcrf.works.text.mention import Mention

SQUARE, ROUND, RAISED = FORMS = "square", "round", "raised"

_MOST_IN_RANGE = 100
_DASH = r"\s*(?:[-‐‑‒–—−~～]+)\s*"
_LETTERS = r"(?:[a-z](?:[-–,][a-z])*(?!\w))"
_ITEM = re.compile(rf"(\d{{1,4}})(?:({_LETTERS})|[\])]?{_DASH}[\[(]?(\d{{1,4}}))?")
_NUMBERED = [Evidence("number", Verdict.AGREES, 9)]
_BRACKETS = {
    SQUARE: re.compile(r"[\[［〔【]([^\[\]［］〔〕【】]{1,200})[\]］〕】]"),
    ROUND: re.compile(r"[(（]([^()（）]{1,200})[)）]"),
}
_SPREAD_RANGE = re.compile(rf"\[(\d{{1,4}}\]{_DASH}\[\d{{1,4}})\]")
_RAISED_PAGES = re.compile(r"\(pp?\.? ?[\d–, -]+\)")
_RAISED_FIGURES = re.compile("[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*")

_OPENS_ENUMERATION = re.compile(r"(?:^|[:;,])\s*$")
_QUANTITY = re.compile(rf"(?<![\w-])(?!{PRINTED}\s*$)\d+[\s%]*$")
_BASE_OF_POWER = re.compile(r"(?:(?<![^\W\d])(?:[cdkmµμn]?m|ft|[RrsxXyIχηκσ])|\)\s?/)\s*$")


class _Patterns(NamedTuple):
    group: re.Pattern[str]
    raised: re.Pattern[str]
    lowered: re.Pattern[str]
    """Superscript styles print "ref. 12" on the line."""
    numbered_thing: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    number, said = rf"\d{{1,4}}{_LETTERS}?", languages.pattern
    between = rf"{_DASH}|,? {said('conjunction')} "
    locator = r"(?:\s*[,，]\s*[^\W\d]{1,8}\.?|\s*[:：]|,? §+)\s*[\divxlc][^;；]{0,30}"
    return _Patterns(
        re.compile(
            rf"\s*(?:{said('see', 'before-number')}[,:]?\s*)*"
            rf"({number}(?:(?:{between}|\s*[,，、]\s*){number})*)(?:{locator})?\s*"
        ),
        re.compile(
            rf"[\s.,;(\[（［]*({number}(?:(?:{between}|\s*[,;.)，、]\s*){number})*)[\s.,;:)\]）］]*"
        ),
        re.compile(
            rf"{said('before-number')}\s({number}(?:(?:{between}|,\s?){number})*)(?!\.?[\w/])"
        ),
        re.compile(rf"(?:{said('figure', 'numbered')}|\bn|[=∈±<>])\s*$"),
    )


def numbered_citations(
    text: str, raised: Sequence[Range], listed: Bibliography, form: str
) -> Iterator[Mention]:
    """Those in one of the FORMS. `raised` are the superscripts."""
    lists = _raised_lists(text, raised) if form == RAISED else _bracketed_lists(text, form)
    for start, end in lists:
        items = list(_ITEM.finditer(_RAISED_PAGES.sub(_blank, _plain_figures(text[start:end]))))
        numbers = [range(int(item[1]), int(item[3] or item[1]) + 1) for item in items]
        if all(0 < len(span) <= _MOST_IN_RANGE and span[0] for span in numbers) and not any(
            item[1][0] == "0" and (len(item[1]) > 2 or item is not items[0]) for item in items
        ):
            for item, cited in zip(items, numbers, strict=True):
                if decisions := _decisions(cited, item[2] or "", listed, form):
                    yield Mention(start + item.start(), start + item.end(), decisions)


def _decisions(numbers: range, letters: str, listed: Bibliography, form: str) -> list[Decision]:
    found = [works for number in numbers for works in _under(str(number), letters, listed)]
    decisions = [_decision(works) for works in found if works]
    if doubts := [decision for decision in decisions if not decision.work]:
        return doubts[:1]
    if all(found):
        return decisions
    # Far past the end of the list, it is a year or a quantity.
    is_near = numbers[-1] < (1000 if form == SQUARE else len(listed.by_label) + 10)
    return [*decisions, Decision(problem="unlisted")] * (is_near and not letters)


def _under(number: str, letters: str, listed: Bibliography) -> list[list[Work]]:
    """[1] cites all of 1a and 1b, and [1b] is entry 1 where that is not divided."""
    if number in listed.by_label:
        return [listed.by_label[number]]
    first, last = (letters[0], letters[-1]) if letters else "az"
    wanted = (one for one in ascii_lowercase if first <= one <= last)
    parts = (
        listed.by_label.get(number + one) for one in wanted if "," not in letters or one in letters
    )
    return list(filter(None, parts)) or [[]]


def _decision(works: Sequence[Work]) -> Decision:
    return decide(dict.fromkeys(works, _NUMBERED))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _plain_figures(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", letter)[0] for letter in text)


def _bracketed_lists(text: str, form: str) -> Iterator[Range]:
    spread = list(_SPREAD_RANGE.finditer(text)) if form == SQUARE else []
    yield from (found.span(1) for found in spread)
    text = _SPREAD_RANGE.sub(_blank, text) if spread else text
    enumerated = 0
    for bracket in _BRACKETS[form].finditer(text):
        before = text[max(bracket.start() - 15, 0) : bracket.start()]
        if _patterns().numbered_thing.search(before):
            continue
        after = text[bracket.end() : bracket.end() + 3]
        if form == ROUND and re.match(r"\s*\w", after) and bracket[1].isdecimal():
            number = int(bracket[1])
            if (number == 1 and _OPENS_ENUMERATION.search(before)) or number == enumerated + 1 > 1:
                enumerated = number
                continue
        if form == ROUND and _is_no_place_for_citation(before, after):
            continue
        parts = re.compile(r"[^;；]+").finditer(text, *bracket.span(1))
        groups = [_patterns().group.fullmatch(text, *part.span()) for part in parts]
        if all(groups):
            yield from (group.span(1) for group in groups if group)


def _is_no_place_for_citation(before: str, after: str) -> bool:
    """Opening a paragraph, as an example's number does, or after a figure, as in "12 (34)"."""
    ends_sentence = "%" in before and after.startswith(".")
    return not before.strip() or (bool(_QUANTITY.search(before)) and not ends_sentence)


def _raised_lists(text: str, raised: Iterable[Range]) -> Iterator[Range]:
    for start, end in (*_joined(text, raised), *(m.span() for m in _RAISED_FIGURES.finditer(text))):
        figures = _plain_figures(text[start:end])
        figures = _RAISED_PAGES.sub(_blank, figures)
        before, after = text[max(start - 6, 0) : start], text[end : end + 1]
        is_power = (figures.strip() in ("2", "3") and _BASE_OF_POWER.search(before)) or re.search(
            r"(?<![\w.,-])(?:10|\d)$|[⁻−]$", before
        )
        is_isotope = after.isupper() and not before[-1:].strip() and figures[-1].isdigit()
        if not (is_power or is_isotope) and (found := _patterns().raised.fullmatch(figures)):
            yield start + found.start(1), start + found.end(1)
    yield from (found.span(1) for found in _patterns().lowered.finditer(text))


def _joined(text: str, raised: Iterable[Range]) -> list[Range]:
    """The dash of a range is often left on the line."""
    joined: list[Range] = []
    for start, end in raised:
        if joined and re.fullmatch(f"{_DASH}|", text[joined[-1][1] : start]):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def siglum_citations(text: str, listed: Bibliography) -> Iterator[Mention]:
    for bracket in _BRACKETS[SQUARE].finditer(text):
        for part in re.compile(r"(?<!\d)[^\W\d][^,;:]*").finditer(text, *bracket.span(1)):
            if works := listed.by_label.get(key(part[0])):
                end = part.start() + len(part[0].rstrip())
                yield Mention(part.start(), end, [_decision(works)])
