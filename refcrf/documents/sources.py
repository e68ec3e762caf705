"""Tells a plain list of references from TEI, and gives either as XML."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from refcrf.core.files import UNNAMED, decode_text, read_source
from refcrf.documents.text import lines

References = str | Iterable[str] | os.PathLike[str] | bytes
"""Text with one reference a line, a list of references, or a file of text or TEI."""

# A list from a web page may open with typography.
_OPENS_AS_XML = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*<(?!(?i:i|em|b|strong|su[pb]|scp)[\s>])"
    rb"(\?xml|!|([\w.-]+:)?[A-Za-z][\w.-]*[\s>].*</)",
    re.DOTALL,
)
_DECLARATION = re.compile(r"^\ufeff?(<\?xml[^>]*?encoding\s*=\s*['\"])[^'\"]*|^\ufeff")


class Input(NamedTuple):
    name: str
    data: bytes
    was_text: bool


def as_xml(references: References, layout: str = "auto") -> Input:
    """`layout` is that of text. In a list, each string is one reference."""
    if isinstance(references, str):
        references = declared_as_utf8(references).encode(errors="replace")
    if not isinstance(references, bytes | os.PathLike):
        return Input(UNNAMED, lines.as_list_bibl(UNNAMED, references), True)
    name, data = read_source(references)
    if name.lower().endswith((".xml", ".tei")) or opens_as_xml(data):
        return Input(name, data, False)
    text = decode_text(name, data)
    return Input(name, lines.as_list_bibl(name, lines.split_lines(text), layout), True)


def opens_as_xml(data: bytes) -> bool:
    return _OPENS_AS_XML.match(data.replace(b"\0", b"")) is not None


def declared_as_utf8(xml: str) -> str:
    return _DECLARATION.sub(lambda start: f"{start[1]}UTF-8" if start[1] else "", xml)
