"""Which paragraphs of a manuscript are the entries of its bibliography."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from refcrf.documents.document import read_document
from refcrf.documents.lists.blocks import unmarked_entries
from refcrf.documents.lists.headings import is_list_heading
from refcrf.documents.lists.likeness import CLEAR, PLAUSIBLE, likeness, opens_with_person
from refcrf.documents.text.wrapping import goes_on, may_go_on
from refcrf.documents.word.outline import Element, Outline, pieces_between, text_of

_FULL_LINE = range(40, 140)
"""The characters that a line may hold where its author pressed Enter because it was full."""
_LONGEST_SUBHEADING = 60
_WORDS_OF_AN_ENTRY = range(5, 50)
_UNBROKEN = 0.8
"""The share of entries that follow another, where none has an annotation after it."""
_TAB = 720
_ADDRESS = re.compile(r"(?i)[<(\[]?(?:https?://|www\.|doi:? ?10\.|10\.\d{4,9}/)")
_LABEL = re.compile(r"\[[^\]]{1,20}\]|\(?\d{1,4}[.)]?")
_YEAR_FIRST = re.compile(r"\W?\d{4}[a-z]?\)?[.,:]?\s+\W?\w+\W+\w+\W+\w")


def mark_entries(outline: Outline) -> list[Element]:
    """Makes each entry one paragraph, and sets @entry on it."""
    _join_broken_entries(outline)
    tei, lines = outline.as_tei()
    for unit, spans in unmarked_entries(read_document(outline.name, tei)):
        if (paragraph := lines.get(unit.line)) is not None and not _is_in(paragraph, "contents"):
            paragraph.set("entry", "")
            _divide(paragraph, [unit.text[span.start : span.end] for span in spans])
    for paragraph in outline.root.xpath(".//p[t/@in = 'bibliography'][not(ancestor::note)]"):
        text = text_of(paragraph)
        # Authors write on before the field's end.
        is_prose = len(text.split()) > _WORDS_OF_AN_ENTRY.stop and likeness(text) < PLAUSIBLE
        if len(text.split()) > 2 and not (is_prose or _is_heading(paragraph)):
            paragraph.set("entry", "")
    for table in outline.root.xpath("table[row/cell/p/@entry]"):
        _unfold(table)
    _settle_by_neighbours([block for block in outline.root if text_of(block).strip()])
    return outline.root.findall(".//p[@entry]")


def _divide(paragraph: Element, entries: list[str]) -> None:
    for before, entry in pairwise(entries):
        text, pieces = text_of(paragraph), list(paragraph)
        start = text.find(entry[:30].replace("\u2028", " "), len(before))
        if start > 0:
            paragraph.addnext(paragraph := etree.Element("p", entry=""))
            paragraph.extend(pieces_between(pieces, start, len(text)))


def _unfold(table: Element) -> None:
    """Word's own numbered bibliography is a table, with each number in a cell of its own."""
    rows = [[p for p in row.iterfind("cell/p") if text_of(p).strip()] for row in table]
    pairs = [row for row in rows if row]
    if all(len(row) == 2 and _LABEL.fullmatch(text_of(row[0]).strip()) for row in pairs):
        for label, entry in pairs:
            _append(label, entry)
            label.set("entry", "")
            table.addprevious(label)
        table.clear()


def _settle_by_neighbours(blocks: list[Element]) -> None:
    """A list is set alike throughout, and what stands alone far from it is no part of it."""
    found = ["entry" in block.attrib for block in blocks]
    is_unbroken = sum(map(all, pairwise(found))) >= _UNBROKEN * sum(found) > 0
    for at, block in enumerate(blocks[1:], 1):
        text = text_of(block).strip()
        if found[at]:
            is_alone = is_unbroken and sum(found[at - 1 : at + 2]) == 1
            if is_alone and not (_is_heading(blocks[at - 1]) or _is_given(block)):
                del block.attrib["entry"]
        elif found[at - 1] and any(found[at + 1 : at + 2]) and not _is_heading(block):
            settings = {
                (p.get("role"), p.get("depth"), _indent(p)) for p in blocks[at - 1 : at + 2]
            }
            is_described = len(text.split()) in _WORDS_OF_AN_ENTRY and any(map(str.isdigit, text))
            if len(settings) == 1 and (is_described or block.get("label")):
                block.set("entry", "")


