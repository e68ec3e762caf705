"""What a manuscript's citation fields say: which entry a work is, and which words cite it."""

import html
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import pairwise

from refcrf.core.citation import Citation, Decision, Evidence, Form, Verdict
from refcrf.core.work import Work
from refcrf.documents.decisions import marks_in
from refcrf.documents.document import Document
from refcrf.works.libraries.csl import work_of
from refcrf.works.resolver import Index, Terms, read_clues, resolve, resolve_short, titles_in

_EXPECTED = [Evidence("named by a citation field", Verdict.AGREES, 2.5)]
_ITEM = re.compile(r'<xenoData xml:id="([^"]+)" type="csl-json"[^>]*>([^<]*)')
_PRINTED_ONLY = "text", "id", "file", "line", "sigla", "markup", "item", "uri"
_TYPED_IN = "date", "volume", "issue", "pages"
"""What authors add to a list by hand where their library lacks it."""


def entries_of(works: Iterable[Work], index: Index) -> dict[Work, Work]:
    """The entry of each work that is listed, the surest first. Two records may have one entry."""
    decisions = {work: resolve(Terms(work), index, _EXPECTED) for work in works}
    ranked = sorted(decisions, key=lambda work: -decisions[work].confidence)
    found = {work: entry for work in ranked if (entry := decisions[work].work)}
    # An entry that is mislabelled or changed by hand may still name one of the few that are left.
    left, taken = Index(work for work in decisions if work not in found), set(found.values())
    for entry in (terms.work for terms in index.terms.values() if terms.work not in taken):
        if work := _named(entry.text, left, _EXPECTED).work:
            found.setdefault(work, entry)
    return found


def _named(text: str, index: Index, context: Sequence[Evidence] = ()) -> Decision:
    return resolve_short(read_clues(text, titles_in(text, ())), index, context)


def names_another(text: str, entry: Work | None, entries: Index) -> bool:
    """Authors type over a field, which then still holds the work that they cited before."""
    decision = _named(text, entries)
    is_possible = any(candidate.work is entry for candidate in decision.candidates)
    return decision.work is not None and not is_possible


def parts_of(text: str, works: Sequence[Work]) -> list[tuple[int, int, Work | None]]:
    """Where each work of one field is cited, or nothing if the text cannot be divided so."""
    if len(works) == 1:
        return [(0, len(text), works[0])]
    surnames = "|".join(re.escape(name.surname) for work in works for name in work.creators[:1])
    before_name = rf"(?<=\w\w|.[)\]”])[.;]\s+(?=(?:\w[\w.’'-]*\s+){{0,3}}?(?:{surnames or ';'})\b)"
    for pattern in (r";\s+", before_name):
        cuts = [0, *(found.end() for found in re.finditer(pattern, text)), len(text)]
        if len(cuts) == len(works) + 1:
            break
    else:
        return []
    index, parts = Index(works), [text[start:end] for start, end in pairwise(cuts)]
    meant = [_named(part, index, _EXPECTED).work for part in parts]
    meant = [work if meant.count(work) == 1 else None for work in meant]
    if meant.count(None) == 1:
        meant[meant.index(None)] = next(work for work in works if work not in meant)
    return [(*span, work) for span, work in zip(pairwise(cuts), meant, strict=True)]


def take_field_data(citations: Iterable[Citation], document: Document) -> None:
    """A reference whose @source is a field's item is described by that, and not by its labels."""
    items = dict(_ITEM.findall(document.xml)) if "<xenoData " in document.xml else {}
    for citation in citations if items else ():
        item = items.get(citation.attributes.get("source", "").removeprefix("#"))
        # A person's correction is better still.
        if item and not (marks_in(citation.attributes) or "status" in citation.attributes):
            _describe(citation.said, json.loads(html.unescape(item)))
            citation.form = citation.form if citation.decision.work else Form.FULL


def _describe(said: Work, item: Mapping[str, object]) -> None:
    given = work_of(item)
    given.identifiers = given.identifiers_with(said)
    for field in fields(Work):
        value = getattr(given, field.name)
        if field.name not in _PRINTED_ONLY and (value or field.name not in _TYPED_IN):
            setattr(said, field.name, value)
