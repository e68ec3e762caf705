"""Gives the references of a source as `Reference` objects, labelling those that are plain."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Unpack

from refcrf.core.files import StrPath
from refcrf.core.reference import Reference
from refcrf.core.text import has_word
from refcrf.documents.document import Document, read_document
from refcrf.documents.files.sources import Input, as_xml
from refcrf.documents.selection import wrapped
from refcrf.documents.survey import units
from refcrf.documents.unread import warn_of_entities, warn_of_inclusions
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.references import references_of_units
from refcrf.pipeline.options import Reading, with_defaults
from refcrf.pipeline.word.conversion import converted
from refcrf.tagging.model import Model


def references(
    source: str | Iterable[str] | os.PathLike[str] | bytes,
    model: Model | StrPath | None = None,
    **options: Unpack[Reading],
) -> Iterator[Reference]:
    """The references of a text or a TEI file, in order. `source` is what `parse` takes.

    Markup that is there already is read as fields, and plain references are labelled.
    """
    annotator = Annotator(model, **with_defaults(Reading, options) | {"cert": True})
    name, data, _ = as_xml(source)
    found = _read_references(annotator, name, converted(annotator, name, data, Counter()).data)[1]
    return (reference for reference in found if has_word(reference.text))


def document_and_references(
    annotator: Annotator,
    source: Input,
    inputs: Container[str] = (),
    *,
    of_manuscripts: bool = False,
) -> tuple[Document, Iterable[Reference]]:
    """Its bibl elements, labelled where they are plain, and its biblStruct elements.

    `of_manuscripts` adds those of the header's manuscript descriptions.
    """
    data = converted(annotator, source.name, source.data, Counter()).data
    # The labels of a model trained by v1 or v2 are elements, which mean something only as markup.
    if annotator.model.scheme != "fields":
        data = annotator.labelled(source.name, wrapped(data).data, Counter(), for_export=True)
    document, references = _read_references(annotator, source.name, data, of_manuscripts)
    from refcrf.works.describing import with_structures  # slow to import

    warn_of_inclusions(document, inputs)
    return document, with_structures(document, references)


def where_else(annotator: Annotator) -> str:
    """For the message that no reference was found: the options that would look further."""
    hints = (
        (annotator.notes_model, "; for footnotes, use --notes"),
        (annotator.options["lists"], "; for a bibliography in paragraphs, use --lists"),
    )
    return "".join(text for is_on, text in hints if not is_on)


def _read_references(
    annotator: Annotator, name: str, data: bytes, of_manuscripts: bool = False
) -> tuple[Document, Iterator[Reference]]:
    """The document that was read, and its references, whose positions are start events there."""

    document = annotator.read(name, wrapped(data).data, for_export=True)
    document, new = annotator.find(document, Counter())
    found = list(units(document, "fields"))
    # What the model makes of a level decides what the reference around it is, so it is written.
    if any(unit.is_inner and not (unit.has_fields or unit.in_header) for unit in found):
        document = annotator.read(name, annotator.with_fields(document, Counter(), new))
        found, new = list(units(document, "fields")), set()
    kept = _of_manuscripts(document) if of_manuscripts else set()
    found = [u for u in found if not u.is_inner and (not u.in_header or u.first_event in kept)]
    warn_of_entities(document, found)
    return document, references_of_units(annotator, document, found, new)


def _of_manuscripts(document: Document) -> set[int]:
    if "msDesc" not in document.xml:
        return set()
    from refcrf.works.survey import Survey  # slow to import

    return Survey(read_document(document.name, document.data), with_passages=False).of_manuscripts
