"""Small tests on text, and the wording of counts."""

import re

Range = tuple[int, int]
"""The start and the end of some characters."""

UNSPACED = "\u3005-\u9fff"
"""For a character class: Chinese and Japanese, which put no spaces between words."""

_WORD_CHARACTER = re.compile(r"[^\W_]")


def has_word(text: str) -> bool:
    """It has a letter or a figure."""
    return text[:1].isalnum() or _WORD_CHARACTER.search(text) is not None


def tidy(text: str) -> str:
    """With single spaces, and without soft hyphens."""
    if text.isprintable() and "  " not in text:
        return text.strip(" ")
    return " ".join(text.replace("\xad", "").split())


def is_unspaced(character: str) -> bool:
    return UNSPACED[0] <= character <= UNSPACED[-1]


def printable(file: str) -> str:
    """A file's name may have characters that XML cannot."""
    return "".join(filter(str.isprintable, file))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
