"""What each reference outside the bibliography stands for: an entry, or an earlier citation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from refcrf.linking.catalogue import Catalogue, Citation
from refcrf.linking.entries import Entry
from refcrf.linking.short_titles import short_title_citations
from refcrf.records import Record, records_of
from refcrf.records.merging import same_works
from refcrf.records.vocabulary import pattern, spaced
from refcrf.reference.reference import Reference


@dataclass(eq=False)
class Cited:
    """A bibl in a note or a sentence."""

    reference: Reference
    record: Record
    own: Entry
    """Itself, as something that a later one may point to."""
    catalogues: Sequence[Catalogue]
    citations: Sequence[Citation]
    """Those that were found in its text."""
    targets: Sequence[Entry] = ()
    is_kept: bool = False
    """It has a link already."""
    problems: list[Citation] = field(default_factory=list)

    def fails(self, problem: str, candidates: Sequence[Entry] = ()) -> None:
        self.problems.append(Citation(0, 0, candidates, problem))


def resolve(cited: Sequence[Cited], listed: Mapping[Entry, tuple[Reference, Record]]) -> None:
    """Sets `targets` or `problems` on those that have no targets yet."""
    works = same_works([*(record for _, record in listed.values()), *(c.record for c in cited)])
    entries_of = defaultdict(list)
    for entry, work in zip(listed, works, strict=False):
        entries_of[work].append(entry)
    firsts: dict[int, Cited] = {}
    for one, work in zip(cited, works[len(listed) :], strict=True):
        if not one.is_kept and one.record.kind != "last":
            _from_bibliography(one, [] if one.record.is_short else entries_of[work])
        if _is_full(one) and (first := firsts.setdefault(work, one)) is not one:
            one.targets, one.problems = one.targets or first.targets or [first.own], []
    _resolve_short_forms(cited, listed)


def _is_full(one: Cited) -> bool:
    return not one.record.is_short and not (one.record.kind and (one.targets or one.problems))


def _from_bibliography(one: Cited, same: Sequence[Entry]) -> None:
    for catalogue in one.catalogues:
        if entries := [entry for entry in same if entry in catalogue.members]:
            return _settle(one, [Citation(0, 0, entries, "ambiguous" * (len(entries) > 1))])
    titled = list(short_title_citations(one.record.text, one.catalogues))
    if one.record.kind or not one.record.title:
        return _settle(one, one.citations or titled)
    # A full reference may mention another work, so only one that opens it counts.
    for citation in titled[:1]:
        if citation.start < len(one.record.text.split(",")[0]):
            return _settle(one, [_same_edition(one, citation)])
    return None


def _same_edition(one: Cited, citation: Citation) -> Citation:
    year = one.record.year
    entries = [e for e in citation.entries if not year or any(year == y for y, _ in e.years)]
    volume = one.record.volume.text if one.record.volume else ""
    entries = [
        entry for entry in entries if not (volume and entry.volume and volume != entry.volume)
    ]
    problem = "ambiguous" * (len(entries) > 1) if entries else "year"
    return citation._replace(entries=entries or citation.entries, problem=problem)


def _settle(one: Cited, citations: Sequence[Citation]) -> None:
    one.targets = list(dict.fromkeys(e for c in citations if c.is_linked for e in c.entries))
    one.problems = [citation for citation in citations if citation.problem]


def _resolve_short_forms(
    cited: Sequence[Cited], listed: Mapping[Entry, tuple[Reference, Record]]
) -> None:
    """The exports' rules decide the rest, knowing the links that are settled."""
    order = [*(one.own for one in cited), *listed]
    references = [*(one.reference for one in cited), *(own for own, _ in listed.values())]
    index = {entry: at for at, entry in enumerate(order)}
    hints = [" ".join(f"#{index[target]}" for target in one.targets) for one in cited]
    records = records_of(_hinted(references, hints))

    def work(at: int) -> Sequence[Entry]:
        return (cited[at].targets if at < len(cited) else ()) or [order[at]]

    for at, (one, record) in enumerate(zip(cited, records, strict=False)):
        if (
            one.targets
            or one.is_kept
            or any(problem.problem == "ambiguous" for problem in one.problems)
        ):
            continue
        if record.full is not None and record.full != at:
            entries = work(record.full if record.follows is None else record.follows)
            is_contradicted = any(p.entries for p in one.problems) and record.full >= len(cited)
            if len(entries) > 1:
                one.fails("ambiguous", entries)
            elif not is_contradicted and (record.full < len(cited) or _may_reach(one, entries[0])):
                one.targets, one.problems = entries, []
        elif record.candidates:
            one.problems = []
            one.fails("ambiguous", list(dict.fromkeys(work(c)[0] for c in record.candidates)))
        if not (one.targets or one.problems) and _needs_source(one):
            one.fails("unlisted")


def _needs_source(one: Cited) -> bool:
    """Without a bibliography, only what says that it is short. A mislabelled one may seem so."""
    is_marked = one.record.kind == "last" or pattern("an-earlier").search(spaced(one.own.text))
    return bool(is_marked or (one.catalogues and re.search(r"[^\W\d]{3}", one.own.text)))


def _may_reach(one: Cited, entry: Entry) -> bool:
    return any(entry in catalogue.members for catalogue in one.catalogues)


def _hinted(references: Sequence[Reference], hints: Sequence[str]) -> Iterator[Reference]:
    for at, reference in enumerate(references):
        corresp = {"corresp": hints[at]} if at < len(hints) and hints[at] else {}
        yield replace(reference, attributes={"xml:id": str(at), **corresp})
