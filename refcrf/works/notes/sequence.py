"""Resolves the references of notes and sentences one after another, as a reader would."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from refcrf.core import languages
from refcrf.core.citation import Citation, Decision, Evidence, Form, Verdict
from refcrf.core.name import Name
from refcrf.core.reference import Reference
from refcrf.core.text import Range
from refcrf.core.work import Work
from refcrf.works.bibliography import Bibliography
from refcrf.works.notes import forms
from refcrf.works.notes.calls import Call
from refcrf.works.notes.candidates import Candidates
from refcrf.works.notes.context import Context
from refcrf.works.notes.sigla import Declarations, declared_in
from refcrf.works.resolver import (
    Clues,
    decide,
    read_clues,
    titles_in,
)
from refcrf.works.resolver.clues import Phrase, patterns
from refcrf.works.resolver.words import words
from refcrf.works.text.author_year import author_year_citations, opening_row

_FROM_SENTENCE = Evidence("name taken from the sentence", Verdict.NEAR, -0.6)
_BARE = Evidence("no word says that it is the same", Verdict.NEAR, -2.3)
_MOST_FORMS_OF_A_WORK = 3


class Reader:
    """It knows the works that the notes so far have described or declared."""

    def __init__(
        self, calls: Mapping[int, Call], given: Declarations, *, marks_titles: bool
    ) -> None:
        self.context = Context(calls)
        self.candidates, self.marks_titles = Candidates(self.context, given), marks_titles
        self.declared: dict[Work, list[str]] = {}
        self.described_again: set[Work | None] = set()
        self.forms = Counter[Work]()
        self.creators: Sequence[Name] = ()
        """Those whom an "Id." would stand for."""

    def read(
        self, citation: Citation, reference: Reference, lists: Sequence[Bibliography]
    ) -> tuple[list[Citation], Clues]:
        """Sets the citation's form and decision. One element may turn out to cite several works."""
        text = reference.text.replace("\xa0", " ").replace("\u202f", " ")
        titles = titles_in(text, reference.typography)
        clues = read_clues(text, titles)
        clues.marks_titles = self.marks_titles
        if clues.same_author and not clues.is_ibid:
            if not citation.said.creators:
                citation.said.names = [*self.creators, *citation.said.names]
            surnames = " ".join(name.surname for name in citation.said.creators[:1])
            clues.phrases[:0] = [Phrase(words(surnames), False)] * bool(surnames)
        if clues.is_ibid or _is_bare(clues):
            citation.form = Form.IBID
            citation.decision = self._repeated(citation, clues, lists)
            return [citation], clues
        if case := self.context.in_reports(clues):
            return _citing(citation, [decide(case)]), clues
        found = self._described(citation, clues, titles, lists)
        return [*found, *(self._further(citation, titles, lists) if len(found) == 1 else ())], clues

    def remember(self, citation: Citation, clues: Clues, sequel: str) -> None:
        """Once its decision is final. `sequel` is the text up to the next reference."""
        said, work = citation.said, citation.decision.work
        if citation.form == Form.FULL:
            self.described_again.add(work)
        is_part = said.is_part or forms.is_part_of_cited_work(clues)
        says_more = said.date or is_part or work not in self.candidates.listed
        if citation.form == Form.FULL and says_more:
            self.forms[work or said] += 1
            if self.forms[work or said] <= _MOST_FORMS_OF_A_WORK:
                self.candidates.add(said, work or said)
        # An archive's siglum is not that of the one paper which is cited from it.
        if citation.form != Form.IBID and (work or said.type != "manuscript"):
            sigla = declared_in(f"{said.text} {sequel}", said)
            if sigla and not work:
                citation.form, said.sigla = Form.FULL, sigla
            if sigla:
                self.declared.setdefault(work or said, []).extend(sigla)
                self.candidates.add(replace(work or said, sigla=sigla), work or said)
        self.context.add(citation, work or (None if citation.is_short else said), clues.page)
        if citation.form != Form.SCRAP:
            self.creators = [name._replace(of_host=False) for name in citation.work.creators]
        for other in citation.further:
            self.context.add(other, other.decision.work, "")

    def introduce(self, record: Work | None) -> None:
        """Once a library's record is cited, a later "op. cit." may mean it."""
        if record and record not in self.candidates.described:
            self.candidates.add(record, record)

    def _repeated(
        self, citation: Citation, clues: Clues, lists: Sequence[Bibliography]
    ) -> Decision:
        """Of "ibid.", or of pages or "op. cit." with no name."""
        before = self.context.just_before(citation, clues)
        if clues.is_ibid:
            return decide(before)
        named = self.context.named_in_sentence(citation) if clues.is_earlier else []
        is_same = any(name.surname in named for work in before for name in work.creators[:1])
        if clues.is_earlier and not named and all(work.creators for work in before):
            named = list(filter(None, [self.context.name_at_call(citation)]))
        if named and not is_same:
            by_name = replace(clues, text=named[0], phrases=[Phrase(words(named[0]), False)])
            return self.candidates.short(citation, by_name, lists, [_FROM_SENTENCE])
        return decide({work: [*items, _BARE] for work, items in before.items()})

    def _described(
        self,
        citation: Citation,
        clues: Clues,
        titles: Sequence[Range],
        lists: Sequence[Bibliography],
    ) -> list[Citation]:
        said = citation.said
        is_part = forms.is_part_of_cited_work(clues)
        is_published = forms.is_published(said) and not forms.has_short_shape(said, clues)
        decision = (
            self.candidates.full(said, lists)
            if said.title and (is_published or said.date)
            else None
        )
        if decision and decision.work:
            citation.decision = decision
            return [citation]
        is_full = is_published and bool(said.title) and bool(titles or not self.marks_titles)
        row = _by_author_and_year(citation, lists, is_full=is_full)
        if any(one.work for one in row):
            return _citing(citation, row)
        is_compared = decision and any(
            item.field == "title" and item.verdict != Verdict.CONFLICTS
            for candidate in decision.candidates
            for item in candidate.evidence
        )
        if not (decision and is_compared and is_published):
            if is_published:
                clues.year = clues.year or said.year
            short = self.candidates.short(
                citation, clues, lists, needs_title=is_published or is_part
            )
            decision = short if short.candidates or not decision else decision
        if row and not decision.work:
            return _citing(citation, row)
        if not decision.work and decision.problem == "unlisted":
            wholes = (
                self.candidates.container(citation, whole, lists)
                for whole in _wholes(said, clues, titles)
            )
            decision = next(filter(None, wholes), decision)
        citation.decision = decision
        if decision.work:
            is_fuller = bool(said.title and said.names and titles) and not decision.work.names
            is_fuller = is_fuller and decision.work not in self.candidates.listed
            citation.form = Form.FULL if is_published or is_fuller or is_part else Form.SHORT
        elif decision.problem == "ambiguous" and not is_published:
            citation.form = Form.SHORT
        else:
            marks = self.marks_titles
            citation.form = forms.form_of_unresolved(said, clues, titles, marks_titles=marks)
        return [citation]

    def _further(
        self, citation: Citation, titles: Sequence[Range], lists: Sequence[Bibliography]
    ) -> Iterator[Citation]:
        """Short forms after a semicolon, in an element that a person has marked so."""
        text = citation.text
        for start in (at + 1 for at, sign in enumerate(text) if sign == ";"):
            clues = read_clues(text, titles, start)
            if clues.phrases and clues.is_located:
                decision = self.candidates.short(citation, clues, lists)
                if decision.work and decision.work is not citation.decision.work:
                    yield replace(citation, form=Form.SHORT, pages=(), decision=decision)


