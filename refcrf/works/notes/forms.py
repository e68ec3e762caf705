"""Whether a reference in a note describes a work, points to one, or is a scrap of prose."""

import re
from collections.abc import Sequence
from functools import cache

from refcrf.core import languages
from refcrf.core.citation import Citation, Form
from refcrf.core.spelling import keys
from refcrf.core.text import Range
from refcrf.core.work import Work
from refcrf.core.years import YEAR, years
from refcrf.works.resolver import Clues
from refcrf.works.resolver.clues import patterns
from refcrf.works.resolver.words import is_between_names, words

_IMPRINT = re.compile(r"\d{4}\)")
_LONGEST_NAMES = 6
_LONGEST_POINTER = 70
_FEWEST_FOR_A_HABIT = 5
_HABIT = 0.8


def only_points_back(text: str) -> bool:
    """Of what stands in a list, and yet is no entry: the list may be one of notes."""
    known = patterns()
    return bool(known.ibid.match(text) or (len(text) < _LONGEST_POINTER and _op_cit().search(text)))


@cache
def _op_cit() -> re.Pattern[str]:
    return re.compile(rf"(?:^|, )(?![A-Z]\.\s?[A-Z]\.){languages.pattern('op-cit')}")


def may_repeat_author(text: str) -> bool:
    return not text[:1].isalpha() or bool(patterns().same_author.search(text[:30]))


def is_published(work: Work) -> bool:
    """It says where the work is to be had, which a short form does not."""
    has_imprint = (work.publishers or (work.places and work.date)) and not _is_letter(work)
    is_held = work.shelfmark or work.repository
    in_host = work.host and work.title and (work.date or work.volume or work.pages)
    return bool(has_imprint or in_host or work.identifiers or is_held or work.markup)


def _is_letter(work: Work) -> bool:
    """The model takes its place and day for an imprint."""
    date = work.date.text if work.date and not (work.host or work.genre) else ""
    return any(year.day for year in years(date))


def has_short_shape(work: Work, clues: Clues) -> bool:
    """Whatever the labels say: the model takes the volume of a short form for a journal's."""
    titles = sum(phrase.is_title for phrase in clues.phrases)
    is_bare = titles < 2 and clues.is_located and not (work.identifiers or work.markup)
    is_dated = clues.year or (not clues.page and YEAR.search(clues.text, clues.end))
    is_in_journal = work.in_journal and work.date and work.names
    is_in_host = (
        work.title and work.host and (is_in_journal or _IMPRINT.search(clues.text, clues.end))
    )
    has_imprint = work.places and (work.publishers or work.date)
    return clues.is_earlier or (is_bare and not (is_dated or is_in_host or has_imprint))


def is_part_of_cited_work(clues: Clues) -> bool:
    """As a chapter is in "Lee, 'Fords', in Roy, op. cit." and in "Lee, 'Fords', ibid."."""
    phrases = clues.phrases
    at = next((at for at, phrase in enumerate(phrases) if phrase.is_title), None)
    if at is not None and phrases[at + 1 :] and phrases[at + 1].words[0].key in container_words():
        return True
    is_titled = len(phrases) > 1 and (at or phrases[1].words[0].is_capitalised)
    title = phrases[at or 1].words[0] if is_titled else None
    return bool(title and patterns().within.search(clues.text, title.end, clues.end + 12))


@cache
def container_words() -> frozenset[str]:
    return frozenset(keys(" ".join(languages.words("in", ambiguous=True))))


def form_of_unresolved(
    work: Work, clues: Clues, titles: Sequence[Range], *, marks_titles: bool
) -> Form:
    """Of a reference that matches no known work.

    `marks_titles` says that the document sets titles in italics or quotation marks.
    """
    if is_part_of_cited_work(clues):
        return Form.FULL
    if clues.is_earlier:
        return Form.SHORT
    if re.match(rf"{languages.pattern('figure', 'numbered', 'note')}\s*\d", clues.text):
        return Form.SCRAP
    is_held = work.shelfmark or work.identifiers or work.repository or work.markup
    if is_held or work.type in ("case", "statute"):
        return Form.FULL
    if _is_siglum(clues):
        return Form.SHORT
    if _is_described(work, clues, titles, marks_titles=marks_titles):
        return Form.FULL
    found = clues.words
    is_name = 0 < len(found) <= _LONGEST_NAMES and found[0].is_capitalised
    is_name = is_name and all(word.is_capitalised or is_between_names(word) for word in found)
    points = (clues.page or clues.year) and clues.end >= len(clues.text.rstrip(" .)"))
    return Form.SHORT if is_name and points else Form.SCRAP


def _is_described(work: Work, clues: Clues, titles: Sequence[Range], *, marks_titles: bool) -> bool:
    """The model finds a title in any words, so something else must speak for it."""
    if not (work.title or work.host):
        return bool(work.names) and is_published(work)
    if titles and not (work.date or is_published(work)):
        lead = [word for word in words(clues.text, clues.start, titles[0][0]) if len(word.key) > 3]
        is_quoted = not clues.text[titles[0][0]].isalnum()
        has_figures = any(map(str.isdigit, clues.text[titles[0][1] :]))
        is_prose = sum(not word.is_capitalised for word in lead) > 1
        return not is_prose and bool((lead and work.names) or (has_figures and not is_quoted))
    if titles:
        return True
    if not marks_titles:
        return bool(work.names or work.date) or is_published(work)
    is_placed = work.places or (work.publishers and work.names)
    has_imprint = work.date and is_placed and not _is_letter(work)
    in_host = work.title and work.host and work.date and (work.volume or work.issue or work.pages)
    # Legal styles give a book no imprint but "(2d ed. 1990)".
    is_book = work.title and f"{work.year})" in clues.text and _is_named(clues)
    return bool(has_imprint or in_host or (work.names and work.date and (work.genre or is_book)))


def _is_named(clues: Clues) -> bool:
    """It opens with names, and goes on with a capital."""
    return len(clues.phrases) > 1 and all(
        word.is_capitalised or is_between_names(word)
        for word in (*clues.phrases[0].words, clues.phrases[1].words[0])
    )


def _is_siglum(clues: Clues) -> bool:
    first = clues.phrases[0].words if clues.phrases else []
    is_alone = not any(phrase.is_title for phrase in clues.phrases[1:])
    return bool(first) and is_alone and len(first) <= 2 and len(first[0].text) > 1 and (
        first[0].text.isupper() and clues.is_located and len(clues.phrases) == 1
    )  # fmt: skip


def mark_orphans(firsts: Sequence[Citation], dated: int) -> None:
    """Where works are as a habit given with their dates, a title and a page is a short form,
    though its full reference is missing. `dated` counts the works that are so given."""
    bare = [one for one in firsts if not (one.said.date or is_published(one.said))]
    if dated >= max(_FEWEST_FOR_A_HABIT, _HABIT * (dated + len(bare))):
        for citation in bare:
            said = citation.said
            is_part = said.host or patterns().within.search(said.text) or said.type == "case"
            if (citation.pages or said.pages) and not is_part:
                citation.form = Form.SHORT
