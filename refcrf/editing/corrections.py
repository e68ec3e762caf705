"""One stroke of an editor's, as a change to an open file."""

import re
from dataclasses import dataclass

from refcrf.core.errors import RefcrfError
from refcrf.editing import notes
from refcrf.editing.attributes import lost
from refcrf.editing.blocks import CONFIRMED, CORRECTED, MARKED, MODEL, Bibl, Block
from refcrf.editing.draft import Draft, Step
from refcrf.editing.fields import Fields
from refcrf.editing.writing import with_fields, with_status
from refcrf.pipeline.labelling.annotator import Annotator


class WouldLose(RefcrfError):
    """Nothing has changed. A person must agree first."""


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
    """A character of the field or the reference that is moved."""
    label: str = ""
    may_join: bool = False
    may_lose: bool = False


def corrected(draft: Draft, correction: Correction) -> Step:
    before = draft.block(correction.block)
    if correction.note is not None:
        after = _of_note(before, correction.note, correction, draft.annotator)
    else:
        after = _of_reference(before, correction.reference or 0, correction, draft.annotator)
    if not correction.may_lose and (attributes := lost(before, after)):
        raise WouldLose(f"These have no place after this change: {', '.join(attributes)}")
    return draft.change({correction.block: after})


def _range(correction: Correction, text: str) -> tuple[int, int]:
    chosen = text[correction.start : correction.end]
    if not chosen.strip():
        raise RefcrfError("Select some words first.")
    start = correction.start + len(chosen) - len(chosen.lstrip())
    return start, start + len(chosen.strip())


def _of_reference(block: Block, index: int, correction: Correction, annotator: Annotator) -> Block:
    entry = block.entries[index]
    match correction.action:
        case "confirm":
            status = CONFIRMED
        case "reopen" if entry.status == CONFIRMED:
            status = MARKED
        case _:
            block = _of_fields(block, index, correction, annotator)
            # Without a mark, a model might put back a label that a person has taken off.
            is_barer = not _labelled_letters(entry) <= _labelled_letters(block.entries[index])
            is_open = entry.status == MODEL or (entry.status == MARKED and is_barer)
            status = CORRECTED if is_open else entry.status
    return with_status(block, index, status, has_status=entry.has_status)


def _labelled_letters(entry: Bibl) -> set[int]:
    places = (at for field in entry.fields for at in range(field.start, field.end))
    return {at for at in places if entry.unit.text[at].isalnum()}


def _of_fields(block: Block, index: int, correction: Correction, annotator: Annotator) -> Block:
    document, block = block.opened()
    entry = block.entries[index]
    fields = Fields(entry.unit.text, entry.fields, annotator.model)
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


def _of_note(block: Block, note: int, correction: Correction, annotator: Annotator) -> Block:
    if correction.action in ("confirm", "reopen"):
        return notes.checked(block, note, correction.action == "confirm")
    references = notes.References(block, note, annotator)
    start, end = _range(correction, references.text)
    match correction.action:
        case "mark":
            return references.mark(start, end, at=None, may_join=correction.may_join)
        case "move":
            return references.mark(start, end, at=correction.at, may_join=correction.may_join)
        case "join":
            return references.join(start, end)
        case "clear":
            return references.remove(start, end)
        case "split":
            return references.split(start)
    raise RefcrfError(f"Cannot {correction.action} this note.")
