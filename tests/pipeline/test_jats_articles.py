"""Whole JATS articles through the commands' functions."""

import json
import re
from collections import Counter

import pytest
from articles import (
    NLM_2,
    article,
    assert_only_markup_inserted,
    book,
    links,
    mixed,
    ref_list,
    tree,
)
from helpers import BOOK, assert_one_error, cli, list_bibl, texts, tokens
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from lxml import etree

import refcrf

SCIELO = ' specific-use="sps-1.9"'
BOOKS = [
    book(name, f"On {name}'s coast", 1990 + at)
    for at, name in enumerate(("Lee", "Roy", "Moss", "Hart"))
]

PIECES = [
    "Lee", "Ann", "A.", "van", "1998", "12-14", "3 Feb 2001", " ", " ", " ", ", ", ". ", "(", ")",
    "et al.", "\r\n", "é", "&amp;", "&#233;", "<!-- c -->", " https://example.org/a?b=1&amp;c ",
    " doi:10.5555/x ", '<inline-graphic xlink:href="a"/>',
]  # fmt: skip
FRAMES = [
    "{}", "{}", "<italic>{}</italic>", "<sc>{}</sc>", "<bold><sup>{}</sup></bold>",
    '<ext-link xlink:href="a">{}</ext-link>', "<uri>a</uri>{}", "<abbrev>b</abbrev>{}",
    '<named-content content-type="x">{}</named-content>',
]  # fmt: skip
ROWS = st.lists(st.sampled_from(PIECES[:-1]), min_size=1, max_size=6).map("".join)
CONTENT = st.lists(
    st.builds(str.format, st.sampled_from(FRAMES), ROWS) | st.just(PIECES[-1]),
    min_size=1,
    max_size=5,
).map("".join)


@pytest.fixture(scope="module")
def dtd_errors(shared):
    dtd = etree.DTD(str(shared / "schemas/jats-publishing-1.3/JATS-journalpublishing1-3.dtd"))

    def errors(data):
        dtd.validate(tree(data))
        return Counter(error.message for error in dtd.error_log)

    return errors


def test_any_labels_over_any_markup_keep_to_the_dtd(arbitrary_labels, dtd_errors):
    @settings(max_examples=6, phases=[Phase.generate])
    @given(st.lists(CONTENT, min_size=8, max_size=8), st.integers(0, 1000))
    def check(contents, seed):
        listed = ref_list(
            *contents[1:], f"<person-group>Roy</person-group><year>1</year>{contents[0]}"
        )
        notes = "".join(f"<fn><label>1</label><p>{content}</p></fn>" for content in contents[:3])
        source = article(f"<p>{contents[0]} [2]</p>", f"<fn-group>{notes}</fn-group>{listed}")
        arbitrary_labels(seed)
        output = refcrf.annotate(source, link=True, notes=True, cert=seed % 2).data
        assert_only_markup_inserted(source, output)
        assert not dtd_errors(output) - dtd_errors(source)
        structured = refcrf.annotate(source, element_citation=True).data
        assert not dtd_errors(structured) - dtd_errors(source)

    check()


@pytest.mark.parametrize("name", ["as-is-footnotes", "as-is-bits-sample"])
def test_a_published_article_gains_only_valid_markup_and_only_once(shared, dtd_errors, name):
    source = (shared / f"manuscripts/jats/{name}.xml").read_bytes()
    output = refcrf.annotate(source, link=True).data
    assert output != source
    assert_only_markup_inserted(source, output)
    assert not dtd_errors(output) - dtd_errors(source)
    assert refcrf.annotate(output, link=True).data == output


def test_a_partly_marked_citation_is_completed_and_a_finished_one_is_kept():
    partly = BOOK.replace("Crossing Places", "<source>Crossing Places</source>")
    finished = BOOKS[0].replace("</mixed", " First issued 1950.</mixed")
    output = refcrf.annotate(article(back=ref_list(partly, finished))).data
    assert finished.encode() in output
    assert texts(output, "surname") == ["Colville", "Lee"]
    assert tree(output).xpath("//@publication-type") == ["book", "book"]


