"""Finds the references in a line or paragraph that holds several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from refcrf.core import languages, years
from refcrf.documents.lists.likeness import CLEAR, PLAUSIBLE, likeness, opens_with_person
from refcrf.documents.lists.numbering import marker

_LONGEST_ENTRY = 2000
_LETTER = re.compile(r"(?<![^\s;.\]])\(?([a-z])\)\s+")
_NUMBER = re.compile(r"(?<=[\s.])(?<!\d\.)[\[(［]?\d{1,4}[.)\]］．]|•")
_AFTER_SENTENCE = re.compile(r"(?:\w\w|[\d)\]])\.\s+(?=[^\W\d]|[—―_]{2})")
_INVERTED = re.compile(
    r"[^\W\d][\w'’ -]{1,30}(?:, [^\W\d](?:\.|\w+[ .,])|\s[A-Z]{1,3}[,.])|[—―_]{2}"
)
_ENDS_DATED = re.compile(rf"[,;:]\s{years.PRINTED}\)?\.$|\d[-–]\d+\.$")
_DATED_OPENING = re.compile(
    rf"[^\d:“«\"]{{2,150}}?[\s(]{years.PRINTED}[a-z]?\)?[.,:]?\s+(?P<title>\W?\w+\W+\w)"
)


class Part(NamedTuple):
    start: int
    end: int
    letter: str = ""
    """Of one of several works under one number: "[1] a) …; b) …"."""


def parts_of(text: str, following: str = "") -> list[Part]:
    """`following` is the next line or paragraph, whose number no part can have."""
    starts = _numbered(text, following) or list(_unnumbered(text))
    spans = pairwise([0, *starts, len(text)])
    return [part for start, end in spans for part in _lettered(text, start, end)]


def _is_part_of_entry(before: str, after: str) -> bool:
    """The number between them is that of "vol. 2.", "2. Aufl." or "2. Mai"."""
    *_, earlier, last = ["", "", *languages.fold(before).split()]
    units = languages.folded("page", "volume", "issue", "part", "unit", "figure")
    return (last in units and not earlier.isdigit()) or bool(
        languages.regex("edition", "volume", "month").match(after)
        and not re.match(r"\w+,|.\.", after)
    )


def _numbered(text: str, following: str) -> list[int]:
    """Three numbers in a row speak for themselves. Two need a whole reference each."""
    starts = list(_next_numbers(text, following))
    entries = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    if len(starts) == 1:
        is_list = _is_complete(entries[0], PLAUSIBLE) and _opens_entry(entries[1])
    else:
        is_list = 2 * sum(bool(years.YEAR.search(entry)) for entry in entries) > len(entries)
    return starts if is_list else []


def _next_numbers(text: str, following: str) -> Iterator[int]:
    last, later = marker(text), marker(following)
    if not last or not (last.number or last.form == "•"):
        return
    for place in _NUMBER.finditer(text, last.end):
        before, rest = (
            text[max(0, place.start() - 20) : place.start()],
            text[place.start() : place.end() + 200],
        )
        found = marker(rest)
        if not found or found.form != last.form:
            continue
        is_taken = later and later.number == found.number
        if found.number and (is_taken or int(found.number) != int(last.number) + 1):
            continue
        after = rest[found.end :]
        is_doubtful = after[:1].isdigit() or re.search(r"(?:[,:]|[^\W\d])\s*$", before)
        if found.form in ("•", "[9]") or not (
            _is_part_of_entry(before, after) or (is_doubtful and not opens_with_person(rest))
        ):
            yield place.start()
            last = found


def _is_complete(entry: str, least: int) -> bool:
    return (
        len(entry) < _LONGEST_ENTRY and bool(years.YEAR.search(entry)) and likeness(entry) >= least
    )


def _opens_entry(rest: str) -> bool:
    return bool(years.YEAR.search(rest)) and (opens_with_person(rest) or likeness(rest) >= CLEAR)


def _unnumbered(text: str) -> Iterator[int]:
    """Two whole references in one style, each of which opens with a surname."""
    if len(years.YEAR.findall(text)) < 2 or not _INVERTED.match(text):
        return
    start = 0
    for at in (found.end() for found in _AFTER_SENTENCE.finditer(text)):
        entry, rest = text[max(start, at - _LONGEST_ENTRY) : at].rstrip(), text[at : at + 400]
        if not (_INVERTED.match(rest) and opens_with_person(rest) and _is_complete(entry, CLEAR)):
            continue
        if _is_next(entry, rest) and _opens_entry(rest):
            yield (start := at)


def _is_next(entry: str, rest: str) -> bool:
    """Rather than the containing book, an imprint or a review."""
    if rest[0].islower():
        return False
    head = years.YEAR.split(rest, 1)[0]
    if languages.regex("editor", "translator").search(head) and not _ENDS_DATED.search(entry):
        return False
    if opening := _DATED_OPENING.match(entry):
        return bool(_DATED_OPENING.match(rest)) and ". " in entry[opening.start("title") :]
    title = re.search(r"\w[.:] \W?(\w).{5,}[.:,] ", head)
    # "Leeds, U. of Leeds P, 1990." is an imprint.
    return bool(_ENDS_DATED.search(entry) and title and not title[1].islower())


def _lettered(text: str, start: int, end: int) -> Iterator[Part]:
    number = marker(text[start : start + 12])
    first = _LETTER.match(text, start + number.end) if number and number.number else None
    parts = [Part(start, end, "a" if first and first[1] == "a" else "")]
    for found in _LETTER.finditer(text, first.end(), end) if first and parts[0].letter else ():
        last = parts[-1]
        if ord(found[1]) == ord(last.letter) + 1 and years.YEAR.search(
            text, last.start, found.start()
        ):
            parts[-1:] = last._replace(end=found.start()), Part(found.start(), end, found[1])
    for part in parts:
        kept = text[part.start : part.end].rstrip()
        yield part._replace(end=part.start + len(kept.removesuffix(";") if part.letter else kept))
