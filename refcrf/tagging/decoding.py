"""Finds the best states of one CRF over a batch, and reads them as stretches of tokens."""

from collections.abc import Mapping

import numpy as np

from refcrf.core.arrays import Floats, Ints, changes
from refcrf.core.spans import code
from refcrf.core.tokens import NO_LABEL
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT, Crf, constrain
from refcrf.tagging.probabilities import log_probabilities
from refcrf.tagging.states import BEGINS, label_of
from refcrf.tagging.tagger import Stretches


class Decoding:
    def __init__(
        self,
        crf: Crf,
        batch: Batch,
        scores: Ints,
        given: Mapping[str, Ints] | None = None,
        sharpness: float = 1,
    ) -> None:
        """`sharpness` turns scores into log odds. It changes probabilities, and no label."""
        self.crf, self.batch, self.scores, self.sharpness = crf, batch, scores, sharpness
        self.labels = np.array([code(label_of(state)) for state in crf.states])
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
        batch, scale = self.batch, np.float32(self.sharpness / UNIT)
        marginal, following = log_probabilities(
            self.scores * scale, self.crf.transitions * scale, batch.bounds, self.path
        )
        first = first - (batch.from_start[first] > 0)
        last = after - (batch.to_end[after - 1] == 0)
        total = np.where(batch.from_start > 0, following, 0).cumsum()
        probabilities: Floats = np.exp(marginal[first] + total[last] - total[first])
        return probabilities.clip(max=1)
