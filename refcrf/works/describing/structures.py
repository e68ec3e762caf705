"""The biblStruct elements that a document has already, as references. existing.xsl reads them."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from operator import attrgetter
from typing import Any

from refcrf.core.reference import Field, Note, Reference
from refcrf.core.resources import XSLT
from refcrf.documents.document import Document
from refcrf.documents.saxon import run_stylesheet


@dataclass(frozen=True, slots=True)
class Structure(Reference):
    """Its text is its fields, with commas between them."""

    type: str
    short_title: str
    source: str
    """The text that it was made from, if refcrf made it."""
    content: str
    """The XML inside it."""


def with_structures(
    document: Document, references: Iterable[Reference], *, header: bool = False
) -> Iterable[Reference]:
    """The document's `references` and its biblStruct elements, in order."""
    if "biblStruct " not in document.xml:
        return references
    stylesheet, parameters = XSLT / "export/survey-structures.xsl", {"header": str(header).lower()}
    items = json.loads(run_stylesheet(stylesheet, document, parameters))
    structures = [_structure(document.name, item) for item in items]
    return merge(references, structures, key=attrgetter("position"))


def _structure(file: str, item: dict[str, Any]) -> Structure:
    text = "".join(segment["text"] for segment in item["segments"])
    note = Note(item["note"][0], item["note"][1], text, 0, len(text)) if item["note"] else None
    fields, links = tuple(_fields(item["segments"])), tuple(item["links"])
    place = file, item["line"], item["position"]
    stated = item["type"], item["short-title"], item["source"], item["content"]
    return Structure(text, fields, (), *place, item["attributes"], links, note, *stated)


def _fields(segments: list[dict[str, Any]]) -> Iterator[Field]:
    end = 0
    for segment in segments:
        label, text = segment["label"], segment["text"]
        start, end = end, end + len(text)
        parts, at = [], 0
        for part, words in segment["parts"]:
            at = text.index(words, at) + len(words)
            parts.append(Field(part, words, start + at - len(words), start + at, None, {}, ()))
        field = Field(label, text, start, end, None, segment["attributes"], tuple(parts))
        if segment["edition"]:
            yield Field(segment["edition"], text, start, end, None, {}, (field,))
        elif label != "nolabel":
            yield field
