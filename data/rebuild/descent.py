"""Learns a CRF's weights by Adagrad. Unlike CRFsuite, it takes labels that are known in part."""

import numpy as np

from refcrf.core.arrays import Floats, Ints
from refcrf.tagging.crf import LARGEST_TRANSITION, UNIT, unreachable

# Nearly all of a gradient is smaller. Leaving that out keeps steps quick and weights sparse.
_SMALLEST_ERROR = 0.02


def with_limits(transitions: Floats, states: tuple[str, ...]) -> Floats:
    """Log odds, with the unreachable transitions as a stored CRF has them."""
    return np.where(unreachable(states), -LARGEST_TRANSITION / UNIT, transitions)


class Descent:
    """Weights for numbered features, and for transitions. Both start from zero."""

    def __init__(self, features: int, states: tuple[str, ...], rate: float, caution: float) -> None:
        """The higher the `caution`, the less is made of a feature's first few errors."""
        self.rate, self.unreachable = rate, unreachable(states)
        self.weights = np.zeros((features, len(states)), np.float32)
        self.transitions = np.zeros((len(states), len(states)))
        self._squares = np.full(self.weights.size, caution, np.float32)
        self._transition_squares = np.full(self.transitions.shape, caution, float)
        self._errors = np.zeros(self.weights.size, np.float32)

    def scores(self, rows: Ints) -> Floats:
        """`rows` has the features of each token. 0 is none."""
        total = np.zeros((len(rows), self.weights.shape[1]), np.float32)
        taken = np.empty_like(total)
        for column in np.ascontiguousarray(rows.T):
            total += self.weights.take(column, 0, taken, "clip")
        return total

    def step(self, rows: Ints, by_score: Floats, by_transition: Floats, pace: float = 1) -> None:
        tokens, states = np.nonzero(abs(by_score) > _SMALLEST_ERROR)
        features = rows[tokens].astype(np.intp)
        cells = (features * self.weights.shape[1] + states[:, None]).ravel()
        np.add.at(self._errors, cells, np.repeat(by_score[tokens, states], rows.shape[1]))
        # A cell that repeats is given the same value each time, so it moves once.
        errors = self._errors[cells]
        squares = self._squares[cells] = self._squares[cells] + errors**2
        self.weights.ravel()[cells] -= pace * self.rate * errors / np.sqrt(squares)
        self._errors[cells] = self.weights[0] = 0

        self._transition_squares += by_transition**2
        self.transitions -= 3 * pace * self.rate * by_transition / np.sqrt(self._transition_squares)
        self.transitions[self.unreachable] = 0
