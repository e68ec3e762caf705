"""What the short forms of an open file point to, by the rules of the exports."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from refcrf.core.reference import Note
from refcrf.editing.blocks import Block
from refcrf.works import Record, records_of

Place = tuple[int, int]
"""A block, and a reference in it."""


class Pointer(NamedTuple):
    is_short: bool
    target: Place | None
    candidates: list[Place]
    full: list[Place]
    """The references that are no short forms, and so can be pointed to."""


def pointer_of(blocks: tuple[Block, ...], place: Place) -> Pointer:
    places, records = _resolved(blocks)
    record = records[places.index(place)]
    full = [own for own, each in zip(places, records, strict=True) if not each.is_short]
    target = places[record.full] if record.is_short and record.full is not None else None
    return Pointer(record.is_short, target, [places[at] for at in record.candidates], full)


@lru_cache(maxsize=1)
def _resolved(blocks: tuple[Block, ...]) -> tuple[list[Place], list[Record]]:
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
    return places, records_of(references)
