import json

import pytest
from helpers import FIXTURES, SAMPLE, assert_only_tags_inserted, document, texts

import refcrf

FULL = "Harriet Colville, <hi>Crossing Places</hi> (Oxford: Clarendon Press, 1998), p. 41"
OTHER = "Ute Brandhorst, Zoll und Geleit, Stuttgart 2004, S. 112"
PROSE = "The floods of that year carried off the ferry itself."


def notes(*contents):
    return document("".join(f'<note n="{n}">{text}</note>\n' for n, text in enumerate(contents, 1)))


def found(*contents):
    source = notes(*contents)
    output = refcrf.annotate(source, notes=True).data
    assert_only_tags_inserted(source, output)
    assert refcrf.annotate(output, notes=True).data == output
    return output


def plain(text):
    return text.replace("<hi>", "").replace("</hi>", "")


def test_references_are_wrapped_and_labelled_and_prose_stays_outside():
    output = found(f"{PROSE} See {FULL}; vgl. {OTHER}.")
    assert texts(output, "bibl") == [plain(FULL), OTHER]
    assert texts(output, "surname") == ["Colville", "Brandhorst"]


def test_a_note_without_a_reference_is_untouched():
    assert found(PROSE, "") == notes(PROSE, "")


def test_notes_are_left_alone_unless_asked():
    assert refcrf.annotate(notes(FULL)).data == notes(FULL)


def test_paragraphs_quotations_and_existing_references():
    output = found(
        f"<p>{PROSE}</p><p>See {FULL}.</p>",
        f"<quote>We have nothing left to sell.</quote> See {FULL}.",
        f"<bibl>{OTHER}</bibl>; see also {FULL}.",
    )
    assert texts(output, "bibl") == [plain(FULL), plain(FULL), OTHER, plain(FULL)]


@pytest.mark.parametrize(
    "short",
    ["Ibid., p. 12", "Colville, op. cit., p. 9", "Aubrac, art. cit., p. 50", "Ebd., S. 4",
     "Brandhorst, a.a.O., S. 7", "Colville, supra note 12, at 40"],
)  # fmt: skip
def test_short_forms_are_references(short):
    assert texts(found(f"{short}."), "bibl") == [short]


def work(surname, title):
    return (
        f'<bibl><author><surname>{surname}</surname></author>, <title level="m">{title}</title>, '
        "<pubPlace>Leeds</pubPlace>, <date>1990</date></bibl>"
    )


LEE, LEE_AGAIN, ROY = work("Lee", "Mules"), work("Lee", "Old Bridges"), work("Roy", "Tolls")
PAGE = 'p. <biblScope unit="page">7</biblScope></bibl>'
BY_LEE = "<bibl><author><surname>Lee</surname></author>,"


@pytest.mark.parametrize(
    ("earlier", "short", "title"),
    [
        ([ROY, LEE], f"<bibl>Ibid., {PAGE}", "Mules"),
        ([LEE, f"<bibl>Ebd., {PAGE}"], f"<bibl>Ebd., {PAGE}", "Mules"),
        ([LEE, ROY], f"{BY_LEE} op. cit., {PAGE}", "Mules"),
        ([LEE, ROY], f"{BY_LEE} a.a.O., {PAGE}", "Mules"),
        ([LEE, LEE_AGAIN, ROY], f"{BY_LEE} supra note 2, {PAGE}", "Old Bridges"),
        ([LEE, LEE_AGAIN], f"{BY_LEE} <title>Bridges</title>, {PAGE}", "Old Bridges"),
        ([LEE, LEE_AGAIN], f"{BY_LEE} op. cit., {PAGE}", "Old Bridges"),
        ([f"{LEE}; {LEE_AGAIN}"], f"{BY_LEE} op. cit., {PAGE}", None),
        ([ROY], f"{BY_LEE} op. cit., {PAGE}", None),
        ([f"{LEE}; {ROY}"], f"<bibl>Ibid., {PAGE}", "Tolls"),
        ([LEE, PROSE], f"<bibl>Ibid., {PAGE}", None),
        ([], f"<bibl>Ibid., {PAGE}", None),
    ],
)
def test_a_short_form_is_resolved_if_one_work_fits_and_reported_if_not(
    caplog, earlier, short, title
):
    record = json.loads(refcrf.parse(notes(*earlier, short), "csl-json"))[-1]
    assert (record.get("title"), record["locator"]) == (title, "7")
    assert (f":{len(earlier) + 2}: short form not resolved" in caplog.text) == (title is None)


def test_a_book_with_only_footnotes_yields_its_bibliography():
    source = notes(f"See {FULL}.", "Ibid., p. 77.", PROSE, f"{OTHER}; Colville, op. cit., p. 9.")
    records = json.loads(refcrf.parse(source, "csl-json", notes=True, unique=True))
    assert [record["id"] for record in records] == ["colville1998", "brandhorst2004"]


def test_review_covers_notes():
    assert refcrf.review(SAMPLE, notes=True).count('<li class="reference"') == 11


def test_users_can_train_and_evaluate_on_their_own_notes():
    model = refcrf.train(FIXTURES / "notes-en.xml", "notes")
    assert refcrf.evaluate(FIXTURES / "notes-de.xml", model).words_inside.f1 > 0.8
    assert refcrf.annotate(SAMPLE, notes_model=model).counts["found-in-notes"] > 0
    with pytest.raises(refcrf.RefcrfError, match="--notes-model"):
        refcrf.annotate(SAMPLE, model)


@pytest.mark.parametrize("language", ["en", "de"])
def test_english_and_german_notes(language):
    assert refcrf.evaluate(FIXTURES / f"notes-{language}.xml", rule="notes").words_inside.f1 > 0.95
