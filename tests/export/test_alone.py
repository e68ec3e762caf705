"""Alone, the stylesheets follow @corresp and @type. After linking they agree with the command."""

import json
from functools import cache

import pytest
from exporting import DEPOSIT, LEE, exported, run_alone
from helpers import FIXTURES, document, texts
from lxml import etree, html

import refcrf


@cache
def linked(name):
    # A house's own type leaves no room for one to be written.
    source = (FIXTURES / name).read_bytes().replace(b' type="primary"', b"")
    # Only the command divides a name whose parts are not marked.
    for whole in (b"Ann Lee", b"Tom Hill"):
        source = source.replace(b">%s<" % whole, b"><surname>%s</surname><" % whole)
    return refcrf.annotate(source, link=True).data


def outline(xml):
    elements = etree.fromstring(xml.encode()).iter()
    return [(one.tag, dict(one.attrib), "".join(one.itertext()).split()) for one in elements]


@pytest.mark.parametrize("name", ["deposit.xml", "records.xml"])
@pytest.mark.parametrize("to", ["biblstruct", "jats", "crossref"])
def test_they_write_what_the_command_writes(name, to):
    alone = run_alone(f"{to}.xsl", linked(name), DEPOSIT if to == "crossref" else {})
    assert outline(alone) == outline(exported(linked(name), to))


def test_the_review_page_has_the_commands_rows():
    def rows(page):
        found = html.fromstring(page).find_class("reference")
        return [html.tostring(row, encoding=str).split() for row in found]

    source = linked("deposit.xml")
    assert rows(run_alone("review.xsl", source)) == rows(refcrf.review(source)) != []


def test_linking_writes_only_the_types_that_markup_does_not_give():
    def types(data):
        found = etree.fromstring(data).iter("{*}bibl")
        return [one.get("type") for one in found if one.get("type")]

    once = refcrf.annotate(FIXTURES / "deposit.xml", link=True).data
    assert types(once) == ["short", "inferred-dataset", "primary"]
    assert refcrf.annotate(once, link=True).data == once
    assert types(refcrf.annotate(FIXTURES / "deposit.xml").data) == ["primary"]
    without = refcrf.annotate(FIXTURES / "deposit.xml", link=True, without=["@type"]).data
    assert types(without) == ["primary"]


def test_an_inferred_type_follows_a_correction_and_a_persons_stays():
    def relinked(data):
        data = refcrf.annotate(data, link=True).data
        return data, json.loads(refcrf.parse(data, "csl-json"))[0]["type"]

    fields = "<author>Ann Lee</author>, <title>Mules</title>, <term type='genre'>Data set</term>"
    once, kind = relinked(f"<listBibl><bibl>{fields}</bibl></listBibl>".encode())
    assert b'type="inferred-dataset"' in once and kind == "dataset"
    again, kind = relinked(once.replace(b"Data set", b"PhD thesis"))
    assert b'type="inferred-thesis"' in again and kind == "thesis"
    assert relinked(once.replace(b"inferred-dataset", b"report"))[1] == "report"


def test_they_guess_at_no_short_form():
    written = run_alone("biblstruct.xsl", (FIXTURES / "deposit.xml").read_bytes())
    assert "sameAs" not in written and "dataset" not in written
    assert texts(written.encode(), "title")[1:4] == ["Barges on the Trent", "", "Rivers"]


def test_unique_leaves_out_what_is_linked_or_unresolved():
    written = run_alone("biblstruct.xsl", linked("deposit.xml"), {"unique": "true"})
    assert texts(written.encode(), "title") == [
        "Bibliography", "Barges on the Trent", "Rivers of the North", "Gauges", "Ferries Act 1919",
    ]  # fmt: skip


def test_a_chain_of_links_is_followed_and_a_ring_is_not():
    links = {"a": "b", "b": "c", "c": "", "d": "e", "e": "d"}
    notes = "".join(
        f'<note><bibl xml:id="{name}" corresp="#{to}"><title>{name}</title></bibl></note>'
        for name, to in links.items()
    )
    written = run_alone("biblstruct.xsl", document(f"<p>{notes}</p>")).encode()
    assert texts(written, "title")[1:] == list("cccde")


def test_a_dash_under_a_heading_takes_no_name_from_above_it():
    dash = "<bibl>———. <title>Fords</title></bibl>"
    body = f"<listBibl><bibl>{LEE}</bibl>{dash}</listBibl><p>Roy</p><listBibl>{dash}</listBibl>"
    assert texts(run_alone("biblstruct.xsl", document(body)).encode(), "surname") == ["Lee", "Lee"]


@pytest.mark.parametrize(
    ("inside", "after", "title", "numbers"),
    [
        ("", "", "Werke. Teil II: Briefe", ["II"]),
        ("", ', Band <biblScope unit="volume">9</biblScope>', "Werke. Teil II: Briefe", ["9"]),
        (' (<biblScope unit="issue">4</biblScope>)', "", "Werke. Teil II (4): Briefe", ["II", "4"]),
    ],
)
def test_a_volumes_own_title_is_not_lost(inside, after, title, numbers):
    source = document(
        f'<listBibl><bibl>{LEE}, <title level="m">Werke</title>. Teil <biblScope unit="volume">II'
        f'</biblScope>{inside}: <title level="m">Briefe</title>{after}</bibl></listBibl>'
    )
    for written in (run_alone("biblstruct.xsl", source), exported(source, "biblstruct")):
        assert texts(written.encode(), "title")[-1] == title
        assert texts(written.encode(), "biblScope") == numbers
