"""Finds the references of notes: the model proposes, and the rest of the document mends."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from refcrf.core.joined import JoinedText
from refcrf.core.reference import Style
from refcrf.core.spans import Spans, code
from refcrf.core.text import Range
from refcrf.core.work import Work
from refcrf.documents.document import Document
from refcrf.documents.survey import Unit, units
from refcrf.works.notes.boundaries import Mender
from refcrf.works.notes.known import Known
from refcrf.works.resolver import titles_in

_MENDED = 0.9
"""The probability that is written for a reference which the model did not propose."""


def mender_for(document: Document, notes: Sequence[Unit], outside: Iterable[Work]) -> Mender:
    """It knows the references outside the notes, and the works of other files."""
    known, ends = Known(), iter(sorted((note.first_event, note.last_event) for note in notes))
    for work in outside:
        known.add(work)
    note = next(ends, None)
    for unit in units(document, "marked") if notes else ():
        while note and note[1] < unit.first_event:
            note = next(ends, None)
        if not (note and note[0] < unit.first_event):
            known.sketch(*_read(unit))
    return Mender(known, [note.text for note in notes])


def mended(mender: Mender, notes: Sequence[Unit], passages: JoinedText, proposed: Spans) -> Spans:
    rows: list[tuple[int, int, float]] = []
    offsets, spans = passages.offsets.tolist(), proposed.trees()
    cuts = proposed.start.searchsorted(offsets).tolist()
    for note, offset, (first, after) in zip(notes, offsets, pairwise(cuts), strict=False):
        found = {(s.start - offset, s.end - offset): s.probability for s in spans[first:after]}
        marked = [(start, end) for _, start, end in note.stretches("given")]
        for start, end in mender.mended(*_read(note), list(found), marked):
            near = (p for (a, b), p in found.items() if a < end and start < b)
            probability = found.get((start, end)) or min([*near, _MENDED])
            rows.append((offset + start, offset + end, probability))
    starts, ends, probabilities = np.array(rows, float).reshape(-1, 3).T
    labels = np.full(len(rows), code("bibl"))
    return Spans.of_fields(labels, starts.astype(int), ends.astype(int), probabilities)


def _read(unit: Unit) -> tuple[str, list[Range]]:
    text = re.sub(r"\s", " ", unit.text)
    return text, titles_in(text, [Style(*stretch) for stretch in unit.stretches("style")])
