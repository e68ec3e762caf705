"""Examples whose labels may be known only in part, and how far a CRF's scores are from them.

A target names the states that a token may have, with | between them. `nolabel` stands for every
separator's state, and * for any state at all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from refcrf.core.arrays import Flags, Floats, Ints, ranges
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.tagging.batch import numbered
from refcrf.tagging.crf import state_order
from refcrf.tagging.probabilities import expectations
from refcrf.tagging.states import AFTER, BEGINS, marked_name_lists, name_states

ANY, OR = "*", "|"


def targets_of(tokens: Sequence[Token], scheme: str) -> list[str]:
    return [BEGINS * (scheme == "notes" and token.begins) + token.label for token in tokens]


def name_lists(sequences: Sequence[Sequence[Token]], bounds: Ints) -> tuple[Ints, list[str]]:
    """Two rows, for where each list with marked parts starts and ends; and their tokens' states."""
    edges, states = [], []
    for tokens, at in zip(sequences, bounds.tolist(), strict=False):
        for label, group in groupby(tokens, lambda token: token.label):
            run = list(group)
            if label in NAME_FIELDS and any(marked_name_lists(run)):
                known = name_states(run)
                if known[0] != AFTER:
                    edges.append((at, at + len(run)))
                    states += known
            at += len(run)
    return np.array(edges).T, states


def states_for(targets: Sequence[str], *, with_memory: bool) -> tuple[str, ...]:
    named = {state for target in set(targets) for state in target.split(OR)} - {ANY}
    if with_memory:
        fields = {state.removesuffix(AFTER) for state in named} - {NO_LABEL}
        named = fields | {state + AFTER for state in fields}
    return state_order(named)


@dataclass(frozen=True)
class Targets:
    bounds: Ints
    kind: Ints
    """Each token's row in `allowed`."""
    allowed: Flags

    @classmethod
    def of(cls, targets: list[str], bounds: Ints, states: Sequence[str]) -> "Targets":
        def allows(named: list[str], state: str) -> bool:
            return state in named or ANY in named or (state.endswith(AFTER) and NO_LABEL in named)

        distinct, kind = numbered(targets)
        allowed = np.array([[allows(t.split(OR), state) for state in states] for t in distinct])
        allowed[~allowed.any(axis=1)] = True
        return cls(bounds, kind.astype(np.int32), allowed)

    def select(self, sequences: Ints) -> tuple[Ints, Ints]:
        """The tokens of some sequences, and their bounds among those tokens."""
        starts, ends = self.bounds[sequences], self.bounds[sequences + 1]
        return ranges(starts, ends), np.concatenate([[0], (ends - starts).cumsum()])

    def batches(self, chosen: Ints, size: int, chance: np.random.Generator) -> Iterator[Ints]:
        """In a random order, with sequences of like length together, which is quicker."""
        blurred = np.diff(self.bounds)[chosen] * chance.uniform(0.85, 1.15, len(chosen))
        order = chosen[blurred.argsort()]
        for start in chance.permutation(np.arange(0, len(order), size)).tolist():
            yield order[start : start + size]


def gradients(
    scores: Floats, transitions: Floats, bounds: Ints, allowed: Flags, margin: float = 0
) -> tuple[Floats, Floats]:
    """Of the negative log probability of all allowed paths, by the scores and the transitions.

    With a margin, each wrong state must lose by that much more.
    """
    free = expectations(scores + np.float32(margin) * ~allowed, transitions, bounds)
    bound = expectations(np.where(allowed, scores, np.float32(-1000)), transitions, bounds)
    return free[0] - bound[0], free[1] - bound[1]
