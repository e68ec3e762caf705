"""From examples to a CRF: chooses the features to keep, runs CRFsuite, calibrates the result."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Flags, Floats, Ints, changes, ranges
from refcrf.core.errors import RefcrfError
from refcrf.core.progress import Progress
from refcrf.core.resources import PACKAGE
from refcrf.tagging.crf import Crf, Vocabulary, indexes, state_order
from refcrf.tagging.features.context import Group
from refcrf.tagging.probabilities import expectations

_LBFGS = {"c1": 0, "c2": 0.05, "max_iterations": 150, "feature.possible_transitions": True}
_PASSIVE_AGGRESSIVE = {"max_iterations": 8, "feature.possible_transitions": True}
MEMBERS = 4
_AT_ONCE = 2  # each holds a copy of the corpus
_HELD_OUT_EVERY = 25
_USUAL_SCALE = 8.0

# Hiding these at random teaches the CRF to do without them, as it must for words it has not met.
LEXICAL = ("word+0", "cased+0", "stem+0", "ending+0", "pair", "phrase", "first-word", "last-word")
HIDDEN_SHARE = 0.3


class Examples(NamedTuple):
    rows: Ints
    """For each token, the numbers of its features. 0 is none."""
    states: Ints
    bounds: Ints

    def only(self, sequences: Ints) -> "Examples":
        starts, ends = self.bounds[sequences], self.bounds[sequences + 1]
        tokens = ranges(starts, ends)
        bounds = np.concatenate([[0], (ends - starts).cumsum()])
        return Examples(self.rows[tokens], self.states[tokens], bounds)


class _Odds(NamedTuple):
    weights: Floats
    transitions: Floats


def fit(
    groups: Iterable[Group],
    labels: Sequence[str],
    bounds: Ints,
    members: int,
    task: str,
    progress: Progress,
    alone: Flags | None = None,
) -> Crf:
    """One feature a token trains by L-BFGS. More would make that slow, so they train online.

    Only sequences that are `alone`, with no copy among the others, may calibrate the result.
    """
    groups, states = list(groups), state_order(labels)
    is_plain = sum(len(group.columns) for group in groups) == 1
    vocabulary = vocabulary_of(groups, least=1 if is_plain else 2)
    number = {state: index for index, state in enumerate(states)}
    examples = Examples(
        feature_rows(vocabulary, groups), np.array([number[s] for s in labels]), bounds
    )
    trainer = _Trainer(vocabulary, len(states), task, progress, alone)
    odds = (
        trainer.run(examples, "lbfgs", _LBFGS) if is_plain else trainer.average(examples, members)
    )
    progress(task, trainer.planned, trainer.planned)
    return Crf.rounded(states, vocabulary, *odds)


def feature_rows(vocabulary: Vocabulary, groups: Sequence[Group]) -> Ints:
    index = indexes(vocabulary)
    columns = [(group.unit, *column) for group in groups for column in group.columns.items()]
    unit, _, keys = columns[0]
    rows = np.empty((len(keys if unit is None else unit), len(columns)), np.int32)
    for at, (unit, name, keys) in enumerate(columns):
        rows[:, at] = index[name][keys][slice(None) if unit is None else unit]
    return rows


def vocabulary_of(groups: list[Group], least: int) -> Vocabulary:
    """The keys that occur at `least` this many tokens."""
    vocabulary: Vocabulary = {}
    for group in groups:
        for name, column in group.columns.items():
            at_tokens = column if group.unit is None else column[group.unit]
            if name in LEXICAL and group.unit is not None:
                at_tokens = at_tokens[changes(group.unit)]
            keys, counts = np.unique(at_tokens, return_counts=True)
            vocabulary[name] = keys[counts >= least].astype(np.int64)
    return vocabulary


class _Trainer:
    def __init__(
        self,
        vocabulary: Vocabulary,
        states: int,
        task: str,
        progress: Progress,
        alone: Flags | None,
    ) -> None:
        self.alone = alone
        self.shape = (1 + sum(map(len, vocabulary.values())), states)
        self.lexical = np.flatnonzero([name in LEXICAL for name in vocabulary])
        self.task, self.progress = task, progress
        self.iterations = self.planned = 0

    def average(self, examples: Examples, count: int) -> _Odds:
        """The mean of a few CRFs, which see different references and hide different words."""
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            members = list(pool.map(lambda seed: self.member(examples, seed, count), range(count)))
        return _Odds(*(np.mean(tables, axis=0) for tables in zip(*members, strict=True)))

    def member(self, examples: Examples, seed: int, count: int) -> _Odds:
        random = np.random.default_rng(seed)
        order = random.permutation(len(examples.bounds) - 1)
        held_out = len(order) // _HELD_OUT_EVERY
        training = examples.only(order[held_out:])
        hidden = np.flatnonzero(random.random(len(training.rows)) < HIDDEN_SHARE)
        training.rows[np.ix_(hidden, self.lexical)] = 0
        odds = self.run(training, "pa", _PASSIVE_AGGRESSIVE, count)
        unseen = (
            order[:held_out]
            if self.alone is None
            else order[:held_out][self.alone[order[:held_out]]]
        )
        scale = _best_scale(odds, examples.only(unseen)) if len(unseen) >= 10 else _USUAL_SCALE
        return _Odds(odds.weights * scale, odds.transitions * scale)

    def run(
        self, examples: Examples, algorithm: str, parameters: Mapping[str, float], runs: int = 1
    ) -> _Odds:
        self.planned = runs * int(parameters["max_iterations"])
        settings = {"algorithm": algorithm, "parameters": parameters, "shape": self.shape}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "settings.json").write_text(json.dumps(settings))
            np.savez(Path(folder, "examples.npz"), **examples._asdict())
            command = [sys.executable, "-m", "refcrf.training.crfsuite", folder]
            with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=PACKAGE.parent) as process:
                for _ in process.stdout or ():
                    self.iterations += 1
                    self.progress(self.task, self.iterations, self.planned)
            if process.returncode:
                raise RefcrfError(f"CRFsuite stopped with status {process.returncode}")
            with np.load(Path(folder, "weights.npz")) as learnt:
                return _Odds(learnt["weights"], learnt["transitions"])


def _best_scale(odds: _Odds, held_out: Examples) -> float:
    """Passive-aggressive weights rank well but are not log odds until they are scaled."""
    scores: Floats = sum((odds.weights[rows] for rows in held_out.rows.T), np.zeros(1, np.float32))

    def likelihood(scale: float) -> float:
        chances, _ = expectations(scores * scale, odds.transitions * scale, held_out.bounds)
        right = chances[np.arange(len(chances)), held_out.states]
        return float(np.log(right.clip(min=np.exp(-20))).sum())

    return float(max(np.geomspace(1, 20, 20).tolist(), key=likelihood))
