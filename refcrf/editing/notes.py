"""Marks, resizes, splits and removes the references of a footnote."""

from dataclasses import replace

from refcrf.core.errors import RefcrfError
from refcrf.core.spans import Span
from refcrf.documents.document import START, Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.marks import element_extents
from refcrf.documents.markup import Markup
from refcrf.documents.rewriting import companions, end_of, retagged, with_attributes
from refcrf.documents.rules import settings
from refcrf.documents.survey import units
from refcrf.editing.blocks import MODEL, Block, Entry, model_elements
from refcrf.editing.fields import touched, without_range
from refcrf.editing.writing import elements_of
from refcrf.pipeline.annotation import Annotator
from refcrf.tagging.passages import has_words


def marked(block: Block, note: int, start: int, end: int, annotator: Annotator) -> Block:
    """One reference takes the place of all that the range touches."""
    return _replaced(block, note, (start, end), [(start, end)], annotator)


def removed(block: Block, note: int, start: int, end: int, annotator: Annotator) -> Block:
    _under(block, note, start, end)
    return _replaced(block, note, (start, end), [], annotator)


def divided(block: Block, note: int, at: int, annotator: Annotator) -> Block:
    whole = _under(block, note, at, at + 1)[0]
    halves = without_range([whole], block.notes[note].unit.text, at, at)
    if len(halves) != 2:
        raise RefcrfError("Select the word with which the second reference begins.")
    return _replaced(block, note, (at, at + 1), [(h.start, h.end) for h in halves], annotator)


def checked(block: Block, note: int, is_checked: bool = True) -> Block:
    """Record that a person has settled where the note's references are, or that it has none."""
    document, block = block.opened()
    event = block.notes[note].unit.first_event
    pointers = document.attributes.get(event, {}).get("ana", "").split()
    if (settings().checked in pointers) == is_checked:
        return block
    others = [pointer for pointer in pointers if pointer != settings().checked]
    ana = " ".join(others + [settings().checked] * is_checked) or None
    return block.opened(with_attributes(document, {event: {"ana": ana}}))[1]


def _under(block: Block, note: int, start: int, end: int) -> list[Span]:
    extents = [Span("bibl", *entry.extent, 1) for entry in block.entries if entry.note == note]
    if not (under := touched(extents, start, end)):
        raise RefcrfError("There is no reference here.")
    return under


def _replaced(
    block: Block, note: int, place: tuple[int, int], new: list[tuple[int, int]], by: Annotator
) -> Block:
    document, block = block.opened()
    unit, (start, end) = block.notes[note].unit, place
    old = [e for e in block.entries if e.note == note and e.extent[0] < end and start < e.extent[1]]
    extents = element_extents(document, unit)
    gone = {event for entry in old for event in _stranded(document, entry, extents, new)}
    spans = [Span("bibl", first, last, 1) for first, last in new]
    if old and spans:
        attributes = old[0].attributes.items()
        spans[0].attributes = tuple(
            pair for pair in attributes if pair[0] not in ("cert", "status")
        )
    markup = Markup(also_encloses=settings().field_elements)
    written = block.opened(retagged(document, unit, gone, spans, markup))[1]
    if len(written.entries) != len(block.entries) - len(old) + len(new):
        raise RefcrfError("The markup that is there leaves no valid place for a reference.")
    return checked(_labelled(written, note, spans, by), note)


def _stranded(
    document: Document,
    entry: Entry,
    extents: dict[int, tuple[int, int]],
    new: list[tuple[int, int]],
) -> set[int]:
    """The old bibl, a model's fields, and the fields that the new references leave out."""
    unit = entry.unit
    gone = {unit.first_event, *companions(document, unit.first_event)}
    if entry.status == MODEL:
        of_model = set(model_elements(document, unit))
        gone.update(span.elements[0] for span in entry.fields if span.elements[0] in of_model)
    event = unit.first_event
    while (event := event + 1) < unit.last_event:
        kind, _, name = document.events[event]
        name = name.rpartition(":")[2]
        if kind == START and name == "note":
            event = end_of(document, event)
        elif kind == START and not any(
            a <= extents[event][0] <= extents[event][1] <= b for a, b in new
        ):
            is_field = any(event in span.elements for span in entry.fields)
            # In a model's reference, a name or a date without cert was the editor's own.
            was_there = entry.status == MODEL and name in settings().wrappable
            if (is_field or name in (*settings().field_elements, "resp")) and not was_there:
                gone.add(event)
    wholes = [span for span in entry.fields if not gone.isdisjoint(span.elements)]
    return gone | {event for span in wholes for event in elements_of(document, span)}


def _labelled(block: Block, note: int, spans: list[Span], annotator: Annotator) -> Block:
    """The model labels the new references, around the fields that they have kept."""
    _, block = block.opened()
    starts = {
        entry.unit.first_event
        for entry in block.entries
        if entry.note == note and touched(spans, *entry.extent)
    }
    document = read_document(block.frame.name, block.framed)
    chosen = [
        replace(unit, has_fields=True)  # a person has said that it is a reference
        for unit in units(document, "marked")
        if unit.first_event in starts and has_words(unit)
    ]
    if not chosen:
        return block
    edits = Edits(document, annotator.markup)
    edits.add(chosen, *annotator.fields(chosen, annotator.markup))
    return block.opened(edits.applied())[1]
