"""Array types, and look-up in a sorted array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def find(known: Ints, keys: Ints) -> Ints:
    """Where each key stands in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    at = np.minimum(known.searchsorted(keys), len(known) - 1)
    return np.where(known[at] == keys, at, -1)


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The indices of every range from a start to its end, one range after another."""
    lengths = ends - starts
    return np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths)
