"""Writes a document's links into its bytes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from refcrf.core.citation import Citation, Decision
from refcrf.core.joined import joined
from refcrf.core.spans import Span, Spans, code
from refcrf.core.work import Work
from refcrf.documents.document import START, Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.rewriting import end_of, with_attributes
from refcrf.documents.survey import Unit
from refcrf.works.ids import give_ids
from refcrf.works.linked import Linked


def name_entries(linked: Linked, is_wanted: Callable[[Citation], bool]) -> list[Citation]:
    """Give an id to the wanted entries and to all that is cited. Returns those that had none."""
    cited = {one.decision.work for one in linked.citations if not one.decision.is_given}
    local = sorted(linked.resolution.citations, key=lambda one: not one.is_entry)
    nameless = [
        one
        for one in local
        if not one.said.id and (one.said in cited or (one.is_entry and is_wanted(one)))
    ]
    # A new id must not make a broken link lead to some other work.
    pointed = (to.lstrip("#") for targets in linked.survey.pointers.values() for to in targets)
    give_ids([one.said for one in nameless], [*linked.survey.ids, *pointed])
    return nameless


def with_links(
    linked: Linked,
    named: Iterable[Citation],
    pointer: Callable[[Work], str],
    edits_for: Callable[[Document], Edits],
    *,
    with_cert: bool = False,
) -> bytes:
    document = linked.document
    changes: dict[int, dict[str, str]] = defaultdict(dict)
    for citation in named:
        changes[citation.position][linked.survey.id_attribute] = citation.said.id
    places: dict[tuple[str, int, int, int], list[Decision]] = defaultdict(list)
    for one in linked.citations:
        if one.decision.work and not one.decision.is_given:
            extent = (0, 0) if one.element else (one.start, one.end)
            places[one.element, one.position, *extent].append(one.decision)

    units = {unit.first_event: unit for unit in linked.survey.units}
    spans: dict[int, tuple[Unit, list[Span]]] = {}
    for (element, event, start, end), decisions in sorted(places.items()):
        targets = " ".join(dict.fromkeys(pointer(one.work) for one in decisions if one.work))
        # A reference manager's link leads nowhere, but is not ours to replace.
        is_taken = element == "ref" and "target" in document.attributes.get(event, {})
        values = {"corresp" if element == "bibl" or is_taken else "target": targets}
        if with_cert:
            values |= _cert(document.attributes.get(event, {}) if element else {}, decisions)
        if element:
            changes[event] |= values
        else:
            span = Span("ref", start, end, 1, (("type", "bibl"), *values.items()))
            spans.setdefault(event, (units[event], []))[1].append(span)

    data = with_attributes(document, changes)
    if not spans:
        return data
    changed = read_document(document.name, data, abridged=True)
    moved = dict(zip(_starts(document), _starts(changed), strict=True))
    return inserted(
        edits_for(changed),
        [
            (replace(unit, first_event=moved[first], last_event=end_of(changed, moved[first])), own)
            for first, (unit, own) in spans.items()
        ],
    )


def _cert(given: Mapping[str, str], decisions: Sequence[Decision]) -> dict[str, str]:
    """An element is as certain as its link, or as its boundaries if those are less so."""
    stated = given.get("cert", "1")
    if not re.fullmatch(r"[01](\.\d+)?", stated):
        return {}
    return {"cert": f"{min(float(stated), *(one.confidence for one in decisions)):.2f}"}


def _starts(document: Document) -> list[int]:
    return [at for at, event in enumerate(document.events) if event[0] == START]


def inserted(edits: Edits, wrapped: list[tuple[Unit, list[Span]]]) -> bytes:
    """All at once, since a note's tags fall among those of its paragraph."""
    if wrapped:
        units = [unit for unit, _ in wrapped]
        passages = joined([unit.text for unit in units])
        placed = [
            (span, offset)
            for (_, own), offset in zip(wrapped, passages.offsets.tolist(), strict=False)
            for span in own
        ]
        rows = [(code(span.label), at + span.start, at + span.end) for span, at in placed]
        label, start, end = np.array(rows).T
        spans = Spans.of_fields(label, start, end, np.ones(len(rows)))
        for at, (span, _) in enumerate(placed):
            spans.attributes[at] = span.attributes
        edits.add(units, passages, spans)
    return edits.applied()
