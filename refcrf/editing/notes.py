"""Marks, resizes, splits, joins and removes the references of a footnote."""

from dataclasses import replace
from typing import NamedTuple

from refcrf.core.errors import RefcrfError
from refcrf.core.spans import Span
from refcrf.documents.decisions import CHECKED
from refcrf.documents.document import START, Document, read_document
from refcrf.documents.marked import element_extents
from refcrf.documents.rules import settings
from refcrf.documents.survey import units
from refcrf.documents.writing.edits import Edits
from refcrf.documents.writing.rewriting import companions, end_of, retagged, with_attributes
from refcrf.editing import writing
from refcrf.editing.attributes import is_editors_cert
from refcrf.editing.blocks import (
    CONFIRMED,
    CORRECTED,
    MARKED,
    MODEL,
    Bibl,
    Block,
    framed,
    model_elements,
)
from refcrf.editing.fields import without_range
from refcrf.editing.pointers import with_pointers, without_pointers
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.tagging.passages import has_words


class WouldJoin(RefcrfError):
    pass


class _Planned(NamedTuple):
    """A reference that is to be written."""

    start: int
    end: int
    status: str = MODEL
    heir_of: Bibl | None = None
    """The reference whose attributes it takes."""
    is_bystander: bool = False
    """It only gives way to another, so the model leaves it alone."""


def checked(block: Block, note: int, is_checked: bool = True) -> Block:
    """Record that a person has settled where the note's references are, or that it has none."""
    document, block = block.opened()
    event, mark = block.notes[note].unit.first_event, CHECKED if is_checked else None
    attributes = document.attributes.get(event, {})
    changes = writing.marked(attributes, block.frame.notation, mark, instead_of=[CHECKED])
    return block.opened(with_attributes(document, {event: changes}))[1] if changes else block


class References:
    """Those of one note. Offsets count in the note's text."""

    def __init__(self, block: Block, note: int, annotator: Annotator) -> None:
        self.block, self.note, self.annotator = block, note, annotator
        self.text = block.notes[note].unit.text

    def mark(self, start: int, end: int, *, at: int | None, may_join: bool) -> Block:
        """New edges for the reference with the character `at`, or else with most of the range."""
        under = self._touched(start, end)
        if at is not None:
            main = self._under(at, at + 1)[0]
        elif under:
            main = max(under, key=lambda e: min(e.extent[1], end) - max(e.extent[0], start))
        else:
            return self._replaced([], [_Planned(start, end)])
        others = [entry for entry in under if entry is not main]
        rests = [(entry, self._rests(entry, start, end)) for entry in others]
        if (taken := [entry for entry, left in rests if not left]) and not may_join:
            raise WouldJoin(f"This takes in the whole of another reference: {taken[0].unit.text}")
        plan = [_Planned(*left[0], entry.status, entry, True) for entry, left in rests if left]
        status = _joined_status([main, *taken])
        return self._replaced([main, *others], [_Planned(start, end, status, main), *plan])

    def join(self, start: int, end: int) -> Block:
        """The selected references become one; or a lone one and the next."""
        if len(under := self._under(start, end)) == 1:
            under = self._touched(start, len(self.text))[:2]
        if len(under) == 1:
            raise RefcrfError("There is no reference after this one to join it with.")
        edges = under[0].extent[0], under[-1].extent[1]
        return self._replaced(under, [_Planned(*edges, _joined_status(under), under[0])])

    def remove(self, start: int, end: int) -> Block:
        return self._replaced(self._under(start, end), [])

    def split(self, at: int) -> Block:
        whole = self._under(at, at + 1)[0]
        if len(halves := self._rests(whole, at, at)) != 2:
            raise RefcrfError("Select the word with which the second reference begins.")
        first = _Planned(*halves[0], whole.status, whole)
        return self._replaced([whole], [first, _Planned(*halves[1], whole.status)])

    def _touched(self, start: int, end: int) -> list[Bibl]:
        entries = (entry for entry in self.block.entries if entry.note == self.note)
        return [entry for entry in entries if entry.extent[0] < end and start < entry.extent[1]]

    def _under(self, start: int, end: int) -> list[Bibl]:
        if not (under := self._touched(start, end)):
            raise RefcrfError("There is no reference here.")
        return under

    def _rests(self, entry: Bibl, start: int, end: int) -> list[tuple[int, int]]:
        rests = without_range([Span("bibl", *entry.extent, 1)], self.text, start, end)
        return [(rest.start, rest.end) for rest in rests]

    def _replaced(self, old: list[Bibl], plan: list[_Planned]) -> Block:
        block, plan = self.block, sorted(plan, key=lambda planned: planned.start)
        numbers = [at for at, entry in enumerate(block.entries) if any(entry is o for o in old)]
        bystanders = [planned.heir_of for planned in plan if planned.is_bystander]
        # A model that saw the wrong words gave the wrong fields, so it begins again.
        redone = {
            at
            for at in numbers
            if block.entries[at].status == MODEL
            and not block.handwork.may_be_retouched
            and not any(block.entries[at] is other for other in bystanders)
            and all(p.status == MODEL for p in plan if not p.is_bystander)
        }
        pointers = {}
        for at in numbers:
            block, pointers[at] = without_pointers(block, at)
        for at in set(numbers) - redone:
            block = _cut_at_edges(block, at, plan)
        document, block = block.opened()
        unit = block.notes[self.note].unit
        extents = element_extents(document, unit)
        gone = {
            e for at in numbers for e in _stranded(document, block, at, at in redone, extents, plan)
        }
        spans = [Span("bibl", p.start, p.end, 1, _inherited(block, p.heir_of)) for p in plan]
        markup = block.frame.notation.markup._replace(also_encloses=settings().field_elements)
        written = block.opened(retagged(document, unit, gone, spans, markup))[1]
        if len(written.entries) != len(block.entries) - len(old) + len(plan):
            raise RefcrfError("The markup that is there leaves no valid place for a reference.")
        for planned in plan:
            index = self._index_of(written, planned)
            written = self._finished(written, index, planned)
            for at in (at for at in numbers if self.block.entries[at] is planned.heir_of):
                written = with_pointers(written, index, pointers[at])
        return checked(written, self.note)

    def _index_of(self, block: Block, planned: _Planned) -> int:
        def overlap(at: int) -> int:
            start, end = block.entries[at].extent
            return min(end, planned.end) - max(start, planned.start)

        return max((at for at, e in enumerate(block.entries) if e.note == self.note), key=overlap)

    def _finished(self, block: Block, index: int, planned: _Planned) -> Block:
        if planned.status in (CONFIRMED, CORRECTED):
            has_status = bool(planned.heir_of and planned.heir_of.has_status)
            return writing.with_status(block, index, planned.status, has_status=has_status)
        return block if planned.is_bystander else _completed(block, index, self.annotator)


