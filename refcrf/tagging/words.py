"""What can be said of a word from its spelling alone. Stored models depend on every line."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from zlib import crc32

import numpy as np

from refcrf.core.arrays import Ints, code_points

(
    EDGE, LOWER, CAPITALISED, UPPER, SHORT_UPPER, INITIAL, LETTER, MIXED, ROMAN, CASELESS,
    YEAR, DIGIT, TWO_DIGITS, THREE_DIGITS, NUMBER, LINK, STOP, COMMA, COLON, SEMICOLON,
    OPEN, CLOSE, OPEN_SQUARE, CLOSE_SQUARE, OPEN_QUOTE, CLOSE_QUOTE, QUOTE, APOSTROPHE,
    HYPHEN, DASH, SLASH, AMPERSAND, QUESTION, DEGREE, ELLIPSIS, SIGN,
) = range(36)  # fmt: skip
KIND_COUNT = 36

_PUNCTUATION = {
    character: kind
    for kind, characters in {
        STOP: ".。।", COMMA: ",、،", COLON: ":", SEMICOLON: ";؛", OPEN: "(", CLOSE: ")",
        OPEN_SQUARE: "[<{", CLOSE_SQUARE: "]>}",
        OPEN_QUOTE: "«„‹‘‚「『《〈", CLOSE_QUOTE: "»”›」』》〉",
        QUOTE: '"“', APOSTROPHE: "'’`", HYPHEN: "-‐‑\xad", DASH: "–—‒―−_", SLASH: "/",
        AMPERSAND: "&", QUESTION: "?!؟", DEGREE: "°#",
    }.items()
    for character in characters
} | {"...": ELLIPSIS}  # fmt: skip
_ROMAN = re.compile(r"(?=..)C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_LINK = re.compile(r"[Hh]ttps?://|ftp://|www\.|10\.[0-9]{4,9}/")
_FNV_PRIME = np.uint32(16777619)
_REPEATS = re.compile(r"(.)\1+")

ATTRIBUTES = (
    "kind", "written", "word", "cased", "shape", "length", "prefix", "stem", "suffix", "ending",
)  # fmt: skip
"""Under `cased`, Paris and PARIS share a key, and paris has another."""


def key(text: str) -> int:
    return crc32(text.encode())


def normalise(word: str) -> str:
    return (
        word if word.isascii() else unicodedata.normalize("NFKC", word.replace("\xad", "")) or word
    )


def describe(written: list[str]) -> Ints:
    """A row for each of ATTRIBUTES, and a column for each word."""
    words = [word if word.isascii() else normalise(word) for word in written]
    kinds = _kinds(words)
    shapes = kinds.copy()
    for at in np.flatnonzero((kinds == SIGN) | (kinds == LINK) | (kinds == YEAR)).tolist():
        word = words[at]
        if kinds[at] == SIGN:
            # The markup tokenisation leaves punctuation on its word.
            shapes[at] = key(_REPEATS.sub(r"\1", "".join(map(_character_shape, word))))
            words[at] = word.strip('.,;:()[]«»“”"') or word
        else:
            words[at] = word[:4] if kinds[at] == LINK else f"{word[:2]}00"
    lower = list(map(str.casefold, words))
    encoded = list(map(str.encode, lower))
    carets = _each(str.isupper, map(itemgetter(0), words)) * key("^")
    plain = _each(crc32, encoded)
    cased = _each(crc32, encoded, carets.tolist())
    length = _each(len, lower)
    exact = _each(crc32, map(str.encode, written))
    return np.array(
        [kinds, exact, plain, cased, shapes, length.clip(max=14), *_affixes(lower, length)]
    )


def _each(function: Callable[..., int], *arguments: Iterable[object]) -> Ints:
    return np.fromiter(map(function, *arguments), np.int64)


def _kinds(words: list[str]) -> Ints:
    """Most words are lower-case or capitalised, and are spared the full test."""
    kinds = LOWER * _each(str.islower, words) + CAPITALISED * _each(str.istitle, words)
    others = np.flatnonzero(kinds * _each(str.isalpha, words) * (_each(len, words) > 1) == 0)
    rest = map(words.__getitem__, others.tolist())
    kinds[others] = [_PUNCTUATION.get(word) or _kind(word) for word in rest]
    return kinds


def _affixes(words: list[str], length: Ints) -> Iterator[Ints]:
    """Hashes of the first 3 and 5 characters, and of the last 2 and 4."""
    characters, ends = code_points("".join(words)), length.cumsum()
    for first, step, sizes in ((ends - length, 1, (3, 5)), (ends - 1, -1, (2, 4))):
        hashed = np.zeros(len(words), np.uint32)
        for size in range(1, sizes[-1] + 1):
            character = characters.take(first + step * (size - 1), mode="clip") * (length >= size)
            hashed = (hashed ^ character) * _FNV_PRIME
            if size in sizes:
                yield hashed


def _character_shape(sign: str) -> str:
    return "9" if sign.isdigit() else "A" if sign.isupper() else "a" if sign.isalpha() else sign


def _kind(word: str) -> int:
    if word.isalpha():
        if word.islower():
            return LOWER if len(word) > 1 else LETTER
        if word.isupper():
            if len(word) == 1:
                return INITIAL
            return ROMAN if _ROMAN.fullmatch(word) else SHORT_UPPER if len(word) < 4 else UPPER
        if word.istitle():
            return CAPITALISED
        return CASELESS if word.lower() == word else MIXED
    if word.isdecimal():
        if len(word) == 4 and 1450 <= int(word) < 2100:
            return YEAR
        return DIGIT + min(len(word), 4) - 1
    if _LINK.match(word):
        return LINK
    if all(unicodedata.category(character)[0] in "LM" for character in word):
        return _kind("".join(filter(str.isalpha, word)) or "\u02bb")
    return SIGN
