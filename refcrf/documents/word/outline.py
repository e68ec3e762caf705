"""A manuscript between the two stylesheets: paragraphs of pieces of text. read.xsl describes it."""

import re
from copy import deepcopy
from pathlib import PurePath
from textwrap import shorten

from lxml import etree

from refcrf.core.files import UNNAMED
from refcrf.core.resources import XSLT
from refcrf.core.text import printable
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.word.package import Package
from refcrf.documents.word.paragraph import Paragraph

Element = etree._Element

_LONGEST_HEADING = 30
_PLACE = re.compile(r"^<\?place (\d+)\?>", re.MULTILINE)


class Outline:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.package = name, Package(name, data)
        xml = self.package.transformed(XSLT / "word/read.xsl")
        self.root = etree.fromstring(xml.encode(), etree.XMLParser(huge_tree=True))
        self.fields = self.root.findall("field")
        etree.strip_elements(self.root, "field")
        if name != UNNAMED:
            self.root.set("file", printable(PurePath(name).stem))

    def as_tei(self) -> tuple[bytes, dict[int, Element]]:
        """The TEI, and for each of its lines the paragraph whose text stands there."""
        paragraphs = list(self.root.iter("p"))
        for number, paragraph in enumerate(paragraphs):
            paragraph.set("place", str(number))
        xml = run_stylesheet(XSLT / "word/tei.xsl", etree.tostring(self.root, encoding="unicode"))
        xml = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
        places = enumerate(map(_PLACE.match, xml.split("\n")), 1)
        lines = {line: paragraphs[int(place[1])] for line, place in places if place}
        return _PLACE.sub("", xml).encode(), lines


def paragraphs_of(lines: dict[int, Element]) -> dict[int, Paragraph]:
    paragraphs, heading = {}, ""
    for line, paragraph in lines.items():
        if (note := next(paragraph.iterancestors("note"), None)) is not None:
            where = f"{note.get('place')}note {note.get('n')}"
        elif "level" in paragraph.attrib and "entry" not in paragraph.attrib:
            where = heading = shorten(text_of(paragraph), _LONGEST_HEADING, placeholder=" …")
        else:
            where = "bibliography" if "entry" in paragraph.attrib else heading or "text"
        texts = paragraph.iterfind("t[@n]")
        pieces = [(int(t.attrib["n"]), int(t.get("from", 0)), t.text or "") for t in texts]
        paragraphs[line] = Paragraph(where, pieces, note is not None)
    return paragraphs


def text_of(pieces: Element | list[Element]) -> str:
    """Of a paragraph, without its notes; or of some pieces."""
    return "".join(" " if piece.tag == "lb" else piece.text or "" for piece in pieces)


def pieces_between(pieces: list[Element], start: int, end: int) -> list[Element]:
    """Those that hold this stretch of their text. They are cut to fit, in the list too.

    The second half of a piece gets @from, its offset in the w:t element.
    """
    first = _cut(pieces, start)
    return pieces[first : _cut(pieces, end)]


def _cut(pieces: list[Element], offset: int) -> int:
    for at, piece in enumerate(pieces):
        if offset <= 0:
            return at
        if offset < len(text := text_of([piece])):
            rest = deepcopy(piece)
            piece.text, rest.text = text[:offset], text[offset:]
            rest.set("from", str(int(piece.get("from", 0)) + offset))
            piece.addnext(rest)
            pieces.insert(at + 1, rest)
            return at + 1
        offset -= len(text)
    return len(pieces)
