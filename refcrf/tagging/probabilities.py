"""How likely states and paths are, by the forward-backward algorithm."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Floats, Ints
from refcrf.tagging.crf import steps_of

_TINY = 1e-300
_SEQUENCES_AT_ONCE = 128


class _Sums(NamedTuple):
    """Each row is known up to a factor."""

    tokens: Ints
    """The token of each row: the first of each sequence, then the second, and so on."""
    previous: Ints
    """For each row after the first tokens', the row of the token before it."""
    emission: Floats
    before: Floats
    """The weight of all paths that reach each state, less its emission."""
    onward: Floats
    """The weight of all paths that go on from each state, with its emission."""


def _sums(
    scores: Floats | Ints,
    transition: Floats,
    bounds: Ints,
    scale: float = 1,
    sequences: Ints | None = None,
) -> Iterator[_Sums]:
    for steps in steps_of(bounds, _SEQUENCES_AT_ONCE, sequences):
        tokens, counts = np.concatenate(steps), list(map(len, steps))
        odds = scores[tokens] * np.float32(scale)
        odds -= odds.max(axis=1, keepdims=True)
        # The floor keeps products clear of denormal numbers, which are very slow.
        emission = np.exp(odds.clip(min=-80, out=odds), out=odds).astype(np.float64, copy=False)
        before, onward = np.ones_like(emission), emission.copy()
        links = [
            (slice(earlier, earlier + count), slice(later, later + count))
            for (earlier, later), count in zip(
                pairwise(accumulate(counts, initial=0)), counts[1:], strict=False
            )
        ]
        for earlier, later in links:
            before[later] = _normalised((before[earlier] * emission[earlier]) @ transition)
        for earlier, later in reversed(links):
            onward[earlier] *= _normalised(onward[later] @ transition.T)
        previous = np.arange(counts[0], len(tokens)) - np.repeat(counts[:-1], counts[1:])
        yield _Sums(tokens, previous.astype(int), emission, before, onward)


def marginals(
    scores: Ints, transitions: Ints, scale: float, bounds: Ints, sequences: Ints
) -> Iterator[tuple[Ints, Floats]]:
    """Some of these sequences' tokens at a time, with the probability of each state at each."""
    transition = np.exp(scale * (transitions - transitions.max()), dtype=np.float64)
    for sums in _sums(scores, transition, bounds, scale, sequences):
        yield sums.tokens, _normalised(sums.before * sums.onward)


def expectations(scores: Floats, transitions: Floats, bounds: Ints) -> tuple[Floats, Floats]:
    """The probability of each state at each token, and the expected count of each transition."""
    transition = np.exp(transitions - transitions.max(), dtype=np.float64)
    states, counts = np.empty(scores.shape, np.float32), np.zeros_like(transition)
    for tokens, previous, emission, before, onward in _sums(scores, transition, bounds):
        states[tokens] = _normalised(before * onward)
        left, right = (before * emission)[previous], onward[len(tokens) - len(previous) :]
        totals = np.einsum("ts,ts->t", left @ transition, right)
        counts += (left / (totals[:, None] + _TINY)).T @ right
    return states, counts * transition


def _normalised(rows: Floats) -> Floats:
    rows *= 1 / (rows.sum(axis=1, keepdims=True) + _TINY)
    return rows
