"""The pool of real references and notes, one a line, and the labels that some of them have.

A row of the labels' file has the hash of a line, a tab, and its references with | between them.
Each is its fields, as `start-end:label`. Offsets count the characters of the line less its tags.
"""

import hashlib
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from refcrf.core.tokens import NO_LABEL, Token
from refcrf.documents.rules import settings
from refcrf.training.corpus import Example
from refcrf.training.lessons import ANY, OR

_UNMARKED = OR.join([NO_LABEL, "note"])
"""The labels do not tell a marker from a remark."""
_MOST_TOKENS = 110


class Span(NamedTuple):
    start: int
    end: int
    label: str


class Line(NamedTuple):
    source: str
    is_note: bool
    markup: str
    references: list[list[Span]] | None
    """None if the line has no labels."""


def read_pool(folder: Path, labels: Path) -> list[Line]:
    """A line that is both among the notes and among the references counts as a note."""
    rows = dict(row.split("\t") for row in labels.read_text("utf-8").splitlines())
    lines: dict[str, Line] = {}
    for file in sorted(folder.rglob("*.txt")):
        for markup in filter(None, file.read_text("utf-8").split("\n")):
            row = rows.get(hashlib.sha256(markup.encode()).hexdigest()[:12])
            references = None if row is None else [_spans(r) for r in row.split("|") if r]
            lines.setdefault(
                markup, Line(file.stem, file.parent.name == "notes", markup, references)
            )
    return list(lines.values())


def labelled_references(line: Line) -> Iterator[Example]:
    """An entry of a list keeps what stands around its fields. References in prose are cut out."""
    references = line.references or []
    tokens, starts = _tokens(line.markup, _UNMARKED)
    for at, token in enumerate(tokens):
        spans = (span for reference in references for span in reference)
        if label := next((s.label for s in spans if s.start <= starts[at] < s.end), None):
            tokens[at] = token._replace(label=label)
    if not line.is_note and len(references) < 2:
        yield Example(line.source, None, tuple(tokens))
        return
    for reference in references:
        first, after = _edges(reference, starts)
        while first and tokens[first].space == "none" and tokens[first - 1].text in '“„‘«»"[':
            first -= 1
        while after < len(tokens) and _closes(tokens[after].text, tokens[first:after]):
            after += 1
        yield Example(line.source, None, tuple(tokens[first:after]))


def labelled_notes(line: Line) -> Iterator[Example]:
    """A line of a list is like a note if it has several references."""
    references = line.references or []
    if line.is_note or len(references) > 1:
        tokens, starts = _tokens(line.markup, NO_LABEL)
        for first, after in (_edges(reference, starts) for reference in references):
            for at in range(first, after):
                tokens[at] = tokens[at]._replace(label="bibl", begins=at == first)
        yield Example(line.source, None, tuple(tokens))


def unlabelled_references(lines: list[Line], most: int, chance: random.Random) -> Iterator[Example]:
    """At `most` so many of each source, since a few sources are large and of one style."""
    taken = dict.fromkeys((line.source for line in lines), 0)
    for line in chance.sample(lines, len(lines)):
        if line.references is None and not line.is_note and taken[line.source] < most:
            tokens, _ = _tokens(line.markup, ANY)
            if 3 < len(tokens) <= _MOST_TOKENS:
                taken[line.source] += 1
                yield Example("labelled by the teacher", None, tuple(tokens))


def _spans(reference: str) -> list[Span]:
    found = re.findall(r"(\d+)-(\d+):(\S+)", reference)
    return [Span(int(start), int(end), label) for start, end, label in found]


def _tokens(markup: str, label: str) -> tuple[list[Token], list[int]]:
    """The tokens, all with one label, and where each starts."""
    runs = re.split("</?i>", markup)
    text, italic = "".join(runs), [at % 2 for at, run in enumerate(runs) for _ in run]
    found = list(settings().token.finditer(text))
    tokens = [
        Token(
            match[0],
            label,
            style="italic" * italic[match.start()],
            space="space" if text[match.start() - 1].isspace() else "none",
        )
        for match in found
    ]
    return tokens, [match.start() for match in found]


def _edges(reference: list[Span], starts: list[int]) -> tuple[int, int]:
    first = sum(start <= reference[0].start for start in starts) - 1
    return first, sum(start < reference[-1].end for start in starts)


def _closes(text: str, before: list[Token]) -> bool:
    texts = [token.text for token in before]
    opening = {")": "(", "]": "["}.get(text)
    return texts.count(opening) > texts.count(text) if opening else text in '”“’»«"'
