"""One document's citations, each with the entries that it stands for."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from refcrf.core.reference import Reference
from refcrf.documents.document import Document
from refcrf.documents.rewriting import end_of
from refcrf.works import Record, records_of
from refcrf.works.linking.author_year import is_next_in_row
from refcrf.works.linking.catalogue import Catalogue, Citation
from refcrf.works.linking.entries import Entry
from refcrf.works.linking.passages import Passage
from refcrf.works.linking.references import Cited, by_name, resolve
from refcrf.works.linking.styles import find_citations
from refcrf.works.linking.survey import Reach, Survey
from refcrf.works.merging import same_works


class Bibliography(NamedTuple):
    listed: Mapping[Entry, tuple[Reference, Record]]
    catalogue: Catalogue
    duplicates: Sequence[Sequence[Entry]]


class Linked:
    """`chosen` are the start events of the elements that may get links, or None for all."""

    def __init__(
        self,
        document: Document,
        references: Sequence[Reference],
        shared: Bibliography | None,
        chosen: Container[int] | None,
    ) -> None:
        self.document, self.shared, self.chosen = document, shared, chosen
        survey = self.survey = Survey(document)
        references = [
            reference
            for reference in references
            if reference.position in survey.listed or reference.position not in survey.apart
        ]
        records = records_of(map(_unlinked, references))
        read = {r.position: (r, record) for r, record in zip(references, records, strict=True)}
        self.entries = survey.entries(records)
        self.listed = {entry: read.pop(entry.event) for entry in self.entries}
        self.reach = Reach(survey, self.entries, shared and shared.catalogue)
        self.owns = [survey.entry_for(record.own or record).read() for _, record in read.values()]
        self.existing = self._existing_links()

        opaque = survey.listed.keys() | {
            event
            for event, pointers in survey.pointers.items()
            if event not in self.existing and event not in read and "".join(pointers)[:1] == "#"
        }
        self.passages = [
            Passage(document, unit, self.reach.at(unit.first_event), opaque)
            for unit in survey.units
        ]
        find_citations(self.passages, sum(bool(own.note) for own, _ in read.values()))
        inside = self._take_citations_in_references()
        self.cited = [
            Cited(*read[own.event], own, self.reach.at(own.event), inside[own.event])
            for own in self.owns
        ]
        for one in self.cited:
            one.targets = self._given_targets(one.reference)
            one.is_kept = bool(one.targets) or one.own.event in survey.kept
        if chosen is not None:
            self.passages = [own for own in self.passages if own.unit.first_event in chosen]

    def resolve_references(self) -> None:
        """Those that are not chosen have their say too, and are then dropped."""
        if self.cited:
            resolve(self.cited, {**self.listed, **(self.shared.listed if self.shared else {})})
        if self.chosen is not None:
            self.cited = [one for one in self.cited if one.own.event in self.chosen]

    def citations(self) -> Iterator[tuple[Passage, Citation]]:
        """Those outside any bibl."""
        return ((passage, own) for passage in self.passages for own in passage.citations)

    def duplicates(self) -> Iterator[Sequence[Entry]]:
        """Two chapters may each list a work, so entries are compared only within one's reach."""
        citing = {passage.catalogues[0] for passage, _ in self.citations()}
        citing |= {one.catalogues[0] for one in self.cited if one.catalogues}
        groups = defaultdict(list)
        works = same_works([record for _, record in self.listed.values()])
        for entry, work in zip(self.entries, works, strict=True):
            home = next((own for own in self.reach.at(entry.event) if own in citing), None)
            groups[work, home].append(entry)
        return (group for group in groups.values() if len(group) > 1)

    def _existing_links(self) -> dict[int, list[Entry]]:
        local = {entry.id: entry for entry in (*self.owns, *self.entries) if entry.id}
        shared = {entry.id: entry for entry in (self.shared.listed if self.shared else ())}

        def pointed(pointer: str) -> Entry | None:
            file, _, name = pointer.rpartition("#" if "#" in pointer else ":")
            return (None if file and "#" in pointer else local.get(name)) or shared.get(name)

        links = {
            event: list(filter(None, map(pointed, pointers)))
            for event, pointers in self.survey.pointers.items()
            if event not in self.survey.listed
        }
        return {event: entries for event, entries in links.items() if entries}

    def _given_targets(self, reference: Reference) -> list[Entry]:
        """By its own pointers, or by those of a ptr or ref in it."""
        events = range(reference.position, end_of(self.document, reference.position))
        return [entry for event in events for entry in self.existing.pop(event, ())]

    def _take_citations_in_references(self) -> Mapping[int, list[Citation]]:
        inside: dict[int, list[Citation]] = defaultdict(list)
        for passage in self.passages:
            citations, passage.citations = passage.citations, []
            for citation in citations:
                touched = passage.touched_by(citation)
                bibls = [stretch for stretch in touched if stretch.kind == "bibl"]
                for bibl in bibls:
                    taken, text = inside[bibl.event], passage.text
                    is_next = (
                        taken and citation.entries and is_next_in_row(text, taken[-1], citation)
                    )
                    if citation.name or is_next or _opens_clause(text[bibl.start : citation.start]):
                        taken.append(citation)
                if not bibls and not any(stretch.event in self.existing for stretch in touched):
                    passage.citations.append(by_name(citation))
        return inside


def _unlinked(reference: Reference) -> Reference:
    """So that a second run sees what the first did."""
    attributes = {name: value for name, value in reference.attributes.items() if name != "corresp"}
    return replace(reference, attributes=attributes)


def _opens_clause(before: str) -> bool:
    """Later in a reference, a name is that of an editor, or of a work under review."""
    return not re.search(r"[,:“«]|(?:\w{3}\W+){4}", before.rpartition(";")[2])
