"""Finds the citations of all passages, in the styles that the document proves to use.

A raised or bracketed number is a citation in one article, and a footnote's call or an equation's
number in another.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from refcrf.works.text.author_year import author_year_citations
from refcrf.works.text.catalogue import Catalogue, Mention
from refcrf.works.text.numbers import FORMS, ROUND, SQUARE, numbered_citations, siglum_citations
from refcrf.works.text.passages import Passage
from refcrf.works.text.short_titles import title_citations

_BY_YEAR, _BY_TITLE, _BY_PAGE, _BY_SIGLUM = "year", "title", "page", "siglum"
_MINOR_SHARE = 0.25


def find_mentions(passages: Sequence[Passage], cited_in_notes: int) -> None:
    """Sets `mentions` on each. `cited_in_notes` counts the references that notes hold."""
    found: dict[str, list[tuple[Passage, Mention]]] = defaultdict(list)
    for passage in passages:
        for style, citations in (
            _by_style(passage) if passage.catalogues and passage.text.strip() else ()
        ):
            found[style] += [(passage, c) for c in citations if _may_cite(passage, c, style)]
    works = {style: _count_works(own) for style, own in found.items()}
    most = max(works.values(), default=0)
    for style, own in found.items():
        is_minor = works[style] < _MINOR_SHARE * most
        for passage, citation in own:
            if style in FORMS:
                is_wanted = _is_numbering(style, works[style], most, _numbered(passage))
            elif style == _BY_YEAR and citation.problem == "unlisted" and not passage.is_note:
                is_wanted = not is_minor and works[style] >= _MINOR_SHARE * cited_in_notes
            else:
                is_wanted = style != _BY_PAGE or works[style] == most or _in_bibl(passage, citation)
            passage.mentions += [citation] * is_wanted
    for passage in passages:
        passage.mentions = _disjoint(passage.mentions)


def _count_works(found: Iterable[tuple[Passage, Mention]]) -> int:
    known = (own for _, own in found if own.is_listed or own.problem == "name-only")
    return len({entry for citation in known for entry in citation.entries})


def _by_style(passage: Passage) -> Iterator[tuple[str, Iterable[Mention]]]:
    text, catalogues = passage.text, passage.catalogues
    numbered = _numbered(passage)
    if numbered.has_sigla:
        yield _BY_SIGLUM, siglum_citations(text, numbered)
    italics = {start for start, _ in passage.styled("italic")}
    yield _BY_YEAR, author_year_citations(text, catalogues, italics, is_note=passage.is_note)
    if passage.is_note:
        yield _BY_TITLE, title_citations(text, catalogues)
    else:
        yield _BY_PAGE, _in_brackets(passage)
    for form in FORMS:
        yield form, numbered_citations(text, passage.styled("sup"), numbered, form)


def _in_brackets(passage: Passage) -> Iterator[Mention]:
    """As in "(Kuhn 50)" or "(Kuhn, Structure 50)"; and a title in a bibl of the running text."""
    brackets = [found.span() for found in re.finditer(r"\((?![^()]*\d{4})[^()]+\)", passage.text)]
    for start, end in (*brackets, *(own[:2] for own in passage.stretches if own.kind == "bibl")):
        for found in title_citations(passage.text[start:end], passage.catalogues):
            yield found._replace(start=start + found.start, end=start + found.end)


def _numbered(passage: Passage) -> Catalogue:
    """The nearest list that is numbered, or else the nearest."""
    labelled = (catalogue for catalogue in passage.catalogues if catalogue.is_labelled)
    return next(labelled, passage.catalogues[0])


def _may_cite(passage: Passage, citation: Mention, style: str) -> bool:
    stretch = passage.stretch_at(citation)
    if (
        style in FORMS
        and passage.is_note
        and not passage.text[: min(citation.start, 40)].strip(" ([")
    ):
        return style == SQUARE and stretch is None  # or else it is the note's own number
    if not stretch:
        return True
    if stretch.kind == "bibl":
        return style not in FORMS or (style == SQUARE and passage.is_note)
    return stretch.kind == "ref"


def _in_bibl(passage: Passage, citation: Mention) -> bool:
    stretch = passage.stretch_at(citation)
    return bool(stretch and stretch.kind == "bibl")


def _is_numbering(form: str, works: int, most: int, catalogue: Catalogue) -> bool:
    if catalogue.is_labelled:
        return form == SQUARE or works >= (most if form == ROUND else _MINOR_SHARE * most) > 0
    # A list without numbers is counted only if its order can be that of the citations.
    is_plausible = form == SQUARE or (not catalogue.is_alphabetical and works > 1)
    return is_plausible and works == most and works >= _MINOR_SHARE * len(catalogue.entries)


def _disjoint(citations: Iterable[Mention]) -> list[Mention]:
    """Of two that overlap, a link wins."""
    kept: list[Mention] = []
    for citation in sorted(citations, key=lambda own: (own.start, not own.is_linked, -own.end)):
        if not kept or citation.start >= kept[-1].end:
            kept.append(citation)
        elif citation.is_linked and not kept[-1].is_linked:
            kept[-1] = citation
    return kept
