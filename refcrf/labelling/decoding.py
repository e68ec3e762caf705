"""Runs a model's CRFs over a batch, and reads the states as stretches of tokens."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from refcrf.corpus import NO_LABEL
from refcrf.learning import words
from refcrf.learning.arrays import Flags, Floats, Ints
from refcrf.learning.batch import Batch
from refcrf.learning.crf import Crf, constrain
from refcrf.learning.states import BEGINS, NAME_FIELDS, label_of
from refcrf.model import Model


class Stretches(NamedTuple):
    """Runs of tokens with one label, from their first word to their last. Ends are exclusive."""

    labels: list[str]
    starts: Ints
    ends: Ints
    begins: list[bool]
    probabilities: list[float]

    def of_names(self) -> Flags:
        return np.array([label in NAME_FIELDS for label in self.labels], bool)


class Decoding:
    def __init__(
        self, model: Model, crf: Crf, batch: Batch, given: Mapping[str, Ints] | None = None
    ) -> None:
        self.crf, self.batch = crf, batch
        self.state_labels = np.array([label_of(state) for state in crf.states])
        self.scores = model._scores(crf, batch)
        self.given = np.zeros(len(batch.word), bool)
        is_word = self.is_word()
        for label, tokens in (given or {}).items():
            self.given[tokens] = True
            self._force(tokens[is_word[tokens]], label)
        self._force(np.flatnonzero((batch.kind == words.LINK) & ~self.given), "identifier")
        self.path = crf.best_path(self.scores, batch.bounds)

    def _force(self, tokens: Ints, label: str) -> None:
        if label in self.state_labels:
            constrain(self.scores, tokens, self.state_labels == label)

    def is_word(self) -> Flags:
        return self.batch.kind < words.STOP

    def states(self) -> list[str]:
        return [self.crf.states[state] for state in self.path.tolist()]

    def stretches(self, *, probabilities: bool = False, continued: bool = True) -> Stretches:
        """With `continued` false, a state that begins something does so at each of its tokens."""
        path, bounds = self.path, self.batch.bounds
        label = np.unique(self.state_labels, return_inverse=True)[1][path]
        label = np.where(self.given, -1, label)
        begins = np.array([state.startswith(BEGINS) for state in self.crf.states])[path]
        opens = (label != np.roll(label, 1)) | (begins & ~(continued & (path == np.roll(path, 1))))
        opens[bounds[:-1]] = True
        first = np.flatnonzero(opens)
        after = np.append(first[1:], len(path))
        word_at = np.concatenate([[-1], np.flatnonzero(self.is_word()), [len(path)]])
        starts = word_at[word_at.searchsorted(first)]
        ends = word_at[word_at.searchsorted(after) - 1] + 1
        kept = (starts < ends) & (self.state_labels[path[first]] != NO_LABEL) & ~self.given[first]
        first, after = first[kept], after[kept]
        chances = self._probabilities(first, after) if probabilities else np.ones(len(first))
        labels = self.state_labels[path[first]].tolist()
        return Stretches(labels, starts[kept], ends[kept], begins[first].tolist(), chances.tolist())

    def _probabilities(self, first: Ints, after: Ints) -> Floats:
        """Of each stretch's states together with its two neighbours', which fix its edges."""
        batch = self.batch
        marginal, following = self.crf.log_probabilities(self.scores, batch.bounds, self.path)
        first = first - (batch.from_start[first] > 0)
        last = after - (batch.to_end[after - 1] == 0)
        total = np.where(batch.from_start > 0, following, 0).cumsum()
        return np.minimum(np.exp(marginal[first] + total[last] - total[first]), 1)


def decode_names(
    model: Model, batch: Batch, starts: Ints, ends: Ints, *, probabilities: bool = False
) -> Stretches:
    """The name parts in the given lists of names, as stretches of the batch's own tokens."""
    if model._names is None or not len(starts):
        return Stretches([], starts[:0], ends[:0], [], [])
    names = batch.slices(starts, ends)
    parts = Decoding(model, model._names, names).stretches(probabilities=probabilities)
    shift = (starts - names.bounds[:-1])[names.sequence[parts.starts]]
    return parts._replace(starts=parts.starts + shift, ends=parts.ends + shift)
