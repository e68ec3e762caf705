"""What a labelled reference says of its work: its type, numbers and names."""

import pytest
from exporting import LEE, exported, item_of, items_of
from helpers import list_bibl

import refcrf
from refcrf.works.describing import Describer

BOOK, PART = '<title level="m">Tolls</title>', '<title level="a">Tolls</title>'
JOURNAL = '<title level="j">Tides</title>, <biblScope unit="volume">4</biblScope>'
ARXIV = 'arXiv:<idno type="arXiv">2004.01234</idno>'


def work_of(markup):
    (reference,) = refcrf.references(list_bibl(markup))
    return Describer().describe(reference).said


@pytest.mark.parametrize(
    ("rest", "kind"),
    [(f"{PART}, {JOURNAL}", "journalArticle"), (f"{PART}, in {BOOK}", "bookSection"),
     (f"{PART}, <title level='m'>Actes du colloque</title>", "conferencePaper"),
     (BOOK, "book"),
     ('<title level="u">A</title>, PhD thesis', "thesis"), ("<date>1990</date>", "document"),
     ('<title level="u">A</title>, <publisher>University of Hull</publisher>', "thesis"),
     ('<title level="u">A</title>', "manuscript"),
     (f'{BOOK}, <ref target="https://example.org">link</ref>', "webpage"),
     (f"{BOOK} [Unpublished manuscript]. <publisher>Hull</publisher>", "manuscript"),
     (f"{BOOK} (Unpublished doctoral dissertation)", "thesis"),
     (f"{BOOK}, <publisher>Brill</publisher>, from the manuscripts", "book"),
     (f"{BOOK}, these proceedings", "book"), (f"{BOOK}, thèse, Lyon", "thesis"),
     (f"{BOOK}. {ARXIV}", "preprint"), (f"{PART}, {JOURNAL}. {ARXIV}", "journalArticle"),
     (f"{BOOK}, <publisher>Brill</publisher>. {ARXIV}", "book"),
     (f'{PART}. <title level="j">medRxiv</title>', "preprint"),
     (f'{BOOK}. <ref target="https://ssrn.com/abstract=1">SSRN</ref>', "preprint"),
     (f"{BOOK}. <idno>10.1101/2020.01.02.123456</idno>", "preprint"),
     (f"{BOOK}. <idno>10.1101/gr.1234.5</idno>", "book"),
     ("persönliche Mitteilung, <date>2019</date>", "letter"),
     ('<title level="u">Letter to Tom Hill</title>', "letter"),
     ("<title>Letter to a Ferryman</title>, <publisher>Brill</publisher>", "book"),
     (f'<title level="a">Who owns patent 5,123,456</title>, {JOURNAL}', "journalArticle")],
)  # fmt: skip
def test_the_type_of_a_persons_work(rest, kind):
    assert work_of(f"{LEE}, {rest}").type == kind


@pytest.mark.parametrize(
    ("title", "kind"),
    [("Hill v. Roy", "case"), ("Hill and others v Port Trust", "case"), ("In re Hill", "case"),
     ("Zapisnik o brodu v starem mestu", "book"), ("Zpráva o přívozu v Českém ráji", "book"),
     ("Ferries Act 1919", "statute"), ("Loi du 9 décembre 1905", "statute"),
     ("Regulation (EU) 2016/679", "statute"), ("Gesetz über die Fähren", "statute"),
     ("Wasserhaushaltsgesetz", "statute"), ("Law and order on the river, 1920", "book"),
     ("Natural Law", "book"), ("Cass. civ., 3 mai 1990", "case"), ("Cass, Ferries", "book")],
)  # fmt: skip
def test_the_type_of_a_title_alone(title, kind):
    assert work_of(f"<title>{title}</title>").type == kind


