"""A trained linear-chain CRF, decoded in NumPy a batch at a time.

CRFsuite only trains. Decoding here is faster, takes constraints, and keeps the bytes of a model
file away from C code that would crash on damaged ones.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from refcrf.learning.arrays import Flags, Floats, Ints, find
from refcrf.learning.features import Group

_SEQUENCES_AT_ONCE = 160
_TOKENS_AT_ONCE = 2048  # their scores stay in the processor's cache
_FORBIDDEN = 1e4

Vocabulary = dict[str, Ints]
"""The sorted keys of each column. In this order they number the rows of the weights, from 1."""


def feature_rows(vocabulary: Vocabulary, group: Group) -> Iterator[Ints]:
    """For each column, the row of each unit's weights. Row 0 is for unknown keys."""
    offset = 1
    for name, known in vocabulary.items():
        if name in group.columns:
            at = find(known, group.columns[name])
            yield np.where(at < 0, 0, at + offset)
        offset += len(known)


@dataclass(frozen=True)
class Crf:
    states: tuple[str, ...]
    vocabulary: Vocabulary
    weights: Floats
    transitions: Floats

    def scores(self, groups: Iterable[Group], token_count: int) -> Floats:
        """The score of every state at every token."""
        total = np.zeros((token_count, len(self.states)), np.float32)
        for group in groups:
            rows = list(feature_rows(self.vocabulary, group))
            if group.unit is None:
                _add_rows(total, self.weights, rows)
            else:
                by_unit = np.zeros((len(rows[0]), len(self.states)), np.float32)
                _add_rows(by_unit, self.weights, rows)
                _add_rows(total, by_unit, [group.unit])
        return total

    def best_path(self, scores: Floats, bounds: Ints) -> Ints:
        """Viterbi: the best state for each token."""
        path = np.empty(len(scores), np.int64)
        outgoing = self.transitions[:, :, None]
        for steps in _steps(bounds):
            best = [scores[steps[0]].T]
            for tokens in steps[1:]:
                previous = np.ascontiguousarray(best[-1][:, : len(tokens)])
                best.append((previous[:, None, :] + outgoing).max(axis=0) + scores[tokens].T)
            state = np.empty(0, np.int64)
            for tokens, here in zip(reversed(steps), reversed(best), strict=True):
                here[:, : len(state)] += self.transitions[:, state]
                state = path[tokens] = here.argmax(axis=0)
        return path

    def log_probabilities(self, scores: Floats, bounds: Ints, path: Ints) -> tuple[Floats, Floats]:
        """For each token's state on `path`: its log probability, and that given the one before."""
        emission = np.exp((scores - scores.max(axis=1, keepdims=True)).astype(np.float64))
        transition = np.exp(self.transitions.astype(np.float64) - self.transitions.max())
        forward, backward = emission.copy(), emission.copy()
        for steps in _steps(bounds):
            for tokens in steps[1:]:
                forward[tokens] = _normalised(forward[tokens - 1] @ transition) * emission[tokens]
            for tokens in reversed(steps[1:]):
                backward[tokens - 1] *= _normalised(backward[tokens] @ transition.T)
        marginal = _normalised(forward * backward / np.maximum(emission, 1e-300))
        following = _normalised(transition[np.roll(path, 1)] * backward)
        index = np.arange(len(path))
        return np.log(marginal[index, path] + 1e-300), np.log(following[index, path] + 1e-300)


def constrain(scores: Floats, tokens: Ints | Flags, allowed: Flags) -> None:
    """Keep `tokens` out of every state but the allowed ones."""
    scores[tokens] -= _FORBIDDEN * ~allowed


def _add_rows(total: Floats, table: Floats, columns: list[Ints]) -> None:
    for start in range(0, len(total), _TOKENS_AT_ONCE):
        part = total[start : start + _TOKENS_AT_ONCE]
        for rows in columns:
            part += table.take(rows[start : start + _TOKENS_AT_ONCE], axis=0)


def _steps(bounds: Ints) -> Iterator[list[Ints]]:
    """Sequences of like length together: at each step, the tokens of those still running."""
    lengths = np.diff(bounds)
    longest_first = np.argsort(-lengths, kind="stable")
    for at in range(0, len(lengths), _SEQUENCES_AT_ONCE):
        chosen = longest_first[at : at + _SEQUENCES_AT_ONCE]
        starts = bounds[chosen]
        running = np.searchsorted(-lengths[chosen], -np.arange(lengths[chosen[0]]))
        yield [starts[:count] + step for step, count in enumerate(running.tolist())]


def _normalised(rows: Floats) -> Floats:
    normalised: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return normalised
