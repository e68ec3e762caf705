"""Writes a document's links into its bytes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from refcrf.core.joined import joined
from refcrf.core.spans import Span, Spans, code
from refcrf.documents.document import START, Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.rewriting import end_of, with_attributes
from refcrf.documents.survey import Unit
from refcrf.works.linking.entries import Entry
from refcrf.works.linking.ids import give_ids
from refcrf.works.linking.linked import Linked


def name_entries(linked: Linked, is_wanted: Callable[[Entry], bool]) -> list[Entry]:
    """Give an id to the wanted entries and to all that is cited. Returns those that had none."""
    cited = {entry for _, own in linked.citations() if own.is_linked for entry in own.entries}
    cited |= {entry for one in linked.cited for entry in one.targets}
    local = (*linked.entries, *linked.owns)
    nameless = [e for e in local if not e.id and (e in cited or is_wanted(e))]
    name = linked.survey.id_attribute
    give_ids(nameless, (own[name] for own in linked.document.attributes.values() if name in own))
    return nameless


def with_links(
    linked: Linked,
    named: Iterable[Entry],
    pointer: Callable[[Entry], str],
    edits_for: Callable[[Document], Edits],
) -> bytes:
    def pointers(entries: Iterable[Entry]) -> str:
        return " ".join(dict.fromkeys(map(pointer, entries)))

    document = linked.document
    changes: dict[int, dict[str, str]] = defaultdict(dict)
    for entry in named:
        changes[entry.event][linked.survey.id_attribute] = entry.id
    for one in linked.cited:
        event = one.own.event
        if one.targets and not one.is_kept:
            changes[event]["corresp"] = pointers(one.targets)

    spans: dict[int, tuple[Unit, list[Span]]] = {}
    in_bare_refs: dict[int, list[Entry]] = defaultdict(list)
    for passage, citation in linked.citations():
        if not citation.is_linked:
            continue
        if not (stretch := passage.stretch_at(citation)):
            attributes = (("type", "bibl"), ("target", pointers(citation.entries)))
            _, own = spans.setdefault(passage.unit.first_event, (passage.unit, []))
            own.append(Span("ref", citation.start, citation.end, 1, attributes))
        elif stretch.event not in linked.survey.pointers:
            in_bare_refs[stretch.event] += citation.entries
    for event, entries in in_bare_refs.items():
        changes[event]["target"] = pointers(entries)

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
