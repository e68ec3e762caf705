"""Decides which paragraphs and items are the entries of a bibliography."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from refcrf.core.resources import XSLT
from refcrf.core.spans import Span
from refcrf.core.text import has_word
from refcrf.documents.document import Document
from refcrf.documents.lists.headings import is_list_heading
from refcrf.documents.lists.likeness import CLEAR, PLAUSIBLE, likeness, opens_with_person
from refcrf.documents.lists.parts import parts_of
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import Unit, read_units

_FEWEST_UNANNOUNCED = 3
_LONGEST_SUBHEADING = 60
_WORDS_OF_DOUBTFUL_ENTRY = 8
_LINE = re.compile(r"\S(?:[^\u2028]*\S)?")


class _Block(NamedTuple):
    unit: Unit
    is_announced: bool
    has_reference: bool
    likeness: int
    following: str = ""


def unmarked_entries(document: Document) -> Iterator[tuple[Unit, list[Span]]]:
    """Each block that holds entries and no bibl, with the spans to wrap."""
    blocks = _with_doubtful_entries(list(_blocks(document)))
    blocks[:-1] = [block._replace(following=after.unit.text) for block, after in pairwise(blocks)]
    for (is_plausible, is_announced), group in groupby(
        blocks, lambda block: (block.likeness >= PLAUSIBLE, block.is_announced)
    ):
        run = [(block, _entries_in(block)) for block in group] if is_plausible else []
        clear = sum(len(spans) for block, spans in run if block.likeness >= CLEAR)
        if is_announced or (clear >= _FEWEST_UNANNOUNCED and 2 * clear > len(run)):
            yield from ((block.unit, spans) for block, spans in run if not block.has_reference)


def _blocks(document: Document) -> Iterator[_Block]:
    printed = run_stylesheet(XSLT / "survey/lists.xsl", document)
    rows = [row.split("\t") for row in re.findall(r"^block\t(.*)", printed, re.MULTILINE)]
    announced_until = 0
    for unit, (_, *flags, end) in zip(read_units(document, printed), rows, strict=True):
        is_head, is_typed, has_reference, is_in_table = (flag == "true" for flag in flags)
        if is_list_heading(unit.text) and not is_in_table:
            announced_until = max(announced_until, int(end or len(document.events)))
        elif not has_word(unit.text):
            continue  # an empty paragraph does not end a list
        is_announced = is_typed or unit.first_event < announced_until
        if is_announced or not is_in_table:
            yield _Block(unit, is_announced, has_reference, -1 if is_head else _likeness(unit))


def _likeness(unit: Unit) -> int:
    styles = {run.style for run in unit.runs if has_word(run.text)}
    is_set_off = len(styles) == 1 and styles != {""} and len(unit.text) < _LONGEST_SUBHEADING
    if is_set_off or is_list_heading(unit.text):
        return -1
    line = _lines(unit)[0]
    text = unit.text[line.start : line.end]
    has_italics = any("italic" in style for style in styles)
    return likeness(text[: parts_of(text)[0].end], has_italics)


def _with_doubtful_entries(blocks: list[_Block]) -> list[_Block]:
    """Between two entries, one that falls just short is an entry too, unless it is very short."""
    settled = list(blocks)
    for at, trio in enumerate(zip(blocks, blocks[1:], blocks[2:], strict=False), 1):
        before, block, after = trio
        if (
            block.likeness == PLAUSIBLE - 1
            and min(before.likeness, after.likeness) >= PLAUSIBLE
            and len(block.unit.text.split()) >= _WORDS_OF_DOUBTFUL_ENTRY
        ):
            settled[at] = block._replace(likeness=PLAUSIBLE)
    return settled


def _entries_in(block: _Block) -> list[Span]:
    text = block.unit.text
    return [
        Span("bibl", line.start + part.start, line.start + part.end, 1)
        for line in _lines(block.unit)
        for part in parts_of(text[line.start : line.end], block.following)
    ]


def _lines(unit: Unit) -> list[Span]:
    """A line break ends an entry only between two clear ones. Elsewhere it just wraps a line."""
    spans: list[Span] = []
    for line in _LINE.finditer(unit.text):
        if not spans or (
            opens_with_person(line[0])
            and likeness(line[0]) >= CLEAR
            and likeness(unit.text[spans[-1].start : spans[-1].end][:2000]) >= CLEAR
        ):
            spans.append(Span("bibl", line.start(), line.end(), 1))
        spans[-1].end = line.end()
    return spans
