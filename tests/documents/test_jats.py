"""What JATS's markup is read as, and how labels, links and marks are spelt in it."""

import re

import pytest
from articles import ARCHIVING, NLM_2, NLM_3, PUBLISHING, article, mixed, ref_list

import refcrf
from refcrf.core.spans import Span
from refcrf.documents.document import read_document
from refcrf.documents.marked import marked_spans
from refcrf.documents.markup import Markup
from refcrf.documents.survey import units
from refcrf.documents.writing.rewriting import retagged, with_attributes, with_pointers

NAME = "<name><surname>Hart</surname><given-names>JM</given-names></name>"


def opened(content, dtd=PUBLISHING):
    document = read_document("a.xml", article(back=ref_list(content), dtd=dtd))
    return document, next(units(document, "fields"))


def spans(text, *fields):
    """Each field is a label with its words, and perhaps its parts."""
    found, at = [], 0
    for label, words, *parts in fields:
        at = text.index(words, at)
        inner = spans(text[at:], *parts)
        for part in inner:
            part.start, part.end = part.start + at, part.end + at
        found.append(Span(label, at, at + len(words), 1, (), inner))
        at += len(words)
    return found


def inside(data):
    return re.search(r"</label><[^>]*>(.*)</[^>]*></ref>", data.decode(), re.DOTALL)[1]


def spelt(content, *fields, dtd=PUBLISHING, **markup):
    document, unit = opened(content, dtd)
    return inside(retagged(document, unit, [], spans(unit.text, *fields), Markup(**markup)))


def person(role, surname, forename, between=", "):
    return role, f"{surname}{between}{forename}", ("surname", surname), ("forename", forename)


def fields(content, dtd=PUBLISHING):
    (reference,) = refcrf.references(article(back=ref_list(content), dtd=dtd), complete=False)
    return [(field.label, field.text) for field in reference.fields]


def test_names_are_grouped_and_pages_divided():
    given = person("author", "Lee", "A."), person("author", "Roy", "B."), ("date", "2007")
    rest = ("article", "Tides"), ("journal", "Sand"), ("page", "211–9")
    assert spelt(
        "Lee, A. &amp; Roy, B. et al. 2007a. Tides. Sand: 211&ndash;9.", *given, *rest
    ) == (
        '<person-group person-group-type="author"><string-name><surname>Lee</surname>, '
        "<given-names>A.</given-names></string-name> &amp; <string-name><surname>Roy</surname>, "
        "<given-names>B.</given-names></string-name> <etal>et al.</etal></person-group> "
        '<year iso-8601-date="2007">2007a</year>. <article-title>Tides</article-title>. '
        "<source>Sand</source>: <fpage>211</fpage>&ndash;<lpage>9</lpage>."
    )


@pytest.mark.parametrize(
    ("dtd", "expected"),
    [
        (PUBLISHING, '<named-content content-type="volume"><bold>12</bold></named-content>'),
        (ARCHIVING, "<volume><bold>12</bold></volume>"),
    ],
)
def test_a_field_holds_bold_only_where_its_dtd_allows(dtd, expected):
    assert spelt("<bold>12</bold>", ("volume", "12"), dtd=dtd) == expected
    assert fields(expected, dtd) == [("volume", "12")]


def test_fields_that_share_italics_are_read_back():
    written = spelt("<italic>Sand, 14</italic>(2)", ("journal", "Sand"), ("volume", "14"))
    assert written.startswith('<italic><named-content content-type="source">Sand</named-content>')
    assert fields(written) == [("journal", "Sand"), ("volume", "14")]


def test_a_name_in_small_capitals_stays_one_name_with_its_role():
    written = spelt(
        "<sc>Lee</sc>, A., Roy, B.", *(person("editor", *n) for n in (("Lee", "A."), ("Roy", "B.")))
    )
    assert fields(written) == [("editor", "Lee, A."), ("editor", "Roy, B.")]
    assert written.count("<person-group") == written.count("<string-name") == 1


def test_nlm_has_no_punctuation_in_a_group_and_no_iso_date():
    given = person("author", "Lee", "A", " "), person("author", "Roy", "B", " "), ("date", "2001")
    written = spelt("Lee A, Roy B. 2001", *given, dtd=NLM_3)
    assert "</person-group>, <person-group" in written and "<year>2001</year>" in written
    old = spelt("<citation>Lee A, Roy B. 2001</citation>", *given, dtd=NLM_2)
    assert "<name><surname>Lee</surname> <given-names>A</given-names></name>" in old


def test_nlm_2_has_no_string_name_and_no_words_in_etal():
    given = person("editor", "Lee", "A."), ("date", "2001")
    assert spelt("<citation>Lee, A. et al. 2001</citation>", *given, dtd=NLM_2) == (
        '<named-content content-type="editor"><named-content content-type="surname">Lee'
        '</named-content>, <named-content content-type="given-names">A.</named-content>'
        "</named-content> et al. <year>2001</year>"
    )


