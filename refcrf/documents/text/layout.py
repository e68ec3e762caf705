"""Finds the entries in pasted text, which may have a heading and be wrapped over lines."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from refcrf.core import languages
from refcrf.core.errors import located
from refcrf.core.text import counted
from refcrf.documents.lists.headings import is_subheading, names_a_part
from refcrf.documents.lists.likeness import CLEAR, likeness, opens_with_person
from refcrf.documents.lists.numbering import marker
from refcrf.documents.text import wrapping
from refcrf.documents.text.groups import heads_group, with_their_authors
from refcrf.documents.text.wrapping import Line

log = logging.getLogger("refcrf")

_LONGEST_HEADING = 60
_LINES_ON_TOP = 4
_LINES_OF_AN_ENTRY = 5
_MOST_SKIPPED_NUMBERS = 3
_AS_A_REFERENCE = re.compile(rf"{wrapping.YEAR.pattern}|[a-z][.,] ")  # Poe, Works
_SECTION = re.compile(r"^(?:[IVX]+|[A-H]|\d(?:\.\d)?)[.)] (?=\w+ \w|\w+s$)")
_MARKED_HEADING = re.compile(r"#+ .*|[=\-_*]{3,}|[A-Z]")
_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,4}[-–— ]*")
# Signs of layout are believed while at most this share of the lines that they would join read as
# references of their own. Lists with one reference a line have indents and blank lines too.
_MOST_DOUBTS = 0.34


def entry_lines(name: str, lines: list[Line], is_wrapped: bool) -> list[Line]:
    """One line for each entry. Unless the text `is_wrapped`, only a plain layout is joined."""
    lines = list(with_their_authors(_without_headings(name, lines)))
    body = _without_page_numbers(lines)
    if len(body) < 2:
        return lines
    doubtful = None
    marked = list(_marked(body))
    for sign, shown in _signs(body, marked):
        # No other sign joins a line that has the list's next number.
        starts = [
            is_start or marked[at] or (at > 0 and _is_set_off(body[at - 1], body[at]))
            for at, is_start in enumerate(shown)
        ]
        joins = starts.count(False)
        if not starts[0] or not joins:
            continue
        doubts = sum(_doubts(body, starts))
        if is_wrapped or doubts <= _MOST_DOUBTS * joins:
            return _join(name, body, starts, sign)
        if doubts < 0.8 * joins:
            doubtful = body[starts.index(False)]
    pairs = [(before.text, line.text) for before, line in pairwise(body)]
    has_stops = 3 * sum(line.text.endswith(".") for line in body) > len(body)
    starts = [True, *(not wrapping.surely_goes_on(*pair, has_stops) for pair in pairs)]
    if is_wrapped or (_is_set_to_width(body) and starts.count(False) > len(body) / 5):
        starts = list(wrapping.guess_starts([line.text for line in body]))
        return _join(name, body, starts, "their wording")
    going_on = [
        line
        for line, pair, is_start in zip(body[1:], pairs, starts[1:], strict=True)
        if is_start and wrapping.may_go_on(*pair)
    ]
    if len(going_on) > len(body) / 8:
        doubtful = going_on[0]
    if doubtful:
        cause = (
            "this line may go on from the one before, but was read as a reference; "
            "settle it with --layout wrapped or --layout lines"
        )
        log.warning(located(name, doubtful.number, cause))
    return lines if all(starts) else _join(name, body, starts, "their wording")


def _is_set_off(before: Line, line: Line) -> bool:
    """After a heading or a gap, a list may go on in another layout, as without numbers."""
    is_after_entry = line.after_blank and before.text.endswith(".")
    return is_after_entry and opens_with_person(line.text) and likeness(line.text) >= CLEAR


def _is_set_to_width(lines: Sequence[Line]) -> bool:
    """Many lines are about as long as the longest."""
    width = sorted(len(line.text) for line in lines)[len(lines) * 9 // 10]
    return sum(0.85 * width < len(line.text) < 1.15 * width for line in lines) > len(lines) / 3


def _without_headings(name: str, lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    is_after_heading = False
    for at, line in enumerate(lines):
        if len(lines) > 1 and _is_heading(lines, at, is_first=not kept and at < _LINES_ON_TOP):
            if any(map(str.isalpha, line.text)):
                log.info(located(name, line.number, f"left out as a heading: {line.text}"))
            is_after_heading = True
        else:
            kept.append(line._replace(after_blank=True) if is_after_heading else line)
            is_after_heading = False
    return kept or lines


def _is_heading(lines: list[Line], at: int, is_first: bool) -> bool:
    line, text = lines[at], lines[at].text
    words = _SECTION.sub("", text)
    if len(text) > _LONGEST_HEADING or at + 1 == len(lines):
        return False
    before, following = lines[at - 1].text, lines[at + 1]
    is_set_off = is_first or line.after_blank
    # A running head too. The last line of an entry has its stop.
    stands_alone = is_set_off or before.endswith(".") or before.isdigit() or is_subheading(before)
    first = marker(following.text)
    is_over_list = bool(first and first.number == "1")
    if stands_alone and is_over_list and languages.regex("unit:chapter").match(text):
        return True
    if _AS_A_REFERENCE.search(words):
        return False
    is_known = is_subheading(text) and (is_first or text[-1] not in ".,")
    if stands_alone and (is_known or _MARKED_HEADING.fullmatch(text)):
        return True
    if re.search(r"[.,;]", words) or marker(words) or not stands_alone:
        return False
    is_over_entry = first or wrapping.opens_with_name(following.text)
    is_lettered = words != text and text[0].isupper()
    if is_over_entry and is_set_off and (is_lettered or names_a_part(text)):
        return True
    if heads_group(lines, at):
        return False
    if not is_first or words != text:
        is_over_restart = is_over_list and opens_with_person(following.text)
        return is_over_restart or (bool(is_over_entry) and text.endswith(":"))
    # Whatever its words, a bare phrase is a heading where it is set apart from what follows.
    is_apart = following.after_blank and not any(rest.after_blank for rest in lines[at + 2 :])
    return is_over_list or text[-1] == ":" or (is_apart and len(lines) > at + 2)


def _without_page_numbers(lines: list[Line]) -> list[Line]:
    """The gap around a page's number does not show whether an entry ends there."""
    kept: list[Line] = []
    is_new_page = False
    for line in lines:
        if line.after_blank and _PAGE_NUMBER.fullmatch(line.text):
            is_new_page = bool(kept)
            continue
        if is_new_page:
            before = kept[-1].text
            has_ended = before.endswith(".") and not wrapping.goes_on(before, line.text)
            line = line._replace(after_blank=has_ended)
        kept.append(line)
        is_new_page = False
    return kept


