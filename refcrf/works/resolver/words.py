"""The words of a passage, each with its place and in a form that can be compared."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.name import particles
from refcrf.core.spelling import key
from refcrf.core.text import is_unspaced

HAN_AND_HIRAGANA = "\u3041-\u3096\u3005\u3400-\u9fff"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_LETTER = rf"[^\W\d_{HAN_AND_HIRAGANA}{_KATAKANA}]"
_WORD = re.compile(
    r"[a-z]{3,}(?=[A-Z][a-z])"  # a lost space, as in "sensuKuhn"
    rf"|[{HAN_AND_HIRAGANA}]|[{_KATAKANA}]+|{_LETTER}+(?:[\u0300-\u036f\u00ad]+{_LETTER}*)*"
    r"|\d+|[&＆]"
)


class Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int

    @property
    def is_unspaced(self) -> bool:
        return is_unspaced(self.text[0])

    @property
    def is_capitalised(self) -> bool:
        """Or in a script that has no capitals."""
        return self.text[0].isalpha() and not self.text[0].islower()

    @property
    def is_initial(self) -> bool:
        return len(self.text) == 1 and self.text.isupper()


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    return list(each_word(text, start, len(text) if end is None else end))


def each_word(text: str, start: int, end: int) -> Iterator[Word]:
    for found in _WORD.finditer(text, start, end):
        yield Word._make((word := found[0], key(word), *found.span()))


@cache
def keys_of(*kinds: str, ambiguous: bool = False) -> frozenset[str]:
    """Those of the single words of these kinds."""
    listed = map(words, languages.words(*kinds, ambiguous=ambiguous))
    return frozenset(phrase[0].key for phrase in listed if len(phrase) == 1)


@lru_cache(maxsize=1 << 14)
def uninflected(word: str) -> str:
    """Of a name's key, as in Zawadzkiego. A shorter ending is as likely part of another name."""
    return word[:-3] if len(word) > 7 and word[-3:] in keys_of("name-ending") else word


def is_cut_forename(word: Word) -> bool:
    """If a stop follows: an initial, or "Ph." and "Chr."."""
    is_consonants = word.text.istitle() and re.fullmatch("[b-df-hj-np-tv-xz]{2,3}", word.key)
    is_listed = word.is_capitalised and word.key in keys_of("abbreviation:forename")
    is_other = word.key in keys_of("see", "name-suffix")
    return word.is_initial or is_listed or bool(is_consonants and not is_other)


def is_between_names(word: Word) -> bool:
    """It may stand among names without being one: "and", "van", "Jr.", "eds."."""
    kinds = "conjunction", "particle", "name-suffix", "editor", "translator", "after-author"
    return word.key in keys_of(*kinds, ambiguous=True)


def is_slight(word: Word) -> bool:
    """An article, a particle or a suffix, which styles move or drop."""
    is_listed = (
        word.key in keys_of("article", "name-suffix", "conjunction") or word.key in particles()
    )
    return is_listed and not word.is_unspaced


@lru_cache(maxsize=1 << 14)
def name_words(name: str) -> Sequence[Word]:
    every = words(name)
    return [word for word in every if not is_slight(word)] or every
