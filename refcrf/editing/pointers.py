"""The empty elements at a reference's edges that link it. They move when those edges do."""

from collections.abc import Iterator
from itertools import takewhile

from refcrf.documents.document import OTHER, START, TEXT, Document
from refcrf.documents.writing.rewriting import end_of
from refcrf.documents.writing.tags import tag_at
from refcrf.editing.blocks import Block

Pointers = tuple[bytes, bytes]
"""Those that open a reference, and those that close it."""


def without_pointers(block: Block, index: int) -> tuple[Block, Pointers]:
    document, read = block.opened()
    start, end = _content(document, read, index)
    found = _children(document.as_written, read.entries[index].unit.first_event)
    children = [child for child in found if child[0] >= start]
    first = min((byte for byte, is_pointer in children if not is_pointer), default=start)
    closing = takewhile(lambda child: child[1], reversed(children))
    last = min((byte for byte, _ in closing), default=end)
    data = document.data
    if (first, last) == (start, end):
        return block, (b"", b"")
    bare = data[:start] + data[first:last] + data[end:]
    return block.opened(bare)[1], (data[start:first], data[last:end])


def with_pointers(block: Block, index: int, pointers: Pointers) -> Block:
    if not any(pointers):
        return block
    document, block = block.opened()
    (start, end), data = _content(document, block, index), document.data
    return block.opened(data[:start] + data[start:end].join(pointers) + data[end:])[1]


def _content(document: Document, block: Block, index: int) -> tuple[int, int]:
    """Its bytes, but for an instruction that opens it."""
    unit = block.entries[index].unit
    events = document.as_written.events[unit.first_event + 1 : unit.last_event + 1]
    first = next(byte for kind, byte, _ in events if kind != OTHER)
    return first, tag_at(document, unit.last_event)[0]


def _children(document: Document, parent: int) -> Iterator[tuple[int, bool]]:
    """The first byte of each, and whether it has a target and no text."""
    at, end = parent + 1, end_of(document, parent)
    while at < end:
        kind, byte, _ = document.events[at]
        inside = range(at, end_of(document, at) + 1 if kind == START else at + 1)
        names = (name for event in inside for name in document.attributes.get(event, {}))
        has_target = any(name.endswith(("target", "rid", "href")) for name in names)
        has_text = any(document.events[event][0] == TEXT for event in inside)
        yield byte, has_target and not has_text
        at = inside.stop
