"""Makes room in a tagger for a house's own labels and words. Its labelling stays as it was."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from refcrf.tagging.crf import UNIT, Crf, state_order
from refcrf.tagging.features.context import Group
from refcrf.tagging.network import WEIGHT_UNIT, Network
from refcrf.tagging.states import AFTER, output_of

_HANDICAP = 2
"""A new state starts as a copy of a remark's, less these log odds."""


def grown_crf(crf: Crf, states: Iterable[str], groups: Iterable[Group]) -> Crf:
    order = state_order([*crf.states, *states])
    like = np.array([crf.states.index(_likeness(state, crf.states)) for state in order])
    vocabulary = dict(crf.vocabulary)
    for group in groups:
        for name, keys in group.columns.items():
            new = np.unique(keys)
            new = new[crf.indexes[name][new] == 0]
            known = vocabulary[name]
            vocabulary[name] = np.insert(known, known.searchsorted(new), new)
    rows = np.concatenate([[0], *(crf.indexes[name][keys] for name, keys in vocabulary.items())])
    weights = crf.weights.take(rows, axis=0)
    transitions = crf.transitions[np.ix_(like, like)]
    if order != crf.states:
        weights = weights.take(like, axis=1)
        is_new = np.array([state not in crf.states for state in order])
        transitions = (transitions - _HANDICAP * UNIT * is_new).astype(np.int16)
    return Crf(order, vocabulary, weights, transitions).within_limits()


def grown_network(
    network: Network, name: str, known: tuple[str, ...], states: Iterable[str]
) -> Network:
    outputs, table = list(network.outputs), network.tables["output"]
    for state in states:
        if output_of(name, state) not in outputs:
            column = table[:, [outputs.index(output_of(name, _likeness(state, known)))]]
            column[-1] -= _HANDICAP * WEIGHT_UNIT
            outputs, table = [*outputs, output_of(name, state)], np.hstack([table, column])
    return replace(network, outputs=tuple(outputs), tables=network.tables | {"output": table})


def _likeness(state: str, known: tuple[str, ...]) -> str:
    remark = "note" + AFTER * state.endswith(AFTER)
    return next(like for like in (state, remark, known[-state.endswith(AFTER)]) if like in known)
