"""--bibliography with a project's library, in annotate and parse."""

import json

import pytest
from helpers import document, list_bibl
from lxml import etree

import refcrf

URI = "http://zotero.org/groups/1/items/AB12CD34"
RECORDS = [
    {"id": "places", "type": "book", "title": "Crossing Places", "issued": "1998",
     "author": [{"family": "Colville", "given": "Harriet"}], "abstract": "On\nferries."},
    {"id": URI, "citation-key": "mules", "type": "article-journal", "issued": "2004",
     "title": "Colour and the Mule Trade", "container-title": "Marsh Letters", "page": "145-154",
     "author": [{"family": "Tolhurst", "given": "Ann"}], "DOI": "10.5555/mules"},
]  # fmt: skip


def full(surname, title, year, rest=""):
    return (
        f'<author><surname>{surname}</surname></author>, <title level="m">{title}</title>, '
        f"<publisher>Osier</publisher>, <date>{year}</date>{rest}"
    )


def short(surname, year, page):
    return f"<author>{surname}</author> <date>{year}</date>, <citedRange>{page}</citedRange>"


PLACES, MULES = full("Colville", "Crossing Places", 1998), short("Tolhurst", 2004, 150)
REVISED, UNKNOWN = full("Colville", "Crossing Places", 2005), full("Aubrac", "Les Péages", 1987)


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zotero.json").write_text(json.dumps(RECORDS))
    return "zotero.json"


def pointers(data):
    return [bibl.get("corresp") for bibl in etree.fromstring(data).iter("{*}bibl")]


def notes(*references):
    return "<p>A." + "".join(f"<note><bibl>{one}</bibl></note>" for one in references) + "</p>"


def test_a_list_is_matched_and_reported(library):
    result = refcrf.annotate(list_bibl(PLACES, MULES, REVISED, UNKNOWN), bibliography=library)
    assert pointers(result.data) == ["zotero.json#places", URI, None, None]
    report = result.links.as_dict()
    (near,), (lacking,) = report["near"], report["lacking"]
    assert (near["kind"], near["line"], near["candidates"][0]["id"]) == ("edition", 4, "places")
    assert lacking["text"].startswith("Aubrac")
    assert refcrf.annotate(result.data, bibliography=library).data == result.data


def test_notes_sentences_and_manuscript_descriptions_are_matched(library):
    source = document(notes(PLACES, "Ibid., 4", MULES) + f"<p>See <bibl>{MULES}</bibl> here.</p>")
    described = f"<msDesc><p><bibl>{MULES}</bibl></p></msDesc><bibl>{PLACES}</bibl>"
    source = source.replace(b"<p>S</p>", described.encode())
    found = pointers(refcrf.annotate(source, bibliography=library, target="out/a.xml").data)
    assert found == [URI, None, *["../zotero.json#places"] * 2, URI, URI]


def test_several_libraries_of_any_format(library, tmp_path):
    ris = "TY  - BOOK\nAU  - Aubrac, H.\nTI  - Les Péages\nPY  - 1987\nER  - \n"
    (tmp_path / "more.ris").write_text(ris, "utf-8")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.xml").write_bytes(list_bibl(PLACES, UNKNOWN))
    list(refcrf.annotate_files("in", in_place=True, jobs=1, bibliography=[library, "more.ris"]))
    found = pointers((tmp_path / "in/a.xml").read_bytes())
    assert found == ["../zotero.json#places", "../more.ris#aubrac1987"]
    assert (tmp_path / "more.ris").read_text("utf-8") == ris


PREFIX = (
    '<encodingDesc><listPrefixDef><prefixDef ident="bib" matchPattern="(.+)" '
    'replacementPattern="../zotero.json#$1"/></listPrefixDef></encodingDesc>'
)


@pytest.mark.parametrize(
    ("earlier", "header", "link_as", "written"),
    [
        (
            f'<bibl><ptr target="bib:mules"/>{MULES}</bibl>',
            "",
            None,
            '><ptr target="bib:places"/><a',
        ),
        (f'<bibl>{MULES}<ref target="#mules"/></bibl>', "", None, '<ref target="#places"/></bibl>'),
        (f'<bibl key="mules">{MULES}</bibl>', "", None, 'key="places"'),
        ("", PREFIX, None, 'corresp="bib:places"'),
        ("", PREFIX, "sameAs=z:", 'sameAs="z:places"'),
    ],
)
@pytest.mark.parametrize("around", ["<listBibl>{}</listBibl>", "<p>So<note>{}</note></p>"])
def test_the_habit_of_the_file_is_followed(library, around, earlier, header, link_as, written):
    source = document(around.format(f"{earlier} <bibl>{PLACES}</bibl>"), header)
    result = refcrf.annotate(source, bibliography=library, link_as=link_as).data
    assert written in result.decode()
    assert (result.count(b"places"), result.count(b"mules")) == (1, bool(earlier))
    assert refcrf.annotate(result, bibliography=library, link_as=link_as).data == result


