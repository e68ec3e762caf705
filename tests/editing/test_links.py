"""The queue of links, and what a choice writes."""

import json
import re
from threading import Lock

import pytest
from crossref_stand_in import record_of, serving
from helpers import document

import refcrf
from refcrf.editing.corrections import WouldLose
from refcrf.editing.versions import Clashes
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
    assert f'target="#lee1990-2" {CHOSEN}>Lee 1990<' in other
    assert entry("Lee", 1990, "Ferries", ' xml:id="lee1990-2"') in other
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
    assert (
        '<xref ref-type="bibr" rid="lee1990-2" specific-use="urn:refcrf:chosen">Lee 1990<' in saved
    )
    assert '<ref id="lee1990-2">' in saved.partition("Kent")[2]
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


NUMBERED = "".join(
    entry(name, 1990, "Tolls", f' xml:id="{name.lower()}" n="{number}"')
    for number, name in enumerate(["Lee", "Ray", "Moss", "Hale"], 1)
)


def targets(page, words):
    return re.search(f'target="([^"]*)"[^<>]*>{words}<', page.draft.data().decode())[1]


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_choice_for_one_of_several_works_keeps_the_others(page, is_saved):
    page = page(
        f"<p>So [1–3], and so [4], and so [1–3].</p><listBibl>{NUMBERED}</listBibl>", link=True
    )
    if is_saved:
        page.saved()
    second = page.citations("1–3")[1]
    assert page.jobs.alike(0, second["key"], page.settle(second, "hale"))["places"] == []
    assert sorted(targets(page, "1–3").split()) == ["#hale", "#lee", "#moss"]
    page.settle(page.citations("1–3")[0], "no-work")
    assert sorted(targets(page, "1–3").split()) == ["#hale", "#moss"]
    assert [one["choice"] for one in page.citations("1–3")] == ["chosen"] * 2 + [""] * 3
    page.settle(page.citations("1–3")[0], "")
    assert page.saved().count('<ref type="bibl" target="#lee #ray #moss">1–3<') == 2


def test_a_doubt_among_several_works_outlasts_saving_and_a_choice_for_another(page):
    page = page(
        f"<p>So [1], and so [2], and so [3–5].</p><listBibl>{NUMBERED}</listBibl>", link=True
    )
    page.saved()
    page.settle(page.citations("3–5")[0], "moss")
    assert [one["problem"] for one in page.citations("3–5")] == ["", "", "unlisted"]
    page.settle(page.citations("3–5")[2], "no-work")
    assert f'<ref type="bibl" target="#moss #hale" {CHOSEN}>3–5<' in page.saved()
    assert refcrf.annotate(page.draft.path, link=True).links.findings == []


def test_a_choice_leaves_a_references_other_pointers(page, tmp_path):
    (tmp_path / "zotero.json").write_text('[{"id": "k1", "type": "book", "title": "Locks"}]')
    see = '<ref target="#ray">See Ray</ref></bibl>'
    body = entry("Lee", 1990, "Tolls").replace("</bibl>", see) + entry(
        "Ray", 1985, "Fords", ' xml:id="ray"'
    )
    page = page(f"<listBibl>{body}</listBibl>", bibliography=[tmp_path / "zotero.json"])
    page.settle(page.citations("Tolls")[0], "locks")
    assert see in page.saved() and page.citations("Tolls")[0]["work"].endswith("k1")


def test_words_with_no_link_are_no_ref_where_a_ref_needs_a_target(page):
    named = b'<?xml-model href="http://lodel.org/ns/tei.openedition.1.6.2/document.xsd"?>'
    page = page(named + document(TEXT + LIST), link=True)
    page.settle(page.citations()[0], "no-work")
    page.saved()
    page.settle(page.citations()[1], "no-citation")
    saved = page.saved()
    assert '(<s resp="urn:refcrf:no-work">Lee 1990</s>)' in saved
    assert '<s resp="urn:refcrf:no-citation">Ray (1985)</s>' in saved
    assert refcrf.annotate(page.draft.path, link=True).data.decode() == saved
    page.settle(page.citations()[0], "tolls")
    page.settle(page.citations()[1], "")
    saved = page.saved()
    assert '<ref resp="urn:refcrf:chosen" target="#lee1990" type="bibl">Lee 1990</ref>' in saved
    assert '<ref type="bibl" target="#ray1985">Ray (1985)</ref>' in saved and "<s " not in saved


