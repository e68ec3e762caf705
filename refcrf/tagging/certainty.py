"""How sure a model is of each stretch that it has labelled: as sure as of its weakest word."""

from functools import cache

import numpy as np

from refcrf.core.arrays import Floats, Ints, changes
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.tokens import NO_LABEL
from refcrf.tagging.states import AFTER

_ROLES = (
    NAME_FIELDS,
    ("article", "book", "unpublished"),
    ("journal", "booktitle"),
    ("volume", "issue"),
    ("page", "cited", "extent"),
)
"""The roles that one kind of field can have."""
_CREDIT_FOR_ANOTHER_ROLE = 0.7


def certainties(
    states: tuple[str, ...], chances: Floats, path: Ints, sequence: Ints, first: Ints, after: Ints
) -> Floats:
    """Of the stretches from each `first` word up to `after`. The other arrays have a row a word.

    The word on either side counts by the chance that it belongs to the stretch.
    """
    credit = _credit(states)
    right = chances @ credit
    chosen = right[np.arange(len(path)), path]
    result: Floats = np.minimum.reduceat(np.append(chosen, 1), np.ravel([first, after], "F"))[::2]
    for inner, step in ((first, -1), (after - 1, 1)):
        outer = (inner + step).clip(0, len(path) - 1)
        differs = (sequence[outer] == sequence[inner]) & (credit[path[inner], path[outer]] == 0)
        result = np.minimum(result, 1 - differs * right[outer, path[inner]])
    if any(state.endswith(AFTER) for state in states):
        # Words with no tag may be a missed field, and only a tag can show the doubt.
        is_tagged = np.array([_outcome(state) != NO_LABEL for state in states])[path[first]]
        tagged = np.flatnonzero(is_tagged)
        starts, owners = first[tagged], sequence[first[tagged]]
        starts = np.where(changes(owners), sequence.searchsorted(owners), starts)
        ends = np.minimum(np.append(starts[1:], len(path)), sequence.searchsorted(owners, "right"))
        around = np.minimum.reduceat(np.append(chosen, 1), np.ravel([starts, ends], "F"))[::2]
        result[tagged] = np.minimum(result[tagged], around)
    return result.clip(0, 1)


def _outcome(state: str) -> str:
    return NO_LABEL if state.endswith(AFTER) or state == "note" else state


@cache
def _credit(states: tuple[str, ...]) -> Floats:
    """How right each state is where another is the true one."""
    outcomes = np.array([_outcome(state) for state in states])
    kinds = np.array([next((roles[0] for roles in _ROLES if o in roles), o) for o in outcomes])
    alike = _CREDIT_FOR_ANOTHER_ROLE * np.equal.outer(kinds, kinds)
    credit: Floats = np.where(np.equal.outer(outcomes, outcomes), 1, alike).astype(np.float32)
    return credit
