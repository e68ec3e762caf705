"""The parts of the rebuild that need no extra package."""

import hashlib
import pickle
import random

import numpy as np
import pytest
from helpers import CORPUS, ROOT, list_bibl

from data.rebuild.descent import Descent, with_limits
from data.rebuild.enrichment import unlike_tests
from data.rebuild.open_labels import OpenLabels
from data.rebuild.pipeline import Pipeline
from data.rebuild.pool import labelled_notes, labelled_references, read_pool
from data.rebuild.refilling import refilled
from data.rebuild.written import written_references
from refcrf import Model
from refcrf.core.tokens import join_tokens
from refcrf.tagging.probabilities import expectations
from refcrf.training.corpus import read_corpus
from refcrf.training.lessons import Targets, gradients, states_for
from refcrf.training.recipe.corpora import read_stocks
from refcrf.training.recipe.patterns import Compositor
from refcrf.training.recipe.stock import Stock

RECIPES = ROOT / "data/recipe"


def test_the_gradient_is_that_of_the_allowed_paths():
    chance, bounds = np.random.default_rng(0), np.array([0, 3, 4])
    scores, transitions = chance.normal(size=(4, 2)), chance.normal(size=(2, 2))
    allowed = np.array([[True, False], [True, True], [False, True], [True, False]])

    def loss(scores, transitions):
        total = 0
        for own, mask in zip(np.split(scores, [3]), np.split(allowed, [3]), strict=True):
            for sign, kept in ((1, True), (-1, mask)):
                weights = np.exp(own) * kept
                reached = weights[0]
                for row in weights[1:]:
                    reached = reached @ np.exp(transitions) * row
                total += sign * np.log(reached.sum())
        return total

    for side, found in enumerate(gradients(scores, transitions, bounds, allowed)):
        for cell in np.ndindex(found.shape):
            nudged = [scores.copy(), transitions.copy()]
            nudged[side][cell] += 1e-6
            slope = (loss(*nudged) - loss(scores, transitions)) / 1e-6
            assert found[cell] == pytest.approx(slope, abs=1e-4)


def test_an_open_label_leaves_the_choice_to_the_examples_that_make_it():
    named = ["page|cited"] * 9 + ["cited"]
    states, bounds = states_for(named, with_memory=True), np.arange(11)
    targets, rows = Targets.of(named, bounds, states), np.ones((10, 1), int)
    descent = Descent(2, states, rate=1, caution=1)
    for _ in range(30):
        transitions = with_limits(descent.transitions, states)
        allowed = targets.allowed[targets.kind]
        descent.step(rows, *gradients(descent.scores(rows), transitions, bounds, allowed))
    assert (
        expectations(descent.scores(rows), transitions, bounds)[0][0, states.index("cited")] > 0.9
    )


@pytest.mark.parametrize(
    ("markup", "word", "label", "is_open"),
    [
        ("<title>A</title>, accessed March 2004", "2004", "accessed", True),
        ("<title>A</title>, PhD thesis", "thesis", "genre", True),
        ("<title>A</title>, out of print", "print", "genre", False),
        ("<title>Zoll [Tolls]</title>", "Tolls", "translated", True),
        ("<title>A</title>, <date>1990</date> (<date>1867</date>)", "1867", "other-date", True),
        ("<title>A</title>, <date>1990-1994</date>", "1994", "other-date", False),
        ('<title>A</title>, <biblScope unit="page">7</biblScope>', "7", "cited", True),
        ('<title level="j">A</title>, <biblScope unit="page">7</biblScope>', "7", "cited", False),
    ],
)
def test_a_corpus_is_not_trusted_on_fields_that_it_cannot_mark(markup, word, label, is_open):
    open_labels = OpenLabels({"en": Stock({"common-words": "", "thesis-word": "PhD thesis"})})
    (example,) = read_corpus(list_bibl(markup), "v3").references
    labels = {
        token.text: token.label.split("|") for token in open_labels.loosened(example.tokens, {})
    }
    assert (label in labels[word]) == is_open


