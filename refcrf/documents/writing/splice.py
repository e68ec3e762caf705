"""Finds the places in a unit's source for the tags of its spans.

An existing element is wrapped where a span contains it, and entered where it does not. It is
never split, so a span that crosses its edge is written in pieces.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from refcrf.core.spans import Span
from refcrf.core.text import has_word
from refcrf.documents.document import Document
from refcrf.documents.markup import Element, Markup, writing_of
from refcrf.documents.rules import settings
from refcrf.documents.survey import Unit
from refcrf.documents.writing.tree import ATOM, LITERAL, Node, read_tree

_START, _END = attrgetter("start"), attrgetter("end")


class Splicer:
    """Spans have offsets among the unit's characters, and are sorted and disjoint."""

    def __init__(self, document: Document, unit: Unit, markup: Markup) -> None:
        self.root, self.source = read_tree(document.as_written, unit.first_event, unit.last_event)
        self.content, self.markup = _as_read(unit), markup
        self.prefix = self.root.qualified_name.removesuffix(self.root.name)
        self.tags: list[tuple[int, str]] = []

    def tags_for(self, spans: Sequence[Span]) -> list[tuple[int, str]]:
        """Each tag with its offset in `source`, in order."""
        self.place_all(spans, self.root.children, self.content_of_root(), 0, self.root.end)
        return self.tags

    # What the vocabulary allows. These are TEI's answers.

    def content_of_root(self) -> str:
        return "fields" if self.root.name == "bibl" else "references"

    def content_of(self, span: Span, node: Node) -> str:
        """What an existing element holds, or nothing if the span may not enter it."""
        return "" if span.label == node.name == "ref" else self.markup.content_of(node.name)

    def may_enclose(self, span: Span, node: Node) -> bool:
        if writing_of(span.label).never in ("*", node.name):
            return False
        if span.label == "ref" and node.holds("ref"):
            return False
        return self.markup.may_enclose(node.name)

    def is_better_outside(self, span: Span, node: Node, holds: str) -> bool:
        """Whether it would lose its own element inside the node, and keep it around the node."""
        return holds == "fields" and not writing_of(span.label).in_phrase

    def element(self, span: Span, holds: str, *, is_first: bool) -> tuple[Element, str]:
        """What is written for a span or a piece of it, and what that holds in turn."""
        values = span.attributes
        if not is_first:
            values = tuple(pair for pair in values if pair[0] != "xml:id")
        element = self.markup.element(span.label, values, holds)
        if not element.name and writing_of(span.label).vital:
            return element, ""
        return element, "fields" if element.inner else "phrases"

    # Where the tags go.

    def place_all(
        self, spans: Sequence[Span], nodes: list[Node], holds: str, low: int, high: int
    ) -> None:
        ends = [node.end for node in nodes]
        for at, span in enumerate(spans):
            start, end = span.start, span.end
            node = nodes[first] if (first := bisect_right(ends, start)) < len(ends) else None
            if (
                node
                and node.name == LITERAL
                and max(low, node.start) <= start < end <= min(node.end, high)
            ):
                self.wrap_text(span, node.source_start - node.start, holds)
                low = end
                continue
            start, end = max(start, low), min(end, high)
            if start < end:
                limit = min(spans[at + 1].start, high) if at + 1 < len(spans) else high
                low = self.place(span, start, end, nodes, holds, low, limit)

    def wrap_text(self, span: Span, shift: int, holds: str) -> None:
        """What `place` would do, for the commonest case: a span in one stretch of text."""
        if holds == "passage":
            return
        element, inside = self.element(span, holds, is_first=True)
        if element.name:
            opening = element.opening(self.markup.cert(span.probability), self.prefix)
            self.tags.append((span.start + shift, opening))
        for part in span.parts if inside else ():
            self.wrap_text(part, shift, inside)
        if element.name:
            self.tags.append((span.end + shift, element.closing(self.prefix)))

    def place(
        self, span: Span, start: int, end: int, nodes: list[Node], holds: str, low: int, high: int
    ) -> int:
        """Write the part of a span that lies in `nodes`. It may grow to `low` and `high`."""
        nodes = nodes[bisect_right(nodes, start, key=_END) : bisect_left(nodes, end, key=_START)]
        if len(nodes) == 1 and nodes[0].name == LITERAL:
            self.wrap(span, start, end, nodes, holds)
            return end
        if not nodes:
            return end
        if low <= nodes[0].start < start and self.takes_in(span, nodes, 0, start, end, holds):
            start = nodes[0].start
        if end < nodes[-1].end <= high and self.takes_in(span, nodes, -1, start, end, holds):
            end = nodes[-1].end
        if span.label == "bibl":
            nodes = self.main_piece(span, nodes, start, end)
        piece: list[Node] = []
        for node in nodes:
            if holds != "passage" and self.fits(span, node, start, end):
                piece.append(node)
                continue
            self.wrap(span, start, end, piece, holds)
            piece = []
            self.enter(span, node, start, end, low, high)
        self.wrap(span, start, end, piece, holds)
        return end

    def may_wrap(self, span: Span, node: Node) -> bool:
        return node.name in (LITERAL, ATOM) or self.may_enclose(span, node)

    def fits(self, span: Span, node: Node, start: int, end: int) -> bool:
        covered = node.name == LITERAL or (start <= node.start and node.end <= end)
        return covered and self.may_wrap(span, node)

    def takes_in(
        self, span: Span, nodes: list[Node], edge: int, start: int, end: int, holds: str
    ) -> bool:
        """Whether to wrap the whole of a node that sticks out at one edge of a span."""
        node = nodes[edge]
        if node.name == LITERAL or not self.may_wrap(span, node):
            return False
        surplus = self.text(node.start, start) + " " + self.text(end, node.end)
        if span.label == "bibl" and len(nodes) > 1:
            return len(surplus.split()) <= settings().cue_words
        if has_word(surplus):
            return False
        if self.content_of(span, node) in ("", "passage"):
            return True
        if len(nodes) > 1 and surplus.isspace():
            return True
        return self.is_better_outside(span, node, holds)

    def main_piece(self, span: Span, nodes: list[Node], start: int, end: int) -> list[Node]:
        """A reference in pieces would read as several, so only its longest piece is wrapped."""
        pieces: list[list[Node]] = [[]]
        for node in nodes:
            if self.fits(span, node, start, end):
                pieces[-1].append(node)
            else:
                pieces += [node], []
        return max(filter(None, pieces), key=lambda p: min(p[-1].end, end) - max(p[0].start, start))

    def enter(self, span: Span, node: Node, start: int, end: int, low: int, high: int) -> None:
        if holds := self.content_of(span, node):
            low, high = max(low, node.start), min(high, node.end)
            self.place(span, max(start, low), min(end, high), node.children, holds, low, high)

    def wrap(self, span: Span, start: int, end: int, nodes: list[Node], holds: str) -> None:
        if not nodes or holds == "passage":
            return
        first, last = nodes[0], nodes[-1]
        start, end = max(start, first.start), min(end, last.end)
        is_piece = start > span.start or end < span.end
        # The stop of an initial, left outside <hi>, is no person of its own.
        if is_piece and not has_word(self.text(start, end)):
            return
        # The gap of a broken word must stay beside its lb, or it would be read as a space.
        if is_piece and last.name == LITERAL:
            end = max(last.start, start + len(self.text(start, end).rstrip()))
        if is_piece and first.name == LITERAL:
            start = min(first.end, end - len(self.text(start, end).lstrip()))
        element, inside = self.element(
            span, holds, is_first=not self.text(span.start, start).strip()
        )
        if element.name:
            opening = element.opening(self.markup.cert(span.probability), self.prefix)
            self.tags.append((first.source_start + start - first.start, opening))
        if span.parts and inside:
            self.place_all(span.parts, nodes, inside, start, end)
        if element.name:
            self.tags.append((last.source_end - (last.end - end), element.closing(self.prefix)))

    def text(self, start: int, end: int) -> str:
        return self.content[start:end]


def _as_read(unit: Unit) -> str:
    """The unit's content, with spaces in place of what is not read, such as a <sic>."""
    if unit.text == unit.content:
        return unit.content
    ends = [*(run.offset for run in unit.runs[1:]), len(unit.content)]
    lengths = [end - run.offset for run, end in zip(unit.runs, ends, strict=True)]
    return "".join(run.text[:n].ljust(n) for run, n in zip(unit.runs, lengths, strict=True))
