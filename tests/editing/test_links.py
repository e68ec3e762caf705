"""The queue of links, and what a choice writes."""

import json
import re
from threading import Lock

import pytest
from crossref_stand_in import record_of, serving
from helpers import document

import refcrf
from refcrf.editing.workspace import Workspace
from refcrf.web.editor.jobs import Jobs, Stale


def entry(name, year, title, attributes=""):
    return (
        f"<bibl{attributes}><author><surname>{name}</surname>, <forename>Ann</forename></author>. "
        f'<date>{year}</date>. <title level="m">{title}</title>. <pubPlace>Ulm</pubPlace>: '
        "<publisher>Verso</publisher>.</bibl>"
    )


LIST = (
    f"<listBibl>{entry('Lee', 1990, 'Tolls')}{entry('Lee', 1990, 'Ferries')}"
    f"{entry('Ray', 1985, 'Fords')}{entry('Moss', 2001, 'Weirs')}</listBibl>"
)
TEXT = "<p>Few paid. Tolls rose (Lee 1990), as Ray (1985) saw. They fell (Lee 1990, 4).</p>"
CHOSEN = 'ana="urn:refcrf:chosen"'


class Page:
    def __init__(self, source, **options):
        self.jobs = Jobs(Workspace(source, **options), Lock())
        self.jobs.open(0)
        self.draft = self.jobs.workspace.drafts[0]

    def citations(self, words=""):
        return [one for one in self.jobs.links(0)["citations"] if words in one["sentence"][1]]

    def settle(self, citation, choice):
        if not choice.startswith("no-") and choice:
            choice = self.jobs.search(0, citation["key"], choice)["found"][0]["key"]
        self.jobs.settle(0, self.draft.version, citation["key"], choice)
        return choice

    def saved(self):
        self.jobs.save(0)
        return self.draft.path.read_text()


@pytest.fixture
def page(tmp_path):
    def opened(body, **options):
        (tmp_path / "a.xml").write_bytes(document(body) if isinstance(body, str) else body)
        return Page(tmp_path, **options)

    return opened


def test_an_ambiguous_citation_shows_its_sentence_and_its_candidates(page):
    links = page(TEXT + LIST, link=True).jobs.links(0)
    first, sure, _ = links["citations"]
    assert first["sentence"] == ("Tolls rose (", "Lee 1990", "), as Ray (1985) saw.")
    assert (first["problem"], sure["problem"]) == ("ambiguous", "")
    works = {work["key"]: work["text"] for work in links["works"]}
    assert [works[one["key"]].split()[3] for one in first["candidates"]] == ["Tolls.", "Ferries."]
    assert ("year", "agrees") in first["candidates"][0]["evidence"]


def test_choices_are_written_and_annotate_leaves_them(page, tei_errors):
    page = page(TEXT + LIST, link=True)
    first, ray, last = page.citations()
    page.settle(first, "tolls")
    page.settle(first, "ferr")  # before the file is resolved again
    page.settle(ray, "no-citation")
    page.settle(last, "no-work")
    saved = page.saved()
    name = saved.split('">' + entry("Lee", 1990, "Ferries")[6:])[0].rpartition('"')[2]
    assert f'(<ref type="bibl" target="#{name}" {CHOSEN}>Lee 1990</ref>)' in saved
    assert '<ref ana="urn:refcrf:no-citation">' in saved
    assert '<ref type="bibl" ana="urn:refcrf:no-work">Lee 1990</ref>' in saved
    assert len(page.jobs.more(0, 0)["blocks"]) == 4 and not page.draft.work()
    assert [one["choice"] for one in page.citations()] == ["chosen", "no-citation", "no-work"]
    again = refcrf.annotate(page.draft.path, link=True)
    assert (again.data.decode(), again.links.findings) == (saved, [])
    assert tei_errors(page.draft.path) == []

    page.settle(page.citations()[2], "")
    assert "no-work" not in page.draft.data().decode()
    for _ in range(5):
        page.jobs.undo(0, 0)
    assert "urn:refcrf" not in page.saved()


def test_a_choice_is_offered_for_the_same_citation_in_each_file(page, tmp_path):
    (tmp_path / "b.xml").write_bytes(document(f"<p>So too (Lee 1990).</p>{LIST}"))
    (tmp_path / "c.xml").write_bytes(document(f"<p>Not so (Ray 1985).</p>{LIST}"))
    page = page(TEXT + LIST, link=True)
    first = page.citations()[0]
    places = page.jobs.alike(0, first["key"], page.settle(first, "ferries"))["places"]
    assert [(place["file"], len(place["keys"])) for place in places] == [(0, 1), (1, 1)]
    for place in places:
        page.jobs.spread(place["file"], 0, place["keys"], place["choice"])
    other = page.jobs.workspace.drafts[1].data().decode()
    assert f'target="#lee1990" {CHOSEN}>Lee 1990<' in other
    assert entry("Lee", 1990, "Ferries", ' xml:id="lee1990"') in other
    assert page.saved().count(CHOSEN) == 2


