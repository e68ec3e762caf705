"""What the tests of exports share."""

import json

from helpers import list_bibl

import refcrf
from refcrf.core.resources import XSLT
from refcrf.documents.document import read_document
from refcrf.documents.saxon import run_stylesheet

DEPOSIT = {"doi": "10.5555/citing", "depositor": "Lee & Roy", "email": "desk@example.org"}
LEE = "<author><surname>Lee</surname>, <forename>Ann</forename></author>"
MARKED_BOOK = (
    "<author><surname>Colville</surname>, <forename>Harriet</forename></author>. <date>1998</date>."
    ' <title level="m">Crossing Places</title>. <pubPlace>Oxford</pubPlace>: '
    "<publisher>Clarendon Press</publisher>."
)
# Marked by their editors, in four languages.
SETS = ["revues", "scielo", "law", "language-ru"]


def exported(source, to, **options):
    """From the markup alone, so that the result does not depend on the bundled model."""
    parameters = DEPOSIT if to == "crossref" else {}
    return refcrf.parse(source, to, complete=False, **parameters, **options)


def items_of(source, **options):
    return json.loads(exported(source, "csl-json", **options))


def item_of(reference):
    (item,) = items_of(list_bibl(reference))
    return item


def run_alone(stylesheet, source, parameters=None):
    """What a stylesheet makes of a document with no help from Python."""
    return run_stylesheet(XSLT / stylesheet, read_document("source", source), parameters)
