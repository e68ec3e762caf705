"""The `type` that linking writes on a bibl, for a stylesheet that runs alone to follow."""

from collections.abc import Iterator

from refcrf.core.citation import Citation, Form
from refcrf.core.reference import Reference
from refcrf.works.describing.fields import type_in_markup
from refcrf.works.linked import Linked

SHORT, FRAGMENT = "short", "fragment"
"""A short form that leads to no reference of the file, and what names no work at all."""
_INFERRED = "inferred-"
"""Before the name of a type. refcrf reads only a person's type, and revises only its own."""


def types_to_write(linked: Linked) -> Iterator[tuple[int, str | None]]:
    """By start event, and only where the markup would say something else. None removes one."""
    survey, resolution = linked.survey, linked.resolution
    if linked.document.translation:
        return  # the stylesheets read only TEI
    local = {one.said for one in resolution.citations}
    for one, reference in zip(resolution.citations, resolution.references, strict=True):
        at, stated = one.position, one.attributes.get("type")
        is_chosen = linked.chosen is None or at in linked.chosen
        is_open = is_chosen and at not in survey.apart
        is_bibl = linked.document.events[at][2].endswith("bibl")
        is_free = stated in (None, SHORT, FRAGMENT) and not one.decision.is_given
        if is_open and is_bibl and (is_free or (stated or "").startswith(_INFERRED)):
            is_linked = one.decision.work in local and not one.is_entry
            name = None if is_linked else _type(one, reference)
            if name != stated:
                yield at, name


def _type(citation: Citation, reference: Reference) -> str | None:
    if citation.form != Form.FULL:
        return SHORT if citation.is_short else FRAGMENT
    name = citation.said.type
    return _INFERRED + name if name != type_in_markup(reference) else None
