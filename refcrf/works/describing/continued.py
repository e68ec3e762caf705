"""Entries that run over two paragraphs, and so are marked as two references."""

import re
from collections.abc import Iterable
from dataclasses import replace

from refcrf.core import languages
from refcrf.core.labels import ANY_TITLES
from refcrf.core.reference import Reference, Style, moved
from refcrf.core.years import YEAR
from refcrf.works.describing import Structure

_NAMES = {"author", "editor"}
_TITLES = set(ANY_TITLES)
_IMPRINT = {"place", "publisher"}


def with_whole_entries(references: Iterable[Reference]) -> list[Reference]:
    """The second half of such an entry is added to the first, and left out."""
    whole: list[Reference] = []
    for reference in references:
        if whole and _goes_on(whole[-1], reference):
            reference = _joined(whole.pop(), reference)
        whole.append(reference)
    return whole


def _goes_on(first: Reference, second: Reference) -> bool:
    if first.note or second.note or "n" in second.attributes or not second.text[:1].isalnum():
        return False
    ours, theirs = ({field.label for field in one.fields} for one in (first, second))
    if isinstance(first, Structure) or isinstance(second, Structure) or "author" in theirs:
        return False
    if not ours & _TITLES or YEAR.search(first.text) or not YEAR.search(second.text):
        return False
    last_word = re.search(r"(?<= )[^\W\dA-Z]+$", first.text)
    slight = languages.folded("article", "preposition", "conjunction", "in")
    is_cut = first.text[-1] in ",:" or bool(last_word and languages.fold(last_word[0]) in slight)
    is_imprint = bool(theirs & _IMPRINT) and not theirs & (_TITLES | _NAMES) and not ours & _IMPRINT
    return is_cut or is_imprint


def _joined(first: Reference, second: Reference) -> Reference:
    by = len(first.text) + 1
    styles = (Style(style, start + by, end + by) for style, start, end in second.typography)
    return replace(
        first,
        text=f"{first.text} {second.text}",
        fields=(*first.fields, *(moved(field, by) for field in second.fields)),
        typography=(*first.typography, *styles),
        links=(*first.links, *second.links),
    )
