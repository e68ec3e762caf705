import json

import pytest
from helpers import BOOK, CORPUS, assert_one_error, cli, list_bibl

import refcrf
from refcrf import Score
from refcrf.core.tokens import Token
from refcrf.training.corpus import Example
from refcrf.training.reports.tables import evaluation_tables, headlines
from refcrf.training.scores import Prediction, compare


def prediction(original, estimated):
    """One word for each letter. A dash is no label, and a capital begins a reference in a note."""
    names = {"-": "nolabel", "a": "author", "t": "title", "d": "date", "b": "bibl", "B": "bibl"}
    tokens = tuple(Token("word", names[sign], begins=sign == "B") for sign in original)
    labels, begins = [names[sign] for sign in estimated], [sign == "B" for sign in estimated]
    return Prediction(Example("file", 1, tokens), labels, begins)


@pytest.fixture
def result():
    return compare("v3", "fields", [prediction("aattt-d", "attttdd"), prediction("atd", "atd")])


def test_token_scores(result):
    assert result.labels == {
        "title": Score(4, 5, 4),
        "author": Score(2, 2, 3),
        "date": Score(2, 3, 2),
        "nolabel": Score(0, 0, 1),
    }
    title = result.labels["title"]
    assert (title.precision, title.recall, title.f1) == (0.8, 1, pytest.approx(8 / 9))
    assert next(headlines(result)) == "Micro-averaged precision: 80.00% (8/10)"


def test_a_field_is_right_only_as_a_whole(result):
    assert (result.all_fields, result.wholly_right) == (Score(3, 6, 6), 1)


def test_tables(result):
    precision, recall, _, confusions = evaluation_tables(result)
    assert precision.rows[0] == ("title", 4, 5, "80.00%")
    assert recall.rows[1] == ("author", 2, 3, "66.67%", "80.00%")
    assert confusions.rows == [("author", "title", 1), ("nolabel", "date", 1)]


def test_scores_for_notes():
    pairs = [("BbBb", "Bbbb"), ("--", "-B"), ("-Bb", "-Bb"), ("-", "-")]
    result = compare("notes", "notes", [prediction(*pair) for pair in pairs])
    assert result.notes_told_apart == 3
    assert result.words_inside == Score(6, 7, 6)
    assert result.all_fields == Score(1, 3, 3)


def test_evaluate_warns_of_references_that_were_trained_on(small_model, tmp_path):
    small_model.save(tmp_path / "m")
    result = cli("evaluate", CORPUS, "--model", tmp_path / "m", "--json")
    assert b"24 of 24 test references were in the training data" in result.stderr
    assert json.loads(result.stdout)["accuracy"] > 0.95


def test_the_bundled_model_has_not_seen_the_development_sets(shared):
    assert refcrf.evaluate(sorted(shared.glob("corpora/dev/*.xml"))).overlap == 0


def test_labels_of_another_rule_are_refused():
    xml = refcrf.transform(CORPUS, "v1").encode()
    assert_one_error(cli("evaluate", "-", input=xml), "has rule v1", "the model has v3")


def test_fields_are_scored_as_annotate_writes_them():
    source = list_bibl(
        f"{BOOK} Out of print. ISBN 978-0-19-953556-9, www.example.org/a",
        "Ann Lee, Eva Roy (eds.), Tolls, in Mind 12 (1990), pp. 4-9.",
    )
    result = refcrf.evaluate(refcrf.annotate(source).data)
    assert (result.all_fields.f1, result.wholly_right) == (1, 2)
    heading = refcrf.evaluate(list_bibl('<title level="m">Printed sources</title>'))
    assert heading.all_fields == Score(0, 0, 1)
