"""What the report says of one document."""

import re
from functools import cache

from refcrf.core.citation import Citation, Form
from refcrf.core.spelling import keys
from refcrf.core.work import Work
from refcrf.core.years import years
from refcrf.works.linked import Linked
from refcrf.works.report import Finding, LinkReport, Place
from refcrf.works.report.mentioned import mentioned_entries
from refcrf.works.report.relevance import worth_a_query
from refcrf.works.resolver import SURE, Terms, read_clues
from refcrf.works.resolver.words import is_between_names

_CONTEXT = 60
_MOST_CANDIDATES = 3


def report_on(linked: Linked) -> LinkReport:
    citations, place = linked.citations, cache(place_of)
    links = [one for one in citations if one.decision.work]
    doubts = [one for one in citations if one.decision.problem]
    entries = [entry.said for entry in linked.entries]
    cited = {one.decision.work for one in links if one.decision.work}
    cited |= {work for one in doubts for work in _candidates(one)}
    cited |= mentioned_entries(linked, cited)
    weak = [
        one
        for one in links
        if one.decision.confidence < SURE and not (one.decision.is_given or one.decision.problem)
    ]
    return LinkReport(
        len({(one.position, one.start) for one in links}),
        set(map(place, entries)),
        set(map(place, cited)),
        [finding_at(one, one.decision.problem) for one in worth_a_query(linked, doubts)],
        [tuple(map(place, group)) for group in linked.duplicates()],
        [finding_at(one, "weak") for one in weak],
        {"links", "library"} if linked.library else {"links"},
        has_citations=bool(linked.references or linked.mentions),
    )


def place_of(work: Work) -> Place:
    names = [name.surname for name in work.creators if not name.is_others]
    cited = (
        f"{names[0]} et al."
        if names and len(work.creators) > min(len(names), 2)
        else " and ".join(names)
    )
    terms = Terms(work)
    label = f"{cited} {work.year}{terms.year_letter}" if cited and work.year else ""
    return Place(work.file, work.line, work.id, terms.printed, label, work.uri)


def _candidates(citation: Citation) -> list[Work]:
    decision = citation.decision
    return [
        one.work for one in decision.candidates if decision.problem not in ("unlisted", "lacking")
    ]


def finding_at(citation: Citation, kind: str, remark: str = "") -> Finding:
    text, start, end, decision = citation.passage, citation.start, citation.end, citation.decision
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    candidates = _candidates(citation)[:_MOST_CANDIDATES]
    return Finding(
        kind,
        citation.file,
        citation.line,
        citation.text or citation.wording,
        re.sub(" +", " ", before).lstrip(),
        re.sub(" +", " ", after).rstrip(),
        decision.work is not None,
        tuple(map(place_of, candidates)),
        round(decision.confidence, 2),
        tuple(map(str, decision.candidates[0].evidence)) if candidates else (),
        remark,
        _subject(citation),
    )


def _subject(citation: Citation) -> str:
    """What it says without its pages. Each "ibid." says something else."""
    if citation.form == Form.IBID:
        return ""
    if citation.decision.problem in ("ambiguous", "spelling"):
        return citation.decision.problem  # the candidates tell its repeats
    work = citation.said
    if citation.decision.problem == "lacking" and work.title and (work.host or work.publishers):
        names = (name.surname for name in work.creators)
        return " ".join(keys(" ".join((*names, work.title, work.year, Terms(work).volume))))
    clues = read_clues(citation.text)
    said = [word.key for word in clues.words if not (word.is_initial or is_between_names(word))]
    dated = [f"{year.values[0]}{year.letter}" for year in years(citation.text)][:1]
    return (
        " ".join((*citation.pointers, *said, *dated, *clues.volumes)) if said else citation.wording
    )
