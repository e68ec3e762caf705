"""An open file as the JSON that the page shows. Offsets count code points."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from refcrf.core.resources import XSLT
from refcrf.core.spans import Span
from refcrf.core.work import Work
from refcrf.documents.marked import NO_CONFIDENCE
from refcrf.documents.references import typography
from refcrf.documents.rules import settings
from refcrf.editing.blocks import CONFIRMED, Bibl, Block, read
from refcrf.editing.draft import Draft
from refcrf.editing.links import Links, Place, described
from refcrf.editing.versions import Clash
from refcrf.tagging.model import Model

if TYPE_CHECKING:
    from refcrf.training.teaching.teach import Teaching

Json = dict[str, Any]


def label_names(model: Model) -> dict[str, str]:
    """With a house's labels, if the model was taught any."""
    legend = ElementTree.parse(XSLT / "review/labels.xml").getroot()
    return {label.attrib["id"]: label.attrib["name"] for label in legend} | {
        label: label for label in model.labels if label not in settings().writings
    }


def state(draft: Draft) -> Json:
    return {
        "version": draft.version,
        "unsaved": bool(draft.work()),
        "canUndo": any(draft.done),
        "canRedo": any(draft.undone),
        "unlabelled": len(draft.unlabelled),
        "unconfirmed": unconfirmed_labels(draft),
        "spared": draft.spared,
    }


def unconfirmed_labels(draft: Draft) -> int:
    """How many of a model's fields stand unconfirmed in the references that saving would change."""
    return sum(
        field.probability != NO_CONFIDENCE
        for block, stored in zip(draft.blocks, draft.stored, strict=True)
        if block.data != stored.data
        for entry in block.entries
        if entry.status != CONFIRMED
        for field in entry.fields
    )


def blocks(draft: Draft, numbers: Iterable[int]) -> dict[int, Json]:
    views = {n: _block(draft.blocks[n]) for n in numbers if n not in draft.unlabelled}
    for number in views.keys() & draft.before_teaching.keys():
        views[number]["before"] = list(map(_reference, draft.before_teaching[number].entries))
    return views


def clash(found: Clash) -> Json:
    def side(block: Block) -> Json:
        shown = {} if block.is_rest else _block(read([block])[0])
        return shown | {"xml": block.source, "line": block.line}

    return {
        "number": found.number,
        "mine": side(found.mine),
        "theirs": found.theirs and side(found.theirs),
    }


def teaching(taught: "Teaching", is_kept: bool, with_notes: bool) -> Json:
    gain = taught.gain or taught.notes_gain
    return {
        "references": taught.references,
        "notes": taught.notes,
        "scores": taught.scores(),
        "verdict": gain and gain.verdict,
        "kept": is_kept,
        "withNotes": with_notes,
    }


def links(resolved: Links) -> Json:
    """Each work that is listed, cited or a candidate is described once."""
    decisions = [place.citation.decision for place in resolved.places.values()]
    named = [*resolved.listed, *(decision.work for decision in decisions if decision.work)]
    named += [candidate.work for decision in decisions for candidate in decision.candidates]
    return {
        "version": resolved.snapshot.version,
        "citations": [_citation(resolved, key, place) for key, place in resolved.places.items()],
        "works": [work(resolved, one) for one in dict.fromkeys(named)],
    }


def work(resolved: Links, one: Work) -> Json:
    place = resolved.where(one)
    return {
        "key": resolved.key_of(one),
        "text": described(one),
        "place": place,
        "listed": one in resolved.listed,
    }


def _citation(resolved: Links, key: str, place: Place) -> Json:
    citation, decision = place.citation, place.citation.decision
    return {
        "key": key,
        "line": citation.line,
        "block": place.block,
        "isReference": citation.element == "bibl",
        "note": citation.note and citation.note.number,
        "sentence": place.sentence,
        "work": decision.work and resolved.key_of(decision.work),
        "confidence": decision.confidence,
        "problem": place.problem,
        "choice": place.choice,
        "pointers": citation.pointers or citation.attributes.get("corresp", "").split(),
        "candidates": [
            {
                "key": resolved.key_of(candidate.work),
                "probability": candidate.probability,
                "evidence": [item[:2] for item in candidate.evidence],
            }
            for candidate in decision.candidates
        ],
    }


def _block(block: Block) -> Json:
    notes = [
        {
            "number": block.call_of(note).number,
            "text": note.unit.text,
            "styles": list(typography(note.unit)),
            "call": block.call_of(note)[1:],
            "confirmed": note.is_confirmed,
        }
        for note in block.notes
    ]
    return {"line": block.line, "notes": notes, "references": list(map(_reference, block.entries))}


def _reference(entry: Bibl) -> Json:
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
    view: Json = {"label": span.label, "start": span.start, "end": span.end}
    if span.probability != NO_CONFIDENCE:
        view["confidence"] = span.probability
    if span.parts:
        view["parts"] = list(map(_field, span.parts))
    return view
