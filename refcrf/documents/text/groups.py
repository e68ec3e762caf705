"""Lists that name an author once, above or before all of their works."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from refcrf.core import languages, years
from refcrf.documents.text import wrapping
from refcrf.documents.text.wrapping import Line

_LONGEST_NAMES = 200
_DASH = re.compile(r"[-–—―_•*·]++[\s.,:]*+(?=\S)")
_INVERTED = re.compile(r"[^\W\d][^,.]{1,40}, [^\W\d]")
_WORD = re.compile(r"[^\W\d_]+")


@dataclass
class _Group:
    heading: Line
    names: str
    form: str
    """How its works open: with a "date", a "dash" or a "title"."""
    indent: int
    is_dated: bool = False
    """The work that is being read has had its year."""


@cache
def _date() -> re.Pattern[str]:
    worded = languages.pattern("undated", "forthcoming")
    return re.compile(
        rf"(?<![^\s(\[])[(\[]?(?:{years.PRINTED}(?:[-–/]\d{{2,4}})?[a-z]?|{worded})[)\]]?"
        r"(?: ?[(\[]\d{4}[)\]])?(?:[.,:]|\s[-–])?\s+(?=[^\w\s]{0,2} ?(?P<title>[^\W\d])\S*\s+\S)"
    )


def _opens_with_date(text: str) -> bool:
    found = _date().match(text)
    return bool(found and not found["title"].islower())


@cache
def _between_names() -> frozenset[str]:
    kinds = "particle", "conjunction", "others", "editor", "translator"
    return frozenset(" ".join(languages.folded(*kinds, ambiguous=True)).split())


def _are_names(text: str, may_be_body: bool) -> bool:
    if len(text) > _LONGEST_NAMES or re.search(r"[\d“«\"]|: |[a-z]{4}\. \w+ \w", text):
        return False
    words = _WORD.findall(text)
    low = [w for w in words if w[0].islower() and languages.fold(w) not in _between_names()]
    if may_be_body:
        return bool(words) and words[0] not in low
    return not low and bool(_INVERTED.match(text))


def _group_at(line: Line, following: Line) -> _Group | None:
    """If the line holds only names, and the next a work of theirs."""
    names, work = line.text.rstrip(":"), following.text
    if dash := _DASH.match(work):
        form = "dash" if _are_names(names, may_be_body=dash[0].count(work[0]) == 1) else ""
    elif _opens_with_date(work):
        form = "date" if _are_names(names, may_be_body=True) else ""
    else:
        is_set_off = following.indent > line.indent or not wrapping.opens_with_name(work)
        is_bare = not re.search(r"[,&]$|\w{3}\.|,.*,", names) and len(_WORD.findall(names)) < 6
        form = "title" if is_set_off and is_bare and _are_names(names, may_be_body=False) else ""
    return _Group(line, names, form, following.indent) if form else None


def _starts_work(group: _Group, before: Line, line: Line) -> bool:
    if group.form == "dash":
        return bool(_DASH.match(line.text))
    if group.form == "date":
        # "1914-1918. La Guerre. Paris, 2001." has no author.
        is_title = line.indent <= group.heading.indent and len(years.YEAR.findall(line.text)) > 1
        is_title = is_title and group.names != group.heading.text
        return _opens_with_date(line.text) and not (is_title or wrapping.is_open(before.text))
    has_ended = group.is_dated and before.text.endswith(".") and line.indent == group.indent
    is_new = line.indent > group.heading.indent or not wrapping.opens_with_name(line.text)
    return has_ended and is_new and wrapping.starts_anew(before.text, line.text, True)


def _attributed(group: _Group, work: Line, after_blank: bool) -> Line:
    dash = _DASH.match(work.text) if group.form == "dash" else None
    text = work.text[dash.end() :] if dash else work.text
    stop = "" if group.names[-1] in ".,)" or text[0] == "(" else "."
    return Line(work.number, f"{group.names}{stop} {text}", group.heading.indent, after_blank)


def _leading_group(line: Line) -> _Group | None:
    """Further works may follow "Colville, Harriet. 1998. …" with their years alone."""
    date = _date().search(line.text, 0, _LONGEST_NAMES + 60)
    names = line.text[: date.start()].strip() if date else ""
    return _Group(line, names, "date", line.indent) if _are_names(names, True) else None


def with_their_authors(lines: Sequence[Line]) -> Iterator[Line]:
    """Each work of a group starts as an entry does, with the names put before it."""
    group: _Group | None = None
    has_gaps, at = any(line.after_blank for line in lines[1:]), 0
    while at < len(lines):
        before, line = lines[max(at - 1, 0)], lines[at]
        is_free = at == 0 or line.after_blank or not wrapping.is_open(before.text)
        is_outer = not group or line.indent <= group.heading.indent
        is_after_entry = at == 0 or line.after_blank or not before.text[-1].isalpha()
        if group and _starts_work(group, before, line) and not heads_group(lines, at):
            is_apart = has_gaps and (group.heading.after_blank or group.heading is lines[0])
            yield _attributed(group, line, line.after_blank or is_apart)
            group.is_dated = False
        elif (
            is_free
            and is_outer
            and (found := heads_group(lines, at))
            and (is_after_entry or _INVERTED.match(line.text))
        ):
            group, at = found, at + 1
            yield _attributed(group, lines[at], line.after_blank)
        else:
            if is_free and is_outer and (found := _leading_group(line)):
                group = found
            elif is_outer and wrapping.starts_anew(before.text, line.text, True):
                group = None
            yield line
        if group:
            group.is_dated |= bool(years.YEAR.search(lines[at].text))
        at += 1


def heads_group(lines: Sequence[Line], at: int) -> _Group | None:
    return _group_at(lines[at], lines[at + 1]) if at + 1 < len(lines) else None
