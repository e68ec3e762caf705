"""Finds DOIs, ISBNs, ISSNs, arXiv numbers and URLs by their syntax."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from refcrf.reference.passages import Passages
from refcrf.reference.spans import Attributes
from refcrf.tei.survey import settings

# One of these is in every identifier. Each opens with plain text, so it is found quickly.
_HINTS = ("://", r"www\.", r"10\.\d{4}", "S[BS]N", "s[bs]n", "r[Xx]iv", r"97[89]\D?\d", r"/\d{7}")
_HYPHEN = "[-‐‑–]"
_IDENTIFIER = re.compile(
    r"(?<![^\W_])(?:(?P<link>[Hh]ttps?://|ftp://|www\.|10\.[0-9]{4,9}/)"
    rf"|(?i:e?ISBN)(?:-1[03])?[\s:.]*(?P<ISBN>(?:97[89][-‐‑– ]?)?(?:\d[-‐‑– ]?){{9}}[\dXx])(?!\d)"
    rf"|(?P<ISBN_bare>97[89](?:{_HYPHEN}?\d){{10}})(?!\d)"
    rf"|(?i:e?ISSN)[\s:.]*(?P<ISSN>\d{{4}}{_HYPHEN}?\d{{3}}[\dXx])(?!\d)"
    r"|(?i:arXiv)[\s:]*(?P<arXiv>\d{4}\.\d{4,5}(?:v\d+)?)(?!\d)"
    r"|(?P<arXiv_old>[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/[901]\d[01]\d{4}(?:v\d+)?)(?!\d))"
)
_DOI = re.compile(r"(?i)(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.\d{4,9}(?:/|%2F)")


class Identifier(NamedTuple):
    label: str
    start: int
    end: int
    attributes: Attributes


def find_identifiers(passages: Passages, links_as_refs: bool) -> Iterator[Identifier]:
    """With `links_as_refs`, a DOI that is written as a URL is a ref too."""
    text, offsets = passages.text, passages.offsets.tolist()
    hinted = [found.start() for hint in _HINTS for found in re.finditer(hint, text)]
    for unit in sorted(set(passages.unit_of(np.array(hinted, int)).tolist())):
        at, end = offsets[unit], offsets[unit + 1] - 1
        while found := _IDENTIFIER.search(text, at, end):
            group = str(found.lastgroup)
            start, at = found.span(group)
            if group != "link":
                yield Identifier("identifier", start, at, (("type", group.partition("_")[0]),))
            elif (token := settings().token.match(text, start, end)) and token.end() > at:
                at = token.end()
                if _DOI.match(token[0]) and not (links_as_refs and token[0].startswith("http")):
                    yield Identifier("identifier", start, at, (("type", "DOI"),))
                else:
                    yield Identifier("ref", start, at, (("target", _as_target(token[0])),))


def _as_target(link: str) -> str:
    """A URI that schemas accept, however the link is misspelt."""
    link = link.replace("\xad", "")
    scheme, _, rest = (link if "://" in link[:8] else f"http://{link}").partition("://")
    address, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest).partition("#")
    safe = "/?:@!$&'()*+,;=%"
    return f"{scheme.lower()}://{quote(address, safe)}{mark}{quote(fragment, safe)}"
