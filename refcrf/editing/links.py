"""The citations of an open file as the resolver sees them, and the works that they may mean."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, count, takewhile
from pathlib import Path
from typing import NamedTuple

from refcrf.core.citation import Citation, Decision, Form
from refcrf.core.name import Name
from refcrf.core.spelling import keys
from refcrf.core.work import Work
from refcrf.documents.decisions import CHOSEN, NO_CITATION, NO_WORK, marks_in
from refcrf.documents.survey import Unit
from refcrf.editing.blocks import Block, offsets
from refcrf.editing.draft import Draft
from refcrf.editing.places import Extent, Extents
from refcrf.editing.sentences import around
from refcrf.pipeline.resolving.linking import Linker
from refcrf.works.libraries.habits import Habit
from refcrf.works.linked import Linked
from refcrf.works.resolver import SURE

CHOICES = {"chosen": CHOSEN, "no-work": NO_WORK, "no-citation": NO_CITATION}
_MOST_FOUND = 20


@dataclass(frozen=True)
class Place:
    """One work's citation. An element such as "[3–5]" is several."""

    citation: Citation
    extent: Extent
    """Of its element, or else of its passage."""
    passage: Unit | None
    start: int
    block: int
    sentence: tuple[str, str, str]

    @property
    def choice(self) -> str:
        marks = marks_in(self.citation.attributes)
        return next((name for name, mark in CHOICES.items() if mark in marks), "")

    @property
    def problem(self) -> str:
        decision = self.citation.decision
        if self.choice:
            return "broken" * (decision.problem == "broken")
        return decision.problem or "doubtful" * bool(decision.work and decision.confidence < SURE)


class Snapshot(NamedTuple):
    path: Path
    version: int
    blocks: list[Block]

    @classmethod
    def of(cls, draft: Draft) -> "Snapshot":
        draft.label()
        return cls(draft.path, draft.version, list(draft.blocks))


class Links:
    """Of one version of a file. The keys of citations and works hold for later ones too."""

    def __init__(
        self,
        linker: Linker,
        linked: Linked,
        citations: Sequence[Citation],
        snapshot: Snapshot,
        earlier: "Links | None",
    ) -> None:
        self.linker, self.linked, self.snapshot, self.path = linker, linked, snapshot, snapshot.path
        self.extents = Extents(linked.document)
        self.local = {one.said: one for one in linked.resolution.citations}
        shared = linker.libraries.listed if linker.libraries and linked.library else ()
        self.listed = dict.fromkeys([*(entry.said for entry in linked.entries), *shared])
        places = self._places([*citations, *self._dismissed()])
        self.places = dict(sorted(places, key=lambda pair: pair[1].start))
        self.works: dict[str, Work] = {}
        """Those whose keys have been given out."""
        self.chosen: dict[str, str] = earlier.chosen if earlier else {}
        """The pointer that a person last gave to a place, perhaps after this version."""
        if earlier:
            self.works = {key: w for key, w in [*earlier.works.items()] if w not in earlier.local}
        for work in self.local:
            self.key_of(work)

    @cached_property
    def habit(self) -> Habit:
        return self.linker.habit_of(self.linked.document)

    def _places(self, citations: list[Citation]) -> Iterator[tuple[str, Place]]:
        linked, seen, starts = self.linked, Counter[str](), offsets(self.snapshot.blocks)
        units = {unit.first_event: unit for unit in linked.survey.units}
        for citation in citations:
            extent = self.extents.of[citation.position]
            passage = None if citation.element else units[citation.position]
            start = self.extents.offset(passage, citation.start) if passage else extent.start
            name = f"{'b' if citation.element == 'bibl' else 'r'}{start}"
            block = bisect_right(starts, linked.document.events[citation.position][1]) - 1
            if citation.passage:
                sentence = around(citation.passage, citation.start, citation.end)
            elif citation.is_entry:
                sentence = "", citation.text, ""
            else:
                sentence = around(self.extents.text, extent.start, extent.end)
            yield f"{name}/{seen[name]}", Place(citation, extent, passage, start, block, sentence)
            seen[name] += 1

    def _dismissed(self) -> Iterator[Citation]:
        """The resolver passes over these words, but a person may think again."""
        document = self.linked.document
        for event, attributes in document.attributes.items():
            extent = self.extents.of[event]
            if extent.name == "ref" and marks_in(attributes) & {NO_WORK, NO_CITATION}:
                text = self.extents.text[extent.start : extent.end]
                line = 1 + document.data.count(b"\n", 0, document.events[event][1])
                said, decision = Work(text, line=line), Decision(is_given=True)
                yield Citation(
                    said,
                    Form.SHORT,
                    (),
                    decision,
                    position=event,
                    element="ref",
                    attributes=attributes,
                )

    def fellows(self, key: str) -> dict[str, Place]:
        """The places of all the works that the same words cite, this one among them."""
        name = key.partition("/")[0]
        keys = takewhile(self.places.__contains__, (f"{name}/{rank}" for rank in count()))
        return {one: self.places[one] for one in keys}

    def key_of(self, work: Work) -> str:
        if work in self.local:
            key = f"w{self.extents.of[self.local[work].position].start}"
        else:
            key = f"{work.file}#{work.uri or work.id}"
        self.works[key] = work
        return key

    def where(self, work: Work) -> str:
        if citation := self.local.get(work):
            return f"note {citation.note.number}" if citation.note else f"line {work.line}"
        is_record = work in (self.linked.library or ())
        return f"{Path(work.file).name if is_record else 'Crossref'} · {work.id}"

    @cached_property
    def cited_in_full(self) -> list[Work]:
        firsts = (one for one in self.linked.references if one.form == Form.FULL)
        return [one.said for one in firsts if not one.decision.work]

    def reachable(self, place: Place) -> Iterator[Work]:
        """The nearest list first."""
        if place.citation.said in self.listed:
            return iter(self.linked.library.works if self.linked.library else ())
        lists = self.linked.reach.at(place.citation.position)
        works = dict.fromkeys(chain(*(one.works for one in lists), self.cited_in_full))
        return (work for work in works if work is not place.citation.said)

    def search(self, key: str, query: str) -> list[Work]:
        """Each word of the query begins a word of the work. Those filed under one come first."""
        words = [f" {word}" for word in keys(query)]
        found = [w for w in self.reachable(self.places[key]) if all(q in _words(w) for q in words)]
        return sorted(found, key=lambda work: not _words(work).startswith(tuple(words)))[
            :_MOST_FOUND
        ]


@lru_cache(200_000)
def described(work: Work) -> str:
    """As it is printed, or else from its fields."""
    if work.text:
        return work.text
    names = "; ".join(_filed(name) for name in work.creators[:3]) + " et al." * (
        len(work.creators) > 3
    )
    numbers = " ".join(scope.text for scope in (work.volume, work.pages) if scope)
    imprint = ": ".join((*work.places[:1], *work.publishers[:1]))
    pieces = names, work.year, work.title, work.edition, f"{work.host} {numbers}".strip(), imprint
    return ". ".join(piece.rstrip(".") for piece in pieces if piece) + "."


def _filed(name: Name) -> str:
    return ", ".join(filter(None, (f"{name.particle} {name.surname}".strip(), name.forenames)))


@lru_cache(200_000)
def _words(work: Work) -> str:
    return "".join(f" {word}" for word in keys(" ".join((described(work), work.id, *work.sigla))))
