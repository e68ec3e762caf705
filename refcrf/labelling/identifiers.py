"""Finds DOIs, ISBNs, ISSNs, arXiv numbers and URLs by their syntax."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from refcrf.survey import settings

_HINT = re.compile(r"://|www\.|10\.\d{4}|IS[BS]N|is[bs]n|ar[Xx]iv|97[89]-?\d|/\d{7}")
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
    attributes: dict[str, str]


def find_identifiers(text: str, at: int, end: int) -> Iterator[Identifier]:
    if not _HINT.search(text, at, end):
        return
    while found := _IDENTIFIER.search(text, at, end):
        group = str(found.lastgroup)
        start, at = found.span(group)
        if group != "link":
            yield Identifier("identifier", start, at, {"type": group.partition("_")[0]})
        elif (token := settings().token.match(text, start, end)) and token.end() > at:
            at = token.end()
            if _DOI.match(token[0]):
                yield Identifier("identifier", start, at, {"type": "DOI"})
            else:
                yield Identifier("ref", start, at, {"target": as_target(token[0])})


def as_target(link: str) -> str:
    """A URI that schemas accept, however the link is misspelt."""
    link = link.replace("\xad", "")
    scheme, _, rest = (link if "://" in link[:8] else f"http://{link}").partition("://")
    address, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest).partition("#")
    safe = "/?:@!$&'()*+,;=%"
    return f"{scheme.lower()}://{quote(address, safe)}{mark}{quote(fragment, safe)}"
