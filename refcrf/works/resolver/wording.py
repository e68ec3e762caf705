"""A reference as a row of words, in which a record's fields are sought.

A record's fields can be trusted and the model's labels cannot, least of all on a few words.
"""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz import fuzz

from refcrf.core import languages
from refcrf.core.identifiers import LINK
from refcrf.core.spelling import key, keys, skeleton
from refcrf.core.years import YEAR
from refcrf.works.resolver.terms import Terms, numeral, slight_words
from refcrf.works.resolver.words import HAN_AND_HIRAGANA

# Markup with no spaces between its elements gives "LeeAnn" and "Lee1990".
_WORD = re.compile(
    rf"\d+|[{HAN_AND_HIRAGANA}]|[A-ZА-Я]?[a-zß-ÿа-я]{{3,}}(?=[A-ZА-Я])"
    rf"|(?:[^\W\d_{HAN_AND_HIRAGANA}]|[\u0300-\u036f\xad])+"
)
_STOP = re.compile(r"[.,:;?!()\[\]“”„«»\"/=，。：（）《》「」]|\s[-–—‘']|[’']\s|—")
_ROMAN = re.compile("[IVXL]+|[ivxl]{2,}")
_REMARK = re.compile(r"(?<=\d{4})\w?\s\(([^()\d]+)\)\W*$")
_NUMBERING = re.compile(r"^\W*\d{1,3}[\].)]+\s")
_STOCK = (
    "others", "conjunction", "particle", "name-suffix", "editor", "translator", "by", "in", "see",
    "op-cit", "same-author", "note", "above", "page", "following", "volume", "part", "issue",
    "unit", "edition", "ordinal-ending", "month", "season", "undated", "accessed",
    "available", "figure",
)  # fmt: skip
_AS_LATIN = str.maketrans("АВСЕНКМОРТХасеорху", "ABCEHKMOPTXaceopxy")
_AS_CYRILLIC = {latin: cyrillic for cyrillic, latin in _AS_LATIN.items()}
_LONGEST = 150
_LONGEST_NAMES = 100
"""In characters, how far in an "et al." is sought."""
_LONGEST_SIGLUM = 4
_ALIKE = 80
_WIDEST_GAP = 3


class Word(NamedTuple):
    form: str
    text: str
    phrase: int
    """How many marks of punctuation stand before it."""
    is_cut: bool
    """A stop follows, so it may be an abbreviation."""

    @property
    def is_telling(self) -> bool:
        """No number, initial, or word that any reference may have."""
        is_long = len(self.text) > 1 or not self.form.isascii()
        return is_long and not self.form.isdigit() and self.form not in _stock()


class Match(NamedTuple):
    places: tuple[int, ...] = ()
    """Those of the reference's words."""
    found: tuple[int, ...] = ()
    """Those of the words that were sought."""


@lru_cache(maxsize=1 << 17)
def _form(word: str) -> str:
    """The same in any script, and for II and 2. Nothing for a slight word."""
    spelt = _key(word)
    if spelt.isdigit() or _ROMAN.fullmatch(word):
        return numeral(spelt) or spelt
    return "" if spelt in slight_words() else skeleton(spelt)


def _key(word: str) -> str:
    """Where a keyboard has two scripts, letters that look alike get mixed."""
    if word.isascii():
        return word.lower()
    if latin := len(re.findall("[A-Za-z]", word)):
        word = word.translate(
            _AS_LATIN
            if 2 * latin > len(word)
            else _AS_CYRILLIC
            if re.search("[а-яА-Я]", word)
            else {}
        )
    return key(word)


def forms(text: str) -> list[str]:
    return [form for piece in text.split() for form in _forms(piece)]


@lru_cache(maxsize=1 << 16)
def _forms(piece: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_form, _WORD.findall(piece))))


@cache
def _stock() -> frozenset[str]:
    return frozenset(map(skeleton, keys(" ".join(languages.words(*_STOCK)))))


def _is_variant(word: Word, form: str) -> bool:
    if word.is_cut and form.startswith(word.form):
        return True
    return len(word.form) > 3 and fuzz.ratio(word.form, form) >= _ALIKE


