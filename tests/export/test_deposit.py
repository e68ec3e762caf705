import json

import pytest
from exporting import development_set, each_development_set, run_alone
from helpers import BOOK, assert_one_error, cli, document, list_bibl, texts
from lxml import etree

import refcrf

DEPOSIT = {"doi": "10.5555/citing", "depositor": "Lee & Roy", "email": "desk@example.org"}
LEE = "<author><surname>Lee</surname>, <forename>Ann</forename></author>"
ARTICLE = (
    f"{LEE}, <author><forename>T.</forename> <nameLink>van der</nameLink> <surname>Meulen"
    '</surname></author> et al. (<date when="2015">2015</date>). <title level="a">Mules &amp; '
    '<hi rend="italic">Equus</hi></title>. <title level="j">Transport History</title>, '
    '<biblScope unit="volume">vol. 36</biblScope>(<biblScope unit="issue">2</biblScope>), '
    '<biblScope unit="page">pp. 150–72</biblScope>. '
    '<idno type="DOI">https://doi.org/10.5555/th.36.2</idno>'
)
CHAPTER = (
    f'{LEE}. <title level="a">Tolls</title>. In <editor><forename>Eva</forename> <surname>Roy'
    '</surname></editor> (ed.), <title level="m">Roads</title>, <edition>2nd ed.</edition> '
    "<pubPlace>Leeds</pubPlace>: <publisher>Maney</publisher>, <date>1990</date>. "
    'ISBN <idno type="ISBN">0‑306‑40615‑x</idno>'
)


def citation(reference):
    return etree.fromstring(refcrf.parse(list_bibl(reference), "jats").encode())[0][-1]


def tagged(element):
    return [(inner.tag, "".join(inner.itertext())) for inner in element.iterdescendants()]


def fields(reference):
    root = etree.fromstring(refcrf.parse(list_bibl(reference), "crossref", **DEPOSIT).encode())
    return {etree.QName(own).localname: own.text for own in root.find(".//{*}citation")}


def test_an_article_in_jats():
    found = citation(ARTICLE)
    assert found.get("publication-type") == "journal"
    assert found[0].get("person-group-type") == "author"
    assert found.find("pub-id").get("pub-id-type") == "doi"
    assert tagged(found) == [
        ("person-group", "Lee, Ann, T. van der Meulen et al."),
        ("string-name", "Lee, Ann"), ("surname", "Lee"), ("given-names", "Ann"),
        ("string-name", "T. van der Meulen"), ("given-names", "T."), ("surname", "van der Meulen"),
        ("etal", "et al."), ("year", "2015"), ("article-title", "Mules & Equus"),
        ("italic", "Equus"), ("source", "Transport History"), ("volume", "36"), ("issue", "2"),
        ("fpage", "150"), ("lpage", "72"), ("pub-id", "10.5555/th.36.2"),
    ]  # fmt: skip


def test_a_second_title_in_brackets_is_a_translation_in_jats():
    found = citation('“<title level="a">A rév</title>.” [“<title level="a">The Ford</title>”].')
    assert tagged(found) == [("article-title", "A rév"), ("trans-title", "The Ford")]


