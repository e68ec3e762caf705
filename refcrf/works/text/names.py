"""Reads the words before a year as the names of an entry."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from refcrf.works.text.headings import Heading
from refcrf.works.text.name_forms import ACRONYM, FULL, MOST_NAME_WORDS
from refcrf.works.text.words import (
    ASIDES,
    CONJUNCTIONS,
    OTHERS,
    PARTICLES,
    Word,
    key,
    slips,
    stems_of_cited,
    stems_of_listed,
    words,
)

LookUp = Callable[[str], Iterable[tuple[Heading, float]]]

_BETWEEN_PERSONS = re.compile(r"[,;/–—，；、・]| - ")
_BETWEEN_NAME_WORDS = re.compile(r"[\s'’‐‑.-]*")
NO_NAMES = CONJUNCTIONS | PARTICLES | ASIDES
_LONGEST_PHRASE = 30
_LONGEST_LOWER_CASE = 5


class Reading(NamedTuple):
    entry: Heading
    first: int
    """The word at which its names start."""
    rank: float
    misfits: tuple[bool, ...]
    """In the number of persons, the second person, the forename and the accents."""
    is_misspelt: bool


@dataclass(frozen=True)
class Phrase:
    """Words that end where a citation's names would."""

    text: str
    words: Sequence[Word]
    has_others: bool
    endings: tuple[str, ...]
    end: int

    @classmethod
    def between(cls, text: str, start: int, end: int, endings: tuple[str, ...]) -> "Phrase":
        # "et al." counts only at the end, or before a genitive or "(eds.)".
        last = [*OTHERS.finditer(text, max(start, end - 40), end)][-1:]
        for others in last:
            if all(
                word.key in ASIDES or word.key == "s" for word in words(text, others.end(), end)
            ):
                found = words(text, start, others.start())
                return cls(text, found[-_LONGEST_PHRASE:], True, endings, end)
        return cls(text, words(text, start, end)[-_LONGEST_PHRASE:], False, endings, end)

    def gap_before(self, at: int) -> str:
        return self.text[self.words[at - 1].end : self.words[at].start] if at else ""

    def readings(self, look_up: LookUp) -> list[Reading]:
        """Those that start earliest, and account for every word from there on."""
        for first, word in enumerate(self.words):
            is_near = first >= len(self.words) - _LONGEST_LOWER_CASE
            if not (is_near or word.is_capitalised or word.key in PARTICLES):
                continue
            if found := list(self.readings_at(first, look_up)):
                return found
        return []

    def readings_at(self, first: int, look_up: LookUp) -> Iterator[Reading]:
        for after, name in self.names_at(first):
            for entry, rank in look_up(name):
                if self.may_name(first, after, rank) and (
                    reading := self._reading(entry, first, after, rank)
                ):
                    yield reading

    def names_at(self, first: int) -> Iterator[tuple[int, str]]:
        """Each run of words that may be one name, with the word after it."""
        keys = accumulate(word.key for word in self.words[first : first + MOST_NAME_WORDS])
        for after, name in enumerate(keys, first + 1):
            if after > first + 1 and not _BETWEEN_NAME_WORDS.fullmatch(self.gap_before(after - 1)):
                return
            yield after, name

    def may_name(self, first: int, after: int, rank: float) -> bool:
        name = self.words[first:after]
        if rank >= ACRONYM:
            return name[0].is_capitalised and (name[0].text.isupper() or len(name[0].text) > 3)
        return rank == FULL or any(word.is_capitalised for word in name)

    def _reading(self, entry: Heading, first: int, after: int, rank: float) -> Reading | None:
        persons: list[list[Word]] = [[]]
        initials, is_misspelt = [], False
        for at, word in enumerate(self.words[after:], after):
            gap = self.gap_before(at)
            if _BETWEEN_PERSONS.search(gap) or (word.key in CONJUNCTIONS and not word.is_initial):
                persons.append([])
            if word.is_initial:
                initials += [word.key] * (not any(persons[1:]) and len(persons) < 3)
            elif word.key in NO_NAMES or gap in ("'", "’"):
                continue
            elif self._is_in(entry, word):
                persons[-1].append(word)
            elif word.is_capitalised and any(slips(word.key) & slips(k) for k in entry.keys):
                persons[-1].append(word)
                is_misspelt = True
            else:
                return None
        if any(person and person[-1].text.islower() and self.words[first].is_capitalised
               for person in persons):  # fmt: skip
            return None
        if first and not self.gap_before(first).strip(". "):
            initials += [self.words[first - 1].key] * self.words[first - 1].is_capitalised
        spelling = self.text[self.words[first].start : self.words[after - 1].end].casefold()
        misfits = (
            *self._misfits(entry, [person for person in persons[1:] if person], initials),
            spelling not in entry.text.casefold(),
        )
        return Reading(entry, first, rank, misfits, is_misspelt)

    def _misfits(
        self, entry: Heading, further: list[list[Word]], initials: list[str]
    ) -> tuple[bool, bool, bool]:
        forenames = [w.key for name in entry.names[:1] for w in words(name.forenames)]
        if further and all(word.key in forenames for word in further[0]):
            initials, further = [further[0][0].key], further[1:]  # Kuhn, Thomas
        cited, listed = 1 + len(further), len(entry.names) + 2 * entry.has_others
        fits_number = listed > max(cited, 2) if self.has_others else max(listed, 1) == cited
        fits_order = all(
            any(word.key[:4] in key(name.surname) for word in person)
            for person, name in zip(further, entry.names[1:], strict=False)
        )
        fits_forename = any(
            forename.startswith(initial) or (len(forename) == 1 and initial.startswith(forename))
            for initial in initials
            for forename in forenames[:1]
        )
        return not fits_number, not fits_order, not fits_forename

    def _is_in(self, entry: Heading, word: Word) -> bool:
        if word.key in entry.keys or word.key in entry.forms:
            return True
        stems = set(stems_of_cited(word.key, self.endings))
        return bool(stems) and any(stems & stems_of_listed(listed) for listed in entry.keys)
