"""Notices the output of `annotate`, which without cert looks like a person's markup."""

from collections import Counter
from collections.abc import Iterator

from refcrf.documents.document import Document, read_document
from refcrf.documents.marked import element_extents, marked_spans
from refcrf.documents.survey import Unit, units
from refcrf.documents.writing.rewriting import companions, without_tags
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.tagging.model import Model
from refcrf.training.corpus import fingerprint_of

_SHARE_IN_AN_OUTPUT = 0.5


def unchecked_references(document: Document, model: Model) -> set[int]:
    """The fingerprints of unconfirmed references that have just the tags that a model gives them.

    People also agree with a model now and then. So there is none unless most in the file do.
    """
    marked = [unit for unit in units(document, "fields") if unit.has_fields and not unit.is_settled]
    marked = [unit for unit in marked if not (unit.in_header or unit.is_inner)]
    if not marked:
        return set()
    plain = without_tags(document, (e for unit in marked for e in _field_elements(document, unit)))
    given = {_markup(document, unit): fingerprint_of(unit.text) for unit in marked}
    same: set[bytes] = set()
    for one in dict.fromkeys([model, Model.bundled()]):
        for fast in (False, True):
            if len(same) < len(given):
                data = Annotator(one, fast=fast).labelled(document.name, plain, Counter())
                again = read_document(document.name, data)
                same |= given.keys() & {_markup(again, u) for u in units(again, "references")}
            if len(same) < _SHARE_IN_AN_OUTPUT * len(given):
                break  # the two speeds agree more often than that
    is_output = len(same) >= _SHARE_IN_AN_OUTPUT * len(given)
    return {given[markup] for markup in same if is_output}


def unchecked_notes(document: Document, model: Model) -> set[int]:
    """The fingerprints of the notes whose references are just where a model finds them."""
    found = [u for u in units(document, "fields") if not (u.in_header or u.is_inner)]
    given = _references_in_notes(document)
    in_notes = {event for extents in given.values() for event in extents}
    fields = (e for u in found if u.first_event in in_notes for e in _field_elements(document, u))
    bibls = (each for event in in_notes for each in (event, *companions(document, event)))
    plain = read_document(document.name, without_tags(document, [*fields, *bibls]))
    data = Annotator(model, notes=True).wrap_references(plain, Counter())
    again = _references_in_notes(read_document(document.name, data))
    return {key for key in given if [*given[key].values()] == [*again.get(key, {}).values()]}


def _references_in_notes(document: Document) -> dict[int, dict[int, tuple[int, int]]]:
    """Under each note's fingerprint, where the bibl at each start event lies.

    That of another edition is a field.
    """
    events = document.events
    return {
        fingerprint_of(note.text): {
            event: extent
            for event, extent in element_extents(document, note).items()
            if events[event][2].endswith("bibl")
            and not events[event - 1][2].endswith("relatedItem")
        }
        for note in units(document, "notes")
    }


def _field_elements(document: Document, unit: Unit) -> Iterator[int]:
    for field in marked_spans(document, unit):
        for event in (event for span in (field, *field.parts) for event in span.elements):
            yield from (event, *companions(document, event))


def _markup(document: Document, unit: Unit) -> bytes:
    """Without white space, since the file may have been indented."""
    first, last = (document.events[event][1] for event in (unit.first_event, unit.last_event))
    return b"".join(document.data[first:last].split())
