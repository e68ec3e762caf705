"""Carries a change of tags over to another version of the same piece of XML.

Merging with the disk, restoring lost work and undoing after either all come down to this. Tags are
placed by the characters around them, so white space and the spelling of tags never matter.
"""

import html
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from refcrf.documents.writing.rewriting import attributes_of, changed_tag

_TOKEN = re.compile(
    r"(?P<space>[ \t\r\n]+)|(?P<escape><!\[CDATA\[.*?]]>|&[^;\s<]+;)"
    r"|(?P<aside><!--.*?-->|<\?.*?\?>)"
    r"""|(?P<tag><(?P<name>/?[^\s/>]*)(?:[^"'>]|"[^"]*"|'[^']*')*>)|.[^<& \t\r\n]*""",
    re.DOTALL,
)
_VALUES = {"when", "from", "to", "target"}
"""These follow an element's text, so they would be false around other text."""
_SAME_WORDS = 80


@dataclass(frozen=True)
class Tag:
    name: str
    """Such as date, /date or lb/. A comment has its whole text here, and a slash."""
    attributes: dict[str, str]
    source: str = field(compare=False)


class Tagged:
    """Characters other than white space, and what stands in the gap before each."""

    def __init__(self, source: str) -> None:
        self.letters: list[str] = []
        self.gaps: dict[int, list[Tag | str]] = defaultdict(list)
        read = []
        for token in _TOKEN.finditer(source):
            if token["space"]:
                self.gaps[len(self.letters)].append(token[0])
            elif token["aside"]:
                self.gaps[len(self.letters)].append(
                    Tag(" ".join(token[0].split()) + "/", {}, token[0])
                )
            elif token["tag"]:
                name = token["name"] + "/" * token[0].endswith("/>")
                self.gaps[len(self.letters)].append(Tag(name, attributes_of(token[0]), token[0]))
            elif token["escape"]:
                self.letters.append(token[0])
                read.append(html.unescape(token[0])[:1] or "&")
            else:
                self.letters += token[0]
                read.append(token[0])
        self.text = "".join(read)
        self.tags = {
            at: tags
            for at, gap in self.gaps.items()
            if (tags := [item for item in gap if isinstance(item, Tag)])
        }

    def is_same(self, other: "Tagged") -> bool:
        return (self.text, self.tags) == (other.text, other.tags)

    def tags_in(self, start: int, end: int) -> list[tuple[int, Tag]]:
        return [(at, tag) for at in range(start, end + 1) for tag in self.tags.get(at, ())]

    def elements(self) -> Counter[tuple[int, int, str]]:
        found, opened = Counter[tuple[int, int, str]](), list[int]()
        for at, tags in self.tags.items():
            for tag in tags:
                if tag.name.startswith("/"):
                    found[opened.pop(), at, tag.name] += 1
                elif not tag.name.endswith("/"):
                    opened.append(at)
        return found

    def source(self, start: int = 0, end: int | None = None) -> str:
        pieces = [*self.letters[start:end], ""]
        for at, gap in self.gaps.items():
            if 0 <= at - start < len(pieces):
                before = "".join(item if isinstance(item, str) else item.source for item in gap)
                pieces[at - start] = before + pieces[at - start]
        return "".join(pieces)


class Refused(NamedTuple):
    """The markup of a change, and what the other version has in its place."""

    mine: str
    theirs: str = ""
    """Empty if mine could not stand there."""


class Carried(NamedTuple):
    source: str
    refused: list[Refused]


def carried(base: str, mine: str, theirs: str, *, insists: bool = False) -> Carried:
    """`theirs`, with the changes that turn `base` into `mine`.

    One that clashes is left out, unless it `insists` and the same words are still there.
    """
    if theirs in (base, mine):
        return Carried(mine, [])
    old, new, other = map(Tagged, (base, mine, theirs))
    if old.text != new.text:
        return Carried(mine, []) if old.is_same(other) else Carried(theirs, [Refused(mine)])
    places, refused = _Places(old.text, other.text), []
    for start, end in _changes(old, new):
        try:
            other.gaps.update(dict(_merged_gaps(old, new, other, places, start, end)))
        except _Clash:
            gaps = _overriding_gaps(new, other, places, start, end)
            rival = other.source(min(gaps), max(gaps)) if gaps else ""
            refused.append(Refused(new.source(start, end), rival))
            other.gaps.update(gaps if insists else {})
    return Carried(other.source(), refused)


class _Clash(Exception):
    pass


class _Places:
    """Where the gaps of one text are in another."""

    def __init__(self, old: str, new: str) -> None:
        self.lengths = len(old), len(new)
        self.runs = [
            run
            for run in Levenshtein.opcodes(old, new, score_hint=64)
            if run.tag in ("equal", "replace")
        ]

    def of(self, gap: int) -> int:
        if (place := self._of_character(gap)) != self._of_character(gap - 1) + 1:
            raise _Clash
        return place

    def _of_character(self, at: int) -> int:
        if at in (-1, self.lengths[0]):
            return -1 if at < 0 else self.lengths[1]
        index = bisect_right(self.runs, at, key=lambda run: run.src_start) - 1
        if index < 0 or at >= self.runs[index].src_end:
            raise _Clash
        return self.runs[index].dest_start + at - self.runs[index].src_start


