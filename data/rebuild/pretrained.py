"""The word pieces of a multilingual transformer, and their embeddings in fewer dimensions."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Floats, Ints
from refcrf.tagging.pieces import ENDING, LONGEST, Spellings

_DIMENSIONS = 160
_LAST_CYRILLIC, _FIRST_KANA, _LAST_HAN = "\u052f", "\u3041", "\u9fff"


class Pieces(NamedTuple):
    keys: Ints
    embeddings: Floats
    """A row for each key, after a row of zeros."""


def pretrained_pieces(model: str) -> Pieces:
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    vocabulary = Path(hf_hub_download(model, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(model, "model.safetensors"), "np") as weights:
        embeddings = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    rows: dict[int, int] = {}
    # Earlier pieces are commoner. Paris and PARIS share a key, and the former should win.
    for is_ending in (False, True):
        texts = {
            row: text
            for row, piece in enumerate(vocabulary)
            if piece.startswith("##") == is_ending and _is_wanted(text := piece.removeprefix("##"))
        }
        order = sorted(texts, key=lambda row: not texts[row][1:].islower())
        spellings = Spellings([texts[row] for row in order])
        keys = np.zeros(len(order), np.int64)
        for words, found in spellings.keys(
            ENDING if is_ending else spellings.place, backwards=is_ending
        ):
            keys[words] = found
        for key, row in zip(keys.tolist(), order, strict=True):
            rows.setdefault(key, row)
    points = embeddings[[rows[key] for key in sorted(rows)]]
    points -= points.mean(axis=0)
    _, axes = np.linalg.eigh(points.T @ points)
    reduced = points @ axes[:, -_DIMENSIONS:]
    table = np.vstack([np.zeros(_DIMENSIONS), reduced / reduced.std()]).astype(np.float32)
    return Pieces(np.array(sorted(rows)), table)


def _is_wanted(text: str) -> bool:
    """Letters of our languages' scripts."""
    fits = text.isalpha() and len(text) <= LONGEST
    return fits and (max(text) <= _LAST_CYRILLIC or _FIRST_KANA <= max(text) <= _LAST_HAN)
