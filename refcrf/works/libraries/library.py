"""The records of a project's libraries, as candidates for the resolver."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from urllib.parse import unquote

from refcrf.core.citation import Decision, Evidence, Verdict
from refcrf.core.work import Work
from refcrf.works.bibliography import Bibliography, Numbering
from refcrf.works.resolver import Terms, decide
from refcrf.works.resolver.alignment import Record
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.filing import Filing
from refcrf.works.resolver.ranking import Ranking
from refcrf.works.resolver.records import record_evidence
from refcrf.works.resolver.statutes import StatuteIndex, index_of_statutes
from refcrf.works.resolver.wording import Wording

Findings = Mapping[Work, Sequence[Evidence]]

_TELLS_APART = "DOI", "title", "subtitle", "year", "edition", "volume", "container", "kind of work"
_RIVAL = 4
"""In log odds, how far behind the best a record can still keep it from being linked."""


class Library(Bibliography):
    """Unlike a document's own list, it may well lack the work that is cited."""

    def __init__(
        self, works: Sequence[Work], numbering: Mapping[Work, Numbering] | None = None
    ) -> None:
        super().__init__(works, numbering)
        self._records: dict[Work, Record] = {}
        self.memory: dict[str, Findings] | None = None
        """For a caller that asks about the same references again and again."""
        self._members = set(works)
        self._files = {base_name(file) for file in {work.file for work in works}}

    def __contains__(self, work: object) -> bool:
        return work in self._members

    @property
    def is_labelled(self) -> bool:
        """Only a TEI list has numbers."""
        return bool(self._numbering) and super().is_labelled

    @cached_property
    def statutes(self) -> StatuteIndex:
        """Filing every record takes long, and a file of records says which are laws."""
        if self._numbering:
            return super().statutes
        laws = (work for work in self.works if work.type == "statute")
        return index_of_statutes(Filing(Terms(work)) for work in laws)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self.works)

    @cached_property
    def _by_address(self) -> dict[str, Work]:
        found = {work.uri: work for work in self.works if work.uri}
        if len(self._files) > 1:  # which may share a key
            found |= {f"{base_name(work.file)}#{work.id}": work for work in self.works}
        return found

    def is_file(self, prefix: str) -> bool:
        return prefix.endswith("#") and base_name(prefix[:-1]) in self._files

    def split(self, pointer: str) -> tuple[str, Work | None]:
        """The record whose key a pointer ends in, and what stands before that."""
        if work := self._by_address.get(pointer):
            return pointer.removesuffix(work.id), work
        file, sign, key = pointer.rpartition("#")
        if work := self._by_address.get(f"{base_name(file)}#{unquote(key)}"):
            return file + sign, work
        starts = [len(file + sign)] if sign else [0, *(s.end() for s in re.finditer("[:/]", key))]
        for start in starts:
            if work := self.by_id.get(unquote(pointer[start:])):
                # A web address that merely ends like a key leads elsewhere.
                is_page = not sign and "://" in pointer and len(work.id) < 5
                return pointer[:start], None if is_page else work
        return "", None

    def pointed(self, pointer: str) -> Work | None:
        return self.split(pointer)[1]

    def evidence(self, said: Work) -> Findings:
        if self.memory is None:
            return self._evidence(said)
        key = repr(replace(said, id="", line=0))
        if key not in self.memory:
            self.memory[key] = self._evidence(said)
        return {work: list(items) for work, items in self.memory[key].items()}

    def _evidence(self, said: Work) -> Findings:
        wording = Wording(Terms(said))
        near = self._ranking.best(wording)
        return {work: record_evidence(wording, self._record(work)) for work in near}

    def match(self, said: Work) -> Decision:
        """Of a reference, full or short."""
        return self.decide(self.evidence(said))

    def decide(self, found: Findings) -> Decision:
        """A work that was entered twice is no rival of itself."""
        scores = {work: log_odds(items) for work, items in found.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < 0:
            return decide(found)
        rivals = (one for one in found if one is not best and scores[one] > scores[best] - _RIVAL)
        same = {one for one in rivals if self._describes(one, best) or self._describes(best, one)}
        return decide({work: items for work, items in found.items() if work not in same})

    def _record(self, work: Work) -> Record:
        if work not in self._records:
            self._records[work] = Record(work)
        return self._records[work]

    def _describes(self, one: Work, other: Work) -> bool:
        if one.is_part != other.is_part and one.pages != other.pages:
            return False
        first, second = self._record(one), self._record(other)
        if first.sigla & second.sigla and first.title == second.title:
            return True
        if first.year and second.year and first.year != second.year:
            return False
        items = record_evidence(Wording(first), second)
        differs = any(e.field in _TELLS_APART and e.verdict == Verdict.CONFLICTS for e in items)
        return not differs and log_odds(items) > 1


def base_name(file: str) -> str:
    return unquote(file).replace("\\", "/").rpartition("/")[2]
