"""Tells the attributes that follow from a field's label and text from those that a person set."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from refcrf.core.spans import Attributes, Span, Spans, code
from refcrf.core.values import add_values
from refcrf.documents.decisions import MARKS
from refcrf.documents.document import Document, read_document
from refcrf.documents.marked import NO_CONFIDENCE
from refcrf.documents.markup import MODEL_CERT, writing_of
from refcrf.documents.rules import settings
from refcrf.documents.survey import Unit
from refcrf.editing.blocks import Block, framed
from refcrf.tagging.identifiers import find_identifiers
from refcrf.tagging.passages import tokenise

_LINKS = ("identifier", "ref")
_SPELT = re.compile(
    r"(?:.*-type|iso-8601-date|specific-use|r?id|.*href|xmlns[^=]*)=.*|name-style=western",
    re.DOTALL,
)
"""The attributes of JATS that are read as TEI's, or that say only what is the default."""


class Handover:
    """Hands a person's attributes from the fields that go to those that take their place."""

    def __init__(self, document: Document, block: Block, text: str, gone: Sequence[Span]) -> None:
        self.document, self.block, self.text = document, block, text
        self.wholes, self.parts = list(gone), [part for span in gone for part in span.parts]
        self.given: set[int] = set()
        self.claimed: set[tuple[int, ...]] = set()

    def to(self, new: Sequence[Span]) -> list[Span]:
        """The new fields as they are to be written."""
        self.claimed = {each.elements for span in new for each in (span, *span.parts)}
        return [self._settled(span, self.wholes) for span in new]

    def _settled(self, span: Span, peers: list[Span]) -> Span:
        # A part may be the same element as its field, and then has the better claim.
        parts = [self._settled(part, self.parts) for part in span.parts]
        label, values = _derived(span, self.text)
        kept = {}
        if old := self._forerunner(span, peers):
            self.given.add(old.elements[0])
            kept = self._handwritten(old)
            if {span.label, old.label} <= {*_LINKS} and kept.keys() & {"target", "type"}:
                label, values = old.label, values if label == old.label else ()
            kept = self._allowed(kept, old, label)
        if kept.keys() & {"when", "notBefore", "notAfter"} or (label == "date" and "from" in kept):
            values = ()
        return replace(
            span, label=label, attributes=tuple((dict(values) | kept).items()), parts=parts
        )

    def _forerunner(self, span: Span, peers: list[Span]) -> Span | None:
        def overlap(old: Span) -> int:
            return min(old.end, span.end) - max(old.start, span.start)

        if span.elements:
            found = [old for old in (*peers, *self.wholes) if old.elements == span.elements]
        else:
            found = [old for old in peers if old.elements not in self.claimed and overlap(old) > 0]
        return max((o for o in found if o.elements[0] not in self.given), key=overlap, default=None)

    def _handwritten(self, old: Span) -> dict[str, str]:
        derived = _derived(old, self.text)[1]
        kept = dict(pair for pair in old.attributes if pair not in derived)
        cert = self.document.attributes.get(old.elements[0], {}).get("cert", "")
        return kept | ({"cert": cert} if is_editors_cert(self.block, cert) else {})

    def _allowed(self, attributes: dict[str, str], old: Span, label: str) -> dict[str, str]:
        was = self.document.events[old.elements[0]][2].rpartition(":")[2]
        becomes, names = writing_of(label).element, set(attributes)
        if was != becomes:
            families = self.block.frame.notation.families
            shared = (name for some, elements in families if becomes in elements for name in some)
            names &= {*settings().lasting_attributes, *shared}
        if label != old.label:
            names -= {writing_of(label).attribute, writing_of(old.label).attribute}
        return {name: value for name, value in attributes.items() if name in names}


def is_editors_cert(block: Block, cert: str) -> bool:
    return bool(cert) and (not MODEL_CERT.fullmatch(cert) or cert in block.handwork.certs)


def lost(before: Block, after: Block) -> list[str]:
    """The attributes that a person set in one version of a block, and that the next lacks."""
    old, new = _attributes(before), _attributes(after)
    if gone := old - new:
        targets = [[name for name, _ in some.elements()].count("target") for some in (old, new)]
        gone &= old - Counter(_not_handwritten(before, keeps_links=targets[0] <= targets[1])) - new
    return [f'{name}="{value}"' for name, value in gone]


def _attributes(block: Block) -> Counter[tuple[str, str]]:
    document = read_document(block.frame.name, framed([block]))
    untranslated = Counter(
        (name, value)
        for attributes in document.as_written.attributes.values()
        for name, value in attributes.items()
        if document.translation and not _SPELT.fullmatch(f"{name}={value}")
    )
    return untranslated + Counter(
        (name, kept)
        for attributes in document.attributes.values()
        for name, value in attributes.items()
        if (kept := " ".join(word for word in value.split() if word not in MARKS))
        and (name != "cert" or is_editors_cert(block, value))
    )


def _not_handwritten(block: Block, *, keeps_links: bool) -> Iterator[tuple[str, str]]:
    """A target that repeats its text may follow that text, but a person's link may not go."""
    for entry in block.entries:
        if not entry.has_status:
            yield "status", entry.attributes.get("status", "")
        for span in (each for field in entry.fields for each in (field, *field.parts)):
            writing = writing_of(span.label)
            is_models = span.probability != NO_CONFIDENCE and not block.handwork.may_be_retouched
            values = span.attributes if is_models else _derived(span, entry.unit.text)[1]
            if not (keeps_links or span.probability != NO_CONFIDENCE):
                values = tuple(pair for pair in values if pair[0] != "target")
            as_seg = ("type", writing.element), ("subtype", writing.value)
            yield from [(writing.attribute, writing.value), *as_seg, *values] * len(span.elements)


def _derived(span: Span, text: str) -> tuple[str, Attributes]:
    """The label, which for a link depends on its text, and values such as `when`."""
    if span.label in _LINKS:
        passages = tokenise([Unit.of_text(text[span.start : span.end])])
        for found in find_identifiers(passages, links_as_refs=False):
            return found.label, found.attributes
        return "identifier", ()
    label, start, end = (np.array([value]) for value in (code(span.label), span.start, span.end))
    spans = Spans.of_fields(label, start, end, np.ones(1))
    add_values(spans, text)
    return span.label, spans.attributes[0]
