"""The characters that an absent DTD would most likely define: those of the ISO entity sets."""

import unicodedata
from functools import cache
from html.entities import html5

_GREEK_STEMS = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK_ACCENTS = {"": "", "ac": "\u0301", "di": "\u0308", "dia": "\u0308\u0301"}


def character_named(name: str) -> str | None:
    """HTML has all those sets but the Greek ones. A bold letter is read as the plain one."""
    return html5.get(f"{name.removeprefix('b.')};") or _greek().get(name)


@cache
def _greek() -> dict[str, str]:
    letters = {stem: chr(ord("α") + at) for at, stem in enumerate(_GREEK_STEMS.split())}
    letters |= {stem.upper(): letter.upper() for stem, letter in letters.items()}
    return {
        f"{stem}{ending}gr": unicodedata.normalize("NFC", letter + accent)
        for stem, letter in letters.items()
        for ending, accent in _GREEK_ACCENTS.items()
    }
