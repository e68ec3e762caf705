"""The published experiments: the same random splits of one corpus, under each rule."""

import os
import random
import statistics
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath
from refcrf.core.progress import Progress, silent
from refcrf.documents.saxon import Parameters
from refcrf.training.corpus import Corpus, corpus_of, read_corpus_document
from refcrf.training.download import revues_corpus
from refcrf.training.evaluation import score
from refcrf.training.models import check_features, fit_model
from refcrf.training.parameters import check_parameters
from refcrf.training.scores import Evaluation
from refcrf.training.validation import usable_references

PUBLISHED = {"v1": 0.8534, "v2": 0.8786}


@dataclass(frozen=True)
class Experiment:
    features: str
    seed: int
    train_size: int
    rules: dict[str, list[Evaluation]]
    """For each rule, its evaluation on each split."""

    def accuracy(self, rule: str) -> float:
        """The mean over the splits."""
        return statistics.fmean(split.accuracy for split in self.rules[rule])

    def spread(self, rule: str) -> float:
        """The sample standard deviation over the splits."""
        accuracies = [split.accuracy for split in self.rules[rule]]
        return statistics.stdev(accuracies) if len(accuracies) > 1 else 0.0

    def as_dict(self) -> dict[str, Any]:
        rules = {
            rule: {
                "accuracy": self.accuracy(rule),
                "spread": self.spread(rule),
                "published": PUBLISHED.get(rule),
                "splits": [split.as_dict() for split in splits],
            }
            for rule, splits in self.rules.items()
        }
        return vars(self) | {"rules": rules}


def experiment(
    source: Source | None = None,
    *,
    rules: Sequence[StrPath] = ("v1", "v2"),
    features: str = "words",
    repeats: int = 5,
    seed: int = 0,
    train_size: int = 500,
    parameters: Parameters | None = None,
    progress: Progress = silent,
) -> Experiment:
    """Train and test under each rule. With no source, the Revues.org corpus is downloaded once."""
    check_features(features)
    check_parameters(rules, parameters)
    if not rules or repeats < 1:
        raise RefcrfError("an experiment needs at least one rule and one repeat")
    document = read_corpus_document(revues_corpus() if source is None else source)
    corpora: dict[str, Corpus] = {}
    for rule in rules[:1] if document.root == "tokens" else rules:
        corpus = corpus_of(document, rule, parameters)
        corpora[str(rule) if corpus.rule in corpora else corpus.rule] = corpus
    usable = _usable_under_all(list(corpora.values()), document.name)
    if not 0 < train_size < len(usable):
        cause = f"cannot train on {train_size} of {len(usable)} usable references and test the rest"
        raise RefcrfError(located(document.name, None, f"{cause}; set --train-size"))

    def run(job: tuple[str, int]) -> Evaluation:
        corpus = corpora[job[0]]
        drawn = set(random.Random(seed + job[1]).sample(usable, train_size))
        model = fit_model(corpus, [corpus.references[at] for at in sorted(drawn)], features)
        return score(model, [corpus.references[at] for at in usable if at not in drawn])

    jobs = [(name, repeat) for name in corpora for repeat in range(repeats)]
    results: dict[str, list[Evaluation]] = {name: [] for name in corpora}
    progress("Training and testing", 0, len(jobs))
    # Threads are enough: CRFsuite runs in processes of its own.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for done, result in enumerate(pool.map(run, jobs)):
            results[jobs[done][0]].append(result)
            progress("Training and testing", done + 1, len(jobs))
    return Experiment(features, seed, train_size, results)


def _usable_under_all(corpora: list[Corpus], name: str) -> list[int]:
    if len({len(corpus.references) for corpus in corpora}) > 1:
        raise RefcrfError(located(name, None, "the rules find different numbers of references"))
    usable = list(range(len(corpora[0].references)))
    for corpus in corpora:
        remaining = replace(corpus, references=[corpus.references[at] for at in usable])
        kept = set(map(id, usable_references(remaining)))
        usable = [at for at in usable if id(corpus.references[at]) in kept]
    return usable
