"""Which paragraphs of a manuscript are the entries of its bibliography."""

import re
from collections.abc import Iterator

from lxml import etree

from refcrf.documents.document import read_document
from refcrf.documents.lists.blocks import unmarked_entries
from refcrf.documents.lists.headings import is_list_heading
from refcrf.documents.lists.likeness import CLEAR, likeness, opens_with_person
from refcrf.documents.text.wrapping import goes_on, may_go_on
from refcrf.documents.word.outline import Element, Outline, text_of

_FULL_LINE = range(40, 140)
"""The characters that a line may hold where its author pressed Enter because it was full."""
_LONGEST_SUBHEADING = 60
_TAB = 720
_ADDRESS = re.compile(r"(?i)[<(\[]?(?:https?://|www\.|doi:? ?10\.|10\.\d{4,9}/)")
_YEAR_FIRST = re.compile(r"\W?\d{4}[a-z]?\)?[.,:]?\s+\W?\w+\W+\w+\W+\w")


def mark_entries(outline: Outline) -> list[Element]:
    """Sets @entry on each paragraph that is one entry, after joining those that are parts of one.

    A paragraph with several is left to the search that any TEI gets.
    """
    _join_broken_entries(outline)
    tei, lines = outline.as_tei()
    found = {
        lines[unit.line]: len(spans)
        for unit, spans in unmarked_entries(read_document(outline.name, tei))
        if unit.line in lines
    }
    for paragraph in outline.root.iter("p"):
        is_given = _is_in(paragraph, "bibliography") and not _is_heading(paragraph)
        is_entry = found.get(paragraph, is_given and len(text_of(paragraph).split()) > 2) == 1
        if is_entry and not _is_in(paragraph, "contents"):
            paragraph.set("entry", "")
    return outline.root.findall(".//p[@entry]")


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
        is_given = block.get("role") == "bibliography" or _is_in(block, "bibliography")
        yield block, bool(announced_level or is_given) and not _is_heading(block)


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
    for piece in reversed(entry.findall("t")):
        piece.text = (piece.text or "").rstrip()
        if piece.text:
            break
    for piece in paragraph.findall("t"):
        piece.text = (piece.text or "").lstrip()
        if piece.text:
            break
    if not re.search(r"\w[-–]$|://\S*[/_=]$", text_of(entry)) or _ADDRESS.match(text_of(paragraph)):
        etree.SubElement(entry, "t").text = " "
    entry.extend(paragraph)
