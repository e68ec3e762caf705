"""Trains the CRFs of a bundled model."""

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import Crf, with_limits
from refcrf.tagging.ensemble import NAMES
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.lexicon import Lexicon
from refcrf.training.descent import Descent
from refcrf.training.fitting import HIDDEN_SHARE, LEXICAL, feature_rows, vocabulary_of
from refcrf.training.lessons import gradients
from refcrf.training.rebuild.material import Material
from refcrf.training.recipe.shelf import Plan

FEATURES = "rich"
_BATCH = 48


def train_crf(name: str, material: Material, lexicon: Lexicon, settings: Plan) -> Crf:
    chance = np.random.default_rng(0)
    targets, states = material.targets[name], material.states[name]
    rounds = [
        sequences_of(name, material, material.round(number, settings["invented-per-round"]))
        for number in range(settings["rounds"])
    ]
    features = FEATURE_SETS[FEATURES]
    extract = features.names if name == NAMES else features.main
    groups = list(extract(batch_of(name, material), lexicon))
    vocabulary = vocabulary_of(groups, settings["least"])
    rows = feature_rows(vocabulary, groups)
    del groups
    lexical = np.flatnonzero([column in LEXICAL for column in vocabulary])
    size = 1 + sum(map(len, vocabulary.values()))
    descent = Descent(size, states, settings["rate"], caution=1)
    for number, chosen in enumerate(rounds):
        for sequences in targets.batches(chosen, _BATCH, chance):
            tokens, bounds = targets.select(sequences)
            own = rows[tokens]
            own[np.ix_(chance.random(len(own)) < HIDDEN_SHARE, lexical)] = 0
            errors = gradients(
                descent.scores(own),
                with_limits(descent.transitions, states),
                bounds,
                targets.allowed[targets.kind[tokens]],
                settings["margin"],
            )
            descent.step(own, *errors, pace=min(1, 2 * (1 - number / len(rounds))))
    weights = descent.weights
    # Small weights are most of a model's size and start-up, and change hardly a label.
    weights[abs(weights) < settings["smallest-weight"]] = 0
    weights[abs(weights).max(axis=1) < 3 * settings["smallest-weight"]] = 0
    return Crf.rounded(states, vocabulary, weights, descent.transitions)


def batch_of(name: str, material: Material) -> Batch:
    return material.batch.slices(*material.name_lists) if name == NAMES else material.batch


def sequences_of(name: str, material: Material, references: Ints) -> Ints:
    """The references themselves, or the lists of names in them."""
    if name != NAMES:
        return references
    owner = material.batch.sequence[material.name_lists[0]]
    counts = np.bincount(references, minlength=len(material.weight))
    return np.repeat(np.arange(len(owner)), counts[owner])
