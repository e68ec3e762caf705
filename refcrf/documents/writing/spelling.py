"""Asks a vocabulary's spell.xsl which elements stand for some spans, and places those."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import Any, NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.labels import ANY_TITLES
from refcrf.core.spans import Span
from refcrf.core.types import marked_type
from refcrf.documents.document import Document, escape_attribute, escape_text
from refcrf.documents.markup import Element, Markup
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import Unit
from refcrf.documents.vocabularies import stylesheet_for
from refcrf.documents.writing.splice import Splicer
from refcrf.documents.writing.tree import Node

TypeOf = Callable[[Unit, Sequence[Span]], str]
"""The type of work that a reference with these fields is."""

_SPACES = re.compile("[ \t\r\n\u2028]+")
_UNSEEN = frozenset(" \t\r\n\u2028\xad\u200b\u200c\u200d\u2060\ufeff")
_WITHOUT_UNSEEN = str.maketrans(dict.fromkeys(_UNSEEN))
_VALUES = ("when", "from", "to", "type", "target", "unit")


@dataclass(slots=True)
class Spelt(Span):
    """With no element, it is in the file already."""

    element: Element = Element()  # noqa: RUF009
    otherwise: Element = Element()  # noqa: RUF009
    is_group: bool = False


class Spelling(NamedTuple):
    spans: list[Span]
    attributes: str = ""
    """Those that the unit's own element gains."""
    after: str = ""
    """Markup that follows the unit."""


class Models(NamedTuple):
    holds: dict[str, set[str]]
    entered: set[str]


def type_by_labels(_: Unit, spans: Sequence[Span]) -> str:
    return marked_type(frozenset(span.label for span in spans))


def check_structure(document: Document, markup: Markup) -> None:
    if markup.with_structure and (not document.translation or "nlm-2" in _tag_set(document)):
        kind = "NLM 2" if document.translation else document.vocabulary.name
        cause = f"--element-citation is for JATS, BITS and NLM 3, and this is {kind}"
        raise RefcrfError(located(document.name, None, cause))


def is_structured(document: Document, unit: Unit, markup: Markup) -> bool:
    """Whether its fields go into an element of their own, beside the printed text."""
    fact = "listed" if markup.with_structure else "unlabelled"
    return bool(document.fact(unit.first_event, fact))


def spelt(
    document: Document,
    markup: Markup,
    wrapped: Sequence[tuple[Unit, Sequence[Span]]],
    type_of: TypeOf = type_by_labels,
    *,
    regroups: bool = False,
) -> tuple[list[Spelling], Models]:
    """A span with `elements` is marked already. It may still get a new group: with
    `regroups`, or where whoever marked the names stopped short of the titles."""
    requests = []
    for unit, spans in wrapped:
        if _is_reference(document, unit):
            requests.append(_reference(document, unit, spans, markup, type_of(unit, spans)))
        else:
            requests += (_wrap(span, unit.text, markup) for span in spans)
    options = _written({"tag-set": _tag_set(document), "without": " ".join(markup.without)}.items())
    xml = f'<requests xmlns="urn:refcrf:rules"{options}>{"".join(requests)}</requests>'
    result = json.loads(run_stylesheet(stylesheet_for(document, "spell"), xml))
    answers, spellings = iter(result["answers"]), []
    for unit, spans in wrapped:
        if _is_reference(document, unit):
            is_rough = any(span.label in ANY_TITLES and not span.elements for span in spans)
            spellings.append(_spelling(next(answers), unit.text, spans, regroups or is_rough))
        else:
            placed = [_placed(next(answers)["content"], unit.text, span) for span in spans]
            spellings.append(Spelling([*chain.from_iterable(placed)]))
    models = Models({}, set())
    for names, children, is_entered in result["models"]:
        models.holds.update({name: set(children.split()) for name in names.split()})
        models.entered.update(names.split() * is_entered)
    return spellings, models


def _tag_set(document: Document) -> str:
    return document.translation.tag_set if document.translation else ""


def _is_reference(document: Document, unit: Unit) -> bool:
    return document.events[unit.first_event][2] == "bibl"


def _written(attributes: Iterable[Sequence[str]]) -> str:
    return "".join(f' {name}="{escape_attribute(value)}"' for name, value in attributes)


def _wrap(span: Span, text: str, markup: Markup) -> str:
    cert = markup.cert(span.probability) * ("cert" not in dict(span.attributes))
    inside = _tidy(text[span.start : span.end])
    return f'<wrap label="{span.label}"{_written(span.attributes)}{cert}>{inside}</wrap>'


def _tidy(text: str) -> str:
    return escape_text(_SPACES.sub(" ", text))


def _reference(
    document: Document, unit: Unit, spans: Sequence[Span], markup: Markup, kind: str
) -> str:
    def content(parts: Sequence[Span], name: str, at: int, end: int) -> Iterator[str]:
        for part in parts:
            values = [("label", part.label), *(v for v in part.attributes if v[0] in _VALUES)]
            cert = "" if part.elements else markup.cert(part.probability)
            yield f"{_tidy(unit.text[at : part.start])}<{name}{_written(values)}{cert}>"
            yield from content(part.parts, "part", part.start, part.end)
            yield f"</{name}>"
            at = part.end
        yield _tidy(unit.text[at:end])

    facts = {"type": kind, "stated": document.fact(unit.first_event, "stated")}
    facts["structured"] = "yes" * is_structured(document, unit, markup)
    inside = "".join(content(spans, "field", 0, len(unit.text)))
    return f"<reference{_written(fact for fact in facts.items() if fact[1])}>{inside}</reference>"


