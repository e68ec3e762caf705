"""Joins the CRFs and the network, and scales them to probabilities on held-out references."""

from dataclasses import replace

import numpy as np

from data.rebuild.crfs import sequences_of
from data.rebuild.material import HELD_OUT, Material
from refcrf.core.arrays import Ints, ranges
from refcrf.tagging.crf import UNIT, Crf
from refcrf.tagging.ensemble import NAMES, Ensemble
from refcrf.tagging.network import SPREAD_UNIT
from refcrf.tagging.probabilities import expectations

_SAMPLE = 4000
_USUAL_MIX = {"invented-per-round": 40_000}


def calibrated(ensemble: Ensemble, material: Material, network_weight: float) -> Ensemble:
    """The weight of the network counts from CRFs that are calibrated alone."""
    assert ensemble.network
    crfs = {}
    for name, crf in ensemble.crfs.items():
        scale = _best_scale(name, ensemble.faster(), material) / UNIT
        crfs[name] = Crf.rounded(
            crf.states, crf.vocabulary, crf.weights * scale, crf.transitions * scale
        )
    tables = ensemble.network.tables
    output = np.rint(tables["output"] * network_weight).astype(np.int16)
    network = replace(
        ensemble.network, tables=tables | {"output": output, "spread": _spread(ensemble, material)}
    )
    ensemble = replace(ensemble, crfs=crfs, network=network)
    return replace(
        ensemble, sharpness={name: _best_scale(name, ensemble, material) for name in crfs}
    )


def _spread(ensemble: Ensemble, material: Material) -> Ints:
    chosen = np.random.default_rng(0).choice(material.round(0, _USUAL_MIX), _SAMPLE)
    batch = material.batch.slices(*material.edges(chosen))
    _, states = ensemble.tag(batch, {}).context
    inputs = np.column_stack([states, np.ones(len(states))])
    products: Ints = np.rint(SPREAD_UNIT * inputs.T @ inputs / len(inputs)).astype(np.int16)
    return products


def _best_scale(name: str, ensemble: Ensemble, material: Material) -> float:
    held_out = material.of_kind(HELD_OUT)
    edges = material.edges(held_out)
    whole, targets = material.batch.slices(*edges), material.targets[name]
    chosen = sequences_of(name, material, held_out)
    tokens, bounds = targets.select(chosen)
    batch, places = whole, np.arange(len(tokens))
    if name == NAMES:
        batch = material.batch.slices(*material.name_lists[:, chosen])
        places = ranges(*edges).searchsorted(ranges(*material.name_lists[:, chosen]))
    scores = ensemble.tag(whole, {}).scores(name, batch, places) / UNIT
    transitions = ensemble.crfs[name].transitions / UNIT
    allowed = targets.allowed[targets.kind[tokens]]

    def brier_score(scale: float) -> float:
        """Unlike likelihood, this is not ruled by the few tokens that a corpus has wrong."""
        states, _ = expectations(scores * scale, transitions * scale, bounds)
        right = np.take_along_axis(allowed, states.argmax(axis=1)[:, None], 1)[:, 0]
        chance = np.where(right, (states * allowed).sum(axis=1), states.max(axis=1))
        return float(np.square(chance - right).sum())

    return float(min(np.geomspace(0.1, 1.5, 20).tolist(), key=brier_score))
