"""References and names in GROBID's shape. Several orders are labelled in one batch."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import UNNAMED
from refcrf.core.reference import Reference
from refcrf.core.resources import XSLT
from refcrf.core.text import has_word
from refcrf.documents.document import TEI_NAMESPACE, escape_text
from refcrf.documents.files.sources import Input
from refcrf.documents.markup import writing_of
from refcrf.documents.rules import settings
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.text import lines
from refcrf.export import handover
from refcrf.export.bibtex import bibtex
from refcrf.export.csl import Item, csl_items
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.names import persons_in, with_name_parts
from refcrf.pipeline.reading import document_and_references
from refcrf.tagging.model import Model
from refcrf.works.citations import citations_of
from refcrf.works.describing.names import without_others

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Order(NamedTuple):
    texts: Sequence[str]
    is_list: bool = False
    as_bibtex: bool = False
    with_raw: bool = False
    complete: Callable[[list[Citation]], None] | None = None
    """Adds what a lookup finds."""


def citations(orders: Sequence[Order], model: Model) -> list[str]:
    """The result for each order, which is empty where no field was found."""
    entries = [_entries(order.texts) for order in orders]
    elements = "".join(f"<bibl>{entry.xml}</bibl>" for listed in entries for entry in listed)
    data = f'<listBibl xmlns="{TEI_NAMESPACE}">{elements}</listBibl>'.encode()
    found = document_and_references(Annotator(model), Input(UNNAMED, data, was_text=True))[1]
    references = iter(with_name_parts(found, model))
    return [
        _result(order, listed, list(islice(references, len(listed))))
        for order, listed in zip(orders, entries, strict=True)
    ]


def _entries(texts: Sequence[str]) -> list[lines.Entry]:
    for line, text in enumerate(texts, 1):
        if len(text) > (longest := settings().longest):
            cause = f"longer than the limit of {longest:,} characters"
            raise RefcrfError(located(UNNAMED, line, cause))
    return lines.entries(UNNAMED, texts)


def _result(order: Order, entries: list[lines.Entry], references: list[Reference]) -> str:
    if not any(reference.fields for reference in references):
        return ""
    records = citations_of(references)
    if order.complete:
        order.complete(records)
    if order.as_bibtex:
        return _as_bibtex(order, [entry.line for entry in entries], csl_items(records))
    contents = [f"<raw>{_raw(text)}</raw>" if order.with_raw else "" for text in order.texts]
    for entry, work in zip(entries, handover.works(records), strict=True):
        contents[entry.line - 1] += f'<references xmlns="{handover.NAMESPACE}">{work}</references>'
    if not order.is_list:
        return _reshaped("citation", contents[0])
    return _reshaped("citations", "".join(f"<citation>{one}</citation>" for one in contents))


def _as_bibtex(order: Order, ranks: list[int], items: list[Item]) -> str:
    """A blank citation has an empty entry, since clients count."""
    found, listed = dict(zip(ranks, items, strict=True)), []
    for rank, text in enumerate(order.texts, 1):
        item = found.get(rank) or {"id": f"blank-{rank}", "type": "document"}
        listed.append(item | {"raw": " ".join(text.split())} if order.with_raw else item)
    return bibtex(listed)


def _raw(text: str) -> str:
    return escape_text(_NOT_IN_XML.sub(" ", text))


def names(text: str, model: Model) -> str:
    """The people in a list of names, or nothing."""
    _entries([text])
    text = without_others(" ".join(text.split()))
    if not has_word(text):
        return ""
    return _reshaped("names", "".join(_authors(text, model)))


def _authors(text: str, model: Model) -> Iterator[str]:
    for person in persons_in([text], model)[text]:
        parts = []
        for part in person.parts or [person]:
            name = writing_of(part.label).element
            parts.append(f"<{name}>{_raw(part.text)}</{name}>")
        yield f"<author>{' '.join(parts)}</author>"


def _reshaped(root: str, content: str) -> str:
    xml = f'<{root} xmlns="{TEI_NAMESPACE}">{content}</{root}>'
    result = run_stylesheet(XSLT / "export/grobid.xsl", xml).rstrip()
    return result and f"{result}\n"
