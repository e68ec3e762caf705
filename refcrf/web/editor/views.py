"""An open file as the JSON that the page shows. Offsets count code points."""

from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

from refcrf.core.resources import XSLT
from refcrf.core.spans import Span
from refcrf.documents.marks import NO_CONFIDENCE
from refcrf.documents.references import typography
from refcrf.documents.rules import settings
from refcrf.editing.blocks import Block, Entry
from refcrf.editing.draft import Draft
from refcrf.tagging.model import Model

Json = dict[str, Any]


def label_names(model: Model) -> dict[str, str]:
    """With a house's own labels, if the model was taught any."""
    legend = ElementTree.parse(XSLT / "review/labels.xml").getroot()
    return {label.attrib["id"]: label.attrib["name"] for label in legend} | {
        label: label for label in model.labels if label not in settings().writings
    }


def state(draft: Draft) -> Json:
    return {
        "unsaved": draft.is_unsaved,
        "canUndo": bool(draft.done),
        "canRedo": bool(draft.undone),
    }


def blocks(draft: Draft, numbers: Iterable[int]) -> dict[int, Json]:
    return {number: _block(draft.blocks[number], draft.lines[number]) for number in numbers}


def _block(block: Block, line: int) -> Json:
    notes = [
        {
            "number": note.number,
            "text": note.unit.text,
            "styles": list(typography(note.unit)),
            "call": note.call,
            "confirmed": note.is_confirmed,
        }
        for note in block.notes
    ]
    return {"line": line, "notes": notes, "references": list(map(_reference, block.entries))}


def _reference(entry: Entry) -> Json:
    return {
        "text": entry.unit.text,
        "styles": list(typography(entry.unit)),
        "fields": list(map(_field, entry.fields)),
        "status": entry.status,
        "note": entry.note,
        "extent": entry.extent,
        "attributes": entry.attributes,
    }


def _field(span: Span) -> Json:
    own: Json = {"label": span.label, "start": span.start, "end": span.end}
    if span.probability != NO_CONFIDENCE:
        own["confidence"] = span.probability
    if span.parts:
        own["parts"] = list(map(_field, span.parts))
    return own
