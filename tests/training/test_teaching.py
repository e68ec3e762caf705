import re
from itertools import product

import pytest
from helpers import (
    BOOK,
    CORPUS,
    FIXTURES,
    FRENCH,
    assert_one_error,
    cli,
    document,
    labelled,
    list_bibl,
    texts,
)

import refcrf
from refcrf.documents.document import read_document
from refcrf.training.teaching.unchecked import unchecked_notes

NAMES = ["Varga", "Okoro", "Lindner", "Bassi", "Moreau", "Tamura"]
TITLES = ["Salt and Tolls", "The Ferry Rolls", "Wool Merchants of the North", "River Courts"]
TOWNS = ["Leeds", "Basel", "Ghent", "Turin", "Lund"]


def entry(number, name, title):
    """A house that opens with a siglum, and prints its own name where others have a town."""
    return (
        f'<abbr type="siglum">{name[:2].upper()}{title[0]}</abbr>'
        f' | <title level="m">{title}</title> | <author><surname>{name}</surname></author>'
        f" | <publisher>{TOWNS[number % 5]}</publisher> | <date>{1950 + number}</date>"
    )


ENTRIES = [entry(number, *pair) for number, pair in enumerate(product(NAMES, TITLES))]
UNSEEN = "HAB | Bridges and Their Keepers | Halvorsen | Cardiff | 2003"


def fields(model, text=UNSEEN, **options):
    output = f"<bibl>{labelled(text, model=model, **options)}</bibl>"
    return [texts(output, name) for name in ("abbr", "title", "surname", "publisher", "date")]


@pytest.fixture(scope="module")
def teaching():
    return refcrf.teach(list_bibl(*ENTRIES))


@pytest.mark.parametrize("fast", [False, True])
def test_a_house_style_and_its_own_element_are_learnt(teaching, fast):
    wanted = [["HAB"], ["Bridges and Their Keepers"], ["Halvorsen"], ["Cardiff"], ["2003"]]
    assert fields(teaching.model, fast=fast) == wanted != fields(None, fast=fast)
    assert labelled(UNSEEN, model=teaching.model).startswith('<abbr type="siglum">HAB</abbr>')


def test_the_gain_is_measured_on_references_that_were_held_out(teaching):
    assert (teaching.references, teaching.skipped, teaching.helped) == (24, 0, True)
    assert teaching.before < 0.8 < 0.95 < teaching.after


def test_other_styles_are_labelled_as_before(teaching):
    for text in (BOOK, FRENCH):
        assert labelled(text, model=teaching.model) == labelled(text)


def test_a_taught_model_is_stored_whole_and_can_be_taught_again(teaching, tmp_path, monkeypatch):
    teaching.model.save(tmp_path / "house.model")
    again = refcrf.teach(CORPUS, tmp_path / "house.model").model
    assert again.training["taught"] == 48
    monkeypatch.setattr(refcrf.Model, "bundled", None)
    assert fields(tmp_path / "house.model") == fields(again) == fields(teaching.model)


def test_references_that_nobody_has_checked_are_skipped_and_counted(tmp_path):
    guessed = labelled(BOOK, cert=True)
    doubted = ENTRIES[0].replace("<date>", '<date cert="low">')
    (tmp_path / "house.xml").write_bytes(list_bibl(guessed, guessed, doubted, FRENCH))
    result = cli("teach", tmp_path, "-o", tmp_path / "house.model")
    assert result.stdout.decode().splitlines() == [
        "Learnt from 1 reference; skipped 2 with a model's labels that nobody has confirmed.",
        "Too few of them are new to the model to tell whether teaching helps.",
    ]
    result = cli("teach", "-", "-o", tmp_path / "other.model", input=list_bibl(guessed))
    assert_one_error(result, "no marked reference", "1 have just the model's labels")
    assert not (tmp_path / "other.model").exists()


