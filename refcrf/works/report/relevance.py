"""Which doubts a copy editor would query, and which entries are cited without a link."""

from collections.abc import Iterator, Sequence

from refcrf.core.citation import Citation
from refcrf.core.work import Work
from refcrf.works.linked import Linked


def worth_a_query(linked: Linked, doubts: Sequence[Citation]) -> Iterator[Citation]:
    yield from doubts


def mentioned_entries(linked: Linked, entries: Sequence[Work]) -> set[Work]:
    return set()
