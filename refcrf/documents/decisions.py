"""The marks with which `refcrf edit` records a person's decisions."""

from collections.abc import Mapping

from refcrf.documents.document import Document

CHECKED = "urn:refcrf:checked"
DRAFT = "urn:refcrf:draft"
CHOSEN = "urn:refcrf:chosen"
NO_WORK = "urn:refcrf:no-work"
NO_CITATION = "urn:refcrf:no-citation"
MARKS = frozenset({CHECKED, DRAFT, CHOSEN, NO_WORK, NO_CITATION})


def marks_in(attributes: Mapping[str, str]) -> frozenset[str]:
    return MARKS.intersection(word for value in attributes.values() for word in value.split())


def holds_persons_work(document: Document) -> bool:
    """Whether someone has confirmed or corrected a reference in it, or settled a link."""
    return any(
        marks_in(attributes)
        or (
            attributes.get("status") in ("confirmed", "draft")
            and document.events[event][2].endswith("bibl")
        )
        for event, attributes in document.attributes.items()
    )
