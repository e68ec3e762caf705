"""Gives the references of a source as `Reference` objects, labelling those that are plain."""

import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Unpack

from refcrf.core.files import StrPath
from refcrf.core.reference import Note, Reference
from refcrf.core.spans import Span
from refcrf.core.text import has_word
from refcrf.documents.document import Document
from refcrf.documents.marks import element_extents, marked_spans
from refcrf.documents.references import as_reference, tidied
from refcrf.documents.selection import wrapped
from refcrf.documents.sources import Input, as_xml
from refcrf.documents.survey import Unit, units
from refcrf.documents.unread import warn_of_entities, warn_of_inclusions
from refcrf.pipeline.annotation import Annotator, batches
from refcrf.pipeline.completing import has_unmarked_words, tagged_around
from refcrf.pipeline.options import Reading, with_defaults
from refcrf.pipeline.word.conversion import converted
from refcrf.tagging.model import Model
from refcrf.tagging.passages import has_words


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
    annotator: Annotator, source: Input, inputs: Container[str] = ()
) -> tuple[Document, Iterable[Reference]]:
    """Its bibl elements, labelled where they are plain, and its biblStruct elements."""
    data = converted(annotator, source.name, source.data, Counter()).data
    # The labels of a model trained by v1 or v2 are elements, which mean something only as markup.
    if annotator.model.scheme != "fields":
        data = annotator.labelled(source.name, wrapped(data).data, Counter(), for_export=True)
    document, references = _read_references(annotator, source.name, data)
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
    annotator: Annotator, name: str, data: bytes
) -> tuple[Document, Iterator[Reference]]:
    """The document that was read, and its references, whose positions are start events there."""

    document = annotator.read(name, wrapped(data).data, for_export=True)
    document, new = annotator.find(document, Counter())
    found = list(units(document, "fields"))
    # What the model makes of a level decides what the reference around it is, so it is written.
    if any(unit.is_inner and not (unit.has_fields or unit.in_header) for unit in found):
        document = annotator.read(name, annotator.with_fields(document, Counter(), new))
        found, new = list(units(document, "fields")), set()
    found = [unit for unit in found if not (unit.is_inner or unit.in_header)]
    warn_of_entities(document, found)
    return document, references_of_units(annotator, document, found, new)


def references_to_resolve(
    annotator: Annotator, document: Document, *, header: bool = True
) -> list[Reference]:
    """Those of a labelled document, and its biblStruct elements, with their names in parts."""
    from refcrf.pipeline.names import with_name_parts  # slow to import
    from refcrf.works.describing import with_structures

    found = [u for u in units(document, "fields") if not u.is_inner and (header or not u.in_header)]
    references = references_of_units(annotator, document, found)
    return with_name_parts(with_structures(document, references, header=header), annotator.model)


def references_of_units(
    annotator: Annotator, document: Document, found: list[Unit], new: Container[int] = ()
) -> Iterator[Reference]:
    """Each goes through the model once at most. A `new` one is labelled around its markup."""
    notes = _notes(document)

    def is_open(unit: Unit, marked: list[Span]) -> bool:
        if unit.is_settled or not unit.has_fields:
            return not unit.is_settled and has_words(unit)
        is_wanted = annotator.options["complete"] or unit.first_event in new
        is_possible = annotator.model.scheme == "fields"
        return is_wanted and is_possible and has_unmarked_words(unit, marked)

    for batch in batches(found):
        marked = {unit.first_event: marked_spans(document, unit) for unit in batch if unit.marks}
        given = [(unit, marked.get(unit.first_event, [])) for unit in batch]
        chosen = [pair for pair in given if is_open(*pair)]
        firsts = (unit.first_event for unit, _ in chosen)
        tagged = dict(zip(firsts, tagged_around(annotator, chosen), strict=True))
        for unit, spans in given:
            offset, spans = tagged.get(unit.first_event, (0, spans))
            yield as_reference(document, unit, offset, spans, notes.get(unit.first_event))


def _numbered_notes(document: Document) -> Iterator[tuple[str, Unit]]:
    """The footnotes, each with its `n` or else its rank."""
    if not re.search(r"<([^\s<>:]+:)?note ", document.xml):
        return
    for rank, note in enumerate((u for u in units(document, "notes") if not u.in_header), 1):
        yield document.attributes.get(note.first_event, {}).get("n") or str(rank), note


def _notes(document: Document) -> dict[int, Note]:
    """Under the start event of each bibl in a note."""
    notes = {}
    for rank, (number, note) in enumerate(_numbered_notes(document), 1):
        text, moved = tidied(note.text)
        for event, (start, end) in element_extents(document, note).items():
            if document.events[event][2].endswith("bibl"):
                inside = text[moved(start) : moved(end)]
                start = moved(start) + inside.startswith(" ")
                notes[event] = Note(rank, number, text, start, start + len(inside.strip(" ")))
    return notes
