"""One paragraph for each entry, wherever its author pressed Enter or Shift+Enter."""

import re
from collections.abc import Iterator

from lxml import etree

from refcrf.core.identifiers import LINK_START
from refcrf.core.years import PRINTED, YEAR
from refcrf.documents.lists.headings import is_list_heading
from refcrf.documents.lists.likeness import CLEAR, PLAUSIBLE, likeness, opens_with_person
from refcrf.documents.text.wrapping import goes_on, may_go_on
from refcrf.documents.word.appearance import indent, is_given, is_heading, is_in
from refcrf.documents.word.outline import Element, Outline, pieces_between, text_of

_FULL_LINE = range(40, 140)
"""The characters that a line may hold where its author pressed Enter because it was full."""
_ADDRESS = re.compile(rf"[<(\[]?(?i:(?:doi:? ?)?(?:{LINK_START.pattern}))")
_NUMBERED = re.compile(r"(?:\[\d{1,4}\]|\d{1,3}[.)])\s+\D")
_YEAR_FIRST = re.compile(rf"\W?{PRINTED}[a-z]?\)?[.,:]?\s+\W?\w+\W+\w+\W+\w")


def divide_at_line_breaks(outline: Outline) -> None:
    for paragraph in outline.root.xpath("p[lb]"):
        _free_heading(paragraph)
    for paragraph, is_listed in list(_in_lists(outline.root)):
        entry, is_after_blank = "", False
        for first, line in _lines(paragraph) if is_listed and paragraph.tag == "p" else ():
            if entry and line and _is_next_entry(entry, line, is_after_blank=is_after_blank):
                _start_paragraph(first)
                entry = ""
            entry, is_after_blank = f"{entry} {line}".strip(), not line


def _lines(paragraph: Element) -> list[tuple[Element, str]]:
    """The first piece and the text of each. Any but the first starts with its line break."""
    lines: list[list[Element]] = []
    for piece in paragraph:
        if piece.tag == "lb" or not lines:
            lines.append([])
        lines[-1].append(piece)
    return [(pieces[0], text_of(pieces).strip()) for pieces in lines]


def _free_heading(paragraph: Element) -> None:
    """A heading that shares a paragraph with an entry would announce no list."""
    lines = [line for line in _lines(paragraph) if line[1]]
    if len(lines) > 1 and is_list_heading(lines[0][1]) and likeness(lines[1][1]) >= PLAUSIBLE:
        _start_paragraph(lines[1][0])


def _is_next_entry(entry: str, line: str, *, is_after_blank: bool) -> bool:
    is_whole = bool(YEAR.search(entry)) and entry.endswith(".") and bool(YEAR.search(line))
    is_counted = bool(_NUMBERED.match(entry) and _NUMBERED.match(line))
    return (is_after_blank or is_whole or is_counted) and likeness(line) >= PLAUSIBLE


def _start_paragraph(first: Element) -> None:
    (old,) = first.xpath("..")
    old.addnext(new := etree.Element("p", indent=old.get("indent", "0")))
    if is_given(old):
        new.set("role", "bibliography")
    new.extend([first, *first.itersiblings()])


def join_broken_entries(outline: Outline) -> None:
    first = last = None
    for paragraph, is_listed in list(_in_lists(outline.root)):
        if not (is_listed and text_of(paragraph).strip()):
            first = None
        elif first is not None and last is not None and _continues(first, last, paragraph):
            last = text_of(paragraph).strip()
            append(first, paragraph)
        else:
            first, last = paragraph, text_of(paragraph).strip()


def _in_lists(root: Element) -> Iterator[tuple[Element, bool]]:
    """Each block, and whether its field, its style or a heading puts it in a bibliography."""
    announced_level = 0
    for block in root:
        text, level = text_of(block).strip(), int(block.get("level", 0))
        if is_list_heading(text) and not is_in(block, "contents"):
            announced_level = min(announced_level or 9, level or 9)
        elif level and level <= announced_level:
            announced_level = 0
        yield block, bool(announced_level or is_given(block)) and not is_heading(block)


def _continues(entry: Element, last_line: str, paragraph: Element) -> bool:
    line, so_far = text_of(paragraph).strip(), text_of(entry)
    if paragraph.get("label"):
        return False
    if _ADDRESS.match(line) and len(line.split()) <= 2:
        return True
    if "depth" in paragraph.attrib or len(last_line) not in _FULL_LINE:
        return False
    is_dated = bool(YEAR.search(so_far))
    if is_dated and (_YEAR_FIRST.match(line) or likeness(line) >= CLEAR):
        return False
    if indent(paragraph) > indent(entry):
        return not (_YEAR_FIRST.match(line) and not goes_on(last_line, line))
    is_whole = is_dated and last_line.endswith(".")
    is_new = opens_with_person(line) and (is_dated or likeness(line) >= CLEAR)
    return may_go_on(last_line, line) and not (is_new or is_whole or last_line.endswith(":"))


def append(entry: Element, paragraph: Element) -> None:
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
