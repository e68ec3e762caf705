"""The records of a project's libraries, as candidates for the resolver."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from refcrf.core.citation import Decision, Evidence, Verdict
from refcrf.core.work import Work
from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver import Terms, decide
from refcrf.works.resolver.alignment import Record
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.ranking import Ranking
from refcrf.works.resolver.records import record_evidence
from refcrf.works.resolver.wording import Wording

Findings = Mapping[Work, Sequence[Evidence]]

_TELLS_APART = "DOI", "title", "subtitle", "year", "edition", "volume", "container", "kind of work"


class Library(Bibliography):
    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.works)

    @cached_property
    def _records(self) -> dict[Work, Record]:
        return {}

    def _record(self, work: Work) -> Record:
        if work not in self._records:
            self._records[work] = Record(work)
        return self._records[work]

    def evidence(self, said: Work) -> Findings:
        wording = Wording(Terms(said))
        near = self.ranking.best(wording)
        return {work: record_evidence(wording, self._record(work)) for work in near}

    def match(self, said: Work) -> Decision:
        return decide(self._without_duplicates(self.evidence(said)))

    def _without_duplicates(self, found: Findings) -> Findings:
        """A work that was entered twice is no rival of itself."""
        scores = {work: log_odds(items) for work, items in found.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < 0:
            return found
        rivals = (work for work in found if work is not best and scores[work] > scores[best] - 4)
        same = {
            work for work in rivals if self._describes(work, best) or self._describes(best, work)
        }
        return {work: items for work, items in found.items() if work not in same}

    def _describes(self, one: Work, other: Work) -> bool:
        if one.is_part != other.is_part and one.pages != other.pages:
            return False
        first, second = self._record(one), self._record(other)
        if first.year and second.year and first.year != second.year:
            return False
        items = record_evidence(Wording(first), second)
        differs = any(e.field in _TELLS_APART and e.verdict == Verdict.CONFLICTS for e in items)
        return not differs and log_odds(items) > 1
