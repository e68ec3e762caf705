"""Runs a model's CRFs over a batch, and reads the states as stretches of tokens."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from refcrf.reference.arrays import Flags, Floats, Ints, changes
from refcrf.reference.spans import code
from refcrf.reference.tokens import NO_LABEL
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT, Crf, constrain
from refcrf.tagging.model import Model
from refcrf.tagging.probabilities import log_probabilities
from refcrf.tagging.states import BEGINS, label_of


class Stretches(NamedTuple):
    """Runs of tokens with one label, from their first word to their last. Ends are exclusive."""

    label: Ints
    starts: Ints
    ends: Ints
    begins: Flags
    probability: Floats


class Decoding:
    def __init__(
        self, model: Model, crf: Crf, batch: Batch, given: Mapping[str, Ints] | None = None
    ) -> None:
        self.crf, self.batch = crf, batch
        self.labels = np.array([code(label_of(state)) for state in crf.states])
        self.scores = model._scores(crf, batch)
        self.given = np.zeros(len(batch.word), bool)
        self.is_word = batch.kind < words.STOP
        for label, tokens in (given or {}).items():
            self.given[tokens] = True
            self._force(tokens[self.is_word[tokens]], label)
        self._force(np.flatnonzero((batch.kind == words.LINK) & ~self.given), "identifier")
        self.path = crf.best_path(self.scores, batch.bounds)

    def _force(self, tokens: Ints, label: str) -> None:
        if code(label) in self.labels:
            constrain(self.scores, tokens, self.labels == code(label))

    def states(self) -> list[str]:
        return [self.crf.states[state] for state in self.path.tolist()]

    def stretches(self, *, probabilities: bool = False, continued: bool = True) -> Stretches:
        """With `continued` false, a state that begins something does so at each of its tokens."""
        path = self.path
        label = np.where(self.given, code(NO_LABEL), self.labels[path])
        begins = np.array([state.startswith(BEGINS) for state in self.crf.states])[path]
        opens = changes(label) | (begins & changes(path) if continued else begins)
        opens[self.batch.bounds[:-1]] = True
        first = np.flatnonzero(opens)
        after = np.append(first[1:], len(path))
        word_at = np.concatenate([[-1], np.flatnonzero(self.is_word), [len(path)]])
        words_before = np.concatenate([[0], self.is_word.cumsum()])
        starts, ends = word_at[words_before[first] + 1], word_at[words_before[after]] + 1
        kept = (starts < ends) & (label[first] != code(NO_LABEL))
        first, after = first[kept], after[kept]
        chances = self._probabilities(first, after) if probabilities else np.ones(len(first))
        return Stretches(label[first], starts[kept], ends[kept], begins[first], chances)

    def _probabilities(self, first: Ints, after: Ints) -> Floats:
        """Of each stretch's states together with its two neighbours', which fix its edges."""
        batch = self.batch
        marginal, following = log_probabilities(
            self.scores / np.float32(UNIT), self.crf.transitions / UNIT, batch.bounds, self.path
        )
        first = first - (batch.from_start[first] > 0)
        last = after - (batch.to_end[after - 1] == 0)
        total = np.where(batch.from_start > 0, following, 0).cumsum()
        probabilities: Floats = np.exp(marginal[first] + total[last] - total[first])
        return probabilities.clip(max=1)


def decode_names(
    model: Model, batch: Batch, starts: Ints, ends: Ints, *, probabilities: bool = False
) -> Stretches:
    """The name parts in the given lists of names, as stretches of the batch's own tokens."""
    if model._names is None or not len(starts):
        return Stretches(starts[:0], starts[:0], ends[:0], np.zeros(0, bool), np.zeros(0))
    names = batch.slices(starts, ends)
    parts = Decoding(model, model._names, names).stretches(probabilities=probabilities)
    parts = _with_particles_apart(parts, names)
    shift = (starts - names.bounds[:-1])[names.sequence[parts.starts]]
    return parts._replace(starts=parts.starts + shift, ends=parts.ends + shift)


def _with_particles_apart(parts: Stretches, names: Batch) -> Stretches:
    """Some corpora leave "van den" in the surname, so the CRF does too. It is always a link.

    A link is never a whole person, so one that begins a person takes the next part with it.
    """
    others = np.append(np.flatnonzero(names.kind != words.LOWER), len(names.kind))
    core = others[others.searchsorted(parts.starts)]
    linked = (parts.label == code("surname")) & (parts.starts < core) & (core < parts.ends)
    linked[linked] = (names.space[core[linked]] > 0) & (names.kind[core[linked]] < words.STOP)
    both = Stretches._make(np.repeat(column, 1 + linked) for column in parts)
    surnames = (1 + linked).cumsum()[linked] - 1
    both.label[surnames - 1] = code("namelink")
    both.ends[surnames - 1] = both.starts[surnames] = core[linked]
    both.begins[1:] &= ~(both.begins & (both.label == code("namelink")))[:-1]
    return both
