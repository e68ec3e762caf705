"""Finds where the DOIs, URLs and other identifiers of each passage start and end."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from refcrf.core.identifiers import (
    HINTS,
    IDENTIFIER,
    INVISIBLE,
    as_target,
    doi_of,
    link_goes_on,
    unbroken,
)
from refcrf.core.spans import Attributes
from refcrf.core.years import PRINTED
from refcrf.documents.rules import settings
from refcrf.tagging.passages import Passages

# The SICI form has brackets that end any other link: 49:8<693::AID-ASI4>3.0.CO;2-0.
_SICI_END = re.compile(r"[.:;]*(?:<[^\s<>]*>|\[[^\s\[\]]*\])\d\.\d\.[A-Za-z]{2};\s?\d(?:-[\w#])?")
# After a line's end, a DOI goes on if it cannot have ended, or if what follows is no word, no
# year or date, and no other link.
_GOES_ON = re.compile(
    r"(?<=[-_])\s+(?=\w)|(?<=/)\s+(?=\S*\d)"
    rf"|\.\s+(?!{PRINTED}[a-z]?(?:[-–/]\d+)*[.,;:)]*(?!\S)"
    r"|\d\d?\.\d\d?\.\d{4}|[1-9]\d{0,2}\s"
    r"|10\.\d{4}|www\.|pp?\.)(?=[a-z0-9][a-z0-9._-]*(?<![._-])[.,;)]*(?!\S))(?=\S*\d)"
)
_NEXT_WORD = re.compile(r"[.?_-]?\s+(\S+)")
_ANY_PREFIX = "10.0000/"
_LONGEST_LINK = 5000


class Identifier(NamedTuple):
    label: str
    start: int
    end: int
    attributes: Attributes


def find_identifiers(passages: Passages, links_as_refs: bool) -> Iterator[Identifier]:
    """With `links_as_refs`, a DOI that is written as a URL is a ref too."""
    text = INVISIBLE.sub("", passages.text)
    # For each invisible character, its place in the text that lacks them all.
    gaps = [found.start() - at for at, found in enumerate(INVISIBLE.finditer(passages.text))]
    offsets = passages.offsets - np.searchsorted(np.add(gaps, range(len(gaps))), passages.offsets)
    hinted = [found.start() for hint in HINTS for found in re.finditer(hint, text)]
    for unit in sorted(set(offsets.searchsorted(hinted, side="right").tolist())):
        for found in _identifiers(
            text, offsets.item(unit - 1), offsets.item(unit) - 1, links_as_refs
        ):
            yield found._replace(
                start=found.start + bisect_right(gaps, found.start),
                end=found.end + bisect_left(gaps, found.end),
            )


def _identifiers(text: str, at: int, end: int, links_as_refs: bool) -> Iterator[Identifier]:
    while found := IDENTIFIER.search(text, at, end):
        group = str(found.lastgroup)
        start, at = found.span(group)
        if group not in ("link", "doi"):
            yield Identifier("identifier", start, at, (("type", group.partition("_")[0]),))
            continue
        after = _doi_end(text, at, end) if group == "doi" else _url_end(text, start, at, end)
        if after > at:
            at, link = after, unbroken(text[start:after])
            if doi_of(link) and not (links_as_refs and link.startswith("http")):
                yield Identifier("identifier", start, at, (("type", "DOI"),))
            else:
                yield Identifier("ref", start, at, (("target", as_target(link)),))


def _link_end(text: str, at: int, end: int) -> int:
    """Where the tokeniser would end a link that has come as far as `at`."""
    token = settings().token.match(_ANY_PREFIX + text[at : min(end, at + _LONGEST_LINK)])
    return at + max(0, token.end() - len(_ANY_PREFIX)) if token else at


def _url_end(text: str, start: int, at: int, end: int) -> int:
    after = _link_end(text, at, end)
    while (gap := _NEXT_WORD.match(text, after, end)) and after - start < _LONGEST_LINK:
        if not link_goes_on(unbroken(text[start : gap.start(1)]), gap[1]):
            break
        if (rest := _link_end(text, gap.start(1), end)) == gap.start(1):
            break
        after = rest
    return after


def _doi_end(text: str, at: int, end: int) -> int:
    after = _link_end(text, at, end)
    if after > at and (gap := _GOES_ON.match(text, after, end)):
        rest = _link_end(text, gap.end(), end)
        after = rest if rest > gap.end() else after
    return sici.end() if (sici := _SICI_END.match(text, after, end)) else after
