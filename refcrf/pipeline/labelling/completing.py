"""Tags references around the fields that are marked already, without writing anything."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from refcrf.core import languages
from refcrf.core.arrays import Ints
from refcrf.core.labels import ANY_TITLES, NAME_FIELDS, OTHER_EDITIONS
from refcrf.core.reference import Field
from refcrf.core.spans import Span, Spans, among
from refcrf.core.text import has_word
from refcrf.documents.marked import marked_spans
from refcrf.documents.references import as_reference
from refcrf.documents.survey import Unit
from refcrf.documents.writing.edits import Edits, shifted
from refcrf.documents.writing.spelling import is_structured
from refcrf.tagging.passages import Passages

if TYPE_CHECKING:
    from refcrf.pipeline.labelling.annotator import Annotator

Marked = tuple[Unit, list[Span]]

_KINDS = {"journal": "book", "booktitle": "book", "unpublished": "book", "cited": "page"}
_KINDS |= dict.fromkeys(OTHER_EDITIONS, "date")
_REPEATING = {"author", "editor", "translator", "identifier", "ref"}
_ENTITY = re.compile(r"&[\w.-]+;")


def has_unmarked_words(unit: Unit, marked: Sequence[Span]) -> bool:
    ends, starts = [0, *(span.end for span in marked)], [*(span.start for span in marked), None]
    gaps = (unit.text[end:start] for end, start in zip(ends, starts, strict=True))
    return has_word("".join(gaps))


def without_leftovers(spans: Spans, passages: Passages) -> Spans:
    """Between given fields, the model may take a lone "and" or "in" for a name or a title."""
    given = passages.unit_of(passages.starts[np.concatenate(list(passages.given.values()))])
    person = np.r_[-1, spans.person, -1]
    is_alone = (spans.person < 0) | ((spans.person != person[:-2]) & (spans.person != person[2:]))
    is_new = among(spans.field, [*NAME_FIELDS, *ANY_TITLES]) & is_alone
    kept, joining = np.ones(len(spans.start), bool), languages.folded("conjunction", "others")
    for at in np.flatnonzero(is_new & np.isin(passages.unit_of(spans.start), given)).tolist():
        text = passages.text[spans.start[at] : spans.end[at]]
        is_small_word = text.isalpha() and text.islower()
        kept[at] = not (is_small_word or languages.fold(text) in {"", *joining})
    return spans.only(kept)


def tagged_around(
    annotator: "Annotator", batch: Sequence[Marked]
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


def add_around_marked(annotator: "Annotator", edits: Edits, batch: Sequence[Unit]) -> Ints:
    """For a vocabulary in which a field's spelling depends on the others, and on the work's type.

    Returns how many tags were written in each unit.
    """
    from refcrf.works.describing import Describer  # slow to import

    document = edits.document

    def type_of(unit: Unit, spans: Sequence[Span]) -> str:
        return Describer().describe(as_reference(document, unit, 0, list(spans), None)).said.type

    given = [(unit, marked_spans(document, unit)) for unit in batch]
    chosen = [pair for pair in given if has_unmarked_words(*pair)]
    tagged = {
        unit.first_event: _without_repeats(shifted(spans, -offset))
        for (unit, _), (offset, spans) in zip(chosen, tagged_around(annotator, chosen), strict=True)
    }
    wrapped = []
    for unit, marked in given:
        spans = tagged.get(unit.first_event, marked)
        is_untyped = not document.fact(unit.first_event, "stated")
        gains = is_untyped or is_structured(document, unit, edits.markup)
        if is_structured(document, unit, edits.markup):
            spans = _with_persons(annotator, unit.text, spans)
        wrapped.append((unit, spans if gains or not all(one.elements for one in spans) else []))
    edits.type_of = type_of
    return edits.add_all(wrapped)


def _with_persons(annotator: "Annotator", text: str, spans: list[Span]) -> list[Span]:
    """An element-citation needs each surname apart, though a list of names is marked as a whole."""
    from refcrf.pipeline.labelling.names import persons_in  # slow to import

    def as_span(label: str, field: Field, offset: int) -> Span:
        parts = [as_span(part.label, part, offset) for part in field.parts]
        return Span(label, offset + field.start, offset + field.end, 1, parts=parts)

    def persons(span: Span) -> list[Span]:
        names = text[span.start : span.end]
        if span.parts or span.label not in NAME_FIELDS or not has_word(names):
            return [span]
        found = persons_in([names], annotator.model)[names]
        return [as_span(span.label, person, span.start) for person in found] or [span]

    return [person for span in spans for person in persons(span)]


def _without_repeats(spans: list[Span]) -> list[Span]:
    """Whoever marked one title or year has chosen it, and left the others as text on purpose."""
    marked = {_KINDS.get(span.label, span.label) for span in spans if span.elements} - _REPEATING
    return [s for s in spans if s.elements or _KINDS.get(s.label, s.label) not in marked]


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
