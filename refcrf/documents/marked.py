"""Reads the fields that a reference has already, as spans of its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

from refcrf.core.spans import Span
from refcrf.documents.document import END, START, Document
from refcrf.documents.markup import writing_of
from refcrf.documents.survey import Unit

NO_CONFIDENCE = -1.0
_WORDED_CERT = {"high": 0.9, "medium": 0.6, "low": 0.3}


def marked_spans(document: Document, unit: Unit) -> list[Span]:
    """`unit` comes from the survey of fields. A field with no cert has NO_CONFIDENCE."""
    extents = element_extents(document, unit)
    fields: list[Span] = []
    for kind, event, label, *continues in (row for row in unit.marks if row[0] != "link"):
        last = int(document.fact(int(event), "last") or event)
        span = _span(document, int(event), label, extents[int(event)][0], extents[last][1])
        if span.start == span.end:
            continue
        if kind == "part":
            fields[-1].parts = [*fields[-1].parts, span]
        elif continues == ["true"] and not unit.text[fields[-1].end : span.start].strip():
            _join(fields[-1], span)
        else:
            if fields and span.start < fields[-1].end:  # the date in an edition, say
                fields[-1].end = span.start
            fields.append(span)
    for field in fields:
        field.parts = field.parts and _trimmed(_joined_parts(field), unit.text)
    return _trimmed(fields, unit.text)


def silent_spans(document: Document, unit: Unit) -> list[Span]:
    """The fields that are empty elements, such as <date when="1990"/>."""
    return [
        _span(document, int(row[1]), row[2], 0, 0)
        for row in unit.marks
        if row[0] == "field" and document.events[int(row[1]) + 1][0] == END
    ]


def element_extents(document: Document, unit: Unit) -> dict[int, tuple[int, int]]:
    """Under its start event, where each element of a unit lies in the unit's text."""
    extents, opened, offset, moved = {}, [], 0, _text_offsets(unit)
    for at in range(unit.first_event + 1, unit.last_event):
        kind, _, value = document.events[at]
        if kind == START:
            opened.append((at, offset))
        elif kind == END:
            event, start = opened.pop()
            first = moved(start, bisect_right)
            extents[event] = first, max(first, moved(offset, bisect_left))
        else:
            offset += len(value)
    return extents


def _text_offsets(unit: Unit) -> Callable[[int, Callable[[list[int], int], int]], int]:
    """A separator that is only read belongs to neither of the elements that it stands between."""
    if unit.text == unit.content:
        return lambda offset, _: offset
    offsets = [run.offset for run in unit.runs]
    starts = list(accumulate((len(run.text) for run in unit.runs), initial=0))

    def moved(offset: int, bisect: Callable[[list[int], int], int]) -> int:
        at = max(bisect(offsets, offset) - 1, 0)
        return min(starts[at] + offset - offsets[at], starts[at + 1])

    return moved


def _span(document: Document, event: int, label: str, start: int, end: int) -> Span:
    if not (attributes := document.attributes.get(event)):
        return Span(label, start, end, NO_CONFIDENCE, (), (), (event,))
    writing = writing_of(label)
    said = {writing.attribute: writing.value}
    if document.events[event][2].endswith("seg") and writing.element != "seg":
        said = {"type": writing.element, "subtype": writing.value}
    values = tuple(
        (key, value)
        for key, value in attributes.items()
        if key != "cert" and said.get(key) != value
    )
    return Span(label, start, end, confidence_of(attributes.get("cert")), values, (), (event,))


def confidence_of(cert: str | None) -> float:
    try:
        return min(1.0, max(0.0, float(cert))) if cert else NO_CONFIDENCE
    except ValueError:
        return _WORDED_CERT.get(str(cert), NO_CONFIDENCE)


def _join(first: Span, second: Span) -> None:
    first.end, first.elements = second.end, first.elements + second.elements


def _joined_parts(field: Span) -> list[Span]:
    parts: list[Span] = []
    for part in field.parts:
        if (
            field.elements[1:]
            and parts
            and (parts[-1].label, parts[-1].end) == (part.label, part.start)
        ):
            _join(parts[-1], part)
        else:
            parts.append(part)
    return parts


def _trimmed(spans: list[Span], text: str) -> list[Span]:
    for span in spans:
        covered = text[span.start : span.end]
        span.start += len(covered) - len(covered.lstrip())
        span.end = span.start + len(covered.strip())
    return [span for span in spans if span.start < span.end]
