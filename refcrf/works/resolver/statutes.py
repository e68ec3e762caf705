"""The evidence on whether the number of a law or a decree means a work."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.citation import Decision, Verdict
from refcrf.core.work import Work
from refcrf.core.years import PRINTED
from refcrf.works.resolver.decision import Weights, decide, verdict, weighed
from refcrf.works.resolver.filing import Filing

WEIGHTS: Weights = {
    "number": (2.5, 0, 0),
    "long number": (3, 0, 0),
    "kind of law": (2, 0, -5),
    "year": (3, 0, -8),
}
_WITHIN_ENTRY = 150


class Statute(NamedTuple):
    kind: str
    number: str
    year: str
    """Its last two figures, or nothing."""
    start: int
    end: int


StatuteIndex = Mapping[str, Sequence[tuple[Statute, Work]]]


@cache
def _statute() -> re.Pattern[str]:
    between = (
        rf"(?:\(?[A-Z][\w/-]*\)?,?\s){{0,3}}(?:{languages.pattern('issue')}\.?\s?[º°o]?\.?\s*)?"
    )
    number = rf"(?!{PRINTED}(?![/\d]))\d{{1,3}}(?:\.?\d{{3}})?"
    return re.compile(
        rf"(?P<kind>{languages.pattern('statute')}),?\s{between}"
        rf"(?:(?P<first>{PRINTED})[/:-](?P<second>\d+)(?!\d)|(?P<number>{number})(?![.,]?\d)"
        rf"(?:/(?P<year>\d{{4}}|\d\d)(?!\d)|,?\s(?:[^\s,;()]+\s){{1,6}}?(?P<date>{PRINTED})(?!\d))?)"
    )


def statutes_in(text: str) -> Iterator[Statute]:
    for found in _statute().finditer(text):
        number, year = found["number"], found["year"] or found["date"] or ""
        if not number:  # "2000/60/EC" has its year first, and "2001/95" may have either
            number, year = found["second"], found["first"]
        kind = languages.fold(found["kind"]).split()[0]
        yield Statute(kind, number.replace(".", "").lstrip("0"), year[-2:], *found.span())


def index_of_statutes(filings: Iterable[Filing]) -> StatuteIndex:
    """By number. An entry goes on to name the laws that it amends, and a book those it is about."""
    index = defaultdict(list)
    for filing in filings:
        first = None if filing.is_personal else next(statutes_in(filing.text), None)
        if first and first.start < _WITHIN_ENTRY:
            dated = first._replace(year=first.year or filing.work.year[-2:])
            index[first.number].append((dated, filing.work))
    return dict(index)


def resolve_statute(cited: Statute, index: StatuteIndex) -> Decision:
    def verdicts(listed: Statute) -> Iterator[tuple[str, Verdict]]:
        yield "number", Verdict.AGREES
        if len(cited.number) > 2:
            yield "long number", Verdict.AGREES
        yield "kind of law", verdict(cited.kind == listed.kind)
        if cited.year and listed.year:
            yield "year", verdict(cited.year == listed.year)

    found = index.get(cited.number, ())
    return decide({work: weighed(verdicts(listed), WEIGHTS) for listed, work in found})
