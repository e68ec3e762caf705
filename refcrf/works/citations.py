"""A document's references as citations, each with the decision on which work it means."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import merge
from itertools import pairwise

from refcrf.core.citation import Citation, Decision, Form
from refcrf.core.reference import Reference
from refcrf.core.work import Work
from refcrf.documents.decisions import NO_CITATION, NO_WORK, marks_in
from refcrf.documents.document import Document, read_document
from refcrf.works.citation_fields import take_field_data
from refcrf.works.describing import Describer
from refcrf.works.describing.authors_above import authors_of_group, names_above
from refcrf.works.given import Targets
from refcrf.works.libraries.library import Library
from refcrf.works.libraries.matching import match_citation, pointers_of
from refcrf.works.notes import forms
from refcrf.works.notes.in_lists import PointersInList
from refcrf.works.notes.sequence import Reader
from refcrf.works.notes.sigla import Declarations, expand_abbreviations, sigla_of_entry
from refcrf.works.resolver import titles_in
from refcrf.works.survey import Reach, Survey

_LONGEST_SEQUEL = 200
_CONTEXT = re.compile(r"<(?:[^\s<>:]+:)?(?:note|p|cit|label)[ >]")


def citations_of(
    references: Iterable[Reference],
    document: Document | None = None,
    library: Library | None = None,
    start: int = 0,
    elsewhere: Declarations | None = None,
) -> list[Citation]:
    """One for each of a document's references, which must come in order.

    Without the `document`, all that stands outside notes is taken for one list. The
    `library` is asked after the document's lists. The indexes count from `start`.
    `elsewhere` is what the other files of a run declare.
    """
    return resolution_of(list(references), document, library, start, elsewhere).citations


def resolution_of(
    references: Sequence[Reference],
    document: Document | None,
    library: Library | None = None,
    start: int = 0,
    elsewhere: Declarations | None = None,
) -> "Resolution":
    survey = None
    # A bare list has no context to give, and the survey would take as long as all the rest.
    if document and _CONTEXT.search(document.xml):
        survey = Survey(read_document(document.name, document.data), with_passages=False)
    resolution = Resolution(references, survey, library, start, elsewhere)
    resolution.resolve()
    if document:
        take_field_data(resolution.citations, document)
    return resolution


class Resolution:
    """It describes the entries at once. `resolve` then reads the other references in order."""

    def __init__(
        self,
        references: Sequence[Reference],
        survey: Survey | None,
        library: Library | None = None,
        start: int = 0,
        elsewhere: Declarations | None = None,
    ) -> None:
        self.references, self.survey = references, survey
        in_list = Describer()
        self._last_entry: Work | None = None
        self.in_list: set[Citation] = set()
        """Those that stand in a list, but only point back to one of its entries."""
        self.citations = [self._described(reference, in_list) for reference in references]
        for index, citation in enumerate(self.citations, start):
            citation.index = index
        self.entries = [citation for citation in self.citations if citation.is_entry]
        self.declared = Declarations(abbreviations=survey.abbreviations if survey else {})
        """What this file declares."""
        self.given = self._given(elsewhere or Declarations())
        expand_abbreviations(self.given.abbreviations, [entry.said for entry in self.entries])
        self.declared.sigla = {
            one.said: [*one.said.sigla] for one in self.entries if one.said.sigla
        }
        self.reach = Reach(survey, self.entries, [library] if library else [])
        self.library = library

    def _given(self, elsewhere: Declarations) -> Declarations:
        file = self.references[0].file if self.references else ""
        sigla = {work: found for work, found in elsewhere.sigla.items() if work.file != file}
        return Declarations(sigla, elsewhere.abbreviations | self.declared.abbreviations)

    def _described(self, reference: Reference, in_list: Describer) -> Citation:
        """Only an entry is described for good: what "Id." means in a note is not known yet."""
        survey, at = self.survey, reference.position
        is_entry = at in survey.listed if survey else not reference.note
        above = None
        if is_entry and survey and at in survey.above:
            above = names_above(survey.above[at])
            in_list.before, in_list.repeated = above, ()
        citation = (in_list if is_entry else Describer()).describe(reference)
        said, note = citation.said, reference.note
        if is_entry and survey:
            said.names = [*authors_of_group(said, above, self._last_entry), *said.names]
            in_list.before, self._last_entry = said.creators, said
        citation.is_entry = is_entry and not forms.only_points_back(reference.text)
        if is_entry and not citation.is_entry:
            self.in_list.add(citation)
        if survey:
            said.id = said.id or reference.attributes.get(survey.id_attribute, "")
        if citation.is_entry:
            marked = (*survey.sigla.get(at, ()), survey.listed[at][2]) if survey else ()
            said.sigla = sigla_of_entry(said, marked)
        else:
            place = note[2:] if note else (reference.text, 0, len(reference.text))
            citation.passage, citation.start, citation.end = place
        return citation

    def resolve(self, mentions: Sequence[Citation] = ()) -> None:
        """`mentions` are the citations in the prose of notes, which an "ibid." may mean too."""
        survey, pairs = self.survey, list(zip(self.citations, self.references, strict=True))
        citing = [pair for pair in pairs if not pair[0].is_entry]
        self.targets = Targets(self.citations, self.library, survey.ids if survey else None)
        self.targets.learn_prefixes(to for one in self.citations for to in self._pointers(one))
        listed = {entry.said for entry in self.entries}
        if not citing:
            return
        marked = sum(bool(titles_in(r.text, r.typography)) for _, r in citing)
        reader = Reader(
            survey.calls if survey else {},
            self.given,
            marks_titles=2 * marked > len(citing),
        )
        describer, in_list = Describer(), PointersInList(self.citations)
        following = {a: b for (a, _), (b, _) in pairwise(citing)}
        in_prose = [(mention, None) for mention in mentions]
        for citation, reference in merge(citing, in_prose, key=lambda pair: _order(pair[0])):
            if reference is None:
                reader.context.add(citation, citation.decision.work, "")
                continue
            if forms.may_repeat_author(reference.text):
                describer.before, describer.repeated = reader.creators, ()
                citation.said.names = describer.describe(reference).said.names
            lists = [one for one in self.reach.at(citation.position) if one is not self.library]
            if citation in self.in_list:
                lists = in_list.before(citation, reader.context)
            found, clues = reader.read(citation, reference, lists)
            citation.further = found[1:]
            if self.library and citation.decision.work not in listed:
                reader.introduce(match_citation(citation, self.library))
            self._follow_markup(citation)
            reader.remember(citation, clues, _sequel(citation, following.get(citation)))
        self.declared.sigla |= reader.declared
        self._finish([citation for citation, _ in citing], reader)

    def _pointers(self, citation: Citation) -> list[str]:
        """Those that may lead to the library."""
        return pointers_of(citation, self.library) if self.library else []

    def _follow_markup(self, citation: Citation) -> None:
        """What the file or a person says stands, whatever was inferred."""
        given, marks = citation.attributes, marks_in(citation.attributes)
        if NO_WORK in marks or NO_CITATION in marks:
            citation.decision, citation.further = Decision(is_given=True), ()
            citation.form = Form.SCRAP if NO_CITATION in marks else citation.form
            return
        stated = f"{given.get('corresp', '')} {given.get('sameAs', '')}".split()
        # Beside the title of a part, a ptr may as well mean the containing book.
        inner = () if citation.said.level == "article" else citation.pointers
        inferred = [each.decision for each in (citation, *citation.further)]
        outward = filter(self.targets.is_outward, self._pointers(citation))
        decisions = self.targets.decisions(citation, [*stated, *inner, *outward], inferred)
        if not decisions and inner and self.survey and citation.position in self.survey.kept:
            citation.form, decisions = Form.SHORT, [Decision(is_given=True)]  # out of the file
        elif not decisions and stated:
            decisions = [citation.decision._replace(problem="", is_given=True)]
        if decisions:
            if decisions[0].work and not forms.is_published(citation.said):
                is_bare = citation.form == Form.SCRAP or not citation.decision.work
                citation.form = Form.SHORT if is_bare and not citation.is_short else citation.form
            citation.decision = decisions[0]
            citation.further = [replace(citation, pages=(), decision=d) for d in decisions[1:]]

    def _finish(self, citing: Sequence[Citation], reader: Reader) -> None:
        firsts = [c for c in citing if c.form == Form.FULL and not c.decision.work]
        dated = sum(bool(c.said.date) for c in (*firsts, *self.entries))
        forms.mark_orphans([c for c in firsts if c.said not in reader.described_again], dated)
        for citation in citing:
            said = citation.said
            if citation.is_short and said.pages:
                citation.pages, said.pages = [said.pages, *citation.pages], None
            is_new = citation.form == Form.FULL and not self.reach.at(citation.position)
            is_quiet = is_new or citation.form == Form.SCRAP
            if is_quiet and not (citation.decision.work or citation.decision.is_given):
                citation.decision = Decision()


def _order(citation: Citation) -> tuple[int, int]:
    """References outside notes keep their own order."""
    return (citation.note.rank, citation.start) if citation.note else (0, 0)


def _sequel(citation: Citation, following: Citation | None) -> str:
    """The words of its note up to the next reference."""
    end = citation.end + _LONGEST_SEQUEL
    if following and following.note and citation.note and following.note.rank == citation.note.rank:
        end = min(end, following.start)
    return citation.passage[citation.end : end]
