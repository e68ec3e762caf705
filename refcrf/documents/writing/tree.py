"""The content of one unit as a tree that knows where in the source a tag may be inserted."""

from dataclasses import dataclass, field

from refcrf.documents.document import CDATA_END, CDATA_START, END, START, TEXT, Document

LITERAL, ATOM, BARRIER = "#literal", "#atom", "#barrier"


@dataclass(slots=True)
class Node:
    name: str
    """An element's local name; LITERAL for text that may be cut anywhere; ATOM for an entity, a
    CDATA section or a comment, which may not be cut; BARRIER for an entity that holds markup."""
    start: int
    end: int
    """Offsets among the unit's characters."""
    source_start: int
    source_end: int
    """Offsets in the unit's source text."""
    children: list["Node"] = field(default_factory=list)
    qualified_name: str = ""

    def holds(self, name: str) -> bool:
        return self.name == name or any(child.holds(name) for child in self.children)


def read_tree(document: Document, first: int, last: int) -> tuple[Node, str]:
    """The element between two events, and its source text up to its end tag."""
    events, data, encoding = document.events, document.data, document.encoding
    root = Node("", 0, 0, 0, 0)
    stack, pieces = [root], []
    characters = offset = 0
    at = first
    while at < last:
        kind, byte, value = events[at]
        closes = kind == END
        following = at + 1 if closes else _after_atom(document, at, last)
        source = data[byte : events[following][1]].decode(encoding)
        pieces.append(source)
        siblings, source_end = stack[-1].children, offset + len(source)
        if closes:
            closed = stack.pop()
            closed.end, closed.source_end = characters, source_end
        elif kind == START and source[:1] == "<":
            stack.append(Node(value.rpartition(":")[2], characters, 0, offset, 0, [], value))
            siblings.append(stack[-1])
        elif source == value and following == at + 1 and not source.startswith("&"):
            characters += len(value)
            if siblings and siblings[-1].name == LITERAL:
                siblings[-1].end, siblings[-1].source_end = characters, source_end
            else:
                siblings.append(
                    Node(LITERAL, characters - len(value), characters, offset, source_end)
                )
        else:
            inside = events[at:following]
            length = sum(len(text) for kind, _, text in inside if kind == TEXT)
            name = BARRIER if any(kind == START for kind, _, _ in inside) else ATOM
            siblings.append(Node(name, characters, characters + length, offset, source_end))
            characters += length
        offset, at = source_end, following
    stack[-1].end = characters
    return (root.children or [root])[0], "".join(pieces)


def _after_atom(document: Document, at: int, last: int) -> int:
    """expat reports everything in an entity at the byte of its reference."""
    events = document.events
    kind, byte, _ = events[at]
    at += 1
    while at < last and events[at][1] == byte:
        at += 1
    if kind == CDATA_START and events[at - 1][0] == CDATA_START:
        while events[at - 1][0] != CDATA_END:
            at += 1
    return at
