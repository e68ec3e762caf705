"""The one resolver: given what a citation says, which of these works is meant, if any?

For a citation that gives  candidates   evidence     read by
a full description         index.py     full.py      terms.py
a short form               index.py     short.py     clues.py
names and a year           filing.py    dated.py     before_year.py
a law's number             statutes.py  statutes.py
anything, of a record      ranking.py   records.py   wording.py, alignment.py

Callers add what the context says, and decision.py weighs it all.
"""

from collections.abc import Sequence

from refcrf.core.citation import Decision, Evidence
from refcrf.works.resolver.clues import Clues, read_clues, titles_in
from refcrf.works.resolver.decision import SURE, THRESHOLD, decide
from refcrf.works.resolver.full import full_evidence
from refcrf.works.resolver.index import Index
from refcrf.works.resolver.short import short_evidence
from refcrf.works.resolver.terms import Terms

__all__ = [
    "SURE", "THRESHOLD", "Clues", "Index", "Terms", "decide", "full_evidence", "read_clues",
    "resolve", "resolve_short", "short_evidence", "titles_in",
]  # fmt: skip


def resolve(said: Terms, index: Index, context: Sequence[Evidence] = ()) -> Decision:
    """Which work of the index a full description is of. `context` holds for every candidate."""
    return decide({c.work: [*full_evidence(said, c), *context] for c in index.like(said)})


def resolve_short(clues: Clues, index: Index, context: Sequence[Evidence] = ()) -> Decision:
    candidates = index.with_words(clues.keys)
    return decide({c.work: [*short_evidence(clues, c), *context] for c in candidates})
