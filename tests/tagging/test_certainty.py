"""Cert from given probabilities of states."""

import numpy as np
import pytest

from refcrf.tagging.certainty import certainties

STATES = ("author", "book", "date", "editor", "note", "book+")


def certs(words, stretches, sequence=None):
    """Each word has its states' probabilities, the chosen one first."""
    chances = np.array([[word.get(state, 0) for state in STATES] for word in words], np.float32)
    path = np.array([STATES.index(next(iter(word))) for word in words])
    sequence = np.array(sequence or [0] * len(words))
    return certainties(STATES, chances, path, sequence, *np.array(stretches).T).tolist()


def test_a_field_is_as_sure_as_its_weakest_word_and_its_neighbour_shares_the_doubt():
    words = [{"author": 1}, {"book": 0.9, "note": 0.1}, {"book": 0.6, "date": 0.4}, {"date": 1}]
    assert certs(words, [(0, 1), (1, 3), (3, 4)]) == pytest.approx([1, 0.6, 0.6])


def test_another_role_is_a_lesser_mistake():
    assert certs([{"author": 0.5, "editor": 0.5}], [(0, 1)]) == pytest.approx([0.85])


def test_a_remark_and_a_separator_are_alike_since_neither_is_tagged():
    assert certs([{"book": 1}, {"book+": 0.5, "note": 0.5}], [(0, 1)]) == [1]


def test_a_field_that_may_be_missed_lowers_a_tagged_one_of_its_reference_only():
    missed = {"book+": 0.7, "date": 0.3}
    words = [{"book": 1}, missed, {"book": 1}, {"book": 1}, missed]
    found = certs(words, [(0, 1), (2, 3), (3, 4)], sequence=[0, 1, 1, 2, 2])
    assert found == pytest.approx([1, 0.7, 0.7])
