"""One stroke of an editor's, as a change to an open file."""

import re
from dataclasses import dataclass

from refcrf.core.errors import RefcrfError
from refcrf.editing import notes
from refcrf.editing.blocks import CONFIRMED, Block
from refcrf.editing.draft import Draft, Step
from refcrf.editing.fields import Fields
from refcrf.editing.writing import confirmed, with_fields, with_values


@dataclass(frozen=True)
class Correction:
    action: str
    block: int
    reference: int | None = None
    note: int | None = None
    """Offsets count in the text of this note, or else in that of the reference."""
    start: int = 0
    end: int = 0
    at: int = 0
    """A character of the field that is moved."""
    label: str = ""
    target: tuple[int, int] | None = None
    """The block and the reference that a short form points to."""


def corrected(draft: Draft, correction: Correction) -> Step:
    block = draft.blocks[correction.block]
    if correction.note is not None:
        return draft.change({correction.block: _of_note(draft, block, correction.note, correction)})
    index = correction.reference or 0
    match correction.action:
        case "confirm":
            block = confirmed(block, index)
        case "reopen" if block.entries[index].status == CONFIRMED:
            block = with_values(block, index, {"status": None})
        case "point":
            return draft.change(_pointed(draft, index, correction))
        case _:
            block = _of_fields(draft, block, index, correction)
    return draft.change({correction.block: block})


def _range(correction: Correction, text: str) -> tuple[int, int]:
    chosen = text[correction.start : correction.end]
    if correction.start < 0 or not chosen.strip():
        raise RefcrfError("Select some words first.")
    start = correction.start + len(chosen) - len(chosen.lstrip())
    return start, start + len(chosen.strip())


def _of_fields(draft: Draft, block: Block, index: int, correction: Correction) -> Block:
    document, block = block.opened()
    entry = block.entries[index]
    fields = Fields(entry.unit.text, entry.fields, draft.annotator.model)
    start, end = _range(correction, fields.text)
    match correction.action:
        case "label" if not re.fullmatch(r"(?:[A-Za-z]+:[a-z]*:|\w)[\w.-]*", correction.label):
            raise RefcrfError("A label is one word, such as siglum.")
        case "label":
            wanted = fields.label(start, end, correction.label)
        case "clear":
            wanted = fields.clear(start, end)
        case "move":
            wanted = fields.move(correction.at, start, end)
        case "split":
            wanted = fields.split(start)
        case "join":
            wanted = fields.join(start, end)
        case unknown:
            raise RefcrfError(f"Cannot {unknown} this reference.")
    return with_fields(document, block, index, wanted)


def _of_note(draft: Draft, block: Block, note: int, correction: Correction) -> Block:
    if correction.action in ("confirm", "reopen"):
        return notes.checked(block, note, correction.action == "confirm")
    start, end = _range(correction, block.notes[note].unit.text)
    match correction.action:
        case "mark" | "move" | "join":
            return notes.marked(block, note, start, end, draft.annotator)
        case "clear":
            return notes.removed(block, note, start, end, draft.annotator)
        case "split":
            return notes.divided(block, note, start, draft.annotator)
    raise RefcrfError(f"Cannot {correction.action} this note.")


def _pointed(draft: Draft, index: int, correction: Correction) -> dict[int, Block]:
    """With no target, the short form is left to the rules again."""
    changed: dict[int, Block] = {}
    pointer = None
    if correction.target:
        number, target = correction.target
        if (number, target) == (correction.block, index):
            raise RefcrfError("A reference cannot point to itself.")
        entry = draft.blocks[number].entries[target]
        if not (name := entry.reference.id):
            name = draft.new_id(entry)
            changed[number] = with_values(draft.blocks[number], target, {"xml:id": name})
        pointer = f"#{name}"
    block = changed.get(correction.block, draft.blocks[correction.block])
    return changed | {correction.block: with_values(block, index, {"corresp": pointer})}
