"""From WordprocessingML to TEI, with no model."""

import re

import pytest
from helpers import texts
from word_files import (
    bookmark,
    call,
    docx,
    field,
    files_of,
    mark,
    notes,
    opening,
    p,
    r,
    strict,
    style,
    zipped,
)  # fmt: skip

from refcrf.documents.word.entries import mark_entries
from refcrf.documents.word.outline import Outline

ITALIC = "<w:i/>"
BOOKS = [
    "Aubrac, Hélène. 1987. Le Cœur de l’Isère. Genève: Droz.",
    "Colville, Harriet. 1998. Crossing Places. Oxford: Clarendon Press.",
    "Tolhurst, Peter. 2004. Fords and Ferries. London: Routledge.",
]


def tei(data):
    outline = Outline("m.docx", data)
    mark_entries(outline)
    return outline.as_tei()[0]


def body(*content, **parts):
    return re.search("<body>(.*)</body>", tei(docx(*content, **parts)).decode().replace("\n", ""))[
        1
    ]


def item(text, number=1, depth=0):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return p(text, properties=numbered)


def numbering(*levels, more=""):
    defined = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>'
        f'<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="7"/>{more}</w:num>'
    )


def test_runs_that_are_set_alike_are_joined():
    runs = r("Cros", ITALIC), '<w:proofErr w:type="x"/>', r("sing", ITALIC + '<w:lang w:val="en"/>')
    upright = r(" <&> ", '<w:i w:val="0"/>')
    assert body(p(" In ", *runs, upright), p(), p(" ")) == (
        '<p>In <hi rend="italic">Crossing</hi> &lt;&amp;&gt;</p>'
    )


def test_typography_comes_from_styles_too():
    styles = (
        style("A", "Emphasis", f"<w:rPr>{ITALIC}</w:rPr>", "character")
        + style("B", "Name", '<w:basedOn w:val="A"/><w:rPr><w:smallCaps/></w:rPr>', "character")
        + style("C", "Motto", f'<w:basedOn w:val="C"/><w:rPr>{ITALIC}</w:rPr>')
    )
    first, second = (
        p(r("a", '<w:rStyle w:val="B"/>')),
        p("b", r("c", '<w:rStyle w:val="A"/>'), style="C"),
    )
    assert body(first, second, styles=styles) == (
        '<p><hi rend="italic smallcaps">a</hi></p><p><hi rend="italic">b</hi>c</p>'
    )


def test_headings_nest_whatever_the_language_of_word():
    styles = style("berschrift1", "heading 1") + style(
        "X", "Zwischentitel", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>'
    )
    blocks = p("a", style="X"), p("b", style="berschrift1"), p("c", style="X"), p("d")
    assert body(*blocks, styles=styles) == (
        "<div><head>a</head></div><div><head>b</head><div><head>c</head><p>d</p></div></div>"
    )


def test_tracked_changes_count_as_accepted():
    gone = "<w:del><w:r><w:delText>old</w:delText></w:r>" + call(1) + "</w:del>"
    row = "<w:tr><w:trPr>{}</w:trPr><w:tc>{}</w:tc></w:tr>"
    assert body(
        p("a", gone, f"<w:ins>{r('b')}</w:ins>", properties="<w:rPr><w:del/></w:rPr>"),
        p(f"<w:moveFrom>{r('x')}</w:moveFrom><w:moveTo>{r('c')}</w:moveTo>", call(2)),
        p(r("d", f"<w:rPrChange><w:rPr>{ITALIC}</w:rPr></w:rPrChange>")),
        f"<w:tbl>{row.format('<w:del/>', p('x'))}{row.format('', p('e'))}</w:tbl>",
        footnotes=notes(p("x"), p("n")),
    ) == (
        '<p>abc<note place="foot" n="1"><p>n</p></note></p><p>d</p>'
        "<table><row><cell><p>e</p></cell></row></table>"
    )


def test_notes_have_their_printed_numbers():
    star = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>'
    restart = '<w:sectPr><w:footnotePr><w:numRestart w:val="eachSect"/></w:footnotePr></w:sectPr>'
    xml = body(
        p("a", star, call(2), call(3), call(1, "endnote"), properties="<w:sectPr/>"),
        p("b", call(4)),
        restart,
        footnotes=notes(*map(p, "wxyz")),
        endnotes=notes(p("e"), kind="endnote"),
    )
    assert re.findall('place="(.*?)" n="(.*?)"><p>(.)', xml) == [
        ("foot", "*", "w"), ("foot", "1", "x"), ("foot", "2", "y"), ("end", "i", "e"),
        ("foot", "1", "z"),
    ]  # fmt: skip
    assert xml.count("*") == 1


def test_lists_count_on_or_restart():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    xml = body(
        item("a"), item("b", depth=1), p("prose"), item("c"), item("d", depth=1),
        item("e", 2), item("f", 2), item("none", 0),
        numbering=numbering(("decimal", "[%1]"), ("lowerLetter", "%1%2)"), more=restart),
    )  # fmt: skip
    assert re.findall('n="(.*?)"', xml) == ["1", "1a", "2", "2a", "5", "6"]
    assert xml.startswith('<list rend="numbered"><item n="1">a<list rend="numbered"><item n="1a">')
    assert xml.endswith("<p>none</p>")


