"""Tags references around the fields that are marked already, without writing anything."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from refcrf.core.spans import Span
from refcrf.documents.survey import Unit
from refcrf.pipeline.annotation import Annotator

Marked = tuple[Unit, list[Span]]

_ENTITY = re.compile(r"&[\w.-]+;")


def has_unmarked_words(unit: Unit, marked: Sequence[Span]) -> bool:
    ends, starts = [0, *(span.end for span in marked)], [*(span.start for span in marked), None]
    gaps = (unit.text[end:start] for end, start in zip(ends, starts, strict=True))
    return any(map(str.isalnum, "".join(gaps)))


def tagged_around(
    annotator: Annotator, batch: Sequence[Marked]
) -> Iterator[tuple[int, list[Span]]]:
    """For each unit, the offset that its spans count from, and the spans, old and new."""
    if not batch:
        return
    units, given = zip(*batch, strict=True)
    passages, spans = annotator.fields(units, annotator.markup, given)
    trees = spans._replace(probability=spans.probability.astype(float).round(3)).trees()
    cuts = np.searchsorted([span.start for span in trees], passages.offsets).tolist()
    for at, offset in enumerate(passages.offsets[:-1].tolist()):
        tagged = trees[cuts[at] : cuts[at + 1]]
        if "&" in units[at].text:
            _keep_entities_whole(tagged, units[at].text, offset)
        yield offset, _merged(given[at], tagged, offset) if given[at] else tagged


def _merged(marked: Sequence[Span], tagged: Sequence[Span], offset: int) -> list[Span]:
    """A new field may have taken in a stop or a bracket that an old one has."""
    for span in (inner for field in marked for inner in (field, *field.parts)):
        span.start, span.end = span.start + offset, span.end + offset
    for new in (inner for field in tagged for inner in (field, *field.parts)):
        for old in marked:
            if old.start <= new.start < old.end:
                new.start = old.end
            elif new.start < old.start < new.end:
                new.end = old.start
    for new in tagged:
        new.parts = [part for part in new.parts if part.start < part.end]
    kept = [*marked, *(span for span in tagged if span.start < span.end)]
    return sorted(kept, key=lambda span: span.start)


def _keep_entities_whole(fields: Sequence[Span], text: str, offset: int) -> None:
    """The model reads an undefined entity, such as &press;, as a word between two signs."""
    for entity in _ENTITY.finditer(text):
        start, end = entity.start() + offset, entity.end() + offset
        for span in (inner for field in fields for inner in (field, *field.parts)):
            span.start -= span.start == start + 1
            span.end += span.end == end - 1
