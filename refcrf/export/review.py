"""The review page. xslt/review.xsl writes it."""

from collections.abc import Sequence

from refcrf.core.citation import Citation
from refcrf.core.files import is_docx
from refcrf.core.reference import Reference
from refcrf.core.text import printable
from refcrf.core.work import Work
from refcrf.documents.decisions import is_confirmed
from refcrf.export import handover

# More than the page shows, so that it can tell where text is cut.
_CHARACTERS_AROUND = 500


def review_page(file: str, references: Sequence[Reference], citations: Sequence[Citation]) -> str:
    """`citations` are those that point to a work; each has the index of its reference."""
    ranks: dict[Work | None, int] = {one.said: one.index + 1 for one in citations}
    rows = [_row(rank, reference) for rank, reference in enumerate(references, 1)]
    for one in citations:
        work, row = one.decision.work, rows[one.index]
        if work in ranks:
            row["same-as"] = ranks[work]
        elif work:
            row["cites"] = work.text or work.title
        elif one.is_short:
            row["status"] = "unresolved"
    items = map(handover.labelled, references, rows)
    return handover.transformed("review.xsl", items, file=printable(file))


def _row(rank: int, reference: Reference) -> dict[str, object]:
    given = reference.attributes
    row: dict[str, object] = {
        "rank": rank,
        "where": f"reference {rank}" if is_docx(reference.file) else f"line {reference.line}",
        "cert": given.get("cert"),
        "confirmed": is_confirmed(given),
    }
    if note := reference.note:
        row["note"] = note.number
        row["before"] = note.text[max(note.start - _CHARACTERS_AROUND, 0) : note.start]
        row["after"] = note.text[note.end : note.end + _CHARACTERS_AROUND]
    return row
