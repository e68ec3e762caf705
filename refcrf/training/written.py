"""The label of each token as `annotate` would write it, so that scores are those of its output."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np

from refcrf.core.arrays import Ints, changes, ranges
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.spans import Spans, all_labels, among, code
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.ensemble import Tagging
from refcrf.tagging.passages import Passages
from refcrf.tagging.prediction import are_references, spans_of


def passages_of(sequences: Sequence[Sequence[Token]]) -> Passages:
    batch, tokens = Batch.of_tokens(sequences), list(chain.from_iterable(sequences))
    spaced = [
        " " * bool(space) + token.text for token, space in zip(tokens, batch.space, strict=True)
    ]
    ends = np.fromiter(accumulate(map(len, spaced)), int) - 1
    starts = ends - [len(token.text) for token in tokens]
    offsets = np.append(starts[batch.bounds[:-1]], ends[-1] + 1)
    return Passages("".join(spaced)[1:], offsets, batch, starts, ends, {})


def written_labels(passages: Passages, tagging: Tagging) -> list[str]:
    """Identifiers, persons and the levels of titles are settled after tagging."""
    spans = spans_of(tagging, passages)
    spans = spans.only(are_references(spans, passages)[passages.unit_of(spans.start)])
    spans = spans.only(spans.label != code(NO_LABEL))
    codes = np.array(list(map(code, tagging.labels())))
    labels = np.full(len(codes), code(NO_LABEL))
    label = np.where(among(spans.field, NAME_FIELDS), spans.field, spans.label)
    label[label == code("ref")] = code("identifier")
    first, after = _tokens_of(spans, passages)
    # What stands between two names of one list belongs to the list, as it does in a corpus.
    run = changes(codes + len(all_labels()) * passages.batch.sequence).cumsum()
    joined = among(label[:-1], NAME_FIELDS) & (run[after[:-1] - 1] == run[first[1:]])
    after[:-1][joined] = first[1:][joined]
    labels[ranges(first, after)] = np.repeat(label, after - first)
    names = all_labels()
    return [names[number] for number in labels.tolist()]


def _tokens_of(spans: Spans, passages: Passages) -> tuple[Ints, Ints]:
    """From each span's first word to its last."""
    at = np.flatnonzero(passages.batch.kind < words.STOP)
    first = passages.ends[at].searchsorted(spans.start, side="right")
    last = passages.starts[at].searchsorted(spans.end) - 1
    first = at[first.clip(max=len(at) - 1)]
    return first, np.maximum(at[last] + 1, first)
