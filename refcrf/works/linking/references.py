"""What each reference outside the bibliography stands for: an entry, or an earlier citation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from refcrf.core.reference import Reference
from refcrf.works import Record, records_of
from refcrf.works.linking.catalogue import Catalogue, Citation
from refcrf.works.linking.entries import Entry
from refcrf.works.merging import same_works
from refcrf.works.vocabulary import pattern, spaced

Listed = Mapping[Entry, tuple[Reference, Record]]

_NOTE_NUMBER = re.compile(r"\b(?:n|note|Anm|Fn)\.? ?(\d+)")


@dataclass(eq=False)
class Cited:
    """A bibl in a note or a sentence."""

    reference: Reference
    record: Record
    own: Entry
    """Itself, as something that a later one may point to."""
    catalogues: Sequence[Catalogue]
    citations: Sequence[Citation]
    """Those that open it, or open one of its clauses."""
    targets: Sequence[Entry] = ()
    is_kept: bool = False
    """It has a link already."""
    problems: list[Citation] = field(default_factory=list)

    @property
    def says_it_is_short(self) -> bool:
        """A mislabelled reference, or a scrap of one, may only seem so."""
        text, own = spaced(self.own.text), self.record.own or self.record
        markers = pattern("the-last"), pattern("an-earlier"), pattern("themselves")
        return any(marker.search(text) for marker in markers) or bool(own.inherited)

    @property
    def is_undecided(self) -> bool:
        return any(citation.problem == "name-only" for citation in self.problems)

    def settle(self, citations: Sequence[Citation]) -> None:
        self.targets = list(dict.fromkeys(e for c in citations if c.is_linked for e in c.entries))
        self.problems = [citation for citation in citations if citation.problem]

    def choose(self, entries: Sequence[Entry]) -> None:
        self.settle([Citation(0, 0, entries, "ambiguous" * (len(entries) > 1))])


def resolve(cited: Sequence[Cited], listed: Listed) -> None:
    """Sets `targets` or `problems` on those that have no link yet, the surest first."""
    _resolve_works(cited, listed)
    _resolve_short_forms(cited, listed)
    if named := [one for one in cited if one.is_undecided]:
        in_note = _works_by_note(cited, "number")
        for one in named:
            number = _NOTE_NUMBER.search(one.own.text)
            works = in_note[number[1]] if number else ()
            one.settle([by_name(citation, works) for citation in one.citations])
        _resolve_short_forms(cited, listed)
    in_note = _works_by_note(cited, "rank")
    for one in cited:
        if one.targets or one.problems or one.is_kept:
            continue
        note = one.reference.note
        before = in_note[note.rank - 1] if note and one.record.kind == "last" else []
        if one.says_it_is_short and len(set(before)) > 1:
            one.choose(list(dict.fromkeys(before)))
        elif one.says_it_is_short or (one.catalogues and re.search(r"[^\W\d]{3}", one.own.text)):
            one.problems = [Citation(0, 0, (), "unlisted")]


def _resolve_works(cited: Sequence[Cited], listed: Listed) -> None:
    """Those that name their work: to its entry, or else to its first full citation."""
    works = same_works([*(record for _, record in listed.values()), *(c.record for c in cited)])
    entries_of = defaultdict(list)
    for entry, work in zip(listed, works, strict=False):
        entries_of[work].append(entry)
    firsts: dict[int, Cited] = {}
    for one, work in zip(cited, works[len(listed) :], strict=True):
        if not one.is_kept:
            _from_bibliography(one, [] if one.record.is_short else entries_of[work])
        is_named = any(citation.problem == "name-only" for citation in one.citations)
        if one.record.is_short or is_named or (one.record.kind and one.citations):
            continue
        if (first := firsts.setdefault(work, one)) is not one and not one.targets:
            one.targets, one.problems = first.targets or [first.own], []


def _works_by_note(cited: Sequence[Cited], key: str) -> dict[object, list[Entry]]:
    """Under each note's number, or its rank."""
    works: dict[object, list[Entry]] = defaultdict(list)
    for one in cited:
        if one.reference.note:
            works[getattr(one.reference.note, key)] += one.targets or [one.own]
    return works


def by_name(citation: Citation, in_named_note: Sequence[Entry] = ()) -> Citation:
    """A name alone stands for its author's only work, or for the one in the note that it names."""
    if citation.problem != "name-only":
        return citation
    entries = [entry for entry in citation.entries if entry in in_named_note] or citation.entries
    return citation._replace(entries=entries, problem="ambiguous" * (len(entries) > 1))


def _from_bibliography(one: Cited, same: Sequence[Entry]) -> None:
    if len(one.citations) > 1:
        return one.settle(one.citations)
    for catalogue in one.catalogues:
        if entries := [entry for entry in same if entry in catalogue.members]:
            return one.choose(entries)
    return one.settle([_same_edition(one, citation) for citation in one.citations])


def _same_edition(one: Cited, citation: Citation) -> Citation:
    record = one.record.own or one.record
    if record.kind or not citation.is_listed:
        return citation
    years = {year for year, _ in one.own.years} if record.year else set()
    volume = record.volume.text if record.volume and not record.in_journal else ""
    entries = [
        entry
        for entry in citation.entries
        if (not years or any(year in years for year, _ in entry.years))
        and not (volume and entry.volume and volume != entry.volume)
    ]
    problem = "ambiguous" * (len(entries) > 1) if entries else "year"
    return citation._replace(entries=entries or citation.entries, problem=problem)


def _resolve_short_forms(cited: Sequence[Cited], listed: Listed) -> None:
    """By the rules of the exports, which are told the links that are settled."""
    order = [*(one.own for one in cited), *listed]
    references = [*(one.reference for one in cited), *(own for own, _ in listed.values())]
    index = {entry: at for at, entry in enumerate(order)}
    hints = [" ".join(f"#{index[target]}" for target in one.targets) for one in cited]

    def work(at: int) -> Sequence[Entry]:
        return (cited[at].targets if at < len(cited) else ()) or [order[at]]

    for at, record in enumerate(records_of(_hinted(references, hints))[: len(cited)]):
        one = cited[at]
        if one.targets or one.is_kept or (record.kind == "last" and not one.says_it_is_short):
            continue
        # An entry that only nearly fits, or fits no better than another, stays a doubt.
        is_doubted = any(c.entries and c.problem != "name-only" for c in one.problems)
        if record.full is not None and record.full != at:
            entries = work(record.full if record.follows is None else record.follows)
            is_in_reach = any(entries[0] in catalogue.members for catalogue in one.catalogues)
            is_full = record.full < len(cited) and not cited[record.full].is_undecided
            if is_full or (is_in_reach and not is_doubted):
                one.choose(entries)
        elif record.candidates and not one.problems:
            candidates = list(dict.fromkeys(work(other)[0] for other in record.candidates))
            one.problems = [Citation(0, 0, candidates, "ambiguous")]


def _hinted(references: Sequence[Reference], hints: Sequence[str]) -> Iterator[Reference]:
    for at, reference in enumerate(references):
        corresp = {"corresp": hints[at]} if at < len(hints) and hints[at] else {}
        yield replace(reference, attributes={"xml:id": str(at), **corresp})
