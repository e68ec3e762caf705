"""The words of data/languages/, whose index.xml explains each kind.

A kind is asked for by its name, or as "genre:thesis" for those with that `is`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from refcrf.core.resources import LANGUAGES
from refcrf.core.text import UNSPACED, is_unspaced

# Of the scripts that have spaces. A class that left out Chinese would be slow to compile.
_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏЀ-џ]"
_WHOLE = rf"(?-i:(?<!{_LETTER}))(?:{{}})(?-i:(?!(?<=[^\W\d]){_LETTER}))"
_OPTIONAL = re.compile(r"\(([^)]*)\)")
_ACCENTS = re.compile("[\u0300-\u036f\xad]+")
_WORD = re.compile(r"[^\W_]+|[&＆§¶№#]+")


class _List(NamedTuple):
    language: str
    meaning: str
    is_ambiguous: bool
    text: str


@cache
def _lists() -> dict[str, list[_List]]:
    index = ElementTree.parse(LANGUAGES / "index.xml").getroot()
    lists: dict[str, list[_List]] = {kind.attrib["name"]: [] for kind in index.iter("kind")}
    for file in index.iter("language"):
        language = ElementTree.parse(LANGUAGES / file.attrib["href"]).getroot()
        for kind in language:
            meaning, is_ambiguous = kind.get("is", ""), kind.get("ambiguous") == "yes"
            listed = _List(language.attrib["code"], meaning, is_ambiguous, kind.text or "")
            lists[kind.tag].append(listed)
    return lists


def _forms(listed: _List) -> Iterator[str]:
    pending = listed.text.split(",")[::-1]
    while pending:
        phrase = pending.pop()
        if "(" in phrase and _OPTIONAL.search(phrase):
            pending += _OPTIONAL.sub("", phrase, 1), _OPTIONAL.sub(r"\1", phrase, 1)
        elif phrase.strip():
            yield " ".join(phrase.split())


@cache
def words(*kinds: str, language: str = "", ambiguous: bool = False) -> tuple[str, ...]:
    """As they are printed, in all languages or in one. `ambiguous` adds the words so marked."""
    found = (
        form
        for kind, _, meaning in (kind.partition(":") for kind in kinds)
        for listed in _lists()[kind]
        if meaning in ("", listed.meaning)
        and language in ("", listed.language)
        and (ambiguous or not listed.is_ambiguous)
        for form in _forms(listed)
    )
    return tuple(dict.fromkeys(found))


def meanings(kind: str) -> list[str]:
    """The values of `is` that a kind has."""
    return list(dict.fromkeys(listed.meaning for listed in _lists()[kind] if listed.meaning))


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, with one space between them."""
    text = text.lower()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return " ".join(_WORD.findall(text))


@cache
def folded(*kinds: str, language: str = "", ambiguous: bool = False) -> frozenset[str]:
    """The whole words, as `fold` spells them. Those with a * need `pattern`."""
    listed = words(*kinds, language=language, ambiguous=ambiguous)
    return frozenset(fold(word) for word in listed if "*" not in word)


@cache
def numbers(*kinds: str) -> dict[str, int]:
    """The number of each month or ordinal, by its folded name."""
    return {
        word: int(number)
        for kind in kinds
        for number in meanings(kind)
        for word in folded(f"{kind}:{number}")
    }


@cache
def pattern(*kinds: str, language: str = "", ambiguous: bool = False, fold: bool = False) -> str:
    """Matches one of the words, whole and in any case, and has no group.

    With `fold`, it is for text that `fold` has spelt.
    """
    return f"(?i:{any_of(words(*kinds, language=language, ambiguous=ambiguous), fold)})"


@cache
def regex(*kinds: str, language: str = "", ambiguous: bool = False) -> re.Pattern[str]:
    return re.compile(pattern(*kinds, language=language, ambiguous=ambiguous))


@cache
def folded_pattern(kind: str, form: str = "{}", *, ambiguous: bool = False) -> re.Pattern[str]:
    """For text that `fold` has spelt. It is three times as quick as `pattern`'s.

    A `form` such as ^{} says where the word must stand.
    """
    listed = words(kind, ambiguous=ambiguous)
    spelt = {"*".join(map(fold, word.split("*"))) for word in listed}
    # Chinese and Japanese have no spaces for a word to stand between.
    spaced = "|".join(sorted(word for word in spelt if "" < word < UNSPACED[0])) or "(?!)"
    choices = [rf"(?<![^\W\d])(?:{spaced})(?![^\W\d])", *(w for w in spelt if w >= UNSPACED[0])]
    return re.compile(form.format(f"(?:{'|'.join(choices)})".replace("*", r"\w*")))


def any_of(listed: Iterable[str], is_folded: bool = False) -> str:
    """As `pattern`, for some of the `words`, and in the case that they have."""
    spelt = {"*".join(map(fold, word.split("*"))) if is_folded else word for word in listed}
    ordered = sorted(spelt, key=lambda word: (-len(word), word))
    spaced = [word for word in ordered if _is_spaced(word.lstrip("*")[0])]
    groups = (_WHOLE, spaced), ("(?:{})", [word for word in ordered if word not in spaced])
    choices = [edges.format("|".join(map(_spelt_out, rest))) for edges, rest in groups if rest]
    return f"(?:{'|'.join(choices) or '(?!)'})"


def _is_spaced(character: str) -> bool:
    return character.isalpha() and not is_unspaced(character)


def _spelt_out(word: str) -> str:
    inner = re.escape(word.removesuffix(".")).replace("'", "['’]").replace(r"\*", r"\w*")
    inner = inner.replace(r"\.\ ", r"\.\s?").replace(r"\ ", r"\.?\s+")
    return inner + r"\.?" * word.endswith(".")


def language_of(text: str) -> str:
    """The code of the language with the most common words in `text`, or nothing."""
    speakers = _speakers()
    found = Counter(code for word in text.lower().split() for code in speakers.get(word, ()))
    return max(found, key=found.__getitem__, default="")


@cache
def _speakers() -> dict[str, list[str]]:
    speakers = defaultdict(list)
    for listed in _lists()["common"]:
        for word in _forms(listed):
            speakers[word].append(listed.language)
    return dict(speakers)
