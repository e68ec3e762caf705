"""Finds the citations that are of one work, in one file or in several, and gives each work once."""

from collections.abc import Sequence
from dataclasses import replace

from refcrf.core.citation import Citation, Decision, Evidence, Form, Verdict
from refcrf.core.spelling import keys
from refcrf.core.work import Scope, Work
from refcrf.works.resolver import Index, Terms, decide, full_evidence
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.full import signs_in
from refcrf.works.resolver.terms import page_span

# This keeps the comparisons of each description to a fixed number, however long the list.
_MOST_FORMS_OF_A_WORK = 6


def same_works(citations: Sequence[Citation]) -> list[int]:
    """For each, the place of the first that is of the same work. What is resolved stays so."""
    works = _Works()
    # The fullest come first, so that a vague one meets every work that it might be.
    described = [one for one in citations if one.form == Form.FULL and not one.decision.work]
    found = {one.said: works.add(one) for one in sorted(described, key=lambda c: -_fullness(c)[0])}
    meant = (one.decision.work or one.said for one in citations)
    firsts: dict[Work, int] = {}
    return [firsts.setdefault(found.get(work, work), at) for at, work in enumerate(meant)]


class _Works:
    """Each work is known by its first description."""

    def __init__(self) -> None:
        self.index = Index()
        self.first: dict[Work, Work] = {}
        self.forms: dict[Work, list[Terms]] = {}
        self.by_text: dict[tuple[object, ...], Work] = {}

    def add(self, citation: Citation) -> Work:
        said = citation.said
        names = tuple(name.surname for name in said.creators if name.surname not in said.text)
        text = (
            names,
            " ".join(keys(said.text)),
            *signs_in(said.text),
            *said.identifiers,
            said.year,
        )
        # A bare page number may stand beside any pointer, and a record has no text.
        if text in self.by_text and said.text and (said.title or said.names or said.identifiers):
            return self.by_text[text]
        terms = Terms(said, in_note=bool(citation.note))
        work = self.by_text[text] = self.first[said] = self._same(terms) or said
        if len(forms := self.forms.setdefault(work, [])) < _MOST_FORMS_OF_A_WORK:
            forms.append(terms)
            self.index.add(terms)
        return work

    def _same(self, terms: Terms) -> Work | None:
        near = dict.fromkeys(self.first[other.work] for other in self.index.like(terms))
        evidence = {work: self._evidence(terms, work) for work in near}
        decision = decide(evidence)
        if decision.problem != "ambiguous":
            return decision.work
        # The rivals may be one work, whose first forms were too unlike.
        best, *others = (one.work for one in decision.candidates if log_odds(one.evidence) > 0)
        rivals = [
            work for work in others if log_odds(self._evidence(self.forms[work][0], best)) < 0
        ]
        return decide({work: evidence[work] for work in (best, *rivals)}).work

    def _evidence(self, terms: Terms, work: Work) -> list[Evidence]:
        """That of its likest form, unless a fact of another rules it out."""
        found = sorted((full_evidence(terms, form) for form in self.forms[work]), key=log_odds)
        faults = (e for items in found for e in items if e.verdict == Verdict.CONFLICTS)
        facts = (fault for fault in faults if fault.field not in ("title", "name"))
        return list(dict.fromkeys([*found[-1], *facts]))


def _fullness(citation: Citation) -> tuple[int, int]:
    """The fields that it has, and then forenames before initials."""
    work = citation.said
    fields = (
        work.names, work.title, work.host, work.edition, work.places, work.publishers, work.year,
        work.volume, work.issue, work.series, work.extent, work.identifiers, work.genre,
        work.editions, work.translated_title, work.shelfmark, work.pages and not citation.note,
        len({name.role for name in work.names}) > 1,
    )  # fmt: skip
    names = sum(len(name.text) for name in work.names)
    return sum(map(bool, fields)), names + len(work.title) + len(work.host)


def by_work(citations: Sequence[Citation]) -> list[list[Citation]]:
    """The full descriptions of each work: first its entry, or else its fullest citation.

    A work stands where a list first has it, or else where a note first cites it.
    """
    groups: dict[int, list[Citation]] = {}
    for citation, first in zip(citations, same_works(citations), strict=True):
        if citation.form == Form.FULL:
            groups.setdefault(first, []).append(citation)

    def place(group: list[Citation]) -> int:
        return next((citation for citation in group if citation.is_entry), group[0]).index

    return [
        sorted(group, key=lambda one: (one.is_entry, _fullness(one)), reverse=True)
        for group in sorted(groups.values(), key=place)
    ]


def merged(group: Sequence[Citation]) -> Citation:
    """The first, with any id or kind of identifier that only the others have."""
    best, work = group[0], replace(group[0].said)
    # A chapter that is linked to its book has nothing to add to the book.
    group = [one for one in group if one.said.is_part <= best.said.is_part]
    for other in group[1:]:
        work.identifiers = work.identifiers_with(other.said)
    work.id = next((one.said.id for one in group if one.said.id), "")
    work.pages = _extent(group)
    return replace(best, said=work, pages=(), decision=Decision(), further=())


def _extent(group: Sequence[Citation]) -> Scope | None:
    """An entry's pages. A note may give those that it cites, so its range must hold all others."""
    if group[0].is_entry:
        return next((one.said.pages for one in group if one.is_entry and one.said.pages), None)
    paged = [one.said.pages for one in group if one.said.pages]
    spans = list(filter(None, map(page_span, paged)))
    whole = (min(spans)[0], max(last for _, last in spans)) if spans else None
    return next((pages for pages in paged if page_span(pages) == whole), None)
