"""However a file is saved, its references get the same tags, and its bytes stay."""

import codecs

import pytest
from helpers import BOOK, FRENCH, TEI, assert_only_tags_inserted, document, labelled, list_bibl

import refcrf

BODY = f'<listBibl xmlns="{TEI}">\n<bibl>{FRENCH}</bibl>\n<bibl><hi>{BOOK}</hi></bibl>\n</listBibl>'


def annotated(text):
    return refcrf.annotate(text.encode()).data.decode()


@pytest.mark.parametrize(
    ("declared", "codec", "mark"),
    [
        ("UTF-8", "utf-8", codecs.BOM_UTF8),
        ("UTF-16", "utf-16-le", codecs.BOM_UTF16_LE),
        ("UTF-16", "utf-16-be", codecs.BOM_UTF16_BE),
        ("ISO-8859-1", "latin-1", b""),
        ("windows-1252", "cp1252", b""),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(declared, codec, mark, line_end):
    def saved(body):
        text = f"<?xml version='1.0' encoding='{declared}'?>\n{body}".replace("\n", line_end)
        return mark + text.encode(codec, "xmlcharrefreplace")

    body = BODY.replace(", Genève", ",\nGenève")
    assert "<publisher>Droz</publisher>" in annotated(body)
    assert refcrf.annotate(saved(body)).data == saved(annotated(body))
    conll = refcrf.transform(saved(body), "v1", format="conll")
    assert conll == refcrf.transform(body.encode(), "v1", format="conll")


@pytest.mark.parametrize(
    "frame",
    [
        "<bibl>{}</bibl>",
        f'<bibl xmlns="{TEI}">{{}}</bibl>',
        f'<?xml version="1.1"?><div xmlns="{TEI}"><p><bibl>{{}}</bibl></p></div>',
        f'<teiCorpus xmlns="{TEI}"><TEI><text><bibl>{{}}</bibl></text></TEI></teiCorpus>',
        '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd"><TEI.2><text><bibl >{}</bibl\n></text></TEI.2>',
        "<div><p xml:id='1'/><p xml:id='a'/><bibl xml:id='a' n='>'>{}</bibl></div>",
        '<p xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="x"/><bibl>{}</bibl></p>',
    ],
)
def test_roots_and_prologs(frame):
    assert annotated(frame.format(BOOK)) == frame.format(labelled(BOOK)) != frame.format(BOOK)


def test_new_elements_take_the_prefix_of_their_reference():
    output = annotated(f'<t:listBibl xmlns:t="{TEI}"><t:bibl>{BOOK}</t:bibl></t:listBibl>')
    assert "<t:pubPlace>Oxford</t:pubPlace>" in output


def test_a_bibl_of_another_vocabulary_is_no_reference():
    source = f'<div xmlns="{TEI}"><a xmlns="urn:other"><bibl>{BOOK}</bibl></a></div>'
    assert annotated(source) == source


@pytest.mark.parametrize(
    "spelling",
    [
        "Claren<!-- sic -->don Press",
        "Clarendon <?page 4?>Press",
        "<![CDATA[Clarendon]]> Press",
        "&#67;larendon&#x20;Press",
        "&house; Press",
        "Clar&eacute;ndon Press",
        "Clare\u0301ndon Press",
        "Claren\xaddon Press",
        'Claren-<lb break="no"/>don Press',
        'Clarendon<pb n="4"/> Press',
    ],
)
def test_spellings_inside_a_field(spelling):
    prolog = '<!DOCTYPE bibl SYSTEM "absent.dtd" [<!ENTITY house "Clarendon">]>'
    source = f"{prolog}<bibl>{BOOK.replace('Clarendon Press', spelling)}</bibl>"
    output = annotated(source)
    assert f"<publisher>{spelling}</publisher>" in output
    assert_only_tags_inserted(source.encode(), output.encode())
    assert annotated(output) == output


def test_a_note_inside_a_reference_is_not_read_but_its_references_are():
    note = "<note>Reviewed in 2001; see <bibl>{}</bibl></note>"
    assert labelled(BOOK + note.format(BOOK)) == labelled(BOOK) + note.format(labelled(BOOK))


@pytest.mark.parametrize(
    "reference",
    [
        "王明华：《盐政研究》，北京：中华书局，2003年。",
        "حسن، أحمد. تاريخ الجسور. بيروت: دار العلم، 2003.",
    ],
)
def test_other_scripts(reference):
    source = list_bibl(reference)
    output = refcrf.annotate(source).data
    assert_only_tags_inserted(source, output)
    assert b'<date when="2003">' in output


def test_what_is_left_alone_is_counted():
    source = list_bibl(BOOK, f"<title>T</title> {BOOK}", '<ptr target="#a"/>', "Sources", "MGH")
    annotation = refcrf.annotate(source)
    assert annotation.counts == {"labelled": 1, "marked": 1, "empty": 1, "no-fields": 2}
    assert annotation.data == source.replace(BOOK.encode(), labelled(BOOK).encode(), 1)


def test_the_header_is_left_alone_unless_asked():
    source = document("<p/>", f"<profileDesc><bibl>{BOOK}</bibl></profileDesc>")
    assert refcrf.annotate(source).counts == {"in-header": 1}
    assert refcrf.annotate(source, header=True).counts == {"labelled": 1}


@pytest.mark.parametrize("xpath", ["//div[@n=2]", "//tei:div[2]/tei:bibl"])
def test_an_xpath_chooses_references(xpath):
    frame = '<div n="1"><bibl>{}</bibl></div><div n="2"><bibl>{}</bibl></div>'
    output = refcrf.annotate(document(frame.format(BOOK, BOOK)), select=xpath).data
    assert output == document(frame.format(BOOK, labelled(BOOK)))


@pytest.mark.parametrize("prefix", ["", "tei:"])
def test_a_selection_from_an_editor_needs_no_root(prefix):
    one = f"  <{prefix}bibl>{BOOK} &hellip;</{prefix}bibl>\n"
    output = annotated(one + one)
    assert output.count(f"<{prefix}pubPlace>Oxford</{prefix}pubPlace>") == 2
    assert_only_tags_inserted((one + one).encode(), output.encode())


def test_a_long_list_is_labelled_as_its_references_are_alone():
    references = [BOOK, FRENCH, f"<hi>{FRENCH}</hi>"]
    expected = list_bibl(*[labelled(reference) for reference in references] * 3000)
    assert refcrf.annotate(list_bibl(*references * 3000)).data == expected
