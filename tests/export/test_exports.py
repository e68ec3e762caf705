import json
import re
from xml.sax.saxutils import escape

import jsonschema
import pytest
from helpers import BOOK, FRENCH, SAMPLE, labelled, list_bibl, run, texts
from hypothesis import given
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
    assert records(BOOK) == records([BOOK]) == records(tmp_path / "list.txt") == [
        {
            "id": "colville1998",
            "type": "book",
            "author": [{"family": "Colville", "given": "Harriet"}],
            "title": "Crossing Places",
            "publisher": "Clarendon Press",
            "publisher-place": "Oxford",
            "issued": {"date-parts": [[1998]]},
        }
    ]  # fmt: skip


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
    corrected = labelled(BOOK).replace("pubPlace", "publisher")
    assert records(list_bibl(corrected))[0]["publisher"] == "Oxford; Clarendon Press"


@pytest.mark.parametrize(
    ("rest", "kind"),
    [
        ('<title level="a">A</title>, <title level="j">B</title>', "article-journal"),
        ('<title level="a">A</title>, in <title level="m">B</title>', "chapter"),
        (
            '<title level="a">A</title>, <title level="m">Actes du colloque</title>',
            "paper-conference",
        ),
        ('<title level="m">A</title>', "book"),
        ('<title level="u">A</title>, PhD thesis', "thesis"),
        ('<title level="m">A</title>, <ref target="https://example.org">link</ref>', "webpage"),
        ("<date>1990</date>", "document"),
    ],
)
def test_the_type_is_inferred_from_the_fields(rest, kind):
    assert records(list_bibl(f"<author>Lee</author>, {rest}"))[0]["type"] == kind


def test_names_keep_their_parts_and_a_body_is_not_inverted():
    source = list_bibl(f"{PEOPLE}, <title>A</title>")
    assert records(source)[0]["author"] == [
        {"family": "Meulen", "given": "T. J.", "non-dropping-particle": "van der"},
        {"family": "McALLISTER", "given": "Owen", "suffix": "Jr."},
        {"literal": "Faber and Faber, Ltd"},
    ]
    bibtex = "van der Meulen, T. J. and McALLISTER, Jr., Owen and {Faber and Faber, Ltd}"
    assert bibtex in refcrf.parse(source, "bibtex")
    assert "AU  - McALLISTER, Owen, Jr.\n" in refcrf.parse(source, "ris")


def test_names_whose_parts_are_not_marked_are_split():
    (record,) = records(list_bibl("<author>Ann Lee and Eva Roy</author>, <title>A</title>"))
    assert record["author"] == [
        {"family": "Lee", "given": "Ann"},
        {"family": "Roy", "given": "Eva"},
    ]


@pytest.mark.parametrize("sign", ["———.", "—,", "____.", "---.", "Id.,", "Ders.:", "Dies."])
def test_a_sign_for_the_same_author_is_resolved(sign):
    again = f"{sign} 2004. Bridges of the North. London: Longman."
    first, second, third = records([BOOK, again, again])
    assert first["author"] == second["author"] == third["author"]
    assert [second["id"], third["id"]] == ["colville2004", "colville2004-2"]


def test_a_field_in_pieces_is_joined_again():
    pieces = '<title level="m">Crossing</title> <hi><title level="m">Places</title>, 2</hi>'
    assert records(list_bibl(pieces))[0]["title"] == "Crossing Places"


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


@pytest.fixture(
    params=[
        "corpora/revues/bibl.xml",
        "corpora/revues/notes.xml",
        "documents/tei-guidelines-bib.xml",
        "documents/metopes-stylo-levy.xml",
    ]
)
def real(request, shared):
    return shared / request.param


def test_real_references_export_validly(real, shared, program, tei_errors, tmp_path):
    (tmp_path / "out.xml").write_text(refcrf.parse(real, "biblstruct"), "utf-8")
    items = records(real)
    jsonschema.validate(items, json.loads((shared / "schemas/csl-data.json").read_bytes()))
    assert tei_errors(tmp_path / "out.xml") == []
    for format in ("bibtex", "ris"):
        assert len(read_back(program, format, refcrf.parse(real, format))) == len(items) > 50


def test_the_sample_as_a_whole():
    assert [record["type"] for record in records(SAMPLE)] == [
        "article-journal", "chapter", "book", "article-journal", "book", "webpage", "book",
    ]  # fmt: skip
