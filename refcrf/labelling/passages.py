"""Tokenises many units at once, by the pattern of the stylesheets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from refcrf.learning.arrays import Ints
from refcrf.learning.batch import Batch, style_bits
from refcrf.survey import Unit, settings

_LINE_BREAK = "\u2028"


@dataclass(frozen=True)
class Passages:
    """The units' texts as one string, a line apart. All offsets point into that string."""

    text: str
    offsets: list[int]
    """Where each unit starts, and one more entry for the end."""
    batch: Batch
    starts: Ints
    ends: Ints
    given: dict[str, Ints]
    """The tokens that existing markup gives to each field."""


def has_words(unit: Unit) -> bool:
    return any(map(str.isalnum, unit.text))


def tokenise(units: Sequence[Unit]) -> Passages:
    text = "\n".join(unit.text for unit in units)
    pieces = settings().token.split(text)
    edges = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    starts, ends = edges[0:-1:2], edges[1::2]
    space = (starts > np.roll(ends, 1)).astype(np.int64)
    if _LINE_BREAK in text:
        space += np.array([_LINE_BREAK in gap for gap in pieces[0:-1:2]])

    offsets, run_starts, styles, fields = [0], [], [], []
    for unit in units:
        at = offsets[-1]
        for run in unit.runs:
            run_starts.append(at)
            styles.append(style_bits(run.style) if run.style else 0)
            fields.append(run.given)
            at += len(run.text)
        offsets.append(at + 1)
    run_of = np.searchsorted(run_starts, (starts + ends) // 2, side="right") - 1
    given = {
        field: np.flatnonzero(np.array([other == field for other in fields])[run_of])
        for field in set(fields) - {""}
    }
    style = np.array(styles)[run_of]
    batch = Batch.of_words(pieces[1::2], space, style, starts.searchsorted(offsets))
    return Passages(text, offsets, batch, starts, ends, given)