class Wording:
    def __init__(self, terms: Terms) -> None:
        self.terms, work = terms, terms.work
        text = _NUMBERING.sub("", terms.with_names)
        if work.accessed:
            text = ",".join(text.rsplit(work.accessed.text, 1))
        self.text = LINK.sub(",", text)
        self.words: list[Word] = []
        self.years: dict[int, str] = {}
        """At the place of each, its letter."""
        phrase = end = 0
        matches = list(_WORD.finditer(self.text))[:_LONGEST]
        self._first_words = [found[0] for found in matches[:_LONGEST_SIGLUM]]
        for found in matches:
            phrase += bool(_STOP.search(self.text, end, found.start()))
            text, end, last = found[0], found.end(), len(self.words) - 1
            if len(text) == 1 and last in self.years and self.text[end - 2].isdigit():
                self.years[last] = key(text)
            elif form := _form(text):
                if YEAR.fullmatch(form):
                    self.years[last + 1] = ""
                self.words.append(Word(form, text, phrase, self.text[end : end + 1] == "."))
        self.forms = [word.form for word in self.words]
        self._spellings = {form: form for form in self.forms}
        self._by_initial: dict[str, list[Word]] = {}
        self._places: dict[str, list[int]] = {}
        for at, word in enumerate(self.words):
            self._places.setdefault(word.form, []).append(at)
            if len(word.form) > 2 and word.is_telling:
                self._by_initial.setdefault(word.form[0], []).append(word)

    @cached_property
    def numbers(self) -> list[int]:
        """An initial is no Roman numeral."""
        return [
            at
            for at, word in enumerate(self.words)
            if word.form.isdigit() and not (word.is_cut and at < self.after_names)
        ]

    def is_figure(self, at: int) -> bool:
        return self.words[at].text.isdigit()

    @cached_property
    def title(self) -> set[str]:
        """The words that are labelled so."""
        return set(forms(self.terms.work.title))

    @cached_property
    def after_names(self) -> int:
        """Where the opening names end, if they are labelled so and a title follows."""
        persons = [name for name in self.terms.creators if name.forenames]
        names = set(forms(" ".join(name.text for name in persons))) if self.title else ()
        return next((at for at, form in enumerate(self.forms) if form not in names), 0)

    @cached_property
    def has_others(self) -> bool:
        return bool(languages.regex("others").search(self.text, 0, _LONGEST_NAMES))

    @cached_property
    def is_located(self) -> bool:
        """It points to a page, or says that the work was cited before."""
        return self.head < len(self.words) or bool(languages.regex("op-cit").search(self.text))

    @cached_property
    def openings(self) -> dict[str, int]:
        """What may be a siglum, and its number of words."""
        words = list(map(_key, self._first_words))
        return {"".join(words[:count]): count for count in range(1, len(words) + 1)}

    @cached_property
    def acronym(self) -> str:
        first = next(iter(self._first_words), "")
        is_name = self.after_names or (len(first) > 4 and self.years)
        return first if sum(map(str.isupper, first)) > 1 and not is_name else ""

    @cached_property
    def telling(self) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.is_telling]

    @cached_property
    def head(self) -> int:
        """Where a short form's names and titles end: at a page, or a remark in brackets."""
        first = self.telling[0] if self.telling else 0
        numbers = (at for at, word in enumerate(self.words) if word.text.isdigit() and at > first)
        end = next((at for at in numbers if at not in self.years), len(self.words))
        remark = _REMARK.search(self.text)
        return min(end, len(self.words) - len(forms(remark[1]))) if remark else end

    def spelling(self, form: str) -> str:
        """The reference's form of a word, which may have a slip or another ending, or be cut."""
        if (known := self._spellings.get(form)) is None:
            known = form
            for word in self._by_initial.get(form[:1], ()) if len(form) > 3 else ():
                if _is_variant(word, form):
                    known = word.form
                    break
            self._spellings[form] = known
        return known

    def places(self, sought: Iterable[str]) -> list[int]:
        spelt = self._places.keys() & map(self.spelling, sought)
        return sorted([at for form in spelt for at in self._places[form]])

    def find(self, sought: Sequence[str], taken: Container[int] = ()) -> Match:
        """The longest stretch that has these words in order, with few others among them."""
        ending_at: dict[int, tuple[int, Match]] = {}
        nothing = 0, Match()
        for rank, form in enumerate(sought):
            # Backwards, so that no stretch takes one sought word twice.
            for at in reversed(self._places.get(self.spelling(form), ())):
                if at not in taken:
                    letters, before = nothing
                    for earlier in range(at - 1, at - 1 - _WIDEST_GAP, -1):
                        if earlier in ending_at and ending_at[earlier][0] > letters:
                            letters, before = ending_at[earlier]
                    if (letters := letters + len(form)) > ending_at.get(at, nothing)[0]:
                        ending_at[at] = letters, Match((*before.places, at), (*before.found, rank))
        best = max((ending_at[at] for at in sorted(ending_at)), key=itemgetter(0), default=nothing)
        return best[1]
