"""Where a record's names and titles stand in a reference, and which of its words are left over."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from refcrf.core.name import Name
from refcrf.core.spelling import key, keys
from refcrf.core.work import Work
from refcrf.works.resolver.terms import Terms, number_in
from refcrf.works.resolver.wording import Match, Wording, forms

WHOLE = 0.85
"""The share of a title that counts as all of it."""

_SUBTITLE = re.compile(r"[:;?!(=]|\. | [-–—] ")
_SIGLUM = re.compile(r"(?:[A-ZА-Я][a-zа-я]{0,3}\.? ?){2,6}(?<=[A-ZА-Я.])|[A-ZА-Я]{2,8} ?\d?")
_MOST_NAMES = 8


class Title(NamedTuple):
    words: list[str]
    main: int
    """How many stand before any subtitle."""

    @classmethod
    def of(cls, text: str) -> "Title":
        words = forms(text)
        return cls(words, len(forms(_SUBTITLE.split(text, 1)[0])) or len(words))

    def share(self, match: Match, *, of_main: bool = False) -> float:
        words = self.words[: self.main] if of_main else self.words
        found = length(words[at] for at in match.found if at < len(words))
        return found / length(words) if found else 0


def length(words: Iterable[str]) -> int:
    """A Chinese character tells as much as three letters."""
    return sum([len(word) if word.isascii() else 3 for word in words])


class Record(Terms):
    """The terms of a record, with its fields in the forms that a `Wording` has."""

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        first = work.title or work.host or work.series
        self.titles = [Title.of(t) for t in (first, work.translated_title, work.short_title) if t]
        self.containers = [Title.of(t) for t in (work.host, work.series) if t and t != first]
        names = self.creators or [name for name in work.names if not name.is_others]
        self.names = names[:_MOST_NAMES]
        self.surname_forms = list(map(_surname, self.names))
        self.sigla = sigla_of(work)
        self.forms = {*forms(self.printed), *forms(" ".join(work.sigla))}.union(*self.surname_forms)

    @cached_property
    def numbers(self) -> set[str]:
        """Those of its volume, and of its place in a series."""
        in_series = number_in(self.work.series_number.text) if self.work.series_number else ""
        return {self.volume, in_series} - {""}


def sigla_of(work: Work) -> set[str]:
    """A short title or a key in capitals is one too. The first word of the title is none."""
    others = [name for name in (work.short_title, work.id) if _SIGLUM.fullmatch(name)]
    if not (others or work.sigla):
        return set()
    sigla = (name for name in (*work.sigla, *others) if not name.islower())
    first = keys(work.title)[:1] if work.sigla and work.title[1:2].islower() else ()
    return {"".join(keys(name)) for name in sigla}.difference(first)


def _surname(name: Name) -> list[str]:
    """A double one may be written as one word, or cited by half."""
    words = forms(name.surname) or keys(name.surname)
    return [*words, "".join(words), *forms(name.other_script)]


class Alignment:
    def __init__(self, said: Wording, record: Record) -> None:
        self.said, self.record = said, record
        self.title, self.match = self._best(record.titles)
        is_whole = self.title.share(self.match) >= WHOLE
        self.container, self.held = self._best(record.containers, self.match.places * is_whole)
        # A chapter often shares words with the title of its book.
        if not is_whole and self.container.share(self.held, of_main=True) >= WHOLE:
            self.title, self.match = self._best(record.titles, self.held.places)
        if not self._is_title():
            self.match = Match()
        elif set(self.held.places) & set(self.match.places):
            self.container, self.held = self._best(record.containers, self.match.places)
        self.named = [
            [at for at in said.places(surname) if at not in self.match.places]
            for surname in record.surname_forms
        ]
        """For each of the record's names."""
        self.siglum = max((said.openings.get(siglum, 0) for siglum in record.sigla), default=0)
        """How many words it has."""
        self.initials = self._initials()
        """Where the title stands as an acronym after a name, as in "Ker, MLGB"."""
        self.known = {*said.places(record.forms), *range(self.siglum), *self.initials}
        self.left = [at for at in said.telling if at not in self.known]
        self.years = {at: one for at, one in said.years.items() if at not in self.match.places}

    def _best(self, titles: list[Title], taken: Iterable[int] = ()) -> tuple[Title, Match]:
        taken = set(taken)
        matches = ((title, self.said.find(title.words, taken)) for title in titles)
        return max(matches, key=lambda pair: len(pair[1].places), default=(Title([], 0), Match()))

    def _initials(self) -> list[int]:
        if self.match.places or self.siglum or not any(self.named):
            return []
        words = enumerate(self.said.words[: self.said.head])
        capitals = ((at, word.text) for at, word in words if word.text[2:] and word.text.isupper())
        return [at for at, text in capitals if key(text) in self.record.acronyms]

    def _is_title(self) -> bool:
        """Or else its words are there by chance, or as the names of the reference's authors."""
        places, said = self.match.places, self.said
        is_whole = self.title.share(self.match, of_main=True) >= WHOLE
        if is_whole and places[0] >= said.after_names:
            is_name = any(said.forms[places[0]] in name for name in self.record.surname_forms)
            if not (is_name and said.forms.index(said.forms[places[0]]) == places[0]):
                return True
        names = {form for name in self.record.names for form in forms(name.text)}
        words = (said.words[at] for at in places if at >= said.after_names)
        telling = [word for word in words if word.is_telling and word.form not in names]
        return len(telling) > 1 or bool(telling and self.match.found[0] == 0)
