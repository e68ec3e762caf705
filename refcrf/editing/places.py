"""Elements by their place among a document's characters, which no change of tags can move."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from refcrf.core.errors import RefcrfError
from refcrf.documents.decisions import marks_in
from refcrf.documents.document import END, START, Document
from refcrf.documents.rules import house_schema
from refcrf.documents.survey import Unit


class Extent(NamedTuple):
    name: str
    start: int
    end: int
    rank: int = 0
    """Among elements of that name around just these characters."""


class Extents:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.of: dict[int, Extent] = {}
        """Under the start event of each element."""
        opened, offset, seen = [], 0, defaultdict[tuple[str, int, int], int](int)
        stand_ins = house.unlinked if (house := house_schema(document)) else []
        for at, (kind, _, value) in enumerate(document.events):
            if kind == START:
                opened.append((at, offset))
            elif kind == END:
                event, start = opened.pop()
                name = value.rpartition(":")[2]
                # A house schema may need another element in place of a ref with no target.
                if name in stand_ins and marks_in(document.attributes.get(event, {})):
                    name = "ref"
                place = name, start, offset
                self.of[event] = Extent(*place, seen[place])
                seen[place] += 1
            else:
                offset += len(value)

    @cached_property
    def text(self) -> str:
        return "".join(value for kind, _, value in self.document.events if kind > END)

    @cached_property
    def _events(self) -> dict[Extent, int]:
        return {extent: event for event, extent in self.of.items()}

    def event(self, extent: Extent) -> int:
        if extent not in self._events:
            raise RefcrfError("That reference has been changed meanwhile. Try again.")
        return self._events[extent]

    def ref_around(self, offset: int) -> int | None:
        around = (
            e for e, it in self.of.items() if it.name == "ref" and it.start <= offset < it.end
        )
        return next(around, None)

    def offset(self, unit: Unit, in_text: int) -> int:
        """Of a character of a unit's text."""
        return self.of[unit.first_event].start + unit.to_content()(in_text)
