"""A place that points to a work, and the decision on which work that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from refcrf.core.errors import located
from refcrf.core.files import is_docx
from refcrf.core.reference import Note
from refcrf.core.work import Scope, Work


class Form(StrEnum):
    """How much a citation says of its work."""

    FULL = "full"
    SHORT = "short"
    """Some of its names, title words, year or number; or its siglum."""
    IBID = "ibid"
    SCRAP = "scrap"
    """Nothing that tells a work: prose, or a loose date or page, that is marked as a reference."""


class Verdict(StrEnum):
    """A field that is absent on either side gives no evidence, and so has no verdict."""

    AGREES = "agrees"
    NEAR = "nearly agrees"
    CONFLICTS = "conflicts"


class Evidence(NamedTuple):
    field: str
    verdict: Verdict
    weight: float
    """What it adds to the log odds of this work against none."""

    def __str__(self) -> str:
        return f"{self.field} {self.verdict}"


class Candidate(NamedTuple):
    work: Work
    probability: float
    evidence: Sequence[Evidence] = ()


class Decision(NamedTuple):
    work: Work | None = None
    confidence: float = 0
    """The probability of `work`, or, where there is none, that of the best candidate."""
    candidates: Sequence[Candidate] = ()
    """The best few, in order."""
    problem: str = ""
    """What a person should check: unlisted, ambiguous, year, edition or spelling. Of a link in
    the file: broken if its target is gone, or conflict if the text fits another work.
    With conflict, and sometimes with spelling, there is a `work` all the same."""
    is_given: bool = False
    """The file says so, be it a link or "none", and that stands whatever the evidence."""


@dataclass(slots=True, eq=False)
class Citation:
    """An entry of a list, a reference in a note, or a name or number in a sentence.

    It points to one work. A place that names several, such as "[3–5]", is several citations.
    """

    said: Work
    """What it says of the work, which may be nothing but its text."""
    form: Form = Form.FULL
    pages: Sequence[Scope] = ()
    """Those that it cites."""
    decision: Decision = field(default_factory=Decision)
    """Which other description is of the same work. The first full one has none."""

    position: int = 0
    """The start event of its bibl or ref, or of its passage if it has neither."""
    element: str = "bibl"
    """bibl, ref, or nothing."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Those of its element."""
    pointers: Sequence[str] = ()
    """The targets of the ptr and ref elements in it that are no URL or DOI."""
    note: Note | None = None
    """For a reference in a note."""
    passage: str = ""
    """The text around it, in which it runs from `start` to `end`."""
    start: int = 0
    end: int = 0
    index: int = 0
    """Its place among the references of a run."""
    further: Sequence["Citation"] = ()
    """Those of the other works that the same element cites."""
    is_entry: bool = False
    """It stands in a list, rather than in a note or a sentence."""
    key: str = ""
    """In an export, that of the library's record which stands in its place."""

    @property
    def file(self) -> str:
        return self.said.file

    @property
    def line(self) -> int:
        return self.said.line

    @property
    def where(self) -> str:
        """A Word file has no lines, but its notes have numbers and its entries opening words."""
        if not is_docx(self.file):
            return f"line {self.line}"
        return f"note {self.note.number}" if self.note else f"“{' '.join(self.text.split()[:4])} …”"

    def located(self, cause: str) -> str:
        if is_docx(self.file):
            return located(self.file, None, f"{self.where}: {cause}")
        return located(self.file, self.line, cause)

    @property
    def text(self) -> str:
        return self.said.text

    @property
    def wording(self) -> str:
        """Its text and where it points, for a reader who must make it out."""
        return " ".join((*self.pointers, self.text)).strip()

    @property
    def is_short(self) -> bool:
        return self.form in (Form.SHORT, Form.IBID)

    @property
    def is_unresolved(self) -> bool:
        return self.is_short and self.decision.work is None

    @property
    def work(self) -> Work:
        """What an export gives for it: a short form has the fields of the work that it cites."""
        return (self.decision.work if self.form != Form.FULL else None) or self.said
