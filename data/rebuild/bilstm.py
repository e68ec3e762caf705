"""The network as PyTorch trains it, and its export as the tables that NumPy runs."""

import numpy as np
import torch
from torch import Tensor, nn

from refcrf.core.arrays import Floats, Ints
from refcrf.tagging.network import EMBEDDING_UNIT, WEIGHT_UNIT

_PIECE_WIDTH = 48


class Bilstm(nn.Module):  # type: ignore[misc]
    def __init__(self, pieces: Floats, width: int, size: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.pieces = torch.from_numpy(pieces)
        self.narrow = nn.Linear(pieces.shape[1], _PIECE_WIDTH, bias=False)
        self.projection = nn.Linear(3 * _PIECE_WIDTH, width, bias=False)
        self.layers = nn.ModuleList(
            nn.LSTM(inputs, size, bidirectional=True) for inputs in (width, 2 * size)
        )
        self.output = nn.Linear(2 * size, outputs)
        self.dropout = dropout

    def forward(self, embedded: Tensor, pieces: Tensor) -> Tensor:
        """Both have a row for each step and a column for each sequence."""
        layer = embedded + self.projection(self.narrow(self.pieces[pieces]).flatten(-2))
        for lstm in self.layers:
            layer, _ = lstm(self._thinned(layer))
        return self.output(self._thinned(layer))

    def _thinned(self, layer: Tensor) -> Tensor:
        """One mask serves all steps of a sequence, which also spares most random numbers."""
        return layer * nn.functional.dropout(
            torch.ones(layer.shape[1:]), self.dropout, self.training
        )

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def tables(self, embeddings: Tensor) -> dict[str, Ints]:
        pieces = self.narrow(self.pieces)
        unit = 127 / (4 * pieces.std())
        weights = {
            "projection": self.projection.weight.T * EMBEDDING_UNIT / unit,
            "output": torch.vstack([self.output.weight.T, self.output.bias]),
        }
        for at, lstm in enumerate(self.layers):
            for way, suffix in (("forward", "l0"), ("backward", "l0_reverse")):
                parts = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
                inputs, state, *biases = (getattr(lstm, f"{part}_{suffix}") for part in parts)
                whole = torch.vstack([inputs.T, state.T, biases[0] + biases[1]])
                entering, keeping, candidate, showing = whole.chunk(4, dim=1)
                weights[f"{way}{at}"] = torch.hstack([entering, keeping, showing, candidate])
        return {
            "embeddings": _rounded(embeddings * EMBEDDING_UNIT, np.int8),
            "pieces": _rounded(pieces * unit, np.int8),
            **{name: _rounded(table * WEIGHT_UNIT, np.int16) for name, table in weights.items()},
        }


def _rounded(table: Tensor, kind: type[np.signedinteger]) -> Ints:
    largest = np.iinfo(kind).max
    return np.ascontiguousarray(table.round().clamp(-largest, largest).numpy().astype(kind))
