"""Asks the stylesheets of xslt/survey/ which parts of a document to label, and how they read."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from refcrf.core.resources import XSLT
from refcrf.documents.document import END, START, Document
from refcrf.documents.saxon import run_stylesheet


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

    is_inner: bool = False
    """It is a level of another reference or of a biblStruct, such as a reprint's original."""
    is_settled: bool = False
    """A person has confirmed or corrected it, so no model adds to it."""
    marks: Sequence[list[str]] = ()
    """Its lines other than runs, from xslt/survey/fields.xsl or editing.xsl."""

    @classmethod
    def of_text(cls, text: str) -> "Unit":
        return cls(0, 0, 0, False, False, text, [], text)

    def stretches(self, attribute: Literal["style", "given"]) -> Iterator[tuple[str, int, int]]:
        """Each value that the runs have for it, with where that starts and ends in the text."""
        end = 0
        for value, runs in groupby(self.runs, attrgetter(attribute)):
            start, end = end, end + sum(len(run.text) for run in runs)
            if value:
                yield value, start, end

    def to_content(self) -> Callable[[int], int]:
        """The way from a character of the text to its offset in the content."""
        starts = list(accumulate((len(run.text) for run in self.runs[:-1]), initial=0))

        def moved(position: int) -> int:
            run = bisect_right(starts, position) - 1
            return self.runs[run].offset + position - starts[run] if self.runs else position

        return moved


def units(document: Document, subject: str) -> Iterator[Unit]:
    """`subject` is references or notes; marked for references whose runs carry their given
    fields; fields for references with their `marks`; or editing for those and the notes."""
    if subject == "notes" and "note " not in document.xml:
        return iter(())
    stylesheet = subject if subject in ("marked", "fields", "editing") else "survey"
    printed = run_stylesheet(XSLT / f"survey/{stylesheet}.xsl", document, {"survey": subject})
    return read_units(document, printed)


def read_units(document: Document, printed: str) -> Iterator[Unit]:
    """From the output of survey.xsl. Lines before the first unit are passed over."""
    found: list[tuple[int, int, list[str], list[str]]] = []
    for block in f"\n{printed[:-1]}".split("\nunit\t")[1:]:
        head, *lines = block.split("\n")
        event, line, *verdict = head.split("\t")
        places = [(int(event), int(line)), *document.twins.get(int(event), ())]
        found += [(start, number, verdict, lines) for start, number in places]
    for first, number, (in_header, marked, inner, settled), lines in sorted(found):
        last, content = _content(document, first)
        place = first, last, number, in_header == "true", marked == "true"
        unit = Unit(*place, content, [], content, inner == "true", settled == "true")
        if lines:
            rows = [line.split("\t") for line in lines]
            unit.marks = [row for row in rows if row[0] != "run"]
            unit.runs = list(_runs(rows[: len(rows) - len(unit.marks)], content))
            unit.text = "".join([run.text for run in unit.runs]) if unit.runs else content
        yield unit


def _runs(rows: list[list[str]], content: str) -> Iterator[Run]:
    offset = 0
    for _, length, read_as, style, given in rows:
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
