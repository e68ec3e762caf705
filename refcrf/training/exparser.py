"""Turns Exparser's text files, one tagged reference a line, into XML for its stylesheet."""

import re

from refcrf.core.files import decode_text
from refcrf.documents.document import escape_text

_TAG = re.compile(
    "(</?(?:author|surname|given-names|editor|year|title|article-title|source|volume|issue"
    "|fpage|lpage|publisher|url|identifier|other)>)"
)
_ATTRIBUTES = re.compile(r'(<[a-z-]+) [a-z]+="[^"<>]*">')


def exparser_as_xml(name: str, data: bytes) -> bytes:
    """Each reference stays on its line, so messages can point at it."""
    lines = [
        _reference(line) if line.strip() else "" for line in decode_text(name, data).split("\n")
    ]
    return ("<exparser>" + "\n".join(lines) + "</exparser>").encode()


def _reference(line: str) -> str:
    pieces = _TAG.split(re.sub("[\x00-\x1f]", " ", _ATTRIBUTES.sub(r"\1>", line)))
    pieces[::2] = [escape_text(text.replace("&amp;", "&")) for text in pieces[::2]]
    # Tags that do not nest cannot be trusted. Without them the line is reported as unlabelled.
    return f"<bibl>{''.join(pieces if _nest(pieces[1::2]) else pieces[::2])}</bibl>"


def _nest(tags: list[str]) -> bool:
    open_tags: list[str] = []
    for tag in tags:
        if not tag.startswith("</"):
            open_tags.append(tag)
        elif not open_tags or open_tags.pop() != tag.replace("/", ""):
            return False
    return not open_tags
