"""Collects the tags of a document's units, and inserts them into its bytes."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate
from operator import itemgetter

from refcrf.document import END, START, Document
from refcrf.labelling.spans import Span
from refcrf.labelling.splice import Splicer
from refcrf.survey import Unit


class Edits:
    """Units must come in document order. One may lie inside another, in a note."""

    def __init__(self, document: Document, without: Collection[str], cert: bool) -> None:
        self.document, self.without, self.cert = document, without, cert
        self.output = bytearray()
        self.copied = 0
        self.pending: list[tuple[int, bytes]] = []

    def add(self, unit: Unit, spans: Sequence[Span]) -> int:
        """Returns how many elements were written."""
        encoding, byte = self.document.encoding, self.document.events[unit.first_event][1]
        self._flush(byte)
        nested = bool(self.pending)
        splicer = Splicer(self.document, unit, self.without, self.cert)
        tags, source, done = splicer.tags_for(spans), splicer.source, 0
        for offset, tag in tags:
            byte += len(source[done:offset].encode(encoding))
            self.pending.append((byte, tag.encode(encoding, "xmlcharrefreplace")))
            done = offset
        if nested:
            self.pending.sort(key=itemgetter(0))
        return len(tags) // 2

    def applied(self) -> bytes:
        self._flush(len(self.document.data))
        return bytes(self.output + self.document.data[self.copied :])

    def _flush(self, until: int) -> None:
        ready = bisect_right(self.pending, until, key=itemgetter(0))
        data, output, copied = self.document.data, self.output, self.copied
        for byte, tag in self.pending[:ready]:
            output += data[copied:byte] + tag
            copied = byte
        self.copied = copied
        del self.pending[:ready]


def move_into_content(spans: Sequence[Span], unit: Unit, offset: int) -> None:
    """Turn offsets in a passage, where the unit starts at `offset`, into offsets in its content."""
    everything = [inner for span in spans for inner in (span, *span.parts)]
    if unit.text == unit.content:
        for span in everything:
            span.start -= offset
            span.end -= offset
        return
    run_starts = list(accumulate((len(run.text) for run in unit.runs), initial=offset))

    def moved(position: int) -> int:
        run = bisect_right(run_starts, position) - 1
        return unit.runs[run].offset + position - run_starts[run]

    for span in everything:
        span.start, span.end = moved(span.start), moved(span.end - 1) + 1


def existing_references(document: Document, note: Unit) -> list[tuple[int, int]]:
    """The ranges of a note's content that are marked as references already."""
    ranges, starts, characters = [], [], 0
    for kind, _, value in document.events[note.first_event : note.last_event]:
        if kind not in (START, END):
            characters += len(value)
        elif value.rpartition(":")[2] in ("bibl", "biblStruct", "biblFull"):
            if kind == START:
                starts.append(characters)
            else:
                ranges.append((starts.pop(), characters))
    return ranges
