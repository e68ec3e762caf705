import json
import re
from xml.sax.saxutils import escape

import jsonschema
import pytest
from exporting import LEE, MARKED_BOOK, exported, item_of, items_of
from helpers import BOOK, FIXTURES, FRENCH, list_bibl, run, texts
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import refcrf

AWKWARD = r"R&D at 100% for $5 #1 a_b {x} } { \end ~ ^ <i> -- done"
PEOPLE = (
    "<author><forename>T. J.</forename> <nameLink>van der</nameLink> <surname>Meulen</surname>"
    "</author>, <author><surname>McALLISTER</surname>, <forename>Owen</forename>, <genName>Jr."
    "</genName></author>, <author><orgName>Faber and Faber, Ltd</orgName></author>"
)


def records(references):
    return json.loads(refcrf.parse(references, "csl-json"))


def test_a_string_a_list_and_a_file_give_the_same(tmp_path):
    (tmp_path / "list.txt").write_text(f"{BOOK}\n")
    assert records(BOOK) == records([BOOK]) == records(tmp_path / "list.txt") != []


def test_a_book():
    assert item_of(MARKED_BOOK) == {
        "id": "colville1998",
        "type": "book",
        "author": [{"family": "Colville", "given": "Harriet"}],
        "title": "Crossing Places",
        "publisher": "Clarendon Press",
        "publisher-place": "Oxford",
        "issued": {"date-parts": [[1998]]},
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(encoding):
    assert records(f"{FRENCH}\r\n\r\n{BOOK}\r\n".encode(encoding)) == records([FRENCH, BOOK])


@pytest.mark.parametrize(
    "marker", ["{}. ", "[{}] ", "({}) ", "{})\t", "• ", "\uf0b7\t", "- ", "* "]
)
def test_list_numbers_and_bullets_are_dropped(marker):
    assert records([marker.format(1) + FRENCH, marker.format(2) + BOOK]) == records([FRENCH, BOOK])


def test_text_stays_text_in_tei():
    assert texts(refcrf.parse([f"{BOOK} {AWKWARD}"]).encode(), "bibl") == [f"{BOOK} {AWKWARD}"]


def test_an_editors_corrections_count():
    corrected = MARKED_BOOK.replace("pubPlace", "publisher")
    assert records(list_bibl(corrected))[0]["publisher"] == "Oxford; Clarendon Press"


def test_names_keep_their_parts_and_a_body_is_not_inverted():
    source = list_bibl(f"{PEOPLE}, <title>A</title>")
    assert records(source)[0]["author"] == [
        {"family": "van der Meulen", "given": "T. J."},
        {"family": "McALLISTER", "given": "Owen, Jr."},
        {"literal": "Faber and Faber, Ltd"},
    ]
    bibtex = "van der Meulen, T. J. and McALLISTER, Jr., Owen and {Faber and Faber, Ltd}"
    assert bibtex in refcrf.parse(source, "bibtex")
    ris = "McALLISTER, Owen, Jr.\nAU  - Faber and Faber Ltd,\nN1  - Author: Faber and Faber, Ltd\n"
    assert ris in refcrf.parse(source, "ris")


def test_names_whose_parts_are_not_marked_are_split():
    (record,) = records(list_bibl("<author>Ann Lee and Eva Roy</author>, <title>A</title>"))
    assert record["author"] == [
        {"family": "Lee", "given": "Ann"},
        {"family": "Roy", "given": "Eva"},
    ]


@pytest.mark.parametrize("sign", ["———.", "—,", "____.", "---.", "Id.,", "Ders.:", "Dies."])
def test_a_sign_for_the_same_author_is_resolved(sign):
    again = f"{sign} <date>2004</date>. <title>Bridges of the North</title>."
    first, second, third = items_of(list_bibl(MARKED_BOOK, again, again))
    assert first["author"] == second["author"] == third["author"]
    assert [second["id"], third["id"]] == ["colville2004", "colville2004-2"]


def test_a_field_in_pieces_is_joined_again():
    pieces = '<title level="m">Crossing</title> <hi><title level="m">Places</title>, 2</hi>'
    assert item_of(pieces)["title"] == "Crossing Places"


@settings(max_examples=25)
@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=40), max_size=4)
)
def test_one_record_for_each_reference_however_poor(lines):
    references = [f"a{line}" for line in [*lines, ""]]
    keys = {record["id"] for record in records(references)}
    assert len(keys) == len(references) and all(map(str.isascii, keys))
    assert refcrf.parse(references, "ris").count("\nER  - ") == len(references)


