"""The page on which an editor checks labelled references."""

from typing import Unpack

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath, read_source
from refcrf.documents.files.sources import Input
from refcrf.export.review import review_page
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.options import Reading, with_defaults
from refcrf.pipeline.reading import document_and_references, where_else
from refcrf.pipeline.summary import NO_REFERENCE
from refcrf.tagging.model import Model
from refcrf.works.citations import citations_of
from refcrf.works.describing.structures import Structure


def review(
    source: Source,
    model: Model | StrPath | None = None,
    **options: Unpack[Reading],
) -> str:
    """One self-contained HTML page. References that have no markup yet are labelled for it."""
    name, data = read_source(source)
    annotator = Annotator(model, **with_defaults(Reading, options) | {"cert": True})
    document, found = document_and_references(annotator, Input(name, data, was_text=False))
    references = [reference for reference in found if not isinstance(reference, Structure)]
    if not references:
        raise RefcrfError(located(name, None, NO_REFERENCE + where_else(annotator)))
    # Resolving would add a third to the time for a long bibliography.
    has_notes = any(reference.note for reference in references)
    return review_page(name, references, citations_of(references, document) if has_notes else [])
