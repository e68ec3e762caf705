"""A labelled token."""

from collections.abc import Iterable
from typing import NamedTuple

NO_LABEL = "nolabel"


class Token(NamedTuple):
    text: str
    label: str
    chain: str = ""
    style: str = ""
    space: str = "space"
    part: str = ""
    begins: bool = False


def join_tokens(tokens: Iterable[Token]) -> str:
    return "".join(t.text if t.space == "none" else f" {t.text}" for t in tokens).strip()
