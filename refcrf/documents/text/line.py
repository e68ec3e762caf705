"""A line of text, with what its layout says."""

from typing import NamedTuple


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0
    after_blank: bool = False
    letter: str = ""
    """Of one of several works under one number."""
