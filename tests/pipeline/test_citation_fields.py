"""What the fields of reference managers say is taken as given."""

import json
import re
from base64 import b64encode

import pytest
from word_files import (
    OFFICE,
    bookmark,
    call,
    csl,
    docx,
    field,
    files_of,
    notes,
    p,
    r,
    zipped,
    zotero,
)

import refcrf


def book(family, given, year, title, **more):
    author, issued = [{"family": family, "given": given}], {"date-parts": [[year]]}
    return {"type": "book", "title": title, "author": author, "issued": issued, **more}


COLVILLE = book("Colville", "Harriet", 1998, "Crossing Places", DOI="10.5555/cp", note="Dull.")
TOLHURST = book("Tolhurst", "Peter", 2004, "Fords and Ferries")
AUBRAC = book("Aubrac", "Hélène", 1987, "Le Cœur de l’Isère")
ENTRIES = [
    "Colville, H. 1998. Crossing Places. Oxford: Clarendon Press.",
    "Tolhurst, P. 2004. Fords and Ferries. London: Routledge.",
]
LIST = p("References") + "".join(map(p, ENTRIES))


def links(data):
    """The words and the targets of each link, with no help from --link."""
    xml = refcrf.annotate(data, fast=True).data.decode()
    found = re.findall(r'<(ref|bibl) [^>]*?(?:target|corresp)="(#.*?)".*?>(.*?)</\1>', xml)
    return [(re.sub("<.*?>", "", text), targets) for _, targets, text in found]


def records(data):
    return json.loads(refcrf.parse(data, "csl-json", unique=True, fast=True))


def encoded(data):
    return b64encode(data.encode()).decode()


CITAVI = {
    "Entries": [
        {"ReferenceId": "a", "Reference": {
            "ReferenceType": "Book", "Title": "Crossing Places", "Year": "1998",
            "Doi": "10.5555/cp",
            "Editors": [{"$id": "3", "FirstName": "Harriet", "LastName": "Colville"}],
            "Authors": [{"$ref": "3"}]}},
    ]
}  # fmt: skip
AUTHOR = "<Person><FirstName>Harriet</FirstName><LastName>Colville</LastName></Person>"
CITAVI_5 = (
    "<Placeholder><Entries><Entry><ReferenceId>a</ReferenceId><Reference><Year>1998</Year>"
    f"<ReferenceTypeId>Book</ReferenceTypeId><Authors>{AUTHOR}</Authors><Doi>10.5555/cp</Doi>"
    "<Title>Crossing Places</Title></Reference></Entry></Entries></Placeholder>"
)
SOURCES = (
    f'<Sources xmlns="{OFFICE}/bibliography"><Source><Tag>Col98</Tag><SourceType>Book</SourceType>'
    f"<Author><Author><NameList>{AUTHOR.replace('Name', '')}</NameList></Author></Author>"
    "<Title>Crossing Places</Title><Year>1998</Year><DOI>10.5555/cp</DOI></Source></Sources>"
)
CODE = f"ZOTERO_ITEM CSL_CITATION {csl(COLVILLE)}"
PIECES = {f"ZOTERO_BREF_x_{n}": CODE[at : at + 20] for n, at in enumerate(range(0, 400, 20), 1)}


@pytest.mark.parametrize(
    "citation",
    [
        zotero("[7]", COLVILLE),
        field(f"ADDIN {CODE} RNDa1b2c3", "[", "7]"),
        field(f"ADDIN CSL_CITATION {csl(COLVILLE)}", "[7]"),
        f'<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{encoded(csl(COLVILLE))}"/></w:sdtPr>'
        f"<w:sdtContent>{r('[7]')}</w:sdtContent></w:sdt>",
        field(f"ADDIN CitaviPlaceholder{{{encoded(json.dumps(CITAVI))}}}", "[7]"),
        bookmark("ZOTERO_BREF_x", r("[7]")),
        field(f"ADDIN CITAVI.PLACEHOLDER 0a-1b {encoded(CITAVI_5)}", "[7]"),
        field(r" CITATION Col98 \p 3 \l 1033 \m Placeholder1", "[7]"),
    ],
    ids=["Zotero", "LO", "Mendeley", "Mendeley Cite", "Citavi", "bookmarks", "Citavi 5", "Word"],
)
def test_a_field_gives_the_link_and_the_data(citation):
    text, properties = p("As was shown ", citation, "."), dict(sorted(PIECES.items()))
    files = files_of(text, LIST, properties=properties, customXml="")
    data = zipped(files | {"word/customXml.xml": SOURCES})
    assert links(data) == [("7", "#colville1998")]
    cited, typed = records(data)
    assert (cited["author"], cited["DOI"]) == (COLVILLE["author"], "10.5555/cp")
    assert typed["author"] == [{"family": "Tolhurst", "given": "P."}]


