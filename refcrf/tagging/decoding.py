"""Finds the best states of one CRF over a batch, and reads them as stretches of tokens."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Flags, Floats, Ints, changes
from refcrf.core.spans import code
from refcrf.core.tokens import NO_LABEL
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.certainty import certainties
from refcrf.tagging.crf import UNIT, Crf, constrain
from refcrf.tagging.probabilities import marginals
from refcrf.tagging.states import BEGINS, label_of


class Stretches(NamedTuple):
    """Runs of tokens with one label, from their first word to their last. Ends are exclusive."""

    label: Ints
    starts: Ints
    ends: Ints
    begins: Flags
    """Whether it is the first part of a person, or the start of a reference in a note."""
    probability: Floats


class Decoding:
    def __init__(self, crf: Crf, batch: Batch, scores: Ints, given: Mapping[str, Ints]) -> None:
        """`given` has the tokens whose label is known."""
        self.crf, self.batch, self.scores = crf, batch, scores
        self.labels = np.array([code(label_of(state)) for state in crf.states])
        self.given, self.is_word = np.zeros(len(batch.word), bool), batch.kind < words.STOP
        self.forced = []
        for label, tokens in given.items():
            self.given[tokens] = True
            self.forced.append((label, tokens[self.is_word[tokens]]))
        self.forced.append(("identifier", np.flatnonzero((batch.kind == words.LINK) & ~self.given)))
        self._force()
        self.path = np.empty(len(scores), np.intp)
        self.sharpness = np.ones(len(batch.bounds) - 1)
        """For each sequence, what turns its scores into log odds. It changes no label."""

    def _force(self) -> None:
        for label, tokens in self.forced:
            if code(label) in self.labels:
                constrain(self.scores, tokens, self.labels == code(label))

    def add(self, tokens: Ints, scores: Ints) -> None:
        self.scores[tokens] += scores
        self._force()

    def decode(self, sequences: Ints) -> None:
        self.crf.decode(self.scores, self.batch.bounds, self.path, sequences)

    def leads(self) -> Floats:
        """Decodes all sequences, and gives the log odds by which each path leads."""
        leads = np.zeros(len(self.sharpness), int)
        self.crf.decode(self.scores, self.batch.bounds, self.path, leads=leads)
        return leads / UNIT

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
        chances: Floats = np.ones(len(first))
        if probabilities and len(first):
            at = word_at[1:-1]
            edges = words_before[first], words_before[after]
            sequence = self.batch.sequence[at]
            chances = certainties(self.crf.states, self._marginals(at), path[at], sequence, *edges)
        return Stretches(label[first], starts[kept], ends[kept], begins[first], chances)

    def _marginals(self, tokens: Ints) -> Floats:
        result = np.empty(self.scores.shape, np.float32)
        for sharpness in np.unique(self.sharpness):
            sequences = np.flatnonzero(self.sharpness == sharpness)
            scale = float(sharpness) / UNIT
            found = marginals(
                self.scores, self.crf.transitions, scale, self.batch.bounds, sequences
            )
            for rows, chances in found:
                result[rows] = chances
        return result[tokens]