def test_citations_and_entries_are_linked_though_the_fields_stand_apart(page, tmp_path):
    (tmp_path / "zotero.json").write_text('[{"id": "k1", "type": "book", "title": "Locks"}]')
    references = "".join(
        f'<ref id="{title}"><mixed-citation>Lee A. 1990. {title}.</mixed-citation>'
        "<element-citation><person-group><name><surname>Lee</surname></name></person-group>"
        f"<year>1990</year><source>{title}</source></element-citation></ref>"
        for title in ("Tolls", "Ferries")
    )
    article = (
        f"<article><body>{TEXT}</body><back><ref-list>{references}</ref-list></back></article>"
    )
    page = page(article.encode(), bibliography=[tmp_path / "zotero.json"])
    page.settle(page.citations()[0], "ferries")
    page.settle(page.citations("Tolls")[0], "locks")
    page.settle(page.citations("Ferries")[0], "no-work")
    assert 'rid="Ferries" specific-use="urn:refcrf:chosen">Lee 1990<' in page.saved()
    assert page.citations("Tolls")[0]["work"].endswith("k1")
    assert page.citations("Ferries")[0]["choice"] == "no-work"


def test_saving_links_the_notes_of_jats_to_its_list_as_annotate_does(page):
    notes = "".join(
        f"<fn><p>{text}</p></fn>"
        for text in ("Lee, <italic>Tolls of Kent</italic>, p. 4.", "Ibid., p. 9.")
    )
    listed = (
        "<ref><mixed-citation>Lee, Ann. 1990. Tolls of Kent. Oxford: Verso.</mixed-citation></ref>"
    )
    back = f"<fn-group>{notes}</fn-group><ref-list>{listed}</ref-list>"
    article = f"<article><body><p>So.</p></body><back>{back}</back></article>".encode()
    links = re.compile("<xref.*?</xref>")
    wanted = links.findall(refcrf.annotate(article, link=True).data.decode())
    assert len(wanted) == 2 and links.findall(page(article, link=True).saved()) == wanted


def test_undoing_a_saved_choice_leaves_the_id_that_other_links_need(page):
    page = page(TEXT + LIST, link=True)
    page.settle(page.citations()[0], "fords")
    page.saved()
    page.jobs.undo(0, 0)
    assert [one["problem"] for one in page.citations()] == ["ambiguous", "", "ambiguous"]


@pytest.mark.parametrize(("side", "wanted"), [("mine", "#moss2001"), ("theirs", "#ray1985")])
def test_choices_merge_with_the_links_that_annotate_has_written_meanwhile(page, side, wanted):
    page = page(TEXT + LIST, link=True)
    page.settle(page.citations()[0], "ferries")
    page.settle(page.citations()[1], "weirs")
    page.draft.path.write_bytes(refcrf.annotate(page.draft.path, link=True).data)
    with pytest.raises(Clashes) as raised:
        page.jobs.merge(0, 0)
    [clash] = raised.value.clashes
    assert clash.theirs.source.strip() == '<ref type="bibl" target="#ray1985">Ray (1985)</ref>'
    page.jobs.merge(0, 0, **{side: [clash.number]})
    assert '<bibl xml:id="lee1990-2"' in page.saved().partition("Tolls</title>")[2]
    assert (targets(page, "Lee 1990"), targets(page, r"Ray \(1985\)")) == ("#lee1990-2", wanted)


@pytest.mark.parametrize(
    ("around", "link_as"),
    [
        ("<article><back><fn><p>{}</p></fn></back></article>", None),
        ("<p>So.<note>{}</note></p>", "ptr"),
    ],
)
def test_a_link_in_an_element_of_its_own_moves_with_its_reference(page, tmp_path, around, link_as):
    (tmp_path / "zotero.json").write_text('[{"id": "k1", "type": "book", "title": "Locks"}]')
    name = "bibl" if link_as else "mixed-citation"
    source = around.format(f"See <{name}>Lee, Tolls, 1990</{name}>, p. 4.")
    options = {"bibliography": [tmp_path / "zotero.json"], "link_as": link_as}
    page = page(source if link_as else source.encode(), **options)
    page.settle(page.citations()[0], "locks")
    end = page.draft.blocks[0].notes[0].unit.text.index(", 1990")
    page.jobs.correct(0, page.draft.version, action="move", block=0, note=0, end=end, at=9)
    assert [(one["sentence"][1], one["work"][-2:], one["choice"]) for one in page.citations()] == [
        ("See Lee, Tolls", "k1", "chosen")
    ]
    with pytest.raises(WouldLose, match="k1"):
        page.jobs.correct(0, page.draft.version, action="clear", block=0, note=0, end=14)
