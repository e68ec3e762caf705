"""The public Reference, and what each kind of markup is read as."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import BOOK, FRENCH, document, labelled, list_bibl, texts

import refcrf

BOOK_FIELDS = [
    ("author", "Colville, Harriet"),
    ("date", "1998"),
    ("book", "Crossing Places"),
    ("place", "Oxford"),
    ("publisher", "Clarendon Press"),
]


def pairs(fields):
    return [(field.label, field.text) for field in fields]


def read(content):
    (reference,) = refcrf.references(list_bibl(content))
    return reference


def test_a_line_of_text_gives_fields_with_offsets_and_confidence():
    first, second = refcrf.references(f"1. {BOOK}\n\n2. {FRENCH}")
    assert (first.text, first.line, first.attributes["n"], second.line) == (BOOK, 1, "1", 3)
    assert pairs(first.fields) == BOOK_FIELDS
    assert pairs(first.fields[0].parts) == [("surname", "Colville"), ("forename", "Harriet")]
    assert all(second.text[f.start : f.end] == f.text for f in second.fields)
    date = json.loads(json.dumps(first.as_dict()))["fields"][1]
    assert 0.5 < date.pop("confidence") <= 1
    assert date == {
        "label": "date", "text": "1998", "start": 19, "end": 23, "attributes": {"when": "1998"}
    }  # fmt: skip


def test_what_annotate_wrote_is_read_as_what_the_model_said():
    italic = BOOK.replace("Crossing Places", '<hi rend="italic">Crossing\n   Places</hi>')
    source = list_bibl(BOOK, f"\n  {italic} <note>Seen.</note>", f'<ref target="#a">{BOOK}</ref>')
    plain = list(refcrf.references(source))
    marked = list(refcrf.references(refcrf.annotate(source, cert=True).data))
    assert [r.as_dict() for r in plain[:2]] == [r.as_dict() for r in marked[:2]]
    assert [pairs(reference.fields) for reference in marked] == [BOOK_FIELDS] * 3
    assert (plain[1].text, plain[1].typography) == (BOOK, (("italic", 25, 40),))


def test_an_editors_markup_has_no_confidence_and_keeps_its_place():
    source = document(
        '<listBibl>\n<bibl xml:id="c98"><title level="j">Mind</title> 4</bibl></listBibl>',
        f"<encodingDesc><p><bibl>{BOOK}</bibl></p></encodingDesc>",
    )
    (reference,) = refcrf.references(source)
    assert (reference.id, reference.line, reference.confidence) == ("c98", 3, None)
    assert pairs(reference.fields) == [("journal", "Mind")]


def test_a_field_in_pieces_is_one_field():
    pieces = '<hi>See <title level="m">Crossing</title></hi> <title level="m">Places</title>'
    assert pairs(read(pieces).fields) == [("book", "Crossing Places")]


@pytest.mark.parametrize(
    ("markup", "label"),
    [
        ('<citedRange unit="page">X</citedRange>', "cited"),
        ('<hi><seg type="citedRange" subtype="page">X</seg></hi>', "cited"),
        ('<date type="accessed">X</date>', "accessed"),
        ('<date type="original">X</date>', "other-date"),
        ('<term type="genre">X</term>', "genre"),
        ('<title type="translated" level="a">X</title>', "translated"),
        ('<name type="repository">X</name>', "repository"),
        ('<name type="collection">X</name>', "collection"),
        ('<idno type="shelfmark">X</idno>', "shelfmark"),
        ("<edition>X</edition>", "edition"),
        ('<idno type="PMID">X</idno>', "identifier"),
        ('<seg type="siglum">X</seg>', "seg:type:siglum"),
        ('<relatedItem type="in"><bibl><author>X</author></bibl></relatedItem>', "author"),
        ("<respStmt><resp>Translated by</resp> <persName>X</persName></respStmt>", "translator"),
        ("<respStmt><name>X</name> <resp>Hrsg.</resp></respStmt>", "editor"),
        ("<respStmt><resp>Drawings by</resp> <name>X</name></respStmt>", "note"),
        ('<relatedItem type="reviewOf"><bibl><author>X</author></bibl></relatedItem>', "note"),
    ],
)
def test_markup_is_read_as_its_label(markup, label):
    assert pairs(read(markup).fields) == [(label, "X")]


def test_another_edition_keeps_its_fields_to_itself():
    book, original = read(
        '<title>Places</title> <relatedItem type="original"><bibl><author>Lee</author>, '
        '<title level="a">Lieux</title>, <pubPlace>Paris</pubPlace> <date>1901</date></bibl>'
        "</relatedItem>"
    ).fields
    assert (book.label, original.label) == ("book", "original-edition")
    assert pairs(original.parts) == [
        ("note", "Lee"), ("other-title", "Lieux"), ("other-place", "Paris"), ("other-date", "1901")
    ]  # fmt: skip


@pytest.mark.parametrize(
    "year",
    [
        "<choice><sic>1989</sic><corr>1998</corr></choice>",
        "<choice>\n <reg>1998</reg>\n <orig>MCMXCVIII</orig>\n</choice>",
        "<choice><abbr>98</abbr><expan><ex>19</ex>98</expan></choice>",
        "<subst><del>1989</del><add>1998</add></subst>",
        "<app><rdg>1993</rdg><lem>1998</lem></app>",
        "<ex>19</ex>98",
    ],
)
def test_the_editors_reading_is_read_and_the_whole_construct_tagged(year):
    output = labelled(BOOK.replace("1998", year))
    assert f'<date when="1998">{year}</date>' in output
    assert pairs(read(output).fields) == BOOK_FIELDS


def test_cdata_has_fields_though_it_takes_no_tags():
    assert labelled(f"<![CDATA[{BOOK}]]>") == f"<![CDATA[{BOOK}]]>"
    assert pairs(read(f"<![CDATA[{BOOK}]]>").fields) == BOOK_FIELDS


def test_the_members_of_a_group_are_references():
    group = list_bibl(f"<bibl>{BOOK}</bibl> Reprinted in: <bibl>{FRENCH}</bibl>")
    output = refcrf.annotate(group).data
    assert texts(output, "surname") == ["Colville", "Aubrac"]
    assert [reference.text for reference in refcrf.references(output)] == [BOOK, FRENCH]


def test_a_plain_level_is_labelled_apart_from_the_reference_around_it():
    output = labelled(f'{BOOK} <relatedItem type="original"><bibl>{FRENCH}</bibl></relatedItem>')
    assert "<pubPlace>Genève</pubPlace>" in output
    output = labelled(f"{BOOK} <bibl>{FRENCH}</bibl>")
    assert texts(f"<a>{output}</a>", "pubPlace") == ["Oxford", "Genève"]


@pytest.mark.parametrize(
    "note",
    [
        "See <persName>Harriet Colville</persName>, Crossing Places (Oxford: Clarendon, 1998).",
        "See Harriet Colville, <title>Crossing Places</title> (Oxford: Clarendon, 1998).",
        "See Harriet Colville, Crossing Places (Oxford: Clarendon, <date>1998</date>).",
        "<s>See Harriet Colville, Crossing Places (Oxford: Clarendon, 1998).</s>",
    ],
)
def test_a_note_with_some_markup_gets_its_other_fields(note):
    (reference,) = refcrf.references(document(f'<p><note n="7">{note}</note></p>'), notes=True)
    assert [f.label for f in reference.fields] == ["author", "book", "place", "publisher", "date"]
    _, number, text, start, end = reference.note
    assert (number, text[:start], text[start:end]) == ("7", "See ", reference.text)


def test_a_stop_outside_bold_is_no_author():
    output = labelled('<hi rend="bold">Lee, A. and Owens, T</hi>. (2012). Tools. Oxford: Verso.')
    assert "</hi>. (" in output


@pytest.mark.parametrize("name", ["utf8", "utf-8-sig", "UTF_8", "utf_16"])
def test_an_encoding_may_be_named_as_python_names_it(name):
    source = f"<?xml version='1.0' encoding='{name}'?><bibl>{FRENCH}</bibl>"
    output = refcrf.annotate(source.encode(name)).data.decode(name)
    assert output.endswith(f"?><bibl>{labelled(FRENCH)}</bibl>")


def test_threads_give_the_same_references():
    sources = [list_bibl(BOOK.replace("1998", str(year)), FRENCH) for year in range(1950, 1966)]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda source: list(refcrf.references(source)), sources))
    assert found == [list(refcrf.references(source)) for source in sources]


def test_what_a_person_has_confirmed_is_left_alone():
    source = document(
        f'<listBibl><bibl status="confirmed">{BOOK}</bibl><bibl>{FRENCH}</bibl>'
        f'<bibl status="confirmed"><date>1</date> {BOOK}</bibl></listBibl>'
        f'<p><note ana="urn:refcrf:checked">See {BOOK}</note></p>'
    )
    output = refcrf.annotate(source, notes=True, complete=True).data
    assert texts(output, "surname") == ["Aubrac"]


def test_empty_fields_and_own_links_are_kept_apart():
    reference = read(
        '<surname>Bouly <nameLink>de</nameLink> Lys</surname><date when="1990"/><ptr target="a"/>'
        '<note><ptr target="b"/></note>'
    )
    assert pairs(reference.fields[0].parts) == [("surname", "Bouly de Lys")]
    assert [(f.label, f.attributes) for f in reference.silent] == [("date", {"when": "1990"})]
    assert reference.links == ("a",)
