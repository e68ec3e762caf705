"""The page on which an editor checks labelled references."""

from refcrf.annotation import Annotator
from refcrf.document import read_document
from refcrf.errors import RefcrfError, located
from refcrf.files import Source, StrPath, read_source
from refcrf.labelling.selection import wrapped
from refcrf.model import Model
from refcrf.resources import XSLT
from refcrf.saxon import run_stylesheet


def review(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    notes: bool = False,
    notes_model: Model | StrPath | None = None,
) -> str:
    """One self-contained HTML page. References that have no markup yet are labelled for it."""
    name, data = read_source(source)
    annotator = Annotator(model, notes=notes, notes_model=notes_model, cert=True)
    annotation = annotator.annotate(name, data)
    if annotation.counts.total() == annotation.counts["in-header"]:
        hint = "" if annotator.notes_model else "; for footnotes, use --notes"
        raise RefcrfError(located(name, None, f"no reference (<bibl>) found{hint}"))
    # Only tags were inserted, so each line still has its number in the source.
    document = read_document(name, wrapped(annotation.data).data)
    return run_stylesheet(XSLT / "review.xsl", document).rstrip() + "\n"