def test_a_new_id_does_not_hide_a_key(tmp_path):
    (library := tmp_path / "a.json").write_text(json.dumps([RECORDS[0] | {"id": "colville1998"}]))
    result = refcrf.annotate(list_bibl(PLACES), bibliography=library, link_as="corresp=#").data
    assert b'xml:id="colville1998-2" corresp="#colville1998"' in result


def test_a_file_without_links_follows_the_others(library, tmp_path):
    (tmp_path / "a.xml").write_bytes(list_bibl(PLACES))
    (tmp_path / "b.xml").write_bytes(list_bibl(f'<ptr target="bib:mules"/>{MULES}'))
    list(refcrf.annotate_files(["a.xml", "b.xml"], "out", jobs=1, bibliography=library))
    assert b'<ptr target="bib:places"/>' in (tmp_path / "out/a.xml").read_bytes()


def test_old_links_stay_and_are_checked(library):
    links = ("bib:mules", MULES), ("bib:mules", PLACES), ("bib:gone", PLACES)
    source = list_bibl(*(f'<ptr target="{to}"/>{text}' for to, text in links))
    result = refcrf.annotate(source, bibliography=library)
    assert result.data.count(b"<ptr") == 3
    assert [(one.kind, one.line) for one in result.links.findings] == [
        ("conflict", 3),
        ("broken", 4),
    ]


def test_parse_gives_the_record_with_its_key_and_the_pages_cited(library):
    source = document(notes(MULES, "Ibid., <citedRange>151</citedRange>", PLACES, UNKNOWN))
    items = json.loads(refcrf.parse(source, "csl-json", bibliography=library))
    assert [item["id"] for item in items] == ["mules", "mules-2", "places", "aubrac1987"]
    assert [item.get("locator") for item in items] == ["150", "151", None, None]
    assert (items[1]["page"], items[1]["DOI"]) == ("145-154", "10.5555/mules")
    assert items[2]["abstract"] == "On\nferries."
    once = json.loads(refcrf.parse(source, "csl-json", bibliography=library, unique=True))
    assert [item["id"] for item in once] == ["mules", "places", "aubrac1987"]


def test_a_deposit_keeps_the_printed_text_and_gains_the_doi(library):
    source = list_bibl(MULES).replace(b"<bibl>", b'<bibl xml:id="b7">')
    (reference,) = etree.fromstring(refcrf.parse(source, "jats", bibliography=library).encode())
    assert reference.get("id") == "b7"
    assert "Tolhurst 2004" in "".join(reference.itertext())
    assert b"10.5555/mules" in etree.tostring(reference)


def test_what_the_library_lacks_is_exported_once(library):
    source = list_bibl(PLACES, REVISED, UNKNOWN, UNKNOWN)
    items = json.loads(refcrf.parse(source, "csl-json", bibliography=library, lacking=True))
    assert [item["id"] for item in items] == ["colville2005", "aubrac1987"]
    assert refcrf.parse(list_bibl(PLACES), "ris", bibliography=library, lacking=True) == ""


@pytest.mark.parametrize("to", ["bibtex", "ris", "csl-json"])
def test_records_given_to_parse_stay_records(to):
    direct = json.loads(refcrf.parse(json.dumps(RECORDS), "csl-json"))
    again = json.loads(refcrf.parse(refcrf.parse(json.dumps(RECORDS), to), "csl-json"))
    for key in "id", "type", "title", "author", "issued", "container-title", "page", "DOI":
        assert [item.get(key) for item in again] == [item.get(key) for item in direct]
    assert [item["id"] for item in again] == ["places", "mules"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bibliography": "notes.txt"}, "notes.txt: a bibliography must be TEI, JATS, CSL"),
        ({"bibliography": "zotero.json", "link_as": "href"}, "--link-as takes one of corresp"),
        ({"link_as": "ptr"}, "--link-as needs --bibliography"),
    ],
)
def test_bad_options_are_refused(library, tmp_path, options, message):
    (tmp_path / "notes.txt").write_text("Colville 1998")
    with pytest.raises(refcrf.RefcrfError, match=message):
        refcrf.annotate(list_bibl(PLACES), **options)


@pytest.mark.parametrize("parent", ["p", "listBibl"])
def test_a_manuscript_description_is_exported(library, parent):
    cited = f"<{parent}><bibl>{PLACES}</bibl><bibl>{UNKNOWN}</bibl></{parent}>"
    header = f"<msDesc>{cited}</msDesc><bibl>{MULES}</bibl>"
    source = document("<p>Text.</p>").replace(b"<p>S</p>", header.encode())
    for lacking, keys in (False, ["places", "aubrac1987"]), (True, ["aubrac1987"]):
        items = json.loads(refcrf.parse(source, "csl-json", bibliography=library, lacking=lacking))
        assert [item["id"] for item in items] == keys


def test_a_short_form_follows_the_edition_that_the_notes_cite(library):
    short = "<author>Colville</author>, <title>Crossing Places</title>, 14"
    for full, is_linked in (PLACES, True), (REVISED, False):
        result = refcrf.annotate(document(notes(full, short)), bibliography=library)
        assert (pointers(result.data)[1] == "zotero.json#places") == is_linked