def test_nlm_2_has_its_own_types():
    page = "<citation><source>Tides</source>. <uri>http://example.org/a</uri></citation>"
    output = refcrf.annotate(article(back=ref_list(page), dtd=NLM_2)).data
    assert b'<citation citation-type="web">' in output


def test_a_link_in_underlining_gets_no_second_one():
    content = '<underline><ext-link xlink:href="http://a.org">http://a.org</ext-link></underline>'
    assert spelt(content, ("ref", "http://a.org")) == content


def test_an_element_citation_is_read_with_separators():
    content = (
        f'<element-citation publication-type="journal"><person-group>{NAME}<etal/></person-group>'
        "<article-title>Reefs</article-title>\n  <source>Coral</source><day>3</day>"
        "<month>05</month><year>2003</year><volume>7</volume><fpage>10</fpage>\n  <lpage>19</lpage>"
        '<pub-id pub-id-type="pmid">77</pub-id></element-citation>'
    )
    (reference,) = refcrf.references(article(back=ref_list(content)))
    assert reference.text == "Hart JM, et al., Reefs, Coral, 3 05 2003, 7, 10–19, 77"
    assert (reference.id, reference.attributes["n"]) == ("r1", "1")
    assert {field.label: dict(field.attributes) for field in reference.fields} == {
        **dict.fromkeys(("author", "article", "journal", "volume", "page"), {}),  # noqa: RUF024
        "date": {"when": "2003-05-03"},
        "identifier": {"type": "PMID"},
    }


def test_indentation_puts_no_space_before_a_separator():
    indented = re.sub("(</?name>|</surname>|</given-names>)", r"\1\n  ", NAME)
    content = f"<person-group>\n{indented * 2}</person-group>\n<source>Coral</source>"
    listed = ref_list(f"<element-citation>\n{content}\n</element-citation>")
    (reference,) = refcrf.references(article(back=listed))
    assert reference.text == "Hart JM, Hart JM, Coral"


def test_a_name_outside_a_group_takes_its_role_from_the_words_after_it():
    content = f"{NAME}. <chapter-title>Ash</chapter-title>. In: {NAME}, {NAME}, editors. "
    content += "<source>Fire</source>"
    labels = [label for label, _ in fields(content)]
    assert labels == ["author", "article", "editor", "editor", "booktitle"]


def test_the_forms_of_one_reference_make_one_record_and_two_works_make_two():
    structured = f"<element-citation>{NAME}<source>Reefs</source></element-citation>"
    listed = ref_list(
        mixed("Hart JM. Reefs.") + structured,
        f"<citation-alternatives>{mixed('Reki')}{mixed('Rivers')}</citation-alternatives>",
        mixed("Moss T. Peat.") + structured,
    )
    found = refcrf.references(article(back=listed))
    assert [(one.text, one.attributes["n"]) for one in found] == [
        ("Hart JM, Reefs", "1"),
        ("Reki", "2"),
        ("Moss T. Peat.", "3a"),
        ("Hart JM, Reefs", "3b"),
    ]


@pytest.mark.parametrize("dtd", [PUBLISHING, NLM_3])
def test_attributes_that_jats_lacks_are_read_back_and_removed(dtd):
    document, unit = opened('<mixed-citation id="m">Ibid.</mixed-citation>', dtd)
    values = {"status": "confirmed", "cert": "0.5", "ana": "urn:refcrf:chosen", "corresp": "#r1"}
    changed = read_document("a.xml", with_attributes(document, {unit.first_event: values}))
    assert changed.attributes[unit.first_event].items() >= values.items()
    assert (b"specific-use" in changed.data) == (dtd == PUBLISHING)
    assert next(units(changed, "fields")).is_settled
    assert with_attributes(changed, {unit.first_event: dict.fromkeys(values)}) == document.data


def test_a_publishers_own_specific_use_is_kept():
    document, unit = opened('<mixed-citation specific-use="print">Lee</mixed-citation>')
    data = with_attributes(document, {unit.first_event: {"status": "confirmed"}})
    assert b'specific-use="print urn:refcrf:checked"' in data


def test_a_pointer_adds_no_text():
    document, unit = opened("Lee")
    data = with_pointers(document, {unit.first_event: "https://doi.org/10.1000/a"}, kind="doi")
    (reference,) = refcrf.references(data)
    assert (reference.text, reference.links) == ("Lee", ("https://doi.org/10.1000/a",))


def test_a_name_that_gets_another_role_leaves_its_group():
    names = person("author", "Lee", "A."), person("author", "Roy", "B.")
    document, unit = opened(spelt("Lee, A. and Roy, B.", *names))
    old = marked_spans(document, unit)[1]
    gone = [event for span in (old, *old.parts) for event in span.elements]
    new = spans(unit.text, person("editor", "Roy", "B."))
    written = inside(retagged(document, unit, gone, new, Markup()))
    assert re.findall('type="(.*?)"', written) == ["author", "editor"]
    assert fields(written) == [("author", "Lee, A."), ("editor", "Roy, B.")]