def test_a_chapter_in_jats():
    found = citation(CHAPTER)
    assert found.get("publication-type") == "book"
    assert found.findtext("person-group[@person-group-type='editor']//surname") == "Roy"
    assert [pair for pair in tagged(found) if "name" not in pair[0] and "group" not in pair[0]] == [
        ("chapter-title", "Tolls"), ("source", "Roads"), ("edition", "2nd ed."),
        ("publisher-loc", "Leeds"), ("year", "1990"), ("isbn", "0‑306‑40615‑x"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("markup", "path", "text"),
    [
        (' <hi rend="italic">et al.</hi>', "person-group/etal", "et al."),
        (", <author><orgName>UNESCO</orgName></author>", "person-group/collab", "UNESCO"),
        (", <editor>Eva Roy and Tom Hill</editor>", "person-group[2]/*[2]/surname", "Hill"),
        (' <date when="1914-08-28">28. 8. 1914</date>', "day", "28"),
        (' <date when="1914-08-28">Aug. 28, 1914</date>', "month", "Aug"),
        (' <date type="accessed" when="2016-03-04">4 March 2016</date>',
         "date-in-citation[@iso-8601-date='2016-03-04']", "4 March 2016"),
        (' <title>A</title> <term type="genre">Data set</term>', "data-title", "A"),
        (' <title level="a">A</title> [<title type="translated">B</title>]', "trans-title", "B"),
        (' <title>A</title>: <title type="sub">B</title> (<title type="short">A</title>)',
         "source", "A: B"),
        (' <biblScope unit="page">41, 45</biblScope>', "page-range", "41, 45"),
        (' <biblScope unit="page">e1002</biblScope>', "elocation-id", "e1002"),
        (" <citedRange>7</citedRange>", "comment[@content-type='cited']", "7"),
        (' <idno type="shelfmark">MS 4</idno>', "pub-id[@pub-id-type='archive']", "MS 4"),
        (' <relatedItem type="reprint"><bibl><date>1999</date></bibl></relatedItem>',
         "comment[@content-type='reprint']", "1999"),
        ('<ptr target="https://example.org/a"/>', "ext-link[@ext-link-type='uri']", ""),
    ],
)  # fmt: skip
def test_each_field_has_its_place_in_jats(markup, path, text):
    found = citation(LEE + markup)
    assert found.findtext(path) == text
    assert "".join(found.itertext()) == texts(list_bibl(LEE + markup), "bibl")[0]


def test_a_ref_keeps_its_id_and_number():
    source = document(
        f'<listBibl><bibl xml:id="b2" n="7">{BOOK}</bibl><bibl>{BOOK}</bibl></listBibl>'
    )
    refs = etree.fromstring(refcrf.parse(source, "jats").encode())
    assert [(ref.get("id"), ref.findtext("label")) for ref in refs] == [("b2", "7"), ("b2x", None)]


def test_an_article_and_a_chapter_for_crossref():
    assert fields(ARTICLE) == {
        "journal_title": "Transport History", "author": "Lee", "volume": "36", "issue": "2",
        "first_page": "150", "cYear": "2015", "doi": "10.5555/th.36.2",
        "article_title": "Mules & Equus",
        "unstructured_citation": texts(list_bibl(ARTICLE), "bibl")[0],
    }  # fmt: skip
    assert fields(CHAPTER) == {
        "author": "Lee", "cYear": "1990", "isbn": "0-306-40615-X", "volume_title": "Roads",
        "edition_number": "2", "article_title": "Tolls",
        "unstructured_citation": texts(list_bibl(CHAPTER), "bibl")[0],
    }  # fmt: skip


@pytest.mark.parametrize(
    "markup",
    ['<idno type="DOI">10.12/x</idno>', f'<idno type="DOI">10.5555/{"x" * 201}</idno>',
     '<idno type="ISBN">12345</idno>', '<idno type="ISSN">1234-56</idno>',
     f'<biblScope unit="volume">{"1" * 33}</biblScope>',
     "<edition>new and much enlarged</edition>"],
)  # fmt: skip
def test_a_value_that_crossref_would_refuse_is_left_to_the_text(markup):
    assert list(fields(f"{LEE}, {markup}")) == ["author", "unstructured_citation"]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [({"doi": "citing"}, "the DOI must"), ({"email": "desk"}, "email address"),
     ({"depositor": " "}, "depositor"), ({"email": None}, "needs --email")],
)  # fmt: skip
def test_a_deposit_that_would_be_refused_is_not_written(changed, cause):
    options = [f"--{key}={value}" for key, value in (DEPOSIT | changed).items() if value]
    assert_one_error(cli("parse", "--to=crossref", *options, input=BOOK.encode()), cause)


def canonical(xml):
    root = etree.fromstring(xml.encode())
    return [(own.tag, dict(own.attrib), "".join(own.itertext()).split()) for own in root.iter()]


@pytest.mark.parametrize(("to", "parameters"), [("jats", {}), ("crossref", DEPOSIT)])
def test_the_stylesheets_alone_give_the_same(to, parameters):
    reprint = '<relatedItem type="reprint"><bibl>repr. <date>1999</date></bibl></relatedItem>'
    source = refcrf.annotate(list_bibl(ARTICLE, CHAPTER, BOOK, f"{CHAPTER}; {reprint}")).data
    alone = run_alone(f"{to}.xsl", source, parameters)
    assert canonical(alone) == canonical(refcrf.parse(source, to, **parameters))


@pytest.fixture(scope="module")
def schemas(shared):
    folder = shared / "schemas"
    return (
        etree.DTD(str(folder / "jats-publishing-1.3/JATS-journalpublishing1-3.dtd")),
        etree.XMLSchema(file=str(folder / "crossref-4.5.0/doi_resources4.5.0.xsd")),
    )


@each_development_set
def test_deposits_of_every_development_set(shared, schemas, name, by_model):
    source = development_set(shared, name, by_model)
    items = refcrf.parse(source, "csl-json")
    jats = etree.fromstring(refcrf.parse(source, "jats").encode())
    batch = etree.fromstring(refcrf.parse(source, "crossref", **DEPOSIT).encode())
    schemas[0].assertValid(jats)
    schemas[1].assertValid(batch)
    references = refcrf.references(source)
    rows = zip(references, json.loads(items), jats, batch.iter("{*}citation"), strict=True)
    for reference, item, ref, cited in rows:
        assert "".join(ref[-1].itertext()) == reference.text.replace("\u200b", "")
        text = cited.findtext("{*}unstructured_citation")
        assert text.split() == reference.text.replace("\xad", "").split()
        assert cited.findtext("{*}doi") == item.get("DOI")
        year = item.get("issued", {}).get("date-parts", [[""]])[0][0]
        assert cited.findtext("{*}cYear", "") == str(year)
        titles = [cited.findtext(f"{{*}}{name}_title") for name in ("article", "volume", "journal")]
        assert {item.get("title"), item.get("container-title"), None} == {*titles, None}
        if "volume" in [field.label for field in reference.fields]:
            assert ref.find(".//volume") is not None
        if "DOI" in item:
            assert item["DOI"] in [own.text for own in ref.iter("pub-id")] or (
                ref.find(".//ext-link[@ext-link-type='doi']") is not None
            )
