"""In JATS, a note that cites the list gets a link around its words, rather than a reference.

A mixed-citation can neither carry a link nor stand inside one, so it is one or the other.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from refcrf.core.citation import Citation, Form
from refcrf.core.spans import Span
from refcrf.core.years import years
from refcrf.documents.document import Document, read_document
from refcrf.documents.marked import element_extents
from refcrf.documents.survey import units
from refcrf.documents.writing.rewriting import added_references, with_attributes, without_tags
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.works.linked import Linked
from refcrf.works.writing import name_entries

_SHARE_OF_CITING_NOTES = 0.25


def with_links_in_notes(
    annotator: Annotator,
    read: Callable[[Document], Linked],
    before: Document,
    document: Document,
    counts: Counter[str],
) -> Document:
    """`document` is `before` with the references that were found in it, still unlabelled."""
    if not (document.translation and counts["found-in-notes"]):
        return document
    linked, added = read(document), added_references(before, document)
    if not linked.entries:
        return document
    notes = list(units(document, "notes"))
    found = [one for one in _in_notes(linked) if one.position in added]
    targets, dropped = _sorted_out(found, linked, len(notes), annotator.options["notes"])
    named = [one for one in name_entries(linked, lambda _: False) if one.is_entry]
    ids = {one.position: {"xml:id": one.said.id} for one in named}
    if ids:
        document = read_document(document.name, with_attributes(document, ids))
    links = [
        [
            Span("ref", *extent, 1, (("type", "bibl"), ("target", f"#{targets[at].said.id}")))
            for at, extent in sorted(element_extents(document, note).items())
            if at in targets
        ]
        for note in notes
    ]
    counts["found-in-notes"] -= len(dropped)
    bare = read_document(document.name, without_tags(document, dropped))
    edits = annotator.edits(bare, with_cert=False)
    edits.add_all(list(zip(units(bare, "notes"), links, strict=True)))
    return read_document(document.name, edits.applied())


def _in_notes(linked: Linked) -> list[Citation]:
    """Those of a note that stands in the list are its entries."""
    return [one for one in linked.references if one.note and not one.is_entry]


def _sorted_out(
    found: Sequence[Citation], linked: Linked, notes: int, is_asked: bool
) -> tuple[dict[int, Citation], set[int]]:
    """The entry for each reference that becomes a link, and all that lose their tags.

    An article that cites by its list may have a full reference in a note or two. Its house leaves
    those as text, and so does refcrf unless it is asked for them.
    """
    entries = {entry.said: entry for entry in linked.entries}
    citing = {one.note.rank for one in _in_notes(linked) if one.note and one.form == Form.FULL}
    keeps_others = is_asked or len(citing) >= _SHARE_OF_CITING_NOTES * notes
    targets, dropped = {}, set()
    for one in found:
        work = one.decision.work
        if work and work in entries and not (is_asked and one.form == Form.FULL):
            dropped.add(one.position)
            # Where it names several works, each is linked later, as in any sentence.
            if not one.further and (one.form == Form.FULL or len(list(years(one.text))) < 2):
                targets[one.position] = entries[work]
        elif not (is_asked or (keeps_others and (work or one.form == Form.FULL))):
            dropped.add(one.position)
    return targets, dropped