def test_numbers_are_linked_and_the_links_that_are_there_are_checked():
    ends = '<xref ref-type="bibr" rid="r2">2</xref>–<xref ref-type="bibr" rid="r4">4</xref>'
    body = f'<p>One [1], more [{ends}], bare [<xref ref-type="bibr">1</xref>], and gone '
    body += '[<xref ref-type="bibr" rid="r9">9</xref>]; see '
    body += '[<xref ref-type="fig" rid="f">1</xref>].</p>'
    done = refcrf.annotate(article(body + '<fig id="f"/>', ref_list(*BOOKS)), link=True)
    assert links(done.data) == [("1", "r1"), ("2", "r2"), ("4", "r4"), ("1", "r1"), ("9", "r9")]
    report = done.links.as_dict()
    assert [row["text"] for row in report["unlisted"]] == ["9"] and not report["uncited"]


@pytest.mark.parametrize(
    ("attributes", "expected"), [("", [("1–3", "r1 r2 r3")]), (SCIELO, [("1", "r1"), ("3", "r3")])]
)
def test_a_range_names_all_its_entries_but_for_scielo(attributes, expected):
    source = article("<p>As is known [1–3].</p>", ref_list(*BOOKS), attributes=attributes)
    assert links(refcrf.annotate(source, link=True).data) == expected


def test_a_sub_article_cites_its_own_list_first():
    own = ref_list(BOOKS[0], prefix="s")
    after = f"<sub-article><body><p>(Lee 1990; Roy 1991)</p></body><back>{own}</back></sub-article>"
    source = article("<p>(Lee 1990)</p>", ref_list(*BOOKS), after=after)
    assert [rid for _, rid in links(refcrf.annotate(source, link=True).data)] == ["r1", "s1", "r2"]


def test_an_entry_with_no_id_gets_one_on_its_ref():
    source = article("<p>(Lee 1990)</p>", f"<ref-list><ref>{BOOKS[0]}</ref></ref-list>")
    output = refcrf.annotate(source, link=True).data
    assert links(output) == [("Lee 1990", "lee1990")] and b'<ref id="lee1990">' in output


def test_a_shared_bibliography_is_no_rid(tmp_path):
    (tmp_path / "works.xml").write_bytes(article(back=ref_list(*BOOKS)))
    (tmp_path / "a.xml").write_bytes(article("<p>(Roy 1991)</p>"))
    output = refcrf.annotate(tmp_path / "a.xml", bibliography=tmp_path / "works.xml").data
    assert b'<ext-link ext-link-type="bibr" xlink:href="works.xml#r2">Roy 1991</ext-link>' in output


def notes(*contents):
    return f"<fn-group>{''.join(f'<fn><p>{content}</p></fn>' for content in contents)}</fn-group>"


def test_notes_that_cite_the_list_get_links_and_no_reference():
    source = article(back=notes("Roy 1991, p. 5.", "Ibid., p. 7.") + ref_list(*BOOKS))
    output = refcrf.annotate(source, link=True).data
    assert [rid for _, rid in links(output)] == ["r2", "r2"]
    assert not tree(output).xpath("//fn//mixed-citation")
    assert refcrf.annotate(output, link=True).data == output


def test_with_no_list_a_short_form_points_to_the_first_citation():
    output = refcrf.annotate(article(back=notes(BOOK, "Ibid., p. 7.")), link=True).data
    first, second = tree(output).iter("mixed-citation")
    assert second.find("named-content/xref").get("rid") == first.get("id") == "colville1998"
    assert len(json.loads(refcrf.parse(output, "csl-json", unique=True))) == 1


def test_a_stray_reference_in_a_note_is_tagged_only_on_request():
    source = article(back=notes(BOOK, *["We thank the crew."] * 5) + ref_list(*BOOKS))
    assert refcrf.annotate(source, link=True).data == source
    assert tree(refcrf.annotate(source, link=True, notes=True).data).xpath("//fn//source")


def test_a_bibliography_in_paragraphs_is_found():
    back = f"<sec><title>References</title><p>{BOOK}</p></sec>"
    output = refcrf.annotate(article("<p>(Colville 1998)</p>", back), lists=True, link=True).data
    assert tree(output).xpath("//p/mixed-citation/@id") == [links(output)[0][1]]


