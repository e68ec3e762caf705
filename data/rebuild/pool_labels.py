"""Labels the pool by the teacher and the draft model together, whose mistakes differ."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Floats, changes
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT
from refcrf.tagging.ensemble import MAIN, Ensemble
from refcrf.tagging.probabilities import expectations
from refcrf.tagging.states import label_of, output_of
from refcrf.training.lessons import OR
from refcrf.training.recipe.corpora import Plan

_OPEN_FROM = 0.2
"""A token may have each label that is at least this likely."""
_ONCE = ("author", "article", "journal")
"""A line that has one of these twice has several references, or is misread."""
_AT_ONCE = 2000


class Advice(NamedTuple):
    outputs: list[str]
    odds: Floats
    """The log probability of each output, at each word of a batch."""


def agreed_labels(
    draft: Ensemble, batch: Batch, advice: Advice, settings: Plan
) -> list[list[str] | None]:
    """The targets of each sequence's tokens, or None where they are too doubtful."""
    labels, chances = label_probabilities(draft, batch, advice, settings["weight"])
    allowed = (chances >= _OPEN_FROM) | (chances == chances.max(axis=1, keepdims=True))
    sets, numbers = np.unique(allowed @ (1 << np.arange(len(labels))), return_inverse=True)
    names = np.array([OR.join(n for at, n in enumerate(labels) if bits >> at & 1) for bits in sets])
    best, starts = chances.argmax(axis=1), batch.bounds[:-1]
    least = np.minimum.reduceat((chances * allowed).sum(axis=1), starts)
    opens = changes(best + len(labels) * batch.sequence)
    is_used = least >= settings["least-probability"]
    for label in _ONCE:
        is_used &= np.add.reduceat(opens & (best == labels.index(label)), starts) < 2
    return [
        names[numbers[start:end]].tolist() if used else None
        for (start, end), used in zip(pairwise(batch.bounds), is_used, strict=True)
    ]


def label_probabilities(
    draft: Ensemble, batch: Batch, advice: Advice, weight: float
) -> tuple[list[str], Floats]:
    """The labels, and the probability of each at each token."""
    crf, scale = draft.crfs[MAIN], np.float32(draft.sharpness[MAIN] / UNIT)
    columns = [advice.outputs.index(output_of(MAIN, state)) for state in crf.states]
    belongs = np.equal.outer([label_of(state) for state in crf.states], draft.labels)
    chances, done = [], 0
    for first in range(0, len(batch.bounds) - 1, _AT_ONCE):
        bounds = batch.bounds[first : first + _AT_ONCE + 1]
        part = batch.slices(bounds[:-1], bounds[1:])
        scores = scale * draft.tag(part, {}).scores(MAIN, part, np.arange(len(part.word)))
        at = np.flatnonzero(part.kind < words.STOP)
        scores[at] += weight * advice.odds[done : done + len(at), columns]
        done += len(at)
        states, _ = expectations(scores, scale * crf.transitions, part.bounds)
        chances.append(states @ belongs.astype(np.float32))
    return draft.labels, np.concatenate(chances)