def read_back(program, format, text):
    """The title and the number of names of each record, as pandoc or bibutils reads them."""
    if format == "ris":
        mods = etree.fromstring(run(program("ris2xml"), input=text.encode(), check=True).stdout)
        return [(r.findtext("{*}titleInfo/{*}title"), len(r.findall("{*}name"))) for r in mods]
    command = program("pandoc"), "--from", format, "--to", "csljson"
    items = json.loads(run(*command, input=text.encode(), check=True).stdout)
    return [
        (re.sub("</?span.*?>", "", i.get("title", "")), len(i.get("author", []))) for i in items
    ]


@pytest.mark.parametrize("format", ["bibtex", "ris"])
def test_special_characters_come_back_from_an_independent_reader(program, format):
    persons = PEOPLE.rpartition(", <author>")[0]
    written = refcrf.parse(list_bibl(f"{persons}, <title>{escape(AWKWARD)}</title>"), format)
    assert read_back(program, format, written) == [(AWKWARD, 2)]


REAL = ["documents/tei-guidelines-bib.xml", "corpora/dev-documents/law-notes.xml"]


def test_real_references_export_validly(shared, program, tei_errors, tmp_path):
    sources = [FIXTURES / "records.xml", *(shared / name for name in REAL)]
    (tmp_path / "out.xml").write_text(exported(sources, "biblstruct"), "utf-8")
    assert tei_errors(tmp_path / "out.xml") == []
    items, schema = items_of(sources), json.loads((shared / "schemas/csl-data.json").read_bytes())
    jsonschema.validate(items, schema)
    for format in ("bibtex", "ris"):
        assert len(read_back(program, format, exported(sources, format))) == len(items) > 500


PAGES = '<biblScope unit="page">45–67</biblScope>'


@pytest.mark.parametrize(
    ("markup", "wanted", "unwanted"),
    [(f"<title>A</title>, {PAGES}", "N1  - Pages: 45-67", "SP"),
     (f'<title level="a">A</title>, <title level="m">B</title>, {PAGES}', "EP  - 67", "N1"),
     ("et al. <title>A</title>", "N1  - Authors: et al.", "AU  - et"),
     ('<title level="a">A</title>, <title level="m">Proc. of B</title>', "C3  - Proc. of B", "T3"),
     ('<title>A</title>, <date type="original">1887</date>', "N1  - Original edition: 1887", "PY"),
     ('<title>A</title>, <publisher>bioRxiv</publisher>', "TY  - UNPD", "T2"),
     ("pers. comm.", "TY  - PCOMM", "TI"),
     ("<title>A</title>, US Patent 5,123,456", "SN  - 5,123,456", "M1")],
)  # fmt: skip
def test_ris_has_each_value_where_zotero_reads_it(markup, wanted, unwanted):
    written = "\n" + exported(list_bibl(f"{LEE}, {markup}"), "ris")
    assert f"\n{wanted}\n" in written and f"\n{unwanted}" not in written


@pytest.mark.parametrize(
    ("printed", "written"),
    [("2nd ed.", "2nd"), ("3. Aufl.", "3"), ("2e éd.", "2"), ("Revised edition", "Revised"),
     ("Second", "Second"), ("4th rev. edn", "4th rev."), ("Neuausgabe", "Neuausgabe")],
)  # fmt: skip
def test_bibtex_has_an_edition_without_the_word_that_styles_add(printed, written):
    source = list_bibl(f"<title>A</title>, <edition>{printed}</edition>")
    assert f"edition = {{{written}}}," in exported(source, "bibtex")


def test_an_identifier_with_no_variable_is_kept_in_the_note():
    numbers = [("ISBN", "0-306-40615-2"), ("ISBN", "0-306-40616-0"), ("Handle", "2027/a1")]
    marked = "".join(f' <idno type="{kind}">{number}</idno>' for kind, number in numbers)
    item = item_of(f"<title>A</title>{marked}")
    assert (item["ISBN"], item["note"]) == ("0-306-40615-2", "ISBN 0-306-40616-0; Handle 2027/a1")
