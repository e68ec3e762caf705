"""Array types, and look-up in a sorted array."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Array = TypeVar("Array", Ints, Flags)

_WORTH_A_TABLE = 2000
_MOST_DIRECT_KEYS = 1 << 19
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


class Index:
    """Numbers sorted keys from `first`. Any other key gets 0.

    Binary search would take a fifth of all labelling time, so long queries go through a table.
    """

    def __init__(self, keys: Ints, first: int = 1) -> None:
        self.keys, self.first = keys.astype(np.int64, copy=False), first
        self.bits = (6 * len(keys)).bit_length()

    def __getitem__(self, keys: Ints) -> Ints:
        if len(keys) < _WORTH_A_TABLE or not len(self.keys):
            return self._searched(keys)
        if self.keys[0] >= -1 and self.keys[-1] < _MOST_DIRECT_KEYS:
            return self._by_key.take(keys + 2, mode="clip")
        keys = keys.astype(np.int64, copy=False)
        at = self._by_hash.take(self._hashed(keys))
        numbers: Ints = (at + self.first) * (self.keys.take(at) == keys)
        shared = np.flatnonzero(at < 0)
        numbers[shared] = self._searched(keys[shared])
        return numbers

    def _searched(self, keys: Ints) -> Ints:
        if not len(self.keys):
            return np.zeros(len(keys), np.int64)
        at = self.keys.searchsorted(keys)
        return np.where(self.keys.take(at, mode="clip") == keys, at + self.first, 0)

    @cached_property
    def _by_key(self) -> Ints:
        table = np.zeros(self.keys[-1] + 4, np.int32)  # with an unknown key at each end
        table[self.keys + 2] = np.arange(len(self.keys)) + self.first
        return table

    @cached_property
    def _by_hash(self) -> Ints:
        """Each key's place, or -1 where several keys share a hash."""
        hashes, places = self._hashed(self.keys), np.arange(len(self.keys))
        table = np.zeros(1 << self.bits, np.int32)
        table[hashes] = places
        table[hashes[table[hashes] != places]] = -1
        return table

    def _hashed(self, keys: Ints) -> Ints:
        return (keys.view(np.uint64) * _GOLDEN_RATIO >> np.uint64(64 - self.bits)).view(np.int64)


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The indices of every range from a start to its end, one range after another."""
    lengths = ends - starts
    jumps: Ints = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    return jumps + np.arange(len(jumps))


def changes(values: Ints) -> Flags:
    """Where a run of equal values begins."""
    begins = np.ones(len(values), bool)
    begins[1:] = values[1:] != values[:-1]
    return begins


def is_any(values: Ints, wanted: Iterable[int]) -> Flags:
    """For a few wanted values, this is much faster than np.isin."""
    found = np.zeros(len(values), bool)
    for value in wanted:
        found |= values == value
    return found


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def rolled(values: Array, shift: int) -> Array:
    """np.roll for one dimension, without the overhead that would weigh on a single reference."""
    cut = -shift % max(len(values), 1)
    return cast(Array, np.concatenate([values[cut:], values[:cut]]))
