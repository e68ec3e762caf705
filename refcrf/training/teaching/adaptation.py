"""Corrects one CRF, and the network's last layer, until they label some examples rightly.

It forgets little because it moves what other references seldom use. A feature takes smaller steps
the more weights it has already, and the last layer moves in directions in which the network's
states seldom vary.
"""

from dataclasses import replace

import numpy as np

from refcrf.core.arrays import Floats, Ints
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT, Crf
from refcrf.tagging.ensemble import Ensemble, Tagging
from refcrf.tagging.network import WEIGHT_UNIT, Network
from refcrf.tagging.states import output_of
from refcrf.training.fitting import feature_rows
from refcrf.training.lessons import Targets, gradients, states_for
from refcrf.training.teaching.growth import grown_crf, grown_network

_PASSES, _BATCH = 8, 16
_SHARE_ALONE = 0.15
_MARGIN = 1.5
_FEATURE_RATE, _LAYER_RATE, _TRANSITION_RATE = 0.18, 0.0055, 0.013
_RESPECT = 1.1
"""A feature's rate falls with this power of the number of its weights."""
_SMALLEST_ERROR = 0.01
_RIDGE = 0.005
_NEW_STATE_BOOST = 3.0


class Adaptation:
    def __init__(
        self, reading: Tagging, name: str, batch: Batch, tokens: Ints, targets: list[str]
    ) -> None:
        """`batch` has these `tokens` of the reading's, and `targets` has one for each."""
        self.name, ensemble = name, reading.ensemble
        old = ensemble.crfs[name]
        states = states_for(targets, with_memory=ensemble.scheme == "fields")
        groups = list(ensemble.groups(name, batch))
        self.crf = crf = grown_crf(old, states, groups)
        self.network = ensemble.network and grown_network(
            ensemble.network, name, old.states, states
        )
        self.targets = Targets.of(targets, batch.bounds, crf.states)
        self.sharpness = ensemble.sharpness.get(name, 1)

        grown = replace(ensemble, crfs={name: crf}, network=self.network)
        self.scores, self.scores_alone = (
            reading.under(tagger).scores(name, batch, tokens) / np.float32(UNIT)
            for tagger in (grown, grown.faster())
        )
        rows = feature_rows(crf.vocabulary, groups)
        self.features, local = np.unique(rows, return_inverse=True)
        self.rows = local.reshape(rows.shape)
        known = np.count_nonzero(crf.weights[self.features], axis=1)
        self.rates = (_FEATURE_RATE / (1 + known) ** _RESPECT).astype(np.float32)
        self.boldness = np.array(
            [1 if s in old.states else _NEW_STATE_BOOST for s in crf.states], np.float32
        )

        self.context = self.directions = np.zeros((len(tokens), 0), np.float32)
        self.columns = np.zeros((0, len(crf.states)), np.float32)
        if self.network:
            self._read_context(self.network, reading, tokens)

    def _read_context(self, network: Network, reading: Tagging, tokens: Ints) -> None:
        """The last layer's inputs at each token, which are zeros at punctuation."""
        steps, states = reading.context
        inputs = np.zeros((len(reading.batch.word), states.shape[1] + 1), np.float32)
        inputs[steps, :-1], inputs[steps, -1] = states, 1
        self.context = inputs[tokens]
        inverse = np.linalg.inv(network.spread + _RIDGE * np.eye(inputs.shape[1]))
        self.directions = self.context @ (_LAYER_RATE * inverse).astype(np.float32)
        outputs = [output_of(self.name, state) for state in self.crf.states]
        self.columns = np.equal.outer(network.outputs, outputs).astype(np.float32)

    def taught(self, ensemble: Ensemble, sequences: Ints) -> Ensemble:
        """`ensemble` with what these sequences teach. It may have other CRFs taught already."""
        weights, layer, transitions = self._corrections(sequences)
        crf, network = self.crf, ensemble.network
        table = crf.weights.copy()
        table[self.features] += _rounded(weights * UNIT)
        steps = crf.transitions + _rounded(transitions * UNIT)
        if network and self.network:
            output = self.network.tables["output"] + _rounded(layer * WEIGHT_UNIT)
            for at, name in enumerate(network.outputs):
                if not name.startswith(self.name):
                    output[:, at] = network.tables["output"][:, at]
            network = replace(self.network, tables=network.tables | {"output": output})
        crfs = ensemble.crfs | {
            self.name: Crf(crf.states, crf.vocabulary, table, steps).within_limits()
        }
        # Part of the lesson lies in the network, so it is asked even where the CRF is sure.
        return replace(ensemble, crfs=crfs, network=network, sure_lead=None)

    def _corrections(self, sequences: Ints) -> list[Floats]:
        """To the features' weights, the last layer and the transitions: means over the passes."""
        targets, chance, count = self.targets, np.random.default_rng(0), len(self.crf.states)
        weights = np.zeros((len(self.features), count), np.float32)
        layer = np.zeros((self.context.shape[1], len(self.columns)), np.float32)
        transitions = np.zeros((count, count), np.float32)
        means = [np.zeros_like(table) for table in (weights, layer, transitions)]
        before = self.crf.transitions / UNIT
        transition_rates = _TRANSITION_RATE * np.outer(self.boldness, self.boldness)
        for number in range(_PASSES):
            for chosen in targets.batches(sequences, _BATCH, chance):
                tokens, bounds = targets.select(chosen)
                rows, allowed = self.rows[tokens], targets.allowed[targets.kind[tokens]]
                # Some steps are for the CRF alone, so that --fast learns too.
                is_alone = self.network and chance.random() < _SHARE_ALONE
                scale = 1 if is_alone else self.sharpness
                if is_alone:
                    scores = self.scores_alone[tokens]
                else:
                    scores = self.scores[tokens] + self.context[tokens] @ layer @ self.columns
                for column in rows.T:
                    scores += weights.take(column, axis=0)
                errors, by_transition = gradients(
                    scale * scores, scale * (before + transitions), bounds, allowed, _MARGIN
                )
                errors *= self.boldness
                # A long field that is wrong counts for little more than a short one.
                mass = np.add.reduceat(abs(errors).sum(axis=1) / 2, bounds[:-1])
                errors /= np.repeat(np.sqrt(mass.clip(min=1)), np.diff(bounds))[:, None]
                at, states = np.nonzero(abs(errors) > _SMALLEST_ERROR)
                cells = rows[at] * count + states[:, None]
                steps = self.rates[rows[at]] * errors[at, states, None]
                np.subtract.at(weights.ravel(), cells.ravel(), steps.ravel())
                if not is_alone:
                    layer -= self.directions[tokens].T @ (errors @ self.columns.T)
                transitions -= transition_rates * by_transition.clip(-2, 2)
            if number >= _PASSES // 2:
                for mean, table in zip(means, (weights, layer, transitions), strict=True):
                    mean += table / (_PASSES - _PASSES // 2)
        return means


def _rounded(table: Floats) -> Ints:
    return np.rint(table).astype(np.int16)
