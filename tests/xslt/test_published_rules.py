import pytest
from helpers import CORPUS, ROOT, document, list_bibl, tokens
from lxml import etree

import refcrf


@pytest.mark.parametrize(
    ("markup", "v1", "v2"),
    [
        ("<pubPlace>x</pubPlace>", "pubplace", "pubplace"),
        ("<author><surname>x</surname></author>", "surname", "surname"),
        ("<title><hi>x</hi></title>", "hi", "title"),
        ("<hi><title>x</title></hi>", "title", "title"),
        ("<publisher><abbr><hi>x</hi></abbr></publisher>", "hi", "publisher"),
        ("<date><pb>x</pb></date>", "pb", "date"),
        ("<date><ptr>x</ptr></date>", "ptr", "date"),
        ("<date><emph>x</emph></date>", "emph", "date"),
        ("<hi><abbr><emph>x</emph></abbr></hi>", "emph", "abbr"),
        ("<emph><hi>x</hi></emph>", "hi", "emph"),
        ("<relatedItem><bibl>x</bibl></relatedItem>", "nolabel", "nolabel"),
        ("<title><relatedItem><bibl>x</bibl></relatedItem></title>", "title", "title"),
        ("x", "nolabel", "nolabel"),
    ],
)
def test_label_selection(markup, v1, v2):
    for rule, label in (("v1", v1), ("v2", v2)):
        assert [token.get("label") for token in tokens(list_bibl(markup), rule)] == [label]


def test_the_published_tokenisation_cuts_at_white_space_and_markup():
    source = list_bibl("<pubPlace>Paris</pubPlace>, p.\xa012-14\tD<hi>elorme</hi>")
    assert [(t.text, t.get("space")) for t in tokens(source, "v1")] == [
        ("Paris", "space"), (",", "none"), ("p.", "space"), ("12-14", "space"),
        ("D", "space"), ("elorme", "none"),
    ]  # fmt: skip


def test_the_text_tokenisation_ignores_markup():
    source = list_bibl("D<hi>elorme</hi>, p.12-14 (https://example.org/a_(b)). 明代")
    assert [token.text for token in tokens(source, "v2", tokenisation="text")] == [
        "Delorme", ",", "p", ".", "12", "-", "14", "(", "https://example.org/a_(b)", ")", ".",
        "明", "代",
    ]  # fmt: skip


def test_an_unknown_tokenisation_is_refused():
    with pytest.raises(refcrf.RefcrfError, match="markup or text, not words"):
        tokens(CORPUS, "v2", tokenisation="words")


@pytest.mark.parametrize(
    ("markup", "style"),
    [
        ('<hi rend="italic">x</hi>', "italic"),
        ('<hi rend="Kursiv">x</hi>', "italic"),
        ('<hi style="font-style: italic;">x</hi>', "italic"),
        ('<hi rendition="#r1">x</hi>', "italic"),
        ("<emph>x</emph>", "italic"),
        ('<hi rend="small-caps">x</hi>', "smallcaps"),
        ('<hi style="font-variant:small-caps"><hi rend="bold">x</hi></hi>', "smallcaps bold"),
        ('<hi rend="underline">x</hi>', ""),
    ],
)
def test_typography_however_it_is_spelt(markup, style):
    header = (
        '<encodingDesc><tagsDecl><rendition xml:id="r1">font-style:italic</rendition>'
        "</tagsDecl></encodingDesc>"
    )
    (token,) = tokens(document(f"<bibl>{markup}</bibl>", header), "v1")
    assert token.get("style") == style


def test_a_reference_can_be_traced_to_its_source():
    source = document('<p/>\n<listBibl><bibl>a</bibl>\n<bibl xml:id="b">b</bibl></listBibl>')
    second = etree.fromstring(refcrf.transform(source, "v1").encode())[1]
    assert (second.get("id"), second.get("line")) == ("b", "4")
    assert etree.fromstring(source).xpath(second.get("path"))[0].text == "b"


def test_a_note_is_no_part_of_its_reference_but_has_references_of_its_own():
    source = list_bibl("<title>a</title><note>see <bibl><date>b</date></bibl></note> c")
    assert refcrf.transform(source, "v1", format="conll") == "a\ttitle\nc\tnolabel\n\nb\tdate\n"


def test_a_word_broken_across_lines_is_one_token():
    source = list_bibl('Cross-\n  <lb break="no"/>ing<lb/>Places')
    assert [(t.text, t.get("space")) for t in tokens(source, "v3")] == [
        ("Crossing", "space"), ("Places", "line"),
    ]  # fmt: skip


def test_the_elements_to_climb_past_are_a_parameter():
    source = list_bibl("<title><foreign><hi>x</hi></foreign></title>")
    assert tokens(source, "v2", **{"climb-past": "hi foreign"})[0].get("label") == "title"
    assert tokens(source, "v2")[0].get("label") == "foreign"


def test_the_house_rule_in_the_docs_works(tmp_path):
    page = (ROOT / "docs/xml-editors.md").read_text("utf-8")
    refcrf.copy_stylesheets(tmp_path)
    rule = tmp_path / "house.xsl"
    rule.write_text(page.split("```xslt\n")[1].split("```")[0], "utf-8")
    source = list_bibl("<title><foreign>De ponte</foreign></title>")
    assert refcrf.transform(source, rule, format="conll") == "De\ttitle\nponte\ttitle\n"
    assert refcrf.train(CORPUS, rule, features="words").rule == "house"


def test_a_broken_stylesheet_is_named_with_its_line(tmp_path, capfd):
    rule = tmp_path / "broken.xsl"
    rule.write_text(
        '<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">\n'
        '<xsl:variable name="x" select="1 +"/></xsl:stylesheet>'
    )
    with pytest.raises(refcrf.RefcrfError, match=r"broken\.xsl:2: "):
        refcrf.transform(CORPUS, rule)
    assert capfd.readouterr().err == ""


def test_a_stylesheet_must_write_valid_token_label_xml(tmp_path):
    rule = tmp_path / "other.xsl"
    rule.write_text('<a xsl:version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"/>')
    with pytest.raises(refcrf.RefcrfError, match="wrote invalid token-label XML"):
        refcrf.transform(CORPUS, rule)


@pytest.mark.parametrize(("rule", "labels"), [("v1", 27), ("v2", 26)])
def test_the_published_counts(revues, rule, labels):
    found = tokens(revues, rule)
    assert (len(found), len({token.get("label") for token in found})) == (21_313, labels)
