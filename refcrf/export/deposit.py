"""JATS and Crossref: which references a deposit has. The stylesheets write it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from lxml import etree

from refcrf.core.citation import Citation, Form
from refcrf.core.errors import RefcrfError
from refcrf.core.reference import Reference
from refcrf.core.resources import XSLT
from refcrf.documents.saxon import run_stylesheet
from refcrf.export import handover
from refcrf.works.describing.values import identifiers
from refcrf.works.notes.forms import only_points_back

log = logging.getLogger("refcrf")


def check_crossref(parameters: Mapping[str, str]) -> None:
    """Refuses a doi, depositor or email that would spoil a deposit."""
    for name, value in parameters.items():
        if not value.isprintable():
            raise RefcrfError(f"--{name} has a character that cannot be printed")
    question = f'<problem xmlns="{handover.NAMESPACE}"/>'
    answer = run_stylesheet(XSLT / "crossref.xsl", question, parameters)
    if problem := etree.fromstring(answer.encode()).text:
        raise RefcrfError(problem)


def crossref(citations: Sequence[Citation], parameters: Mapping[str, str]) -> str:
    return handover.transformed("crossref.xsl", handover.works(deposited(citations)), parameters)


def jats(citations: Sequence[Citation], references: Mapping[int, Reference]) -> str:
    """`references` has the printed ones, under their index."""
    items: list[str] = []
    for one in deposited(citations):
        reference = references.get(one.index)
        if not (reference and one.text and one.element):
            items += handover.works([one])
            continue
        number, doi = reference.attributes.get("n"), one.work.identifier("DOI")
        values = {"rank": one.index + 1, "id": one.said.id, "type": one.work.type, "n": number}
        items.append(handover.labelled(reference, values, [doi] * _lacks(reference, doi)))
    return handover.transformed("jats.xsl", items)


def _lacks(reference: Reference, doi: str) -> bool:
    """A library, a lookup or another citation of the work may have given the DOI."""
    fields = [field for field in reference.fields if field.label in ("identifier", "ref")]
    return bool(doi) and ("DOI", doi) not in identifiers(fields, reference.links)


def deposited(citations: Sequence[Citation]) -> list[Citation]:
    """Every entry of a list, and once each the works that only notes cite."""
    chosen = list(_once_each(citations))
    if left_out := len(citations) - len({one.index for one in chosen}):
        log.info("%d in the deposit; left out: %d short forms or repeats", len(chosen), left_out)
    return chosen


def _once_each(citations: Sequence[Citation]) -> Iterator[Citation]:
    described = {one.said for one in citations}
    for one, is_repeat in zip(citations, _repeated_across_files(citations), strict=True):
        work = one.decision.work
        # In a list, even an "Ibid." is an entry that the text may link to.
        is_named = not one.note and (one.said.id or one.attributes.get("n"))
        is_listed = is_named and not one.is_entry and only_points_back(one.text)
        if one.is_entry or (not work and (is_listed or (one.form == Form.FULL and not is_repeat))):
            yield one
        elif work and (is_listed or work not in described):
            # The work stands in for it, be that of another entry, another file or a library.
            described.add(work)
            said = replace(work, id=one.said.id or work.id, markup="")
            yield Citation(said, element="", attributes=one.attributes, index=one.index)


def _repeated_across_files(citations: Sequence[Citation]) -> list[bool]:
    if len({one.file for one in citations}) < 2 or all(one.is_entry for one in citations):
        return [False] * len(citations)
    from refcrf.works.merging import same_works

    firsts = same_works(citations)
    listed = {first for one, first in zip(citations, firsts, strict=True) if one.is_entry}
    return [first in listed or first != at for at, first in enumerate(firsts)]
