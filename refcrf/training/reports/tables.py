"""What each result says, as headlines and tables that have no format yet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from refcrf.core.text import counted
from refcrf.training.experiments import PUBLISHED, Experiment
from refcrf.training.inspection import Inspection
from refcrf.training.scores import Evaluation, Score

_CONFUSIONS_SHOWN = 10


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    text_columns: int = 1
    """The first columns hold words, and the rest numbers."""


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}%"


def share(part: int, whole: int) -> str:
    return f"{percent(part / max(whole, 1))} ({part}/{whole})"


def headlines(result: Evaluation) -> Iterator[str]:
    yield f"Micro-averaged precision: {share(result.tokens.correct, result.tokens.estimated)}"
    if result.notes_told_apart is None or result.words_inside is None:
        yield f"Field F1, exact match: {percent(result.all_fields.f1)}"
        yield f"References wholly right: {share(result.wholly_right, result.references)}"
    else:
        told_apart = share(result.notes_told_apart, result.references)
        yield f"Notes told apart, with a reference or without: {told_apart}"
        yield f"Words inside a reference, F1: {percent(result.words_inside.f1)}"
        yield f"References with exact boundaries, F1: {percent(result.all_fields.f1)}"
        yield f"Notes wholly right: {share(result.wholly_right, result.references)}"


def evaluation_tables(result: Evaluation) -> list[Table]:
    labels = [*result.labels.items(), ("all", result.tokens)]
    fields = [*result.fields.items(), ("all", result.all_fields)]
    confusions = [
        (*pair, count) for pair, count in result.confusions.most_common() if pair[0] != pair[1]
    ]
    return [
        Table(
            "Precision",
            ("Label", "Correctly labelled", "Estimated", "Precision"),
            [
                (name, s.correct, s.estimated, percent(s.precision))
                for name, s in labels
                if s.estimated
            ],
        ),
        Table(
            "Recall",
            ("Label", "Correctly labelled", "Original", "Recall", "F1"),
            [
                (name, s.correct, s.original, *_percentages(s)[1:])
                for name, s in labels
                if s.original
            ],
        ),
        Table(
            "Fields, exact match",
            ("Field", "Correct", "Estimated", "Original", "Precision", "Recall", "F1"),
            [(name, s.correct, s.estimated, s.original, *_percentages(s)) for name, s in fields],
        ),
        Table(
            "Commonest confusions",
            ("Original", "Estimated", "Tokens"),
            confusions[:_CONFUSIONS_SHOWN],
            text_columns=2,
        ),
    ]


def _percentages(score: Score) -> list[str]:
    return [percent(score.precision), percent(score.recall), percent(score.f1)]


def experiment_summary(result: Experiment) -> Table:
    splits = len(next(iter(result.rules.values())))
    return Table(
        f"Micro-averaged precision over {counted(splits, 'split')} "
        f"({result.features} features, {result.train_size} training references, "
        f"seed {result.seed})",
        ("Rule", "Mean", "Standard deviation", "Lowest", "Highest", "Published"),
        [
            (
                rule,
                percent(result.accuracy(rule)),
                f"{100 * result.spread(rule):.2f}",
                percent(min(split.accuracy for split in splits)),
                percent(max(split.accuracy for split in splits)),
                percent(PUBLISHED[rule]) if rule in PUBLISHED else "",
            )
            for rule, splits in result.rules.items()
        ],
    )


def side_by_side(results: Mapping[str, Evaluation]) -> Table:
    labels = dict.fromkeys(label for result in results.values() for label in result.labels)
    rows = [
        (
            label,
            *(percent(r.labels[label].f1) if label in r.labels else "" for r in results.values()),
        )
        for label in labels
    ]
    return Table("F1 of each label, first split", ("Label", *results), rows)


def inspection_tables(result: Inspection, limit: int | None) -> list[Table]:
    labels = dict.fromkeys(name for counts in result.labels for name, _ in counts.most_common())
    counts: list[Sequence[str | int]] = [
        (name, *(c[name] for c in result.labels)) for name in labels
    ]
    counts += [
        ("(tokens)", *(c.total() for c in result.labels)),
        ("(labels)", *map(len, result.labels)),
    ]
    combinations: list[Sequence[str | int]] = [
        (chain.replace(" ", " > "), *picked, count)
        for (chain, picked), count in result.combinations.most_common()
    ]
    differences = [
        (f"{d.file}:{d.line}", d.token, d.chain.replace(" ", " > "), *d.labels)
        for d in result.differences[:limit]
    ]
    rules = result.rules
    tables = [
        Table(f"Labels in {result.references} references", ("Label", *rules), counts),
        Table(
            "Elements that occur together, and the label that each rule picks",
            ("Elements", *rules, "Tokens"),
            combinations,
            text_columns=1 + len(rules),
        ),
        Table(
            f"Tokens on which the rules differ: {len(differences)} of {len(result.differences)}",
            ("Reference", "Token", "Elements", *rules),
            differences,
            text_columns=3 + len(rules),
        ),
    ]
    return tables if len(rules) > 1 else tables[:2]
