"""A small BiLSTM, run in NumPy, that reads a whole reference and scores each word's labels.

Weights and activations are rounded to grids on which every matrix product is exact in 32 bits.
So the order in which BLAS adds cannot make a result depend on the rest of the batch.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from refcrf.core.arrays import Floats, Index, Ints
from refcrf.tagging.crf import Vocabulary, indexes, steps_of
from refcrf.tagging.features.context import Context
from refcrf.tagging.features.steps import Steps, steps_in

EMBEDDING_UNIT = 32
WEIGHT_UNIT = 256
SPREAD_UNIT = 16384
"""The stored integers that stand for 1."""

_ACTIVATION_UNIT = 128
_LARGEST_INPUT = 8
# Adding this to a 32-bit float leaves no bits for anything finer than the grid.
_ROUNDER = np.float32(1.5 * 2**23 / _ACTIVATION_UNIT)
_SEQUENCES_AT_ONCE = 128


@dataclass(frozen=True)
class Network:
    outputs: tuple[str, ...]
    """Each is a CRF's name, a colon, and one of its states or nolabel."""
    vocabulary: Vocabulary
    piece_keys: Ints
    tables: dict[str, Ints]
    """`embeddings` and `pieces`, with row 0 for unknown keys; `projection` of the pieces;
    `forward0`, `backward0` and so on, with rows for the input, the state and the bias, and columns
    for the input, forget and output gates and the candidate; `output`, with a row for the bias;
    and `spread`."""

    @property
    def size(self) -> int:
        """Of the last layer's state."""
        return len(self.tables["output"]) - 1

    def read(self, context: Context) -> tuple[Ints, Floats]:
        """The tokens that are words, and the last layer's state at each."""
        steps = steps_in(context, self._pieces)
        words = self._words(steps)
        rows = [self._indexes[name][keys] for name, keys in steps.of_step.items()]
        states = np.empty((len(steps.tokens), self.size), np.float32)
        for times in steps_of(np.unique(steps.bounds), _SEQUENCES_AT_ONCE):
            order = np.concatenate(times)
            inputs = words.take(steps.word[order], axis=0)
            for column in rows:
                inputs += self.tables["embeddings"].take(column[order], axis=0)
            largest = _LARGEST_INPUT * EMBEDDING_UNIT
            layer: Floats = inputs.clip(-largest, largest) / np.float32(EMBEDDING_UNIT)
            for forward, backward in self._layers:
                layer = _both_ways(layer, list(map(len, times)), forward, backward)
            states[order] = layer
        return steps.tokens, states

    def odds(self, states: Floats, outputs: list[int]) -> Floats:
        """The log odds of some outputs, up to a constant."""
        odds: Floats = states @ self._output[:-1, outputs] + self._output[-1, outputs]
        return odds

    @property
    def spread(self) -> Floats:
        """The mean product of each pair of inputs to the last layer, which teaching needs."""
        return self.tables["spread"] / np.float32(SPREAD_UNIT)

    def _words(self, steps: Steps) -> Ints:
        pieces = self.tables["pieces"].take(steps.pieces.T, axis=0)
        projected = pieces.reshape(len(pieces), -1).astype(np.float32) @ self._projection
        words: Ints = np.rint(projected).astype(np.int16)
        for name, keys in steps.of_word.items():
            words += self.tables["embeddings"].take(self._indexes[name][keys], axis=0)
        return words

    def _weights(self, name: str) -> Floats:
        return self.tables[name] / np.float32(WEIGHT_UNIT)

    @cached_property
    def _projection(self) -> Floats:
        return self._weights("projection")

    @cached_property
    def _output(self) -> Floats:
        return self._weights("output")

    @cached_property
    def _layers(self) -> list[tuple[Floats, Floats]]:
        count = sum(name.startswith("forward") for name in self.tables)
        return [
            (_by_gate(self._weights(f"forward{at}")), _by_gate(self._weights(f"backward{at}")))
            for at in range(count)
        ]

    @cached_property
    def _indexes(self) -> dict[str, Index]:
        return indexes(self.vocabulary)

    @cached_property
    def _pieces(self) -> Index:
        return Index(self.piece_keys)


def _by_gate(weights: Floats) -> Floats:
    """A matrix for each gate, so that each gate's values lie together; scaled for exp(-x).

    tanh(x) is 2 / (1 + exp(-2x)) - 1, and NumPy's exp is several times faster than its tanh.
    """
    scale = np.array([-1, -1, -1, -2], np.float32)[:, None, None]
    return np.stack(np.hsplit(weights, 4)) * scale


def _both_ways(inputs: Floats, counts: list[int], forward: Floats, backward: Floats) -> Floats:
    """`inputs` has the first step of each sequence, then the second of those that have one."""
    size, width = forward.shape[2], inputs.shape[1]
    outputs = np.empty((len(inputs), 2, size), np.float32)
    times = list(zip(np.cumsum([0, *counts]).tolist(), counts, strict=False))
    with np.errstate(over="ignore"):
        for way, (weights, order) in enumerate(((forward, times), (backward, times[::-1]))):
            known = np.zeros((counts[0], width + size + 1), np.float32)
            known[:, -1] = 1
            cells = np.zeros((counts[0], size), np.float32)
            for start, count in order:
                known[:count, :width] = inputs[start : start + count]
                state = _advance(known[:count] @ weights, cells[:count])
                known[:count, width:-1] = outputs[start : start + count, way] = state
    return outputs.reshape(len(inputs), -1)


def _advance(gates: Floats, cells: Floats) -> Floats:
    """One step of an LSTM. It updates `cells`, and returns the new state."""
    np.exp(gates, out=gates)
    gates += 1
    entering, keeping, showing, candidate = gates
    cells /= keeping
    cells += (2 / candidate - 1) / entering
    state: Floats = (2 / (np.exp(-2 * cells) + 1) - 1) / showing
    state += _ROUNDER
    state -= _ROUNDER
    return state
