"""Finds the citations of all passages, in the styles that the document proves to use.

A raised or bracketed number is a citation in one article, and a footnote's call or an equation's
number in another.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from refcrf.core.citation import Evidence, Verdict
from refcrf.core.spelling import key
from refcrf.works.bibliography import Bibliography
from refcrf.works.text.author_year import author_year_citations, opens_clause
from refcrf.works.text.lookalikes import without_lookalikes
from refcrf.works.text.mention import Mention
from refcrf.works.text.numbers import FORMS, ROUND, SQUARE, numbered_citations, siglum_citations
from refcrf.works.text.passages import Passage
from refcrf.works.text.short_titles import title_citations
from refcrf.works.text.statutes import statute_citations

_BY_YEAR, _BY_TITLE, _BY_PAGE, _BY_SIGLUM = "year", "title", "page", "siglum"
_BY_STATUTE = "statute"
_MINOR_SHARE = 0.25
_LONGEST_SHORT_FORM = 60
_NAMED_BY_NUMBER = Evidence("number in the same passage", Verdict.AGREES, 1.5)


def find_mentions(passages: Sequence[Passage], cited_in_notes: int) -> None:
    """Sets `mentions` on each. `cited_in_notes` counts the references that notes hold."""
    found: dict[str, list[tuple[Passage, Mention]]] = defaultdict(list)
    for passage in passages:
        for style, citations in (
            _by_style(passage) if passage.lists and passage.text.strip() else ()
        ):
            found[style] += [(passage, c) for c in citations if _may_cite(passage, c, style)]
    found[_BY_YEAR] = list(without_lookalikes(found[_BY_YEAR]))
    works = {style: _count_works(mentions) for style, mentions in found.items()}
    is_alphabetical = cache(_is_alphabetical)
    most = max(works.values(), default=0)
    for style, mentions in found.items():
        is_minor = works[style] < _MINOR_SHARE * most
        for passage, mention in mentions:
            if style in FORMS:
                listed = _numbered(passage)
                rival = most if listed.is_labelled else max(most, cited_in_notes)
                is_wanted = _is_numbering(
                    style, works[style], rival, listed, is_alphabetical(listed)
                )
            elif style == _BY_YEAR and mention.problem == "unlisted":
                is_wanted = not is_minor and works[style] >= _MINOR_SHARE * cited_in_notes
                is_wanted |= passage.is_note and opens_clause(passage.text, mention.start)
            else:
                is_wanted = style != _BY_PAGE or works[style] == most
            passage.mentions += [mention] * is_wanted
    for passage in passages:
        passage.mentions = _disjoint(passage.mentions)


def _count_works(found: Iterable[tuple[Passage, Mention]]) -> int:
    return len({work for _, mention in found if mention.is_listed for work in mention.works})


def _by_style(passage: Passage) -> Iterator[tuple[str, Iterable[Mention]]]:
    text, lists, numbered = passage.text, passage.lists, _numbered(passage)
    if numbered.is_labelled:
        yield _BY_SIGLUM, siglum_citations(text, numbered)
    statutes = list(statute_citations(text, lists))
    context = {work: _NAMED_BY_NUMBER for statute in statutes for work in statute.works}
    dated = list(
        author_year_citations(_outside_references(passage), lists, context, is_note=passage.is_note)
    )
    yield _BY_YEAR, dated
    # "Lei 9.394 (BRASIL, 1996)" is one citation.
    cited = {work for mention in dated if mention.is_linked for work in mention.works}
    yield _BY_STATUTE, (statute for statute in statutes if statute.works[0] not in cited)
    yield _BY_TITLE if passage.is_note else _BY_PAGE, _by_title(passage)
    for form in FORMS:
        yield form, numbered_citations(text, passage.styled("sup"), numbered, form)


def _outside_references(passage: Passage) -> str:
    """A full reference has many names before a year, which a large library takes long to refuse."""
    text = passage.text
    for start, end, *_ in (stretch for stretch in passage.stretches if stretch.kind == "bibl"):
        if end - start > _LONGEST_SHORT_FORM:
            text = text[:start] + ";" * (end - start) + text[end:]
    return text


def _by_title(passage: Passage) -> Iterator[Mention]:
    """Anywhere in a note, and elsewhere in brackets, as "(Kuhn 50)" is."""
    text = passage.text
    brackets = [found.span() for found in re.finditer(r"\((?![^()]*\d{4})[^()]+\)", text)]
    # The references are resolved on their own.
    edges = [at for stretch in passage.stretches if stretch.kind == "bibl" for at in stretch[:2]]
    between = zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True)
    for place in between if passage.is_note else brackets:
        yield from title_citations(text, passage.titles, passage.lists, place)


def _numbered(passage: Passage) -> Bibliography:
    """The nearest list that is numbered, or else the nearest."""
    return next((listed for listed in passage.lists if listed.is_labelled), passage.lists[0])


def _may_cite(passage: Passage, mention: Mention, style: str) -> bool:
    stretch = passage.stretch_at(mention)
    if (
        style in FORMS
        and passage.is_note
        and not passage.text[: min(mention.start, 40)].strip(" ([")
    ):
        return style == SQUARE and stretch is None  # or else it is the note's own number
    if not stretch:
        return True
    if stretch.kind == "bibl":
        return style not in FORMS or (style == SQUARE and passage.is_note)
    return stretch.kind == "ref"


def _is_numbering(form: str, works: int, most: int, listed: Bibliography, is_sorted: bool) -> bool:
    if listed.is_labelled:
        return form == SQUARE or works >= (most if form == ROUND else _MINOR_SHARE * most) > 0
    # A list without numbers is counted only if its order can be that of the citations.
    is_plausible = form == SQUARE or (not is_sorted and works > 1)
    return is_plausible and works == most and works >= _MINOR_SHARE * len(listed.works)


def _is_alphabetical(listed: Bibliography) -> bool:
    firsts = [key(next(iter(one.headings)).surname) for one in listed.filed.filings if one.headings]
    return sum(a > b for a, b in pairwise(firsts)) <= len(firsts) // 7 and len(firsts) > 3


def _disjoint(mentions: Iterable[Mention]) -> list[Mention]:
    """Of two that overlap, a link wins."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda one: (one.start, not one.is_linked, -one.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
        elif mention.is_linked and not kept[-1].is_linked:
            kept[-1] = mention
    return kept
