"""All of one document's citations: the references, and the mentions in its running text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from refcrf.core.citation import Citation, Form
from refcrf.core.reference import Note, Reference
from refcrf.core.work import Work
from refcrf.documents.decisions import CHOSEN, NO_CITATION, NO_WORK, marks_in
from refcrf.documents.document import Document
from refcrf.documents.writing.rewriting import end_of
from refcrf.works.citations import Resolution
from refcrf.works.describing import Describer
from refcrf.works.describing.continued import with_whole_entries
from refcrf.works.libraries.library import Library
from refcrf.works.libraries.matching import match_entries
from refcrf.works.merging import same_works
from refcrf.works.notes.sigla import Declarations
from refcrf.works.survey import Survey
from refcrf.works.text.mention import Mention
from refcrf.works.text.passages import Passage, Stretch
from refcrf.works.text.styles import find_mentions


class Linked:
    """`chosen` are the start events of the elements that may get links, or None for all.

    The others have their say too, and are then dropped.
    """

    def __init__(
        self,
        document: Document,
        references: Sequence[Reference],
        library: Library | None = None,
        chosen: Container[int] | None = None,
        with_header: bool = False,
        elsewhere: Declarations | None = None,
    ) -> None:
        self.document, self.library, self.chosen = document, library, chosen
        survey = self.survey = Survey(document)
        in_header = [one for one in references if one.position in survey.apart]
        references = [
            reference
            for reference in references
            if reference.position in survey.listed or reference.position not in survey.apart
        ]
        self.resolution = Resolution(
            with_whole_entries(references), survey, library, elsewhere=elsewhere
        )
        self.reach, self.entries = self.resolution.reach, self.resolution.entries
        self.references = [one for one in self.resolution.citations if not one.is_entry]
        self.passages = self._passages()
        find_mentions(self.passages, sum(bool(one.note) for one in self.references))
        ranks = {call.event: rank for rank, call in survey.calls.items()}
        self.mentions = [
            citation
            for passage in self.passages
            for mention in passage.mentions
            for citation in _citations(passage, mention, ranks.get(passage.unit.first_event))
        ]
        self.resolution.resolve([one for one in self.mentions if one.note])
        self.mentions = self._with_given_links(self.mentions)
        self.matches = self._matches(in_header, library, with_header) if library else []
        """The citations of the library that the entries, and the header's references, are."""
        if chosen is not None:
            self.references = [one for one in self.references if one.position in chosen]
            self.mentions = [one for one in self.mentions if one.position in chosen]

    @property
    def citations(self) -> list[Citation]:
        """All but the entries themselves."""
        in_references = (each for one in self.references for each in (one, *one.further))
        return [*in_references, *self.mentions, *self.matches]

    def duplicates(self) -> Iterator[list[Work]]:
        """Two chapters may each list a work, so entries are compared only within one's reach."""
        places = (one.position for one in (*self.references, *self.mentions))
        citing = {lists[0] for lists in map(self.reach.at, places) if lists}
        groups = defaultdict(list)
        for entry, work in zip(self.entries, same_works(self.entries), strict=True):
            home = next((one for one in self.reach.at(entry.position) if one in citing), None)
            groups[work, home].append(entry.said)
        return (group for group in groups.values() if len(group) > 1)

    def _matches(
        self, in_header: Sequence[Reference], library: Library, with_header: bool
    ) -> list[Citation]:
        """Those of a manuscript's description count always, since that stands in the header."""
        survey, describer = self.survey, Describer()
        wanted = survey.of_manuscripts | (survey.listed.keys() if with_header else set())
        entries = [
            e for e in self.entries if e.position not in survey.apart or e.position in wanted
        ]
        entries += (
            describer.describe(reference)
            for reference in in_header
            if reference.position in wanted and reference.position not in survey.listed
        )
        chosen = (one for one in entries if self.chosen is None or one.position in self.chosen)
        return match_entries(chosen, library, survey.ids)

    def _passages(self) -> list[Passage]:
        survey, attributes = self.survey, self.document.attributes
        references = {one.position for one in self.references}
        works = {one.said.id for one in self.resolution.citations}
        # A ref that points to something else, such as a note or a figure, cites nothing.
        opaque = survey.listed.keys() | {
            event
            for event, pointers in survey.pointers.items()
            if event not in references
            and all(
                to[:1] == "#" and to[1:] in survey.ids and to[1:] not in works for to in pointers
            )
        }
        opaque |= {
            event
            for event, given in attributes.items()
            if event not in references and marks_in(given) & {NO_CITATION, NO_WORK}
        }
        return [
            Passage(self.document, unit, self.reach.at(unit.first_event), opaque)
            for unit in survey.units
        ]

    def _with_given_links(self, mentions: list[Citation]) -> list[Citation]:
        """In place of what was inferred for the same words."""
        inferred = defaultdict(list)
        for mention in mentions:
            inferred[mention.position].append(mention)
        places = {
            stretch.event: (passage, stretch)
            for passage in self.passages
            for stretch in passage.stretches
            if stretch.event in self.survey.pointers
        }
        starts, given = [one.position for one in self.resolution.citations], []
        for event, pointers in self.survey.pointers.items():
            at = bisect_left(starts, event + 1) - 1
            if at >= 0 and event < end_of(self.document, starts[at]):
                continue  # it is a reference's own
            citation = self._given(event, *places.get(event, (None, None)))
            found = [one.decision for one in inferred[event]]
            decisions = self.resolution.targets.decisions(citation, pointers, found)
            is_citation = found or citation.attributes.get("type", "").startswith("bibl")
            decisions = [one for one in decisions if one.work or is_citation]
            if found and not decisions:  # it points out of the file, which is left as it is
                decisions = [one._replace(is_given=True) for one in found]
            elif 0 < len(decisions) < len(found) and CHOSEN not in marks_in(citation.attributes):
                decisions += [one for one in found if not one.work]  # a range with a gap
            given += [replace(citation, decision=decision) for decision in decisions]
        return [*(one for one in mentions if one.position not in self.survey.pointers), *given]

    def _given(self, event: int, passage: Passage | None, stretch: Stretch | None) -> Citation:
        attributes, pointers = self.document.attributes[event], self.survey.pointers[event]
        if passage and stretch:
            citation = _at(passage, stretch.start, stretch.end)
        else:
            citation = Citation(Work(file=self.document.name, line=self.survey.lines[event]))
        citation.form, citation.position, citation.element = Form.SHORT, event, "ref"
        citation.attributes, citation.pointers = attributes, pointers
        return citation


def _citations(passage: Passage, mention: Mention, rank: int | None) -> Iterator[Citation]:
    """None for a mention inside a reference, which is read as a whole."""
    touched = passage.touched_by(mention)
    if any(stretch.kind == "bibl" for stretch in touched):
        return
    citation = _at(passage, mention.start, mention.end, mention.name)
    if touched:
        citation.position, citation.element = touched[-1].event, "ref"
    if rank:
        citation.note = Note(rank, str(rank), passage.text, mention.start, mention.end)
    yield from (replace(citation, decision=decision) for decision in mention.decisions)


def _at(passage: Passage, start: int, end: int, name: str = "") -> Citation:
    text = " ".join(f"{name} {passage.text[start:end]}".split())
    said = Work(text, file=passage.document.name, line=passage.line_at(start))
    position = passage.unit.first_event
    return Citation(
        said, Form.SHORT, position=position, element="", passage=passage.text, start=start, end=end
    )