@pytest.mark.parametrize(("attributes", "asked"), [(SCIELO, False), ("", True)])
def test_an_element_citation_goes_beside_the_printed_text(attributes, asked):
    source = article(back=ref_list(BOOKS[0], BOOK), attributes=attributes)
    output = refcrf.annotate(source, element_citation=asked).data
    first, second = re.findall(rb"<element-citation.*?</element-citation>", output)
    assert output.replace(first, b"").replace(second, b"") == source
    assert first.decode() == (
        '<element-citation publication-type="book"><person-group person-group-type="author"><name>'
        "<surname>Lee</surname><given-names>A.</given-names></name></person-group>"
        """<year iso-8601-date="1990">1990</year><source>On Lee's coast</source>"""
        "<publisher-loc>Oslo</publisher-loc><publisher-name>Nord</publisher-name></element-citation>"
    )
    assert refcrf.annotate(output).data == output


@pytest.mark.parametrize(("attributes", "months"), [(SCIELO, []), ("", ["March"])])
def test_scielo_gets_no_month_in_words(attributes, months):
    day_and_month, when = "<day>3</day> <month>March</month> ", "1990-03-03"
    dated = BOOKS[0].replace("<year>", day_and_month + f'<year iso-8601-date="{when}">')
    source = article(back=ref_list(dated), attributes=attributes)
    written = tree(refcrf.annotate(source, element_citation=True).data).find(".//element-citation")
    assert written.xpath("month/text()") == months and len(written.xpath("day")) == len(months)
    assert written.find("year").get("iso-8601-date") == when


@pytest.mark.parametrize("source", [list_bibl(BOOK), article(dtd=NLM_2)])
def test_an_element_citation_is_refused_where_there_is_none(source):
    with pytest.raises(refcrf.RefcrfError, match="--element-citation is for JATS"):
        refcrf.annotate(source, element_citation=True)


def test_a_model_learns_the_printed_text_of_a_pair():
    fields = (
        "<element-citation><person-group><name><surname>Lee</surname><given-names>A</given-names>"
        "</name></person-group><source>Oslo in 1990</source><publisher-loc>Oslo</publisher-loc>"
        "<year>1990</year></element-citation>"
    )
    source = article(
        back=ref_list(mixed("A. LEE, <italic>Oslo in 1990</italic>, Oslo 1990") + fields)
    )
    words = [
        (t.text, t.get("part") or t.get("label")) for t in tokens(source, "v3") if t.text.isalnum()
    ]
    assert words == [
        ("A", "forename"),
        ("LEE", "surname"),
        *((word, "book") for word in ("Oslo", "in", "1990")),
        ("Oslo", "place"),
        ("1990", "date"),
    ]


def test_parse_and_review_read_it():
    source = article(back=ref_list(BOOKS[0]))
    assert texts(refcrf.parse(source).encode(), "pubPlace") == ["Oslo"]
    assert "publisher = {Nord}" in refcrf.parse(source, "bibtex")
    assert "Nord" in refcrf.review(source)


def test_select_and_without_use_the_names_of_jats():
    source = article(back=ref_list(BOOK, BOOK))
    output = refcrf.annotate(source, select="//ref[@id = 'r2']", without=["person-group"]).data
    assert tree(output).xpath("//ref[*/string-name]/@id") == ["r2"]


def test_a_selection_of_refs_needs_no_root():
    output = refcrf.annotate(f"<ref>{mixed(BOOK)}</ref>\n".encode() * 2).data
    assert (
        output.startswith(b"<ref><mixed-citation publication-type=") and output.count(b"<year") == 2
    )


def structured(printed, fields):
    return f"<ref>{mixed(printed)}<element-citation>{fields}</element-citation></ref>"


def test_the_printed_text_gives_its_number_and_its_dash_to_the_element_citation():
    name = "<person-group><name><surname>Lee</surname></name></person-group>"
    first = structured("4. LEE. Mud. 1990.", f"{name}<source>Mud</source><year>1990</year>")
    second = structured("7. ______. Salt. 1996.", "<source>Salt</source><year>1996</year>")
    source = article("<p>Known [7], and [4].</p>", f"<ref-list>{first}{second}</ref-list>")
    assert links(refcrf.annotate(source, link=True).data) == [("7", "lee1996"), ("4", "lee1990")]


def test_an_element_citation_divides_names_that_are_marked_as_a_whole():
    names = "<person-group>Jones P, Brown Q</person-group>. <source>Rest</source>."
    output = refcrf.annotate(article(back=ref_list(names), attributes=SCIELO)).data
    assert tree(output).xpath("//element-citation//surname/text()") == ["Jones", "Brown"]


