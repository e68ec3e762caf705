"""Replacing and removing tags, and writing each label wherever it may fall."""

import pytest
from helpers import document, list_bibl
from lxml import etree

import refcrf
from refcrf.core.spans import Span
from refcrf.documents.document import read_document
from refcrf.documents.marked import marked_spans
from refcrf.documents.markup import Markup
from refcrf.documents.rules import house_schema
from refcrf.documents.survey import units
from refcrf.documents.writing.rewriting import retagged, with_attributes

LABELS = ["cited", "accessed", "genre", "translated", "repository", "collection", "shelfmark"]
EDITIONS = ["original-edition", "reprint", "translation", "other-edition"]
PARTS = ["other-title", "other-place", "other-publisher", "other-date"]


def rewritten(source, spans, removed=(), without=()):
    read = read_document("test", source)
    (unit,) = units(read, "fields")
    old = marked_spans(read, unit)
    elements = [event for at in removed for event in old[at].elements]
    return retagged(read, unit, elements, spans, Markup(frozenset(without)))


def edition(label):
    parts = [Span(part, 2 + 2 * at, 3 + 2 * at, 1) for at, part in enumerate(PARTS)]
    return Span(label, 2, 9, 1, (), parts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_a_field_is_replaced_and_another_removed_and_no_other_byte_changes(encoding):
    frame = (
        f"<?xml version='1.0' encoding='{encoding}'?>\r\n<bibl  n='a>b'>{{}}&#201;té<!-- c -->{{}},"
        "\r\n {}Genève{} <date  when='1987' >1987</date ></bibl>"
    )
    source = frame.format("<title\r\n n='>'>", "</title\t>", "<publisher>", "</publisher>")
    output = rewritten(source.encode(encoding), [Span("place", 6, 12, 1)], removed=[0, 1])
    assert output == frame.format("", "", "<pubPlace>", "</pubPlace>").encode(encoding)


def test_attributes_are_set_and_removed_in_place():
    source = b"""<bibl n=' cert="1"'\n cert='0.5' type = 'a' ><lb/></bibl>"""
    changes = {0: {"cert": None, "status": "<new>"}, 1: {"n": "2"}}
    assert with_attributes(read_document("test", source), changes) == (
        b"""<bibl n=' cert="1"' type = 'a' status="&lt;new>" ><lb n="2"/></bibl>"""
    )


def test_tags_that_come_from_an_entity_are_refused():
    source = b"<!DOCTYPE bibl [<!ENTITY d '<date>1998</date>'>]><bibl>In &d;.</bibl>"
    with pytest.raises(refcrf.RefcrfError, match="comes from an entity"):
        rewritten(source, [], removed=[0])


def test_each_label_is_valid_and_read_back_wherever_it_stands(tei_errors, tmp_path):
    spans = [Span(label, 2, 9, 1) for label in LABELS] + [edition(label) for label in EDITIONS]
    for at, frame in enumerate(["{}", "<hi>{}</hi>", "<foreign>{}</foreign>"]):
        source = document(f"<p><bibl>{frame.format('a b c d e f')}</bibl></p>")
        for span in spans:
            output = rewritten(source, [span])
            (tmp_path / f"{at}-{span.label}.xml").write_bytes(output)
            (field,) = next(refcrf.references(output)).fields
            assert (field.label, field.text) == (span.label, "b c d e")
            assert [part.label for part in field.parts] == [part.label for part in span.parts]
    assert tei_errors(*tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("span", "without", "expected"),
    [
        (edition("reprint"), "relatedItem", "a b c d e"),
        (edition("reprint"), "@type", "a b c d e"),
        (Span("accessed", 0, 1, 1), "@type", "a b c d e"),
        (Span("cited", 0, 1, 1), "citedRange", '<biblScope unit="page">a</biblScope> b c d e'),
    ],
)
def test_what_is_left_out_leaves_nothing_false_behind(span, without, expected):
    assert rewritten(list_bibl("a b c d e"), [span], without=[without]) == list_bibl(expected)


def test_each_label_keeps_to_a_house_schema(shared):
    (xsd,) = shared.glob("schemas/tei.openedition.*/document.xsd")
    schema = etree.XMLSchema(file=xsd)
    source = (shared / "documents/openedition-ejrieps.xml").read_bytes()
    for content in (b"a b c d e f", b"<hi>a b c</hi> d e f"):
        marked = source.replace(b"</listBibl>", b"<bibl>%s</bibl></listBibl>" % content)
        read = read_document("test", marked)
        markup, unit = Markup().within(house_schema(read)), list(units(read, "fields"))[-1]
        for span in [*(Span(label, 2, 9, 1) for label in LABELS), *map(edition, EDITIONS)]:
            schema.assertValid(etree.fromstring(retagged(read, unit, [], [span], markup)))


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("abbr:type:siglum", '<abbr type="siglum">a</abbr> b'),
        ("ident::", "<ident>a</ident> b"),
        ("biblScope:unit:chapter", '<seg type="biblScope" subtype="chapter">a</seg> b'),
    ],
)
def test_a_houses_own_label_is_written_as_its_element(label, expected):
    output = rewritten(list_bibl("<hi>a b</hi>"), [Span(label, 0, 1, 1)])
    assert output == list_bibl(f"<hi>{expected}</hi>")
