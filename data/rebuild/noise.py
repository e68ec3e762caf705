"""The slips of typists and of OCR, made in labelled tokens."""

import random
import re
import unicodedata
from collections.abc import Callable
from itertools import groupby

from refcrf.core.tokens import NO_LABEL, Token
from refcrf.documents.rules import settings

_TITLES = ("article", "book", "booktitle", "journal", "unpublished")
_MISREAD = re.compile("rn|li|[015lIOSmecuntfhbаеосрнипшл]")
_READINGS = dict(
    pair.split(">")
    for pair in re.findall(
        r"\S+",
        "rn>m li>h 0>O 1>l 5>S l>1 I>l O>0 S>5 m>rn e>c c>e u>n n>u t>f f>t h>b b>h "
        "а>a е>e о>o с>c р>p н>и и>н п>н ш>щ л>п",
    )
)
_DASHES = ("-", "-", "–", "—", "‐", "‑", "−", "--")
_QUOTES = ('""', '""', "''", "“”", "””", "„“", "„”", "«»", "»«", "‘’", ("``", "''"), ("<<", ">>"))
_MISTYPED = {".": ",", ",": ".;", ":": ";.", ";": ",:"}

# A slip changes the list in place. It may leave texts that are empty, or no longer one token.
_Slip = Callable[[list[Token], random.Random], None]


def with_noise(tokens: tuple[Token, ...], chance: random.Random) -> tuple[Token, ...]:
    """About half of all references come back as they were, and most others with a slip or two."""
    if not tokens or chance.random() < 0.4:
        return tokens
    draft = list(tokens)
    for slip in chance.choices(_SLIPS, _WEIGHTS, k=chance.choice((1, 1, 1, 2, 2, 3, 5))):
        slip(draft, chance)
    if chance.random() < 0.02:
        draft = _with_literal_tags(draft, chance.choice(("i", "i", "em")))
    return _cut_again(draft) or tokens


def _cut_again(draft: list[Token]) -> tuple[Token, ...]:
    """Empty if two fields, or two parts of a name, have run together into one token."""
    text, owners = "", list[Token]()
    for token in draft:
        piece = token.text if token.space == "none" else f" {token.text}"
        text += piece
        owners += [token] * len(piece)
    tokens, last = list[Token](), None
    for found in settings().token.finditer(text):
        start, end = found.span()
        owner = owners[start]
        if owners[end - 1] is not owner and any(
            other is not owner
            and (other.begins or (other.label, other.part) != (owner.label, owner.part))
            for other in owners[start:end]
        ):
            return ()
        space = "space" if start and text[start - 1] == " " else "none"
        if not start or (found[0], space) != (owner.text, owner.space) or owner is last:
            begins = owner.begins and owner is not last
            space = space if tokens else draft[0].space
            tokens.append(owner._replace(text=found[0], space=space, begins=begins))
        else:
            tokens.append(owner)
        last = owner
    return tuple(tokens)


def _pick(draft: list[Token], chance: random.Random, test: Callable[[Token], object]) -> list[int]:
    """The place of one token that passes the test, if any does."""
    places = [index for index, token in enumerate(draft) if test(token)]
    return [chance.choice(places)] if places else []


def _between(draft: list[Token], index: int, text: str) -> Token:
    """A token to put before `index`. It is part of a field only in the middle of one."""
    if 0 < index < len(draft) and draft[index - 1].label == draft[index].label:
        before, after = draft[index - 1 : index + 1]
        if not after.begins or after.part:
            part = before.part if before.part == after.part and not after.begins else ""
            return Token(text, before.label, "", before.style, "none", part)
    return Token(text, NO_LABEL, space="none")


def _lose_space(draft: list[Token], chance: random.Random) -> None:
    after = chance.choice((".", ".", ",", ":", ".,:;", ")"))
    every = chance.random() < 0.3
    for index in range(1, len(draft)):
        if draft[index - 1].text in after and (every or chance.random() < 0.3):
            draft[index] = draft[index]._replace(space="none")


def _join_words(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: token.space != "none"):
        draft[index] = draft[index]._replace(space="none")


def _add_space(draft: list[Token], chance: random.Random) -> None:
    marks = chance.choice((",", ".", ":;", ":;", "-–", "-–", "()", ",.:;()"))
    share = chance.choice((0.3, 1))
    for index, token in enumerate(draft):
        if index and token.text in marks and chance.random() < share:
            for at in range(index, min(index + 1 + (token.text in "-–("), len(draft))):
                draft[at] = draft[at]._replace(space="space")


