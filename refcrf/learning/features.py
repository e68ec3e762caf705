"""Feature sets. A released set never changes: a better one gets a new name.

A feature is a column of integer keys. Columns come in groups that describe one unit (a word, a
phrase, a token), so their weights are summed once for each unit and then spread over its tokens.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from refcrf.learning import words as w
from refcrf.learning.arrays import Flags, Ints
from refcrf.learning.batch import ITALIC, Batch
from refcrf.learning.lexicon import Lexicon, role, topic


class Group(NamedTuple):
    unit: Ints | None
    """For each token, its row in the columns. None where the rows are the tokens."""
    columns: dict[str, Ints]


FeatureSet = Callable[[Batch, Lexicon], Iterator[Group]]

_BUCKETS = np.array([0, 1, 2, 3, 4, 6, 9, 14, 22, 36])
_GENRE_TOPICS = ("place", "publisher", "thesis", "journal", "meeting")


def _bucket(count: Ints) -> Ints:
    return _BUCKETS.searchsorted(count, side="right")


def _pack(*parts: Ints | Flags, bits: int = 6) -> Ints:
    packed = parts[0].astype(np.int64)
    for part in parts[1:]:
        packed = (packed << bits) + part
    return packed


def _pair(first: Ints, second: Ints) -> Ints:
    return (first << 30) ^ second


def word_alone(batch: Batch, _lexicon: Lexicon) -> Iterator[Group]:
    yield Group(batch.word, {"token": batch.attribute("written")})


class _Context:
    """What the groups of the rich set share."""

    def __init__(self, batch: Batch, lexicon: Lexicon) -> None:
        self.batch, self.kind = batch, batch.kind
        roles, topics = lexicon.classes_of(batch.attribute("word")).T
        fine, coarse = lexicon.clusters_of(batch.attribute("cased")).T
        kinds = batch.attribute("kind")
        symbols = np.where((roles > 0) & (kinds != w.INITIAL), roles, kinds)
        self.by_word = {name: batch.attribute(name) for name in w.ATTRIBUTES} | {
            "shape": _pair(batch.attribute("shape"), _pack(roles, coarse > 0)),
            "length": _pack(batch.attribute("length"), kinds),
            "topics": _pack(topics, kinds),
            "fine": fine,
            "coarse": coarse,
        }
        self.symbol, self.topics = symbols[batch.word], topics[batch.word]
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
        wanted = np.zeros(64, bool)
        wanted[list(symbols)] = True
        return wanted[self.symbol]

    def is_number(self, offset: int) -> Flags:
        kind = self.batch.shifted(self.kind, offset)
        return (kind > w.YEAR) & (kind <= w.NUMBER)


def rich(batch: Batch, lexicon: Lexicon) -> Iterator[Group]:
    context = _Context(batch, lexicon)
    yield from _neighbours(context)
    yield _surroundings(context)
    yield _phrases(context)
    yield _sentences(context)


def _neighbours(context: _Context) -> Iterator[Group]:
    batch = context.batch
    near = ("word", "shape", "topics", "coarse", "suffix")
    own = ("word", "cased", "shape", "length", "prefix", "stem", "suffix", "ending", "topics")
    names = {0: (*own, "fine", "coarse"), -1: near, 1: near, -2: near[:3], 2: near[:3]}
    for offset, wanted in names.items():
        columns = {f"{name}{offset:+}": np.append(context.by_word[name], -1) for name in wanted}
        yield Group(batch.shifted(batch.word, offset, edge=len(batch.attributes)), columns)


def _surroundings(context: _Context) -> Group:
    batch, has = context.batch, context.has
    symbol = {offset: batch.shifted(context.symbol, offset) for offset in range(-3, 4)}
    spacing = _pack(batch.space, batch.shifted(batch.space, 1), bits=2)
    style = _pack(*(batch.shifted(batch.style, offset) for offset in (-1, 0, 1)), bits=4)
    landmarks = {
        "year": has(w.YEAR),
        "in": has(role("in")) & (batch.shifted(context.kind, -1) >= w.STOP),
        "editor": has(role("editor")),
        "pages": context.range | has(role("page")),
        "quote": context.quote,
        "italic": context.italic,
    }
    back = {name: batch.distance_back(flags) for name, flags in landmarks.items()}
    ahead = {name: batch.distance_ahead(flags) for name, flags in landmarks.items()}
    quotes = batch.count_before(context.quote)
    depth = batch.count_before(has(w.OPEN, w.OPEN_SQUARE)) - batch.count_before(
        has(w.CLOSE, w.CLOSE_SQUARE)
    )
    enclosure = _pack(quotes % 2, quotes > 1, depth > 0, context.italic, bits=1)
    tenth = 10 * batch.from_start // (batch.from_start + batch.to_end + 1)
    columns = {
        "symbols-before": _pack(symbol[-2], symbol[-1], symbol[0]),
        "symbols-around": _pack(symbol[-1], symbol[0], symbol[1]),
        "symbols-after": _pack(symbol[0], symbol[1], symbol[2]),
        "symbols-far-before": _pack(symbol[-3], symbol[-2], symbol[-1]),
        "symbols-far-after": _pack(symbol[1], symbol[2], symbol[3]),
        "spacing": _pack(symbol[0], spacing),
        "style": _pack(style, context.kind >= w.STOP, bits=1),
        "enclosure": _pack(enclosure, (back["italic"] >= 0) | (ahead["italic"] >= 0)),
        "position": _pack(tenth, np.minimum(batch.from_start, 3), np.minimum(batch.to_end, 3)),
        "seen": _pack(*(distance > 0 for distance in back.values()), bits=1),
        "to-come": _pack(*(distance > 0 for distance in ahead.values()), bits=1),
        "pair": _pair(batch.shifted(context.word, -1), context.word),
    }
    for name in landmarks:
        columns[f"near-{name}"] = _pack(_bucket(back[name]) // 2, _bucket(ahead[name]))
    return Group(None, columns)


class _Segments:
    """Tokens cut into segments, each with its words and the separators after them."""

    def __init__(self, context: _Context, opens: Flags) -> None:
        batch = context.batch
        opens[batch.bounds[:-1]] = True
        self.unit, self.first = opens.cumsum() - 1, np.flatnonzero(opens)
        self.sequence = batch.sequence[self.first]
        starts = np.flatnonzero(batch.from_start[self.first] == 0)
        self.index = np.arange(len(self.first)) - starts[self.sequence]
        self.remaining = np.diff(starts, append=len(self.first))[self.sequence] - self.index
        self.topics = np.bitwise_or.reduceat(context.topics, self.first)
        self.subjects = self.topics & ~(topic("forename") | topic("prose"))

    def beside(self, values: Ints, offset: int) -> Ints:
        inside = self.remaining > offset if offset > 0 else self.index >= -offset
        return np.where(inside, np.roll(values, -offset), -1)

    def count(self, flags: Flags) -> Ints:
        return np.add.reduceat(flags, self.first, dtype=np.int64)


def _phrases(context: _Context) -> Group:
    """A phrase is the words between two separators."""
    batch, has, kind, symbol = context.batch, context.has, context.kind, context.symbol
    numeric, separator = context.numeric, context.separator
    opens = ~separator & (
        np.roll(separator, 1)
        | (context.italic != np.roll(context.italic, 1))
        | (numeric & ~np.roll(numeric, 1) & context.spaced & (batch.shifted(kind, 1) >= w.STOP))
        | (np.roll(has(w.STOP), 1) & (kind != w.INITIAL) & ~has(w.HYPHEN))
    )
    phrases = _Segments(context, opens)
    first, count, beside = phrases.first, phrases.count, phrases.beside
    length = count(~separator)
    last = first + np.maximum(length, 1) - 1
    before = _pack(batch.shifted(symbol, -2)[first], batch.shifted(symbol, -1)[first])
    after = _pack(batch.shifted(symbol, 1)[last], batch.shifted(symbol, 2)[last])
    makeup = _pack(
        np.minimum(count(has(w.LOWER)), 2),
        np.minimum(count((kind == w.CAPITALISED) | (kind == w.UPPER)), 3),
        count(kind == w.INITIAL) > 0,
        (count(numeric) > 0) + 2 * (count(has(w.YEAR)) > 0),
        count(has(role("article"), role("preposition"))) > 0,
        bits=2,
    )
    outline = _pack(symbol[first], symbol[last], _bucket(length))
    everywhere = np.bitwise_or.reduceat(context.topics, batch.bounds[:-1])[phrases.sequence]
    columns = {
        "phrase": np.add.reduceat(np.where(separator, 0, context.word), first),
        "first-word": context.word[first],
        "last-word": context.word[last],
        "first-cluster": context.coarse[first],
        "last-cluster": context.coarse[last],
        "before": before,
        "after": after,
        "between": _pack(before % 64, after // 64, np.minimum(length, 4)),
        "subjects": _pack(phrases.topics, length > 3, bits=1),
        "makeup": makeup,
        "outline": outline,
        "rank": _pack(_bucket(phrases.index), _bucket(phrases.remaining)),
        "reference-topics": everywhere & sum(map(topic, _GENRE_TOPICS)),
        "previous-word": beside(context.word[last], -1),
        "next-word": beside(context.word[first], 1),
        "next-after": beside(after, 1),
    }
    for offset in (-2, -1, 1, 2):
        columns[f"makeup{offset:+}"] = beside(makeup, offset)
        columns[f"subjects{offset:+}"] = _pack(
            beside(phrases.subjects, offset), beside(symbol[first], offset)
        )
    return Group(phrases.unit, columns)


def _sentences(context: _Context) -> Group:
    """A sentence ends at a stop after a whole word, or at a question mark."""
    batch, has, kind = context.batch, context.has, context.kind
    is_word = kind < w.STOP
    previous = batch.shifted(context.symbol, -1)
    abbreviation = (previous == w.INITIAL) | (previous == w.LETTER) | (previous >= w.KIND_COUNT)
    ends = (has(w.STOP) & ~abbreviation & context.spaced_after) | has(w.QUESTION)
    since_end, since_word = (
        batch.distance_back(ends),
        batch.shifted(batch.distance_back(is_word), -1),
    )
    sentences = _Segments(context, is_word & (since_end >= 0) & (since_end <= since_word))
    count, beside = sentences.count, sentences.beside
    length = count(is_word)
    signs = (
        has(w.YEAR),
        context.numeric & ~has(w.YEAR),
        has(w.COLON),
        has(w.COMMA),
        has(w.INITIAL),
        has(role("page"), role("volume"), role("issue")) | context.range,
        has(role("editor"), role("translator")),
    )
    content = _pack(*(count(sign) > 0 for sign in signs), bits=1)
    capitals = 4 * count((kind == w.CAPITALISED) | (kind == w.UPPER)) // np.maximum(length, 1)
    opening = context.symbol[sentences.first]
    columns = {
        "sentence": content,
        "sentence-size": _pack(_bucket(length), capitals),
        "sentence-rank": _pack(np.minimum(sentences.index, 4), np.minimum(sentences.remaining, 4)),
        "sentence-opening": _pack(opening, np.minimum(sentences.remaining, 3)),
        "sentence-subjects": sentences.subjects,
        "sentence-1": beside(content, -1),
        "sentence+1": beside(content, 1),
        "sentence-opening+1": beside(_pack(opening, _bucket(length)), 1),
        "sentence-subjects+1": beside(sentences.subjects, 1),
    }
    return Group(sentences.unit, columns)


FEATURE_SETS: dict[str, FeatureSet] = {"words": word_alone, "rich": rich}
