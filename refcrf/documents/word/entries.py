"""Which paragraphs of a manuscript are the entries of its bibliography."""

import re
from itertools import groupby, pairwise

from lxml import etree

from refcrf.documents.document import read_document
from refcrf.documents.lists.blocks import unmarked_entries
from refcrf.documents.lists.likeness import PLAUSIBLE, likeness
from refcrf.documents.word.appearance import indent, is_given, is_heading, is_in
from refcrf.documents.word.breaks import append, divide_at_line_breaks, join_broken_entries
from refcrf.documents.word.outline import Element, Outline, pieces_between, text_of

_WORDS_OF_AN_ENTRY = range(5, 50)
_UNBROKEN = 0.8
"""The share of entries that follow another, where none has an annotation after it."""
_MOST_MISSED = 3
"""In a row, between two entries."""
_LABEL = re.compile(r"\[[^\]]{1,20}\]|\(?\d{1,4}[.)]?")


def mark_entries(outline: Outline) -> list[Element]:
    """Makes each entry one paragraph, and sets @entry on it."""
    divide_at_line_breaks(outline)
    join_broken_entries(outline)
    tei, lines = outline.as_tei()
    for unit, spans in unmarked_entries(read_document(outline.name, tei)):
        if (paragraph := lines.get(unit.line)) is not None and not is_in(paragraph, "contents"):
            paragraph.set("entry", "")
            _divide(paragraph, [unit.text[span.start : span.end] for span in spans])
    given = outline.root.xpath(".//p[t/@in = 'bibliography'][not(ancestor::note)]")
    given = [paragraph for paragraph in given if text_of(paragraph).strip()]
    # Such as Zotero's notice that automatic updates are disabled.
    is_notice = len(given) == 1 and not any(map(str.isdigit, text_of(given[0])))
    for paragraph in () if is_notice else given:
        text = text_of(paragraph)
        # Authors write on before the field's end.
        is_prose = len(text.split()) > _WORDS_OF_AN_ENTRY.stop and likeness(text) < PLAUSIBLE
        if len(text.split()) > 2 and not (is_prose or is_heading(paragraph)):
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
            append(label, entry)
            label.set("entry", "")
            table.addprevious(label)
        table.clear()


def _settle_by_neighbours(blocks: list[Element]) -> None:
    """A list is set alike throughout, and what stands alone far from it is no part of it."""
    found = ["entry" in block.attrib for block in blocks]
    is_unbroken = sum(map(all, pairwise(found))) >= _UNBROKEN * sum(found) > 0
    runs = [list(run) for _, run in groupby(blocks, lambda block: "entry" in block.attrib)]
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        if "entry" in run[0].attrib or len(run) > (_MOST_MISSED if is_unbroken else 1):
            continue
        is_alike = len({_setting(block) for block in (before[-1], *run, after[0])}) == 1
        if is_alike and all(_is_missed(block, is_unbroken) for block in run):
            for block in run:
                block.set("entry", "")
    for at, block in enumerate(blocks[1:], 1) if is_unbroken else ():
        is_alone = not any("entry" in b.attrib for b in blocks[at - 1 : at + 2 : 2])
        if is_alone and not (is_heading(blocks[at - 1]) or is_given(block)):
            block.attrib.pop("entry", "")


def _setting(block: Element) -> object:
    return block.get("role"), block.get("depth"), indent(block)


def _is_missed(block: Element, is_unbroken: bool) -> bool:
    """Of one between two entries. If the list has annotations, a long one may be such."""
    text = text_of(block).strip()
    words = len(text.split())
    is_long = is_unbroken and words >= _WORDS_OF_AN_ENTRY.stop and likeness(text[-150:]) > 0
    is_described = (words in _WORDS_OF_AN_ENTRY or is_long) and any(map(str.isdigit, text))
    return not is_heading(block) and (is_described or bool(block.get("label")))
