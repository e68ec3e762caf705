"""Inserts the tags of a document's units into its bytes."""

import io
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.core.joined import JoinedText
from refcrf.core.spans import Span, Spans
from refcrf.documents.document import Document
from refcrf.documents.markup import Markup
from refcrf.documents.plain import Tags, is_plain, plain_tags
from refcrf.documents.splice import Splicer
from refcrf.documents.survey import Unit


class Piece(NamedTuple):
    """A range of a document's bytes, and the same with tags."""

    start: int
    end: int
    data: bytes


def with_pieces(document: Document, pieces: Sequence[Piece]) -> bytes:
    parts: list[bytes] = []
    done = 0
    for start, end, data in pieces:
        parts += document.data[done:start], data
        done = end
    return b"".join([*parts, document.data[done:]])


class Edits:
    """Batches must come in document order, and a unit with all those inside it."""

    def __init__(self, document: Document, markup: Markup, start: int = 0) -> None:
        self.document, self.markup, self.start = document, markup, start
        self.output = io.BytesIO()
        self.copied = start

    def add(self, units: Sequence[Unit], passages: JoinedText, spans: Spans) -> Ints:
        """Returns how many elements were written in each unit."""
        plain = np.array([is_plain(self.document, unit) for unit in units])
        in_plain = plain[passages.unit_of(spans.start)]
        at_once, others = spans.only(in_plain), spans.only(~in_plain).trees()
        texts: dict[str, int] = defaultdict(count().__next__)
        tags = [plain_tags(self.document, units, passages, at_once, self.markup, texts.__getitem__)]
        cuts = np.searchsorted([span.start for span in others], passages.offsets).tolist()
        for at in np.flatnonzero(~plain).tolist():
            own = others[cuts[at] : cuts[at + 1]]
            _move_into_content(own, units[at], passages.offsets.item(at))
            tags.append(self._spliced(units[at], own, texts))
        written = np.bincount(passages.unit_of(at_once.start), minlength=len(units))
        written[~plain] = [len(spliced.numbers) // 2 for spliced in tags[1:]]
        self._insert(Tags(*map(np.concatenate, zip(*tags, strict=True))), list(texts))
        return written

    def add_to(self, unit: Unit, spans: list[Span]) -> None:
        """The spans of one unit, with offsets in its text."""
        texts: dict[str, int] = defaultdict(count().__next__)
        _move_into_content(spans, unit, 0)
        self._insert(self._spliced(unit, spans, texts), list(texts))

    def applied(self) -> bytes:
        return with_pieces(self.document, [self.piece()])

    def piece(self) -> Piece:
        return Piece(self.start, self.copied, self.output.getvalue())

    def _spliced(self, unit: Unit, spans: list[Span], texts: dict[str, int]) -> Tags:
        encoding, byte = self.document.encoding, self.document.events[unit.first_event][1]
        splicer = Splicer(self.document, unit, self.markup)
        offsets, numbers, done = [], [], 0
        for offset, tag in splicer.tags_for(spans):
            byte += len(splicer.source[done:offset].encode(encoding))
            offsets.append(byte)
            numbers.append(texts[tag])
            done = offset
        return Tags(np.array(offsets, int), np.array(numbers, int))

    def _insert(self, tags: Tags, texts: list[str]) -> None:
        """Tags only ever fill the holes between the source's bytes, which keep their order."""
        if not len(tags.offsets):
            return
        order = tags.offsets.argsort(kind="stable")
        offsets, numbers = tags.offsets[order], tags.numbers[order]
        encoded = np.array(
            [t.encode(self.document.encoding, "xmlcharrefreplace") for t in texts], object
        )
        lengths = np.fromiter(map(len, encoded), int)[numbers]
        turns = np.column_stack([np.diff(offsets, prepend=self.copied), lengths]).ravel()
        is_tag = np.repeat(np.tile([False, True], len(offsets)), turns)
        merged = np.empty(len(is_tag), np.uint8)
        merged[is_tag] = np.frombuffer(b"".join(encoded[numbers].tolist()), np.uint8)
        merged[~is_tag] = np.frombuffer(self.document.data, np.uint8)[self.copied : offsets[-1]]
        self.output.write(merged.data)
        self.copied = offsets.item(-1)


def _move_into_content(spans: Sequence[Span], unit: Unit, offset: int) -> None:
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
