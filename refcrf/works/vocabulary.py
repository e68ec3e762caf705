"""The tables of vocabulary.xsl, and the forms of text that its patterns match."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from refcrf.core.resources import XSLT
from refcrf.documents.document import empty_document
from refcrf.documents.saxon import run_stylesheet

_ACCENTS = re.compile("[\u0300-\u036f\xad]+")


class RecordType(NamedTuple):
    name: str
    csl: str
    bibtex: str
    ris: str
    jats: str
    also: str = ""
    genre: str = ""


@cache
def _tables() -> Any:
    return json.loads(run_stylesheet(XSLT / "export/survey-vocabulary.xsl", empty_document()))


@cache
def pattern(name: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(_tables()["patterns"][name], flags)


@cache
def record_types() -> dict[str, RecordType]:
    return {row["name"]: RecordType(**row) for row in _tables()["types"]}


@cache
def types_by_csl_name() -> dict[str, RecordType]:
    return {row.csl: row for row in record_types().values()}


@cache
def _type_names() -> dict[str, str]:
    return {
        alias: row.name
        for row in reversed(record_types().values())
        for alias in (row.name.lower(), row.csl, *row.also.split())
    }


def type_named(name: str) -> str:
    """The type that a reference's own `type` stands for, if any."""
    return _type_names().get(name.lower(), "")


def edition_type(kind: str) -> str:
    """The `type` of the relatedItem for a kind of other edition."""
    return str(_tables()["editions"][kind])


def found(name: str, text: str) -> str:
    """What the first group of a pattern matches."""
    match = pattern(name).search(text)
    return match[match.lastindex or 0] if match else ""


def has_word(text: str) -> bool:
    return text[:1].isalpha() or pattern("word").search(text.replace("\xad", "")) is not None


def tidy(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip(" ")
    return " ".join(text.replace("\xad", "").split())


def trimmed(text: str) -> str:
    """Editors sometimes leave a separator inside a field."""
    return tidy(text).strip(",;: ")


def words(text: str) -> list[str]:
    """Lower case, without accents or punctuation."""
    text = text.lower()
    if text.isascii():
        return text.encode().translate(_ascii_breaks()).decode().split()
    return pattern("word").findall(_ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@cache
def _ascii_breaks() -> bytes:
    return bytes(code if has_word(chr(code)) else ord(" ") for code in range(256))


def spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=8192)  # the text between fields recurs
def gap_has(name: str, gap: str) -> bool:
    """Whether the words between two fields match a pattern."""
    return pattern(name).search(spaced(gap)) is not None
