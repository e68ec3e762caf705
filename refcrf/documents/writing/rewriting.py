"""Removes and replaces tags, and sets attributes. Every other byte stays as it is."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from html import unescape

from refcrf.core.errors import RefcrfError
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
from refcrf.documents.marked import marked_spans
from refcrf.documents.markup import Markup
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import Unit
from refcrf.documents.vocabularies import stylesheet_for
from refcrf.documents.writing.edits import Edits, Piece, with_pieces
from refcrf.documents.writing.tags import Insertion, tag_at

_ATTRIBUTE = re.compile(r"""[ \t\r\n]+([^\s=]+)[ \t\r\n]*=[ \t\r\n]*("[^"]*"|'[^']*')""")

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
    if document.fact(unit.first_event, "structured"):
        raise RefcrfError("This citation has fields and no printed text to label.")
    removed = _with_dependants(document, removed)
    bare = read_document(document.name, without_tags(document, removed))
    kept = [start for start in _starts(document) if start not in removed]
    first = _starts(bare)[kept.index(unit.first_event)]
    spans = deepcopy(list(spans))
    if document.translation and document.events[unit.first_event][2] == "bibl":
        # How a field is spelt depends on those that stay, and a group of names may have gone.
        staying = [one for one in marked_spans(document, unit) if removed.isdisjoint(one.elements)]
        new = [replace(span, elements=()) for span in spans]
        spans = sorted([*staying, *new], key=lambda span: span.start)
    edits = Edits(bare, markup)
    moved = replace(unit, first_event=first, last_event=end_of(bare, first))
    edits.add_all([(moved, spans)], regroups=True)
    return edits.applied()


def without_tags(document: Document, elements: Iterable[int]) -> bytes:
    """Elements are given by their start events. Their content stays."""
    patches = []
    for start in _with_dependants(document, elements):
        first, after, tag = tag_at(document, start)
        patches.append((first, _after_lead(document, start, after), ""))
        if not tag.endswith("/>"):
            patches.append((*tag_at(document, end_of(document, start))[:2], ""))
    return _patched(document, patches)


def renamed(document: Document, start: int, name: str) -> bytes:
    """The element keeps its prefix and its attributes."""
    tags = {tag_at(document, start), tag_at(document, end_of(document, start))}
    named = re.compile(r"^(</?(?:[^\s:>]+:)?)[^\s/>]+")
    return _patched(document, [(a, b, named.sub(rf"\g<1>{name}", tag)) for a, b, tag in tags])


def _with_dependants(document: Document, elements: Iterable[int]) -> set[int]:
    """A last page goes with its first, and a group with any of its names."""
    return {one for at in elements for one in (at, *map(int, document.fact(at, "also").split()))}


def _after_lead(document: Document, start: int, after: int) -> int:
    """The byte past a start tag, and past an instruction of ours that follows it."""
    if document.data.startswith("<?refcrf ".encode(document.encoding), after):
        return document.events[start + 2][1]
    return after


def with_attributes(
    document: Document,
    changes: Mapping[int, Mapping[str, str | None]],
    inserted: Iterable[Insertion] = (),
) -> bytes:
    """Set attributes on the elements at these start events. None removes one."""
    patches = [(byte, byte, markup) for byte, markup in inserted]
    if document.translation and changes:
        changes, more = _respelt(document, changes)
        patches += more
    for start, values in changes.items():
        first, after, tag = tag_at(document, start)
        patches.append((first, after, changed_tag(tag, values)))
    return _patched(document, patches)


def with_pointers(
    document: Document,
    targets: Mapping[int, str],
    element: str = "ptr",
    *,
    kind: str = "",
    first: bool = False,
    changes: Mapping[int, Mapping[str, str | None]] = {},
    inserted: Iterable[Insertion] = (),
) -> bytes:
    """Put an empty pointer of this `kind` into each element, as its last child or its first.

    `changes` and `inserted` are those of `with_attributes`, to be written in the same pass.
    """
    if document.translation:
        pointed = {at: {**changes.get(at, {}), "ptr": to} for at, to in targets.items()}
        return with_attributes(document, {**changes, **pointed}, inserted)
    pointers = []
    for at, target in targets.items():
        prefix, _, name = document.events[at][2].rpartition(":")
        typed = f' type="{escape_attribute(kind)}"' * bool(kind)
        tag = f'<{prefix}{":" * bool(prefix)}{element}{typed} target="{escape_attribute(target)}"/>'
        is_first = first and name == "bibl"
        byte = tag_at(document, at)[1] if is_first else tag_at(document, end_of(document, at))[0]
        pointers.append((byte, tag))
    return with_attributes(document, changes, [*inserted, *pointers])


def _respelt(
    document: Document, changes: Mapping[int, Mapping[str, str | None]]
) -> tuple[dict[int, dict[str, str | None]], list[Patch]]:
    """The attributes and other markup that change.xsl puts in place of TEI's attributes."""
    asked = {at: {name: value or "" for name, value in changes[at].items()} for at in changes}
    stylesheet = stylesheet_for(document, "change")
    steps = run_stylesheet(stylesheet, document.as_written, {"changes": json.dumps(asked)})
    values: dict[int, dict[str, str | None]] = {}
    patches = []
    for step, event, *rest in json.loads(steps):
        at = int(event)
        first, after, tag = tag_at(document, at)
        if step == "set":
            values.setdefault(at, {})[rest[0]] = rest[1] or None
        elif tag.endswith("/>"):
            continue  # it has no text, so there is nothing to decide about it
        elif step == "lead":
            patches.append((after, _after_lead(document, at, after), rest[0]))
        else:
            closing, closed, _ = tag_at(document, end_of(document, at))
            patches.append((first, closed, "") if step == "drop" else (closing, closing, rest[0]))
    return values, patches


def attributes_of(tag: str) -> dict[str, str]:
    """With single spaces in their values."""
    return {
        name: " ".join(unescape(value[1:-1]).split()) for name, value in _ATTRIBUTE.findall(tag)
    }


def changed_tag(tag: str, changes: Mapping[str, str | None]) -> str:
    values = dict(changes)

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


def added_with_markup(before: Document, after: Document) -> set[int]:
    """The start events of the bibl elements that `after` has gained, and that hold an element."""
    old = {place for place, _, _ in _bibls(before)}
    return {start for place, start, is_mixed in _bibls(after) if is_mixed and place not in old}


def added_references(before: Document, after: Document) -> set[int]:
    """The start events of all the bibl elements that `after` has gained."""
    old = {place for place, _, _ in _bibls(before)}
    return {start for place, start, _ in _bibls(after) if place not in old}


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


def _starts(document: Document) -> list[int]:
    return [at for at, event in enumerate(document.events) if event[0] == START]


def _patched(document: Document, patches: list[Patch]) -> bytes:
    pieces = [
        Piece(first, after, text.encode(document.encoding, "xmlcharrefreplace"))
        for first, after, text in sorted(patches, key=lambda patch: patch[:2])
    ]
    return with_pieces(document, pieces)
