"""Removes and replaces tags, and sets attributes. Every other byte stays as it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from refcrf.core.errors import RefcrfError, located
from refcrf.core.spans import Span
from refcrf.documents.document import (
    CDATA_END,
    CDATA_START,
    END,
    START,
    Document,
    escape_attribute,
    read_document,
)
from refcrf.documents.edits import Edits
from refcrf.documents.markup import Markup
from refcrf.documents.survey import Unit

_TAG = re.compile(r"""<(?:[^"'>]|"[^"]*"|'[^']*')*>""")
_ATTRIBUTE = re.compile(r"""[ \t\r\n]+([^\s=]+)[ \t\r\n]*=[ \t\r\n]*(?:"[^"]*"|'[^']*')""")

Patch = tuple[int, int, str]
"""The text that replaces a range of bytes."""


def retagged(
    document: Document,
    unit: Unit,
    removed: Iterable[int],
    spans: Sequence[Span],
    markup: Markup,
) -> bytes:
    """Take out the tags of the `removed` elements, and write `spans` in what is left of a unit."""
    removed = set(removed)
    bare = read_document(document.name, without_tags(document, removed))
    kept = [start for start in _starts(document) if start not in removed]
    first = _starts(bare)[kept.index(unit.first_event)]
    edits = Edits(bare, markup)
    edits.add_to(
        replace(unit, first_event=first, last_event=end_of(bare, first)), deepcopy(list(spans))
    )
    return edits.applied()


def without_tags(document: Document, elements: Iterable[int]) -> bytes:
    """Elements are given by their start events. Their content stays."""
    patches = []
    for start in set(elements):
        first, after, tag = tag_at(document, start)
        patches.append((first, after, ""))
        if not tag.endswith("/>"):
            patches.append((*tag_at(document, end_of(document, start))[:2], ""))
    return _patched(document, patches)


def with_attributes(document: Document, changes: Mapping[int, Mapping[str, str | None]]) -> bytes:
    """Set attributes on the elements at these start events. None removes one."""
    patches = []
    for start, values in changes.items():
        first, after, tag = tag_at(document, start)
        patches.append((first, after, _changed_tag(tag, dict(values))))
    return _patched(document, patches)


def _changed_tag(tag: str, values: dict[str, str | None]) -> str:
    def written(name: str) -> str:
        value = values.pop(name)
        return "" if value is None else f' {name}="{escape_attribute(value)}"'

    tag = _ATTRIBUTE.sub(lambda found: written(found[1]) if found[1] in values else found[0], tag)
    end = len(tag.rstrip("/> \t\r\n"))
    return tag[:end] + "".join(map(written, list(values))) + tag[end:]


def without_cdata(document: Document) -> bytes:
    """The same text on the same lines, with escapes in place of CDATA sections."""
    if "<![CDATA[".encode(document.encoding) not in document.data:
        return document.data
    edges = [byte for kind, byte, _ in document.events if kind in (CDATA_START, CDATA_END)]
    patches = []
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if first < last:  # or else it is inside an entity
            text = document.data[first:last].decode(document.encoding).removeprefix("<![CDATA[")
            escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            patches.append((first, last + len("]]>".encode(document.encoding)), escaped))
    return _patched(document, patches)


def added_elements(before: Document, after: Document) -> set[int]:
    """The start events of the bibl elements that `after` has gained, and that hold an element."""
    old = {place for place, _, _ in _bibls(before)}
    return {start for place, start, is_mixed in _bibls(after) if is_mixed and place not in old}


def _bibls(document: Document) -> Iterable[tuple[tuple[int, int], int, bool]]:
    """Each bibl's extent among the characters, its start event, and whether it holds elements."""
    opened, characters, last_start = [], 0, 0
    for at, (kind, _, value) in enumerate(document.events):
        if kind == START:
            last_start = at
            opened.append((at, characters))
        elif kind == END:
            start, first = opened.pop()
            if value.endswith("bibl"):
                yield (first, characters), start, last_start > start
        else:
            characters += len(value)


def end_of(document: Document, start: int) -> int:
    """The event that closes an element."""
    depth, at = 1, start
    while depth:
        at += 1
        kind = document.events[at][0]
        depth += (kind == START) - (kind == END)
    return at


def companions(document: Document, start: int) -> list[int]:
    """The bare elements that were written with one: a relatedItem's bibl, or a bibl's seg."""
    events = document.events
    pair = {"relatedItem": (start + 1, "bibl"), "bibl": (start - 1, "seg")}
    other, name = pair.get(events[start][2].rpartition(":")[2], (-1, ""))
    if other < 0 or events[other][0] != START or events[other][2].rpartition(":")[2] != name:
        return []
    is_tight = end_of(document, other) - end_of(document, start) == start - other
    return [other] if is_tight and other not in document.attributes else []


def is_written_out(document: Document, start: int) -> bool:
    """The element's tags are in the file itself, not in an entity."""
    return document.data.startswith("<".encode(document.encoding), document.events[start][1])


def tag_at(document: Document, event: int) -> tuple[int, int, str]:
    """The bytes of a start or end tag, and its text."""
    events, first = document.events, document.events[event][1]
    later = (events[at][1] for at in range(event + 1, len(events)) if events[at][1] > first)
    found = _TAG.match(document.data[first : next(later, None)].decode(document.encoding))
    if not found:
        cause = f"<{events[event][2]}> comes from an entity, so its tags cannot be changed"
        raise RefcrfError(located(document.name, None, cause))
    return first, first + len(found[0].encode(document.encoding)), found[0]


def _starts(document: Document) -> list[int]:
    return [at for at, event in enumerate(document.events) if event[0] == START]


def _patched(document: Document, patches: list[Patch]) -> bytes:
    pieces: list[bytes] = []
    done = 0
    for first, after, text in sorted(patches):
        pieces += document.data[done:first], text.encode(document.encoding, "xmlcharrefreplace")
        done = after
    return b"".join([*pieces, document.data[done:]])
