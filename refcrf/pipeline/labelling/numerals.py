"""The model takes an opening numeral for a list number, but some belong to the first field."""

import re
from itertools import pairwise

import numpy as np

from refcrf.core.labels import NAME_FIELDS, TITLES
from refcrf.core.spans import Spans, all_labels, code
from refcrf.tagging.passages import Passages

_NUMBER = re.compile(r"\s*\W?([0-9]{1,3})(?![0-9])")
_OF_A_WORD = re.compile(r"[0-9]+(?:[a-z]{2}|[A-Z]{1,4}\b(?! ?[.,]))")  # 21st, 4D; not 12Lee, 7M.
_APART = re.compile(r"[0-9]{1,3}\.? ")
_MOST_SKIPPED_NUMBERS = 3


def with_opening_numerals(spans: Spans, passages: Passages) -> Spans:
    """As in "4D Harbour Group", and in "50 Jahre Hafenbau" where the list is not numbered."""
    text, labels, kept = passages.text, all_labels(), np.ones(len(spans.start), bool)
    openings = [_NUMBER.match(text, *extent) for extent in pairwise(passages.offsets.tolist())]
    numbers = [int(found[1]) if found else None for found in openings]
    for unit, found in enumerate(openings):
        if not found or not found[0].lstrip().isdigit():
            continue
        if (at := int(spans.start.searchsorted(start := found.start(1)))) == len(kept):
            break
        field, before = labels[spans.field[at]], text[start : spans.start[at]]
        is_joined = before.removesuffix(" ").isalnum() and _OF_A_WORD.match(text, start)
        if field in TITLES and (is_joined or _is_of_title(before, numbers, unit)):
            spans.start[at] = start
        elif field in NAME_FIELDS and is_joined:
            kept[at + 1 : _make_a_body(spans, at, start, text)] = False
    return spans if kept.all() else spans.only(kept)


def _is_of_title(before: str, numbers: list[int | None], unit: int) -> bool:
    """Unless its neighbours count on from it. With none, "20." is likelier a list's number."""
    if not _APART.fullmatch(before) or ("." in before and len(numbers) == 1):
        return False
    near = (*numbers[max(unit - 1, 0) : unit], *numbers[unit + 1 : unit + 2])
    number = int(before.rstrip(". "))
    return not any(one and abs(one - number) <= _MOST_SKIPPED_NUMBERS for one in near)


def _make_a_body(spans: Spans, at: int, start: int, text: str) -> int:
    """The first part of the name takes in the others. Returns the place after those."""
    after = at + 1
    while after < len(spans.start) and spans.person[after] == spans.person[at] >= 0:
        after += 1
    if "," in text[start : spans.end[after - 1]]:  # "3de Witt, Ann" has a list's number
        return at
    spans.start[at], spans.end[at] = start, spans.end[after - 1]
    if spans.person[at] >= 0:
        spans.label[at] = code("orgname")
    return after
