"""The stage before all others for a Word file: it becomes TEI, with its references found."""

import logging
from collections import Counter

from refcrf.core.errors import located
from refcrf.documents.sources import is_word
from refcrf.pipeline.annotation import Annotator

log = logging.getLogger("refcrf")


def converted(annotator: Annotator, name: str, data: bytes, counts: Counter[str]) -> bytes:
    """Any other file stays as it is."""
    if not is_word(name, data):
        return data
    from refcrf.documents.word.entries import mark_entries
    from refcrf.documents.word.outline import Outline
    from refcrf.pipeline.fields import link_fields

    outline = Outline(name, data)
    counts["found-in-lists"] += len(mark_entries(outline))
    link_fields(annotator, outline)
    gaps = Counter(gap.get("reason", "").replace("-", " ") for gap in outline.root.iter("gap"))
    if left := [f"{count} {kind}{'s' * (count != 1)}" for kind, count in gaps.items()]:
        log.info(located(name, None, f"{' and '.join(left)} not carried over; <gap> marks each"))
    tei = outline.as_tei()[0]
    if annotator.notes_model or outline.root.find(".//note") is None:
        return tei
    searcher = Annotator(annotator.model, **annotator.options | {"notes": True})
    return searcher.wrap_references(searcher.read(name, tei), counts)
