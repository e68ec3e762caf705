"""For an export: the library's record in place of each reference that it matches."""

from collections.abc import Sequence
from dataclasses import replace

from refcrf.core.citation import Citation, Decision, Form
from refcrf.core.work import Scope, Work
from refcrf.works.libraries.library import Library
from refcrf.works.libraries.matching import match_entries
from refcrf.works.notes.forms import is_published
from refcrf.works.resolver import read_clues
from refcrf.works.resolver.terms import page_span


class LibraryExport:
    """It takes one file after another. A deposit `keeps_ids`, since its text points to them."""

    def __init__(self, library: Library, *, keeps_ids: bool) -> None:
        self.library, self.keeps_ids = library, keeps_ids
        self.firsts: dict[Work, Work] = {}
        """For each record, its first copy in the export."""
        self.ambiguous: set[Work] = set()
        self.matched: set[Citation] = set()

    def substituted(self, citations: Sequence[Citation]) -> list[Citation]:
        entries = [one for one in citations if one.is_entry]
        matches = match_entries(entries, self.library, {one.said.id for one in citations})[::-1]
        records = {one.said: one.decision.work for one in matches}
        everything = (*matches, *citations)
        self.ambiguous |= {one.said for one in everything if one.decision.problem == "ambiguous"}
        changed = {}
        for citation in sorted(citations, key=lambda one: not one.is_entry):
            meant = citation.decision.work or citation.said
            if record := meant if meant in self.library else records.get(meant):
                changed[citation] = self._with_record(citation, record)
        self.matched.update(changed.values())
        return [changed.get(citation, citation) for citation in citations]

    def lacks(self, citation: Citation) -> bool:
        """Of one that was substituted. With several records that fit, the library has the work."""
        meant = citation.decision.work or citation.said
        return citation not in self.matched and meant not in self.ambiguous

    def _with_record(self, citation: Citation, record: Work) -> Citation:
        said, first = citation.said, self.firsts.get(record)
        pages = _cited_pages(citation, record)
        if first and citation.is_short:
            return replace(citation, decision=Decision(first, 1), pages=pages, key=record.id)
        name = said.id if first or self.keeps_ids else record.id
        copy = replace(record, text=said.text, id=name, file=said.file, line=said.line)
        self.firsts.setdefault(record, copy)
        decision = Decision(first, 1)
        return replace(
            citation, said=copy, form=Form.FULL, decision=decision, pages=pages, key=record.id
        )


def _cited_pages(citation: Citation, record: Work) -> Sequence[Scope]:
    """Those that the reference gives, unless they are the extent of the record."""
    said = citation.said
    if said.pages:
        is_extent = record.is_part and page_span(said.pages) == page_span(record.pages)
        return citation.pages if is_extent else [said.pages, *citation.pages]
    # In a short form that stands in a list, the model takes a page for anything.
    page = "" if citation.pages or is_published(said) else read_clues(said.text).page
    return [Scope("page", page)] if page else citation.pages
