"""The words of data/languages/, and the patterns that Python and the stylesheets share."""

import re
from xml.etree import ElementTree

import pytest

from refcrf.core import identifiers, languages, years
from refcrf.core.resources import LANGUAGES, XSLT
from refcrf.documents.saxon import run_stylesheet

INDEX = ElementTree.parse(LANGUAGES / "index.xml").getroot()
KINDS = [kind.get("name") for kind in INDEX.iter("kind")]


def evaluated(tmp_path, xpath):
    stylesheet = tmp_path / "ask.xsl"
    stylesheet.write_text(
        '<transform version="3.0" xmlns="http://www.w3.org/1999/XSL/Transform" '
        f'xmlns:crf="urn:refcrf:rules"><import href="{(XSLT / "modules/markers.xsl").as_uri()}"/>'
        f'<output method="text"/><template match="/"><value-of select="{xpath}" separator="&#10;"/>'
        "</template></transform>"
    )
    return run_stylesheet(stylesheet, "<empty/>").split("\n")


def test_every_file_is_in_the_index():
    listed = {language.get("href") for language in INDEX.iter("language")}
    assert listed == {file.name for file in LANGUAGES.glob("*.xml")} - {"index.xml"}


def test_both_sides_read_the_same_words(tmp_path):
    read = evaluated(tmp_path, f"crf:phrases(crf:word-lists(tokenize('{' '.join(KINDS)}')))")
    assert set(read) == {word.lower() for word in languages.words(*KINDS)}


def test_both_sides_have_the_same_patterns(tmp_path):
    assert evaluated(tmp_path, "$crf:url-start, $crf:doi-start, $crf:year") == [
        identifiers.URL_START,
        identifiers.DOI_START,
        years.WRITTEN,
    ]


@pytest.mark.parametrize(
    ("kind", "text", "found"),
    [
        ("others", "Lund ET AL, 1990", ["ET AL"]),
        ("others", "Lund u.a. und Berg u. a.", ["u.a.", "u. a."]),
        ("see", "Overseers; see also Lund", ["see also"]),
        ("statute", "das Fährgesetz", ["Fährgesetz"]),
        ("in", "v Praze", []),
    ],
)
def test_a_pattern_finds_whole_words_however_they_are_spaced(kind, text, found):
    assert re.findall(languages.pattern(kind), text) == found
