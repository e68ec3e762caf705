"""A tagger as a description and named arrays, which is how a model file holds it."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.tagging.crf import Crf, Vocabulary
from refcrf.tagging.ensemble import MAIN, NAMES, Ensemble
from refcrf.tagging.lexicon import Lexicon
from refcrf.tagging.network import Network

Description = dict[str, Any]


def packed(tagger: Ensemble) -> tuple[Description, dict[str, Ints]]:
    description: Description = {"pairs-names": tagger.pairs_names}
    arrays = tagger.lexicon.arrays()
    for name, crf in tagger.crfs.items():
        description[name] = {"states": crf.states, "columns": _sizes(crf.vocabulary)}
        used = np.flatnonzero(crf.weights)
        gaps = np.diff(used, prepend=0)
        arrays |= {
            f"{name}-keys": np.concatenate(list(crf.vocabulary.values())),
            f"{name}-gaps": gaps.astype(np.min_scalar_type(gaps.max(initial=0))),
            f"{name}-weights": crf.weights.ravel()[used],
            f"{name}-transitions": crf.transitions,
        }
    if network := tagger.network:
        description["network"] = {
            "outputs": network.outputs,
            "columns": _sizes(network.vocabulary),
            "tables": list(network.tables),
            "sharpness": tagger.sharpness,
            "sure-lead": tagger.sure_lead,
        }
        arrays["network-keys"] = np.concatenate(list(network.vocabulary.values()))
        arrays["network-piece-keys"] = network.piece_keys
        arrays |= {f"network-{name}": table for name, table in network.tables.items()}
    return description, arrays


def unpacked(description: Description, arrays: Mapping[str, Any], prefix: str = "") -> Ensemble:
    def vocabulary(name: str) -> Vocabulary:
        sizes = description[name]["columns"]
        columns = np.split(arrays[f"{prefix}{name}-keys"], np.cumsum(list(sizes.values()))[:-1])
        return dict(zip(sizes, columns, strict=True))

    def crf(name: str) -> Crf:
        states, sizes = description[name]["states"], description[name]["columns"]
        gaps, used, transitions = (
            arrays[f"{prefix}{name}-{part}"] for part in ("gaps", "weights", "transitions")
        )
        weights = np.zeros((sum(sizes.values()) + 1, len(states)), np.int16)
        weights.ravel()[gaps.cumsum(dtype=np.intp)] = used
        transitions = transitions.reshape(len(states), len(states))
        return Crf(tuple(states), vocabulary(name), weights, transitions)

    network, sharpness, sure_lead = None, {}, None
    if stored := description.get("network"):
        tables = {name: arrays[f"{prefix}network-{name}"] for name in stored["tables"]}
        pieces = arrays[f"{prefix}network-piece-keys"]
        network = Network(tuple(stored["outputs"]), vocabulary("network"), pieces, tables)
        sharpness, sure_lead = stored["sharpness"], stored.get("sure-lead")
    return Ensemble(
        description["features"],
        description["scheme"],
        Lexicon(*(arrays[prefix + part.name] for part in fields(Lexicon))),
        {name: crf(name) for name in (MAIN, NAMES) if name == MAIN or name in description},
        network,
        sharpness,
        description.get("pairs-names", False),
        sure_lead,
    )


def _sizes(vocabulary: Vocabulary) -> dict[str, int]:
    return {column: len(keys) for column, keys in vocabulary.items()}
