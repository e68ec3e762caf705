"""Features of the phrase and the sentence around a token. Stored models depend on every line."""

import numpy as np

from refcrf.core.arrays import Flags, Ints, changes, rolled
from refcrf.tagging import words as w
from refcrf.tagging.features.context import Context, Group, bucket, pack
from refcrf.tagging.lexicon import role, topic

_GENRE_TOPICS = ("place", "publisher", "thesis", "journal", "meeting")


class _Segments:
    """Tokens cut into segments, each with its words and the separators after them."""

    def __init__(self, context: Context, opens: Flags) -> None:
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
        return np.where(inside, rolled(values, -offset), -1)

    def count(self, flags: Flags) -> Ints:
        return np.bincount(self.unit[flags], minlength=len(self.first))


def phrases_of(context: Context) -> Group:
    """A phrase is the words between two separators."""
    batch, has, kind, symbol = context.batch, context.has, context.kind, context.symbol
    numeric, separator = context.numeric, context.separator
    opens = ~separator & (
        rolled(separator, 1)
        | (context.italic != rolled(context.italic, 1))
        | (numeric & ~rolled(numeric, 1) & context.spaced & (batch.shifted(kind, 1) >= w.STOP))
        | (rolled(has(w.STOP), 1) & (kind != w.INITIAL) & ~has(w.HYPHEN))
    )
    phrases = _Segments(context, opens)
    first, count, beside = phrases.first, phrases.count, phrases.beside
    length = count(~separator)
    last = first + np.maximum(length, 1) - 1
    before = pack(batch.shifted(symbol, -2)[first], batch.shifted(symbol, -1)[first])
    after = pack(batch.shifted(symbol, 1)[last], batch.shifted(symbol, 2)[last])
    makeup = pack(
        np.minimum(count(has(w.LOWER)), 2),
        np.minimum(count((kind == w.CAPITALISED) | (kind == w.UPPER)), 3),
        count(kind == w.INITIAL) > 0,
        (count(numeric) > 0) + 2 * (count(has(w.YEAR)) > 0),
        count(has(role("article"), role("preposition"))) > 0,
        bits=2,
    )
    outline = pack(symbol[first], symbol[last], bucket(length))
    everywhere = np.bitwise_or.reduceat(context.topics, batch.bounds[:-1])[phrases.sequence]
    columns = {
        "phrase": np.add.reduceat(np.where(separator, 0, context.word), first),
        "first-word": context.word[first],
        "last-word": context.word[last],
        "first-cluster": context.coarse[first],
        "last-cluster": context.coarse[last],
        "before": before,
        "after": after,
        "between": pack(before % 64, after // 64, np.minimum(length, 4)),
        "subjects": pack(phrases.topics, length > 3, bits=1),
        "makeup": makeup,
        "outline": outline,
        "rank": pack(bucket(phrases.index), bucket(phrases.remaining)),
        "reference-topics": everywhere & sum(map(topic, _GENRE_TOPICS)),
        "previous-word": beside(context.word[last], -1),
        "next-word": beside(context.word[first], 1),
        "next-after": beside(after, 1),
        "next-outline": beside(outline, 1),
    }
    for offset in (-2, -1, 1, 2):
        columns[f"makeup{offset:+}"] = beside(makeup, offset)
        columns[f"subjects{offset:+}"] = pack(
            beside(phrases.subjects, offset), beside(symbol[first], offset)
        )
    return Group(phrases.unit, columns)


def sentences_of(context: Context) -> Group:
    """A sentence ends at a stop after a whole word, or at a question mark."""
    batch, has, kind = context.batch, context.has, context.kind
    is_word = kind < w.STOP
    previous = batch.shifted(context.symbol, -1)
    abbreviation = (previous == w.INITIAL) | (previous == w.LETTER) | (previous >= w.KIND_COUNT)
    ends = (has(w.STOP) & ~abbreviation & context.spaced_after) | has(w.QUESTION)
    words, ended = np.flatnonzero(is_word), batch.count_before(ends)
    opens = np.zeros(len(kind), bool)
    opens[words] = (ended[words] > 0) & (changes(ended[words]) | changes(batch.sequence[words]))
    sentences = _Segments(context, opens)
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
    content = pack(*(count(sign) > 0 for sign in signs), bits=1)
    capitals = 4 * count((kind == w.CAPITALISED) | (kind == w.UPPER)) // np.maximum(length, 1)
    opening = context.symbol[sentences.first]
    columns = {
        "sentence": content,
        "sentence-size": pack(bucket(length), capitals),
        "sentence-rank": pack(np.minimum(sentences.index, 4), np.minimum(sentences.remaining, 4)),
        "sentence-opening": pack(opening, np.minimum(sentences.remaining, 3)),
        "sentence-subjects": sentences.subjects,
        "sentence-1": beside(content, -1),
        "sentence+1": beside(content, 1),
        "sentence-opening+1": beside(pack(opening, bucket(length)), 1),
        "sentence-subjects+1": beside(sentences.subjects, 1),
    }
    return Group(sentences.unit, columns)
