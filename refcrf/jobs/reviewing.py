"""The page on which an editor checks labelled references."""

from refcrf.errors import RefcrfError, located
from refcrf.files import Source, StrPath, read_source
from refcrf.jobs.annotation import Annotator
from refcrf.resources import XSLT
from refcrf.tagging.model import Model
from refcrf.tei.document import read_document
from refcrf.tei.saxon import run_stylesheet
from refcrf.tei.selection import wrapped


def review(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    fast: bool = False,
    notes: bool = False,
    notes_model: Model | StrPath | None = None,
) -> str:
    """One self-contained HTML page. References that have no markup yet are labelled for it."""
    name, data = read_source(source)
    annotator = Annotator(model, fast=fast, notes=notes, notes_model=notes_model, cert=True)
    annotation = annotator.annotate(name, data)
    if annotation.counts.total() == annotation.counts["in-header"]:
        hint = "" if annotator.notes_model else "; for footnotes, use --notes"
        raise RefcrfError(located(name, None, f"no reference (<bibl>) found{hint}"))
    # Only tags were inserted, so each line still has its number in the source.
    document = read_document(name, wrapped(annotation.data).data)
    return run_stylesheet(XSLT / "review.xsl", document).rstrip() + "\n"
