"""A document's units as `Reference` objects. Those that are plain are labelled in memory."""

import re
from collections.abc import Container, Iterator

from refcrf.core.reference import Note, Reference
from refcrf.core.spans import Span
from refcrf.documents.document import Document
from refcrf.documents.marked import element_extents, marked_spans
from refcrf.documents.references import as_reference, tidied
from refcrf.documents.survey import Unit, units
from refcrf.pipeline.labelling.annotator import Annotator, batches
from refcrf.pipeline.labelling.completing import has_unmarked_words, tagged_around
from refcrf.tagging.passages import has_words


def references_to_resolve(
    annotator: Annotator, document: Document, *, header: bool = True
) -> list[Reference]:
    """Those of a labelled document, and its biblStruct elements, with their names in parts."""
    from refcrf.pipeline.labelling.names import with_name_parts  # slow to import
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
