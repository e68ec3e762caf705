"""A paragraph, a note or any other passage that may cite."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from refcrf.core.reference import Style
from refcrf.core.text import Range
from refcrf.documents.document import TEXT, Document
from refcrf.documents.survey import Unit
from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver import titles_in
from refcrf.works.text.mention import Mention


class Stretch(NamedTuple):
    """What an existing element covers of a passage."""

    start: int
    end: int
    kind: str
    """bibl, ref or opaque."""
    event: int


@dataclass(eq=False)
class Passage:
    document: Document
    unit: Unit
    lists: Sequence[Bibliography]
    """The nearest first: its chapter's bibliography, the book's, a shared one."""
    opaque: Container[int]
    """Elements that cite nothing: entries, and refs that point elsewhere, as to a note."""
    mentions: list[Mention] = field(default_factory=list)

    @property
    def is_note(self) -> bool:
        return self.document.events[self.unit.first_event][2].endswith("note")

    @cached_property
    def text(self) -> str:
        """White space of every kind, and the text of entries, become as many spaces."""
        letters = list(re.sub(r"[\s\u200b]", " ", self.unit.text))
        for start, end, kind, event in self.stretches:
            if kind == "opaque" and event and self.document.events[event][2].endswith("bibl"):
                letters[start:end] = " " * (end - start)
        return "".join(letters)

    def styled(self, style: str) -> list[Range]:
        return [(start, end) for kind, start, end in self.unit.stretches("style") if style in kind]

    @cached_property
    def titles(self) -> list[Range]:
        """What is in italics or quotation marks."""
        return titles_in(self.text, [Style("italic", *place) for place in self.styled("italic")])

    @cached_property
    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        for given, start, end in self.unit.stretches("given"):
            kind, _, event = given.partition(" ")
            kind = "opaque" if event and int(event) in self.opaque else kind
            if found and event and found[-1].event == int(event):
                start = found.pop().start  # a line break or a note lies between
            found.append(Stretch(start, end, kind, int(event or 0)))
        return found

    def stretch_at(self, mention: Mention) -> Stretch | None:
        """The last that it touches: an italic name may be a link of its own."""
        touched = self.touched_by(mention)
        return touched[-1] if touched else None

    def is_in_reference(self, mention: Mention) -> bool:
        return any(stretch.kind == "bibl" for stretch in self.touched_by(mention))

    def touched_by(self, mention: Mention) -> Sequence[Stretch]:
        first = bisect_right(self.stretches, mention.start, key=attrgetter("end"))
        return self.stretches[
            first : bisect_left(self.stretches, mention.end, key=attrgetter("start"))
        ]

    def line_at(self, position: int) -> int:
        to_content, offsets, lines = self._places
        return lines[bisect_right(offsets, to_content(position)) - 1]

    @cached_property
    def _places(self) -> tuple[Callable[[int], int], list[int], list[int]]:
        """The way into the content; and each text event's offset there, and its line."""
        offsets, lines = [0], [self.unit.line]
        events = self.document.events[self.unit.first_event : self.unit.last_event + 1]
        line, offset = self.unit.line, 0
        for (kind, byte, text), (_, following, _) in pairwise(events):
            if kind == TEXT:
                offsets.append(offset)
                lines.append(line)
                offset += len(text)
            source = self.document.data[byte:following].decode(self.document.encoding)
            line += len(re.findall(r"\r\n?|\n", source))
        return self.unit.to_content(), offsets, lines
