import pytest
from exporting import (
    DEPOSIT,
    LEE,
    MARKED_BOOK,
    SETS,
    exported,
    items_of,
)
from helpers import BOOK, FIXTURES, assert_one_error, cli, document, list_bibl, texts
from lxml import etree

import refcrf
from refcrf.core.citation import Citation, Decision, Form
from refcrf.core.name import Name
from refcrf.core.work import Work
from refcrf.export.formats import written

JOURNAL = '<title level="j">Tides</title>'
ARTICLE = (
    f"{LEE}, <author><forename>T.</forename> <nameLink>van der</nameLink> <surname>Meulen"
    '</surname></author> et al. (<date when="2015">2015</date>). <title level="a">Mules &amp; '
    '<hi rend="italic">Equus</hi></title>. <title level="j">Transport History</title>, '
    '<biblScope unit="volume">vol. 36</biblScope>(<biblScope unit="issue">2</biblScope>), '
    '<biblScope unit="page">pp. 150–172</biblScope>. '
    '<idno type="DOI">https://doi.org/10.5555/th.36.2</idno>'
)
CHAPTER = (
    f'{LEE}. <title level="a">Tolls</title>. In <editor><forename>Eva</forename> <surname>Roy'
    '</surname></editor> (ed.), <title level="m">Roads</title>, <edition>2nd ed.</edition> '
    "<pubPlace>Leeds</pubPlace>: <publisher>Maney</publisher>, <date>1990</date>. "
    'ISBN <idno type="ISBN">0‑306‑40615‑x</idno>'
)


def citation(reference):
    return etree.fromstring(exported(list_bibl(reference), "jats").encode())[0][-1]


def tagged(element):
    return [(inner.tag, "".join(inner.itertext())) for inner in element.iterdescendants()]


def fields(reference):
    root = etree.fromstring(exported(list_bibl(reference), "crossref").encode())
    return {etree.QName(one).localname: one.text for one in root.find(".//{*}citation")}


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
        ("fpage", "150"), ("lpage", "172"), ("pub-id", "10.5555/th.36.2"),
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
        (", <editor><surname>Hill</surname></editor>", "person-group[2]/*/surname", "Hill"),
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
    assert list(fields(f"{JOURNAL}, {markup}")) == ["journal_title", "unstructured_citation"]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [({"doi": "citing"}, "the DOI must"), ({"email": "desk"}, "email address"),
     ({"depositor": " "}, "depositor"), ({"email": None}, "needs --email")],
)  # fmt: skip
def test_a_deposit_that_would_be_refused_is_not_written(changed, cause):
    options = [f"--{key}={value}" for key, value in (DEPOSIT | changed).items() if value]
    assert_one_error(cli("parse", "--to=crossref", *options, input=BOOK.encode()), cause)


def test_a_second_date_lends_the_first_no_month_or_day():
    dates = '<date>2001</date>. Epub <date when="2000-09-07">2000/09/07</date>'
    assert tagged(citation(dates)) == [("year", "2001")]


@pytest.mark.parametrize(("printed", "issue"), [("Suppl. 2", "Suppl. 2"), ("no. 2", "2")])
def test_a_supplement_keeps_its_word(printed, issue):
    assert tagged(citation(f'<biblScope unit="issue">{printed}</biblScope>')) == [("issue", issue)]


def test_crossref_is_told_whom_a_dash_stands_for():
    lee = "<author><surname>Lee</surname>, <forename>Ann</forename></author>"
    source = list_bibl(f"{lee}, <title>Tolls</title>", "———, <title>Weirs</title>")
    assert texts(exported(source, "crossref").encode(), "unstructured_citation") == [
        "Lee, Ann, Tolls",
        "[Lee Ann] ———, Weirs",
    ]


def test_a_shortened_last_page_is_no_lpage():
    assert tagged(citation('<biblScope unit="page">pp. 211-9</biblScope>')) == [
        ("page-range", "211-9")
    ]


