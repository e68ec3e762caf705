"""How likely a path is, by the forward-backward algorithm."""

import numpy as np

from refcrf.reference.arrays import Floats, Ints
from refcrf.tagging.crf import steps_of

_TINY = 1e-300


def log_probabilities(
    scores: Floats, transitions: Floats, bounds: Ints, path: Ints
) -> tuple[Floats, Floats]:
    """For each token's state on `path`: its log probability, and that given the state before."""
    emission = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    transition = np.exp(transitions - transitions.max(), dtype=np.float64)
    forward, backward = emission.copy(), emission.copy()
    for steps in steps_of(bounds):
        for tokens in steps[1:]:
            forward[tokens] *= _normalised(forward[tokens - 1] @ transition)
        for tokens in reversed(steps[1:]):
            backward[tokens - 1] *= _normalised(backward[tokens] @ transition.T)
    marginal = _normalised(forward / np.maximum(emission, _TINY) * backward)
    following = _normalised(transition[np.roll(path, 1)] * backward)
    index = np.arange(len(path))
    return np.log(marginal[index, path] + _TINY), np.log(following[index, path] + _TINY)


def _normalised(rows: Floats) -> Floats:
    rows /= np.maximum(rows.sum(axis=1, keepdims=True), _TINY)
    return rows
