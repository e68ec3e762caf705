"""The parts from which references are set again: titles, imprints and persons, by language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from refcrf.core.tokens import Token, join_tokens
from refcrf.tagging.states import marked_name_lists
from refcrf.training.corpus import Example

_FIELDS = ("article", "book", "booktitle", "journal", "series", "place", "publisher")
_STAND_INS = {"place": "city-name", "booktitle": "book"}
_MIXED = re.compile(r'["„]|^[^«]*»|[.,] [Ii]n:? [A-Z]|//|\b(ss?|pp?)\. \d|\w: [^:,]+, \d{4},')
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
    speakers: dict[str, list[str]] = defaultdict(list)
    for name, stock in stocks.items():
        for word in stock.common_words:
            speakers[word].append(name)
    for reference in references:
        if language := _language_of(reference, speakers):
            for name, text in _parts(reference.tokens):
                stocks[language].lists[name].append(text)
    for stock in stocks.values():
        for name in (*_FIELDS, "surname", "forename"):
            stock.lists[name] = list(dict.fromkeys(stock.lists[name]))
        for name, other in _STAND_INS.items():
            stock.lists[name] = stock.lists[name] or list(stock.lists[other])
    return stocks


def _language_of(reference: Example, speakers: Mapping[str, list[str]]) -> str | None:
    """Only titles vote, as "in" and "et al." are everywhere. A shared word counts for little."""
    votes: dict[str, float] = defaultdict(float)
    for token in reference.tokens:
        if token.label in _FIELDS[:3]:
            for name in speakers.get(token.text, ()):
                votes[name] += min(len(token.text), 3) / len(speakers[token.text]) ** 2
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and votes[best] > max(2.5, 2 / 3 * sum(votes.values())) else None


def is_usable(name: str, text: str) -> bool:
    """Whether a text can stand in the list of that name, whatever is set around it."""
    balanced = all(text.count(a) == text.count(b) for a, b in _BRACKETS.items())
    # Stray quotes, an "In", an imprint or a number after a serial's name: a second field.
    mixed = _MIXED.search(text) or (name in _FIELDS[3:5] and text[-1:].isdigit())
    return balanced and not mixed and 1 < len(text) < (200 if name in _FIELDS[:3] else 60)


def _parts(tokens: tuple[Token, ...]) -> Iterable[tuple[str, str]]:
    for label, group in groupby(tokens, lambda token: token.label):
        text = join_tokens(group)
        if label in _FIELDS and is_usable(label, text):
            yield label, text
    for names in marked_name_lists(tokens):
        for part, group in groupby(names, lambda token: token.part):
            text = join_tokens(group)
            if part == "orgname":
                yield "body", text
            elif part in ("surname", "forename") and re.fullmatch(r"\w{3,}(?:[- ]\w{3,})?", text):
                yield part, text.title() if text.isupper() else text
