"""A trained linear-chain CRF, decoded in NumPy a batch at a time.

CRFsuite only trains. Decoding here is faster, takes constraints, and keeps the bytes of a model
file away from C code that would crash on damaged ones. Weights are 16-bit integers, which NumPy
adds twice as fast as floats.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate

import numpy as np

from refcrf.core.arrays import Flags, Floats, Index, Ints
from refcrf.tagging.features.context import Group
from refcrf.tagging.states import AFTER

UNIT = 64
"""The weight that stands for log odds of 1."""

# These bounds keep every sum in Viterbi within 16 bits.
LARGEST_TRANSITION = 40 * UNIT
_LARGEST_SCORE = 100 * UNIT
_LOWEST_PATH = -170 * UNIT
_FORBIDDEN = -250 * UNIT
_LOWEST_TOTAL = np.iinfo(np.int16).min

# With these, the scores in hand stay in the processor's cache.
_SEQUENCES_AT_ONCE = 512
_TOKENS_AT_ONCE = 4096
_SUMS_AT_ONCE = 300_000

Vocabulary = dict[str, Ints]
"""The sorted keys of each column. In this order they number the rows of the weights, from 1."""


def indexes(vocabulary: Vocabulary) -> dict[str, Index]:
    firsts = accumulate(map(len, vocabulary.values()), initial=1)
    return {name: Index(keys, next(firsts)) for name, keys in vocabulary.items()}


def state_order(states: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(states), key=lambda state: (state.endswith(AFTER), state)))


@cache
def unreachable(states: tuple[str, ...]) -> Flags:
    """The transitions into a separator's state, but for those from its field and from itself."""
    return np.array([
        [to.endswith(AFTER) and state not in (to, to.removesuffix(AFTER)) for to in states]
        for state in states
    ])  # fmt: skip


