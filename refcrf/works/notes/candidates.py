"""The works that a note may mean: those of the lists, of earlier notes, and of other files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from refcrf.core.citation import Citation, Decision, Evidence, Verdict
from refcrf.core.work import Work
from refcrf.core.years import years
from refcrf.works.bibliography import Bibliography
from refcrf.works.notes.context import Context, Findings, evidence
from refcrf.works.notes.sigla import Declarations
from refcrf.works.resolver import (
    Clues,
    Index,
    Terms,
    decide,
    full_evidence,
    read_clues,
    short_evidence,
)
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.full import dates_differ
from refcrf.works.resolver.short import labelled_evidence, shelf_numbers

Compare = Callable[[Index], Iterable[tuple[Terms, list[Evidence]]]]

_LISTED_IN_FULL = Evidence("in the list", Verdict.AGREES, 2.5)
"""A list is meant to have what the notes cite, so a detail may differ."""
_IN_LISTED_WORK = Evidence("only its container is listed", Verdict.AGREES, -0.5)
_EXPANDED = Evidence("abbreviation", Verdict.AGREES, 1)
_UNPUBLISHED = ("manuscript", "document")


class Candidates:
    def __init__(self, context: Context, given: Declarations) -> None:
        self.context, self.abbreviations = context, given.abbreviations
        self.elsewhere = dict(given.as_works())
        """The sigla of other files, which count where this one has no better."""
        self.sigla_elsewhere = Index(self.elsewhere)
        self.described = Index()
        self.same_as: dict[Work, Work] = {}
        """For a further description or a siglum in the index, the work that it stands for."""
        self.listed: set[Work] = set()

    def add(self, description: Work, work: Work) -> None:
        if work.creators and not description.creators and not description.is_part:
            # Or else any other author's name could stand before its title.
            description = replace(description, names=[*work.creators, *description.names])
        self.described.add(Terms(description, in_note=True))
        self.same_as[description] = work

    def full(self, said: Work, lists: Sequence[Bibliography]) -> Decision:
        terms = Terms(said, in_note=True)

        def compare(index: Index) -> Iterator[tuple[Terms, list[Evidence]]]:
            return ((other, full_evidence(terms, other)) for other in index.like(terms))

        return _first_fitting(map(decide, self._findings(compare, lists, [_LISTED_IN_FULL])))

    def container(
        self, citation: Citation, clues: Clues, lists: Sequence[Bibliography]
    ) -> Decision | None:
        """A chapter of a listed book, or an article of a newspaper that is listed as a whole.

        A letter, or a piece with no author or date, is no work of its own. So its edition may also
        be one that only the notes cite.
        """
        said = citation.said
        is_letter = any(year.day for year in years(clues.text[: clues.start]))
        if clues.is_ibid:
            before = self.context.just_before(citation, clues).items()
            wholes = {
                work: [*items, _IN_LISTED_WORK]
                for work, items in before
                if is_letter or (work in self.listed and not work.is_part)
            }
            return decision if (decision := decide(wholes)).work else None
        for bibliography in lists:
            decision = decide(
                {
                    whole.work: [*short_evidence(clues, whole), _IN_LISTED_WORK]
                    for whole in bibliography.index.with_words(clues.keys)
                    if not (whole.work.title and whole.work.is_part)
                    and not (said.in_journal and whole.creators and not whole.work.sigla)
                }
            )
            if decision.work:
                self.listed.add(decision.work)
                return decision
        if citation.pointers:
            return None  # the markup says which work holds it, which may be none of the notes'
        if (is_letter and clues.is_located) or not (said.names or said.date or said.in_journal):
            decision = self.short(replace(citation, said=Work()), clues, ())
            return decision if decision.work and (is_letter or not decision.work.is_part) else None
        return None

    def short(
        self,
        citation: Citation,
        clues: Clues,
        lists: Sequence[Bibliography],
        further: Sequence[Evidence] = (),
        *,
        needs_title: bool = False,
    ) -> Decision:
        context, said = self.context, citation.said
        is_shelved, cited = bool(shelf_numbers(said)), Terms(said)
        numbers = [clues.note, *citation.pointers]
        in_note = [work for number in numbers if number for work in context.in_note(number)]
        openings = (clues.text[clues.start : word.end] for word in clues.words[3::-1])
        expansion = next(filter(None, map(self.abbreviations.get, openings)), "")
        readings = [clues]
        if expansion:
            readings.append(replace(read_clues(expansion), page=clues.page, volumes=clues.volumes))

        def compare(index: Index) -> Iterator[tuple[Terms, list[Evidence]]]:
            for reading in readings:
                noted = [index.terms[work] for work in in_note if work in index]
                for terms in dict.fromkeys([*index.with_words(reading.keys), *noted]):
                    items = short_evidence(reading, terms) + [_EXPANDED] * (reading is not clues)
                    fields = {item.field for item in items}
                    if "acronym" in fields and (is_shelved or (expansion and reading is clues)):
                        continue  # it is an archive's, or declared to be something else
                    if "siglum" in fields and is_shelved and self._is_archive(terms.work):
                        continue
                    if fields & {"siglum", "acronym"}:
                        yield terms, items
                    elif ("title" in fields or not needs_title) and _may_hold(terms, cited):
                        yield (
                            terms,
                            items + (labelled_evidence(cited, terms) if needs_title else []),
                        )

        def decisions() -> Iterator[Decision]:
            for found in self._findings(compare, lists, evidence("in the list")):
                if not any(log_odds(items) > -1 for items in found.values()):
                    for work in context.named_nearby(clues, in_note):
                        named = evidence("name beside its first citation")
                        found[work] = [*named, *short_evidence(_unnamed(clues), Terms(work))]
                context.add_authors_of_sentence(found, citation)
                context.add_to(found, citation, clues, in_note)
                yield decide({work: [*items, *further] for work, items in found.items()})

            if self.elsewhere:
                yield decide({self.elsewhere[t.work]: e for t, e in compare(self.sigla_elsewhere)})

        return _first_fitting(decisions())

    def _is_archive(self, work: Work) -> bool:
        """Of what a note has given a siglum, which is now cited with a shelfmark."""
        is_unlisted = work in self.same_as and self.same_as[work] not in self.listed
        return is_unlisted and not (work.date or work.names)

    def _findings(
        self, compare: Compare, lists: Sequence[Bibliography], in_list: Sequence[Evidence]
    ) -> Iterator[Findings]:
        """The evidence for the works of the earlier notes, together with each list in turn."""
        in_notes = [(self.same_as[terms.work], items) for terms, items in compare(self.described)]
        for index in [bibliography.index for bibliography in lists] or [Index()]:
            listed = [(terms.work, items) for terms, items in compare(index)]
            self.listed.update(work for work, _ in listed)
            entries = {work: log_odds(items) for work, items in listed}
            found: Findings = {}
            pairs = sorted([*listed, *in_notes], key=lambda p: (log_odds(p[1]), -p[0].line))
            for work, items in pairs:
                if work in index:
                    # A looser form in a note must not hide what the entry itself rules out.
                    if not _is_ruled_out(work, listed) or log_odds(items) == entries[work]:
                        found[work] = [*items, *in_list]
                elif work not in self.listed:
                    found[work] = list(items)
            yield dict(reversed(found.items()))


def _is_ruled_out(work: Work, listed: Sequence[tuple[Work, list[Evidence]]]) -> bool:
    faults = (item for entry, items in listed if entry is work for item in items)
    return any(e.field in ("volume", "year") and e.verdict == Verdict.CONFLICTS for e in faults)


def _may_hold(terms: Terms, cited: Terms) -> bool:
    """Two papers of a collection, or two issues of a journal, differ in nothing but numbers."""
    work, said = terms.work, cited.work
    if work.type == "case" and work.volume and said.volume and work.host == said.host:
        return work.volume.text == said.volume.text
    are_named_cases = all(one.type == "case" and one.title for one in (work, said))
    if are_named_cases and not any(map(terms.mentions, cited.title)):
        return False
    are_articles = all(one.in_journal and one.year for one in (work, said))
    # A list may have a journal as a whole, with a span of years.
    if are_articles and said.year not in terms.printed and (terms.in_note or work.creators):
        return bool(terms.volume) and cited.volume == terms.volume
    if terms.is_issue and said.year:
        return not dates_differ(terms, cited)
    return work.type not in _UNPUBLISHED or shelf_numbers(said) <= set(terms.words)


def _unnamed(clues: Clues) -> Clues:
    return replace(clues, phrases=[])


def _first_fitting(decisions: Iterable[Decision]) -> Decision:
    """A nearer list comes first, even if it leaves a doubt."""
    doubts = []
    for decision in decisions:
        if decision.work or decision.problem == "ambiguous":
            return decision
        doubts.append(decision)
    return max(doubts, key=lambda decision: decision.problem != "unlisted")
