"""What the tests of exports share."""

from functools import cache
from xml.sax.saxutils import escape

import pytest
from helpers import list_bibl
from lxml import etree

import refcrf
from refcrf.core.resources import XSLT
from refcrf.documents.document import read_document
from refcrf.documents.saxon import run_stylesheet

SETS = ["revues", "anystyle", "german", "scielo", "law", "classics"]
SETS += [f"language-{code}" for code in ("cs", "es", "nl", "pl", "ru", "sl", "sv")]

# AnyStyle's markup is not TEI.
each_development_set = pytest.mark.parametrize(
    ("name", "by_model"),
    [(name, True) for name in SETS] + [(name, False) for name in SETS if name != "anystyle"],
)


@cache
def development_set(shared, name, by_model):
    """A set with its own markup, or as plain references."""
    data = (shared / f"corpora/dev/{name}.xml").read_bytes()
    if not by_model:
        return data
    root = etree.fromstring(data, etree.XMLParser(collect_ids=False))
    texts = [" ".join(sequence.itertext()) for sequence in root.iter("sequence")]
    return list_bibl(
        *map(escape, texts or [reference.text for reference in refcrf.references(data)])
    )


def run_alone(stylesheet, source, parameters=None):
    """What a stylesheet makes of a document with no help from Python."""
    return run_stylesheet(XSLT / stylesheet, read_document("source", source), parameters)