def _wholes(said: Work, clues: Clues, titles: Sequence[Range]) -> Iterator[Clues]:
    """What it says of its container: as that is labelled, and as it stands after "in"."""
    if said.host:
        year = "" if said.in_journal else said.year
        yield replace(read_clues(said.host, [(0, len(said.host))]), year=year)
    within = patterns().within.search(clues.text)
    if (
        within
        and (whole := read_clues(clues.text, titles, within.end())).is_located | whole.is_ibid
    ):
        yield whole


def _is_bare(clues: Clues) -> bool:
    """ "Op. cit." or "p. 12", with nothing that tells a work. A mere number may be anything."""
    is_pages = clues.page and clues.text[clues.start].isalpha()
    is_pages = is_pages and clues.end >= len(clues.text.rstrip(" ."))
    # "Supra, p. 12" is a page of the text itself.
    is_own = languages.regex("above").match(clues.text, clues.start)
    tells = clues.phrases or clues.note or clues.year or is_own
    return not tells and bool(clues.is_earlier or is_pages)


def _by_author_and_year(
    citation: Citation, lists: Sequence[Bibliography], *, is_full: bool
) -> list[Decision]:
    """For each entry that it names as running text would.

    In a full reference a name and a year may be an editor's, unless they have their own brackets.
    """
    text = citation.text
    found = list(author_year_citations(text, lists, is_note=True)) if lists else []
    row = [] if is_full else opening_row(text, found)
    for mention in found:
        is_dated = languages.regex("month").search(text, mention.start, mention.end)
        is_cited = text[mention.start - 1 : mention.start] == "(" or not (is_full or is_dated)
        row += [mention] * (is_cited and mention.is_linked and mention not in row)
    decisions = [decision for mention in row for decision in mention.decisions]
    return decisions if any(decision.candidates for decision in decisions) else []


def _citing(citation: Citation, decisions: Sequence[Decision]) -> list[Citation]:
    first, *others = sorted(decisions, key=lambda decision: not decision.work)
    citation.form, citation.decision = Form.SHORT, first
    return [citation, *(replace(citation, pages=(), decision=other) for other in others)]
