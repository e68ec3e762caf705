"""Works that may be cited from elsewhere: a list, a shared bibliography or a library."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from refcrf.core.spelling import key
from refcrf.core.work import Work
from refcrf.works.resolver import Index
from refcrf.works.resolver.filing import FilingIndex
from refcrf.works.resolver.statutes import StatuteIndex, index_of_statutes
from refcrf.works.resolver.words import name_words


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
    def filed(self) -> FilingIndex:
        """For citations by author and year."""
        return FilingIndex(self.index.terms[work] for work in self.works)

    @cached_property
    def statutes(self) -> StatuteIndex:
        return index_of_statutes(self.filed.filings)

    @cached_property
    def first_surnames(self) -> set[str]:
        names = (name for filing in self.filed.filings for name in filing.terms.citable_names[:1])
        return {word.key for name in names for word in name_words(name.surname)[:1]}

    @cached_property
    def labels(self) -> dict[Work, str]:
        """The number or siglum of each entry that has one, with any letter: 1a, 1b."""
        found, number = {}, ""
        for filing in self.filed.filings:
            label, position, is_numbered = self._numbering.get(filing.work, Numbering())
            label = label or filing.label or (number if filing.letter > "a" else "")
            if number := key(label or str(position) * is_numbered).lstrip("0"):
                found[filing.work] = number + filing.letter * (not number.endswith(filing.letter))
        return found

    @property
    def is_labelled(self) -> bool:
        return 2 * len(self.labels) > len(self.works)

    @cached_property
    def by_label(self) -> dict[str, list[Work]]:
        """A list without labels is counted."""
        found = defaultdict(list)
        for work in self.works:
            position = self._numbering.get(work, Numbering()).position
            found[self.labels.get(work, "") if self.is_labelled else str(position)].append(work)
        return dict(found)

    @cached_property
    def by_id(self) -> dict[str, Work]:
        return {work.id: work for work in reversed(self.works) if work.id}