def _is_given(block: Element) -> bool:
    return block.get("role") == "bibliography" or _is_in(block, "bibliography")


def _is_in(paragraph: Element, field: str) -> bool:
    return any(piece.get("in") == field and text_of([piece]).strip() for piece in paragraph)


def _is_heading(paragraph: Element) -> bool:
    text = text_of(paragraph).strip()
    is_bold = all("bold" in t.get("rend", "") for t in paragraph if (t.text or "").strip())
    is_styled = "level" in paragraph.attrib or paragraph.get("role") == "heading"
    return is_styled or is_list_heading(text) or (is_bold and len(text) < _LONGEST_SUBHEADING)


def _join_broken_entries(outline: Outline) -> None:
    first = last = None
    for paragraph, is_listed in list(_in_lists(outline.root)):
        if not (is_listed and text_of(paragraph).strip()):
            first = None
        elif first is not None and last is not None and _continues(first, last, paragraph):
            last = text_of(paragraph).strip()
            _append(first, paragraph)
        else:
            first, last = paragraph, text_of(paragraph).strip()


def _in_lists(root: Element) -> Iterator[tuple[Element, bool]]:
    """Each block, and whether its field, its style or a heading puts it in a bibliography."""
    announced_level = 0
    for block in root:
        text, level = text_of(block).strip(), int(block.get("level", 0))
        if is_list_heading(text) and not _is_in(block, "contents"):
            announced_level = min(announced_level or 9, level or 9)
        elif level and level <= announced_level:
            announced_level = 0
        yield block, bool(announced_level or _is_given(block)) and not _is_heading(block)


def _continues(entry: Element, last_line: str, paragraph: Element) -> bool:
    line, so_far = text_of(paragraph).strip(), text_of(entry)
    if paragraph.get("label"):
        return False
    if _ADDRESS.match(line) and len(line.split()) <= 2:
        return True
    if "depth" in paragraph.attrib or len(last_line) not in _FULL_LINE:
        return False
    is_dated = bool(re.search(r"\d{4}", so_far))
    if is_dated and (_YEAR_FIRST.match(line) or likeness(line) >= CLEAR):
        return False
    if _indent(paragraph) > _indent(entry):
        return not (_YEAR_FIRST.match(line) and not goes_on(last_line, line))
    is_whole = is_dated and last_line.endswith(".")
    is_new = opens_with_person(line) and (is_dated or likeness(line) >= CLEAR)
    return may_go_on(last_line, line) and not (is_new or is_whole or last_line.endswith(":"))


def _indent(paragraph: Element) -> float:
    text = text_of(paragraph)
    typed = text[: len(text) - len(text.lstrip())]
    return float(paragraph.get("indent", 0)) + _TAB * (typed.count("\t") + len(typed) // 3)


def _append(entry: Element, paragraph: Element) -> None:
    """With one space between them, or none after a hyphen or inside an address."""
    kept, text = text_of(entry).rstrip(), text_of(paragraph)
    spaces = pieces_between(list(entry), len(kept), len(text_of(entry)))
    spaces += pieces_between(list(paragraph), 0, len(text) - len(text.lstrip()))
    for piece in spaces:
        if piece.tag in ("t", "lb"):
            piece.tag, piece.text = "space", None  # which the stylesheet passes over
    if not re.search(r"\w[-–]$|://\S*[/_=]$", text_of(entry)) or _ADDRESS.match(text_of(paragraph)):
        etree.SubElement(entry, "t").text = " "
    entry.extend(paragraph)
