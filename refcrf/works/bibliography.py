"""Works that may be cited from elsewhere: a list, a shared bibliography or a library."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from refcrf.core.work import Work
from refcrf.works.resolver import Index
from refcrf.works.text.catalogue import Catalogue
from refcrf.works.text.headings import Heading


class Numbering(NamedTuple):
    label: str = ""
    """As the markup gives it."""
    position: int = 0
    """The entry's place in its list, from 1."""
    is_numbered: bool = False
    """The list says that its places are printed."""


class Bibliography:
    """Each index is built once, when it is first asked."""

    def __init__(
        self, works: Sequence[Work], numbering: Mapping[Work, Numbering] | None = None
    ) -> None:
        self.works, self._numbering = works, numbering or {}

    @cached_property
    def index(self) -> Index:
        return Index(self.works)

    @cached_property
    def catalogue(self) -> Catalogue:
        """For citations by author and year, or by number."""
        headings: list[Heading] = []
        for work in self.works:
            label, position, is_numbered = self._numbering.get(work, Numbering())
            heading = Heading(work, label, position, headings[-1] if headings else None)
            heading.label = heading.label or str(position) * is_numbered
            headings.append(heading)
        return Catalogue(headings)

    @cached_property
    def by_id(self) -> dict[str, Work]:
        return {work.id: work for work in reversed(self.works) if work.id}
