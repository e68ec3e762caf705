"""The parts from which references are set again: titles, imprints and persons, by language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from refcrf.reference.tokens import Token, join_tokens
from refcrf.tagging.states import marked_name_lists
from refcrf.training.corpus import Example

_FIELDS = ("article", "book", "booktitle", "journal", "series", "place", "publisher")
_BRACKETS = {"(": ")", "[": "]", "«": "»", "“": "”"}


class Stock:
    """One language of a styles file, with what the corpora add to it."""

    def __init__(self, language: Mapping[str, Any]) -> None:
        self.lists: dict[str, list[str]] = defaultdict(list)
        for name, listed in language.items():
            self.lists[name] = listed if isinstance(listed, list) else _entries(listed)
        self.common_words = set(language["common-words"].split())


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[|\n]", text) if entry.strip()]


def gather(languages: Mapping[str, Any], references: Iterable[Example]) -> dict[str, Stock]:
    stocks = {name: Stock(language) for name, language in languages.items()}
    for reference in references:
        words = Counter(token.text for token in reference.tokens)
        votes = {name: sum(words[w] for w in stock.common_words) for name, stock in stocks.items()}
        best = max(votes, key=votes.__getitem__)
        if 3 * votes[best] > 2 * sum(votes.values()):
            for name, text in _parts(reference.tokens):
                stocks[best].lists[name].append(text)
    for stock in stocks.values():
        for name in (*_FIELDS, "surname", "forename"):
            stock.lists[name] = list(dict.fromkeys(stock.lists[name]))
    return stocks


def _parts(tokens: tuple[Token, ...]) -> Iterable[tuple[str, str]]:
    for label, group in groupby(tokens, lambda token: token.label):
        text = join_tokens(group)
        balanced = all(text.count(a) == text.count(b) for a, b in _BRACKETS.items())
        short = len(text) < (200 if label in _FIELDS[:3] else 60)
        if label in _FIELDS and balanced and short and '"' not in text:
            yield label, text
    for names in marked_name_lists(tokens):
        for part, group in groupby(names, lambda token: token.part):
            text = join_tokens(group)
            if part == "orgname":
                yield "body", text
            elif part in ("surname", "forename") and re.fullmatch(r"\w{3,}(?:[- ]\w{3,})?", text):
                yield part, text.title() if text.isupper() else text
