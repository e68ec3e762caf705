"""A numeral that opens a reference, and that the model has left outside the first field."""

import numpy as np
import pytest

from refcrf.core.spans import Spans, code
from refcrf.documents.survey import Unit
from refcrf.pipeline.labelling.numerals import with_opening_numerals
from refcrf.tagging.passages import tokenise


def first_field(texts, field, *parts):
    passages = tokenise([Unit.of_text(text) for text in texts])
    start = np.array([passages.text.index(text) for _, text in parts])
    end = start + [len(text) for _, text in parts]
    labels = np.array([code(label) for label, _ in parts])
    spans = Spans.of_fields(labels, start, end, np.ones(len(parts)))
    spans.field[:], spans.person[:] = code(field), 0 if field == "author" else -1
    (tree,) = with_opening_numerals(spans, passages).trees()
    return [(one.label, passages.text[one.start : one.end]) for one in tree.parts or [tree]]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("3M Ferries", [("forename", "M"), ("surname", "Ferries")]),
        ("20th Century Trust", [("orgname", "th Century Trust")]),
        ("20th Century Trust", [("orgname", "Century Trust")]),
    ],
)
def test_a_body_keeps_its_numeral(name, parts):
    assert first_field([f"{name}. Fords."], "author", *parts) == [("orgname", name)]


@pytest.mark.parametrize("number", ["12", "12 ", "[12] ", "3a "])
def test_a_name_takes_no_list_number(number):
    name = "orgname", "Port Trust"
    assert first_field([f"{number}Port Trust. Fords."], "author", name) == [name]


@pytest.mark.parametrize("stop", [".", " ."])
def test_an_initial_takes_no_note_number(stop):
    parts = [("forename", "M"), ("surname", "Roy")]
    assert first_field([f"7M{stop} Roy. Fords."], "author", *parts) == parts


@pytest.mark.parametrize(
    ("texts", "title"),
    [
        (["Lee, Fords.", "19. Jahrhundert. Bern."], "19. Jahrhundert"),
        (["25 Jahrhundert. Bern.", "100 Fords."], "25 Jahrhundert"),
        (["18. Lee, Fords.", "19. Jahrhundert. Bern."], "Jahrhundert"),
        (["19. Jahrhundert. Bern."], "Jahrhundert"),
    ],
)
def test_a_title_keeps_its_numeral_unless_the_list_counts(texts, title):
    assert first_field(texts, "book", ("book", "Jahrhundert")) == [("book", title)]
