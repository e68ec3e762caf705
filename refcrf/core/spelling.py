"""Words in a form that does not depend on case, accents or script."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA

from refcrf.core.text import is_unspaced

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\xad])+")
_ASCII_BREAKS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_SHORTEST_MISSPELT = 5
# What transliterations, and spellings without accents, disagree on.
_VARIANTS = {
    "shch": "s", "sch": "s", "sc": "s", "sh": "s", "tch": "c", "kh": "c", "ch": "c", "zh": "z",
    "ts": "c", "tz": "c", "ae": "a", "oe": "o", "ue": "u", "ff": "v", "w": "v", "y": "i", "j": "i",
    "h": "c", "x": "ks",
}  # fmt: skip
_DOUBLED = re.compile(r"(.)(?=\1)")
_VARIANT = re.compile("|".join(_VARIANTS))


@lru_cache(maxsize=1 << 16)
def key(text: str) -> str:
    """Lower-case ASCII. Chinese and Japanese stay, since many of their names sound alike."""
    letters = (
        letter if is_unspaced(letter) else anyascii(letter)
        for letter in unicodedata.normalize("NFKC", text)
    )
    return re.sub(r"[^\w&]|_", "", "".join(letters).lower())


def keys(text: str) -> list[str]:
    """The key of each word."""
    if text.isascii():
        return text.lower().encode().translate(_ASCII_BREAKS).decode().split()
    return list(filter(None, map(key, _WORD.findall(text))))


@lru_cache(maxsize=1 << 14)
def skeleton(word: str) -> str:
    """Of a key. Müller and Mueller have the same, and so have Чехов, Chekhov and Čechov."""
    return _DOUBLED.sub("", _VARIANT.sub(lambda found: _VARIANTS[found[0]], word))


def spelt_alike(one: str, other: str) -> bool:
    """Keys that are one slip apart, but not at the start, where micro differs from macro."""
    if one == other:
        return True
    is_long = max(len(one), len(other)) >= _SHORTEST_MISSPELT and (one + other).isalpha()
    return is_long and one[:2] == other[:2] and OSA.distance(one, other, score_cutoff=1) <= 1
