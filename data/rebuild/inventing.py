"""Invents references and notes by the patterns of the recipe."""

import random
import re
from collections.abc import Iterator

from refcrf.core.tokens import NO_LABEL, Token
from refcrf.training.corpus import Example
from refcrf.training.recipe.corpora import Plan
from refcrf.training.recipe.patterns import Compositor
from refcrf.training.recipe.stock import Stock

_CONTENT = (
    "book", "article", "booktitle", "subtitle", "journal", "series", "publisher", "place",
    "surname", "forename", "body",
)  # fmt: skip
_FOREIGN_SHARE = 0.2
_LONG_WORD = re.compile("[a-zà-öø-žа-я]{6,}")


def invented(
    plan: Plan,
    stocks: dict[str, Stock],
    shared: Stock,
    scheme: str,
    chance: random.Random,
    share: float = 1,
) -> Iterator[Example]:
    """A fifth cite a work of another language in this one's style. `share` scales the counts."""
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
        for _ in range(round(share * count)):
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
