"""The way from the worst labels to examples of their mistakes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from refcrf.core.text import printable
from refcrf.core.tokens import NO_LABEL
from refcrf.training.scores import Evaluation, Prediction, Score

_PARTNERS_SHOWN = 3


class Stretch(NamedTuple):
    text: str
    original: str
    estimated: str


class Mistake(NamedTuple):
    source: str
    labels: set[str]
    stretches: list[Stretch]


class Mistakes:
    def __init__(self, result: Evaluation, key: str) -> None:
        """`key` keeps the anchors of one result apart from those of another on the page."""
        self.result, self.key = result, key
        self.examples = list(map(_mistake, result._mistakes))
        self.counts = Counter(label for mistake in self.examples for label in mistake.labels)
        self.labels = sorted(self.counts, key=lambda it: (-self.errors(it), self.score(it).f1, it))
        """The worst first."""
        # A label may be any text, so it gets a number.
        self.anchors = {label: f"{key}-{at}" for at, label in enumerate(self.labels)}

    def score(self, label: str) -> Score:
        return self.result.fields.get(label, Score())

    def errors(self, label: str) -> int:
        """The fields that are missed, and those that are wrongly found."""
        score = self.score(label)
        return score.estimated + score.original - 2 * score.correct

    def confused_with(self, label: str) -> list[str]:
        partners = Counter[str]()
        for pair, count in self.result.confusions.items():
            if pair.count(label) == 1:
                partners[pair[pair[0] == label]] += count
        return [partner for partner, _ in partners.most_common(_PARTNERS_SHOWN)]

    def classes(self, *labels: str) -> str:
        return " ".join(sorted(self.anchors[label] for label in labels if label in self.anchors))


def _mistake(prediction: Prediction) -> Mistake:
    stretches, reference = list(_stretches(prediction)), prediction.reference
    wrong = (stretch for stretch in stretches if stretch.original != stretch.estimated)
    labels = {label for stretch in wrong for label in stretch[1:]} - {NO_LABEL}
    file = printable(Path(reference.file).name)
    return Mistake(f"{file}:{reference.line}", labels, stretches)


def _stretches(prediction: Prediction) -> Iterator[Stretch]:
    pairs = zip(prediction.reference.tokens, prediction.labels, strict=True)
    for labels, group in groupby(pairs, lambda pair: (pair[0].label, pair[1])):
        text = "".join(t.text if t.space == "none" else f" {t.text}" for t, _ in group)
        yield Stretch(text, *labels)
