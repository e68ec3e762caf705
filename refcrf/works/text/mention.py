"""A citation in a passage, before it is tied to an element."""

from collections.abc import Sequence
from typing import NamedTuple

from refcrf.core.citation import Decision
from refcrf.core.work import Work


class Mention(NamedTuple):
    start: int
    end: int
    decisions: Sequence[Decision]
    """One for each work that it cites: a range of numbers has several."""
    name: str = ""
    """The name that is understood, as for the second year in "Kuhn 1962, 1970"."""

    @property
    def problem(self) -> str:
        return self.decisions[0].problem

    @property
    def is_linked(self) -> bool:
        return self.decisions[0].work is not None

    @property
    def is_listed(self) -> bool:
        return self.is_linked or self.problem == "ambiguous"

    @property
    def works(self) -> list[Work]:
        """What it cites or, if it is not linked, what it may mean."""
        if self.is_linked:
            return [decision.work for decision in self.decisions if decision.work]
        return [candidate.work for candidate in self.decisions[0].candidates]
