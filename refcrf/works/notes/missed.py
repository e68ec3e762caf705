"""Short references in notes that the model has missed, and that linking makes out."""

import re
from collections.abc import Iterator

from refcrf.core.spans import Span
from refcrf.documents.survey import Unit
from refcrf.works.linked import Linked
from refcrf.works.resolver import read_clues
from refcrf.works.text.author_year import LOCATOR
from refcrf.works.text.passages import Passage

# With its year in brackets, or as a number, a citation is part of a sentence.
_IN_SENTENCE = re.compile(r"[(\[（]\s*\d{4}|^\d")
_LOCATOR = re.compile(LOCATOR)
_LONGEST_IBIDEM = 30


def missed_references(linked: Linked) -> Iterator[tuple[Unit, list[Span]]]:
    for passage in linked.passages:
        is_chosen = linked.chosen is None or passage.unit.first_event in linked.chosen
        if is_chosen and passage.is_note and passage.unit.first_event not in linked.survey.settled:
            found = [*_named(passage)] if passage.mentions else [*_ibidem(passage)]
            if found:
                yield passage.unit, [Span("bibl", start, end, 1) for start, end in found]


def _named(passage: Passage) -> Iterator[tuple[int, int]]:
    limits = [*(mention.start for mention in passage.mentions[1:]), len(passage.text)]
    for mention, limit in zip(passage.mentions, limits, strict=True):
        is_part = mention.name or _IN_SENTENCE.search(passage.text[mention.start : mention.end])
        if mention.is_listed and not is_part and not passage.stretch_at(mention):
            pages = _LOCATOR.match(passage.text, mention.end, limit)
            located = mention._replace(end=pages.end()) if pages else mention
            yield mention.start, mention.end if passage.stretch_at(located) else located.end


def _ibidem(passage: Passage) -> Iterator[tuple[int, int]]:
    text = passage.text.strip()
    if len(text) < _LONGEST_IBIDEM and not passage.stretches and read_clues(text).is_ibid:
        start = passage.text.index(text)
        yield start, start + len(re.sub(r"(?<=\d)\.$", "", text))
