"""Tells a plain list of references, XML, a Word file and a file of records apart."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import UNNAMED, decode_text, read_source
from refcrf.documents.text import lines

References = str | Iterable[str] | os.PathLike[str] | bytes
"""Text with one reference a line, a list of references, or a file of text, XML or Word."""

# A list from a web page may open with typography.
_OPENS_AS_XML = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*<(?!(?i:i|em|b|strong|su[pb]|scp)[\s>])"
    rb"(\?xml|!|([\w.-]+:)?[A-Za-z][\w.-]*[\s>].*</)",
    re.DOTALL,
)
_DECLARATION = re.compile(r"^\ufeff?(<\?xml[^>]*?encoding\s*=\s*['\"])[^'\"]*|^\ufeff")

SAVE_AS = "open it in Word or LibreOffice, and save it as .docx"
_ZIP, _OLE = b"PK\3\4", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_UNREADABLE = {
    _OLE: f"an old Word file (.doc) cannot be read; {SAVE_AS}",
    b"{\\rtf": f"RTF cannot be read; {SAVE_AS}",
    b"%PDF-": "a PDF cannot be read; ask for the .docx, or copy its references into a text file",
}
_SUFFIXES = {"json": "CSL-JSON", "bib": "BibTeX", "bibtex": "BibTeX", "ris": "RIS"}
# EndNote saves RIS and BibTeX as .txt, and standard input has no name.
_OPENINGS = {
    "CSL-JSON": re.compile(rb'\A\W{0,4}?\s*(?:\[\s*)?\{\s*"[^"\n]+"\s*:'),
    "BibTeX": re.compile(rb"(?m)^\W{0,4}?@[A-Za-z]+\s*[{(]\s*[^\s,]*\s*,?\s*[\w-]+\s*="),
    "RIS": re.compile(rb"(?:^|[\r\n])\W{0,4}?TY {1,2}- [A-Z]+\s"),
}
_OPENING_BYTES = 1 << 14


class Input(NamedTuple):
    name: str
    data: bytes
    """XML, or a Word file, which the pipeline converts as it reads."""
    was_text: bool


def as_xml(references: References, layout: str = "auto", name: str = "") -> Input:
    """`layout` is that of text, and `name` that of bytes. In a list, a string is one reference."""
    if isinstance(references, str):
        references = declared_as_utf8(references).encode(errors="replace")
    if not isinstance(references, bytes | os.PathLike):
        return Input(UNNAMED, lines.as_list_bibl(UNNAMED, references), True)
    given, data = read_source(references)
    name = name or given
    if is_word(name, data) or name.lower().endswith((".xml", ".tei")) or opens_as_xml(data):
        return Input(name, data, False)
    refuse_records(name, data)
    text = decode_text(name, data)
    return Input(name, lines.as_list_bibl(name, lines.split_lines(text), layout), True)


def is_word(name: str, data: bytes) -> bool:
    """Whether it should be a .docx. Other formats of word processors, and PDF, are refused."""
    if data.startswith(_OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        cause = "the file is encrypted; open it in Word, and save a copy without the password"
        raise RefcrfError(located(name, None, cause))
    for opening, cause in _UNREADABLE.items():
        if data.startswith(opening):
            raise RefcrfError(located(name, None, cause))
    return data.startswith(_ZIP) or (name.lower().endswith(".docx") and not opens_as_xml(data))


def format_of(name: str, data: bytes) -> str:
    """The name of its format, if it is a file of records."""
    opening = data[:_OPENING_BYTES].replace(b"\0", b"")
    if re.match(rb"[\s\xef\xbb\xbf\xfe\xff]*<", opening):
        return ""
    found = (kind for kind, pattern in _OPENINGS.items() if pattern.search(opening))
    return next(found, _SUFFIXES.get(name.lower().rpartition(".")[2], ""))


def refuse_records(name: str, data: bytes) -> None:
    if kind := format_of(name, data):
        cause = f"{kind} needs no labels; convert it with parse, or give it to --bibliography"
        raise RefcrfError(located(name, None, cause))


def opens_as_xml(data: bytes) -> bool:
    return _OPENS_AS_XML.match(data.replace(b"\0", b"")) is not None


def declared_as_utf8(xml: str) -> str:
    return _DECLARATION.sub(lambda start: f"{start[1]}UTF-8" if start[1] else "", xml)
