"""Expands the patterns of a styles file into labelled tokens.

{name}        one entry of the language's list `name`, itself a pattern
{=name}       the same, but chosen once for the whole reference; {=name#2} is a second choice
{'name}       one entry as plain text; {^name} in capitals; {.name} and {-name} as initials
{#1-40}       a number
[label:text]  text with a label, a name part, a style, or `person`
<a|b|>        one of the alternatives
"""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from refcrf.core.errors import RefcrfError
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.documents.rules import settings
from refcrf.tagging.batch import STYLES
from refcrf.training.recipe.stock import Stock

_PARTS = ("surname", "forename", "namelink", "genname", "orgname", "original")
_SYNTAX = re.compile(r"\\(.)|\{([=^'.#-]?)([^{}]+)\}|\[([a-z-]+):|([]<|>])|([^][\\{<|>]+)")


class _Piece(NamedTuple):
    kind: str
    text: str
    branches: tuple[tuple["_Piece", ...], ...] = ()


@cache
def _parsed(pattern: str) -> tuple[_Piece, ...]:
    def branches(found: Iterator[re.Match[str]]) -> tuple[tuple[_Piece, ...], ...]:
        read: list[list[_Piece]] = [[]]
        for match in found:
            escaped, mode, name, mark, sign, text = match.groups()
            if sign in ("]", ">"):
                break
            if sign == "|":
                read.append([])
            elif mark or sign:
                read[-1].append(_Piece("group", mark or "", branches(found)))
            else:
                read[-1].append(_Piece(mode, name) if name else _Piece("text", escaped or text))
        return tuple(map(tuple, read))

    return branches(_SYNTAX.finditer(pattern))[0]


class _Setting(NamedTuple):
    label: str = NO_LABEL
    part: str = ""
    style: str = ""
    unit: object = None
    """The person, or the reference in a note, that the text belongs to."""


class Compositor:
    """Sets one reference, or one note."""

    def __init__(self, stocks: list[Stock], chance: random.Random, scheme: str) -> None:
        """Lists are looked up in the stocks in order."""
        self.stocks, self.chance, self.scheme = stocks, chance, scheme
        self.chosen: dict[str, str] = {}
        self.characters: list[_Setting] = []
        self.text = ""

    def compose(self, pattern: str) -> tuple[Token, ...]:
        self.expand(_parsed(pattern), _Setting())
        tokens, begun = [], set[object]([None])
        for found in settings().token.finditer(self.text):
            label, part, style, unit = self.characters[found.start()]
            space = "space" if self.text[found.start() - 1].isspace() else "none"
            begins = unit not in begun and found[0][0].isalnum()
            begun |= {unit} if begins else set()
            tokens.append(Token(found[0], label, "", style, space, part, begins))
        return trimmed(tokens)

    def entry(self, name: str) -> str:
        for stock in self.stocks:
            if stock.lists.get(name):
                return self.chance.choice(stock.lists[name])
        raise RefcrfError(f"the styles file has no list called {name}")

    def expand(self, pieces: tuple[_Piece, ...], setting: _Setting) -> None:
        for kind, text, branches in pieces:
            if kind == "group":
                self.expand(self.chance.choice(branches), self.marked(setting, text))
            elif kind == "":
                self.expand(_parsed(self.entry(text)), setting)
            elif kind == "=":
                self.expand(
                    _parsed(self.chosen.setdefault(text, self.entry(text.partition("#")[0]))),
                    setting,
                )
            else:
                self.write(self.plain(kind, text), setting)

    def plain(self, kind: str, text: str) -> str:
        if kind == "text":
            return text
        if kind == "#":
            return str(self.chance.randint(*map(int, text.split("-"))))
        entry = self.entry(text)
        if kind == ".":
            return re.sub(r"(\w)\w*", r"\1.", entry)
        if kind == "-":
            return "".join(filter(str.isupper, entry))
        return entry.upper() if kind == "^" else entry

    def marked(self, setting: _Setting, mark: str) -> _Setting:
        if mark in STYLES:
            return setting._replace(style=mark)
        if self.scheme == "notes":
            return setting._replace(label=mark, unit=object()) if mark == "bibl" else setting
        if mark == "person":
            return setting._replace(unit=object())
        if mark in _PARTS:
            return setting._replace(part=mark)
        return setting._replace(label=mark) if mark not in ("", "bibl") else setting

    def write(self, text: str, setting: _Setting) -> None:
        if text[:1] == "." and self.text.endswith((".", "?", "!")):
            text = text[1:]
        self.text += text
        self.characters += [setting] * len(text)


def trimmed(tokens: list[Token]) -> tuple[Token, ...]:
    """As in the rules, a field runs from its first word to its last."""
    for order in (range(len(tokens)), reversed(range(len(tokens)))):
        inside = NO_LABEL
        for index in order:
            token = tokens[index]
            if token.text[0].isalnum():
                inside = token.label
            elif token.label != inside:
                tokens[index] = token._replace(label=NO_LABEL, part="")
                inside = NO_LABEL
    return tuple(tokens)
