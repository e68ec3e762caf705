"""What to ask Crossref about a reference, and what its replies mean."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from refcrf.core.citation import Citation, Decision, Evidence, Form, Verdict
from refcrf.core.work import Date, Work
from refcrf.documents.decisions import CHOSEN, NO_CITATION, NO_WORK, marks_in
from refcrf.documents.document import escape_attribute
from refcrf.works.crossref.client import Client, NoAnswerError
from refcrf.works.crossref.records import (
    Update,
    is_notice,
    is_preprint,
    is_retraction,
    updates_of,
    work_of_record,
    years_of,
)
from refcrf.works.resolver import Terms, decide
from refcrf.works.resolver.alignment import Record
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.records import record_evidence
from refcrf.works.resolver.terms import page_span
from refcrf.works.resolver.wording import Wording, forms

_AMONG_MILLIONS = Evidence("size of the index", Verdict.CONFLICTS, -1)
_REVIEW = Evidence("kind of work", Verdict.CONFLICTS, -15)
_DETAILS = "DOI", "year", "edition", "volume", "pages"
_UNPUBLISHED = "manuscript", "letter"


class Check(NamedTuple):
    decision: Decision = Decision()
    """Which of Crossref's records the reference means. It is given if its DOI is printed."""
    remarks: Sequence[tuple[str, str]] = ()
    """For the report: a kind of finding, and what was found."""
    gains_doi: bool = False


def is_asked_for(citation: Citation) -> bool:
    """Prose, short forms and private papers are not sent."""
    said, marks = citation.said, marks_in(citation.attributes)
    if marks & {NO_WORK, NO_CITATION} or citation.form == Form.SCRAP:
        return False
    if said.identifier("DOI"):
        return True
    is_described = said.title or (said.host and said.volume)
    is_open = CHOSEN not in marks and said.type not in _UNPUBLISHED
    return citation.form == Form.FULL and bool(is_described) and is_open


def check(citation: Citation, client: Client) -> Check:
    said = Wording(Terms(citation.said, in_note=bool(citation.note)))
    try:
        if said.terms.doi:
            return _of_doi(said, client, is_chosen=CHOSEN in marks_in(citation.attributes))
        decision = _searched(said, client)
    except NoAnswerError as error:
        return Check(remarks=[("unchecked", str(error))])
    if decision.work:
        return Check(decision, list(_remarks(said, decision.work)), gains_doi=True)
    if decision.problem == "ambiguous":
        return Check(decision, [("several", "")])
    return Check(decision, [("unknown", "")] * (citation.said.type == "journalArticle"))


def _of_doi(said: Wording, client: Client, *, is_chosen: bool) -> Check:
    doi = said.terms.work.identifier("DOI")
    if record := client.record(doi):
        work = work_of_record(record)
        evidence = [item for item in _evidence(said, work) if item.field not in _DETAILS]
        faults = {item.field for item in evidence if item.verdict == Verdict.CONFLICTS}
        if is_chosen or log_odds(evidence) > -2 or faults.isdisjoint(("title", "kind of work")):
            return Check(Decision(work, 1, is_given=True), list(_remarks(said, work)))
        remark = "other-doi", f"{doi} is that of: {Terms(work).printed}"
    elif client.agency(doi):
        return Check()
    else:
        remark = "no-doi", f"{doi} is not at Crossref"
    # The right one is only proposed, since the printed one stays.
    return Check(_searched(said, client)._replace(work=None), [remark])


def _searched(said: Wording, client: Client) -> Decision:
    hits = {hit["DOI"].lower(): hit for hit in client.search(said.terms.with_names)}
    # A notice of retraction has nearly the title of the work.
    works = (work_of_record(hit) for hit in hits.values() if not is_notice(hit))
    found = {work: [e for e in _evidence(said, work) if e.field != "DOI"] for work in works}
    decision = decide(
        {
            work: [*evidence, _AMONG_MILLIONS]
            for work, evidence in found.items()
            if _is_telling(evidence) and not _is_other_publication(said, work, evidence)
        }
    )
    if decision.work:
        client.remember(hits[decision.work.id.lower()])
    return decision


