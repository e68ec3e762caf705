"""What a paragraph's style, field and indent say of it."""

from refcrf.documents.lists.headings import is_list_heading
from refcrf.documents.word.outline import Element, text_of

_LONGEST_SUBHEADING = 60
_TAB = 720


def is_given(block: Element) -> bool:
    return block.get("role") == "bibliography" or is_in(block, "bibliography")


def is_in(paragraph: Element, field: str) -> bool:
    return any(piece.get("in") == field and text_of([piece]).strip() for piece in paragraph)


def is_heading(paragraph: Element) -> bool:
    text = text_of(paragraph).strip()
    is_bold = all("bold" in t.get("rend", "") for t in paragraph if (t.text or "").strip())
    is_styled = "level" in paragraph.attrib or paragraph.get("role") == "heading"
    return is_styled or is_list_heading(text) or (is_bold and len(text) < _LONGEST_SUBHEADING)


def indent(paragraph: Element) -> float:
    text = text_of(paragraph)
    typed = text[: len(text) - len(text.lstrip())]
    return float(paragraph.get("indent", 0)) + _TAB * (typed.count("\t") + len(typed) // 3)
