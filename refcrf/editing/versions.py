"""Finds the blocks of one version of a file in another, and carries a person's work over."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from refcrf.core.errors import RefcrfError
from refcrf.editing.blocks import Block
from refcrf.editing.merging import carried

_SAME_BLOCK = 70

Choices = Mapping[int, bool]
"""Under the number of a clash, whether to keep the version from the page."""


class Clash(NamedTuple):
    number: int
    mine: Block
    theirs: Block | None
    """None if the other version lacks it. Of the rest of the text, both have only what clashes."""


class Clashes(RefcrfError):
    """Nothing has changed. A person must choose."""

    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("Another program has changed the same references.")
        self.clashes = clashes


def matched(old: Sequence[Block], new: Sequence[Block], wanted: Collection[int]) -> dict[int, int]:
    """The new number of each old block. Only the `wanted` are looked for under other words."""
    places = {len(old) - 1: len(new) - 1}
    before, after = ([block.words for block in blocks[:-1]] for blocks in (old, new))
    for run in Levenshtein.opcodes(before, after).as_matching_blocks():
        places.update((run.a + at, run.b + at) for at in range(run.size))
    taken, moved = set(places.values()), defaultdict(list)
    for number, words in enumerate(after):
        if number not in taken:
            moved[words].append(number)
    for number, words in enumerate(before):
        if number not in places and moved[words]:
            places[number] = moved[words].pop(0)
    left = {number: after[number] for numbers in moved.values() for number in numbers}
    for number in sorted(set(wanted) - places.keys()):
        if like := process.extractOne(
            before[number], left, scorer=fuzz.ratio, score_cutoff=_SAME_BLOCK
        ):
            places[number] = like[2]
            del left[like[2]]
    return places


def carried_over(
    bases: Sequence[Sequence[Block]],
    work: Mapping[int, Block],
    later: Sequence[Block],
    places: Mapping[int, int],
    choices: Choices,
) -> dict[int, Block]:
    """Under their new numbers, the `later` blocks with the `work` that was done on a base.

    The bases are one version with and without a model's labels, since the later may have either.
    """
    merged, clashes = {}, []
    for number, mine in work.items():
        if number not in places:
            clashes.append(Clash(number, mine, None))
            continue
        theirs = later[places[number]]
        insists = mine.is_rest and choices.get(number, False)
        tries = (
            carried(b[number].source, mine.source, theirs.source, insists=insists) for b in bases
        )
        source, refused = min(tries, key=lambda result: bool(result.refused))
        if refused and mine.is_rest:
            own, rivals = ("\n".join(side) for side in zip(*refused, strict=True))
            rival = theirs.with_source(rivals) if rivals.strip() else None
            clashes.append(Clash(number, mine.with_source(own), rival))
        elif refused:
            clashes.append(Clash(number, mine, theirs))
            if not choices.get(number):
                continue
            # My tags in their white space; or all of mine, if they have changed the words.
            source = carried(theirs.source, mine.source, theirs.source).source
        merged[places[number]] = theirs.with_source(source)
    if any(clash.number not in choices for clash in clashes):
        raise Clashes(clashes)
    return merged
