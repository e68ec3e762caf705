"""Finds laws and decrees that are cited by their number: "Lei nº 9.394/96"."""

from collections.abc import Iterator, Sequence

from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver.statutes import resolve_statute, statutes_in
from refcrf.works.text.mention import Mention


def statute_citations(text: str, lists: Sequence[Bibliography]) -> Iterator[Mention]:
    """A law is often named without being listed, so only links are given."""
    listing = [bibliography.statutes for bibliography in lists if bibliography.statutes]
    for statute in statutes_in(text) if listing else ():
        decisions = (resolve_statute(statute, index) for index in listing)
        if decision := next((one for one in decisions if one.work), None):
            yield Mention(statute.start, statute.end, [decision])
