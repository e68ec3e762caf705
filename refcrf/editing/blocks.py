"""A file as a row of blocks, each an outermost reference or note.

A block can be read and rewritten alone, in a frame of the elements around it. So a correction
takes the same time in any size of file, and undoing it is putting the old bytes back.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from refcrf.core.reference import Reference
from refcrf.core.spans import Span
from refcrf.documents.document import END, START, Document, read_document
from refcrf.documents.marks import element_extents, marked_spans
from refcrf.documents.markup import MODEL_CERT
from refcrf.documents.rewriting import end_of, is_written_out, tag_at
from refcrf.documents.survey import Unit, units
from refcrf.pipeline.reading import as_reference

CONFIRMED, DRAFT, MODEL, MARKED = "confirmed", "draft", "model", "marked"
_CALL_LENGTH = 300
# A stop after one or two letters is more likely that of an initial or an abbreviation.
_STOP = r"(?:\w{3}|[)\]»”’])\.|[!?؟]|\.(?=\s?[»”’])"
_SENTENCE_END = re.compile(rf"(?:{_STOP})(?:\s?[»”’)])?\s+(?![»”’)\s])|[。！？](?=.)")


class Frame(NamedTuple):
    name: str
    opening: bytes
    closing: bytes


@dataclass(frozen=True)
class Entry:
    """A reference. Events are those of the document that it was read from."""

    unit: Unit
    fields: list[Span]
    attributes: Mapping[str, str]
    status: str
    """CONFIRMED; DRAFT once a person has corrected it; MODEL; or MARKED with no word of by whom."""
    note: int | None
    extent: tuple[int, int]
    """Where it lies in the text of its note."""
    read: Callable[[], Reference]

    @cached_property
    def reference(self) -> Reference:
        """Only short forms need it, so opening a file does not wait for it."""
        return self.read()


@dataclass(frozen=True)
class Footnote:
    unit: Unit
    number: str
    is_confirmed: bool
    call: tuple[str, str]
    """The sentence that calls it, cut at the call."""


@dataclass(frozen=True, eq=False)
class Block:
    frame: Frame
    data: bytes
    entries: list[Entry] = field(default_factory=list)
    notes: list[Footnote] = field(default_factory=list)

    @property
    def framed(self) -> bytes:
        return self.frame.opening + self.data + self.frame.closing

    @cached_property
    def text(self) -> str:
        return "".join(item.unit.content for item in (self.notes or self.entries)[:1])

    def opened(self, framed: bytes | None = None) -> tuple[Document, "Block"]:
        """This block, or its new bytes, read alone. What only the whole file tells is kept."""
        document = read_document(self.frame.name, framed or self.framed)
        data = document.data[len(self.frame.opening) : len(document.data) - len(self.frame.closing)]
        block = Block(self.frame, data)
        for unit in units(document, "editing"):
            _add(block, document, unit, 0)
        # A note inside this one stops being a footnote when a reference takes it in.
        known = {note.unit.content: note for note in reversed(self.notes)}
        for at, note in enumerate(block.notes):
            if old := known.get(note.unit.content):
                block.notes[at] = replace(note, number=old.number, call=old.call)
        return document, block


def split(document: Document) -> tuple[list[bytes], list[Block]]:
    """The blocks, and the bytes before, between and after them."""
    found = [u for u in units(document, "editing") if is_written_out(document, u.first_event)]
    frames = _frames(document, {unit.first_event for unit in found})
    gaps, blocks, done, last_event, notes = [], [], 0, -1, 0
    for unit in found:
        if unit.first_event > last_event:
            first, after, tag = tag_at(document, unit.first_event)
            after = after if tag.endswith("/>") else tag_at(document, unit.last_event)[1]
            gaps.append(document.data[done:first])
            blocks.append(Block(frames[unit.first_event], document.data[first:after]))
            done, last_event = after, unit.last_event
        notes += _is_note(document, unit)
        _add(blocks[-1], document, unit, notes)
    return [*gaps, document.data[done:]], blocks


def model_elements(document: Document, unit: Unit) -> Iterator[int]:
    """The elements that carry a model's cert, the unit's own included."""
    for event in range(unit.first_event, unit.last_event):
        own = document.attributes.get(event)
        if own and MODEL_CERT.fullmatch(own.get("cert", "")):
            yield event


def _is_note(document: Document, unit: Unit) -> bool:
    return document.events[unit.first_event][2].endswith("note")


def _add(block: Block, document: Document, unit: Unit, notes_so_far: int) -> None:
    attributes = document.attributes.get(unit.first_event, {})
    if _is_note(document, unit):
        ((_, before, after, is_confirmed),) = unit.marks
        number = attributes.get("n") or str(notes_so_far)
        block.notes.append(Footnote(unit, number, is_confirmed == "true", _sentence(before, after)))
        return
    status = attributes.get("status", "")
    is_modelled = not unit.has_fields or any(True for _ in model_elements(document, unit))
    if status != CONFIRMED and (status != DRAFT or not is_modelled):
        status = MODEL if is_modelled else MARKED
    around = [at for at, note in enumerate(block.notes) if note.unit.last_event > unit.last_event]
    note = max(around, default=None)
    extent = 0, 0
    if note is not None:
        extent = element_extents(document, block.notes[note].unit)[unit.first_event]
    fields = marked_spans(document, unit)
    read = partial(as_reference, document, unit, 0, fields, None)
    block.entries.append(Entry(unit, fields, attributes, status, note, extent, read))


def _sentence(before: str, after: str) -> tuple[str, str]:
    before, after = (re.sub(" +", " ", text) for text in (before.rstrip(), after))
    before = before[-2 * _CALL_LENGTH :]
    call = len(before)
    ends = [found.end() for found in _SENTENCE_END.finditer(before + after[:_CALL_LENGTH])]
    start = max((end for end in ends if end < call), default=0)
    length = min((end - call for end in ends if end >= call), default=_CALL_LENGTH)
    has_ended = re.search(r"[.!?؟。！？]\W*$", before)
    before, after = before[start:], "" if has_ended else after[:length].rstrip()
    return "…" * (len(before) > _CALL_LENGTH) + before[-_CALL_LENGTH:], after


def _frames(document: Document, starts: set[int]) -> dict[int, Frame]:
    """A frame has the prolog, the open elements, and any header that defines typography."""
    events, data = document.events, document.data
    frames: dict[int, Frame] = {}
    of_parent: dict[int, Frame] = {}
    opened: list[int] = []
    headers = b""
    prolog = data[: next(byte for kind, byte, _ in events if kind == START)]
    for at, (kind, byte, name) in enumerate(events):
        if kind == END:
            opened.pop()
        elif kind == START:
            if at in starts:
                parent = opened[-1] if opened else -1
                if parent not in of_parent:
                    tags = [data[slice(*tag_at(document, event)[:2])] for event in opened]
                    ends = "".join(f"</{events[event][2]}>" for event in reversed(opened))
                    opening = b"".join([prolog, *tags[:1], headers, *tags[1:]])
                    of_parent[parent] = Frame(
                        document.name, opening, ends.encode(document.encoding)
                    )
                frames[at] = of_parent[parent]
            elif name.endswith("tagsDecl") and is_written_out(document, at):
                last = end_of(document, at)
                if last > at + 1:
                    headers += data[byte : tag_at(document, last)[1]]
            opened.append(at)
    return frames
