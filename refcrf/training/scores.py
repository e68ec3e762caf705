"""Compares predicted labels with the original ones."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from refcrf.core.tokens import NO_LABEL
from refcrf.training.corpus import Example

Field = tuple[str, int, int]
"""A label, its first token, and the token after its last."""


@dataclass(frozen=True)
class Score:
    correct: int = 0
    estimated: int = 0
    original: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.correct + other.correct,
            self.estimated + other.estimated,
            self.original + other.original,
        )

    @property
    def precision(self) -> float:
        return self.correct / max(self.estimated, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.original, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.estimated + self.original, 1)

    def as_dict(self) -> dict[str, float]:
        return vars(self) | {"precision": self.precision, "recall": self.recall, "f1": self.f1}


class Prediction(NamedTuple):
    reference: Example
    labels: list[str]
    begins: list[bool]
    written: list[str] | None = None
    """The labels as `annotate` would write them, by which fields are scored."""


@dataclass(frozen=True)
class Evaluation:
    rule: str
    references: int
    wholly_right: int
    """References whose fields are all right."""
    overlap: int
    """References that the model was trained on."""
    confusions: Counter[tuple[str, str]]
    """How many tokens have each pair of an original and an estimated label, equal pairs too."""
    labels: dict[str, Score]
    fields: dict[str, Score]
    notes_told_apart: int | None
    """Under the notes rule, the notes rightly said to hold a reference or none."""
    words_inside: Score | None
    """Under the notes rule, the words in references."""
    _mistakes: list[Prediction] = field(repr=False)

    @property
    def tokens(self) -> Score:
        return sum(self.labels.values(), Score())

    @property
    def accuracy(self) -> float:
        """Micro-averaged precision: the share of tokens that are labelled correctly."""
        return self.tokens.precision

    @property
    def all_fields(self) -> Score:
        return sum(self.fields.values(), Score())

    def as_dict(self) -> dict[str, Any]:
        result = {
            "rule": self.rule,
            "accuracy": self.accuracy,
            "correct": self.tokens.correct,
            "tokens": self.tokens.original,
            "references": self.references,
            "overlap": self.overlap,
            "wholly_right": self.wholly_right / self.references,
            "labels": {label: score.as_dict() for label, score in self.labels.items()},
            "fields": {label: score.as_dict() for label, score in self.fields.items()},
            "all_fields": self.all_fields.as_dict(),
            "confusions": [
                {"original": original, "estimated": estimated, "tokens": count}
                for (original, estimated), count in self.confusions.most_common()
                if original != estimated
            ],
        }
        if self.notes_told_apart is not None and self.words_inside:
            result["notes_told_apart"] = self.notes_told_apart / self.references
            result["words_inside"] = self.words_inside.as_dict()
        return result


def compare(
    rule: str, scheme: str, predictions: Sequence[Prediction], trained_on: Collection[int] = ()
) -> Evaluation:
    tokens, words = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    right, estimated, original = Counter[str](), Counter[str](), Counter[str]()
    mistakes, wholly_right, told_apart = [], 0, 0
    for prediction in predictions:
        reference, labels, begins, written = prediction
        gold = [token.label for token in reference.tokens]
        is_word = [any(map(str.isalnum, token.text)) for token in reference.tokens]
        tokens.update(zip(gold, labels, strict=True))
        words.update((a, b) for a, b, word in zip(gold, labels, is_word, strict=True) if word)
        wanted = _fields(gold, [scheme == "notes" and t.begins for t in reference.tokens], is_word)
        found = _fields(written or labels, begins, is_word)
        if written:
            wanted = {field for field in wanted if field[0] != "note"}  # a remark gets no tag
        for counter, fields in ((right, wanted & found), (estimated, found), (original, wanted)):
            counter.update(label for label, _, _ in fields)
        wholly_right += wanted == found
        told_apart += bool(wanted) == bool(found)
        if gold != labels or wanted != found:
            mistakes.append(prediction)
    return Evaluation(
        rule,
        len(predictions),
        wholly_right,
        sum(prediction.reference.fingerprint in trained_on for prediction in predictions),
        tokens,
        _label_scores(tokens),
        _scores(right, estimated, original),
        told_apart if scheme == "notes" else None,
        _label_scores(words).get("bibl", Score()) if scheme == "notes" else None,
        mistakes,
    )


def _fields(labels: Iterable[str], begins: Iterable[bool], is_word: list[bool]) -> set[Field]:
    """Each run of one label, from its first word to its last."""
    runs: list[tuple[str, list[int]]] = []
    for at, (label, opens) in enumerate(zip(labels, begins, strict=True)):
        if opens or not runs or runs[-1][0] != label:
            runs.append((label, []))
        if is_word[at]:
            runs[-1][1].append(at)
    return {(label, at[0], at[-1] + 1) for label, at in runs if at and label != NO_LABEL}


def _label_scores(confusions: Counter[tuple[str, str]]) -> dict[str, Score]:
    right, estimated, original = Counter[str](), Counter[str](), Counter[str]()
    for (gold, label), count in confusions.items():
        original[gold] += count
        estimated[label] += count
        right[gold] += count * (gold == label)
    return _scores(right, estimated, original)


def _scores(
    right: Counter[str], estimated: Counter[str], original: Counter[str]
) -> dict[str, Score]:
    labels = sorted({*estimated, *original}, key=lambda label: (-original[label], label))
    return {label: Score(right[label], estimated[label], original[label]) for label in labels}
