"""What the network reads. Stored models depend on every line.

A step is a word with the punctuation around it. That makes two fifths fewer steps than tokens.
"""

from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Index, Ints, changes, rolled
from refcrf.tagging import words as w
from refcrf.tagging.features.context import Context, pack
from refcrf.tagging.pieces import Spellings

_OF_WORD = ("word", "stem", "ending", "prefix", "suffix", "shape", "length", "topics")


class Steps(NamedTuple):
    tokens: Ints
    """The token of each step's word."""
    bounds: Ints
    """As a batch's, but a sequence with no word is empty."""
    word: Ints
    """Each step's place in `pieces` and in the columns of `of_word`."""
    pieces: Ints
    of_word: dict[str, Ints]
    of_step: dict[str, Ints]


def steps_in(context: Context, known_pieces: Index) -> Steps:
    batch = context.batch
    is_word = batch.kind < w.STOP
    tokens = np.flatnonzero(is_word)
    pieces, left = Spellings(batch.texts).longest(known_pieces)
    of_word = {name: context.by_word[name] for name in _OF_WORD}
    of_word["left-over"] = pack(*left.clip(max=3), bits=2)

    # A mark is known by its shape and by the spaces beside it. Anything else is 0, or 1 at an edge.
    shape = batch.attribute("shape")[batch.word]
    mark = np.where(is_word, 0, shape << 2 | context.spaced << 1 | context.spaced_after)
    of_step = {}
    for side, count in ((1, 4), (-1, 2)):
        unbroken = np.ones(len(tokens), bool)
        for distance in range(1, count + 1):
            marks = batch.shifted(mark, side * distance, edge=1)[tokens] * unbroken
            of_step[f"mark{side * distance:+}"], unbroken = marks, marks > 1

    # Some styles name the author twice: in a short label before the reference, or after the title.
    occurrence = batch.sequence[tokens] << 32 | context.word[tokens]
    order = occurrence.argsort(kind="stable")
    is_first, repeats = changes(occurrence[order]), np.empty(len(tokens), np.int8)
    repeats[order] = 2 * ~is_first + ~rolled(is_first, -1)
    of_step["setting"] = pack(batch.style[tokens], batch.space[tokens], bits=2)
    of_step["repeats"] = pack(repeats, batch.kind[tokens])
    bounds = tokens.searchsorted(batch.bounds)
    return Steps(tokens, bounds, batch.word[tokens], pieces, of_word, of_step)
