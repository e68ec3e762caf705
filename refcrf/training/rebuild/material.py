"""Gathers what a bundled model learns from, real and invented, as arrays."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from refcrf.core.arrays import Flags, Ints
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.tagging.batch import Batch
from refcrf.tagging.ensemble import MAIN, NAMES
from refcrf.training.corpus import Example
from refcrf.training.lessons import Targets, name_lists, states_for, targets_of
from refcrf.training.rebuild.refilling import refilled
from refcrf.training.rebuild.silence import Silence
from refcrf.training.recipe.noise import with_noise
from refcrf.training.recipe.patterns import Compositor
from refcrf.training.recipe.shelf import Plan
from refcrf.training.recipe.stock import Stock

_HELD_OUT_EVERY = 25
_CONTENT = (
    "book", "article", "booktitle", "subtitle", "journal", "series", "publisher", "place",
    "surname", "forename", "body",
)  # fmt: skip
_FOREIGN_SHARE = 0.2
_LONG_WORD = re.compile("[a-zà-öø-žа-я]{6,}")


@dataclass(frozen=True)
class Material:
    scheme: str
    batch: Batch
    weight: Ints
    """How often each sequence counts in a round. It is 0 for an invented or a held-out one."""
    invented: Flags
    states: dict[str, tuple[str, ...]]
    targets: dict[str, Targets]
    """Both by the name of the CRF."""
    name_lists: Ints
    """Two rows: where each list of names with marked parts starts and ends among the tokens."""
    sources: dict[str, int]
    fingerprints: Ints

    @property
    def held_out(self) -> Ints:
        return np.flatnonzero((self.weight == 0) & ~self.invented)

    def round(self, number: int, invented: int) -> Ints:
        """The sequences of one round: all real ones, and the next so many invented ones."""
        pool = np.flatnonzero(self.invented)
        drawn = pool.take(np.arange(number * invented, (number + 1) * invented), mode="wrap")
        return np.concatenate([np.repeat(np.arange(len(self.weight)), self.weight), drawn])


def is_held_out(example: Example) -> bool:
    """Copies of a reference share a fingerprint, so they are held out together."""
    return example.fingerprint % _HELD_OUT_EVERY == 0


def invented(
    plan: Plan, stocks: dict[str, Stock], shared: Stock, scheme: str, chance: random.Random
) -> Iterator[Example]:
    """A fifth cite a work of another language in this one's style."""
    settings = plan["rebuild"]
    content = {
        language: Stock({"common-words": ""} | {name: stock.lists[name] for name in _CONTENT})
        for language, stock in stocks.items()
    }
    english = stocks["en"].lists["book"] + stocks["en"].lists["article"]
    shared.lists["foreign-title"] = english
    for language, count in settings["invented"].items():
        pattern = settings.get("patterns", {}).get(language, plan["styles"]["pattern"])
        words = re.findall(_LONG_WORD, " ".join(stocks[language].lists["article"]).lower())
        for _ in range(count):
            order = [stocks[language], shared, stocks["en"]]
            if language not in settings["unmixed"] and chance.random() < _FOREIGN_SHARE:
                order.insert(0, content[chance.choice(settings["foreign"])])
            if tokens := Compositor(order, chance, scheme).compose(pattern):
                varied = _with_other_prose(tokens, words, chance) if scheme == "notes" else tokens
                yield Example("invented", None, varied)


def _with_other_prose(
    tokens: tuple[Token, ...], words: list[str], chance: random.Random
) -> tuple[Token, ...]:
    """The patterns have few sentences, which a model would otherwise learn by heart."""
    return tuple(
        token._replace(text=chance.choice(words))
        if words
        and token.label == NO_LABEL
        and _LONG_WORD.fullmatch(token.text)
        and chance.random() < 0.4
        else token
        for token in tokens
    )


def gathered(
    plan: Plan,
    scheme: str,
    real: list[list[Example]],
    made_up: list[Example],
    silence: Silence,
    chance: random.Random,
) -> Material:
    """`real` has the examples of each of the plan's corpora."""
    examples: list[tuple[Example, int]] = []
    for entry, corpus in zip(plan["corpus"], real, strict=True):
        for example in corpus:
            tokens = _with_links_apart(example.tokens)
            if scheme == "fields":
                tokens = silence.loosened(tokens, entry.get("unsure", {}))
            held_out, repeat = is_held_out(example), entry.get("repeat", 1)
            # Each repeat is a copy of its own, so that some lose their typography and some do not.
            examples += [(replace(example, tokens=tokens), int(not held_out))] * (
                1 if held_out else repeat
            )
    trained_on = [example for example, weight in examples if weight]
    made_up += refilled(trained_on, plan["rebuild"].get("refilled", 0), chance)
    chance.shuffle(made_up)
    sequences = [example.tokens for example, _ in examples]
    sequences += [with_noise(example.tokens, chance) for example in made_up]
    batch = Batch.of_tokens(sequences)
    is_plain = np.array([chance.random() < plan["without-typography"] for _ in sequences])
    batch.style[is_plain[batch.sequence]] = 0

    named = {MAIN: [target for tokens in sequences for target in targets_of(tokens, scheme)]}
    bounds, lists = {MAIN: batch.bounds}, np.zeros((2, 0), int)
    if scheme == "fields":
        lists, named[NAMES] = name_lists(sequences, batch.bounds)
        bounds[NAMES] = np.concatenate([[0], (lists[1] - lists[0]).cumsum()])
    states = {name: states_for(named[name], with_memory=scheme == "fields") for name in named}
    trained = {example.fingerprint: example.file for example in trained_on}
    return Material(
        scheme,
        batch,
        np.array([weight for _, weight in examples] + [0] * len(made_up)),
        np.arange(len(sequences)) >= len(examples),
        states,
        {name: Targets.of(named[name], bounds[name], states[name]) for name in named},
        lists,
        dict(Counter([*trained.values(), *(example.file for example in made_up)])),
        np.array(sorted(trained)),
    )


def _with_links_apart(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """Some corpora leave "van den" in the surname. One inside a surname stays there."""
    result: list[Token] = []
    for token in tokens:
        inside = bool(result) and result[-1].part == "surname" and not token.begins
        is_link = token.part == "surname" and token.text.islower() and len(token.text) < 5
        result.append(token._replace(part="namelink") if is_link and not inside else token)
    return tuple(result)
