"""The marks with which `refcrf edit` records a person's decisions."""

from collections.abc import Mapping

CHECKED = "urn:refcrf:checked"
DRAFT = "urn:refcrf:draft"
CHOSEN = "urn:refcrf:chosen"
NO_WORK = "urn:refcrf:no-work"
NO_CITATION = "urn:refcrf:no-citation"
MARKS = frozenset({CHECKED, DRAFT, CHOSEN, NO_WORK, NO_CITATION})


def marks_in(attributes: Mapping[str, str]) -> frozenset[str]:
    return MARKS.intersection(word for value in attributes.values() for word in value.split())


def is_confirmed(attributes: Mapping[str, str]) -> bool:
    """Of a reference."""
    return attributes.get("status") == "confirmed" or CHECKED in marks_in(attributes)
