"""The NumPy decoder against CRFsuite's own, and against a search of every path."""

from itertools import pairwise, product

import numpy as np
import pycrfsuite
import pytest
from hypothesis import given
from hypothesis import strategies as st

from refcrf.core.arrays import Index
from refcrf.tagging.crf import UNIT, Crf, constrain
from refcrf.tagging.features.context import Group
from refcrf.tagging.probabilities import marginals


def decoded(crf, scores, bounds):
    path, leads = np.empty(len(scores), int), np.empty(len(bounds) - 1, int)
    crf.decode(scores, bounds, path, leads=leads)
    return path, leads


def test_paths_and_probabilities_are_crfsuites(tmp_path):
    random = np.random.default_rng(0)
    bounds = np.cumsum([0, *random.integers(1, 9, 200)])
    words = random.integers(0, 12, bounds[-1])
    labels = (words + (random.random(len(words)) < 0.2) * np.roll(words, 1)) % 4
    sequences = [[[str(word)] for word in words[a:b]] for a, b in pairwise(bounds)]
    trainer = pycrfsuite.Trainer(verbose=False)
    for items, (start, end) in zip(sequences, pairwise(bounds), strict=True):
        trainer.append(items, list(map(str, labels[start:end])))
    trainer.train(str(tmp_path / "model"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "model"))

    weights, transitions, learnt = np.zeros((13, 4)), np.zeros((4, 4)), tagger.info()
    for (word, state), weight in learnt.state_features.items():
        weights[int(word) + 1, int(state)] = weight
    for (before, state), weight in learnt.transitions.items():
        transitions[int(before), int(state)] = weight
    crf = Crf.rounded(tuple("0123"), {"word": np.arange(12)}, weights, transitions)
    scores = crf.scores([Group(None, {"word": words})], len(words))
    path, _ = decoded(crf, scores, bounds)
    marginal = np.empty(len(path))
    for tokens, chances in marginals(scores, crf.transitions, 1 / UNIT, bounds, np.arange(200)):
        marginal[tokens] = chances[np.arange(len(tokens)), path[tokens]]

    for items, (start, end) in zip(sequences, pairwise(bounds), strict=True):
        states = tagger.tag(items)
        assert list(map(str, path[start:end])) == states
        expected = [tagger.marginal(state, at) for at, state in enumerate(states)]
        assert marginal[start:end] == pytest.approx(expected, abs=0.01)


@given(st.integers(0, 10_000), st.integers(1, 5))
def test_the_best_path_keeps_to_constraints_and_separators_follow_their_field(seed, length):
    random, states = np.random.default_rng(seed), ("a", "b", "a+", "b+")
    crf = Crf.rounded(states, {}, np.zeros((1, 4)), random.normal(0, 3, (4, 4)))
    scores = random.integers(-300, 300, (length, 4)).astype(np.int16)
    constrain(scores, np.array([length - 1]), np.array([False, True, False, True]))

    def total(path):
        steps = sum(int(crf.transitions[step]) for step in pairwise(path))
        return steps + int(scores[range(length), path].sum())

    path = decoded(crf, scores, np.array([0, length]))[0].tolist()
    assert total(path) == max(map(total, product(range(4), repeat=length)))
    assert states[path[-1]][0] == "b"
    assert all(states[a][0] == states[b][0] for a, b in pairwise(path) if "+" in states[b])


@given(st.integers(0, 10_000), st.integers(1, 5))
def test_a_path_leads_by_its_distance_to_the_second_best(seed, length):
    random = np.random.default_rng(seed)
    crf = Crf.rounded(tuple("abc"), {}, np.zeros((1, 3)), random.normal(0, 3, (3, 3)))
    scores = random.integers(-300, 300, (length, 3)).astype(np.int16)
    *_, second, best = sorted(
        sum(int(crf.transitions[step]) for step in pairwise(path))
        + int(scores[range(length), path].sum())
        for path in product(range(3), repeat=length)
    )
    assert decoded(crf, scores, np.array([0, length]))[1].tolist() == [best - second]


def test_doubt_whether_a_stop_is_in_its_field_does_not_shorten_the_lead():
    crf = Crf.rounded(("a", "b", "a+", "b+"), {}, np.zeros((1, 4)), np.zeros((4, 4)))
    scores = np.array([[500, 0, -900, -900], [101, 30, 100, 0]], np.int16)
    assert decoded(crf, scores, np.array([0, 2]))[1].tolist() == [71]


@pytest.mark.parametrize("largest", [3000, 1 << 60])
@pytest.mark.parametrize("asked", [50, 5000])
def test_an_index_is_a_dictionary(largest, asked):
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(-1, largest, 2000))
    queries = np.concatenate([random.choice(keys, asked), random.integers(-9, 2 * largest, asked)])
    numbers = {key: at + 7 for at, key in enumerate(keys.tolist())}
    assert Index(keys, 7)[queries].tolist() == [numbers.get(key, 0) for key in queries.tolist()]
