"""Writes into a manuscript's outline the links that its fields and cross-references give."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby

from lxml import etree

from refcrf.core.citation import Citation
from refcrf.core.work import Work
from refcrf.documents.survey import units
from refcrf.documents.word.fields import Field, read_fields
from refcrf.documents.word.outline import Element, Outline, pieces_between, text_of
from refcrf.export.formats import written
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.references import references_of_units
from refcrf.works.citation_fields import entries_of, names_another, parts_of
from refcrf.works.describing import Describer
from refcrf.works.ids import give_ids
from refcrf.works.libraries.csl import work_of
from refcrf.works.resolver import Index

_LONGEST_LOCATOR = 40
_RANGE = re.compile(r"\d[\])]?\s?[-–—−]\s?[\[(]?\d")


def link_fields(annotator: Annotator, outline: Outline) -> None:
    """What these leave open, such as a work that is not listed, is linked or reported as in TEI."""
    fields, items = read_fields(outline)
    links = list(_links_to_entries(outline))
    if not (fields or links):
        return
    works = {key: work_of(item) for key, item in items.items()}
    writer = _Writer(outline, works, items, _entries(annotator, outline))
    # In a style with notes, no field stands in the text.
    is_note_style = 2 * sum(field.is_in_note for field in fields) > len(fields)
    if not (writer.has_list or is_note_style):
        writer.list_apart()
    for field in fields:
        writer.cite(field, "bibl" if is_note_style and field.is_in_note else "ref")
    for pieces, entry in links:
        if not any("citation" in piece.attrib for piece in pieces):
            writer.mark(pieces, "ref", [entry.attrib["id"]])


def _entries(annotator: Annotator, outline: Outline) -> dict[Work, Element]:
    """Each gets the id that --link would give it."""
    tei, lines = outline.as_tei()
    document, describer = annotator.read(outline.name, tei), Describer()
    references = references_of_units(annotator, document, list(units(document, "fields")))
    entries = {describer.describe(one).said: lines[one.line] for one in references}
    give_ids(entries, ())
    for work, paragraph in entries.items():
        paragraph.set("id", work.id)
    return entries


def _links_to_entries(outline: Outline) -> Iterator[tuple[list[Element], Element]]:
    """EndNote's links, and Word's cross-references. One in "[3–5]" leads to only one work."""
    entries = {
        mark.get("name"): mark.getparent() for mark in outline.root.xpath(".//p[@entry]/bookmark")
    }
    for paragraph in outline.root.xpath(".//p[not(@entry)][t/@bookmark]") if entries else ():
        ranges, end = [found.span() for found in _RANGE.finditer(text_of(paragraph))], 0
        for name, group in groupby(paragraph, lambda piece: piece.get("bookmark")):
            text, start = text_of(pieces := list(group)), end
            end += len(text)
            is_in_range = any(first < end and start < last for first, last in ranges)
            if name in entries and text.strip() and not is_in_range:
                yield pieces, entries[name]


class _Writer:
    def __init__(
        self,
        outline: Outline,
        works: Mapping[str, Work],
        items: Mapping[str, object],
        entries: Mapping[Work, Element],
    ) -> None:
        self.root, self.works, self.has_list = outline.root, works, bool(entries)
        self.items = {works[key]: item for key, item in items.items()}
        self.numbers, self.taken = count(), [entry.id for entry in entries]
        self.ids: dict[Work, str] = {}
        """For each work of a field, the element that its citations point to."""
        # Of an entry that stands twice, the first counts.
        self.index = Index({entry.text: entry for entry in reversed(list(entries))}.values())
        self.listed = entries_of(works.values(), self.index)
        for work, entry in self.listed.items():
            self.ids[work] = entry.id
            if "item" not in entries[entry].attrib:
                entries[entry].set("item", self._stored(work))

    def _stored(self, work: Work) -> str:
        item = etree.SubElement(self.root, "item", id=work.id)
        # Escapes keep out the characters that XML cannot hold.
        text = json.dumps(self.items[work], ensure_ascii=False)
        item.text = re.sub("[\ud800-\udfff\ufffe\uffff]", "", text)
        return f"#{work.id}"

    def _name(self, work: Work) -> None:
        named = replace(work)
        give_ids([named], self.taken)
        self.taken.append(self.ids.setdefault(work, named.id))

    def list_apart(self) -> None:
        """Where the text cites by fields and no list is printed yet, their works are the list."""
        for work in self.works.values():
            self._name(work)
        named = (replace(work, id=self.ids[work]) for work in self.works.values())
        listed = written([Citation(work, index=at) for at, work in enumerate(named)], "biblstruct")
        self.root.extend(etree.fromstring(listed.encode()).findall(".//{*}biblStruct"))

    def cite(self, field: Field, element: str) -> None:
        text, works = text_of(field.pieces), [self.works[cite.key] for cite in field.cites]
        parts = parts_of(text, works)
        if element == "ref" and not (parts and all(work for _, _, work in parts)):
            self._cite(field, (0, len(text)), element, works)
            return
        for start, end, work in parts:
            self._cite(field, (start, end), element, [work] if work else [])

    def _cite(
        self, field: Field, span: tuple[int, int], element: str, works: Sequence[Work]
    ) -> None:
        pieces = pieces_between(
            field.pieces, *_trimmed(field, *span, is_reference=element == "bibl")
        )
        if not pieces:
            return
        entry = self.listed.get(works[0]) if works else None
        is_doubtful = field.is_edited and len(works) == 1
        if is_doubtful and names_another(text_of(pieces), entry, self.index):
            return
        if all(work in self.ids for work in works):
            self.mark(pieces, element, [self.ids[work] for work in works])
        elif element == "bibl":  # the first citation of a work that is not listed
            self._name(works[0])
            self.mark(pieces, element, [])
            pieces[0].attrib.update({"id": self.ids[works[0]], "item": self._stored(works[0])})

    def mark(self, pieces: list[Element], element: str, ids: list[str]) -> None:
        number = str(next(self.numbers))
        for piece in pieces:
            piece.set("citation", number)
        pieces[0].set("element", element)
        pieces[0].set("target", " ".join(f"#{name}" for name in dict.fromkeys(ids)))


def _trimmed(field: Field, start: int, end: int, *, is_reference: bool) -> tuple[int, int]:
    """Without the brackets and the author's own words that the field takes in."""
    whole = text_of(field.pieces)
    if bracketed := re.fullmatch(r"\s*[(\[]([^\[\]()]*)[)\]]\.?\s*", whole):
        start, end = max(start, bracketed.start(1)), min(end, bracketed.end(1))
    text = whole[start:end].strip().removesuffix(";")
    for cite in field.cites:
        prefix, suffix = (
            re.sub("</?[a-z][^<>]*>", "", words) for words in (cite.prefix, cite.suffix)
        )
        if text.casefold().startswith(prefix.casefold()):
            text = text[len(prefix) :].lstrip()
        if len(suffix) > _LONGEST_LOCATOR and (at := text.find(suffix.strip(" .,;"))) > 0:
            text = text[:at].rstrip(" ,;")
    # The stop that ends a note is not the reference's, unless it ends "Ibid." or "ff." too.
    if is_reference and re.search(r"(?:[\d)\]/]|\w{5})\.$", text):
        text = text[:-1]
    start = whole.index(text, start)
    return start, start + len(text)
