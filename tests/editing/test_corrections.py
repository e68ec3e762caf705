"""What each correction writes, without the page."""

import re

import pytest
from documents.test_write_back import CONTENT
from helpers import BOOK, FRENCH, document, texts
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import refcrf
from refcrf.editing.corrections import Correction, corrected
from refcrf.editing.draft import Draft
from refcrf.pipeline.annotation import Annotator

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
    block = draft.blocks[0]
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
            '<publisher n="1" ref="#p">1998</publisher>',
            ("label", "1998", "date"),
            '<date when="1998" n="1">1998</date>',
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
        (f"{LEE} <hi>{DATE}</hi>", ("clear", "1998"), f"{LEE} <hi>1998</hi>"),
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
    assert apply(opened(f"<bibl>{before}</bibl>"), *correction) == f"<bibl>{after}</bibl>"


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
    assert not draft.is_unsaved


def test_a_notes_references_are_widened_split_and_removed(opened):
    draft = opened(f'<p><note>See <bibl xml:id="a">{LEE}</bibl> 1998; {FRENCH}</note></p>')
    wide = apply(draft, "mark", f"Lee, Ann 1998; {FRENCH}", note=0)
    assert wide.startswith(f'<note ana="urn:refcrf:checked">See <bibl xml:id="a">{LEE} <date')
    halves = apply(draft, "split", "Aubrac", note=0)
    assert texts(halves, "bibl") == ["Lee, Ann 1998", FRENCH]
    assert texts(halves, "pubPlace") == ["Genève"]
    apply(draft, "clear", "Ann 1998; Aubrac", note=0)
    draft.save()
    bare = f'<note ana="urn:refcrf:checked">See Lee, Ann 1998; {FRENCH}</note>'
    assert opened(draft.path.read_bytes(), notes=True).blocks[0].data.decode() == bare


def test_a_note_at_the_end_shows_the_sentence_that_calls_it(opened):
    draft = opened(
        '<p>Boats sank. Tolls <hi>rose</hi><ref target="#n">7</ref> again. Few paid.</p>'
        '<div><note xml:id="n" n="7">Prose.</note></div>'
    )
    assert draft.blocks[0].notes[0].call == ("Tolls rose", " again.")


def test_relabelling_touches_only_what_is_the_models(opened):
    wrong = f'<extent cert="0.400">{BOOK}</extent>'
    kept = [
        f'<bibl status="confirmed"><extent>{BOOK}</extent></bibl>',
        f'<bibl status="draft">{wrong}</bibl>',
        f"<bibl><extent>{BOOK}</extent></bibl>",
    ]
    note = f'<note><bibl cert="0.500">See {wrong}</bibl></note>'
    draft = opened(f"<p>{''.join(kept)}<bibl>{wrong}</bibl>{note}</p>", notes=True)
    assert list(draft.relabel(draft.annotator)) == [3, 4]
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
            stroke = Correction(action, 0, 0, note, start, start + length, at, label)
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
    assert draft.blocks[0].notes[0].call == call
