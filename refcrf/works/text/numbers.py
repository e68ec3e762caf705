"""Finds citations by number: [1, 3–5], (2), a superscript; and by siglum: [Kuh62]."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from refcrf.works.text.catalogue import Catalogue, Mention
from refcrf.works.text.words import key

SQUARE, ROUND, RAISED = FORMS = "square", "round", "raised"
Range = tuple[int, int]

_MOST_IN_RANGE = 100
_DASH = r"\s*(?:[-‐‑‒–—−~～]+)\s*"
_ITEM = re.compile(rf"(\d{{1,4}})(?:[\])]?{_DASH}[\[(]?(\d{{1,4}}))?")
_LIST = rf"\d{{1,4}}(?:(?:{_DASH}|\s*[,，、]\s*|,? (?:and|et|und|e|y|и) )\d{{1,4}})*"
_LOCATOR = r"(?:\s*[,，]\s*[^\W\d]{1,8}\.?|\s*[:：]|,? §+)\s*[\divxlc][^;；]{0,30}"
_CUE = r"(?:(?:see(?: also)?|e\.g|cf|refs?|voir|vgl|см)[.,:]*\s*)*"
_GROUP = re.compile(rf"\s*{_CUE}({_LIST})(?:{_LOCATOR})?\s*", re.IGNORECASE)
_BRACKETS = {
    SQUARE: re.compile(r"[\[［〔【]([^\[\]［］〔〕【】]{1,200})[\]］〕】]"),
    ROUND: re.compile(r"[(（]([^()（）]{1,200})[)）]"),
}
_SPREAD_RANGE = re.compile(rf"\[(\d{{1,4}}\]{_DASH}\[\d{{1,4}})\]")
_RAISED_LIST = re.compile(rf"[\s.,;(\[（［]*({_LIST.replace(',，', ',;.)，')})[\s.,;:)\]）］]*")
_RAISED_PAGES = re.compile(r"\(pp?\.? ?[\d–, -]+\)")
_RAISED_FIGURES = re.compile("[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*")

_NUMBERED_THING = re.compile(
    r"(?:\b(?:eqn?s?|[eé][qc]ua\w+|formul\w*|express\w+"
    r"|gleichung|fig\w*|tab\w*|example|exemplo|ejemplo|step"
    r"|item|compound|model|section|art|n)\.?|[=∈±<>])\s*$",
    re.IGNORECASE,
)
_OPENS_ENUMERATION = re.compile(r"(?:^|[:;,])\s*$")
_QUANTITY = re.compile(r"(?<![\w-])(?!(?:19|20)\d\d\s*$)\d+[\s%]*$")
_BASE_OF_POWER = re.compile(r"(?:(?<![^\W\d])(?:[cdkmµμn]?m|ft|[RrsxXyIχηκσ])|\)\s?/)\s*$")


def numbered_citations(
    text: str, raised: Sequence[Range], catalogue: Catalogue, form: str
) -> Iterator[Mention]:
    """Those in one of the FORMS. `raised` are the superscripts."""
    lists = _raised_lists(text, raised) if form == RAISED else _bracketed_lists(text, form)
    for start, end in lists:
        items = list(_ITEM.finditer(_RAISED_PAGES.sub(_blank, _plain_figures(text[start:end]))))
        numbers = [range(int(item[1]), int(item[2] or item[1]) + 1) for item in items]
        if all(0 < len(own) <= _MOST_IN_RANGE and own[0] for own in numbers) and not any(
            item[1][0] == "0" and (len(item[1]) > 2 or item is not items[0]) for item in items
        ):
            for item, own in zip(items, numbers, strict=True):
                yield from _cited(start + item.start(), start + item.end(), own, catalogue, form)


def _cited(
    start: int, end: int, numbers: range, catalogue: Catalogue, form: str
) -> Iterator[Mention]:
    found = [catalogue.by_label.get(str(number), []) for number in numbers]
    entries = [entry for own in found for entry in own]
    if any(len(own) > 1 for own in found):
        yield Mention(start, end, entries, "ambiguous")
    elif all(found):
        yield Mention(start, end, entries, is_number=True)
    # Far past the end of the list, it is a year or a quantity.
    elif numbers[-1] < (1000 if form == SQUARE else len(catalogue.by_label) + 10):
        yield Mention(start, end, entries, "overrun" if entries else "unlisted", is_number=True)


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
        if _NUMBERED_THING.search(before):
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
        groups = [_GROUP.fullmatch(text, *part.span()) for part in parts]
        if all(groups):
            yield from (group.span(1) for group in groups if group)


def _is_no_place_for_citation(before: str, after: str) -> bool:
    """Opening a paragraph, as an example's number does, or after a figure, as in "12 (34)"."""
    ends_sentence = "%" in before and after.startswith(".")
    return not before.strip() or (bool(_QUANTITY.search(before)) and not ends_sentence)


def _raised_lists(text: str, raised: Iterable[Range]) -> Iterator[Range]:
    for start, end in (*_joined(text, raised), *(m.span() for m in _RAISED_FIGURES.finditer(text))):
        own = _plain_figures(text[start:end])
        own = _RAISED_PAGES.sub(_blank, own)
        before, after = text[max(start - 6, 0) : start], text[end : end + 1]
        is_power = (own.strip() in ("2", "3") and _BASE_OF_POWER.search(before)) or re.search(
            r"(?<![\w.,-])(?:10|\d)$|[⁻−]$", before
        )
        is_isotope = after.isupper() and not before[-1:].strip() and own[-1].isdigit()
        if not (is_power or is_isotope) and (found := _RAISED_LIST.fullmatch(own)):
            yield start + found.start(1), start + found.end(1)


def _joined(text: str, raised: Iterable[Range]) -> list[Range]:
    """The dash of a range is often left on the line."""
    joined: list[Range] = []
    for start, end in raised:
        if joined and re.fullmatch(f"{_DASH}|", text[joined[-1][1] : start]):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def siglum_citations(text: str, catalogue: Catalogue) -> Iterator[Mention]:
    for bracket in _BRACKETS[SQUARE].finditer(text):
        for part in re.compile(r"[^\W\d][^,;:]*").finditer(text, *bracket.span(1)):
            if entries := catalogue.by_label.get(key(part[0])):
                end = part.start() + len(part[0].rstrip())
                yield Mention(part.start(), end, entries, "ambiguous" * (len(entries) > 1))
