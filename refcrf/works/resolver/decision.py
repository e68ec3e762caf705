"""Weighs the evidence for each candidate against the others, and against "none"."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp

from refcrf.core.citation import Candidate, Decision, Evidence, Verdict
from refcrf.core.work import Work

THRESHOLD = 0.75
"""Below this confidence there is no link."""
SURE = 0.9
"""Below this, a link is listed for a person to check."""

Weights = Mapping[str, tuple[float, float, float]]
"""For each field, what it adds to the log odds if it agrees, nearly agrees or conflicts."""
Verdicts = Iterable[tuple[str, Verdict | None]]

_PRIOR = -4.5
"""The log odds of a candidate about which nothing is known."""
_MOST_SHOWN = 5
COLUMNS = {verdict: column for column, verdict in enumerate(Verdict)}
# A candidate that fails on one of these alone is a near miss, and that is the problem's name.
_NEAR_MISSES = {"year": "year", "edition": "edition", "volume": "edition"}


def verdict(agrees: bool) -> Verdict:
    return Verdict.AGREES if agrees else Verdict.CONFLICTS


def weighed(verdicts: Verdicts, weights: Weights) -> list[Evidence]:
    """A verdict of None is a field that is absent."""
    return [
        Evidence(field, given, weights[field][COLUMNS[given]]) for field, given in verdicts if given
    ]


def log_odds(evidence: Iterable[Evidence]) -> float:
    return _PRIOR + sum([item.weight for item in evidence])


def decide(evidence: Mapping[Work, Sequence[Evidence]]) -> Decision:
    """The best candidate, if it is likelier by the threshold than all others and none together."""
    scores = {work: log_odds(items) for work, items in evidence.items()}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    total = 1 + sum(map(exp, scores.values()))
    misses = {work: _near_miss(evidence[work]) for work in ranked if scores[work] <= 0}
    shown = [work for work in ranked if scores[work] > -2 or misses[work]][:_MOST_SHOWN]
    candidates = [Candidate(work, exp(scores[work]) / total, evidence[work]) for work in shown]
    if not candidates:
        return Decision(problem="unlisted")
    best = candidates[0]
    if best.probability >= THRESHOLD:
        return Decision(best.work, best.probability, candidates)
    problem = "ambiguous" if scores[best.work] > 0 else misses[best.work] or "unlisted"
    return Decision(None, best.probability, candidates, problem)


def _near_miss(evidence: Sequence[Evidence]) -> str:
    faults = [e for e in evidence if e.verdict == Verdict.CONFLICTS and e.field in _NEAR_MISSES]
    is_near = faults and log_odds(item for item in evidence if item not in faults) > 1
    return _NEAR_MISSES[faults[0].field] if is_near else ""
