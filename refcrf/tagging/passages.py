"""Tokenises many units at once, by the pattern of the stylesheets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from refcrf.core.arrays import Ints, code_points
from refcrf.core.joined import JoinedText, joined
from refcrf.documents.rules import settings
from refcrf.documents.survey import Unit
from refcrf.tagging.batch import SPACES, Batch, numbered, style_bits
from refcrf.tagging.words import describe

_LINE_BREAK = "\u2028"


@dataclass(frozen=True)
class Passages(JoinedText):
    """The texts of many units, with their tokens."""

    batch: Batch
    starts: Ints
    ends: Ints
    given: dict[str, Ints]
    """The tokens that existing markup gives to each field."""


def has_words(unit: Unit) -> bool:
    return any(map(str.isalnum, unit.text))


def tokenise(units: Sequence[Unit]) -> Passages:
    whole = joined([unit.text for unit in units])
    text, offsets = whole.text, whole.offsets
    distinct, word = numbered(settings().token.findall(text))
    # Every character but white space is in a token, so the tokens' lengths give their places.
    lengths = np.fromiter(map(len, distinct), np.intp, len(distinct))[word]
    starts = _token_characters(text)[lengths.cumsum() - lengths]
    ends = starts + lengths
    space = (starts > np.roll(ends, 1)).astype(np.int8)
    after_breaks = starts.searchsorted([found.start() for found in re.finditer(_LINE_BREAK, text)])
    space[after_breaks[after_breaks < len(space)]] = SPACES.index("line")

    style, given = np.zeros(len(starts), np.int8), defaultdict[str, list[int]](list)
    middles = (starts + ends) // 2
    runs, edges = [], []
    for unit, at in zip(units, offsets.tolist(), strict=False):
        for run in unit.runs:
            if run.style or run.given:
                runs.append(run)
                edges.append((at, at + len(run.text)))
            at += len(run.text)
    for run, (first, after) in zip(runs, middles.searchsorted(edges).tolist(), strict=True):
        style[first:after] = style_bits(run.style)
        if run.given:
            given[run.given] += range(first, after)
    fields = {field: np.array(tokens, int) for field, tokens in given.items()}
    batch = Batch(describe(distinct), word, space, style, starts.searchsorted(offsets), distinct)
    return Passages(text, offsets, batch, starts, ends, fields)


def _token_characters(text: str) -> Ints:
    characters = code_points(text)
    is_in_token = np.bincount(characters) > 0
    for character in np.flatnonzero(is_in_token).tolist():
        is_in_token[character] = bool(settings().token.match(chr(character)))
    return np.flatnonzero(is_in_token[characters])
