"""Real references with one another's titles and imprints, so that a model learns their layouts."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from refcrf.core.tokens import Token
from refcrf.training.corpus import Example

_CONTENT = (
    "article",
    "book",
    "booktitle",
    "unpublished",
    "journal",
    "series",
    "place",
    "publisher",
)
_SWAPPED_SHARE = 0.7


def refilled(examples: Sequence[Example], count: int, chance: random.Random) -> Iterator[Example]:
    """Fields are swapped within a corpus, which mostly keeps the language."""
    references = [
        (example.file, [list(field) for _, field in groupby(example.tokens, lambda t: t.label)])
        for example in examples
    ]
    pools: dict[tuple[str, str], list[list[Token]]] = defaultdict(list)
    for corpus, fields in references:
        for field in fields:
            if field[0].label in _CONTENT and _is_whole(field):
                pools[corpus, field[0].label].append(field)
    for corpus, fields in chance.choices(references, k=count):
        tokens: list[Token] = []
        for field in fields:
            pool, first = pools[corpus, field[0].label], field[0]
            if pool and _is_whole(field) and chance.random() < _SWAPPED_SHARE:
                field = [token._replace(style=first.style) for token in chance.choice(pool)]
                field[0] = field[0]._replace(space=first.space)
            tokens += field
        yield Example("refilled", None, tuple(tokens))


def _is_whole(field: list[Token]) -> bool:
    """No bracket of it is closed outside it."""
    texts = [token.text for token in field]
    return texts.count("(") == texts.count(")")
