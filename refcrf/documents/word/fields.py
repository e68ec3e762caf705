"""The citations that a reference manager has put into a manuscript, with their works."""

import json
import logging
from base64 import b64decode
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from refcrf.core.errors import located
from refcrf.core.text import counted
from refcrf.documents.word import citavi
from refcrf.documents.word.citavi import Json
from refcrf.documents.word.outline import Element, Outline, text_of

log = logging.getLogger("refcrf")

# lxml raises a SyntaxError.
_DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError, SyntaxError

# The rest is the author's own business, such as abstracts, notes and paths on a disk.
_PUBLIC = frozenset(
    "type title title-short shortTitle container-title container-title-short collection-title "  # noqa: SIM905
    "collection-number author editor translator container-author collection-editor director "
    "interviewer recipient reviewed-author authority issued accessed original-date original-title "
    "publisher publisher-place edition volume number-of-volumes issue page number number-of-pages "
    "genre medium section version event event-title event-place archive archive_collection "
    "archive_location DOI URL ISBN ISSN PMID PMCID language".split()
)


class Cite(NamedTuple):
    """One work of a citation."""

    key: str
    prefix: str
    suffix: str


class Field(NamedTuple):
    pieces: list[Element]
    cites: list[Cite]
    is_edited: bool
    """Its text is not known to be what the reference manager wrote."""

    @property
    def is_in_note(self) -> bool:
        return next(self.pieces[0].iterancestors("note"), None) is not None


def read_fields(outline: Outline) -> tuple[list[Field], dict[str, Json]]:
    """The fields that have text and data, and under each key its work as a CSL item."""
    codes = {code.get("id"): code for code in outline.fields}
    keys: dict[str, str] = {}
    fields, items, unread = [], dict[str, Json](), 0
    for pieces in _stretches(outline):
        cites, is_edited = dict[str, Cite](), True
        for name in dict.fromkeys(n for t in pieces for n in t.get("fields", "").split()):
            # A field whose end is lost would take in the paragraphs that follow it.
            if (code := codes.pop(name, None)) is None:
                continue
            try:
                data = _decoded(code)
                given = list(_works_in(data, code.get("format")))
                is_edited &= _printed(data).split() != text_of(pieces).split()
            except _DAMAGE:
                given, unread = [], unread + 1
            for identity, item, prefix, suffix in given:
                key = keys.setdefault(identity, f"field-{len(keys) + 1}")
                items.setdefault(key, {"id": key, **item})
                cites.setdefault(key, Cite(key, prefix, suffix))
        if cites:
            fields.append(Field(pieces, list(cites.values()), is_edited))
    if unread:
        cause = f"{counted(unread, 'citation field')} with damaged data, read as plain text"
        log.warning(located(outline.name, None, cause))
    return fields, items


def _stretches(outline: Outline) -> Iterator[list[Element]]:
    """The pieces of each outermost field, with any line break among them."""
    for paragraph in outline.root.xpath(".//p[t/@fields]"):
        runs = groupby(paragraph.findall("t"), lambda piece: piece.get("fields", "").split()[-1:])
        for name, group in runs:
            if name and text_of(texts := list(group)).strip():
                pieces = [texts[0]]
                while pieces[-1] is not texts[-1]:
                    pieces.append(pieces[-1].getnext())
                yield pieces


def _decoded(code: Element) -> Any:
    text = code.text or ""
    if code.get("encoding") == "base64":
        text = b64decode(f"{text}==", altchars=b"-_").decode("utf-8-sig")
    if code.get("format") == "citavi-xml":
        return citavi.from_xml(text)
    # LibreOffice puts a random word after the JSON.
    return json.JSONDecoder(strict=False).raw_decode(text)[0]


def _printed(data: Json) -> str:
    zotero, mendeley = (data.get(key) or {} for key in ("properties", "mendeley"))
    given = zotero.get("plainCitation") or mendeley.get("plainTextFormattedCitation")
    return str(given or data.get("Text", ""))


def _works_in(data: Json, form: str | None) -> Iterator[tuple[str, Json, str, str]]:
    """Each with what tells it from the others. An id does not: Mendeley's restart in each field."""
    for cite in data["citationItems"] if form == "csl" else citavi.citation_items(data):
        if item := {
            key: value for key, value in cite.get("itemData", {}).items() if key in _PUBLIC
        }:
            uris = cite.get("uris") or cite.get("uri") or [json.dumps(item, sort_keys=True)]
            prefix, suffix = (str(cite.get(key) or "").strip() for key in ("prefix", "suffix"))
            yield str(uris[0]), item, prefix, suffix
