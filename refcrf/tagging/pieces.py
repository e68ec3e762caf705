"""Finds the pretrained word pieces that a word starts and ends with.

Any word in any script has some, so it carries signal even if no training reference had it.
Stored models depend on every line.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from refcrf.core.arrays import Index, Ints, code_points
from refcrf.tagging.words import normalise

LONGEST = 14
CAPITAL, SMALL, ENDING = 1, 2, 3
"""A piece starts a capitalised word, starts one in lower case, or ends a word."""

_PRIME = np.uint64(0x100000001B3)


class Spellings:
    def __init__(self, written: Sequence[str]) -> None:
        words = list(map(normalise, written))
        lower = list(map(str.lower, words))
        self.lengths = np.fromiter(map(len, lower), np.intp, len(words))
        self.place = np.array([CAPITAL if word[0].isupper() else SMALL for word in words], int)
        self.characters = code_points("".join(lower))

    def keys(self, place: Ints | int, *, backwards: bool = False) -> Iterator[tuple[Ints, Ints]]:
        """For each length from 1: the words that are so long, and the keys of their pieces."""
        ends = self.lengths.cumsum()
        at, step = (ends - 1, -1) if backwards else (ends - self.lengths, 1)
        hashed = np.broadcast_to(place, at.shape).astype(np.uint64) << np.uint64(32)
        words = np.arange(len(at))
        for size in range(LONGEST):
            longer = self.lengths[words] > size
            words = words[longer]
            hashed = (hashed[longer] ^ self.characters[at[words] + step * size]) * _PRIME
            yield words, (hashed >> np.uint64(1)).view(np.int64)

    def longest(self, known: Index) -> tuple[Ints, Ints]:
        """Three pieces of each word, and how many of its characters each leaves over.

        They are its start as it is written, its start in lower case, and its ending.
        """
        pieces = np.zeros((3, len(self.lengths)), np.int32)
        sizes = np.zeros_like(pieces)
        ways = self.keys(self.place), self.keys(SMALL), self.keys(ENDING, backwards=True)
        for row, way in enumerate(ways):
            for size, (words, keys) in enumerate(way, 1):
                found = known[keys]
                hits = words[found > 0]
                pieces[row, hits], sizes[row, hits] = found[found > 0], size
        return pieces, self.lengths - sizes
