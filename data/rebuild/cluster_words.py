"""Rebuilds refcrf/models/word-clusters.npz from multilingual BERT's word embeddings.

    pip install huggingface_hub safetensors
    python data/recipe/cluster_words.py

Words that are used alike (cities, forenames, common nouns) fall into one cluster, so what a CRF
learns about one of them carries over to words that no training reference has.
"""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from refcrf.tagging.lexicon import CLUSTERS_FILE
from refcrf.tagging.words import ATTRIBUTES, describe

MODEL = "google-bert/bert-base-multilingual-cased"
LAST_CYRILLIC = "\u052f"


def k_means(points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    centres = points[np.random.default_rng(0).choice(len(points), count, replace=False)]
    for _ in range(20):
        nearest = (points @ centres.T).argmax(axis=1)
        np.add.at(centres, nearest, points)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return (points @ centres.T).argmax(axis=1), centres


def main() -> None:
    vocabulary = Path(hf_hub_download(MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "np") as weights:
        embeddings = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    rows: dict[int, int] = {}
    words = {
        word: row
        for row, word in enumerate(vocabulary)
        if len(word) > 1 and word.isalpha() and max(word) <= LAST_CYRILLIC
    }
    cased = describe(list(words))[ATTRIBUTES.index("cased")]
    for key, row in zip(cased.tolist(), words.values(), strict=True):
        rows.setdefault(key, row)
    keys = sorted(rows)
    points = embeddings[[rows[key] for key in keys]]
    points -= points.mean(axis=0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    fine, _ = k_means(points, 1000)
    coarse, _ = k_means(points, 100)
    clusters = np.column_stack([fine, coarse]).astype(np.uint16) + 1
    np.savez_compressed(CLUSTERS_FILE, keys=np.array(keys, np.uint32), clusters=clusters)


if __name__ == "__main__":
    main()
