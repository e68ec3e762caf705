"""Finds the records of a large library that share the rarest words with a reference."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from refcrf.core.spelling import key
from refcrf.core.work import Work
from refcrf.works.resolver.alignment import sigla_of
from refcrf.works.resolver.terms import acronyms_of
from refcrf.works.resolver.wording import Wording, forms

_BEGINNING = 5
_FEWEST, _MOST = 3, 12
_LEAST_OF_WHOLE, _FAINT = 0.4, 0.25
_LEAST_SHARE = 0.5
"""Of the best record's score."""


class Ranking:
    """Unlike `Index`, it needs no labels, and no name is too common for it."""

    def __init__(self, works: Sequence[Work]) -> None:
        self.works = works
        by_word, self._lists = defaultdict(list), defaultdict[str, list[list[int]]](list)
        for at, work in enumerate(works):
            for word in _words(work):
                by_word[word].append(at)
            for name in _other_names(work):
                self._lists[name].append([at])
        # Each distinct word is spelt once, and only the terms that are asked for get an array.
        for word, places in by_word.items():
            for term in _spelt(forms(word)):
                self._lists[term].append(places)
        self._arrays: dict[str, NDArray[np.intp]] = {}

    def _places(self, term: str) -> NDArray[np.intp]:
        if term not in self._arrays:
            places = set[int]().union(*self._lists[term])
            self._arrays[term] = np.fromiter(places, np.intp, len(places))
        return self._arrays[term]

    def best(self, said: Wording) -> list[Work]:
        """In the library's order."""
        # Most numbers are pages, which tell little.
        numbers = (said.forms[at] for at in said.numbers if at not in said.years)
        weights = dict.fromkeys(_spelt(said.forms), 1.0) | dict.fromkeys(numbers, 0.3)
        weights |= {f"siglum {opening}": 3 for opening in said.openings}
        weights |= {f"acronym {key(said.acronym)}": 2, f"DOI {said.terms.doi}": 9}
        terms = sorted([term for term in weights if term in self._lists])
        if not terms:
            return []
        places = list(map(self._places, terms))
        counts = list(map(len, places))
        gains = [
            weights[t] * log(1 + len(self.works) / n) for t, n in zip(terms, counts, strict=True)
        ]
        scores, whole = (
            np.bincount(np.concatenate(places), np.array(gains).repeat(counts)),
            sum(gains),
        )
        near = np.flatnonzero(scores > _LEAST_SHARE * scores.max(initial=0))
        best = near[np.argsort(-scores[near], kind="stable")[:_MOST]]
        # Where even the best have little of the reference, the library lacks it.
        shares = (scores[best] / whole).tolist()
        count = sum(
            s > (_FAINT if at < _FEWEST else _LEAST_OF_WHOLE) for at, s in enumerate(shares)
        )
        return [self.works[at] for at in sorted(best[: count or 1])]


def _words(work: Work) -> list[str]:
    """As they stand between spaces."""
    names = [text for name in work.names[:4] for _, text in name.parts]
    titles = work.title or work.text, work.short_title, work.translated_title
    numbers = [one.text for one in (work.date, work.volume, work.series_number, work.pages) if one]
    return " ".join((*names, *titles, work.host, work.series, *numbers)).split()


def _other_names(work: Work) -> list[str]:
    names = [f"siglum {siglum}" for siglum in sigla_of(work)]
    if work.title and not work.is_part:
        names += (f"acronym {acronym}" for acronym in acronyms_of(work.title))
    if doi := work.identifier("DOI"):
        names.append(f"DOI {doi.lower()}")
    return names


def _spelt(words: Iterable[str]) -> set[str]:
    """Each whole, and without the ending that a case or a slip may change."""
    kept = {word for word in words if len(word) > 1 or word.isdigit() or not word.isascii()}
    return kept | {word[:_BEGINNING] for word in kept}
