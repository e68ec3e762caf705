"""Corrections to the name parts that a CRF finds. Each sequence of the batch is a list of names."""

import numpy as np

from refcrf.core.arrays import changes, rolled
from refcrf.core.spans import among, code
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.decoding import Stretches
from refcrf.tagging.lexicon import Lexicon, topic


def with_particles_apart(parts: Stretches, names: Batch) -> Stretches:
    """Some corpora leave "van den" in the surname, so the CRF does too. It is always a link.

    A link is never a whole person, so one that begins a person takes the next part with it.
    """
    others = np.append(np.flatnonzero(names.kind != words.LOWER), len(names.kind))
    core = others[others.searchsorted(parts.starts)]
    linked = (parts.label == code("surname")) & (parts.starts < core) & (core < parts.ends)
    linked[linked] = (names.space[core[linked]] > 0) & (names.kind[core[linked]] < words.STOP)
    both = Stretches._make(np.repeat(column, 1 + linked) for column in parts)
    surnames = (1 + linked).cumsum()[linked] - 1
    both.label[surnames - 1] = code("namelink")
    both.ends[surnames - 1] = both.starts[surnames] = core[linked]
    both.begins[1:] &= ~(both.begins & (both.label == code("namelink")))[:-1]
    return both


def with_lone_names_paired(parts: Stretches, names: Batch, lexicon: Lexicon) -> Stretches:
    """A lone name, a comma and a listed forename are one person, as in "Weber, Max".

    A list where that would leave a lone name over is one of surnames: "Liddell, Scott and Jones".
    """
    owner = names.sequence[parts.starts]
    begins = parts.begins | changes(owner)
    lone = np.flatnonzero(begins & rolled(begins, -1) & among(parts.label, ("surname", "forename")))
    if len(lone) < 2:
        return parts
    place = np.arange(len(lone)) - owner[lone].searchsorted(owner[lone])
    second = lone[place % 2 == 1]
    start = parts.starts[second]
    _, topics = lexicon.classes_of(names.attribute("word")[names.word[start]])
    second = second[
        np.isin(second - 1, lone)
        & (parts.ends[second - 1] == start - 1)
        & (names.kind[start - 1] == words.COMMA)
        & (parts.ends[second] == start + 1)
        & (topics & topic("forename") > 0)
    ]
    lone_count = np.bincount(owner[lone])[owner[second]]
    second = second[lone_count == 2 * np.bincount(owner[second])[owner[second]]]
    parts.label[second - 1], parts.label[second] = code("surname"), code("forename")
    parts.begins[second] = False
    return parts
