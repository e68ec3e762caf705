"""What the report says of one document."""

import re
from collections.abc import Sequence

from refcrf.core.citation import Citation
from refcrf.core.work import Work
from refcrf.works.linked import Linked
from refcrf.works.report import Finding, LinkReport, Place

_CONTEXT = 60


def report_on(linked: Linked, shared_duplicates: Sequence[Sequence[Work]] = ()) -> LinkReport:
    citations = linked.citations
    links = [one for one in citations if one.decision.work]
    shared = (work for bibliography in linked.outside for work in bibliography.works)
    return LinkReport(
        len({(one.position, one.start) for one in links}),
        list(map(_place, (*(entry.said for entry in linked.entries), *shared))),
        {_place(one.decision.work) for one in links if one.decision.work},
        [_finding(one) for one in citations if one.decision.problem],
        [tuple(map(_place, group)) for group in (*linked.duplicates(), *shared_duplicates)],
    )


def _place(work: Work) -> Place:
    return Place(work.file, work.line, work.id, work.text)


def _finding(citation: Citation) -> Finding:
    text, start, end, decision = citation.passage, citation.start, citation.end, citation.decision
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return Finding(
        decision.problem,
        citation.file,
        citation.line,
        citation.text or citation.wording,
        re.sub(" +", " ", before).lstrip(),
        re.sub(" +", " ", after).rstrip(),
        decision.work is not None,
        tuple(_place(one.work) for one in decision.candidates if decision.problem != "unlisted"),
    )
