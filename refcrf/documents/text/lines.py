"""A plain list of references as TEI."""

import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import pairwise
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import NOT_PLAIN_TEXT
from refcrf.documents.document import TEI_NAMESPACE, escape_text
from refcrf.documents.lists.numbering import without_markers
from refcrf.documents.lists.parts import parts_of
from refcrf.documents.text.layout import entry_lines
from refcrf.documents.text.wrapping import Line

# The typography that Crossref and web pages leave in text.
_RENDITIONS = {
    "i": "italic", "em": "italic", "b": "bold", "strong": "bold", "scp": "smallcaps",
    "sup": "superscript", "sub": "subscript",
}  # fmt: skip
_TAG = re.compile(rf"(</?(?:{'|'.join(_RENDITIONS)})(?: [\w-]+=[^<>]*)?>)", re.IGNORECASE)
_ENTITY = re.compile(r"&(\w+;)")
_BREAKS = re.compile("[\t\n\r\v\f\x1a\x85\u2028\u2029]+")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1d\ud800-\udfff\ufffe\uffff]")
_WORD_HYPHENS = str.maketrans({"\x1e": "\u2011", "\x1f": "\xad"})
_OTHER_FORMATS = ("PK\x03\x04", "{\\rtf", "%PDF")

_HEAD = (
    f'<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="{TEI_NAMESPACE}">\n'
    "<teiHeader><fileDesc><titleStmt><title>Bibliography</title></titleStmt>"
    "<publicationStmt><p>Unpublished.</p></publicationStmt>"
    "<sourceDesc><p>Converted by refcrf.</p></sourceDesc></fileDesc></teiHeader>\n"
    "<text><body><listBibl>\n"
)
_TAIL = "</listBibl></body></text>\n</TEI>\n"


class Entry(NamedTuple):
    line: int
    number: str
    xml: str
    """The content of its bibl."""


def split_lines(text: str) -> list[str]:
    """Word's manual line break (a vertical tab) stays inside its reference."""
    return re.split("\r\n|[\r\n\u2029]", text)


def entries(name: str, lines: Iterable[str], layout: str = "lines") -> list[Entry]:
    found = list(_read(name, lines))
    if layout != "lines":
        found = list(_one_each(entry_lines(name, found, is_wrapped=layout == "wrapped")))
    split = without_markers([line.text for line in found])
    return [
        Entry(line.number, number + line.letter, xml)
        for line, (number, text) in zip(found, split, strict=True)
        if (xml := _as_xml(_BREAKS.sub(" ", text).strip()))
    ]


def _one_each(lines: list[Line]) -> Iterator[Line]:
    """Each of the works under one number gets that number, and its own letter."""
    for line, following in pairwise([*lines, Line(0, "")]):
        number = ""
        for start, end, letter in parts_of(line.text, following.text):
            text = line.text[start:end]
            if letter:
                before, _, text = text.partition(f"{letter})")
                number = before.removesuffix("(") or number
                text = number + text.lstrip()
            yield line._replace(text=text, letter=letter)


def as_list_bibl(name: str, lines: Iterable[str], layout: str = "lines") -> bytes:
    """Each reference stays on its first line, so that messages can point at it."""
    elements, at = [], 1
    for line, number, xml in entries(name, lines, layout):
        numbered = f' n="{number}"' if number else ""
        elements.append("\n" * (line - at) + f"<bibl{numbered}>{xml}</bibl>")
        at = line
    return f'<listBibl xmlns="{TEI_NAMESPACE}">{"".join(elements)}</listBibl>'.encode()


def as_document(list_bibl: bytes) -> str:
    elements = list_bibl.decode().partition(">")[2].removesuffix("</listBibl>")
    lines = elements.replace("</bibl><bibl", "</bibl>\n<bibl").split("\n")
    return _HEAD + "".join(f"{line}\n" for line in lines if line) + _TAIL


def _read(name: str, lines: Iterable[str]) -> Iterator[Line]:
    after_blank = False
    for number, line in enumerate(lines, 1):
        after_blank |= line.startswith("\f") and line.strip().isdigit()  # a page's number
        line = line.lstrip("\ufeff\f").translate(_WORD_HYPHENS)
        text = line.strip()
        if _NOT_TEXT.search(text) or text.startswith(_OTHER_FORMATS):
            raise RefcrfError(located(name, number, NOT_PLAIN_TEXT))
        if text:
            yield Line(number, text, len(line[: line.index(text[0])].expandtabs()), after_blank)
        after_blank = not text


def _as_xml(text: str) -> str:
    """Tags that pair up are typography. Anything else stays text."""
    if "</" not in text:
        return escape_text(text)
    pieces = _TAG.split(text)
    tags: dict[int, str] = {}
    opened: list[tuple[str, int]] = []
    for at in range(1, len(pieces), 2):
        name = pieces[at].strip("</>").split()[0].lower()
        if not pieces[at].startswith("</"):
            opened.append((name, at))
        elif opened and opened[-1][0] == name:
            tags |= {opened.pop()[1]: f'<hi rend="{_RENDITIONS[name]}">', at: "</hi>"}
    if tags:  # it is HTML, then, and so are its entities
        pieces = [_ENTITY.sub(lambda found: html5.get(found[1], found[0]), p) for p in pieces]
    return "".join(tags.get(at) or escape_text(piece) for at, piece in enumerate(pieces))