def _signs(lines: Sequence[Line], marked: list[bool]) -> Iterator[tuple[str, list[bool]]]:
    """For each sign of layout, the lines at which it says that an entry starts."""
    if sum(marked) > 1 or len(lines) <= _LINES_OF_AN_ENTRY:
        yield "their numbers or bullets", marked
    # A selection often leaves out the indent of its first line.
    margin = min(line.indent for line in lines[1:])
    if lines[0].indent > margin + 1:
        yield "indents", [line.indent > margin + 1 for line in lines]
    elif lines[0].indent < margin and all(line.indent == margin for line in lines[1:]):
        if not any(line.after_blank for line in lines[1:]) and len(lines) <= _LINES_OF_AN_ENTRY:
            yield "hanging indents", [line is lines[0] for line in lines]
    else:
        yield "hanging indents", [line.indent <= margin for line in lines]
    starts = [line.after_blank or line is lines[0] for line in lines]
    if any(starts[1:]):
        yield "blank lines", starts


def _marked(lines: Sequence[Line]) -> Iterator[bool]:
    """A wrapped line may start with a number too, but hardly with the next of the list."""
    last = marker(lines[0].text)
    yield last is not None
    for before, line in pairwise(lines):
        found = marker(line.text)
        if not last or not found or found.form != last.form:
            yield False
            continue
        step = int(found.number or 1) - int(last.number or 0)
        is_plainly_one = found.end < len(line.text) and (found.form[0] == "[" or line.after_blank)
        skips = 1 < step <= _MOST_SKIPPED_NUMBERS and line.text[found.end :][:1].isupper()
        restarts = found.number == "1" and before.text[-1] == "." and opens_with_person(line.text)
        starts = step == 1 or skips or restarts or (is_plainly_one and len(found.number) < 4)
        last = found if starts else last
        yield starts


def _doubts(lines: Sequence[Line], starts: Sequence[bool]) -> Iterator[bool]:
    """For each join, whether it looks wrong. A short line was not wrapped."""
    width, is_dated = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4], False
    for (before, line), is_start in zip(pairwise(lines), starts[1:], strict=True):
        is_dated = not is_start and (is_dated or bool(wrapping.YEAR.search(before.text)))
        if not is_start:
            has_room = len(before.text) + len(line.text.split()[0]) < 0.6 * width
            is_over = has_room and before.text[-1] == "." and " " in line.text
            yield is_over or wrapping.starts_anew(before.text, line.text, is_dated)


def _join(name: str, lines: Sequence[Line], starts: Sequence[bool], sign: str) -> list[Line]:
    words = wrapping.vocabulary([line.text for line in lines])
    edges = [at for at, is_start in enumerate(starts) if is_start] + [len(lines)]
    entries = [
        Line(lines[start].number, wrapping.joined([line.text for line in lines[start:end]], words))
        for start, end in pairwise(edges)
    ]
    if len(entries) < len(lines):
        count = counted(len(entries), "reference")
        done = f"joined {len(lines)} lines into {count}, told apart by {sign}"
        log.info(located(name, None, f"{done} (--layout lines keeps them apart)"))
    return entries
