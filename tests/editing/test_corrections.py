"""What each correction writes, without the page."""

import re

import pytest
from documents.test_write_back import CONTENT
from helpers import BOOK, FRENCH, document, texts
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import refcrf
from refcrf.editing.corrections import Correction, WouldLose, corrected
from refcrf.editing.draft import Draft
from refcrf.editing.notes import WouldJoin
from refcrf.pipeline.labelling.annotator import Annotator

LEE = "<author><surname>Lee</surname>, <forename>Ann</forename></author>"
TAG = rb"</?\w[^<>]*>"
DATE = '<date when="1998">1998</date>'
REPRINT = f'<relatedItem type="reprint"><bibl><pubPlace>Ulm</pubPlace> {DATE}</bibl></relatedItem>'


@pytest.fixture
def opened(tmp_path):
    def draft(body, **options):
        path = tmp_path / "file.xml"
        path.write_bytes(document(body) if isinstance(body, str) else body)
        return Draft(path, Annotator(cert=True, **options))

    return draft


def apply(draft, action, words="", label="", *, note=None, at="", **more):
    block = draft.block(0)
    text = (block.entries[0] if note is None else block.notes[note]).unit.text
    start = text.index(words)
    place = {"note": note, "start": start, "end": start + len(words), "at": text.index(at)}
    corrected(draft, Correction(action, 0, 0, label=label, **place, **more))
    return draft.blocks[0].data.decode()


@pytest.mark.parametrize(
    ("before", "correction", "after"),
    [
        (f"{LEE} 1998", ("label", "1998", "date"), f"{LEE} {DATE}"),
        (
            '<title level="m">Tolls, 1998</title>',
            ("label", "1998", "date"),
            f'<title level="m">Tolls</title>, {DATE}',
        ),
        (
            '<title level="m" xml:id="t" ref="#w">Tolls</title>',
            ("label", "Tolls", "journal"),
            '<title level="j" xml:id="t" ref="#w">Tolls</title>',
        ),
        (
            '<author ref="#l" cert="low"><surname key="l">Lee</surname></author>',
            ("label", "Lee", "translator"),
            '<editor role="translator" ref="#l" cert="low"><surname key="l">Lee</surname></editor>',
        ),
        (
            f"{DATE} Lee, Ann and Lee, Ann",
            ("label", "Lee, Ann and Lee, Ann", "author"),
            f"{DATE} {LEE} and {LEE}",
        ),
        (
            LEE,
            ("label", "Lee, Ann", "orgname"),
            "<author><orgName>Lee, Ann</orgName></author>",
        ),
        (
            '<publisher n="1" change="#c" ref="#p">1998</publisher>',
            ("label", "1998", "date"),
            '<date when="1998" n="1" change="#c">1998</date>',
        ),
        (
            f"{DATE} https://example.org/a",
            ("label", "https://example.org/a", "identifier"),
            f'{DATE} <ref target="https://example.org/a">https://example.org/a</ref>',
        ),
        (
            f"<pubPlace>Ulm</pubPlace> {DATE}",
            ("label", "Ulm 1998", "reprint"),
            REPRINT,
        ),
        (
            f'<relatedItem type="reprint"><bibl>Ulm {DATE}</bibl></relatedItem>',
            ("label", "Ulm", "place"),
            REPRINT,
        ),
        (
            "<pubPlace>Ulm, Lyon</pubPlace>",
            ("split", "Lyon"),
            "<pubPlace>Ulm</pubPlace>, <pubPlace>Lyon</pubPlace>",
        ),
        ("<author>Lee, Ann, Lee, Ann</author>", ("split", ", Lee"), f"{LEE}, {LEE}"),
        (
            "<author><surname>Lee</surname></author>, <author><surname>Ann</surname></author>",
            ("join", "Lee"),
            LEE,
        ),
    ],
)
def test_a_correction_writes_these_tags(opened, before, correction, after):
    written = apply(opened(f"<bibl>{before}</bibl>"), *correction, may_lose=True)
    assert written == f"<bibl>{after}</bibl>"


