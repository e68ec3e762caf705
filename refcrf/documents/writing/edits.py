"""Inserts the tags of a document's units into its bytes."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.core.joined import JoinedText
from refcrf.core.spans import Span, Spans
from refcrf.documents.document import Document
from refcrf.documents.markup import Markup
from refcrf.documents.survey import Unit
from refcrf.documents.writing.plain import Tags, is_plain, plain_tags
from refcrf.documents.writing.spelling import Spelling, SpeltSplicer, TypeOf, spelt, type_by_labels
from refcrf.documents.writing.splice import Splicer
from refcrf.documents.writing.tags import Insertion, is_written_out, tag_at

Wrapped = Sequence[tuple[Unit, Sequence[Span]]]
"""Units, each with spans of its text."""

_SPELT_AT_ONCE = 250
"""The answers for a whole long list would take more memory than all else."""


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

    def __init__(
        self, document: Document, markup: Markup, start: int = 0, type_of: TypeOf = type_by_labels
    ) -> None:
        self.document, self.markup, self.start, self.type_of = document, markup, start, type_of
        self.output = io.BytesIO()
        self.copied = start

    def add(self, units: Sequence[Unit], passages: JoinedText, spans: Spans) -> Ints:
        """Returns how many elements were written in each unit."""
        plain = np.array([is_plain(self.document, unit) for unit in units])
        in_plain = plain[passages.unit_of(spans.start)]
        at_once, trees = spans.only(in_plain), spans.only(~in_plain).trees()
        cuts = np.searchsorted([span.start for span in trees], passages.offsets).tolist()
        others = [
            (units[at], shifted(trees[cuts[at] : cuts[at + 1]], -passages.offsets.item(at)))
            for at in np.flatnonzero(~plain).tolist()
        ]
        spliced = self.tags_for(others)
        texts: dict[str, int] = defaultdict(count().__next__)
        tags = plain_tags(self.document, units, passages, at_once, self.markup, texts.__getitem__)
        both = zip(tags, _numbered(spliced, texts), strict=True)
        self._insert(Tags(*map(np.concatenate, both)), list(texts))
        written = np.bincount(passages.unit_of(at_once.start), minlength=len(units))
        written[~plain] = [len(inserted) // 2 for inserted in spliced]
        return written

    def add_all(self, wrapped: Wrapped, *, regroups: bool = False) -> Ints:
        """Returns how many tags were written in each unit. A note may follow its paragraph."""
        spliced = self.tags_for(wrapped, regroups=regroups)
        texts: dict[str, int] = defaultdict(count().__next__)
        self._insert(_numbered(spliced, texts), list(texts))
        return np.array([len(inserted) for inserted in spliced], int)

    def add_to(self, unit: Unit, spans: list[Span]) -> None:
        self.add_all([(unit, spans)])

    def tags_for(self, wrapped: Wrapped, *, regroups: bool = False) -> list[list[Insertion]]:
        """What to insert for each unit. Nothing is written yet."""
        document, markup = self.document, self.markup
        if not document.translation:
            return [
                self._spliced(Splicer(document, unit, markup), unit, spans) if spans else []
                for unit, spans in wrapped
            ]
        if not any(spans for _, spans in wrapped):
            return [[] for _ in wrapped]
        inserted: list[list[Insertion]] = [[] for _ in wrapped]
        # A reference with no field still gains a type, if it has none.
        asked = [
            at
            for at, (unit, spans) in enumerate(wrapped)
            if spans or not document.fact(unit.first_event, "stated")
        ]
        for start in range(0, len(asked), _SPELT_AT_ONCE):
            places = asked[start : start + _SPELT_AT_ONCE]
            some = [wrapped[at] for at in places]
            spellings, models = spelt(document, markup, some, self.type_of, regroups=regroups)
            for at, (unit, _), spelling in zip(places, some, spellings, strict=True):
                splicer = SpeltSplicer(document, unit, markup, models)
                inserted[at] = self._spliced(splicer, unit, spelling.spans)
                inserted[at] += self._around(unit, spelling)
        return inserted

    def applied(self) -> bytes:
        return with_pieces(self.document, [self.piece()])

    def piece(self) -> Piece:
        return Piece(self.start, self.copied, self.output.getvalue())

    def _spliced(self, splicer: Splicer, unit: Unit, spans: Sequence[Span]) -> list[Insertion]:
        encoding, byte = self.document.encoding, self.document.events[unit.first_event][1]
        _move_into_content(spans, unit)
        inserted, done = [], 0
        for offset, tag in splicer.tags_for(spans):
            byte += len(splicer.source[done:offset].encode(encoding))
            inserted.append((byte, tag))
            done = offset
        return inserted

    def _around(self, unit: Unit, spelling: Spelling) -> list[Insertion]:
        if not is_written_out(self.document, unit.first_event):
            return []
        bracket = len(">".encode(self.document.encoding))
        opened, closed = (
            tag_at(self.document, at)[1] for at in (unit.first_event, unit.last_event)
        )
        places = (opened - bracket, spelling.attributes), (closed, spelling.after)
        return [place for place in places if place[1]]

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


def _numbered(spliced: Sequence[Sequence[Insertion]], texts: dict[str, int]) -> Tags:
    rows = [(byte, texts[tag]) for inserted in spliced for byte, tag in inserted]
    return Tags(*np.array(rows, int).reshape(-1, 2).T)


def shifted(spans: list[Span], by: int) -> list[Span]:
    for span in _with_parts(spans):
        span.start, span.end = span.start + by, span.end + by
    return spans


def _with_parts(spans: Sequence[Span]) -> list[Span]:
    return [inner for span in spans for inner in (span, *_with_parts(span.parts))] if spans else []


def _move_into_content(spans: Sequence[Span], unit: Unit) -> None:
    """Turn offsets in what a reader reads into offsets among all the unit's characters."""
    if unit.text == unit.content:
        return
    moved = unit.to_content()
    for span in _with_parts(spans):
        span.start, span.end = moved(span.start), moved(span.end - 1) + 1
