"""Many token sequences as flat arrays, so that features and decoding work on all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from refcrf.corpus import Token
from refcrf.learning import words
from refcrf.learning.arrays import Flags, Ints, ranges

SPACES = ("none", "space", "line")
STYLES = ("italic", "smallcaps", "bold", "sup")
ITALIC = 1


def style_bits(style: str) -> int:
    return sum(1 << STYLES.index(name) for name in set(style.split()))


@dataclass(frozen=True)
class Batch:
    attributes: Ints
    """A row for each distinct word, with a column for each of `words.ATTRIBUTES`."""
    word: Ints
    """For each token, its row in `attributes`."""
    space: Ints
    style: Ints
    bounds: Ints
    """Sequence i holds the tokens from bounds[i] to bounds[i + 1]. None is empty."""

    @classmethod
    def of_words(cls, texts: list[str], space: Ints, style: Ints, bounds: Ints) -> "Batch":
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        described = np.fromiter(chain.from_iterable(map(words.describe, rows)), np.int64)
        word = np.fromiter(map(rows.__getitem__, texts), np.int64, len(texts))
        space[bounds[:-1]] = SPACES.index("space")
        return cls(described.reshape(-1, len(words.ATTRIBUTES)), word, space, style, bounds)

    @classmethod
    def of_tokens(cls, sequences: Sequence[Sequence[Token]]) -> "Batch":
        tokens = list(chain.from_iterable(sequences))
        bits = {style: style_bits(style) for style in {token.style for token in tokens}}
        return cls.of_words(
            [token.text for token in tokens],
            np.array([SPACES.index(token.space) for token in tokens]),
            np.array([bits[token.style] for token in tokens]),
            np.cumsum([0, *map(len, sequences)]),
        )

    def slices(self, starts: Ints, ends: Ints) -> "Batch":
        """A batch whose sequences are the given ranges of this one's tokens."""
        tokens = ranges(starts, ends)
        used, word = np.unique(self.word[tokens], return_inverse=True)
        bounds = np.concatenate([[0], (ends - starts).cumsum()])
        space = self.space[tokens]
        space[bounds[:-1]] = SPACES.index("space")
        return Batch(self.attributes[used], word, space, self.style[tokens], bounds)

    def attribute(self, name: str) -> Ints:
        return self.attributes[:, words.ATTRIBUTES.index(name)]

    @cached_property
    def kind(self) -> Ints:
        return self.attribute("kind")[self.word]

    @cached_property
    def sequence(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def from_start(self) -> Ints:
        return np.arange(len(self.word)) - self.bounds[self.sequence]

    @cached_property
    def to_end(self) -> Ints:
        return self.bounds[self.sequence + 1] - 1 - np.arange(len(self.word))

    def shifted(self, values: Ints, offset: int, edge: int = 0) -> Ints:
        """Each token's neighbour's value, or `edge` beyond its sequence."""
        inside = self.to_end >= offset if offset > 0 else self.from_start >= -offset
        return np.where(inside, np.roll(values, -offset), edge)

    def count_before(self, flags: Flags) -> Ints:
        """How many earlier tokens of the same sequence are flagged."""
        total = flags.cumsum() - flags
        return total - total[self.bounds[:-1]][self.sequence]

    def distance_back(self, flags: Flags) -> Ints:
        """Tokens since the last flagged one of the sequence, itself included, or -1."""
        index = np.arange(len(flags))
        distance = index - np.maximum.accumulate(np.where(flags, index, -1))
        return np.where(distance <= self.from_start, distance, -1)

    def distance_ahead(self, flags: Flags) -> Ints:
        index = np.arange(len(flags))
        distance = np.minimum.accumulate(np.where(flags, index, len(flags))[::-1])[::-1] - index
        return np.where(distance <= self.to_end, distance, -1)