def test_a_model_is_not_replaced_by_one_that_is_no_better(tmp_path):
    source = list_bibl(*(labelled(BOOK.replace("Colville", name)) for name in NAMES))
    source = source.replace(b"<bibl>", b'<bibl status="confirmed">')
    (tmp_path / "m").write_bytes(b"refcrf model 2 from yesterday")
    result = cli("teach", "-", "-o", tmp_path / "m", input=source)
    assert "100.0 before, 100.0 after (+0.0 ± 10.0: too close to call)" in result.stdout.decode()
    assert b"did not help" in result.stdout and b"--overwrite" in result.stderr
    assert (tmp_path / "m").read_bytes() == b"refcrf model 2 from yesterday"


def test_of_a_models_own_output_only_what_differs_or_is_confirmed_is_learnt():
    output = refcrf.annotate(list_bibl(*(BOOK.replace("Colville", name) for name in NAMES))).data
    with pytest.raises(refcrf.RefcrfError, match="6 have just the model's labels"):
        refcrf.teach(output)
    output = output.replace(b"<bibl>", b'<bibl status="confirmed">', 1)
    teaching = refcrf.teach(b"edition>".join(output.rsplit(b"publisher>", 2)))
    assert (teaching.references, teaching.skipped, teaching.gain) == (2, 4, None)


def test_what_a_model_was_taught_before_is_not_scored_again(teaching):
    more = [entry(number, "Quill", f"Fords {number}") for number in range(7)]
    again = refcrf.teach(list_bibl(*ENTRIES, *more), teaching.model)
    assert (again.references, again.gain.scored) == (31, 7)


@pytest.mark.parametrize("kept", ["title", "author|title|date|pubPlace"])
def test_a_partly_marked_reference_teaches_only_its_marked_parts(kept):
    whole = [
        f'<author>{name}, Ann</author>. <date>1990</date>. <title level="m">{title}</title>. '
        "<pubPlace>Oxford</pubPlace>: <publisher>Clarendon Press</publisher>."
        for name, title in product(NAMES, TITLES)
    ]
    partly = [re.sub(rf"</?(?!/|{kept})[^>]*>", "", reference) for reference in whole]
    assert labelled(BOOK, model=refcrf.teach(list_bibl(*partly)).model) == labelled(BOOK)


def test_in_a_confirmed_reference_unmarked_words_are_no_field():
    references = [
        f'<author>{name}, Ann</author>. <date>1990</date>. <title level="m">{title}</title>. '
        "<pubPlace>Oxford</pubPlace>: Clarendon Press."
        for name, title in product(NAMES, TITLES)
    ]
    source = list_bibl(*references).replace(b"<bibl>", b'<bibl status="confirmed">')
    assert labelled(BOOK, model=refcrf.teach(source).model).endswith(
        "</pubPlace>: Clarendon Press."
    )


def test_notes_teach_where_references_start_and_end(tmp_path):
    def note(text):
        return f"<note>Told to the author; compare {text}, as was agreed.</note>"

    cited = [
        f"<bibl>tape of <author>{name}</author> no {n}</bibl>" for n, name in enumerate(NAMES * 3)
    ]
    teaching = refcrf.teach(document(f"<p>{''.join(map(note, cited))}</p>"))
    teaching.model.save(tmp_path / "m")
    assert teaching.notes == 18 and teaching.notes_gain.verdict == "better"
    source = document(f"<p>{note('tape of Halvorsen no 40')}</p>")
    output = refcrf.annotate(source, tmp_path / "m", notes=True).data
    assert texts(output, "bibl") == ["tape of Halvorsen no 40"]


def test_a_model_of_format_1_can_be_taught():
    model = refcrf.teach(list_bibl(*ENTRIES), FIXTURES / "format-1/rich.model").model
    assert fields(model)[0] == ["HAB"]


def test_a_model_of_another_scheme_is_refused(small_model):
    with pytest.raises(refcrf.RefcrfError, match="--xslt v3"):
        refcrf.teach(CORPUS, small_model)


def test_another_edition_in_a_models_note_is_no_correction_of_its_edges():
    output = refcrf.annotate(document(f"<p>So.<note>See {BOOK}</note></p>"), notes=True).data
    nested = rb'<relatedItem type="reprint"><bibl>\g<0></bibl></relatedItem>'
    read = read_document("a.xml", re.sub(b"<pubPlace>.*</publisher>", nested, output))
    assert b"relatedItem" in read.data and len(unchecked_notes(read, refcrf.Model.bundled())) == 1
