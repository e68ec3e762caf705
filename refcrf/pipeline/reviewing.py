"""The page on which an editor checks labelled references."""

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath, read_source
from refcrf.core.reference import Reference
from refcrf.core.resources import XSLT
from refcrf.core.work import Work
from refcrf.documents.document import Document, escape_text, read_document
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.sources import Input
from refcrf.export.review_rows import rows, shown_fields
from refcrf.pipeline.annotation import Annotator
from refcrf.pipeline.parsing import document_and_references
from refcrf.tagging.model import Model
from refcrf.works.citations import citations_of
from refcrf.works.describing.structures import Structure


def review(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    fast: bool = False,
    notes: bool = False,
    notes_model: Model | StrPath | None = None,
    complete: bool = False,
    lists: bool = False,
) -> str:
    """One self-contained HTML page. References that have no markup yet are labelled for it."""
    name, data = read_source(source)
    annotator = Annotator(
        model,
        fast=fast,
        notes=notes,
        notes_model=notes_model,
        complete=complete,
        lists=lists,
        cert=True,
    )
    document, found = document_and_references(annotator, Input(name, data, was_text=False))
    references = [reference for reference in found if not isinstance(reference, Structure)]
    if not references:
        hints = ["; for footnotes, use --notes"] * (not annotator.notes_model)
        hints += ["; for a bibliography in paragraphs, use --lists"] * (not lists)
        raise RefcrfError(located(name, None, f"no reference (<bibl>) found{''.join(hints)}"))
    before, _, after = _page(name, references).partition("<!--rows-->")
    return "".join(
        [before, rows(references, _short_forms(references, document)), after.rstrip(), "\n"]
    )


def _page(name: str, references: list[Reference]) -> str:
    labels = {field.label for reference in references for field in shown_fields(reference)}
    listed = "".join(f"<label>{escape_text(label)}</label>" for label in labels)
    summary = read_document(name, f'<rows count="{len(references)}">{listed}</rows>'.encode())
    return run_stylesheet(XSLT / "review/page.xsl", summary)


def _short_forms(references: list[Reference], document: Document) -> dict[int, int | None]:
    if not any(reference.note for reference in references):
        return {}  # making records would add a third to the time for a long bibliography
    citations = citations_of(references, document)
    places: dict[Work | None, int] = {citation.said: citation.index for citation in citations}
    return {c.index: places.get(c.decision.work) for c in citations if c.is_short}
