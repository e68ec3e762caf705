"""A document's references as citations of a library."""

from collections.abc import Iterable
from dataclasses import replace

from refcrf.core.citation import Citation, Decision, Evidence, Form, Verdict
from refcrf.core.work import Work
from refcrf.documents.decisions import NO_CITATION, NO_WORK, marks_in
from refcrf.works.given import Targets
from refcrf.works.libraries.habits import ATTRIBUTES
from refcrf.works.libraries.library import Library
from refcrf.works.notes.forms import is_published

_MOST_IN_A_ROW = 12
_OBJECTIONS = {"year", "year's letter", "edition", "volume", "DOI"}


def pointers_of(citation: Citation, library: Library) -> list[str]:
    """In any habit. A record's URI looks like any other address."""
    given = " ".join([citation.attributes.get(name, "") for name in ATTRIBUTES]).split()
    addresses = (value for kind, value in citation.said.identifiers if kind == "URL")
    unprinted = (address for address in addresses if address not in citation.text)
    return [*given, *citation.pointers, *filter(library.pointed, unprinted)]


def match_entries(entries: Iterable[Citation], library: Library, ids: set[str]) -> list[Citation]:
    """A citation of the library for each. An entry's own decision stays empty.

    `ids` are those of the document.
    """
    entries = list(entries)
    matches: list[Citation] = []
    targets = Targets((), library, ids)
    targets.learn_prefixes(to for entry in entries for to in pointers_of(entry, library))
    for entry in entries:
        if marks_in(entry.attributes) & {NO_WORK, NO_CITATION}:
            decisions = [Decision(is_given=True)]
        else:
            inferred = _lacking(library.match(entry.said))
            pointers = [
                to for to in pointers_of(entry, library) if to[:1] != "#" or to[1:] not in ids
            ]
            decisions = targets.decisions(entry, pointers, [inferred])
            if not decisions and "corresp" in entry.attributes:  # it leads elsewhere, and stays
                inferred = inferred._replace(problem="", is_given=True)
            decisions = decisions or [inferred]
        match = replace(entry, is_entry=False, passage=entry.text, start=0, end=len(entry.text))
        matches += (replace(match, decision=decision) for decision in decisions)
    return matches


def match_citation(citation: Citation, library: Library) -> Work | None:
    """Returns the record of a reference or sentence that means no entry of a list.

    What the earlier notes suggest stands only where the library has no answer and no objection.
    """
    if citation.form == Form.IBID or citation.further:
        return None
    earlier, found = citation.decision, library.evidence(citation.said)
    first, *others = _in_a_row(citation.said, library) or [library.decide(found)]
    if first.work and _means_other_edition(citation, first.work, library):
        return None
    if first.work:
        is_full = citation.form == Form.FULL and is_published(citation.said)
        citation.form = Form.FULL if is_full else Form.SHORT
        citation.further = [replace(citation, pages=(), decision=other) for other in others]
    elif earlier.work:
        if not _objects(found.get(earlier.work, ())):
            return None
    elif first.problem == "unlisted" and earlier.problem not in ("", "unlisted"):
        return None
    citation.decision = _lacking(first)
    return first.work


def _means_other_edition(citation: Citation, record: Work, library: Library) -> bool:
    """A short form with no year means the edition or volume that an earlier note described."""
    meant = citation.decision.work
    if not meant or meant in library or citation.said.year:
        return False
    return _objects(library.evidence(meant).get(record, ()))


def _objects(evidence: Iterable[Evidence]) -> bool:
    return any(e.field in _OBJECTIONS and e.verdict == Verdict.CONFLICTS for e in evidence)


def _in_a_row(said: Work, library: Library) -> list[Decision]:
    """Of "Lee 1990, 12; Roy 1991", if it is such a row of works."""
    pieces = said.text.split(";")[:_MOST_IN_A_ROW]
    if len(pieces) == 1 or is_published(said):
        return []
    found = (library.match(Work(piece.strip())) for piece in pieces)
    distinct = list({decision.work: decision for decision in found if decision.work}.values())
    return distinct if len(distinct) > 1 else []


def _lacking(decision: Decision) -> Decision:
    return decision._replace(problem="lacking") if decision.problem == "unlisted" else decision
