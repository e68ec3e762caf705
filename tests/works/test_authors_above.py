"""Paragraphs that name an author once, for several works that open with their years."""

import pytest
from exporting import items_of
from helpers import document

import refcrf

WORKS = [
    '<date>1990</date> <title level="m">Mules</title>. <pubPlace>Leeds</pubPlace>.',
    '(<date>1994a</date>) <title level="m">Pack Roads</title>. <pubPlace>York</pubPlace>.',
]
LEE = {"family": "Lee", "given": "Ann"}


def authors(above, works=WORKS):
    entries = "".join(f'<p><bibl status="confirmed">{work}</bibl></p>' for work in works)
    source = document(f"<div><head>References</head><p>{above}</p>{entries}</div>")
    return [item.get("author") for item in items_of(source)]


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ("Lee, Ann", [LEE]),
        ("LEE Ann", [{"family": "LEE", "given": "Ann"}]),
        ("Lee A.-M.", [{"family": "Lee", "given": "A.-M."}]),
        ("Lee, Ann / Orr, Ben:", [LEE, {"family": "Orr", "given": "Ben"}]),
        ("Early Voyages", None),
    ],
)
def test_each_work_gets_the_persons_above_it(above, names):
    assert authors(above) == [names, names]


def test_or_those_of_the_entry_before_if_its_year_follows_its_names():
    lee = "<author><surname>Lee</surname>, <forename>Ann</forename></author>"
    assert authors("Books", [f"{lee}. {WORKS[0]}", WORKS[1]]) == [[LEE], [LEE]]
    dated_last = f'{lee}, <title level="m">Mules</title>, <date>1990</date>.'
    assert authors("Books", [dated_last, WORKS[1]]) == [[LEE], None]


def test_a_name_with_initials_is_no_entry():
    source = document("<div><head>References</head><p>LEE A.</p></div>")
    assert b"<bibl" not in refcrf.annotate(source, lists=True).data
