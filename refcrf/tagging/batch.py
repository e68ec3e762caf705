"""Many token sequences as flat arrays, so that features and decoding work on all at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, count

import numpy as np

from refcrf.core.arrays import Flags, Ints, ranges, rolled
from refcrf.core.tokens import Token
from refcrf.tagging import words

SPACES = ("none", "space", "line")
STYLES = ("italic", "smallcaps", "bold", "sup")
ITALIC = 1


def style_bits(style: str) -> int:
    return sum(1 << STYLES.index(name) for name in set(style.split()))


def numbered(texts: list[str]) -> tuple[list[str], Ints]:
    """The distinct texts, and each text's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))
    return list(places), numbers


@dataclass(frozen=True)
class Batch:
    attributes: Ints
    """A row for each of `words.ATTRIBUTES`, with a column for each distinct word."""
    word: Ints
    """For each token, its column in `attributes`."""
    space: Ints
    style: Ints
    bounds: Ints
    """Sequence i holds the tokens from bounds[i] to bounds[i + 1]. None is empty."""
    texts: Sequence[str]
    """The distinct words, as they are written."""

    def __post_init__(self) -> None:
        self.space[self.bounds[:-1]] = SPACES.index("space")

    @classmethod
    def of_tokens(cls, sequences: Sequence[Sequence[Token]]) -> "Batch":
        tokens = list(chain.from_iterable(sequences))
        bits = {style: style_bits(style) for style in {token.style for token in tokens}}
        distinct, word = numbered([token.text for token in tokens])
        return cls(
            words.describe(distinct),
            word,
            np.array([SPACES.index(token.space) for token in tokens], np.int8),
            np.array([bits[token.style] for token in tokens], np.int8),
            np.cumsum([0, *map(len, sequences)]),
            distinct,
        )

    def slices(self, starts: Ints, ends: Ints) -> "Batch":
        """A batch whose sequences are the given ranges of this one's tokens."""
        tokens = ranges(starts, ends)
        used = np.bincount(self.word[tokens], minlength=self.attributes.shape[1]) > 0
        word = (used.cumsum() - 1)[self.word[tokens]]
        bounds = np.concatenate([[0], (ends - starts).cumsum()])
        texts = list(compress(self.texts, used.tolist()))
        return Batch(
            self.attributes[:, used], word, self.space[tokens], self.style[tokens], bounds, texts
        )

    def attribute(self, name: str) -> Ints:
        return self.attributes[words.ATTRIBUTES.index(name), :]

    @cached_property
    def kind(self) -> Ints:
        return self.attribute("kind").astype(np.int8)[self.word]

    @cached_property
    def sequence(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def from_start(self) -> Ints:
        return (np.arange(len(self.word)) - self.bounds[self.sequence]).astype(np.int32)

    @cached_property
    def to_end(self) -> Ints:
        return np.diff(self.bounds).astype(np.int32)[self.sequence] - 1 - self.from_start

    def shifted(self, values: Ints, offset: int, edge: int = 0) -> Ints:
        """Each token's neighbour's value, or `edge` beyond its sequence."""
        moved = rolled(values, -offset)
        # In a sequence shorter than the offset, these run into tokens that are at an edge anyway.
        for step in range(abs(offset)):
            at = self.bounds[1:] - 1 - step if offset > 0 else self.bounds[:-1] + step
            moved.put(at, edge, mode="clip")
        return moved

    def count_before(self, flags: Flags) -> Ints:
        """How many earlier tokens of the same sequence are flagged."""
        total: Ints = flags.cumsum(dtype=np.int32) - flags
        return total - np.repeat(total[self.bounds[:-1]], np.diff(self.bounds))

    def distances(self, flags: Flags) -> tuple[Ints, Ints]:
        """Tokens back, and ahead, to the nearest flagged one of the sequence, or -1."""
        marks = np.concatenate([[-1], np.flatnonzero(flags), [len(flags)]]).astype(np.int32)
        gaps, index = np.diff(marks), np.arange(len(flags), dtype=np.int32)
        back = index - np.repeat(marks[:-1], gaps)[1:]
        ahead = np.repeat(marks[1:], gaps)[:-1] - index
        return (back + 1) * (back <= self.from_start) - 1, (ahead + 1) * (ahead <= self.to_end) - 1
