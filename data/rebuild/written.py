"""Invented references that a language model wrote one by one, for styles that the pool lacks.

A line is a reference, with each field as `{label:text}`, and `<i>` for italics.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from data.rebuild.pool import Line, Span, labelled_references
from refcrf.training.corpus import Example

_FIELD = re.compile(r"\{([a-z-]+):([^{}]*)\}")


def written_references(folder: Path) -> Iterator[Example]:
    for file in sorted(folder.glob("*.txt")):
        for row in file.read_text("utf-8").splitlines():
            yield from labelled_references(_line(f"invented, {file.stem}", row))


def _line(source: str, row: str) -> Line:
    spans, in_braces = [], 0
    for field in _FIELD.finditer(re.sub("</?i>", "", row)):
        start = field.start() - in_braces
        spans.append(Span(start, start + len(field[2]), field[1]))
        in_braces += len(field[0]) - len(field[2])
    return Line(source, False, _FIELD.sub(r"\2", row), [spans])