@pytest.mark.parametrize(
    ("before", "correction", "after"),
    [
        (
            f'{DATE} <ref target="https://a.example/x">www.b.example</ref>/y',
            {"action": "move", "words": "www.b.example/y", "at": "www"},
            f'{DATE} <ref target="https://a.example/x">www.b.example/y</ref>',
        ),
        (
            '<date when="1799-03">an VII</date>, 1800',
            {"action": "move", "words": "an VII, 1800", "at": "an"},
            '<date when="1799-03">an VII, 1800</date>',
        ),
        (
            '<idno type="HAL">hal</idno>-0123',
            {"action": "label", "words": "hal-0123", "label": "identifier"},
            '<idno type="HAL">hal-0123</idno>',
        ),
        (
            '<author><surname xml:id="s" ref="#lee">Lee</surname></author>, Ann',
            {"action": "move", "words": "Lee, Ann", "at": "Lee"},
            LEE.replace("<surname>", '<surname xml:id="s" ref="#lee">'),
        ),
        (
            '<author><surname ref="#lee">Lee</surname></author>',
            {"action": "label", "words": "Lee", "label": "forename"},
            '<author><forename ref="#lee">Lee</forename></author>',
        ),
    ],
)
def test_an_editors_attributes_stay(opened, before, correction, after):
    assert apply(opened(f"<bibl>{before}</bibl>"), **correction) == f"<bibl>{after}</bibl>"


def test_a_label_that_is_taken_off_hand_made_markup_is_not_put_back(opened):
    draft = opened(f"<bibl>{LEE} <hi>{DATE}</hi></bibl>")
    assert (
        apply(draft, "clear", "1998") == f'<bibl ana="urn:refcrf:draft">{LEE} <hi>1998</hi></bibl>'
    )


def test_what_cannot_stay_is_named_first(opened):
    draft = opened(f'<bibl><date when="1799" n="1">an VII</date> {DATE}</bibl>')
    with pytest.raises(WouldLose, match=r': when="1799"$'):
        apply(draft, "label", "an VII", "publisher")
    assert not draft.work()
    assert "</date> <publisher>1998<" in apply(draft, "label", "1998", "publisher")


def test_an_attribute_that_only_jats_has_does_not_go_unasked(opened):
    fields = '<source xml:lang="de">Zölle</source>, <year>1998</year>'
    listed = f"<ref-list><ref><mixed-citation>{fields}</mixed-citation></ref></ref-list>"
    draft = opened(f"<article><back>{listed}</back></article>".encode())
    with pytest.raises(WouldLose, match='lang="de"'):
        apply(draft, "label", "Zölle", "publisher")
    assert "<volume>1998</volume>" in apply(draft, "label", "1998", "volume")


def test_a_link_that_repeats_its_text_does_not_go_unasked(opened):
    link = '<ref target="https://a.example/x">https://a.example/x</ref>'
    draft = opened(f"<bibl>{DATE} {link}/y</bibl>")
    with pytest.raises(WouldLose, match=r'target="https://a\.example/x"'):
        apply(draft, "label", "1998 https://a.example/x", "book")
    written = apply(draft, "move", "https://a.example/x/y", at="https")
    assert '<ref target="https://a.example/x/y">' in written


def test_an_editors_status_and_cert_outlast_correcting_confirming_and_reopening(opened):
    fields = f'{LEE} <date cert="0.750">1998</date>'
    draft = opened(f'<bibl status="withdrawn" cert="0.250">{fields} Ulm</bibl>')
    corrected_ = apply(draft, "label", "Ulm", "place")
    assert (
        corrected_
        == f'<bibl status="withdrawn" cert="0.250">{fields} <pubPlace>Ulm</pubPlace></bibl>'
    )
    assert apply(draft, "confirm") == corrected_.replace('0">', '0" ana="urn:refcrf:checked">', 1)
    assert draft.blocks[0].entries[0].status == "confirmed"
    assert apply(draft, "reopen") == corrected_


@pytest.mark.parametrize("status", ["withdrawn", "draft"])
def test_an_editors_status_outlasts_a_second_sitting(opened, status):
    draft = opened(f'<bibl status="{status}">{BOOK}</bibl>')
    apply(draft, "label", "Oxford", "publisher")
    confirmed = apply(opened(draft.data()), "confirm")
    assert confirmed.startswith(f'<bibl status="{status}" ana="urn:refcrf:checked">')
    assert "cert" not in confirmed


def test_what_the_last_release_saved_opens_whole(opened):
    draft = opened(
        f'<listBibl><bibl status="confirmed">{LEE}</bibl><bibl status="draft">{LEE} '
        '<date cert="0.800">1998</date></bibl><bibl><date cert="0.800">1998</date></bibl>'
        f'</listBibl><p><note ana="urn:refcrf:checked">{BOOK}</note></p>',
        notes=True,
    )
    assert draft.data() == draft.on_disk
    statuses = [entry.status for block in draft.blocks for entry in block.entries]
    assert statuses == ["confirmed", "draft", "model"]
    assert draft.blocks[3].notes[0].is_confirmed
    corrected(draft, Correction("confirm", 1))
    assert draft.blocks[1].source == f'<bibl status="confirmed">{LEE} <date>1998</date></bibl>'


