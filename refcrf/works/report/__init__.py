"""The copy editor's check of citations against the bibliography."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Place(NamedTuple):
    """An entry, or a full citation in a note."""

    file: str
    line: int
    id: str
    text: str


class Finding(NamedTuple):
    """A citation that needs a look. It stands between `before` and `after`."""

    kind: str
    """The `problem` of its decision."""
    file: str
    line: int
    text: str
    before: str
    after: str
    is_linked: bool
    candidates: tuple[Place, ...]


@dataclass
class LinkReport:
    linked: int = 0
    """How many citations have a link, old or new."""
    entries: list[Place] = field(default_factory=list)
    cited: set[Place] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    duplicates: list[tuple[Place, ...]] = field(default_factory=list)

    def add(self, other: "LinkReport") -> None:
        """Take in the report on another file of the edition."""
        self.linked += other.linked
        self.entries += other.entries
        self.cited |= other.cited
        self.findings += other.findings
        self.duplicates += other.duplicates

    def as_dict(self) -> dict[str, Any]:
        entries = sorted(set(self.entries))
        # An entry that a doubtful citation may mean must not be struck out as never cited.
        meant = self.cited.union(*(finding.candidates for finding in self.findings))
        return {
            "linked": self.linked,
            "entries": len(entries),
            "unlisted": list(self._findings("unlisted", "broken")),
            "uncited": _places(entry for entry in entries if entry not in meant),
            "ambiguous": list(self._findings("ambiguous")),
            "near": list(self._findings("year", "spelling", "edition", "conflict")),
            "duplicates": list(map(_places, sorted(set(self.duplicates)))),
        }

    def page(self) -> str:
        """One self-contained HTML page."""
        from refcrf.works.report.page import page

        return page(self.as_dict())

    def _findings(self, *kinds: str) -> Iterator[dict[str, Any]]:
        for finding in sorted(self.findings, key=lambda own: (own.file, own.line)):
            if finding.kind in kinds:
                yield finding._asdict() | {"candidates": _places(finding.candidates)}


def _places(places: Iterable[Place]) -> list[dict[str, Any]]:
    return [place._asdict() for place in places]
