"""The types of work, from xslt/export/types.xml, which explains them."""

from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from refcrf.core.resources import XSLT


class WorkType(NamedTuple):
    name: str
    csl: str
    bibtex: str
    ris: str
    jats: str
    csl_written: str = ""
    subtype: str = ""
    also: str = ""


_TABLE = ElementTree.parse(XSLT / "export/types.xml").getroot()

TYPES = {
    row.attrib["name"]: WorkType(**{key.replace("-", "_"): value for key, value in row.items()})
    for row in _TABLE.iter("type")
}
_NAMES = {
    name.lower(): row.name
    for row in reversed(TYPES.values())
    for name in f"{row.name} {row.csl} {row.ris} {row.subtype} {row.also}".split()
}
_MARKED = [
    (row.attrib["type"], set(row.attrib["with"].split()), set(row.get("without", "").split()))
    for row in _TABLE.iter("marked")
]


def type_named(name: str) -> str:
    """The type that a format's name stands for, if any."""
    return _NAMES.get(name.lower(), "")


@lru_cache(maxsize=1024)
def marked_type(labels: frozenset[str]) -> str:
    """What a reference with these fields is, unless its words say otherwise."""
    for name, needed, excluded in _MARKED:
        if not needed.isdisjoint(labels) and excluded.isdisjoint(labels):
            return name
    return "document"