def _placed(content: Sequence[Any], text: str, whole: Span) -> list[Spelt]:
    """The content has the text of the whole but for white space, so counting finds each element."""
    places = [at for at in range(whole.start, whole.end) if text[at] not in _UNSEEN]
    seen = 0

    def spans(nodes: Iterable[Any]) -> Iterator[Spelt]:
        nonlocal seen
        for node in nodes:
            if isinstance(node, str):
                seen += len(node.translate(_WITHOUT_UNSEEN))
                continue
            tag, otherwise, is_group, *inside = node
            first, parts = seen, list(spans(inside))
            if first < seen <= len(places):
                span = Spelt(whole.label, places[first], places[seen - 1] + 1, 1, parts=parts)
                span.element, span.otherwise = _element(*tag), _element(*otherwise)
                span.is_group = is_group
                yield span

    found = list(spans(content))
    return found if seen == len(places) else []


@lru_cache
def _element(name: str = "", lead: str = "", *attributes: str) -> Element:
    pairs = zip(attributes[::2], attributes[1::2], strict=True)
    return Element(name, _written(pairs), takes_cert=False, lead=lead)


def _spelling(
    answer: Mapping[str, Any], text: str, fields: Sequence[Span], regroups: bool
) -> Spelling:
    def touches(span: Span, *, old: bool) -> bool:
        return any(
            bool(field.elements) == old and field.start < span.end and span.start < field.end
            for field in fields
        )

    def new(span: Spelt) -> Span | None:
        if not span.is_group:
            return span if touches(span, old=False) and not touches(span, old=True) else None
        parts = [
            Spelt("", part.start, part.end, 1) if touches(part, old=True) else part
            for part in span.parts
            if regroups or not touches(part, old=True)
        ]
        return replace(span, parts=parts) if regroups or touches(span, old=False) else None

    placed = _placed(answer.get("content", ()), text, Span("", 0, len(text), 1))
    found = [kept for span in placed if (kept := new(span))]
    return Spelling(found, _written(answer.get("attributes", ())), answer.get("after", ""))


class SpeltSplicer(Splicer):
    """Goes by content models. What an element "holds" is here simply its name."""

    def __init__(self, document: Document, unit: Unit, markup: Markup, models: Models) -> None:
        super().__init__(document, unit, markup)
        self.models = models

    def allows(self, parent: str, child: str) -> bool:
        return child in self.models.holds.get(parent, ())

    def content_of_root(self) -> str:
        return self.root.name if self.models.holds.get(self.root.name) else "passage"

    def content_of(self, span: Span, node: Node) -> str:
        if node.name not in self.models.entered:
            return ""
        return node.name if self.models.holds[node.name] else "passage"

    def may_enclose(self, span: Span, node: Node) -> bool:
        assert isinstance(span, Spelt)
        if span.is_group and any(
            part.start <= node.start and node.end <= part.end and self.may_enclose(part, node)
            for part in span.parts
        ):
            return True  # such as small capitals, which will be inside the name
        name = span.element.name
        is_nested = name != span.otherwise.name and node.holds(name)
        return self.allows(name, node.name) and not is_nested

    def is_better_outside(self, span: Span, node: Node, holds: str) -> bool:
        assert isinstance(span, Spelt)
        return not self.allows(node.name, span.element.name)

    def element(self, span: Span, holds: str, *, is_first: bool) -> tuple[Element, str]:
        assert isinstance(span, Spelt)
        for element in (span.element, span.otherwise):
            if self.allows(holds, element.name):
                return element, element.name
        return Element(), holds

    def place_all(
        self, spans: Sequence[Span], nodes: list[Node], holds: str, low: int, high: int
    ) -> None:
        fitted = [one for span in spans for one in self.fitted(span, nodes)]
        super().place_all(fitted, nodes, holds, low, high)

    def fitted(self, span: Span, nodes: list[Node]) -> Iterator[Span]:
        """A name must not be cut in two by small capitals, nor a group hold only a comma."""
        assert isinstance(span, Spelt)
        if span.is_group:
            yield from self.groups(span, nodes)
        elif self.is_whole(span, span, nodes):
            yield span
        else:
            other = replace(span, element=span.otherwise)
            yield other if other.element.name and self.is_whole(other, other, nodes) else span

    def groups(self, group: Spelt, nodes: list[Node]) -> Iterator[Span]:
        members: list[tuple[int, Span]] = []
        for part in group.parts:
            number, before = members[-1] if members else (0, part)
            is_next = self.is_whole(group, replace(part, start=before.start), nodes)
            members.append((number + (not is_next), part))
        for _, numbered in groupby(members, lambda member: member[0]):
            parts = [part for _, part in numbered]
            if self.is_whole(group, parts[0], nodes):
                yield replace(group, start=parts[0].start, end=parts[-1].end, parts=parts)
            else:
                yield from self.fitted(parts[0], nodes)

    def is_whole(self, span: Span, extent: Span, nodes: list[Node]) -> bool:
        """Whether the span's element may enclose all the nodes that the extent touches."""
        first = bisect_right(nodes, extent.start, key=lambda node: node.end)
        last = bisect_left(nodes, extent.end, key=lambda node: node.start)
        return all(self.may_wrap(span, node) for node in nodes[first:last])
