"""One open file: its blocks, their history, and saving."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from anyascii import anyascii

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source, write_atomically
from refcrf.documents.document import Document, read_document
from refcrf.documents.rewriting import companions, without_tags
from refcrf.documents.selection import wrapped
from refcrf.editing.blocks import CONFIRMED, MODEL, Block, Entry, model_elements, split
from refcrf.pipeline.annotation import Annotator

Step = dict[int, tuple[Block, Block]]
"""Under its number, each block before and after one change."""


class ChangedOnDisk(RefcrfError):
    pass


class Draft:
    def __init__(self, path: Path, annotator: Annotator) -> None:
        self.path, self.annotator = path, annotator
        self.name, self.on_disk = read_source(path)
        self.selection = wrapped(annotator.annotate(self.name, self.on_disk).data)
        document = read_document(self.name, self.selection.data)
        self.encoding = document.encoding
        self.ids = {own.get("xml:id") for own in document.attributes.values()}
        self.gaps, self.blocks = split(document)
        self.lines = [(block.notes or block.entries)[0].unit.line for block in self.blocks]
        self.saved = list(self.blocks)
        """The blocks as they were opened or last saved."""
        self.done: list[Step] = []
        self.undone: list[Step] = []

    @property
    def is_unsaved(self) -> bool:
        """A model's labels alone are no work that could be lost."""
        return any(a.data != b.data for a, b in zip(self.blocks, self.saved, strict=True))

    def is_changed_on_disk(self) -> bool:
        return read_source(self.path)[1] != self.on_disk

    def data(self) -> bytes:
        return self.selection.unwrapped(self._joined([block.data for block in self.blocks]))

    def save(self) -> None:
        if self.path.exists() and self.is_changed_on_disk():
            raise ChangedOnDisk(located(self.name, None, "the file has changed on disk"))
        if (data := self.data()) != self.on_disk or not self.path.exists():
            write_atomically(self.path, data)
        self.on_disk, self.saved = data, list(self.blocks)

    def change(self, blocks: Mapping[int, Block]) -> Step:
        step = {
            at: (self.blocks[at], b) for at, b in blocks.items() if b.data != self.blocks[at].data
        }
        if step:
            self.done.append(self._apply(step))
            self.undone.clear()
        return step

    def undo(self) -> Step:
        return self._reverse(self.done, self.undone)

    def redo(self) -> Step:
        return self._reverse(self.undone, self.done)

    def _reverse(self, source: list[Step], target: list[Step]) -> Step:
        if not source:
            return {}
        target.append(self._apply({at: (new, old) for at, (old, new) in source.pop().items()}))
        return target[-1]

    def _apply(self, step: Step) -> Step:
        for at, (_, new) in step.items():
            self.blocks[at] = new
        return step

    def new_id(self, entry: Entry) -> str:
        """Such as colville1998."""
        fields = [each for field in entry.reference.fields for each in (field, *field.parts)]
        name = next((f.text for f in fields if f.label in ("surname", "orgname")), "")
        year = next((f.attributes.get("when", "")[:4] for f in fields if f.label == "date"), "")
        stem = (re.sub("[^a-z]", "", anyascii(name).lower())[:20] or "bibl") + year.strip("-")
        choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
        chosen = next(choice for choice in choices if choice not in self.ids)
        self.ids.add(chosen)
        return chosen

    def confirmed_part(self) -> bytes | None:
        return confirmed_part(self.gaps, self.blocks)

    def relabel(self, annotator: Annotator) -> Step:
        """Label anew all that no person has touched."""
        self.annotator = annotator
        document = read_document(self.name, self._joined([block.data for block in self.blocks]))
        stale = [event for block in split(document)[1] for event in _stale(document, block)]
        labelled = annotator.annotate(self.name, without_tags(document, stale)).data
        blocks = split(read_document(self.name, labelled))[1]
        return self.change(dict(enumerate(blocks)) if len(blocks) == len(self.blocks) else {})

    def merge_into(self, other: "Draft") -> list[int]:
        """Repeat the unsaved changes in a later version. Returns the lines where both differ."""
        places = defaultdict(list)
        for number, block in enumerate(other.blocks):
            places[block.text].append(number)
        merged, clashes = {}, []
        for line, old, new in zip(self.lines, self.saved, self.blocks, strict=True):
            at = places[old.text].pop(0) if places[old.text] else None
            if new.data == old.data:
                continue
            if at is not None and other.encoding == self.encoding and _agree(other.blocks[at], old):
                theirs = other.blocks[at]
                merged[at] = theirs.opened(theirs.frame.opening + new.data + theirs.frame.closing)[
                    1
                ]
            else:
                clashes.append(line)
        other.change(merged)
        other.ids |= self.ids
        return clashes

    def _joined(self, contents: Sequence[bytes]) -> bytes:
        return _joined(self.gaps, contents)


def confirmed_part(gaps: list[bytes], blocks: list[Block]) -> bytes | None:
    """The document with only the blocks in which something is confirmed, if there are any."""
    contents = [block.data if _has_confirmed(block) else b"" for block in blocks]
    return _joined(gaps, contents) if any(contents) else None


def _has_confirmed(block: Block) -> bool:
    if block.entries:
        return any(entry.status == CONFIRMED for entry in block.entries)
    return any(note.is_confirmed for note in block.notes)


def _joined(gaps: list[bytes], contents: Sequence[bytes]) -> bytes:
    return b"".join(chain.from_iterable(zip(gaps, [*contents, b""], strict=True)))


def _stale(document: Document, block: Block) -> Iterator[int]:
    """The tags of a model that no person's decision rests on."""
    settled = {entry.note for entry in block.entries if entry.status != MODEL}
    settled |= {entry.note for entry in block.entries if set(entry.attributes) - {"cert"}}
    settled |= {at for at, note in enumerate(block.notes) if note.is_confirmed} | {None}
    for entry in block.entries:
        if entry.status != MODEL:
            continue
        own = entry.unit.first_event
        inner = [other.unit for other in block.entries if other.unit.first_event > own]
        stale = set(model_elements(document, entry.unit))
        stale -= {event for unit in inner for event in model_elements(document, unit)}
        if entry.note in settled or own not in stale:
            # It is not found anew, so markup that stayed in it would keep it from being labelled.
            if not all(stale.issuperset(span.elements) for span in entry.fields):
                continue
            stale.discard(own)
        yield from (each for event in stale for each in (event, *companions(document, event)))


def _agree(first: Block, second: Block) -> bool:
    """They differ in a model's labels at most."""

    def bare(block: Block) -> bytes:
        document, block = block.opened()
        data = without_tags(document, _stale(document, block))
        return data[len(block.frame.opening) : len(data) - len(block.frame.closing)]

    return first.data == second.data or bare(first) == bare(second)