@pytest.mark.parametrize("content", [BOOK, f"{LEE} {DATE}"])
def test_labels_that_are_all_taken_off_stay_off(opened, content):
    draft = opened(f"<bibl>{content}</bibl>")
    bare = apply(draft, "clear", draft.block(0).entries[0].unit.text)
    assert bare.count("<") == 2
    assert opened(draft.data()).block(0).source == bare
    assert refcrf.annotate(draft.data(), complete=True).data == draft.data()


def test_the_schema_that_a_file_names_is_respected(opened):
    named = b'<?xml-model href="http://lodel.org/ns/tei.openedition.1.6.2/document.xsd"?>'
    draft = opened(named + document(f"<listBibl><bibl>{BOOK} Box 9</bibl></listBibl>"))
    with pytest.raises(refcrf.RefcrfError, match="schema has no element"):
        apply(draft, "label", "Box 9", "shelfmark")
    assert apply(draft, "confirm").startswith('<bibl resp="urn:refcrf:checked">')


@pytest.mark.parametrize("second", ["Tom", "and"])
def test_a_split_leaves_the_conjunction_out_of_both_names(opened, second):
    draft = opened("<bibl><author>Ann Finch and Tom Wray</author></bibl>")
    assert texts(apply(draft, "split", second), "author") == ["Ann Finch", "Tom Wray"]


TWO = (
    f'<p><note>See <bibl status="confirmed">{LEE} {DATE}</bibl>; so <bibl xml:id="b">'
    '<title level="m">Old Tolls</title>, <pubPlace>Ulm</pubPlace></bibl>.</note></p>'
)


def test_a_reference_widened_into_the_next_leaves_it_its_labels(opened):
    written = apply(opened(TWO), "move", "Lee, Ann 1998; so Old", at="Lee", note=0)
    assert (
        f'<bibl status="confirmed">{LEE} {DATE}; so <title level="m">Old</title></bibl>' in written
    )
    assert (
        '<bibl xml:id="b"><title level="m">Tolls</title>, <pubPlace>Ulm</pubPlace></bibl>'
        in written
    )


def test_a_join_of_references_is_asked_for(opened):
    draft = opened(TWO.replace(' xml:id="b"', ""))
    with pytest.raises(WouldJoin, match="Old Tolls, Ulm"):
        apply(draft, "move", "Lee, Ann 1998; so Old Tolls, Ulm", at="Lee", note=0)
    joined = apply(draft, "join", "Lee", note=0)
    assert texts(joined, "bibl") == ["Lee, Ann 1998; so Old Tolls, Ulm"]
    assert texts(joined, "title") == ["Old Tolls"]
    assert draft.blocks[0].entries[0].status == "draft"


def test_a_moved_edge_gives_new_values(opened):
    draft = opened('<bibl><biblScope unit="page" from="12" to="12">12</biblScope>-19</bibl>')
    assert '"page" from="12" to="19">12-19<' in apply(draft, "move", "12-19", at="12")


def test_confirming_takes_away_the_models_certs_alone(opened):
    draft = opened('<bibl><title cert="0.512">A</title> <date cert="low">1</date> Ulm</bibl>')
    assert apply(draft, "label", "Ulm", "place").startswith('<bibl status="draft"><title cert=')
    assert apply(draft, "confirm") == (
        '<bibl status="confirmed"><title>A</title> <date cert="low">1</date> '
        "<pubPlace>Ulm</pubPlace></bibl>"
    )


def test_a_tag_with_no_valid_place_is_refused(opened):
    draft = opened(f"<bibl>{DATE} <![CDATA[Ulm Lyon]]></bibl>")
    with pytest.raises(refcrf.RefcrfError, match="no valid place"):
        apply(draft, "label", "Lyon", "place")
    assert not draft.work()


def test_a_notes_references_are_widened_split_and_removed(opened):
    draft = opened(f'<p><note>See <bibl xml:id="a">{LEE}</bibl> 1998; {FRENCH}</note></p>')
    wide = apply(draft, "mark", f"Lee, Ann 1998; {FRENCH}", note=0)
    assert wide.startswith(f'<note ana="urn:refcrf:checked">See <bibl xml:id="a">{LEE} <date')
    halves = apply(draft, "split", "Aubrac", note=0)
    assert texts(halves, "bibl") == ["Lee, Ann 1998", FRENCH]
    assert texts(halves, "pubPlace") == ["Genève"]
    apply(draft, "clear", "Ann 1998; Aubrac", note=0, may_lose=True)
    draft.save()
    bare = f'<note ana="urn:refcrf:checked">See Lee, Ann 1998; {FRENCH}</note>'
    assert opened(draft.path.read_bytes(), notes=True).block(0).data.decode() == bare


