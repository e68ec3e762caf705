"""The NumPy network against a plain LSTM, and its independence of the batch."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import CORPUS, SAMPLE, list_bibl, texts

import refcrf
from refcrf.core.arrays import Index
from refcrf.tagging.batch import Batch
from refcrf.tagging.ensemble import MAIN
from refcrf.tagging.network import _both_ways, _by_gate
from refcrf.tagging.pieces import CAPITAL, ENDING, SMALL, Spellings
from refcrf.training.corpus import read_corpus


def plain_lstm(inputs, weights):
    state = cell = np.zeros(weights.shape[1] // 4)
    for step in inputs:
        entering, keeping, showing, candidate = np.split(np.r_[step, state, 1] @ weights, 4)
        cell = cell / (1 + np.exp(-keeping)) + np.tanh(candidate) / (1 + np.exp(-entering))
        state = np.tanh(cell) / (1 + np.exp(-showing))
        yield state


def test_a_layer_is_an_lstm_in_each_direction():
    chance = np.random.default_rng(0)
    forward, backward = chance.normal(0, 0.5, (2, 3 + 4 + 1, 16)).astype(np.float32)
    inputs = chance.normal(size=(7, 3)).astype(np.float32)
    outputs = _both_ways(inputs, [2, 2, 1, 1, 1], _by_gate(forward), _by_gate(backward))
    for rows in ([0, 2, 4, 5, 6], [1, 3]):
        ahead = list(plain_lstm(inputs[rows], forward))
        behind = list(plain_lstm(inputs[rows[::-1]], backward))[::-1]
        assert outputs[rows] == pytest.approx(np.hstack([ahead, behind]), abs=0.01)


def test_scores_are_the_same_to_the_bit_alone_and_in_a_batch():
    def scores(sequences):
        batch = Batch.of_tokens(sequences)
        reading = refcrf.Model.bundled()._tagger.tag(batch, {})
        return reading.scores(MAIN, batch, np.arange(len(batch.word))), reading.context[1]

    sequences = [example.tokens for example in read_corpus(CORPUS, "v3").references] * 3
    alone = zip(*(scores([tokens]) for tokens in sequences), strict=True)
    for together, parts in zip(scores(sequences), alone, strict=True):
        assert np.array_equal(together, np.vstack(parts))


def test_a_word_is_known_by_its_longest_start_and_ending():
    def key(piece, place):
        *_, (_, keys) = list(Spellings([piece]).keys(place, backwards=place == ENDING))[
            : len(piece)
        ]
        return keys[0]

    pieces = {("kra", CAPITAL): 0, ("krak", CAPITAL): 0, ("k", SMALL): 0, ("ów", ENDING): 0}
    keys = {key(*piece): piece[0] for piece in pieces}
    names = ["", *(keys[number] for number in sorted(keys))]
    found, left = Spellings(["KRAKÓW", "zzz"]).longest(Index(np.array(sorted(keys))))
    assert [[names[at] for at in word] for word in found.T] == [["krak", "k", "ów"], ["", "", ""]]
    assert left.T.tolist() == [[2, 5, 4], [3, 3, 3]]


def test_fast_is_the_crf_alone(monkeypatch):
    monkeypatch.setattr("refcrf.tagging.network.Network.read", None)
    output = refcrf.annotate(SAMPLE, notes=True, fast=True).data
    assert "Colville" in texts(output, "surname")
    with pytest.raises(TypeError):
        refcrf.annotate(list_bibl("Lee, Tolls, 1990"))


def with_sure_lead(lead):
    model = refcrf.Model.bundled()
    return replace(model, _tagger=replace(model._tagger, sure_lead=lead))


def test_the_network_is_asked_only_below_the_sure_lead(tmp_path):
    def output(model, **options):
        return refcrf.annotate(SAMPLE, model, cert=True, **options).data

    alone, always = output(None, fast=True), output(with_sure_lead(None))
    assert output(with_sure_lead(0)) == alone != always == output(with_sure_lead(1000))
    with_sure_lead(0).save(tmp_path / "m")
    assert output(tmp_path / "m") == alone


def test_whether_the_network_is_asked_does_not_depend_on_the_batch():
    tagger = with_sure_lead(3)._tagger
    sequences = [example.tokens for example in read_corpus(CORPUS, "v3").references]
    together = tagger.tag(Batch.of_tokens(sequences), {})._main
    alone = [tagger.tag(Batch.of_tokens([tokens]), {})._main for tokens in sequences]
    assert len(set(together.sharpness)) == 2
    assert np.array_equal(together.scores, np.vstack([decoding.scores for decoding in alone]))
