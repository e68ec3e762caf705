"""Reads what a marked style prints, as words that know which variable they came from."""

import html
import re
from dataclasses import dataclass

from anyascii import anyascii

from refcrf.core.tokens import NO_LABEL
from refcrf.documents.rules import settings

_DATES = ("issued", "accessed", "original-date")
_TYPOGRAPHY = {
    "<i>": "italic",
    "<em>": "italic",
    "<b>": "bold",
    "<sup>": "sup",
    '<span style="font-variant:small-caps;">': "smallcaps",
}
_TYPE_CODE = re.compile(r"(?<=\[)[A-Z]{1,2}(/OL)?(?=\])")  # as in GB/T 7714
_JUNK = re.compile(
    r"\(\W{0,2}\)|\[\W{0,2}\]|[,;:] ?[,;:]|[,;:] \.|[,:]$|\. [.:,]|\([,.;:]|[,;:] ?\)|^[.,;:)]"
)


class UnsureError(Exception):
    """The text is junk, or cannot be labelled for sure. The message says why."""


@dataclass(eq=False)
class Word:
    text: str
    space: str
    style: str
    mark: str
    """The variable or name part that printed it; empty for the style's own words."""
    span: int
    """Tells one printing of a mark from the next."""
    label: str = NO_LABEL
    part: str = ""
    begins: bool = False
    again: bool = False
    """Begins a name that the reference has printed before."""


def phrase(text: str) -> str:
    return " ".join(w for w in settings().token.findall(text.casefold()) if w[0].isalnum())


def read_words(printed: str) -> list[Word]:
    printed = _TYPE_CODE.sub(r"<x remark>\g<0></x>", printed)
    text, settings_of, stack = "", list[tuple[str, str, int]](), [("", "", 0)]
    for number, piece in enumerate(re.split("(<[^>]*>)", printed)):
        style, mark, span = stack[-1]
        if piece.startswith("</"):
            stack.pop()
        elif piece == "<x date-part>":
            stack.append((style, mark.removesuffix("?"), number))
        elif piece.startswith("<x "):
            # Only the parts of a date are known to belong to it.
            stack.append((style, piece[3:-1] + "?" * (piece[3:-1] in _DATES), number))
        elif piece.startswith("<"):
            stack.append(("" if "normal" in piece else _TYPOGRAPHY.get(piece, style), mark, span))
        else:
            text += (plain := html.unescape(piece))
            settings_of += [(style, "" if mark.endswith("?") else mark, span)] * len(plain)
    if junk := _JUNK.search(" ".join(text.split())):
        raise UnsureError(f"junk: {junk[0]}")
    found = []
    for token in settings().token.finditer(text):
        style, mark, span = settings_of[token.end() - 1]
        first = settings_of[token.start()][1]
        if first != mark and (first or mark != "DOI"):
            raise UnsureError("two fields in one token")
        space = "space" if text[token.start() - 1 : token.start()].isspace() else "none"
        found.append(Word(token[0], space, style, mark, span))
    return found


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", anyascii(text.casefold()).lower())