def _lose_stop(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: token.text in _MISTYPED):
        draft[index] = draft[index]._replace(text="" if index + 1 == len(draft) else " ")


def _mistype_stop(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: token.text in _MISTYPED):
        draft[index] = draft[index]._replace(text=chance.choice(_MISTYPED[draft[index].text]))


def _add_stop(draft: list[Token], chance: random.Random) -> None:
    ends = [i for i in range(1, len(draft)) if draft[i - 1].label not in (NO_LABEL, draft[i].label)]
    index = chance.choice([*ends, len(draft)])
    draft.insert(index, _between(draft, index, chance.choice("..,")))


def _other_dashes(draft: list[Token], chance: random.Random) -> None:
    dash = chance.choice(_DASHES)
    for index, token in enumerate(draft[1:], 1):
        if token.text in _DASHES and (token.space != "none" or draft[index - 1].text.isdigit()):
            draft[index] = token._replace(text=dash)


def _other_quotes(draft: list[Token], chance: random.Random) -> None:
    pair, apostrophe = chance.choice(_QUOTES), chance.choice("''’’´`")
    quotes = [index for index, token in enumerate(draft) if token.text in tuple('"“”„«»')]
    for index, token in enumerate(draft):
        if index in quotes:
            draft[index] = token._replace(text=pair[quotes.index(index) % 2])
        elif token.text in ("'", "’") and token.label != NO_LABEL:
            draft[index] = token._replace(text=apostrophe)


def _misread(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: _MISREAD.search(token.text)):
        text = draft[index].text
        found = chance.choice(list(_MISREAD.finditer(text)))
        misread = text[: found.start()] + _READINGS[found[0]] + text[found.end() :]
        draft[index] = draft[index]._replace(text=misread)


def _mistype_word(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: len(token.text) > 4 and token.text.isalpha()):
        text = draft[index].text
        at = chance.randrange(1, len(text) - 1)
        a, b = text[at], text[at + 1]
        typed = text[:at] + chance.choice((b + a, b, a + a + b)) + text[at + 2 :]
        draft[index] = draft[index]._replace(text=typed)


def _break_word(draft: list[Token], chance: random.Random) -> None:
    for index in _pick(draft, chance, lambda token: len(token.text) > 6):
        text = draft[index].text
        at = chance.randrange(2, len(text) - 2)
        gap = chance.choice(("- ", "- ", "-", "¬ ", " ")) if text.isalpha() else " "
        draft[index] = draft[index]._replace(text=text[:at] + gap + text[at:])


def _lose_accents(draft: list[Token], chance: random.Random) -> None:
    for index, token in enumerate(draft):
        if not token.text.isascii():
            bare = re.sub(
                "(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", token.text)
            )
            draft[index] = token._replace(text=unicodedata.normalize("NFC", bare))


def _other_case(draft: list[Token], chance: random.Random) -> None:
    case = chance.choice((str.upper, str.upper, str.lower, str.title))
    titles = [token.label for token in draft if token.label in _TITLES]
    target = chance.choice(titles) if titles and chance.random() < 0.5 else "surname"
    for index, token in enumerate(draft):
        if target in (token.label, token.part):
            draft[index] = token._replace(text=case(token.text))


def _shift_italics(draft: list[Token], chance: random.Random) -> None:
    edges = [i for i in range(1, len(draft)) if draft[i - 1].style != draft[i].style]
    if edges:
        edge = chance.choice(edges)
        source, target = chance.choice(((edge - 1, edge), (edge - 1, edge), (edge, edge - 1)))
        draft[target] = draft[target]._replace(style=draft[source].style)


def _with_literal_tags(draft: list[Token], tag: str) -> list[Token]:
    tagged, index = [], 0
    for italic, group in groupby(draft, lambda token: token.style == "italic"):
        run = list(group)
        start, index = index, index + len(run)
        if italic:
            opening = _between(draft, start, f"<{tag}>")._replace(space=run[0].space)
            run = [opening, run[0]._replace(space="none"), *run[1:]]
            run = [t._replace(style="") for t in (*run, _between(draft, index, f"</{tag}>"))]
        tagged += run
    return tagged


_RATES: dict[_Slip, int] = {
    _lose_space: 12,
    _join_words: 3,
    _add_space: 9,
    _lose_stop: 12,
    _mistype_stop: 7,
    _add_stop: 5,
    _other_dashes: 10,
    _other_quotes: 10,
    _misread: 5,
    _mistype_word: 4,
    _break_word: 5,
    _lose_accents: 5,
    _other_case: 4,
    _shift_italics: 12,
}
_SLIPS, _WEIGHTS = list(_RATES), list(_RATES.values())