def test_the_tei_keeps_the_data_but_not_the_authors_notes():
    data = docx(p(zotero("(Colville 1998)", COLVILLE)), LIST)
    tei = refcrf.annotate(data, fast=True).data
    assert records(tei) == records(data)
    assert b"Dull" not in tei


def test_the_works_of_one_field_are_told_apart():
    both = TOLHURST, COLVILLE  # not in the printed order, and with one id, as Mendeley has them
    data = docx(p(zotero("(Colville 1998, 3; Tolhurst 2004)", *both), zotero("[1,2]", *both)), LIST)
    assert links(data) == [
        ("Colville 1998, 3", "#colville1998"),
        ("Tolhurst 2004", "#tolhurst2004"),
        ("1,2", "#tolhurst2004 #colville1998"),
    ]


def test_fields_in_notes_are_references():
    cited = [
        zotero("See also Colville, Crossing, 3.", {"itemData": COLVILLE, "prefix": "See also"}),
        zotero("Hélène Aubrac, Le Cœur de l’Isère (Genève: Droz, 1987).", AUBRAC),
        zotero("Ibid.", TOLHURST),
        zotero("A., 9.", AUBRAC),
    ]
    data = docx(p("a", *map(call, (1, 2, 3, 4))), LIST, footnotes=notes(*map(p, cited)))
    assert links(data) == [
        ("Colville, Crossing, 3", "#colville1998"),
        ("Ibid.", "#tolhurst2004"),
        ("A., 9", "#aubrac1987"),
    ]
    assert sorted(work["id"] for work in records(data)) == [
        "aubrac1987",
        "colville1998",
        "tolhurst2004",
    ]


def test_the_printed_list_says_what_is_listed():
    data = docx(
        p("As was shown ", zotero("(Aubrac 1987)", AUBRAC), zotero("(Colville 1998)", COLVILLE)),
        LIST,
    )
    report = refcrf.annotate(data, link=True, fast=True).links
    assert [(f.kind, f.text) for f in report.findings] == [("unlisted", "Aubrac 1987")]
    assert len(records(data)) == 2


def test_without_a_list_the_fields_are_the_list():
    data = docx(p(zotero("(1)", AUBRAC), zotero("(2)", TOLHURST), zotero("(1)", AUBRAC)))
    assert [target for _, target in links(data)] == ["#aubrac1987", "#tolhurst2004", "#aubrac1987"]
    assert [work["title"] for work in records(data)] == [AUBRAC["title"], TOLHURST["title"]]


def test_text_that_was_typed_over_a_field_wins():
    code = f"ADDIN CSL_CITATION {csl(COLVILLE, properties={'plainCitation': '(Colville 1998)'})}"
    data = docx(p("As was shown ", field(code, "(Tolhurst 2004)")), LIST)
    xml = refcrf.annotate(data, link=True, fast=True).data.decode()
    assert re.findall('target="(.*?)"', xml) == ["#tolhurst2004"]


def test_a_damaged_field_is_read_as_text(caplog):
    data = docx(p(field('ADDIN CSL_CITATION {"citationItems":[', "(Tolhurst 2004)")), LIST)
    assert refcrf.annotate(data, link=True, fast=True).links.linked == 1
    assert "1 citation field with damaged data" in caplog.text


def test_links_to_bookmarks_in_the_list():
    def link(text):
        return f'<w:hyperlink w:anchor="_ENREF_2">{r(text)}</w:hyperlink>'

    cited = (
        field("ADDIN EN.CITE <EndNote/>", "[", link("9"), "]"),
        field(" REF _Ref1 \\r \\h ", "[8]"),
    )
    entries = p(bookmark("_Ref1"), ENTRIES[0]), p(bookmark("_ENREF_2"), ENTRIES[1])
    data = docx(p(*cited, " and [", link("2-4"), "]"), p("References"), *entries)
    assert links(data) == [("9", "#tolhurst2004"), ("[8]", "#colville1998")]