def test_a_refilled_reference_keeps_its_layout_and_takes_anothers_title():
    entries = (f"<title>{title}</title>, <date>{year}</date>" for title, year in ("A1", "B2"))
    examples = read_corpus(list_bibl(*entries), "v3").references
    made = {example.text for example in refilled(examples, 50, random.Random(0))}
    assert made == {"A, 1", "B, 1", "A, 2", "B, 2"}


def test_every_language_sets_references_and_notes_with_known_labels():
    stocks, shared = read_stocks(RECIPES / "styles.toml", read_corpus(CORPUS, "v3").references)
    chance, labels = random.Random(0), set()
    for stock in stocks.values():
        for pattern in ["{entry}", "{footnote}"] * 60:
            tokens = Compositor([stock, shared, *stocks.values()], chance, "fields").compose(
                pattern
            )
            assert not {"{", "}"} & {token.text for token in tokens}
            labels |= {token.label for token in tokens}
    assert len(stocks) == 15
    assert {"cited", "accessed", "genre", "shelfmark", "other-date"} < labels
    assert labels <= {"nolabel", *Model.bundled().labels}


def test_a_step_that_is_done_is_not_done_again(tmp_path):
    recipe = RECIPES / "references.toml"
    (tmp_path / "fields-sources.pickle").write_bytes(pickle.dumps("kept"))
    assert Pipeline(recipe, tmp_path / "no corpora", tmp_path).sources == "kept"


def pool_of(tmp_path, folder, line, row):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "ferries.txt").write_text(f"{line}\nNo labels here.\n", "utf-8")
    key = hashlib.sha256(line.encode()).hexdigest()[:12]
    (tmp_path / "labels.tsv").write_text(f"{key}\t{row}\n")
    return read_pool(tmp_path, tmp_path / "labels.tsv")


def test_labels_find_their_line_by_its_hash_and_count_no_tags(tmp_path):
    row = "0-3:author 5-14:book 16-20:date"
    labelled, other = pool_of(tmp_path, "references", "Lee, <i>Old Tolls</i>, 1990.", row)
    (example,) = labelled_references(labelled)
    assert [(t.text, t.label, t.style) for t in example.tokens if t.text.isalnum()] == [
        ("Lee", "author", ""),
        ("Old", "book", "italic"),
        ("Tolls", "book", "italic"),
        ("1990", "date", ""),
    ]
    assert other.references is None


def test_a_note_gives_its_references_and_their_edges(tmp_path):
    row = "4-7:author 9-13:date|20-24:author 26-28:cited"
    note, _ = pool_of(tmp_path, "notes", "See Lee (1990), and Vane, 12.", row)
    assert [join_tokens(e.tokens) for e in labelled_references(note)] == ["Lee (1990)", "Vane, 12"]
    (whole,) = labelled_notes(note)
    assert [t.text for t in whole.tokens if t.begins] == ["Lee", "Vane"]
    assert [t.text for t in whole.tokens if t.label != "bibl" and t.text.isalnum()] == [
        "See",
        "and",
    ]


def written(tmp_path, *rows):
    (tmp_path / "en.txt").write_text("\n".join(rows), "utf-8")
    return list(written_references(tmp_path))


def test_a_written_reference_has_its_labels_in_braces(tmp_path):
    (example,) = written(tmp_path, "{author:Lee}, <i>{book:Old Tolls}</i>, p. {cited:4}.")
    assert example.text == "Lee, Old Tolls, p. 4."
    assert [(t.text, t.label, t.style) for t in example.tokens if "|" not in t.label] == [
        ("Lee", "author", ""),
        ("Old", "book", "italic"),
        ("Tolls", "book", "italic"),
        ("4", "cited", ""),
    ]


def test_a_written_reference_shares_no_surname_or_title_with_a_test(tmp_path):
    test, *examples = written(
        tmp_path,
        "{author:Anna Vane}, {book:Old Tolls}",
        "{author:Bo Vane}, {book:Weirs}",
        "{author:Bo Lund}, {article:Old tolls}",
        "{author:Anna Lund}, {book:Weirs}",
    )
    stock = Stock({"common-words": ""})
    stock.lists["forename"] = ["Anna"]
    assert [e.text for e in unlike_tests(examples, {"en": stock}, [test])] == ["Anna Lund, Weirs"]
