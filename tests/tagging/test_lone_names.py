"""Which lone names are paired, when a CRF has taken each word for a person."""

import numpy as np
import pytest

from refcrf.core.spans import all_labels, code
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.decoding import Stretches
from refcrf.tagging.lexicon import current_lexicon
from refcrf.tagging.names import with_lone_names_paired


def forenames(*lists):
    tokens = [token for names in lists for token in names.split()]
    count = len(tokens)
    bounds = np.cumsum([0, *(len(names.split()) for names in lists)])
    space, style = np.ones(count, np.int8), np.zeros(count, np.int8)
    batch = Batch(words.describe(tokens), np.arange(count), space, style, bounds, tokens)
    starts = np.flatnonzero([token.istitle() for token in tokens])
    labels, begins = np.full(len(starts), code("surname")), np.ones(len(starts), bool)
    lone = Stretches(labels, starts, starts + 1, begins, np.ones(len(starts)))
    parts = with_lone_names_paired(lone, batch, current_lexicon())
    assert [all_labels()[label] == "surname" for label in parts.label] == parts.begins.tolist()
    return [tokens[start] for start in parts.starts[~parts.begins]]


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        (["Weir , George"], ["George"]),
        (["Weir , George , Thomas , Henry"], ["George", "Henry"]),
        (["Weir , Dunbar"], []),
        (["Weir and George"], []),
        (["Weir , George and Dunbar"], []),
        (["Weir", "George"], []),
        (["Dunbar", "Weir , George", "Osei , Henry , Bassi"], ["George"]),
    ],
)
def test_lone_names_are_paired_only_if_all_of_a_list_are(lists, expected):
    assert forenames(*lists) == expected
