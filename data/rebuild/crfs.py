"""Trains the CRFs of a bundled model."""

import logging

import numpy as np

from data.rebuild.descent import Descent, with_limits
from data.rebuild.material import Material
from refcrf.core.arrays import Ints
from refcrf.tagging.crf import Crf
from refcrf.tagging.ensemble import NAMES
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.lexicon import Lexicon
from refcrf.training.fitting import HIDDEN_SHARE, LEXICAL, feature_rows, vocabulary_of
from refcrf.training.lessons import Targets, gradients
from refcrf.training.recipe.corpora import Plan

log = logging.getLogger("refcrf")

FEATURES = "rich"
_BATCH = 48


def train_crf(name: str, material: Material, lexicon: Lexicon, settings: Plan) -> Crf:
    chance = np.random.default_rng(0)
    states = material.states[name]
    rounds = [
        sequences_of(name, material, material.round(number, settings))
        for number in range(settings["rounds"])
    ]
    used = np.unique(np.concatenate(rounds))
    tokens, bounds = material.targets[name].select(used)
    targets = Targets(bounds, material.targets[name].kind[tokens], material.targets[name].allowed)
    edges = material.name_lists[:, used] if name == NAMES else material.edges(used)
    features = FEATURE_SETS[FEATURES]
    extract = features.names if name == NAMES else features.main
    groups = list(extract(material.batch.slices(*edges), lexicon))
    vocabulary = vocabulary_of(groups, settings["least"])
    rows = feature_rows(vocabulary, groups)
    del groups
    lexical = np.flatnonzero([column in LEXICAL for column in vocabulary])
    size = 1 + sum(map(len, vocabulary.values()))
    descent = Descent(size, states, settings["rate"], caution=1)
    for number, chosen in enumerate(rounds):
        for sequences in targets.batches(used.searchsorted(chosen), _BATCH, chance):
            tokens, bounds = targets.select(sequences)
            shown = rows[tokens]
            shown[np.ix_(chance.random(len(shown)) < HIDDEN_SHARE, lexical)] = 0
            errors = gradients(
                descent.scores(shown),
                with_limits(descent.transitions, states),
                bounds,
                targets.allowed[targets.kind[tokens]],
                settings["margin"],
            )
            descent.step(shown, *errors, pace=min(1, 2 * (1 - number / len(rounds))))
        log.info("%s: CRF %s, round %d of %d", material.scheme, name, number + 1, len(rounds))
    weights = descent.weights
    # Small weights are most of a model's size and start-up, and change hardly a label.
    weights[abs(weights) < settings["smallest-weight"]] = 0
    weights[abs(weights).max(axis=1) < 3 * settings["smallest-weight"]] = 0
    return Crf.rounded(states, vocabulary, weights, descent.transitions)


def sequences_of(name: str, material: Material, references: Ints) -> Ints:
    """The references themselves, or the lists of names in them."""
    if name != NAMES:
        return references
    owner = material.batch.sequence[material.name_lists[0]]
    counts = np.bincount(references, minlength=len(material.kind))
    return np.repeat(np.arange(len(owner)), counts[owner])
