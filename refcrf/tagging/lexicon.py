"""Word lists and word clusters. A model holds its own copy, so editing them breaks no model."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import chain

import numpy as np

from refcrf.core.arrays import Index, Ints
from refcrf.core.resources import MODELS
from refcrf.tagging import words

CLUSTERS_FILE = MODELS / "word-clusters.npz"

ROLES = (
    "in", "and", "editor", "translator", "page", "volume", "issue", "month", "edition", "particle",
    "others", "short", "cue", "article", "preposition", "by", "suffix", "identifier",
)  # fmt: skip
"""A word has at most one role, which stands in for its kind where the context is described."""
TOPICS = (
    "place", "publisher", "journal", "institution", "meeting", "thesis", "series", "access",
    "forename", "prose",
)  # fmt: skip


def role(name: str) -> int:
    return words.KIND_COUNT + ROLES.index(name)


def topic(name: str) -> int:
    return 1 << TOPICS.index(name)


@dataclass(frozen=True)
class Lexicon:
    word_keys: Ints
    classes: Ints
    """A row for each key: the role, and the topics as bits."""
    cluster_keys: Ints
    clusters: Ints
    """A row for each key: a fine cluster and a coarse one."""

    def arrays(self) -> dict[str, Ints]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.word_keys), Index(self.cluster_keys)

    def classes_of(self, keys: Ints) -> Ints:
        return _columns(self.classes, self._indexes[0][keys])

    def clusters_of(self, keys: Ints) -> Ints:
        return _columns(self.clusters, self._indexes[1][keys])


def _columns(table: Ints, numbers: Ints) -> Ints:
    return table.take(numbers - 1, axis=0).T.astype(np.int32, order="C") * (numbers > 0)


@cache
def current_lexicon() -> Lexicon:
    return lexicon_with({})


def lexicon_with(more: Mapping[str, Mapping[str, str]]) -> Lexicon:
    """`more` has further words, laid out as in word-lists.toml."""
    lists = tomllib.loads((MODELS / "word-lists.toml").read_text("utf-8"))
    entries: dict[int, list[int]] = {}
    for group in ("roles", "topics"):
        for name, listed in chain(lists[group].items(), more.get(group, {}).items()):
            for word in listed.split():
                entry = entries.setdefault(words.key(words.normalise(word).casefold()), [0, 0])
                if group == "topics":
                    entry[1] |= topic(name)
                else:
                    entry[0] = entry[0] or role(name)
    keys = sorted(entries)
    with np.load(CLUSTERS_FILE) as clusters:
        classes = np.array([entries[key] for key in keys])
        return Lexicon(
            np.array(keys), classes, clusters["keys"].astype(np.int64), clusters["clusters"]
        )
