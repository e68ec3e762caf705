"""What can be said of a word from its spelling alone. Stored models depend on every line."""

import re
import unicodedata
from functools import lru_cache
from zlib import crc32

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
        OPEN_SQUARE: "[<{", CLOSE_SQUARE: "]>}", OPEN_QUOTE: "«„‹‘‚「『《〈", CLOSE_QUOTE: "»”›」』》〉",
        QUOTE: '"“', APOSTROPHE: "'’`", HYPHEN: "-‐‑\xad", DASH: "–—‒―−_", SLASH: "/",
        AMPERSAND: "&", QUESTION: "?!؟", DEGREE: "°#",
    }.items()
    for character in characters
} | {"...": ELLIPSIS}  # fmt: skip
_ROMAN = re.compile(r"(?=..)C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_LINK = re.compile(r"[Hh]ttps?://|ftp://|www\.|10\.[0-9]{4,9}/")
_REPEATS = re.compile(r"(.)\1+")

ATTRIBUTES = (
    "kind", "written", "word", "cased", "shape", "length", "prefix", "stem", "suffix", "ending",
)  # fmt: skip


def key(text: str) -> int:
    return crc32(text.encode())


def normalise(word: str) -> str:
    return (
        word if word.isascii() else unicodedata.normalize("NFKC", word.replace("\xad", "")) or word
    )


def cased_key(word: str) -> int:
    """Paris and PARIS share a key; paris has another."""
    return key(("^" if word[0].isupper() else "") + word.casefold())


@lru_cache(maxsize=1 << 15)
def describe(written: str) -> tuple[int, ...]:
    """One number for each of ATTRIBUTES."""
    word = normalise(written)
    kind = shape = _PUNCTUATION.get(word) or _kind(word)
    if kind == SIGN:
        # The markup tokenisation leaves punctuation on its word.
        signs = (
            "9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in word
        )
        shape = key(_REPEATS.sub(r"\1", "".join(signs)))
        word = word.strip('.,;:()[]«»“”"') or word
    elif kind == LINK:
        word = word[:4]
    elif kind == YEAR:
        word = f"{word[:2]}00"
    low = word.casefold()
    affixes = key(low[:3]), key(low[:5]), key(low[-2:]), key(low[-4:])
    return kind, key(written), key(low), cased_key(word), shape, min(len(word), 14), *affixes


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
