"""Asks survey.xsl which parts of a document to label, and what TEI allows there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from refcrf.resources import XSLT
from refcrf.tei.document import END, START, Document, read_document
from refcrf.tei.saxon import run_stylesheet


class Writing(NamedTuple):
    element: str
    attribute: str
    value: str
    in_phrase: bool


class Settings(NamedTuple):
    token: re.Pattern[str]
    writings: dict[str, Writing]
    wrappable: set[str]
    containers: dict[str, str]


class HouseSchema(NamedTuple):
    without: list[str]
    encloses: list[str]
    enters: list[str]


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
    """Empty for a unit without child elements."""
    text: str
    """What a reader reads."""

    @classmethod
    def of_text(cls, text: str) -> "Unit":
        return cls(0, 0, 0, False, False, text, [], text)


def _survey(document: Document, subject: str) -> str:
    stylesheet = "marked.xsl" if subject == "marked" else "survey.xsl"
    return run_stylesheet(XSLT / "survey" / stylesheet, document, {"survey": subject})


@cache
def settings() -> Settings:
    printed = _survey(read_document("settings", b"<TEI/>"), "settings")
    lines = [line.split("\t") for line in printed.split("\n")]
    elements = [values for kind, *values in lines if kind == "element"]
    return Settings(
        re.compile(lines[0][1]),
        {v[0]: Writing(v[1], v[2], v[3], v[4] == "true") for kind, *v in lines if kind == "write"},
        {name for name, wrappable, _ in elements if wrappable == "true"},
        {name: holds for name, _, holds in elements},
    )


def house_schema(document: Document) -> HouseSchema | None:
    if not (line := _survey(document, "schema")):
        return None
    _, without, encloses, enters = line.rstrip("\n").split("\t")
    return HouseSchema(without.split(), encloses.split(), enters.split())


def units(document: Document, subject: str) -> Iterator[Unit]:
    """`subject` is references, notes, or marked for references with the fields that they have."""
    found: list[tuple[int, int, tuple[bool, bool, list[str]]]] = []
    for block in _survey(document, subject).split("unit\t")[1:]:
        head, *lines = block[:-1].split("\n")
        event, line, in_header, has_fields = head.split("\t")
        verdict = in_header == "true", has_fields == "true", lines
        places = [(int(event), int(line)), *document.twins.get(int(event), ())]
        found += [(start, number, verdict) for start, number in places]
    for first, number, (is_in_header, is_marked, lines) in sorted(found):
        last, content = _content(document, first)
        runs = list(_runs(lines, content)) if lines else []
        text = "".join(run.text for run in runs) if runs else content
        yield Unit(first, last, number, is_in_header, is_marked, content, runs, text)


def _runs(lines: list[str], content: str) -> Iterator[Run]:
    offset = 0
    for line in lines:
        _, length, read_as, style, given = line.split("\t")
        end = offset + int(length)
        yield Run(content[offset:end] if read_as == "source" else read_as, offset, style, given)
        offset = end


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
