"""What teaching gained on references that the model had not seen, and how sure that figure is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Floats
from refcrf.training.scores import Score

_RESAMPLES = 1000
_RULE_OF_THREE = 3
"""What did not happen in n trials may yet happen 3 times in n, with 95% confidence."""


class Gain(NamedTuple):
    before: float
    after: float
    """F1, from 0 to 1."""
    margin: float
    """With 95% confidence, the true difference is this near to the measured one."""
    scored: int
    """How many references or notes were scored."""

    @classmethod
    def of(cls, before: Sequence[Score], after: Sequence[Score]) -> "Gain":
        """From each reference's score, by a paired bootstrap."""
        old, new = (
            np.array([(2 * s.correct, s.estimated + s.original) for s in scores])
            for scores in (before, after)
        )
        chance, count = np.random.default_rng(0), len(old)
        draws = (chance.integers(count, size=count) for _ in range(_RESAMPLES))
        low, high = np.quantile([_f1(new[at]) - _f1(old[at]) for at in draws], [0.025, 0.975])
        least = _RULE_OF_THREE / max(sum(score.original for score in before), _RULE_OF_THREE)
        return cls(_f1(old), _f1(new), max(float(high - low) / 2, least), count)

    @property
    def verdict(self) -> str:
        if abs(self.after - self.before) <= self.margin:
            return "too close to call"
        return "better" if self.after > self.before else "worse"

    def __str__(self) -> str:
        change = f"{100 * (self.after - self.before):+.1f} ± {100 * self.margin:.1f}"
        scores = f"{100 * self.before:.1f} before, {100 * self.after:.1f} after"
        return f"{scores} ({change}: {self.verdict})"


def _f1(counts: Floats) -> float:
    right, everything = counts.sum(axis=0)
    return float(right / max(everything, 1))
