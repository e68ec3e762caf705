"""What the short forms of an open file point to, by the rules of the exports."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from refcrf.core.citation import Citation
from refcrf.core.reference import Note
from refcrf.editing.blocks import Block
from refcrf.works.citations import citations_of

Place = tuple[int, int]
"""A block, and a reference in it."""


class Pointer(NamedTuple):
    is_short: bool
    target: Place | None
    candidates: list[Place]
    full: list[Place]
    """The references that are no short forms, and so can be pointed to."""


def pointer_of(blocks: tuple[Block, ...], place: Place) -> Pointer:
    places, citations = _resolved(blocks)
    citation = citations[places.index(place)]
    full = {c.said: at for at, c in zip(places, citations, strict=True) if not c.is_short}
    decision = citation.decision
    target = full.get(decision.work) if citation.is_short and decision.work else None
    candidates = [full[c.work] for c in decision.candidates if c.work in full and not target]
    return Pointer(citation.is_short, target, candidates, list(full.values()))


@lru_cache(maxsize=1)
def _resolved(blocks: tuple[Block, ...]) -> tuple[list[Place], list[Citation]]:
    places, references, notes_before = [], [], 0
    for number, block in enumerate(blocks):
        for index, entry in enumerate(block.entries):
            note = None
            if entry.note is not None:
                own = block.notes[entry.note]
                note = Note(notes_before + entry.note + 1, own.number, own.unit.text, *entry.extent)
            places.append((number, index))
            references.append(replace(entry.reference, position=len(places), note=note))
        notes_before += len(block.notes)
    return places, citations_of(references)
