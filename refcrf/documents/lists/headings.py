"""The headings that announce a bibliography, and those of its parts."""

import re
from functools import cache

from refcrf.core import languages
from refcrf.core.text import UNSPACED

_LONGEST = 100
_SLIGHT = re.compile(rf"[^\W\d{UNSPACED}]{{1,3}}|\d+|[ivxl]+|.")


def is_list_heading(text: str) -> bool:
    """It has no other words than a heading's, so that "Literature review" announces nothing."""
    return _consists_of(text, "heading")


def is_subheading(text: str) -> bool:
    return _consists_of(text, "heading", "subheading", "abbreviations")


def names_a_part(text: str) -> bool:
    """As "Printed works on ferries" does."""
    return bool(_words("heading", "subheading").search(languages.fold(text)))


@cache
def _words(*kinds: str) -> re.Pattern[str]:
    return re.compile(languages.pattern(*kinds, fold=True))


def _consists_of(text: str, *kinds: str) -> bool:
    if len(text.strip()) > _LONGEST:
        return False
    # Chinese and Japanese headings are often spaced out.
    plain = re.sub(f"(?<=[{UNSPACED}]) ", "", languages.fold(text))
    rest, found = _words(*kinds).subn(" ", plain)
    return bool(found) and all(
        map(_SLIGHT.fullmatch, _words("heading-qualifier").sub(" ", rest).split())
    )
