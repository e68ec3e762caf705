"""Finds the short forms of known works in a note, before any field is labelled.

A work is known by a sketch of its text, which is enough to tell where a citation of it stands.
Which work is meant is decided later, from the fields.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.citation import Evidence, Verdict
from refcrf.core.name import Name
from refcrf.core.text import Range
from refcrf.core.work import Work
from refcrf.core.years import YEAR
from refcrf.works.notes.sigla import declared_in, sigla_of_entry
from refcrf.works.resolver import Clues, Index, Terms, read_clues, short_evidence
from refcrf.works.resolver.clues import patterns
from refcrf.works.resolver.words import Word, is_between_names, is_cut_forename, uninflected, words

_MOST_NAMES = 4
_MOST_TRIED = 3
_LONGEST_NAME = 4
_LONGEST_ASIDE = 2
_DASH = re.compile(r"\s*[-_‐-―−─⸺⸻]+[.,:]")
_IMPRINT = re.compile(r"\s*\([^()]{0,100}\d{4}\)")
_YEAR_IN_SENTENCE = re.compile(r"\(\d{4}[^()]*\)\s*[^\W\dA-Z]")


class ShortForm(NamedTuple):
    start: int
    end: int
    work: Work | None
    """None for an "ibid."."""
    has_title: bool
    is_complete: bool
    """It ends in a page or an "op. cit.", so that no imprint can follow."""


class Known:
    def __init__(self) -> None:
        self.index = Index()
        self.names: list[Name] = []
        """Those of the last reference."""
        self.openings: set[str] = set()
        """The words with which a short form may open."""

    def add(self, work: Work) -> None:
        terms = Terms(work, in_note=True)
        self.index.add(terms)
        self.openings.update(key for name in terms.citable_names for key in name.surname_keys)
        self.openings.update(terms.title[:2], terms.acronyms)
        self.openings.update(word.key for siglum in work.sigla for word in words(siglum)[:1])

    def sketch(self, text: str, titles: Sequence[Range], sequel: str | None = None) -> None:
        """Of a reference. Only one in a note has a `sequel`, which may declare a siglum."""
        clues = read_clues(text, titles)
        if clues.is_ibid or (clues.is_earlier and not titles):
            return
        if clues.same_author and not titles:
            titles = [(p.words[0].start, p.words[-1].end) for p in clues.phrases[:1]]
        named = [*takewhile(lambda phrase: not phrase.is_title, clues.phrases)]
        names = [
            Name.person(" ".join(surname))
            for phrase in named[: _MOST_NAMES if titles else 1]
            if (surname := [w.text for w in phrase.words if _is_whole_name(w, text)])
            and len(surname) <= 2 * _LONGEST_NAME
            and (titles or _is_name(phrase.words))
            and languages.fold(surname[-1]) not in languages.folded("month")
        ]
        names = self.names = self.names if clues.same_author or _DASH.match(text) else names
        work = Work(text, names=names, title=text[slice(*titles[0])] if titles else "")
        is_entry = sequel is None
        if is_entry and not (titles or names) and clues.phrases:
            work.title = text[clues.start : clues.phrases[0].words[-1].end]
        work.sigla = sigla_of_entry(work, ()) if is_entry else declared_in(f"{text} {sequel}", work)
        if work.sigla or is_entry or (titles and YEAR.search(text)) or not self._fitting(clues):
            self.add(work)

    def short_forms(self, text: str, titles: Sequence[Range]) -> Iterator[ShortForm]:
        """In order, and without overlap."""
        found, done = words(text), 0
        for at, word in enumerate(found):
            if word.start < done:
                continue
            title = next((span for span in titles if span[0] <= word.start < span[1]), None)
            opens_title = title is not None and (not at or found[at - 1].start < title[0])
            if patterns().ibid.match(text, word.start) and not word.is_unspaced:
                clues = read_clues(text, titles, word.start)
                if clues.page or word.is_capitalised or len(word.text) > 3:
                    done = clues.end
                    yield ShortForm(word.start, done, None, False, True)
            elif not at and patterns().same_author.fullmatch(text.strip(" .")):
                yield ShortForm(word.start, word.end, None, False, True)
            elif opens_title or (not title and self._may_open(word)):
                start = min(word.start, title[0]) if title else word.start
                if form := self._at(text, titles, start):
                    yield form._replace(start=_with_forenames(text, found[:at], form, done))
                    done = form.end

    def _may_open(self, word: Word) -> bool:
        return word.is_capitalised and not self.openings.isdisjoint(
            (word.key, uninflected(word.key))
        )

    def _at(self, text: str, titles: Sequence[Range], start: int) -> ShortForm | None:
        clues = read_clues(text, titles, start)
        imprint = _IMPRINT.match(text, clues.end) if not clues.is_located else None
        if imprint and clues.phrases and clues.phrases[-1].is_title:
            clues = replace(clues, year=imprint[0][-5:-1], end=imprint.end())
        # With its year in brackets, a name may be the subject of a sentence.
        if _YEAR_IN_SENTENCE.search(text, start, clues.end + 2) and len(clues.phrases) == 1:
            return None
        if not (work := self._fitting(clues)):
            return None
        has_title = any(phrase.is_title for phrase in clues.phrases) or bool(work.sigla)
        is_complete = bool(clues.page or clues.is_earlier)
        return ShortForm(clues.start, clues.end, work, has_title, is_complete)

    def _fitting(self, clues: Clues) -> Work | None:
        if not clues.phrases or len(clues.phrases) > _MOST_NAMES + 2:
            return None
        # These tests only spare the evidence of what `_is_cited` would refuse.
        ends_note = not clues.text[clues.end :].strip(" .")
        if not (clues.is_located or clues.year or clues.phrases[-1].is_title or ends_note):
            return None
        opening = [*(word.key for word in clues.phrases[0].words), clues.keys[-1]]
        candidates = self.index.with_words(clues.keys)[: None if clues.year else _MOST_TRIED]
        candidates = [
            one
            for one in candidates
            if (clues.year in one.printed or one.span or not one.year)
            and self.index.has_any(one, opening)
        ]
        fitting = (one for one in candidates if _is_cited(clues, one, short_evidence(clues, one)))
        return next((terms.work for terms in fitting), None)


def _is_cited(clues: Clues, terms: Terms, evidence: Sequence[Evidence]) -> bool:
    """Rather than only named, as a person or a title is in a sentence."""
    fields = {item.field for item in evidence if item.verdict != Verdict.CONFLICTS}
    faults = {item.field for item in evidence if item.verdict == Verdict.CONFLICTS}
    if faults & {"title", "year", "other words"}:
        return False
    text, phrases = clues.text, clues.phrases
    is_marked = phrases[-1].is_title and phrases[-1].words[0].is_capitalised
    opens_with_title = phrases[0].is_title and phrases[0].words[0].is_capitalised
    rest = [word for phrase in phrases[1:] for word in phrase.words]
    points = clues.is_located or "year" in fields
    ends = not re.match(r"\s*[^\W\d]|/", text[clues.end : clues.end + 9])
    if "siglum" in fields or "acronym" in fields:
        is_likely = "siglum" in fields or (ends and len(phrases[0].words[0].text) > 2)
        return is_likely and (points or not text[clues.end :].strip(" ."))
    if "name" not in fields:
        # Without typography, a volume and a page mark it as a title.
        is_title = opens_with_title or bool(clues.volumes and clues.page and not rest)
        return "title" in fields and is_title and len(rest) <= _LONGEST_ASIDE and points
    if "title" in fields:
        is_parted = text[phrases[0].words[-1].end :][:1] in ",:"
        return (is_parted or is_marked) and (points or (is_marked and is_parted))
    # "Lund, 9" and "Lund 1998", but not "Lund 9 times".
    is_paged = clues.page and text[clues.words[-1].end :].lstrip(".")[:1] in ",:"
    return bool(terms.creators and _is_name(clues.words)) and bool(
        clues.is_earlier or (ends and ("year" in fields or is_paged))
    )


def _is_whole_name(word: Word, text: str) -> bool:
    is_cut = word.is_initial or (text[word.end : word.end + 1] == "." and is_cut_forename(word))
    return word.is_capitalised and not is_cut


def _is_name(found: Sequence[Word]) -> bool:
    return all(word.is_capitalised or is_between_names(word) for word in found)


def _with_forenames(text: str, before: Sequence[Word], form: ShortForm, limit: int) -> int:
    start = form.start
    for word in reversed(before[-_LONGEST_NAME:]):
        gap = text[word.end : start].strip(" -’'")
        is_listed = word.is_capitalised and form.work is not None and word.text in form.work.text
        is_joined = is_cut_forename(word) if gap == "." else is_listed and not gap
        if word.start < limit or not is_joined or (word.is_initial and not gap):
            break
        start = word.start
    return start