def _evidence(said: Wording, work: Work) -> list[Evidence]:
    if (year := said.terms.year) != work.year and year in years_of(work):
        work.date = Date(year, (("when", year),))
    record = Record(work)
    # A review names the book's author in its title.
    surnames = set(forms(" ".join(name.surname for name in said.terms.creators[:1])))
    unnamed = surnames - said.title - {form for name in record.surname_forms for form in name}
    is_review = said.title and surnames and unnamed == surnames <= set(forms(work.title))
    return [*record_evidence(said, record), *[_REVIEW] * bool(is_review)]


def _is_telling(evidence: Iterable[Evidence]) -> bool:
    """A name and a year may be anyone's."""
    agreeing = {item.field for item in evidence if item.verdict != Verdict.CONFLICTS}
    return "title" in agreeing or {"container and volume", "pages"} <= agreeing


def _is_other_publication(said: Wording, work: Work, evidence: Sequence[Evidence]) -> bool:
    """An erratum, a reply, a preprint or a conference's version has a DOI of its own."""
    verdicts, ours = {item.field: item.verdict for item in evidence}, said.terms.work
    has_pages = verdicts.get("pages") == Verdict.AGREES
    # As in "Erratum: ...", whose publisher has not marked it as a notice.
    if verdicts.get("start of title") == Verdict.CONFLICTS and not has_pages:
        return True
    if verdicts.get("container") == Verdict.CONFLICTS:
        return not (has_pages and verdicts.get("volume") == Verdict.AGREES)
    if verdicts.get("container") == verdicts.get("pages") == Verdict.NEAR:
        return True
    return is_preprint(work) and bool(ours.host and ours.volume and ours.pages)


def _remarks(said: Wording, work: Work) -> Iterator[tuple[str, str]]:
    for update in updates_of(work):
        is_grave = is_retraction(update) or "concern" in update.type
        yield "retracted" if is_grave else "corrected", _notice(update)
    if differences := [
        f"{name} {theirs}, not {ours}" for name, ours, theirs in _differing(said, work)
    ]:
        yield "differs", f"Crossref has {'; '.join(differences)}"


def _notice(update: Update) -> str:
    when, where = f" of {update.date}" * bool(update.date), f": {update.doi}" * bool(update.doi)
    return f"Crossref lists this {update.type}{when}{where}"


def _differing(said: Wording, work: Work) -> Iterator[tuple[str, str, str]]:
    """A value that is printed anywhere in the reference is taken to be mislabelled, not wrong."""
    ours, volume = said.terms.work, Terms(work).volume
    if ours.year and work.year and years_of(work).isdisjoint(said.forms):
        yield "the year", ours.year, work.year
    if ours.volume and work.volume and said.terms.volume != volume and volume not in said.forms:
        yield "volume", ours.volume.text, work.volume.text
    printed, span = page_span(ours.pages), page_span(work.pages)
    if ours.pages and work.pages and printed and span and printed != span:
        is_within = span[0] <= printed[0] <= printed[1] <= span[1]
        is_start = printed[0] == span[0] and (printed[0] == printed[1] or span[0] == span[1])
        if not (is_start or (is_within and said.terms.in_note)):
            yield "pages", ours.pages.text, work.pages.text


def complete(said: Work, record: Work) -> None:
    """Adds the DOI and the fields that a reference lacks. Nothing that it has is replaced."""
    if said.markup.strip() and record.uri and not said.identifier("DOI"):  # which an export copies
        said.markup += f'<ptr type="doi" target="{escape_attribute(record.uri)}"/>'
    said.identifiers = said.identifiers_with(record)
    lacking = ["names", "date", "volume", "issue"]
    lacking += ["pages", "number"] * (record.is_part and not (said.pages or said.number))
    lacking += ["publishers", "places"] * (not record.in_journal)
    if not said.title and forms(said.host) != forms(record.title):
        said.title, said.level = record.title, record.level
    if record.host and not said.host and said.title:
        said.host, said.in_journal = record.host, record.in_journal
        said.is_part, said.level, said.type = True, record.level, record.type
    for field in lacking:
        setattr(said, field, getattr(said, field) or getattr(record, field))