@pytest.mark.parametrize(
    ("markup", "genre", "number"),
    [(f'{PART}. <title level="j">U.S.</title> patent 5,<citedRange>123,456</citedRange>.',
      "U.S. patent", "5,123,456"),
     (f"{BOOK}. <pubPlace>European</pubPlace> Patent EP1234567B1",
      "European Patent", "EP1234567B1"),
     ("<title>Tolls. US Patent No. 5123456</title>", "US Patent", "5123456"),
     (f'{BOOK}. Brevet n° <biblScope unit="issue">512 345</biblScope>', "Brevet", "512 345")],
)  # fmt: skip
def test_a_patent_has_its_number_however_that_was_labelled(markup, genre, number):
    work = work_of(f"{LEE}. {markup}")
    assert (work.type, work.title, work.genre, work.number) == ("patent", "Tolls", genre, number)
    assert not (work.host or work.places or work.issue or work.pages)


@pytest.mark.parametrize(
    ("rest", "number", "page"),
    [(', Article <biblScope unit="page">204</biblScope>.', "204", "204"),
     (", Art. no. 204.", "204", "204"),
     (', <biblScope unit="page">104204</biblScope>', "104204", "104204"),
     (', Article 7, <biblScope unit="page">1–25</biblScope>', "7", "1-25"),
     (', <biblScope unit="page">204</biblScope>', None, "204")],
)  # fmt: skip
def test_an_articles_number_stands_in_for_pages(rest, number, page):
    source = f"{PART}, {JOURNAL}{rest}"
    for item in item_of(source), item_again(source):
        assert (item.get("number"), item["page"], item["volume"]) == (number, page, "4")


def item_again(reference):
    """After a way through biblStruct."""
    structure = exported(list_bibl(reference), "biblstruct")
    return items_of(structure.encode())[0]


def test_a_programs_version_is_no_part_of_its_title():
    source = '<title>Flow (Version 2.1)</title> [<term type="genre">Computer software</term>]'
    for item in item_of(source), item_again(source):
        assert (item["title"], item["version"]) == ("Flow", "2.1")


@pytest.mark.parametrize(
    ("markup", "second"),
    [("<surname>Wang</surname> <forename>Lixin</forename> 王立新</author>", "王立新"),
     ("<surname>Wang</surname>, <forename>Lixin 王立新</forename></author>", "王立新"),
     ("<surname>Wang</surname>, <forename>Lixin</forename></author> "
      "[<author><surname>Ван</surname> <forename>Лисинь</forename></author>]", "Ван Лисинь")],
)  # fmt: skip
def test_a_name_keeps_its_second_script(markup, second):
    source = f"<author>{markup}, {BOOK}"
    for item in item_of(source), item_again(source):
        assert item["author"] == [{"family": "Wang", "given": "Lixin"}]
        assert item["note"] == f"Names as also written: {second}"


def test_an_undefined_entity_keeps_its_semicolon():
    assert work_of("<publisher>&amp;OUP;,</publisher>").publishers == ["&OUP;"]


@pytest.mark.parametrize(
    ("text", "warnings"), [("1989", 1), ("May 1998", 0), ("[1989] 1998", 0), ("1419 AH", 0)]
)
def test_a_date_that_contradicts_its_value_is_reported(caplog, text, warnings):
    exported(list_bibl(f'{BOOK}, <date when="1998">{text}</date>'), "ris")
    assert caplog.text.count("text says") == warnings


def test_a_package_has_its_version_and_no_volume():
    rest = 'Flow. R package version</title> <biblScope unit="volume">1</biblScope>.4-2.'
    work = work_of(f'{LEE}. <title level="m">{rest}')
    assert (work.type, work.title, work.version) == ("computerProgram", "Flow", "1.4-2")
    assert not work.volume


@pytest.mark.parametrize(
    ("gap", "issued"),
    [(" (in press). ", {"literal": "in press"}), (", à paraître, ", {"literal": "à paraître"}),
     (", as submitted to the board: ", None)],
)  # fmt: skip
def test_a_work_in_press_says_so_in_place_of_its_date(gap, issued):
    assert item_of(f"{LEE}{gap}{BOOK}").get("issued") == issued
