"""What the groups of rich features share. Stored models depend on every line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Flags, Ints, is_any
from refcrf.tagging import words as w
from refcrf.tagging.batch import ITALIC, Batch
from refcrf.tagging.lexicon import Lexicon


class Group(NamedTuple):
    """Columns of integer keys that describe one kind of unit: a word, a phrase, a token."""

    unit: Ints | None
    """For each token, its row in the columns. None where the rows are the tokens."""
    columns: dict[str, Ints]


Extractor = Callable[[Batch, Lexicon], Iterator[Group]]

_BUCKET_OF = np.searchsorted([0, 1, 2, 3, 4, 6, 9, 14, 22, 36], np.arange(-1, 37), side="right")


def bucket(count: Ints) -> Ints:
    return _BUCKET_OF.astype(np.int8).take(count + 1, mode="clip")


def pack(*parts: Ints | Flags, bits: int = 6) -> Ints:
    packed = parts[0].astype(np.int32)
    for part in parts[1:]:
        packed <<= bits
        packed += part
    return packed


def pair(first: Ints, second: Ints) -> Ints:
    return (first << 30) ^ second


class Context:
    def __init__(self, batch: Batch, lexicon: Lexicon) -> None:
        self.batch, self.kind = batch, batch.kind
        roles, topics = lexicon.classes_of(batch.attribute("word"))
        fine, coarse = lexicon.clusters_of(batch.attribute("cased"))
        kinds = batch.attribute("kind")
        symbols = np.where((roles > 0) & (kinds != w.INITIAL), roles, kinds).astype(np.int8)
        self.by_word = {name: batch.attribute(name) for name in w.ATTRIBUTES} | {
            "shape": pair(batch.attribute("shape"), pack(roles, coarse > 0)),
            "length": pack(batch.attribute("length"), kinds),
            "topics": pack(topics, kinds),
            "fine": fine,
            "coarse": coarse,
        }
        self.symbol, self.topics = symbols[batch.word], topics[batch.word]
        """A token's symbol is its role in the word lists, or else its kind."""
        self.word, self.coarse = batch.attribute("word")[batch.word], coarse[batch.word]
        self.italic = (batch.style & ITALIC) > 0
        self.spaced = batch.space > 0
        self.spaced_after = batch.shifted(batch.space, 1, edge=1) > 0
        quote = self.has(w.OPEN_QUOTE, w.CLOSE_QUOTE, w.QUOTE, w.APOSTROPHE)
        self.quote = quote & ~(self.has(w.APOSTROPHE) & (batch.shifted(self.kind, 1) < w.STOP)
                               & ~self.spaced & ~self.spaced_after)  # fmt: skip
        self.range = self.has(w.HYPHEN, w.DASH) & self.is_number(-1) & self.is_number(1)
        self.numeric = (self.kind >= w.YEAR) & (self.kind <= w.LINK)
        self.separator = (
            self.has(w.COMMA, w.COLON, w.SEMICOLON, w.QUESTION, w.SLASH, w.ELLIPSIS)
            | self.has(w.OPEN, w.CLOSE, w.OPEN_SQUARE, w.CLOSE_SQUARE)
            | (self.has(w.STOP) & (batch.shifted(self.kind, -1) != w.INITIAL))
            | (self.has(w.HYPHEN, w.DASH) & self.spaced & ~self.range)
            | self.quote
        )

    def has(self, *symbols: int) -> Flags:
        return is_any(self.symbol, symbols)

    def is_number(self, offset: int) -> Flags:
        kind = self.batch.shifted(self.kind, offset)
        return (kind > w.YEAR) & (kind <= w.NUMBER)
