"""What a bundled model learns from, as arrays."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Ints, ranges
from refcrf.core.tokens import Token
from refcrf.tagging.batch import Batch, numbered
from refcrf.tagging.ensemble import MAIN, NAMES
from refcrf.training.corpus import Example
from refcrf.training.lessons import Targets, name_lists, states_for, targets_of
from refcrf.training.recipe.corpora import Plan

REAL, HELD_OUT, INVENTED, POOL, STRESSED = range(5)
"""The kinds of sequence."""
_PER_ROUND = {INVENTED: "invented", POOL: "pool", STRESSED: "stressed"}
_HELD_OUT_EVERY = 25
_AT_ONCE = 10_000  # tokens take a hundred times the memory of their arrays


class Numbered(NamedTuple):
    distinct: list[str]
    numbers: Ints


@dataclass(frozen=True)
class Material:
    scheme: str
    batch: Batch
    kind: Ints
    labels: dict[str, Numbered]
    """The targets of each CRF's tokens."""
    name_lists: Ints
    """Two rows: where each list of names with marked parts starts and ends among the tokens."""
    sources: Counter[str]
    fingerprints: Ints
    """Of the real references that are trained on."""

    @cached_property
    def states(self) -> dict[str, tuple[str, ...]]:
        return {
            name: states_for(labels.distinct, with_memory=self.scheme == "fields")
            for name, labels in self.labels.items()
        }

    @cached_property
    def targets(self) -> dict[str, Targets]:
        starts, ends = self.name_lists
        bounds = {MAIN: self.batch.bounds, NAMES: np.append(0, (ends - starts).cumsum())}
        return {
            name: Targets(
                bounds[name], numbers, Targets.of(distinct, bounds[name], self.states[name]).allowed
            )
            for name, (distinct, numbers) in self.labels.items()
        }

    def of_kind(self, kind: int) -> Ints:
        return np.flatnonzero(self.kind == kind)

    def edges(self, sequences: Ints) -> tuple[Ints, Ints]:
        return self.batch.bounds[sequences], self.batch.bounds[sequences + 1]

    def round(self, number: int, settings: Plan) -> Ints:
        """The sequences of one round: all real ones, and the next so many of the other kinds."""
        chosen = [self.of_kind(REAL)]
        for kind, setting in _PER_ROUND.items():
            if count := settings.get(f"{setting}-per-round"):
                order = np.random.default_rng(kind).permutation(self.of_kind(kind))
                chosen.append(order.take(number * count + np.arange(count), mode="wrap"))
        return np.concatenate(chosen)

    def with_pool_labels(self, labels: Sequence[list[str] | None]) -> "Material":
        """For each sequence of the pool its tokens' targets, or None if it is not to be used."""
        pool, kind = self.of_kind(POOL), self.kind.copy()
        is_used = np.array([targets is not None for targets in labels])
        kind[pool[~is_used]] = -1
        distinct, numbers = self.labels[MAIN]
        new, places = numbered([target for targets in labels for target in targets or ()])
        numbers = numbers.copy()
        numbers[ranges(*self.edges(pool[is_used]))] = places + len(distinct)
        main = _joined([Numbered(distinct + new, numbers)])
        sources = self.sources + Counter({"labelled by the teacher": int(is_used.sum())})
        return replace(self, kind=kind, labels=self.labels | {MAIN: main}, sources=sources)


def is_held_out(example: Example) -> bool:
    """Copies of a reference share a fingerprint, so they are held out together."""
    return example.fingerprint % _HELD_OUT_EVERY == 0


def gathered(
    examples: Iterable[Example], kind: int, scheme: str, plain_share: float, chance: random.Random
) -> Material:
    """`plain_share` of the examples lose their typography."""
    parts, remaining = [], iter(examples)
    while some := list(islice(remaining, _AT_ONCE)):
        sequences = [example.tokens for example in some]
        batch = Batch.of_tokens(sequences)
        is_plain = np.array([chance.random() < plain_share for _ in sequences])
        batch.style[is_plain[batch.sequence]] = 0
        named = {MAIN: [target for tokens in sequences for target in targets_of(tokens, scheme)]}
        lists: Ints = np.zeros((2, 0), int)
        if scheme == "fields":
            lists, named[NAMES] = name_lists(sequences, batch.bounds)
        real = {example.fingerprint: example.file for example in some} if kind == REAL else {}
        parts.append(
            Material(
                scheme,
                batch,
                np.full(len(some), kind),
                {name: Numbered(*numbered(targets)) for name, targets in named.items()},
                lists.reshape(2, -1).astype(int),
                Counter([e.file for e in some] if kind in (INVENTED, STRESSED) else real.values()),
                np.array(list(real), int),
            )
        )
    return joined(parts)


def joined(parts: Sequence[Material]) -> Material:
    batches = [part.batch for part in parts]
    texts, word = _joined([Numbered(list(batch.texts), batch.word) for batch in batches])
    _, places = numbered([text for batch in batches for text in batch.texts])
    _, firsts = np.unique(places, return_index=True)
    starts = np.cumsum([0, *(len(batch.word) for batch in batches)])
    batch = Batch(
        np.hstack([batch.attributes for batch in batches])[:, firsts],
        word,
        np.concatenate([batch.space for batch in batches]),
        np.concatenate([batch.style for batch in batches]),
        np.hstack([0, *(b.bounds[1:] + at for b, at in zip(batches, starts, strict=False))]),
        texts,
    )
    return Material(
        parts[0].scheme,
        batch,
        np.concatenate([part.kind for part in parts]),
        {name: _joined([part.labels[name] for part in parts]) for name in parts[0].labels},
        np.hstack([part.name_lists + at for part, at in zip(parts, starts, strict=False)]),
        sum((part.sources for part in parts), Counter[str]()),
        np.unique(np.concatenate([part.fingerprints for part in parts])),
    )


def _joined(parts: Sequence[Numbered]) -> Numbered:
    distinct, places = numbered([text for part in parts for text in part.distinct])
    starts = np.cumsum([0, *(len(part.distinct) for part in parts)])
    numbers = [places[at + part.numbers] for part, at in zip(parts, starts, strict=False)]
    return Numbered(distinct, np.concatenate(numbers).astype(np.int32))


def with_links_apart(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """Some corpora leave "van den" in the surname. One inside a surname stays there."""
    result: list[Token] = []
    for token in tokens:
        inside = bool(result) and result[-1].part == "surname" and not token.begins
        is_link = token.part == "surname" and token.text.islower() and len(token.text) < 5
        result.append(token._replace(part="namelink") if is_link and not inside else token)
    return tuple(result)