@dataclass(frozen=True)
class Crf:
    states: tuple[str, ...]
    """In `state_order`."""
    vocabulary: Vocabulary
    weights: Ints
    """A row for each key, and row 0 for unknown ones."""
    transitions: Ints

    @classmethod
    def rounded(
        cls, states: tuple[str, ...], vocabulary: Vocabulary, weights: Floats, transitions: Floats
    ) -> "Crf":
        """From log odds. Features whose weights all round to 0 are dropped."""
        table, steps = (
            np.rint(UNIT * odds).clip(-LARGEST_TRANSITION, LARGEST_TRANSITION).astype(np.int16)
            for odds in (weights, transitions)
        )
        steps[unreachable(states)] = -LARGEST_TRANSITION
        used = np.count_nonzero(table, axis=1) > 0
        used[0] = True
        kept: Vocabulary = {
            name: index.keys[used[index.first : index.first + len(index.keys)]]
            for name, index in indexes(vocabulary).items()
        }
        return cls(states, kept, table[used], steps)

    def within_limits(self) -> "Crf":
        """For a CRF whose weights were changed after rounding."""
        steps = self.transitions.clip(-LARGEST_TRANSITION, LARGEST_TRANSITION)
        steps[unreachable(self.states)] = -LARGEST_TRANSITION
        return replace(self, transitions=steps)

    @cached_property
    def indexes(self) -> dict[str, Index]:
        return indexes(self.vocabulary)

    def scores(self, groups: Iterable[Group], token_count: int) -> Ints:
        """The score of every state at every token."""
        lookups: list[tuple[Ints, Ints]] = []
        for group in groups:
            rows = [(self.weights, self.indexes[n][keys]) for n, keys in group.columns.items()]
            lookups += rows if group.unit is None else [(_sum(rows, len(rows[0][1])), group.unit)]
        scores = _sum(lookups, token_count)
        scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE, out=scores)
        return scores

    def decode(
        self,
        scores: Ints,
        bounds: Ints,
        path: Ints,
        sequences: Ints | None = None,
        leads: Ints | None = None,
    ) -> None:
        """Viterbi: writes each token's best state into `path`, for all sequences or for these.

        `leads` gets the least by which each path beats one that puts a token in another field.
        """
        incoming = np.ascontiguousarray(self.transitions.T)
        for steps in steps_of(bounds, sequences=sequences):
            best = [np.ascontiguousarray(scores.take(steps[0], axis=0).T)]
            for tokens in steps[1:]:
                best.append(self._advanced(best[-1][:, : len(tokens)]))
                best[-1] += scores.take(tokens, axis=0).T
            state, lead = path[:0], np.full(len(steps[0]), -_FORBIDDEN)
            for tokens, here in zip(reversed(steps), reversed(best), strict=True):
                here[:, : len(state)] += incoming.take(state, axis=0).T
                top, count = here.max(axis=0), len(tokens)
                # The first state with the top score. This is several times faster than argmax.
                first = ((here == top).view(np.uint8) * self._countdown).max(axis=0)
                state = path[tokens] = len(here) - first
                if leads is not None:
                    columns = np.arange(count)
                    here[state, columns] = here[self._twins[state], columns] = _LOWEST_TOTAL
                    np.minimum(lead[:count], top.astype(int) - here.max(axis=0), out=lead[:count])
            if leads is not None:
                leads[bounds.searchsorted(steps[0])] = lead

    @cached_property
    def _countdown(self) -> Ints:
        count = len(self.states)
        return np.arange(count, 0, -1, dtype=np.min_scalar_type(count))[:, None]

    @cached_property
    def _twins(self) -> Ints:
        """For a field's state that of its separator, and the other way round; else the same."""
        number = {state: at for at, state in enumerate(self.states)}
        return np.array([
            number.get(state + AFTER, number.get(state.removesuffix(AFTER), at))
            for state, at in number.items()
        ])  # fmt: skip

    def _advanced(self, best: Ints) -> Ints:
        """The best way into each state. A separator's state has only two, which halves the work."""
        free, fields, opening, staying = self._ways
        top = best.max(axis=0)
        best = np.maximum(best, top + _LOWEST_PATH) - top
        reached: Ints = np.empty_like(best)
        count, at_once = free.shape[1], _SUMS_AT_ONCE // best.size + 1
        for first in range(0, count, at_once):
            some = slice(first, min(first + at_once, count))
            (best[:, None, :] + free[:, some]).max(axis=0, out=reached[some])
        np.maximum(best[fields] + opening, best[count:] + staying, out=reached[count:])
        return reached

    @cached_property
    def _ways(self) -> tuple[Ints, Ints, Ints, Ints]:
        number = {state: at for at, state in enumerate(self.states)}
        after = [at for state, at in number.items() if state.endswith(AFTER)]
        fields = [number.get(self.states[at].removesuffix(AFTER), at) for at in after]
        free = self.transitions[:, : len(self.states) - len(after), None]
        opening, staying = (self.transitions[rows, after][:, None] for rows in (fields, after))
        return free, np.array(fields, np.intp), opening, staying


def constrain(scores: Ints, tokens: Ints, allowed: Flags) -> None:
    """Keep `tokens` out of every state but the allowed ones."""
    scores[tokens] = np.where(allowed, scores[tokens], _FORBIDDEN)


def _sum(lookups: list[tuple[Ints, Ints]], count: int) -> Ints:
    """The sum of the given rows of each table."""
    total = np.zeros((count, lookups[0][0].shape[1]), np.int16)
    for start in range(0, count, _TOKENS_AT_ONCE):
        part = total[start : start + _TOKENS_AT_ONCE]
        taken = np.empty_like(part)
        for table, rows in lookups:
            part += table.take(rows[start : start + _TOKENS_AT_ONCE], 0, taken, "clip")
    return total


def steps_of(
    bounds: Ints, at_once: int = _SEQUENCES_AT_ONCE, sequences: Ints | None = None
) -> Iterator[list[Ints]]:
    """Sequences of like length together: at each step, the tokens of those still running."""
    lengths = np.diff(bounds)
    wanted = np.arange(len(lengths)) if sequences is None else sequences
    longest_first = wanted[np.argsort(-lengths[wanted], kind="stable")]
    for at in range(0, len(wanted), at_once):
        chosen = longest_first[at : at + at_once]
        starts = bounds[chosen]
        running = np.searchsorted(-lengths[chosen], -np.arange(lengths[chosen[0]]))
        yield [starts[:count] + step for step, count in enumerate(running.tolist())]
