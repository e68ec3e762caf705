"""What a line break means in text from a PDF: whether an entry goes on, and how to mend it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.identifiers import LINK_START, link_goes_on
from refcrf.core.years import PRINTED
from refcrf.documents.lists.likeness import CLEAR, likeness, opens_with_person
from refcrf.documents.lists.numbering import DASHES, marker

YEAR = re.compile(rf"(?<![\d/]){PRINTED}(?!\d)")
_WORD = r"[^\W\d_][\w'’-]+"
_OPEN_MARKS = tuple(f",;:([&\xad{DASHES}")
_OPEN_QUOTES = (" “", " «")  # straight after a word, these close a German or Slovene title
_TAIL = re.compile(r"[\d\s.,;:()–-]+|[^\W\d][\w ]{2,25}: [^:.\d]{2,50}(?:, \d{4})?\.")
_SHORTEST_WRAPPED = 40


class Line(NamedTuple):
    """A line of text, with what its layout says."""

    number: int
    text: str
    indent: int = 0
    after_blank: bool = False
    letter: str = ""
    """Of one of several works under one number."""


@cache
def _name() -> re.Pattern[str]:
    """As in "Colville, Harriet.", "Colville HM,", "H. Colville,", or the previous author."""
    joined = languages.pattern("conjunction")
    particles = rf"(?:{languages.any_of(languages.words('particle'))}[ -]?)*"
    return re.compile(
        rf"{particles}(?P<name>{_WORD})(?: {_WORD}){{0,2}}"
        rf"(?:, (?P<given>[^\W\d_])(?:\.|[\w'’-]+(?: {_WORD}| \w\b)?(?:[.,;]| ?[(«“]| {joined} ))"
        r"| [A-Z]{1,3}[,.] | \(\d{4})"
        rf"|(?:[A-ZÀ-ÞА-Я]\.[ -]?){{1,3}} ?{particles}{_WORD},|[{DASHES}_]{{2}}|[—―]"
    )


def opens_with_name(line: str) -> bool:
    found = _name().match(line)
    return bool(found and not any(part and part[0].islower() for part in found.groups()))


@cache
def _last_words() -> frozenset[str]:
    """No reference ends with one of these. One may end with "240 p.", or with a letter."""
    listed = languages.words("conjunction", "preposition", "article", "in")
    return frozenset(word for word in (*listed, "In") if len(word) > 1)


def is_open(line: str) -> bool:
    before, _, last = line[-30:].rpartition(" ")
    is_unit = before[-1:] in ",." and last[1:].islower() and last.lower() in _units()
    return line.endswith(_OPEN_MARKS + _OPEN_QUOTES) or last in _last_words() or is_unit


@cache
def _units() -> frozenset[str]:
    return frozenset(word.lower() for word in languages.words("page", "volume", "issue")) | {"p."}


def is_remark(line: str) -> bool:
    """It says where or when a work was read, or that it was reprinted."""
    found = languages.regex("accessed", "available", "other-edition:reprint").match(line)
    return found is not None and len(found[0]) > 2


def goes_on(before: str, line: str) -> bool:
    """No entry would end as the line before does, or start as this one does."""
    starts_low = line[0].islower() and not opens_with_name(line)
    return starts_low or is_open(before)


def may_go_on(before: str, line: str) -> bool:
    """Or the line before breaks off at a word, and the two do not each have a year."""
    is_broken_off = before[-1].isalpha() and not opens_with_name(line)
    return goes_on(before, line) or (is_broken_off and not all(map(YEAR.search, (before, line))))


def surely_goes_on(before: str, line: str, has_stops: bool) -> bool:
    """Where most lines are whole references. `has_stops` says that these end with a stop."""
    if len(before) < _SHORTEST_WRAPPED or languages.regex("same-author", "ibidem").match(line):
        return False
    return _seems_to_go_on(before, line, has_stops) and not _is_a_reference(before, line)


def _seems_to_go_on(before: str, line: str, has_stops: bool) -> bool:
    is_whole = bool(YEAR.search(line) and YEAR.search(before))
    if before.endswith("."):
        is_link = LINK_START.match(line) or is_remark(line)
        is_tail = _TAIL.fullmatch(line) and not (is_whole or opens_with_name(line))
        is_addition = is_link and LINK_START.search(line) and not LINK_START.search(before)
        return bool(is_tail or is_addition or (is_open(before) and line[0].isdigit()))
    if is_open(before) and not before.endswith(";"):
        return not is_whole or ((has_stops or line[0].islower()) and not opens_with_name(line))
    has_one_year = bool(YEAR.search(before)) != bool(YEAR.search(line))
    is_broken_off = before.split()[-1].isalpha() and has_one_year and not opens_with_name(line)
    return is_broken_off and (has_stops or line[0].islower()) and not LINK_START.search(before)


def _is_a_reference(before: str, line: str) -> bool:
    """The line before may end in a stray comma, or without its stop. A wrong join loses a work."""
    is_dated = YEAR.search(before)
    if is_open(before) and not (before[-1] == "," and is_dated):
        return False
    if (number := marker(line)) and number.form == "[9]":
        return True
    is_new = opens_with_person(line) or (is_dated and YEAR.search(line))
    return bool(is_new) and likeness(line) >= CLEAR


def starts_anew(before: str, line: str, is_dated: bool) -> bool:
    """The line reads as the start of a reference. `is_dated` is about the entry so far."""
    if goes_on(before, line) or is_remark(line):
        return False
    if opens_with_name(line):
        return is_dated or not YEAR.search(line)  # "Paris, Gallimard, 1987." ends an entry
    return is_dated and not line[0].isdigit() and bool(YEAR.search(line))


def guess_starts(lines: Sequence[str]) -> Iterator[bool]:
    """Where nothing marks the entries, one starts with a name, or after a line that is not full."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    is_dated = False
    yield True
    for before, line in pairwise(lines):
        is_dated |= bool(YEAR.search(before))
        has_room = len(before) + len(line.split()[0]) < 0.85 * width
        if has_room:
            starts = not is_remark(line) and not LINK_START.match(line)
        else:
            has_ended = before[-1] in ".)]" or before[-1].isdigit() or LINK_START.search(before)
            starts = bool(has_ended) and is_dated and opens_with_name(line)
        starts = starts and not goes_on(before, line)
        is_dated &= not starts
        yield starts