def test_text_in_controls_and_boxes_is_there_once():
    box = f"<w:txbxContent>{p('box')}</w:txbxContent>"
    both = (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>{box}</w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )
    inner = f"<w:smartTag>{r('b')}</w:smartTag><w:sdt><w:sdtContent>{r('c')}</w:sdtContent></w:sdt>"
    assert body(f"<w:sdt><w:sdtContent>{p('a', both, inner)}</w:sdtContent></w:sdt>") == (
        "<p>abc</p><p>box</p>"
    )


def test_signs_pictures_and_formulas():
    signs = '<w:r><w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Symbol" w:char="F0B1"/>'
    signs += "<w:noBreakHyphen/><w:softHyphen/><w:tab/><w:br/><w:drawing/></w:r>"
    assert body(p(signs, "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>")) == (
        '<p>α±-\t<lb/><gap reason="picture"/><gap reason="formula"/></p>'
    )


def test_links_keep_their_address_unless_it_is_a_reference_managers():
    links = {"x": "https://example.org/a b?c=1&d=%", "y": "https://www.zotero.org/google-docs/?Ab3"}
    xml = body(
        p(*(f'<w:hyperlink r:id="{key}">{r(key)}</w:hyperlink>' for key in links)),
        p(field(' HYPERLINK "https://example.org/" \\l "top" ', "z"), field("PAGE", "3")),
        links=links,
    )
    assert xml == (
        '<p><ref target="https://example.org/a%20b?c=1&amp;d=%25">x</ref>y</p>'
        '<p><ref target="https://example.org/#top">z</ref>3</p>'
    )


def test_strict_ooxml_reads_the_same():
    files = files_of(p(r("a", '<w:i w:val="true"/>'), call(1)), footnotes=notes(p("n")))
    assert tei(zipped(strict(files))) == tei(zipped(files))
    assert texts(tei(zipped(files)), "hi") == ["a"]


@pytest.mark.parametrize("heading", ["References", "Literaturverzeichnis", "Bibliografía"])
def test_entries_that_were_broken_by_hand_are_joined(heading):
    blocks = (
        p(heading),
        p("Aubrac, Hélène. “Les gués de l’Isère au Moyen Âge.” Annales de "),
        p("Savoie 12 (1987): 1–20.", properties='<w:ind w:left="720"/>'),
        p(),
        p(BOOKS[1]),
        p("https://example.org/crossing"),
        p("Tolhurst, Peter. 2004. Fords and Ferries: A History of the River Crossings of"),
        p("\tEast Anglia. London: Routledge."),
    )
    assert texts(tei(docx(*blocks)), "bibl") == [
        "Aubrac, Hélène. “Les gués de l’Isère au Moyen Âge.” Annales de Savoie 12 (1987): 1–20.",
        f"{BOOKS[1]} https://example.org/crossing",
        "Tolhurst, Peter. 2004. Fords and Ferries: A History of the River Crossings of East Anglia."
        " London: Routledge.",
    ]


def test_entries_that_end_in_a_semicolon_stay_apart():
    entries = [f"{book[:-1]};" for book in BOOKS]
    assert texts(tei(docx(p("References"), *map(p, entries))), "bibl") == entries


def test_entries_in_one_paragraph_are_divided():
    runs = "<w:r><w:br/></w:r>".join(map(r, BOOKS))
    assert texts(tei(docx(p("References"), p(runs))), "bibl") == BOOKS


def test_line_breaks_part_the_heading_and_entries_but_not_the_lines_of_one():
    lines = [
        "References", "1. World Bank. Rivers. Washington: World Bank; 2016.",
        "2. Ferry Board. Fords and their upkeep.", "Leeds: The Board; 1911.", "",
        "3. Highways Office. Tolls. 1920",
    ]  # fmt: skip
    assert texts(tei(docx(p("<w:r><w:br/></w:r>".join(map(r, lines))))), "bibl") == [
        lines[1], lines[2] + lines[3], lines[5],
    ]  # fmt: skip


def test_odd_entries_between_others_are_entries():
    odd = ["the Ferry Times of 3/8/17, front page", "a letter to the Board of 1/2/18, unprinted"]
    entries = [*BOOKS * 3, *odd, *BOOKS * 3]
    assert texts(tei(docx(p("References"), *map(p, entries))), "bibl") == entries


def test_a_managers_notice_is_no_entry():
    notice = p(opening("ADDIN ZOTERO_BIBL"), "Automatic updates are disabled here.", mark("end"))
    assert texts(tei(docx(p("References"), notice)), "bibl") == []


def test_a_bibliography_field_needs_no_heading():
    blocks = (
        p(opening("ADDIN EN.REFLIST"), r("Printed works of note", "<w:b/>")),
        p("A pamphlet with no date"),
        p(bookmark("_ENREF_2"), BOOKS[1], mark("end")),
        p("Written with the help of many."),
    )
    assert texts(tei(docx(*blocks)), "bibl") == ["A pamphlet with no date", BOOKS[1]]


def test_a_numbered_list_in_a_table_is_a_list():
    cells = (
        f"<w:tc>{p(f'[{n}] ')}</w:tc><w:tc>{p(book)}</w:tc>" for n, book in enumerate(BOOKS, 1)
    )
    table = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"
    xml = tei(docx(p(opening(" BIBLIOGRAPHY ")), table, p("We thank all. " * 20, mark("end"))))
    assert texts(xml, "bibl") == [f"[{n}] {book}" for n, book in enumerate(BOOKS, 1)]
    assert (xml.count(b"<listBibl>"), xml.count(b"<table")) == (1, 0)
