"""Makes a `Reference` of a unit and its fields."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import make_dataclass
from typing import Any

import numpy as np

from refcrf.core.reference import Field, Note, Reference, Style
from refcrf.core.spans import Span
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.document import Document
from refcrf.documents.marked import NO_CONFIDENCE, silent_spans
from refcrf.documents.survey import Unit

_SPACE = " \t\r\n\u2028"
_UNTIDY = re.compile("[\t\r\n\u2028]|  ")
_SPACES = re.compile(f"[{_SPACE}]+")
# A frozen dataclass takes four times as long to make, and a long list has 200,000 fields.
_Mutable: Any = make_dataclass("_Mutable", list(Field.__annotations__), slots=True)


def as_reference(
    document: Document, unit: Unit, offset: int, spans: list[Span], note: Note | None
) -> Reference:
    text, moved = tidied(unit.text, offset)
    styles = tuple(
        Style(style, moved(start + offset), moved(end + offset))
        for style, start, end in typography(unit)
    )
    return Reference(
        text,
        _fields(spans, text, moved),
        styles,
        document.name,
        unit.line,
        unit.first_event,
        document.attributes.get(unit.first_event, {}),
        tuple(row[1] for row in unit.marks if row[0] == "link"),
        note,
        silent=_fields(silent_spans(document, unit), text, int) if unit.marks else (),
    )


def _fields(spans: Sequence[Span], text: str, moved: Callable[[int], int]) -> tuple[Field, ...]:
    fields = []
    for span in spans:
        if span.label != NO_LABEL:
            start, end = moved(span.start), moved(span.end)
            confidence = None if span.probability == NO_CONFIDENCE else span.probability
            parts = _fields(span.parts, text, moved) if span.parts else ()
            attributes = dict(span.attributes)
            field = _Mutable(span.label, text[start:end], start, end, confidence, attributes, parts)
            field.__class__ = Field
            fields.append(field)
    return tuple(fields)


def typography(unit: Unit) -> Iterator[Style]:
    styles = map(Style._make, unit.stretches("style"))
    return (style for style in styles if unit.text[style.start : style.end].strip())


def tidied(text: str, offset: int = 0) -> tuple[str, Callable[[int], int]]:
    """The text with single spaces, and the way from a place in the old one, plus `offset`."""
    is_tidy = "  " not in text and (text.isprintable() or not _UNTIDY.search(text))
    if is_tidy and text.strip(" ") == text:
        return text, (-offset).__add__
    tidy, kept = _SPACES.sub(" ", text).strip(" "), np.ones(len(text) + 1, int)
    for found in _SPACES.finditer(text):
        kept[found.start() + bool(found.start()) : found.end()] = 0
    places: list[int] = np.minimum(kept.cumsum() - kept, len(tidy)).tolist()
    return tidy, lambda place: places[place - offset]