def _joined_status(entries: list[Bibl]) -> str:
    statuses = {entry.status for entry in entries}
    if len(statuses) == 1:
        return statuses.pop()
    return CORRECTED if statuses & {CONFIRMED, CORRECTED} else MARKED


def _inherited(block: Block, entry: Bibl | None) -> tuple[tuple[str, str], ...]:
    pairs = entry.attributes.items() if entry else ()
    return tuple(pair for pair in pairs if pair[0] != "cert" or is_editors_cert(block, pair[1]))


def _cut_at_edges(block: Block, index: int, plan: list[_Planned]) -> Block:
    """A field that would cross the edge of a reference becomes two."""
    document, block = block.opened()
    entry = block.entries[index]
    fields = entry.fields
    for edge in (edge - entry.extent[0] for planned in plan for edge in planned[:2]):
        fields = without_range(fields, entry.unit.text, edge, edge)
    return block if fields == entry.fields else writing.with_fields(document, block, index, fields)


def _stranded(
    document: Document,
    block: Block,
    index: int,
    is_redone: bool,
    extents: dict[int, tuple[int, int]],
    plan: list[_Planned],
) -> set[int]:
    """The old bibl, the fields that the new references leave out, and any to be redone."""
    entry = block.entries[index]
    unit, of_model = entry.unit, model_elements(document, block, entry)
    gone = {unit.first_event, *companions(document, unit.first_event)}
    if is_redone:
        gone.update(span.elements[0] for span in entry.fields if span.elements[0] in of_model)
    event = unit.first_event
    while (event := event + 1) < unit.last_event:
        kind, _, name = document.events[event]
        name = name.rpartition(":")[2]
        if kind == START and name == "note":
            event = end_of(document, event)
        elif kind == START and not any(_is_within(extents[event], planned) for planned in plan):
            is_field = any(event in span.elements for span in entry.fields)
            # In a model's reference, a name or a date without cert is an editor's.
            was_there = (
                entry.status == MODEL and name in settings().wrappable and event not in of_model
            )
            if (is_field or name in (*settings().field_elements, "resp")) and not was_there:
                gone.add(event)
    wholes = [span for span in entry.fields if not gone.isdisjoint(span.elements)]
    return gone | {event for span in wholes for event in writing.elements_of(document, span)}


def _is_within(extent: tuple[int, int], planned: _Planned) -> bool:
    return planned.start <= extent[0] <= extent[1] <= planned.end


def _completed(block: Block, index: int, annotator: Annotator) -> Block:
    """The model labels a reference, around the fields that it has."""
    document = read_document(block.frame.name, framed([block]))
    chosen = [
        replace(unit, has_fields=True)  # a person has said that it is a reference
        for unit in units(document, "marked")
        if unit.first_event == block.entries[index].unit.first_event and has_words(unit)
    ]
    if not chosen:
        return block
    markup = annotator.edits(document).markup
    edits = Edits(document, markup)
    edits.add(chosen, *annotator.fields(chosen, markup))
    return block.opened(edits.applied())[1]
