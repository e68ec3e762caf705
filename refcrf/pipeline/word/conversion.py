"""The stage before all others for a Word file: it becomes TEI, with its references found."""

import logging
from collections import Counter
from typing import NamedTuple

from refcrf.core.errors import located
from refcrf.core.text import counted
from refcrf.documents.files.sources import is_word, refuse_records
from refcrf.documents.word.paragraph import Paragraph
from refcrf.pipeline.labelling.annotator import Annotator

log = logging.getLogger("refcrf")


class Converted(NamedTuple):
    data: bytes
    paragraphs: dict[int, Paragraph] | None = None
    """For each line of the TEI, if it was a Word file."""


def converted(annotator: Annotator, name: str, data: bytes, counts: Counter[str]) -> Converted:
    """Any other document stays as it is."""
    if not is_word(name, data):
        refuse_records(name, data)
        return Converted(data)
    from refcrf.documents.word.entries import mark_entries
    from refcrf.documents.word.outline import Outline, paragraphs_of
    from refcrf.pipeline.word.fields import link_fields

    outline = Outline(name, data)
    counts["found-in-lists"] += len(mark_entries(outline))
    link_fields(annotator, outline)
    gaps = Counter(gap.get("reason", "").replace("-", " ") for gap in outline.root.iter("gap"))
    if left := [counted(count, kind) for kind, count in gaps.items()]:
        log.info(located(name, None, f"{' and '.join(left)} not carried over; <gap> marks each"))
    tei, lines = outline.as_tei()
    if not annotator.notes_model and outline.root.find(".//note") is not None:
        searcher = Annotator(annotator.model, **annotator.options | {"notes": True})
        tei = searcher.wrap_references(searcher.read(name, tei), counts)
    return Converted(tei, paragraphs_of(lines))
