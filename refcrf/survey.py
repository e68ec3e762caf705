"""Asks survey.xsl which parts of a document to label, and what TEI allows there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from refcrf.document import END, START, Document
from refcrf.resources import XSLT
from refcrf.saxon import run_stylesheet


class Writing(NamedTuple):
    element: str
    attribute: str
    value: str
    in_phrase: bool


class Settings(NamedTuple):
    token: re.Pattern[str]
    """Matches a token, and captures it."""
    writings: dict[str, Writing]
    wrappable: set[str]
    containers: dict[str, str]


class Run(NamedTuple):
    text: str
    offset: int
    """Where it starts in its unit's content."""
    style: str
    given: str


@dataclass(slots=True)
class Unit:
    """A reference or a note."""

    first_event: int
    last_event: int
    line: int
    in_header: bool
    has_fields: bool
    content: str
    """All the characters inside it, asides included."""
    runs: list[Run]
    text: str = ""
    """What a reader reads: its runs, joined."""

    @classmethod
    def of_text(cls, text: str) -> "Unit":
        return cls(0, 0, 0, False, False, text, [Run(text, 0, "", "")], text)


def _survey(xml: str, subject: str) -> str:
    return run_stylesheet(XSLT / "survey.xsl", xml, {"survey": subject}, trusted=True)


@cache
def settings() -> Settings:
    lines = [line.split("\t") for line in _survey("<TEI/>", "settings").split("\n")]
    elements = [values for kind, *values in lines if kind == "element"]
    return Settings(
        re.compile(f"({lines[0][1]})"),
        {v[0]: Writing(v[1], v[2], v[3], v[4] == "true") for kind, *v in lines if kind == "write"},
        {name for name, wrappable, _ in elements if wrappable == "true"},
        {name: holds for name, _, holds in elements},
    )


def units(document: Document, subject: str) -> Iterator[Unit]:
    for block in _survey(document.xml, subject).split("unit\t")[1:]:
        head, *lines = block.split("\n")[:-1]
        event, line, in_header, has_fields = head.split("\t")
        last_event, source = _content(document, int(event))
        unit = Unit(
            int(event), last_event, int(line), in_header == "true", has_fields == "true", source, []
        )
        offset = 0
        for run in lines:
            _, length, read_as, style, given = run.split("\t")
            end = offset + int(length)
            text = source[offset:end] if read_as == "source" else read_as
            unit.runs.append(Run(text, offset, style, given))
            unit.text += text
            offset = end
        yield unit


def _content(document: Document, start: int) -> tuple[int, str]:
    """The event that closes an element, and all the text inside it."""
    events, texts, depth, at = document.events, [], 1, start
    while depth:
        at += 1
        kind, _, value = events[at]
        if kind == START:
            depth += 1
        elif kind == END:
            depth -= 1
        else:
            texts.append(value)
    return at, "".join(texts)
