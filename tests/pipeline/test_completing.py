"""Markup is taken as given, the rest is labelled, and nothing is dropped in silence."""

import pytest
from helpers import BOOK, TEI, assert_one_error, cli, document, list_bibl
from lxml import etree

import refcrf

PARTLY = BOOK.replace("Crossing Places", '<title level="u">Crossing Places</title>')


def fields(source, **options):
    (reference,) = refcrf.references(source, **options)
    return {field.label: field.text for field in reference.fields}


def test_the_rest_of_a_partly_marked_reference_is_labelled():
    assert fields(list_bibl(PARTLY)) == {"unpublished": "Crossing Places"}
    assert fields(list_bibl(PARTLY), complete=True) == {
        "author": "Colville, Harriet",
        "date": "1998",
        "unpublished": "Crossing Places",
        "place": "Oxford",
        "publisher": "Clarendon Press",
    }


@pytest.mark.parametrize("mark", ['status="confirmed"', 'ana="urn:refcrf:draft"'])
def test_what_a_person_has_settled_stays(mark):
    source = list_bibl(PARTLY).replace(b"<bibl>", f"<bibl {mark}>".encode())
    assert fields(source, complete=True) == {"unpublished": "Crossing Places"}


def test_a_new_field_leaves_an_old_one_its_stop():
    source = list_bibl("Colville, H<date>. 1998</date>. Crossing Places. Oxford: Clarendon Press.")
    (reference,) = refcrf.references(source, complete=True)
    assert [field.text for field in reference.fields[:2]] == ["Colville, H", ". 1998"]


@pytest.mark.parametrize("doctype", ['SYSTEM "house.dtd"', '[<!ENTITY press SYSTEM "press.txt">]'])
def test_an_entity_from_another_file_stays_in_the_record(doctype, caplog):
    listed = list_bibl(BOOK.replace("Clarendon Press", "Clarendon &press;"))
    assert (
        fields(f"<!DOCTYPE listBibl {doctype}>".encode() + listed)["publisher"]
        == "Clarendon &press;"
    )
    assert caplog.messages == [
        "<input>:2: &press; is not defined in this file, so it stands in the record as it is"
    ]


def test_the_column_of_a_fault_in_a_selection_is_the_users():
    assert_one_error(cli("annotate", "-", input=b"<bibl>Roy & Lee</bibl>"), "column 12")


@pytest.mark.parametrize("is_in_root", [True, False])
def test_the_schema_that_a_file_names_is_respected(shared, is_in_root):
    (xsd,) = shared.glob("schemas/tei.openedition.*/document.xsd")
    report = "Ferry Trust. 1998. Fords. Leeds: Aire, 3-9. doi:10.5555/f.1"
    body = f"<div><listBibl><bibl>{report}</bibl><bibl>{BOOK}</bibl></listBibl></div>"
    named = (
        f'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="{TEI} {xsd}"'
    )
    source = document(body).replace(
        b"<TEI ",
        f"<TEI {named} ".encode() if is_in_root else f'<?xml-model href="{xsd}"?><TEI '.encode(),
    )
    schema = etree.XMLSchema(file=xsd)

    def errors(data):
        schema.validate(etree.fromstring(data))
        return [error.message for error in schema.error_log]

    result = refcrf.annotate(source, cert=True).data
    assert errors(result) == errors(source)
    assert b"<surname cert=" in result and b'<date when="1998">' in result


def test_exports_label_the_rest_unless_asked_not_to():
    source = list_bibl(PARTLY)
    assert "PB  - Clarendon Press" in refcrf.parse(source, "ris")
    alone = cli("parse", "--to", "ris", "--no-complete", input=source).stdout
    assert b"TI  - Crossing Places" in alone and b"Clarendon" not in alone


def test_an_included_file_that_is_not_read_is_named(tmp_path, caplog):
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="more.xml"/>'
    book, more = tmp_path / "book.xml", tmp_path / "more.xml"
    book.write_bytes(list_bibl(BOOK).replace(b"<bibl>", f"{include}<bibl>".encode()))
    more.write_bytes(list_bibl(BOOK))
    refcrf.parse([book, more], "ris")
    assert not [message for message in caplog.messages if "more.xml" in message]
    refcrf.parse(book, "ris")
    assert "the included file more.xml is not read" in caplog.text


@pytest.mark.parametrize("word", ["y", "und", "with", "og"])
def test_a_word_between_marked_names_is_no_person(word):
    names = (
        "<author><surname>Prado</surname>, <forename>E.</forename></author>, "
        f"{word} <author><surname>Ortega</surname>, <forename>L.</forename></author>"
    )
    source = list_bibl(f"{names} (1990). Vados y barcas. Madrid: Alba.")
    (reference,) = refcrf.references(source, complete=True)
    assert [f.text for f in reference.fields if f.label == "author"] == ["Prado, E.", "Ortega, L."]