def test_a_prefix_that_only_the_dtd_declares_is_known():
    content = '<ext-link xlink:href="http://a.org">Tides</ext-link> &eacute; &agr;&OHacgr;&b.beta;'
    data = re.sub(rb" xmlns:xlink=[^>]*", b"", article(back=ref_list(content)))
    (reference,) = refcrf.references(data)
    assert (reference.text, reference.links) == ("Tides é αΏβ", ("http://a.org",))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (b"<article><section><para>Text</para></section></article>", "DocBook"),
        (b'<html xmlns="http://www.w3.org/1999/xhtml"><p>Text</p></html>', "HTML"),
        (b'<mods xmlns="http://www.loc.gov/mods/v3"><note>A</note></mods>', "MODS"),
        (b'<feed xmlns="urn:x"><p>A</p></feed>', "XML with the root <feed> in the namespace urn:x"),
    ],
)
def test_another_vocabulary_is_refused_by_name(source, name):
    for job in (refcrf.annotate, refcrf.parse, refcrf.review):
        with pytest.raises(refcrf.RefcrfError, match=f"this is {name}, and refcrf reads only"):
            job(source)


def test_a_name_in_small_capitals_stays_in_its_group_where_the_dtd_allows_it():
    assert spelt("<sc>Lee</sc>, A.", person("author", "Lee", "A."), dtd=ARCHIVING) == (
        '<person-group person-group-type="author"><string-name><surname><sc>Lee</sc></surname>, '
        "<given-names>A.</given-names></string-name></person-group>"
    )


@pytest.mark.parametrize(
    ("words", "role"), [("edited by", "editor"), ("übers. von", "translator"), ("by", "author")]
)
def test_the_words_before_names_with_no_group_give_their_role(words, role):
    found = fields(f"<source>Mud</source>, {words} {NAME} and {NAME}.")
    assert [label for label, _ in found[1:]] == [role, role]


@pytest.mark.parametrize("dtd", [ARCHIVING, PUBLISHING])
def test_punctuation_in_x_does_not_divide_a_name_or_a_group(dtd):
    names = person("author", "Lee", "A."), person("author", "Roy", "B.")
    written = spelt("Lee<x>, </x>A.<x> &amp; </x>Roy<x>, </x>B.<x> (</x>", *names, dtd=dtd)
    assert written.count("<person-group") == 1 and written.endswith("</person-group><x> (</x>")
    assert fields(written, dtd) == [("author", "Lee, A."), ("author", "Roy, B.")]


@pytest.mark.parametrize(
    ("dtd", "label", "name"),
    [
        (PUBLISHING, "edition", "edition"),
        (PUBLISHING.replace("1.3", "1.0"), "edition", "named-content"),
        (NLM_3, "edition", "named-content"),
        (ARCHIVING.replace("1.3", "1.1"), "accessed", "named-content"),
    ],
)
def test_a_raised_ending_stays_out_of_fields_that_cannot_hold_it(dtd, label, name):
    written = spelt("2<sup>nd</sup>", (label, "2nd"), dtd=dtd)
    assert written.endswith(f">2<sup>nd</sup></{name}>")
    assert fields(mixed(written), dtd) == [(label, "2nd")]


def test_a_file_with_no_doctype_may_name_its_tag_set():
    source = '<article><processing-meta base-tagset="archiving"/><back>{}</back></article>'
    document = read_document("a.xml", source.format(ref_list("<bold>12</bold>")).encode())
    unit = next(units(document, "fields"))
    written = retagged(document, unit, [], spans("12", ("volume", "12")), Markup())
    assert inside(written) == "<volume><bold>12</bold></volume>"


def test_an_erratum_gives_no_second_source_or_volume():
    own = ("journal", "Sand"), ("volume", "4"), ("page", "1-9")
    erratum = ("journal", "Mud"), ("volume", "5")
    written = spelt("Sand 4:1-9. Erratum in: Mud 5", *own, *erratum)
    assert re.findall("<(source|volume)>(.*?)<", written) == [("source", "Sand"), ("volume", "4")]
    assert fields(written) == [*own, *erratum]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_text_in_x_is_read_as_any_text_between_fields(gap):
    pieces = (
        f"<source>Mud</source>|<x>, edited by </x>|{NAME}|<x> and </x>|{NAME}|<x>, </x>|"
        "<month>May</month>|<x> </x>|<year>2001</year>|<x>, </x>|"
        "<fpage>3</fpage>|<x>–</x>|<lpage>9</lpage>"
    )
    found = fields(pieces.replace("|", gap))
    assert [label for label, _ in found] == ["book", "editor", "editor", "date", "page"]
    assert found[-2:] == [("date", "May 2001"), ("page", "3–9")]