def vocabulary(lines: Sequence[str]) -> set[str]:
    """The words that stand whole somewhere: those at the ends of a line may be halves."""
    words = set()
    for before, line in pairwise(["", *lines]):
        found = re.findall(r"\w+(?:-\w+)*", line.lower())
        words.update(found[before.endswith("-") : len(found) - line.endswith("-")])
    return words


def joined(lines: Sequence[str], words: set[str]) -> str:
    return "".join(_mended(*pair, words) for pair in pairwise(lines)) + lines[-1]


def _mended(line: str, following: str, words: set[str]) -> str:
    """The line, ending as it must for the next to be appended."""
    last, first = line.split()[-1], following.split()[0]
    if LINK_START.search(last):
        is_cut = (
            last[-1] in "/:" and (first[0].islower() or first[0].isdigit()) and not is_remark(first)
        )
        goes_on = link_goes_on(last, first, at_line_end=True)
        return line if goes_on or (is_cut and not LINK_START.match(first)) else f"{line} "
    if last[-1] == "\xad":
        return line[:-1]
    is_half = len(first) > 1 and first in languages.words(
        "conjunction", "alternative", ambiguous=True
    )
    if len(last) == 1 or last[-1] not in DASHES or is_half:
        return f"{line} "
    head, tail = re.split(r"[^\w-]", last[:-1])[-1], re.split(r"[^\w-]", first)[0]
    return line[:-1] if last[-1] in "-‐" and _is_one_word(head, tail, words) else line


def _is_one_word(head: str, tail: str, words: set[str]) -> bool:
    """Typesetters break a compound at its hyphen only, so any other sign of one keeps it."""
    if not (tail[:1].islower() or (head + tail).isupper()) or not (head + tail).isalpha():
        return False
    head, tail = head.lower(), tail.lower()
    if head + tail in words:
        return True
    are_words = head in words and tail in words and min(len(head), len(tail)) > 3
    is_compound = (
        len(head) == 1
        or languages.regex("compound-start").fullmatch(head)
        or (len(head) > 3 and tail in languages.words("compound-end"))
    )
    return not (are_words or is_compound or f"{head}-{tail}" in words)
