"""The stylesheets give the same result under Saxon for Java and SaxonJS as under saxonche."""

import pytest
from exporting import run_alone
from helpers import FIXTURES, SAMPLE, texts
from lxml import etree, html

import refcrf

pytestmark = pytest.mark.parametrize("name", ["java", "js"])


@pytest.fixture(scope="module")
def xslt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copied")
    refcrf.copy_stylesheets(folder)
    return folder / "xslt"


@pytest.fixture
def article(tmp_path):
    file = tmp_path / "article.xml"
    file.write_bytes(refcrf.annotate(SAMPLE, link=True, cert=True).data)
    return file


def token_labels(xml):
    return [[(token.text, dict(token.attrib)) for token in unit] for unit in etree.fromstring(xml)]


@pytest.mark.parametrize("rule", ["v1", "v2", "v3"])
def test_rules_on_the_revues_corpus(engine, name, xslt, rule, revues):
    expected = token_labels(refcrf.transform(revues, rule).encode())
    assert len(expected) == 715
    assert token_labels(engine(name, xslt / f"{rule}.xsl", revues)) == expected


def test_the_rule_for_notes(engine, name, xslt, article):
    expected = token_labels(refcrf.transform(article, "notes").encode())
    assert token_labels(engine(name, xslt / "notes.xsl", article)) == expected


def test_biblstruct(engine, name, xslt, article):
    own = refcrf.parse(article, "biblstruct", complete=False).encode()
    other = engine(name, xslt / "biblstruct.xsl", article)
    for element in ("surname", "title", "date", "biblScope", "citedRange", "idno"):
        assert texts(other, element) == texts(own, element) != []


def test_every_kind_of_record_in_jats(engine, name, xslt):
    def outline(xml):
        elements = etree.fromstring(xml).iter()
        return [
            (own.tag, own.get("type"), own.get("when"), (own.text or "").strip())
            for own in elements
        ]

    source = FIXTURES / "records.xml"
    expected = run_alone("jats.xsl", source.read_bytes()).encode()
    assert outline(engine(name, xslt / "jats.xsl", source)) == outline(expected)


def test_crossref(engine, name, xslt, article):
    house = xslt.parent / "deposit.xsl"
    values = {"doi": "10.5555/a", "depositor": "Lee", "email": "lee@example.org"}
    house.write_text(
        '<stylesheet version="3.0" xmlns="http://www.w3.org/1999/XSL/Transform">'
        '<import href="xslt/crossref.xsl"/>'
        + "".join(
            f'<param name="{key}" select="&apos;{own}&apos;"/>' for key, own in values.items()
        )
        + "</stylesheet>"
    )
    own, other = (
        refcrf.parse(article, "crossref", complete=False, **values).encode(),
        engine(name, house, article),
    )
    for element in ("doi", "author", "cYear", "first_page", "unstructured_citation"):
        assert texts(other, element) == texts(own, element) != []


def test_the_review_page(engine, name, xslt, article):
    def fields(page):
        spans = html.fromstring(page).find_class("field")
        return [(span.get("title"), span.text_content()) for span in spans]

    other = engine(name, xslt / "review.xsl", article).decode()
    assert fields(other) == fields(refcrf.review(article)) != []
