"""The number that each note has in print, and the sentence in which it is called."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from refcrf.documents.document import END, START, TEXT, Document

OR_ELSE = "~"
"""Opens a number that the note has if it is counted in another way."""

_CHARACTERS_BEFORE = 400
_CHARACTERS_OF_NOTE = 3000
_STARS = tuple("*∗†‡")


class Call(NamedTuple):
    numbers: Sequence[str] = ()
    """Those that it may have in print, and "#" with its id."""
    before: str = ""
    """The running text up to there."""
    event: int = 0
    """Where the note starts."""
    text: str = ""
    """The note's own."""


def calls_in(
    document: Document, rows: Sequence[Sequence[str]], pointers: Mapping[int, Sequence[str]]
) -> dict[int, Call]:
    """By rank. `rows` are the calls of links.xsl."""
    notes = {int(row[0]) for row in rows}
    named = {f"#{row[2]}": int(row[0]) for row in rows if row[2]}
    anchors = {e: named[to[0]] for e, to in pointers.items() if to and to[0] in named}
    before, texts = _texts(document, notes, anchors) if rows else ({}, {})
    return {
        rank: Call([*numbers, f"#{row[2]}"], before[at], at, texts.get(at, ""))
        for rank, (row, numbers) in enumerate(zip(rows, _numbers(rows, texts), strict=True), 1)
        for at in [int(row[0])]
    }


def _numbers(rows: Sequence[Sequence[str]], texts: Mapping[int, str]) -> Iterator[list[str]]:
    """Without `n`, numbers may restart in each chapter, and a note on the title may not count."""
    counts = Counter[tuple[str, ...]]()
    for event, stated, _, series, chapter, in_heading in rows:
        stated = stated.strip("[]().")
        ways = [(series,), (series, "chapter", chapter), (series, "text")]
        if stated.isdecimal():
            counts.update({way: int(stated) - counts[way] for way in ways})
        if stated or texts.get(int(event), "").lstrip().startswith(_STARS):
            yield [stated]
            continue
        ways = ways[:1] if in_heading == "true" else ways
        counts.update(ways)
        others = {counts[way] for way in ways} - {counts[ways[0]]}
        yield [str(counts[ways[0]]), *(f"{OR_ELSE}{number}" for number in others)]


def _texts(
    document: Document, notes: set[int], anchors: Mapping[int, int]
) -> tuple[dict[int, str], dict[int, str]]:
    """The text before each note, or before the pointer that calls it; and its own text."""
    before: dict[int, str] = {}
    texts: dict[int, str] = defaultdict(str)
    text, depth, note = "", 0, 0
    for at, (kind, _, value) in enumerate(document.events):
        if at in notes:
            before.setdefault(at, text)
            note = at
        if depth or at in notes:
            depth += (kind == START) - (kind == END)
            if kind == TEXT and len(texts[note]) < _CHARACTERS_OF_NOTE:
                texts[note] += value
        elif at in anchors:
            before.setdefault(anchors[at], text)
        elif kind == TEXT:
            text = (text + value)[-_CHARACTERS_BEFORE:]
    return before, texts