@pytest.mark.parametrize("unit", ["page", "issue"])
def test_an_articles_number_is_no_page(unit):
    reference = f'{JOURNAL}, Art. no. <biblScope unit="{unit}">20417</biblScope>.'
    assert tagged(citation(reference)) == [("source", "Tides"), ("elocation-id", "20417")]
    assert list(fields(reference).items())[:-1] == [
        ("journal_title", "Tides"), ("elocation_id", "20417"),
    ]  # fmt: skip


def test_with_no_container_crossref_gets_only_the_text():
    reference = f'{LEE}, <title level="a">Tolls</title>, <date>1990</date>'
    assert fields(reference) == {"unstructured_citation": "Lee, Ann, Tolls, 1990"}


def deposited(source):
    """The ids in both deposits, which must agree."""
    jats = etree.fromstring(exported(source, "jats").encode())
    batch = etree.fromstring(exported(source, "crossref").encode())
    keys = [one.get("key") for one in batch.iter("{*}citation")]
    assert [ref.get("id") for ref in jats] == keys
    return keys


def test_a_deposit_has_every_entry_and_no_short_form_or_repeat():
    assert deposited(FIXTURES / "deposit.xml") == ["first", "listed", "listed-again", "uncited"]


def test_an_entry_that_points_back_stays_with_its_id_and_gives_the_work():
    again = "<author><surname>Colville</surname></author>, op. cit., <citedRange>9</citedRange>"
    source = document(
        f'<listBibl><bibl xml:id="a">{MARKED_BOOK}</bibl><bibl xml:id="b">{again}</bibl></listBibl>'
    )
    assert deposited(source) == ["a", "b"]
    assert texts(exported(source, "jats").encode(), "source") == ["Crossing Places"] * 2


def test_a_note_does_not_repeat_another_files_entry(tmp_path):
    files = tmp_path / "a.xml", tmp_path / "b.xml"
    files[0].write_bytes(document(f'<p><note><bibl xml:id="n">{MARKED_BOOK}</bibl></note></p>'))
    files[1].write_bytes(document(f'<listBibl><bibl xml:id="e">{MARKED_BOOK}</bibl></listBibl>'))
    assert deposited(list(files)) == ["e"]


def test_a_work_from_outside_stands_in_for_its_first_short_form():
    work = Work(type="book", names=[Name.person("Lee", "Ann")], title="Mules", places=["Hull"])
    cited = [Citation(Work("Lee, 4"), Form.SHORT, (), Decision(work), index=at) for at in (0, 1)]
    (ref,) = etree.fromstring(written(cited, "jats").encode())
    assert (ref.findtext(".//surname"), ref.findtext(".//source")) == ("Lee", "Mules")
    batch = written(cited, "crossref", parameters=DEPOSIT).encode()
    assert texts(batch, "unstructured_citation") == ["Lee Ann, Mules, Hull"]


@pytest.fixture(scope="module")
def schemas(shared):
    folder = shared / "schemas"
    return (
        etree.DTD(str(folder / "jats-publishing-1.3/JATS-journalpublishing1-3.dtd")),
        etree.XMLSchema(file=str(folder / "crossref-4.5.0/doi_resources4.5.0.xsd")),
    )


@pytest.mark.parametrize("name", SETS)
def test_deposits_of_real_references(shared, schemas, name):
    source = shared / f"corpora/dev/{name}.xml"
    jats = etree.fromstring(exported(source, "jats").encode())
    batch = etree.fromstring(exported(source, "crossref").encode())
    schemas[0].assertValid(jats)
    schemas[1].assertValid(batch)
    printed = {
        "".join(reference.text.replace("\u200b", "").split()): item
        for reference, item in zip(refcrf.references(source), items_of(source), strict=True)
    }
    assert len(jats) > 30
    for ref, cited in zip(jats, batch.iter("{*}citation"), strict=True):
        item = printed["".join("".join(ref[-1].itertext()).split())]
        assert cited.findtext("{*}doi") == item.get("DOI")
        if len(cited) > 1:
            year = item.get("issued", {}).get("date-parts", [[""]])[0][0]
            assert cited.findtext("{*}cYear", "") == str(year)
            titles = [cited.findtext(f"{{*}}{k}_title") for k in ("article", "volume", "journal")]
            assert {item.get("title"), item.get("container-title"), None} == {*titles, None}