def test_a_ref_may_have_lettered_works_or_give_one_in_a_note():
    lettered = BOOKS[0].replace('book">', 'book">(a) ') + BOOKS[1].replace('book">', 'book">(b) ')
    listed = ref_list(lettered, f"<note><p>For a review, see {BOOKS[2]}</p></note>", BOOKS[3])
    done = refcrf.annotate(article("<p>All [1], one [1b], a review [2, 3].</p>", listed), link=True)
    assert links(done.data) == [("1", "r1"), ("1b", "roy1991"), ("2", "r2"), ("3", "r3")]
    assert not done.links.as_dict()["unlisted"] and not done.links.as_dict()["uncited"]


def test_each_chapter_of_a_book_cites_its_own_list_and_its_index_cites_nothing():
    chapters = "".join(
        f"<book-part><body><p>So [1].</p></body><back>{ref_list(one, prefix=at)}</back></book-part>"
        for at, one in zip("ab", BOOKS, strict=False)
    )
    index = "<index><index-entry><term>Lee (1990)</term></index-entry></index>"
    source = f"<book><book-body>{chapters}</book-body><book-back>{index}</book-back></book>"
    assert links(refcrf.annotate(source.encode(), link=True).data) == [("1", "a1"), ("1", "b1")]


def test_edit_says_why_it_lists_nothing_of_a_scielo_article(tmp_path):
    (tmp_path / "a.xml").write_bytes(article(back=ref_list(BOOK), attributes=SCIELO))
    assert_one_error(cli("edit", tmp_path / "a.xml", "--no-browser"), "element-citation")


def test_a_range_of_brackets_is_linked_at_its_ends():
    done = refcrf.annotate(article("<p>As is known [1]–[4].</p>", ref_list(*BOOKS)), link=True)
    assert links(done.data) == [("1", "r1"), ("4", "r4")]
    again = refcrf.annotate(done.data, link=True)
    assert again.data == done.data and not again.links.as_dict()["uncited"]


@pytest.mark.parametrize(
    ("body", "uncited"),
    [
        ("<p>So<sup>{r1}1{end}</sup><sup>–</sup><sup>{r3}3{end}</sup>.</p>", 1),
        ("<p>So [{r1}1{end}\n<x>-</x>\n{r3}3{end}].</p>", 1),
        ("<p>So [{r1}1–3{end}].</p>", 1),
        ("<p>So [{r1}1{end}–3].</p>", 1),
        ("<p>So [{r1}1{end}, {r3}3{end}].</p>", 2),
        ("<p>Lee ({r1}1990–1993{end}).</p>", 3),
        ("<table><tr><td>{r1}1{end}</td><td>–</td><td>{r3}3{end}</td></tr></table>", 2),
    ],
)
def test_the_entries_inside_a_publishers_range_are_cited(body, uncited):
    starts = {rid: f'<xref ref-type="bibr" rid="{rid}">' for rid in ("r1", "r3")}
    source = article(body.format(**starts, end="</xref>"), ref_list(*BOOKS))
    done = refcrf.annotate(source, link=True)
    assert done.data == source and len(done.links.as_dict()["uncited"]) == uncited


def test_a_citation_in_named_content_is_linked():
    body = '<p><named-content content-type="finding">So [2].</named-content></p>'
    assert links(refcrf.annotate(article(body, ref_list(*BOOKS)), link=True).data) == [("2", "r2")]


def test_loose_names_get_their_group_when_the_rest_is_labelled():
    partly = BOOK.replace("Colville, Harriet", "<string-name>Colville, Harriet</string-name>")
    finished = re.sub("</?person-group.*?>", "", BOOKS[0])
    output = refcrf.annotate(article(back=ref_list(partly, finished))).data
    assert tree(output).xpath("//person-group/string-name/text()") == ["Colville, Harriet"]


def test_an_element_citation_that_is_one_comment_is_parsed_and_kept():
    whole = (
        f'<element-citation publication-type="other"><comment>{BOOK}</comment></element-citation>'
    )
    source = article(back=ref_list(whole))
    (item,) = json.loads(refcrf.parse(source, "csl-json"))
    assert (item["author"][0]["family"], item["title"]) == ("Colville", "Crossing Places")
    assert refcrf.annotate(source, element_citation=True).data == source
