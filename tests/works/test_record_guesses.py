"""A record is given no work and no type on too little evidence."""

import json

import pytest
from helpers import document

import refcrf

FULL = '<author>Lee</author>, <title level="m">{}</title>, <pubPlace>Leeds</pubPlace>'
PAGE = "<citedRange>12</citedRange>"


def items(body):
    return json.loads(refcrf.parse(document(body), "csl-json"))


def after_a_full_reference(short):
    return items(
        f"<p><note><bibl>{FULL.format('Mules')}</bibl></note>{short}</p>"
        f'<listBibl><bibl xml:id="fords">{FULL.format("Fords")}</bibl></listBibl>'
    )[1]


@pytest.mark.parametrize(
    ("content", "title"),
    [(f"p. {PAGE}", "Mules"), (PAGE, None), (f'<ptr target="#fords"/>p. {PAGE}', "Fords"),
     (f'<ref target="#fords">there</ref>, {PAGE}', "Fords"),
     (f'<ptr target="bib:Roy1990"/>p. {PAGE}', None),
     (f'<title level="a">Tolls</title>, in <ref target="#fords">Lee</ref>, {PAGE}', "Tolls")],
)  # fmt: skip
def test_pages_alone_repeat_the_last_work_unless_they_point_elsewhere(content, title):
    item = after_a_full_reference(f"<note><bibl>{content}</bibl></note>")
    assert (item.get("title"), item["locator"]) == (title, "12")


def test_a_pointer_in_running_text_stands_for_its_entry():
    item = after_a_full_reference(f'<bibl><ptr target="#fords"/>{PAGE}</bibl>')
    assert (item["title"], item["locator"]) == ("Fords", "12")


def test_an_archive_is_named_once_in_a_note():
    body = '<bibl><name type="repository">Town Hall</name>, <idno type="shelfmark">4</idno></bibl>'
    assert "note = {Town Hall, 4}," in refcrf.parse(document(body), "bibtex")


def test_a_pointer_that_leads_out_of_the_file_is_kept():
    item = after_a_full_reference(f'<bibl><ptr target="bib:Roy1990"/>{PAGE}</bibl>')
    assert item["note"] == "bib:Roy1990 12"


@pytest.mark.parametrize(
    ("title", "date", "kind"),
    [("“<title level='a'>Hill v. Roy</title>”", "9 March 1971", "article-newspaper"),
     ("<title level='a'>Povodeň v Brně</title>", "27. 7. 1914", "article-newspaper"),
     ("<title level='a'>Hill v Roy</title>", "9 March 1971", "legal_case")],
)  # fmt: skip
def test_a_headline_is_no_court_case(title, date, kind):
    body = f"<bibl>{title}, <title level='j'>Times</title>, <date>{date}</date></bibl>"
    assert items(body)[0]["type"] == kind
