"""The copy editor's check of citations against the bibliography."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from refcrf.documents.word.paragraph import Paragraph


class Section(NamedTuple):
    check: str
    """It is part of a report only if that check has run."""
    summary: str
    """Follows its count in the line that the command prints."""
    heading: str
    advice: str
    kinds: tuple[str, ...] = ()
    """Those of the findings that it lists."""


SECTIONS = {
    "unlisted": Section(
        "links", "not listed", "Cited but not listed", "Add the entry, or correct the citation.",
        ("unlisted", "broken"),
    ),
    "lacking": Section(
        "library", "not in the library", "Not in the library",
        "refcrf parse --bibliography FILE --lacking exports these.", ("lacking",),
    ),
    "near": Section(
        "links", "nearly matching", "Nearly matching",
        "The year, a name or the edition differs from that of an entry.",
        ("year", "spelling", "edition", "conflict"),
    ),
    "ambiguous": Section(
        "links", "ambiguous", "Ambiguous", "Several works fit, so none was linked.", ("ambiguous",)
    ),
    "uncited": Section(
        "links", "never cited", "Listed but never cited",
        "No citation points to these, or may mean them.",
    ),
    "duplicates": Section(
        "links", "listed twice", "Duplicates", "These entries seem to be the same work."
    ),
    "weak": Section(
        "links", "linked on little evidence", "Links to check",
        "These were linked on little evidence. The least sure come first.",
    ),
    "retracted": Section(
        "lookup", "retracted or in doubt", "Retracted or in doubt",
        "Read the notice before the work is cited.", ("retracted",),
    ),
    "other_doi": Section(
        "lookup", "with another work's DOI", "DOI of another work",
        "Any work below it may be the one that is meant.", ("other-doi",),
    ),
    "no_doi": Section(
        "lookup", "with an unknown DOI", "DOI not found",
        "It may be mistyped, or be another agency's.", ("no-doi",),
    ),
    "differs": Section(
        "lookup", "differing from Crossref", "Details that differ",
        "Either may be right. Nothing was changed.", ("differs",),
    ),
    "corrected": Section(
        "lookup", "corrected", "Corrected since publication",
        "The notice may concern what is cited.", ("corrected",),
    ),
    "unknown": Section(
        "lookup", "not found at Crossref", "Is this article cited rightly?",
        "Crossref has none like it. That proves nothing, since many journals have no DOIs.",
        ("unknown",),
    ),
    "several": Section(
        "lookup", "with several DOIs", "Several DOIs fit", "None was written.", ("several",)
    ),
    "unchecked": Section(
        "lookup", "not looked up", "Not looked up",
        "Crossref did not answer. A later run will ask only for these.", ("unchecked",),
    ),
}  # fmt: skip


class Place(NamedTuple):
    """An entry, or a full citation in a note."""

    file: str
    line: int
    id: str
    text: str
    label: str = ""
    """As an author would cite it: Kuhn 1962."""
    uri: str = ""


class Finding(NamedTuple):
    """A citation that needs a look. It stands between `before` and `after`."""

    kind: str
    """The `problem` of its decision, or weak."""
    file: str
    line: int
    text: str
    before: str
    after: str
    is_linked: bool
    candidates: tuple[Place, ...]
    """The likeliest few. The first is the one that is linked, if any."""
    confidence: float = 0
    evidence: tuple[str, ...] = ()
    """For and against the first candidate: "name agrees", "year conflicts"."""
    remark: str = ""
    subject: str = ""
    """Findings of one kind with the same subject and candidates are repeats."""


@dataclass
class LinkReport:
    linked: int = 0
    """How many citations have a link, old or new."""
    entries: set[Place] = field(default_factory=set)
    cited: set[Place] = field(default_factory=set)
    """With those that a doubtful citation may mean, which must not be struck out."""
    findings: list[Finding] = field(default_factory=list)
    """What is to be queried, one for each place."""
    duplicates: list[tuple[Place, ...]] = field(default_factory=list)
    weak: list[Finding] = field(default_factory=list)
    """New links that were inferred from little."""
    checks: set[str] = field(default_factory=set)
    """Those that have run. With none, it is an empty report on links."""
    dois: int = 0
    """How many a lookup has added."""
    has_citations: bool = False
    """A bibliography that stands alone is not meant to be cited."""
    manuscripts: dict[str, dict[int, Paragraph]] = field(default_factory=dict, repr=False)
    """Under the name of each Word file, the paragraph on each line of its TEI."""

    @property
    def sections(self) -> dict[str, Section]:
        checks = self.checks or {"links"}
        return {key: section for key, section in SECTIONS.items() if section.check in checks}

    def add(self, other: "LinkReport") -> None:
        """Take in the report on another file of the edition."""
        self.linked += other.linked
        self.entries |= other.entries
        self.cited |= other.cited
        self.findings += other.findings
        self.duplicates += other.duplicates
        self.weak += other.weak
        self.checks |= other.checks
        self.manuscripts |= other.manuscripts
        self.dois += other.dois
        self.has_citations |= other.has_citations

    def as_dict(self) -> dict[str, Any]:
        rows: dict[str, list[Any]] = {
            key: list(_grouped(one for one in self.findings if one.kind in section.kinds))
            for key, section in SECTIONS.items()
        }
        rows["uncited"] = _places(sorted(self.entries - self.cited) if self.has_citations else ())
        rows["duplicates"] = list(map(_places, sorted(set(self.duplicates))))
        rows["weak"] = sorted(_grouped(self.weak), key=lambda row: row["confidence"])
        counts = {"linked": self.linked, "entries": len(self.entries)}
        counts |= {"dois": self.dois} if "lookup" in self.checks else {}
        return counts | {key: rows[key] for key in self.sections}

    def page(self) -> str:
        """One self-contained HTML page."""
        from refcrf.works.report.page import page

        return page(self.as_dict(), self.sections, self.manuscripts)


def _grouped(findings: Iterable[Finding]) -> Iterator[dict[str, Any]]:
    """The first of each finding, with the places of its repeats."""
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for one in sorted(findings, key=lambda finding: (finding.file, finding.line)):
        groups[one.kind, one.subject or one, one.remark, frozenset(one.candidates)].append(one)
    for first, *repeats in groups.values():
        row = first._asdict()
        del row["subject"]
        yield row | {
            "candidates": _places(first.candidates),
            "evidence": list(first.evidence),
            "repeats": [{"file": one.file, "line": one.line, "text": one.text} for one in repeats],
        }


def _places(places: Iterable[Place]) -> list[dict[str, Any]]:
    return [place._asdict() for place in places]
