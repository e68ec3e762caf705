"""The stocks, the noise and the references in CSL styles, as far as they need no extra."""

import random
from collections import Counter
from itertools import groupby

import pytest

from data.rebuild.csl.labels import labelled
from data.rebuild.csl.printed import UnsureError
from data.rebuild.csl.styles import marked
from data.rebuild.enrichment import withhold
from data.rebuild.noise import with_noise
from data.rebuild.variants import Inventor
from refcrf.core.tokens import NO_LABEL, join_tokens
from refcrf.documents.rules import settings
from refcrf.training.corpus import Example
from refcrf.training.recipe.stock import gather

CHAPTER = {
    "type": "chapter",
    "container-title": "Harbours",
    "author": [
        {"family": "Berg", "given": "Jan Peter", "non-dropping-particle": "van der"},
        {"family": "Oakes", "given": "Ann", "suffix": "Jr."},
    ],
    "editor": [{"literal": "Port Society"}],
}
PRINTED = (
    "<x family>van der</x> <x family>Berg</x>, <x given>J. P.</x>, and <x given>A.</x> "
    "<x family>Oakes</x>, Jr. (<x issued><x date-part>2001</x>, <x date-part>May</x></x>). "
    "“<x title>Tides of the north</x>.” In <x family>Port Society</x> (<x marker>Ed.</x>), "
    "<i><x container-title>Harbours</x></i>, <x edition>2nd</x> ed., pp. <x page>3–19</x>. "
    "<x accessed>Accessed <x date-part>2011</x></x>. https://doi.org/<x DOI>10.1234/ab</x>"
)
TOKENS = labelled(PRINTED, CHAPTER, frozenset())


def fields(tokens, by="label"):
    runs = groupby(tokens, lambda token: getattr(token, by))
    return [(name, join_tokens(run)) for name, run in runs if name not in ("", NO_LABEL)]


def test_a_styles_marks_become_labels_parts_and_typography():
    assert fields(TOKENS) == [
        ("author", "van der Berg, J. P., and A. Oakes, Jr"),
        ("date", "2001, May"),
        ("article", "Tides of the north"),
        ("editor", "Port Society"),
        ("booktitle", "Harbours"),
        ("edition", "2nd ed"),
        ("page", "3–19"),
        ("accessed", "2011"),
        ("identifier", "https://doi.org/10.1234/ab"),
    ]
    assert fields(TOKENS, "part") == [
        ("namelink", "van der"),
        ("surname", "Berg"),
        ("forename", "J. P."),
        ("forename", "A."),
        ("surname", "Oakes"),
        ("genname", "Jr"),
        ("orgname", "Port Society"),
    ]
    assert [token.text for token in TOKENS if token.begins] == ["van", "A", "Port"]
    assert fields(TOKENS, "style") == [("italic", "Harbours")]


def test_a_key_before_the_reference_is_a_note():
    year = "<x issued><x date-part>2001</x></x>"
    printed = (
        f"<x family>Oakes</x> {year} = <x given>Ann</x> <x family>Oakes</x>, <x title>Tides</x>"
    )
    assert fields(labelled(printed, CHAPTER, frozenset())) == [
        ("note", "Oakes 2001"),
        ("author", "Ann Oakes"),
        ("article", "Tides"),
    ]


@pytest.mark.parametrize(
    ("printed", "reason"),
    [
        ("<x title>Tides</x>, sung by <x family>Oakes</x>", "words: sung by"),
        ("<x title>Tides</x> ().", "junk"),
        ("<x title>Tides</x> <x volume>4</x><x issue>2</x>", "two fields in one token"),
        ("<x family>Stranger</x>, <x title>Tides</x>", "whose name"),
    ],
)
def test_what_cannot_be_labelled_for_sure_is_refused(printed, reason):
    with pytest.raises(UnsureError, match=reason):
        labelled(printed, CHAPTER, frozenset())


def test_every_variable_of_a_style_is_marked(tmp_path):
    style = tmp_path / "plain.csl"
    style.write_text(
        '<style xmlns="http://purl.org/net/xbiblio/csl"><bibliography><layout>'
        '<names variable="author"/><text variable="title"/><date variable="issued" form="text"/>'
        "</layout></bibliography></style>"
    )
    assert marked(style)[1] == {"family", "given", "title", "issued"}


def test_noise_keeps_the_fields_and_the_tokenisers_cuts():
    chance, changed = random.Random(0), Counter()
    for _ in range(1000):
        noisy = with_noise(TOKENS, chance)
        assert settings().token.findall(join_tokens(noisy)) == [token.text for token in noisy]
        assert [name for name, _ in fields(noisy)] == [name for name, _ in fields(TOKENS)]
        assert sum(token.begins for token in noisy) == 3
        changed[noisy != TOKENS] += 1
    assert 300 < changed[True] < 650


def test_stocks_take_parts_by_language_and_give_up_those_of_the_tests():
    languages = {
        "en": {"common-words": "of the", "city-name": "Hull", "book": "Ships|HARBOURS"},
        "nl": {"common-words": "van der of", "city-name": "Delft", "surname": "Oakes|Smit"},
    }
    reference = Example("mine", None, TOKENS)
    stocks = gather(languages, [reference])
    assert stocks["en"].lists["article"] == ["Tides of the north"]
    assert stocks["nl"].lists["place"] == ["Delft"]
    withhold(stocks, [reference])
    assert (stocks["en"].lists["article"], stocks["en"].lists["book"]) == ([], ["Ships"])
    assert stocks["nl"].lists["surname"] == ["Smit"]


def test_titles_are_spliced_at_function_words_and_reworded_by_ending():
    inventor = Inventor(["mystery"], {"of"}, random.Random(0))
    made = inventor.variants(["History of Rome", "Maps of Kent"], 200)
    assert set(made) == {"History of Kent", "Maps of Rome", "Mystery of Rome", "Mystery of Kent"}