def test_a_link_whose_target_is_gone_is_flagged_and_can_be_mended(page):
    ibid = f'<bibl corresp="#gone" {CHOSEN}>Ibid., <citedRange>4</citedRange></bibl>'
    page = page(f"<p>A.<note>{entry('Ray', 1985, 'Fords')}</note> B.<note>{ibid}</note></p>")
    [citation] = page.citations("Ibid")
    assert (citation["problem"], citation["work"]) == ("broken", None)
    page.settle(citation, "ray")
    assert ibid.replace("#gone", "#ray1985") in page.saved()


def test_a_record_of_a_library_is_linked_as_the_file_links_others(page, tmp_path):
    records = [
        {"id": key, "type": "book", "title": title, "author": [{"family": "Lee", "given": "Ann"}]}
        for key, title in (("k1", "Tolls"), ("k2", "Bridges of the north"), ("k3", "Locks"))
    ]
    (tmp_path / "zotero.json").write_text(json.dumps(records))
    linked = entry("Lee", 1990, "Tolls").replace("</bibl>", '<ptr target="bib:k1"/></bibl>')
    body = f"<listBibl>{linked}{entry('Lee', 1990, 'Ferries')}</listBibl>"
    page = page(body, bibliography=[tmp_path / "zotero.json"])
    page.settle(page.citations("Ferries")[0], "lee bridg")
    assert page.draft.data().endswith(document('<ptr target="bib:k2"/></bibl></listBibl>')[-60:])
    page.settle(page.citations("Ferries")[0], "locks")
    assert b"k2" not in page.draft.data() and b'<ptr target="bib:k3"/>' in page.draft.data()
    page.settle(page.citations("Ferries")[0], "no-work")
    assert entry("Lee", 1990, "Ferries", ' ana="urn:refcrf:no-work"').encode() in page.draft.data()


def test_jats_is_corrected_and_linked_in_its_own_markup(page):
    references = "".join(
        f"<ref><mixed-citation>Lee, Ann. 1990. {title}. Oxford: Verso.</mixed-citation></ref>"
        for title in ("Tolls of Kent", "Ferries of Lyon")
    )
    article = (
        f"<article><body>{TEXT}</body><back><ref-list>{references}</ref-list></back></article>"
    )
    page = page(article.encode(), link=True)
    page.jobs.correct(
        0, page.draft.version, action="label", block=0, start=31, end=37, label="publisher"
    )
    page.jobs.correct(0, page.draft.version, action="confirm", block=0)
    page.settle(page.citations()[0], "ferries")
    saved = page.saved()
    assert '<xref ref-type="bibr" rid="lee1990" specific-use="urn:refcrf:chosen">Lee 1990<' in saved
    assert '<ref id="lee1990">' in saved.partition("Kent")[2]
    assert "<publisher-name>Oxford</publisher-name>" in saved
    assert "urn:refcrf:checked" in saved and "cert" not in saved.partition("</ref>")[0]


def test_crossrefs_records_are_candidates(page, tmp_path, monkeypatch):
    monkeypatch.setenv("REFCRF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    book = {"type": "book", "author": [{"family": "Lee", "given": "Ann"}], "publisher": "Verso"}
    records = [
        record_of(book | {"id": key, "title": title, "issued": {"date-parts": [[year]]}})
        for key, title, year in (("a", "Tolls of Kent", 1990), ("b", "Ferries of Lyon", 2004))
    ]
    body = entry("Lee", 1990, "Tolls of Kent") + entry("Lee", 1990, "Ferries of Lyon")
    with serving(records) as service:
        page = page(f"<listBibl>{body}</listBibl>", lookup="crossref", lookup_url=service.url)
        sure, doubted = page.citations()
        assert (sure["problem"], bool(doubted["problem"])) == ("", True)
        page.jobs.settle(0, page.draft.version, doubted["key"], doubted["candidates"][0]["key"])
        saved = page.saved()
        assert [one["problem"] for one in page.citations()] == ["", ""]
    assert re.findall('<ptr type="doi" target="https://doi.org/10.5555/(.)"/>', saved) == ["a", "b"]
    assert saved.count(CHOSEN) == 1


def test_two_tabs_clash_only_over_one_reference(page):
    page = page(LIST)
    one, other = (page.jobs.open(0)["version"] for _ in range(2))
    page.jobs.correct(0, one, action="confirm", block=0)
    with pytest.raises(Stale):
        page.jobs.correct(0, other, action="clear", block=0, end=3)
    assert list(page.jobs.correct(0, other, action="confirm", block=1)["blocks"]) == [0, 1]
