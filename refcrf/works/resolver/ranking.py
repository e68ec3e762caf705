"""Finds the records of a large library that share the rarest words with a reference."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log

import numpy as np

from refcrf.core.spelling import key
from refcrf.core.work import Work
from refcrf.works.resolver.alignment import sigla_of
from refcrf.works.resolver.terms import Terms
from refcrf.works.resolver.wording import Wording, forms

_BEGINNING = 5
_FEWEST, _MOST = 3, 12
_LEAST_OF_WHOLE = 0.4
_LEAST_SHARE = 0.5
"""Of the best record's score."""


class Ranking:
    """Unlike `Index`, it needs no labels, and no name is too common for it."""

    def __init__(self, works: Sequence[Work]) -> None:
        self.works = works
        places = defaultdict(list)
        for at, work in enumerate(works):
            for term in _terms(work):
                places[term].append(at)
        self._places = {term: np.array(found, np.int32) for term, found in places.items()}

    def best(self, said: Wording) -> list[Work]:
        """In the library's order."""
        # Most numbers are pages, which tell little.
        numbers = (said.forms[at] for at in said.numbers if at not in said.years)
        weights = dict.fromkeys(_spelt(said.forms), 1.0) | dict.fromkeys(numbers, 0.3)
        weights |= {f"siglum {opening}": 3 for opening in said.openings}
        weights |= {f"acronym {key(said.acronym)}": 2, f"DOI {said.terms.doi}": 9}
        scores = np.zeros(len(self.works), np.float32)
        whole = 0.0
        for term in sorted(weights.keys() & self._places.keys()):
            places = self._places[term]
            whole += (weight := weights[term] * log(1 + len(self.works) / len(places)))
            scores[places] += weight
        near = np.flatnonzero(scores > _LEAST_SHARE * scores.max(initial=0))
        best = near[np.argsort(-scores[near], kind="stable")[:_MOST]]
        # Where even the best have little of the reference, the library lacks it.
        count = max(_FEWEST, np.count_nonzero(scores[best] > _LEAST_OF_WHOLE * whole))
        return [self.works[at] for at in sorted(best[:count])]


def _terms(work: Work) -> set[str]:
    names = (name.text for name in work.names[:4])
    titles = work.title or work.text, work.short_title, work.translated_title
    numbers = (one.text for one in (work.date, work.volume, work.series_number, work.pages) if one)
    terms = _spelt(forms(" ".join((*names, *titles, work.host, work.series, *numbers))))
    terms.update(f"siglum {siglum}" for siglum in sigla_of(work))
    if work.title and not work.is_part:
        terms.update(f"acronym {acronym}" for acronym in Terms(work).acronyms)
    if doi := work.identifier("DOI"):
        terms.add(f"DOI {doi.lower()}")
    return terms


def _spelt(words: Iterable[str]) -> set[str]:
    """Each whole, and without the ending that a case or a slip may change."""
    kept = {word for word in words if len(word) > 1 or word.isdigit() or not word.isascii()}
    return kept | {word[:_BEGINNING] for word in kept}
