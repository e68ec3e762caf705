"""--lookup: the stage that asks Crossref about references, and writes the DOIs that it finds."""

import logging
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

from refcrf.core.citation import Citation
from refcrf.core.errors import located
from refcrf.core.progress import Progress, silent
from refcrf.core.text import counted
from refcrf.core.work import Work
from refcrf.documents.document import read_document
from refcrf.documents.writing.rewriting import with_pointers
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.references import references_to_resolve
from refcrf.works.citations import citations_of
from refcrf.works.crossref.checking import Check, check, complete, is_asked_for
from refcrf.works.crossref.client import Client
from refcrf.works.crossref.pace import MOST_AT_ONCE
from refcrf.works.report import SECTIONS, LinkReport
from refcrf.works.report.findings import finding_at

log = logging.getLogger("refcrf")

# The runs of one process, such as a service's, must keep one pace.
_client = cache(Client)


class Lookup:
    def __init__(self, url: str | None, mailto: str | None) -> None:
        self.client = _client(url, mailto)

    def checks(
        self, citations: Iterable[Citation], progress: Progress = silent
    ) -> dict[Citation, Check]:
        """Of those that are worth asking about. If Crossref fails, an error is logged."""
        asked = list(filter(is_asked_for, citations))
        distinct = {_question(citation): citation for citation in asked}
        answers = {}
        pool = ThreadPoolExecutor(MOST_AT_ONCE)
        try:
            replies = pool.map(lambda citation: check(citation, self.client), distinct.values())
            for question, answer in zip(distinct, replies, strict=True):
                answers[question] = answer
                progress("Looking up", len(answers), len(distinct))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        checks = {citation: answers[_question(citation)] for citation in asked}
        remarks = (remark for one in checks.values() for remark in one.remarks)
        if faults := Counter(text for kind, text in remarks if kind == "unchecked"):
            cause = f"Crossref did not answer for {faults.total()} of {len(checks)} references"
            cause += f" ({faults.most_common(1)[0][0]}); a later run will ask only for those"
            log.error(located(asked[0].file, None, cause))
        return checks

    def annotate(
        self,
        annotator: Annotator,
        name: str,
        data: bytes,
        report: LinkReport | None,
        progress: Progress,
    ) -> tuple[bytes, LinkReport]:
        """The document with a ptr for each DOI that is found, and what is to be checked."""
        document = read_document(name, data)
        references = references_to_resolve(annotator, document, header=annotator.options["header"])
        citations = citations_of(references, document)
        if (chosen := annotator.selected(document)) is not None:
            citations = [one for one in citations if one.position in chosen]
        # A repeat in a note has its DOI by way of its entry.
        checks = self.checks((one for one in citations if not one.decision.work), progress)
        found = {
            citation.position: one.decision.work.uri
            for citation, one in checks.items()
            if one.gains_doi and one.decision.work
        }
        findings = [
            finding_at(_shown(citation, one), kind, remark)
            for citation, one in checks.items()
            for kind, remark in one.remarks
        ]
        report = report or LinkReport()
        report.add(LinkReport(findings=findings, checks={"lookup"}, dois=len(found)))
        return with_pointers(document, found, kind="doi"), report

    def complete(
        self, citations: Iterable[Citation], progress: Progress = silent, *, doi_only: bool = False
    ) -> None:
        """For an export, which has no report: what is to be checked goes to the log."""
        checks = self.checks(citations, progress)
        headings = {kind: one.heading for one in SECTIONS.values() for kind in one.kinds}
        for citation, one in checks.items():
            if record := one.decision.work:
                bare = Work(identifiers=[("DOI", record.id)])
                complete(citation.said, bare if doi_only else record)
            for kind, remark in one.remarks:
                if kind in ("no-doi", "other-doi", "retracted", "corrected", "differs"):
                    log.warning(citation.located(f"{headings[kind]}: {remark}"))
        count = sum(one.gains_doi for one in checks.values())
        log.info("%s found", counted(count, "DOI"))


def _question(citation: Citation) -> object:
    said = citation.said
    return said.text or said, *said.names, *said.identifiers, bool(citation.note)


def _shown(citation: Citation, found: Check) -> Citation:
    if not citation.passage:
        citation = replace(citation, passage=citation.text, start=0, end=len(citation.text))
    return replace(citation, decision=found.decision)