def _changes(old: Tagged, new: Tagged) -> list[tuple[int, int]]:
    """Ranges of gaps. Each takes in the whole of any element that comes or goes."""
    before, after = old.elements(), new.elements()
    touched = [(start, end) for start, end, _ in (before - after) + (after - before)]
    touched += [(at, at) for at in {*old.tags, *new.tags} if old.tags.get(at) != new.tags.get(at)]
    ranges: list[tuple[int, int]] = []
    for start, end in sorted(touched):
        if ranges and start <= ranges[-1][1]:
            ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
        else:
            ranges.append((start, end))
    return ranges


def _merged_gaps(
    old: Tagged, new: Tagged, other: Tagged, places: _Places, start: int, end: int
) -> Iterator[tuple[int, list[Tag | str]]]:
    first, last = places.of(start), places.of(end)
    found, wanted = other.tags_in(first, last), new.tags_in(start, end)
    if found == [(places.of(at), tag) for at, tag in wanted]:
        return
    expected = [(places.of(at), tag.name) for at, tag in old.tags_in(start, end)]
    if [(at, tag.name) for at, tag in found] != expected:
        raise _Clash
    if (before := old.text[start:end]) != (after := other.text[first:last]):
        has_values = any(_VALUES & tag.attributes.keys() for _, tag in wanted)
        if has_values or fuzz.ratio(before, after) < _SAME_WORDS:
            raise _Clash
    for at in range(start, end + 1):
        if old.tags.get(at) != new.tags.get(at):
            place = places.of(at)
            tags = _merged_tags(
                old.tags.get(at, []), new.tags.get(at, []), other.tags.get(place, [])
            )
            yield place, _with_spaces(tags, new.gaps.get(at, []), other.gaps.get(place, []))


def _overriding_gaps(
    new: Tagged, other: Tagged, places: _Places, start: int, end: int
) -> dict[int, list[Tag | str]]:
    """My tags in place of theirs; or nothing, if the words differ or the elements would cross."""
    try:
        first, last = places.of(start), places.of(end)
    except _Clash:
        return {}
    mine, theirs = new.tags_in(start, end), other.tags_in(first, last)
    if new.text[start:end] != other.text[first:last] or _unpaired(mine) != _unpaired(theirs):
        return {}
    return {
        place: _with_spaces(
            [*new.tags.get(at, [])], new.gaps.get(at, []), other.gaps.get(place, [])
        )
        for place, at in enumerate(range(start, end + 1), first)
    }


def _unpaired(tags: list[tuple[int, Tag]]) -> list[str]:
    names: list[str] = []
    for _, tag in tags:
        if names and tag.name == f"/{names[-1]}":
            names.pop()
        elif not tag.name.endswith("/"):
            names.append(tag.name)
    return names


def _merged_tags(old: list[Tag], new: list[Tag], other: list[Tag]) -> list[Tag]:
    """`old` and `other` have the same names."""
    pairs, merged = list(zip(old, other, strict=True)), []
    for tag in new:
        pair = next((pair for pair in pairs if pair[0].name == tag.name), None)
        if pair:
            pairs.remove(pair)
        merged.append(_merged_tag(pair[0], tag, pair[1]) if pair else tag)
    if any(before != theirs for before, theirs in pairs):
        raise _Clash
    return merged


def _merged_tag(old: Tag, new: Tag, other: Tag) -> Tag:
    changes = {
        name: new.attributes.get(name)
        for name in old.attributes | new.attributes
        if new.attributes.get(name) not in (old.attributes.get(name), other.attributes.get(name))
    }
    if any(other.attributes.get(name) != old.attributes.get(name) for name in changes):
        raise _Clash
    source = changed_tag(other.source, changes) if changes else other.source
    return Tag(other.name, attributes_of(source), source)


def _with_spaces(
    tags: list[Tag], mine: list[Tag | str], theirs: list[Tag | str]
) -> list[Tag | str]:
    """White space is text, so theirs stays: where they or I had some, or between fields."""
    spaces = [item for item in theirs if isinstance(item, str)]
    names = [item.name for item in theirs if isinstance(item, Tag)]
    layout = theirs if names == [tag.name for tag in tags] else mine
    gap: list[Tag | str] = []
    for item in layout:
        gap.append(tags.pop(0) if isinstance(item, Tag) else spaces.pop(0) if spaces else "")
    slots = [at for at, item in enumerate(gap) if isinstance(item, str) or item.name[0] == "/"]
    gap.insert(max(slots, default=-1) + 1, "".join(spaces))
    return gap
