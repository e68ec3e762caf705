"""From examples to a CRF: chooses the features to keep, runs CRFsuite, calibrates the result."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from refcrf.errors import RefcrfError
from refcrf.learning.arrays import Floats, Ints, ranges
from refcrf.learning.batch import Batch
from refcrf.learning.crf import Crf, Vocabulary, feature_rows
from refcrf.learning.features import FEATURE_SETS, Group
from refcrf.learning.lexicon import current_lexicon
from refcrf.progress import Progress
from refcrf.resources import PACKAGE

_LBFGS = {"c1": 0, "c2": 0.05, "max_iterations": 150, "feature.possible_transitions": True}
_PASSIVE_AGGRESSIVE = {"max_iterations": 12, "feature.possible_transitions": True}
_MEMBERS = 2
_HELD_OUT_EVERY = 25
_USUAL_SCALE = 8.0
_SMALLEST_WEIGHT = 0.01

# Hiding these at random teaches the CRF to do without them, as it must for words it has not met.
_LEXICAL = ("word+0", "cased+0", "stem+0", "ending+0", "pair", "phrase", "first-word", "last-word")
_HIDDEN_SHARE = 0.3


class _Examples(NamedTuple):
    rows: Ints
    states: Ints
    bounds: Ints

    def only(self, sequences: Ints) -> "_Examples":
        starts, ends = self.bounds[sequences], self.bounds[sequences + 1]
        tokens = ranges(starts, ends)
        bounds = np.concatenate([[0], (ends - starts).cumsum()])
        return _Examples(self.rows[tokens], self.states[tokens], bounds)


def fit(batch: Batch, labels: Sequence[str], features: str, task: str, progress: Progress) -> Crf:
    states = tuple(sorted(set(labels)))
    number = {state: index for index, state in enumerate(states)}
    groups = list(FEATURE_SETS[features](batch, current_lexicon()))
    vocabulary = _vocabulary(groups, batch, least=1 if features == "words" else 2)
    rows = np.column_stack([
        (column if group.unit is None else column[group.unit]).astype(np.int32)
        for group in groups
        for column in feature_rows(vocabulary, group)
    ])  # fmt: skip
    examples = _Examples(rows, np.array([number[label] for label in labels]), batch.bounds)
    shape = (1 + sum(map(len, vocabulary.values())), len(states))
    trainer = _Trainer(Crf(states, vocabulary, np.zeros(shape), np.zeros(0)), task, progress)
    crf = (
        trainer.run(examples, "lbfgs", _LBFGS) if features == "words" else trainer.average(examples)
    )
    progress(task, 1, 1)
    return _pruned(crf)


def _vocabulary(groups: list[Group], batch: Batch, least: int) -> Vocabulary:
    """The keys that occur at `least` this many tokens."""
    vocabulary = {}
    for group in groups:
        for name, column in group.columns.items():
            at_tokens = column if group.unit is None else column[group.unit]
            if name in _LEXICAL and group.unit is not None:
                at_tokens = at_tokens[np.diff(group.unit, prepend=-1) != 0]
            keys, counts = np.unique(at_tokens, return_counts=True)
            vocabulary[name] = keys[counts >= least]
    return vocabulary


class _Trainer:
    def __init__(self, blank: Crf, task: str, progress: Progress) -> None:
        self.blank, self.task, self.progress = blank, task, progress
        self.iterations = 0

    def average(self, examples: _Examples) -> Crf:
        """The mean of a few CRFs, which see different references and hide different words."""
        with ThreadPoolExecutor(_MEMBERS) as pool:
            members = list(pool.map(lambda seed: self.member(examples, seed), range(_MEMBERS)))
        weights = np.mean([member.weights for member in members], axis=0)
        transitions = np.mean([member.transitions for member in members], axis=0)
        return Crf(self.blank.states, self.blank.vocabulary, weights, transitions)

    def member(self, examples: _Examples, seed: int) -> Crf:
        random = np.random.default_rng(seed)
        order = random.permutation(len(examples.bounds) - 1)
        held_out = len(order) // _HELD_OUT_EVERY
        training = examples.only(order[held_out:])
        lexical = np.flatnonzero([name in _LEXICAL for name in self.blank.vocabulary])
        hidden = np.flatnonzero(random.random(len(training.rows)) < _HIDDEN_SHARE)
        training.rows[np.ix_(hidden, lexical)] = 0
        crf = self.run(training, "pa", _PASSIVE_AGGRESSIVE, _MEMBERS)
        scale = (
            _best_scale(crf, examples.only(order[:held_out])) if held_out >= 10 else _USUAL_SCALE
        )
        return Crf(crf.states, crf.vocabulary, crf.weights * scale, crf.transitions * scale)

    def run(
        self, examples: _Examples, algorithm: str, parameters: dict[str, float], runs: int = 1
    ) -> Crf:
        settings = {
            "algorithm": algorithm,
            "parameters": parameters,
            "shape": self.blank.weights.shape,
        }
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "settings.json").write_text(json.dumps(settings))
            np.savez(Path(folder, "examples.npz"), **examples._asdict())
            command = [sys.executable, "-m", "refcrf.learning.crfsuite", folder]
            with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=PACKAGE.parent) as process:
                for _ in process.stdout or ():
                    self.iterations += 1
                    self.progress(
                        self.task, self.iterations, runs * int(parameters["max_iterations"])
                    )
            if process.returncode:
                raise RefcrfError(f"CRFsuite stopped with status {process.returncode}")
            with np.load(Path(folder, "weights.npz")) as learnt:
                blank = self.blank
                return Crf(blank.states, blank.vocabulary, learnt["weights"], learnt["transitions"])


def _best_scale(crf: Crf, held_out: _Examples) -> float:
    """Passive-aggressive weights rank well but are not log odds until they are scaled."""
    scores: Floats = sum((crf.weights[rows] for rows in held_out.rows.T), np.zeros(1, np.float32))

    def likelihood(scale: float) -> float:
        scaled = Crf(crf.states, crf.vocabulary, crf.weights, crf.transitions * scale)
        marginal, _ = scaled.log_probabilities(scores * scale, held_out.bounds, held_out.states)
        return float(np.maximum(marginal, -20).sum())

    return max(np.geomspace(1, 40, 20).tolist(), key=likelihood)


def _pruned(crf: Crf) -> Crf:
    """Without the weights too small to matter, and at the precision of the model file."""
    weights = np.where(np.abs(crf.weights) < _SMALLEST_WEIGHT, 0, crf.weights)
    used = weights.any(axis=1)
    used[0] = True
    parts = np.split(used[1:], np.cumsum([len(keys) for keys in crf.vocabulary.values()])[:-1])
    vocabulary = {
        name: keys[kept] for (name, keys), kept in zip(crf.vocabulary.items(), parts, strict=True)
    }
    rounded = weights[used].astype(np.float16).astype(np.float32)
    return Crf(crf.states, vocabulary, rounded, crf.transitions.astype(np.float32))