def test_a_note_at_the_end_shows_the_sentence_that_calls_it(opened):
    draft = opened(
        '<p>Boats sank. Tolls <hi>rose</hi><ref target="#n">7</ref> again. Few paid.</p>'
        '<div><note xml:id="n" n="7">Prose.</note></div>'
    )
    assert [*draft.blocks[0].calls.values()] == [("7", "Tolls rose", " again.")]


def test_relabelling_touches_only_what_is_the_models(opened):
    wrong = f'<extent cert="0.400">{BOOK}</extent>'
    kept = [
        f'<bibl status="confirmed"><extent>{BOOK}</extent></bibl>',
        f'<bibl status="draft">{wrong}</bibl>',
        f"<bibl><extent>{BOOK}</extent></bibl>",
    ]
    note = f'<note><bibl cert="0.500">See {wrong}</bibl></note>'
    draft = opened(f"<p>{''.join(kept)}<bibl>{wrong}</bibl>{note}</p>", notes=True)
    draft.relabel(draft.annotator, None)
    assert list(draft.before_teaching) == [3, 4]
    assert [block.data.decode() for block in draft.blocks[:3]] == kept
    assert texts(draft.data(), "pubPlace") == ["Oxford", "Oxford"]
    assert b"<note>See <bibl" in draft.data()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_file_keeps_its_encoding_prefixes_and_entities(opened, encoding):
    frame = (
        f'<?xml version="1.0" encoding="{encoding}"?>\r\n<!DOCTYPE T [<!ENTITY g "Genève">]>\r\n'
        '<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:bibl{}>{}&g;{}\r\n<t:date>1</t:date>'
        "</t:bibl></t:TEI>\r\n"
    )
    draft = opened(frame.format("", "", "").encode(encoding))
    corrected(draft, Correction("label", 0, 0, start=0, end=6, label="place"))
    corrected(draft, Correction("confirm", 0, 0))
    expected = frame.format(' status="confirmed"', "<t:pubPlace>", "</t:pubPlace>")
    assert draft.data() == expected.encode(encoding)


ACTIONS = ["label", "label", "label", "clear", "move", "split", "join", "mark", "confirm"]
LABELS = ["author", "surname", "date", "place", "cited", "identifier", "reprint", "genre", "book"]
STROKES = st.tuples(
    st.sampled_from(ACTIONS), st.sampled_from(LABELS), st.booleans(), *[st.integers(0, 60)] * 3
)


def test_any_strokes_keep_the_text_and_valid_tei_and_can_be_undone(opened, tei_errors, tmp_path):
    files = []

    @settings(max_examples=25, phases=[Phase.generate])
    @given(CONTENT, st.lists(STROKES, min_size=8, max_size=8))
    def edit(content, strokes):
        draft = opened(f"<p><note>See <bibl>Lee, A. {content} {BOOK}</bibl> too</note></p>")
        first = draft.data()
        for action, label, in_note, start, length, at in strokes:
            note = 0 if in_note or not draft.blocks[0].entries else None
            stroke = Correction(action, 0, 0, note, start, start + length, at, label, True, True)
            try:
                corrected(draft, stroke)
            except refcrf.RefcrfError:
                continue
            assert re.sub(TAG, b"", draft.data()) == re.sub(TAG, b"", first)
            files.append(tmp_path / f"{len(files)}.xml")
            files[-1].write_bytes(draft.data())
        while draft.undo():
            pass
        assert draft.data() == first

    edit()
    assert len(files) > 50
    assert tei_errors(*files) == []


@pytest.mark.parametrize(
    ("passage", "call"),
    [
        ("Boats sank (in May). Tolls rose^. Lords paid.", ("Tolls rose", ".")),
        ("Il dit « non ». Qui paie ? Le roi^ paie. Fin.", ("Le roi", " paie.")),
        ("He said “no.” Then J. Lee^ left! Tolls rose.", ("Then J. Lee", " left!")),
        ("Boats sank.\n    Tolls\n    rose.^ Lords paid.", ("Tolls rose.", "")),
        ("船が沈んだ。税が上がった^。終わり。", ("税が上がった", "。")),
    ],
)
def test_a_note_comes_with_the_one_sentence_that_calls_it(opened, passage, call):
    draft = opened(f"<p>{passage.replace('^', '<note>So.</note>')}</p>")
    assert [*draft.blocks[0].calls.values()] == [("1", *call)]
