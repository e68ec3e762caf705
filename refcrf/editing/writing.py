"""Writes a person's decisions into a block, and reads the block again."""

from collections.abc import Collection, Iterator, Mapping

from refcrf.core.errors import RefcrfError
from refcrf.core.spans import Span
from refcrf.documents.decisions import CHECKED, DRAFT
from refcrf.documents.document import Document
from refcrf.documents.markup import writing_of
from refcrf.documents.writing.rewriting import companions, retagged, with_attributes
from refcrf.editing.attributes import Handover
from refcrf.editing.blocks import (
    CONFIRMED,
    CORRECTED,
    MARKED,
    Block,
    Notation,
    field_elements,
    model_elements,
)
from refcrf.editing.fields import touched

Changes = dict[str, str | None]
"""Attributes to set. None removes one."""


def with_fields(document: Document, block: Block, index: int, wanted: list[Span]) -> Block:
    """`block` was opened as `document`. Fields that the entry has already keep their tags."""
    entry, markup = block.entries[index], block.frame.notation.markup
    kept = {id(span) for span in wanted} & {id(span) for span in entry.fields}
    gone = [span for span in entry.fields if id(span) not in kept]
    new = Handover(document, block, entry.unit.text, gone).to(
        [s for s in wanted if id(s) not in kept]
    )
    removed = [event for span in gone for event in elements_of(document, span)]
    written = block.opened(retagged(document, entry.unit, removed, new, markup))[1]
    for span in new:
        if not markup.written([span.label]):
            raise RefcrfError("The file's schema has no element for this label.")
        found = len(written.entries) == len(block.entries) and written.entries[index].fields
        if not touched(found or [], span.start, span.end) or not all(
            writing_of(part.label).element for part in span.parts
        ):
            raise RefcrfError("The markup that is there leaves no valid place for these tags.")
    return written


def elements_of(document: Document, span: Span) -> Iterator[int]:
    """Those of a field and its parts. A part may be the same element as its field."""
    events = {event for each in (span, *span.parts) for event in each.elements}
    return (each for event in events for each in (event, *companions(document, event)))


def with_status(block: Block, index: int, status: str, *, has_status: bool) -> Block:
    """It goes in the status attribute where that is free and unambiguous, or else in a mark."""
    document, block = block.opened()
    entry, notation = block.entries[index], block.frame.notation
    guessed = model_elements(document, block, entry)
    if status == MARKED and not entry.unit.has_fields:
        status = CORRECTED  # or a model would take it for plain
    is_mixed = bool(guessed) and not guessed >= field_elements(entry)
    is_clear = status == CONFIRMED or (
        status == CORRECTED and is_mixed and not block.handwork.has_status
    )
    is_clear |= status == CORRECTED and bool(document.translation)  # there it is spelt as a mark
    as_status = is_clear and bool(notation.status) and not has_status
    mark = None if as_status else {CONFIRMED: CHECKED, CORRECTED: DRAFT}.get(status)
    changes: dict[int, Changes] = {e: {"cert": None} for e in guessed if status == CONFIRMED}
    values = changes.setdefault(entry.unit.first_event, {})
    values |= marked(entry.attributes, notation, mark, instead_of=(CHECKED, DRAFT))
    if not has_status and (as_status or "status" in entry.attributes):
        values["status"] = status if as_status else None
    return block.opened(with_attributes(document, changes))[1]


def marked(
    attributes: Mapping[str, str], notation: Notation, mark: str | None, instead_of: Collection[str]
) -> Changes:
    """The changes that give an element one of a person's marks. Other pointers stay."""
    words = {name: value.split() for name, value in attributes.items()}
    if any(mark in some for some in words.values()):
        instead_of, mark = set(instead_of) - {mark}, None
    kept = {name: [w for w in some if w not in instead_of] for name, some in words.items()}
    if mark:
        kept[notation.marks] = [*kept.get(notation.marks, []), mark]
    return {name: " ".join(some) or None for name, some in kept.items() if some != words.get(name)}
