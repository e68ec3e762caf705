"""Finds citations by author and short title, "Kuhn, Structure, 50", or author and page."""

import re
from collections.abc import Iterator, Sequence

from refcrf.linking.catalogue import Catalogue, Citation
from refcrf.linking.entries import Entry
from refcrf.linking.name_forms import FULL
from refcrf.linking.names import Phrase
from refcrf.linking.words import CONJUNCTIONS, words

_REACH = 80
_TITLE = re.compile(
    r"[,:，]\s*(?=[\"“„«‘'‚»「『《]?\s*([^\W\d][^,.;:?!()\[\]\"“”«»‘」』》，。]{2,100}))"
)
_PAGE = re.compile(r",?\s+(?:pp?\. ?)?(?!\d{4})\d+(?:[-–]\d+)?(?=[;)])")
_SHORTEST_TELLING_WORD = 4


def short_title_citations(text: str, catalogues: Sequence[Catalogue]) -> Iterator[Citation]:
    done = 0
    for found in _TITLE.finditer(text):
        title = words(text, *found.span(1))
        if found.start() < done or not title[0].is_capitalised:
            continue
        keys = [word.key for word in title if word.key not in CONJUNCTIONS]
        if sum(map(len, keys)) < _SHORTEST_TELLING_WORD and not title[0].is_unspaced:
            continue
        names = Phrase.between(text, max(found.start() - _REACH, done), found.start(), ())
        for catalogue in catalogues:
            start, entries = _named(names, catalogue)
            if fitting := _with_title(entries, keys):
                done = title[-1].end + (text[title[-1].end : title[-1].end + 1] in '”»’"」』》')
                yield Citation(
                    start, min(done, len(text)), fitting, "ambiguous" * (len(fitting) > 1)
                )
                break


def author_page_citations(text: str, catalogues: Sequence[Catalogue]) -> Iterator[Citation]:
    """As in "(Kuhn 50)"."""
    for found in _PAGE.finditer(text):
        opening = max(
            text.rfind(mark, max(found.start() - _REACH, 0), found.start()) for mark in "(;"
        )
        names = Phrase.between(text, opening + 1, found.start(), ()) if opening >= 0 else None
        for catalogue in catalogues if names else ():
            start, entries = _named(names, catalogue) if names else (0, [])
            if entries and not text[opening + 1 : start].strip():
                yield Citation(start, found.end(), entries, "ambiguous" * (len(entries) > 1))
                break


def _named(names: Phrase, catalogue: Catalogue) -> tuple[int, list[Entry]]:
    """Where the names start, and the entries that they fit best."""
    if not names.words or not names.words[-1].is_capitalised:
        return 0, []
    readings = [r for r in names.readings(catalogue.named) if r.rank == FULL and not r.is_misspelt]
    readings = [reading for reading in readings if not reading.misfits[0]] or readings
    entries = list(dict.fromkeys(reading.entry for reading in readings))
    return names.words[readings[0].first].start if readings else 0, entries


def _with_title(entries: Sequence[Entry], keys: Sequence[str]) -> list[Entry]:
    """Those whose title has these words in this order, or is these words."""
    fitting = {}
    for entry in entries:
        title = [word.key for word in words(entry.title) if word.key not in CONJUNCTIONS]
        remaining = iter(title)
        if all(key in remaining for key in keys):
            fitting[entry] = len(title) == len(keys)
    return [entry for entry, is_whole in fitting.items() if is_whole] or list(fitting)
