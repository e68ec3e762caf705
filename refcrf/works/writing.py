"""Writes a document's links into its bytes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from refcrf.core.citation import Citation, Decision
from refcrf.core.spans import Span
from refcrf.core.work import Work
from refcrf.documents.document import Document
from refcrf.documents.survey import Unit
from refcrf.documents.writing.edits import Edits
from refcrf.documents.writing.rewriting import with_pointers
from refcrf.works.ids import give_ids
from refcrf.works.libraries.habits import ELEMENTS, Habit
from refcrf.works.linked import Linked
from refcrf.works.stated_types import types_to_write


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
    with_types: bool = False,
    habit: Habit = Habit(),  # noqa: B008
) -> bytes:
    """`habit` is for the references that point to a library."""
    document, pointers = linked.document, dict[int, str]()
    changes: dict[int, dict[str, str | None]] = defaultdict(dict)
    for citation in named:
        changes[citation.position][linked.survey.id_attribute] = citation.said.id
    for event, name in types_to_write(linked) if with_types else ():
        changes[event]["type"] = name
    places: dict[tuple[str, int, int, int], list[Decision]] = defaultdict(list)
    for one in linked.citations:
        if one.decision.work and not one.decision.is_given:
            extent = (0, 0) if one.element else (one.start, one.end)
            places[one.element, one.position, *extent].append(one.decision)

    units = {unit.first_event: unit for unit in linked.survey.units}
    under = _first_works(linked)
    spans: dict[int, tuple[Unit, list[Span]]] = {}
    for (element, event, start, end), decisions in sorted(places.items()):
        works = [one.work for one in decisions if one.work]
        targets = " ".join(dict.fromkeys(pointer(w) for w in works if under.get(w) not in works))
        # A reference manager's link leads nowhere, but is not ours to replace.
        is_taken = element == "ref" and "target" in document.attributes.get(event, {})
        values = {"corresp" if element == "bibl" or is_taken else "target": targets}
        if element == "bibl" and all(one.work in (linked.library or ()) for one in decisions):
            values = {} if habit.place in ELEMENTS else {habit.place: targets}
            pointers |= {} if values else {event: targets}
        if with_cert:
            values |= _cert(document.attributes.get(event, {}) if element else {}, decisions)
        if element:
            changes[event] |= values
        else:
            span = Span("ref", start, end, 1, (("type", "bibl"), *values.items()))
            spans.setdefault(event, (units[event], []))[1].append(span)

    tags = edits_for(document).tags_for(list(spans.values()))
    return with_pointers(
        document,
        pointers,
        habit.place,
        first=habit.is_first,
        changes=changes,
        inserted=chain.from_iterable(tags),
    )


def _first_works(linked: Linked) -> dict[Work, Work]:
    """In JATS, a link to the first work of a ref is one to the ref, and so to the others too."""
    at = {str(one.position): one.said for one in linked.entries}
    firsts = ((one.said, linked.document.fact(one.position, "under")) for one in linked.entries)
    return {work: at[first] for work, first in firsts if first in at}


def _cert(given: Mapping[str, str], decisions: Sequence[Decision]) -> dict[str, str]:
    """An element is as certain as its link, or as its boundaries if those are less so."""
    stated = given.get("cert", "1")
    if not re.fullmatch(r"[01](\.\d+)?", stated):
        return {}
    return {"cert": f"{min(float(stated), *(one.confidence for one in decisions)):.2f}"}
