"""Tells whether a document seems to have a bibliography that is not yet bibl."""

import logging
import re

from refcrf.core.errors import located
from refcrf.documents.document import Document

_BLOCK = re.compile(r"<((?:[^\s<>:]+:)?(?:p|item|ab)) [^>]*>")
_ASIDE = re.compile(r"<((?:[^\s<>:]+:)?(?:teiHeader|note|bibl|table)) .*?</\1>", re.DOTALL)
_LONGEST = 3000


def warn_of_unmarked_list(document: Document) -> None:
    if lines := _unmarked_lines(document):
        subject = "1 paragraph looks" if len(lines) == 1 else f"{len(lines)} paragraphs look"
        element = "mixed-citation" if document.translation else "bibl"
        message = f"{subject} like a bibliography without <{element}>; --lists would label it"
        logging.getLogger("refcrf").warning(located(document.name, lines[0], message))


def _unmarked_lines(document: Document) -> list[int]:
    """The lines of its entries. Every run asks, so patterns spare most documents the survey."""
    if not _BLOCK.search(document.xml, document.xml.find("teiHeader>") + 1):
        return []
    blocks = _BLOCK.split(_ASIDE.sub("", document.xml))[2::2]
    texts = [re.sub("<[^>]*>", "", re.split(r"</(?:\w+:)?(?:p|item|ab)>", b)[0]) for b in blocks]
    dated = [text for text in texts if len(text) < _LONGEST and re.search(r"\d{4}", text)]
    if not dated:
        return []
    from refcrf.documents.lists.blocks import unmarked_entries
    from refcrf.documents.lists.likeness import CLEAR, likeness

    if all(likeness(text) < CLEAR for text in dated):
        return []
    return [unit.line for unit, spans in unmarked_entries(document) for _ in spans]
