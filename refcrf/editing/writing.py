"""Writes a person's decisions into a block, and reads the block again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from refcrf.core.errors import RefcrfError
from refcrf.core.spans import Attributes, Span, Spans, code
from refcrf.core.values import add_values
from refcrf.documents.document import Document
from refcrf.documents.markup import MODEL_CERT, Markup, writing_of
from refcrf.documents.rewriting import companions, retagged, with_attributes
from refcrf.documents.rules import settings
from refcrf.documents.survey import Unit
from refcrf.editing.blocks import CONFIRMED, DRAFT, MODEL, Block, model_elements
from refcrf.editing.fields import touched
from refcrf.tagging.identifiers import find_identifiers
from refcrf.tagging.passages import tokenise
from refcrf.tagging.states import NAME_FIELDS

_LINKS = ("identifier", "ref")
_OF_A_PERSON = ("ref", "key")
_VALUES = ("when", "from", "to")


def with_fields(document: Document, block: Block, index: int, wanted: list[Span]) -> Block:
    """`block` was opened as `document`. Fields that the entry has already keep their tags."""
    entry = block.entries[index]
    kept = {id(span) for span in wanted} & {id(span) for span in entry.fields}
    gone = [span for span in entry.fields if id(span) not in kept]
    new = [_settled(document, span, entry.unit.text) for span in wanted if id(span) not in kept]
    removed = [event for span in gone for event in elements_of(document, span)]
    document, written = block.opened(retagged(document, entry.unit, removed, new, Markup()))
    for span in new:
        found = touched(written.entries[index].fields, span.start, span.end)
        if not found or not all(writing_of(part.label).element for part in span.parts):
            raise RefcrfError("The markup that is there leaves no valid place for these tags.")
    if written.entries[index].status == MODEL:
        return with_values(written, index, {"status": DRAFT})
    return written


def elements_of(document: Document, span: Span) -> Iterator[int]:
    """Those of a field and its parts. A part may be the field's own element."""
    own = {event for each in (span, *span.parts) for event in each.elements}
    return (each for event in own for each in (event, *companions(document, event)))


def with_values(block: Block, index: int, values: Mapping[str, str | None]) -> Block:
    """Set attributes on one of the block's references."""
    document, block = block.opened()
    changes = {block.entries[index].unit.first_event: values}
    return block.opened(with_attributes(document, changes))[1]


def confirmed(block: Block, index: int) -> Block:
    document, block = block.opened()
    unit = block.entries[index].unit
    inside = [e.unit for e in block.entries if unit.first_event < e.unit.first_event]
    others = {event for other in inside for event in model_elements(document, other)}
    changes: dict[int, dict[str, str | None]] = {
        event: {"cert": None} for event in model_elements(document, unit) if event not in others
    }
    changes.setdefault(unit.first_event, {})["status"] = CONFIRMED
    return block.opened(with_attributes(document, changes))[1]


def _settled(document: Document, span: Span, text: str) -> Span:
    """With the values that its text now gives, and the attributes that its element may keep."""
    label, values = _values(span, text)
    attributes = dict(span.attributes)
    if span.elements:
        was = document.events[span.elements[0]][2].rpartition(":")[2]
        own = document.attributes.get(span.elements[0], {})
        if "cert" in own and not MODEL_CERT.fullmatch(own["cert"]):
            attributes["cert"] = own["cert"]
        if was != writing_of(label).element:
            lasting = [*settings().lasting_attributes, *(_OF_A_PERSON * (label in NAME_FIELDS))]
            attributes = {key: value for key, value in attributes.items() if key in lasting}
    if values or label in ("page", "cited", "volume", "issue"):
        attributes = {key: value for key, value in attributes.items() if key not in _VALUES}
    attributes.pop(writing_of(label).attribute, None)
    parts = [_settled(document, part, text) for part in span.parts]
    settled = tuple((dict(values) | attributes | dict(values)).items())
    return replace(span, label=label, attributes=settled, parts=parts)


def _values(span: Span, text: str) -> tuple[str, Attributes]:
    if span.label in _LINKS:
        own = text[span.start : span.end]
        for found in find_identifiers(tokenise([Unit.of_text(own)]), links_as_refs=False):
            return found.label, found.attributes
        return "identifier", ()
    columns: Sequence[int] = code(span.label), span.start, span.end
    label, start, end = (np.array([value]) for value in columns)
    spans = Spans.of_fields(label, start, end, np.ones(1))
    add_values(spans, text)
    return span.label, spans.attributes[0]
