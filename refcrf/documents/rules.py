"""The tables of the stylesheets: what a label is written as, and what TEI allows around it."""

import re
from functools import cache
from typing import NamedTuple

from refcrf.core.resources import XSLT
from refcrf.documents.document import Document, Vocabulary, empty_document
from refcrf.documents.saxon import run_stylesheet


class Writing(NamedTuple):
    """A row of the table in write-back.xsl, which explains each column."""

    element: str
    attribute: str
    value: str
    otherwise: str = ""
    inner: str = ""
    never: str = ""
    in_phrase: bool = True
    vital: bool = False
    alone: bool = False


class HouseSchema(NamedTuple):
    location: str
    without: list[str]
    encloses: list[str]
    enters: list[str]
    unlinked: list[str]


class Settings(NamedTuple):
    token: re.Pattern[str]
    longest: int
    cue_words: int
    limited: list[str]
    optional_attributes: list[str]
    checked: str
    lasting_attributes: list[str]
    field_elements: list[str]
    writings: dict[str, Writing]
    wrappable: set[str]
    containers: dict[str, str]
    house_schemas: list[HouseSchema]
    vocabularies: list[Vocabulary]


def _table(document: Document, subject: str) -> list[list[str]]:
    printed = run_stylesheet(XSLT / "survey/survey.xsl", document, {"survey": subject})
    return [line.split("\t") for line in printed.split("\n") if line]


@cache
def settings() -> Settings:
    pattern, limits, editing, *lines = _table(empty_document(), "settings")
    elements = [values for kind, *values in lines if kind == "element"]
    return Settings(
        re.compile(pattern[1]),
        int(limits[1]),
        int(limits[2]),
        limits[3].split(),
        limits[4].split(),
        editing[1],
        editing[2].split(),
        editing[3].split(),
        {
            label: Writing._make([*values[:6], *(value == "true" for value in values[6:])])
            for kind, label, *values in lines
            if kind == "write"
        },
        {name for name, wrappable, _ in elements if wrappable == "true"},
        {name: holds for name, _, holds in elements},
        [HouseSchema(row[1], *map(str.split, row[2:])) for row in lines if row[0] == "schema"],
        [Vocabulary(*row[1:]) for row in lines if row[0] == "markup"],
    )


def house_schema(document: Document) -> HouseSchema | None:
    named = (house for house in settings().house_schemas if house.location in document.schemas)
    return next(named, None)
