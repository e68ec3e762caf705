"""Finds DOIs, ISBNs, ISSNs, arXiv numbers and URLs by their syntax."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from refcrf.core.spans import Attributes
from refcrf.documents.rules import settings
from refcrf.tagging.passages import Passages

# One of these is in every identifier. Each opens with plain text, so it is found quickly.
_HINTS = (
    "://",
    r"www\.",
    r"10\.\s?\d{4}",
    "S[BS]N",
    "s[bs]n",
    "r[Xx]iv",
    r"97[89]\D?\d",
    r"/\d{7}",
)
_HYPHEN = "[-‐‑–]"
_RESOLVER = r"(?i:(?:https?://\s?(?:dx\.\s?|www\.)?|www\.)doi\.\s?org/\s?)?"
_IDENTIFIER = re.compile(
    rf"(?<![^\W_])(?:(?P<doi>{_RESOLVER}10\.\s?[0-9]{{4,9}}\s?/\s?)"
    r"|(?P<link>[Hh]ttps?://|ftp://|www\.)"
    rf"|(?i:e?ISBN)(?:-1[03])?[\s:.]*(?P<ISBN>(?:97[89][-‐‑– ]?)?(?:\d[-‐‑– ]?){{9}}[\dXx])(?!\d)"
    rf"|(?P<ISBN_bare>97[89](?:{_HYPHEN}?\d){{10}})(?!\d)"
    rf"|(?i:e?ISSN)[\s:.]*(?P<ISSN>\d{{4}}{_HYPHEN}?\d{{3}}[\dXx])(?!\d)"
    r"|(?i:arXiv)[\s:]*(?P<arXiv>\d{4}\.\d{4,5}(?:v\d+)?)(?!\d)"
    r"|(?P<arXiv_old>[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/[901]\d[01]\d{4}(?:v\d+)?)(?!\d))"
)
_DOI = re.compile(r"(?i)(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.\d{4,9}(?:/|%2F)")
# Publishers put these into links, so that a line may break there.
_INVISIBLE = re.compile("[\xad\u200b-\u200d\u2060\ufeff]")
# The SICI form has brackets that end any other link: 49:8<693::AID-ASI4>3.0.CO;2-0.
_SICI_END = re.compile(r"[.:;]*(?:<[^\s<>]*>|\[[^\s\[\]]*\])\d\.\d\.[A-Za-z]{2};\s?\d(?:-[\w#])?")
# After a line's end, a DOI goes on if it cannot have ended, or if what follows is no word, no
# year or date, and no other link.
_GOES_ON = re.compile(
    r"(?<=[-_])\s+(?=\w)|(?<=/)\s+(?=\S*\d)"
    r"|\.\s+(?!(?:1[5-9]|20)\d\d[a-z]?(?:[-–/]\d+)*[.,;:)]*(?!\S)|\d\d?\.\d\d?\.\d{4}|[1-9]\d{0,2}\s"
    r"|10\.\d{4}|www\.|pp?\.)(?=[a-z0-9][a-z0-9._-]*(?<![._-])[.,;)]*(?!\S))(?=\S*\d)"
)
_ANY_PREFIX = "10.0000/"
_LONGEST_LINK = 5000


class Identifier(NamedTuple):
    label: str
    start: int
    end: int
    attributes: Attributes


def find_identifiers(passages: Passages, links_as_refs: bool) -> Iterator[Identifier]:
    """With `links_as_refs`, a DOI that is written as a URL is a ref too."""
    text = _INVISIBLE.sub("", passages.text)
    # For each invisible character, its place in the text that lacks them all.
    gaps = [found.start() - at for at, found in enumerate(_INVISIBLE.finditer(passages.text))]
    offsets = passages.offsets - np.searchsorted(np.add(gaps, range(len(gaps))), passages.offsets)
    hinted = [found.start() for hint in _HINTS for found in re.finditer(hint, text)]
    for unit in sorted(set(offsets.searchsorted(hinted, side="right").tolist())):
        for found in _identifiers(
            text, offsets.item(unit - 1), offsets.item(unit) - 1, links_as_refs
        ):
            yield found._replace(
                start=found.start + bisect_right(gaps, found.start),
                end=found.end + bisect_left(gaps, found.end),
            )


def _identifiers(text: str, at: int, end: int, links_as_refs: bool) -> Iterator[Identifier]:
    while found := _IDENTIFIER.search(text, at, end):
        group = str(found.lastgroup)
        start, at = found.span(group)
        if group not in ("link", "doi"):
            yield Identifier("identifier", start, at, (("type", group.partition("_")[0]),))
            continue
        after = _doi_end(text, at, end) if group == "doi" else _link_end(text, at, end)
        if after > at:
            at, link = after, unbroken(text[start:after])
            if _DOI.match(link) and not (links_as_refs and link.startswith("http")):
                yield Identifier("identifier", start, at, (("type", "DOI"),))
            else:
                yield Identifier("ref", start, at, (("target", _as_target(link)),))


def _link_end(text: str, at: int, end: int) -> int:
    """Where the tokeniser would end a link that has come as far as `at`."""
    token = settings().token.match(_ANY_PREFIX + text[at : min(end, at + _LONGEST_LINK)])
    return at + max(0, token.end() - len(_ANY_PREFIX)) if token else at


def _doi_end(text: str, at: int, end: int) -> int:
    after = _link_end(text, at, end)
    if after > at and (gap := _GOES_ON.match(text, after, end)):
        rest = _link_end(text, gap.end(), end)
        after = rest if rest > gap.end() else after
    return sici.end() if (sici := _SICI_END.match(text, after, end)) else after


def unbroken(link: str) -> str:
    """A DOI or a URL without the spaces that typesetting put in it."""
    return "".join(_INVISIBLE.sub("", link).split())


def _as_target(link: str) -> str:
    """A URI that schemas accept, however the link is misspelt."""
    scheme, _, rest = (link if "://" in link[:8] else f"http://{link}").partition("://")
    address, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest).partition("#")
    safe = "/?:@!$&'()*+,;=%"
    return f"{scheme.lower()}://{quote(address, safe)}{mark}{quote(fragment, safe)}"
