"""Short references in notes that the model has missed, and that linking makes out."""

import re
from collections.abc import Iterator

from refcrf.core.spans import Span
from refcrf.documents.survey import Unit
from refcrf.works.linking.author_year import LOCATOR
from refcrf.works.linking.linked import Linked
from refcrf.works.linking.passages import Passage
from refcrf.works.vocabulary import pattern, spaced

# With its year in brackets, or as a number, a citation is part of a sentence.
_IN_SENTENCE = re.compile(r"[(\[（]\s*\d{4}|^\d")
_LOCATOR = re.compile(LOCATOR)
_LONGEST_IBIDEM = 30


def missed_references(linked: Linked) -> Iterator[tuple[Unit, list[Span]]]:
    for passage in linked.passages:
        if passage.is_note and passage.unit.first_event not in linked.survey.settled:
            found = [*_named(passage)] if passage.citations else [*_ibidem(passage)]
            if found:
                yield passage.unit, [Span("bibl", start, end, 1) for start, end in found]


def _named(passage: Passage) -> Iterator[tuple[int, int]]:
    limits = [*(citation.start for citation in passage.citations[1:]), len(passage.text)]
    for citation, limit in zip(passage.citations, limits, strict=True):
        is_part = citation.name or _IN_SENTENCE.search(passage.text[citation.start : citation.end])
        if citation.is_listed and not is_part and not passage.stretch_at(citation):
            pages = _LOCATOR.match(passage.text, citation.end, limit)
            located = citation._replace(end=pages.end()) if pages else citation
            yield citation.start, citation.end if passage.stretch_at(located) else located.end


def _ibidem(passage: Passage) -> Iterator[tuple[int, int]]:
    text = passage.text.strip()
    is_bare = len(text) < _LONGEST_IBIDEM and not passage.stretches
    if is_bare and pattern("the-last").match(spaced(text)):
        start = passage.text.index(text)
        yield start, start + len(re.sub(r"(?<=\d)\.$", "", text))
