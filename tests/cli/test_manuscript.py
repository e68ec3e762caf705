"""The commands on Word files, and those of docs/manuscript.md on the sample."""

import json
import re
import shlex
import shutil
from zipfile import ZipFile

import pytest
from helpers import ROOT, assert_one_error, cli, run, texts
from lxml import etree
from word_files import call, docx, notes, p, unzipped, zipped

import refcrf

SAMPLE = ROOT / "data/sample-manuscript.docx"
LISTED = ["fleck1935", "kuhn1962", "lakatos1970", "masterman1970", "merton1968", "polanyi1958"]


@pytest.fixture
def manuscript(tmp_path):
    return shutil.copy(SAMPLE, tmp_path / "manuscript.docx")


def test_from_word_to_deposit(tmp_path, manuscript, program, shared, tei_errors):
    page = (ROOT / "docs/manuscript.md").read_text("utf-8").replace("\\\n", "")
    for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        name, *arguments = shlex.split(line)
        result = (
            cli(*arguments, cwd=tmp_path)
            if name == "refcrf"
            else run(program(name), *arguments, cwd=tmp_path)
        )
        assert result.returncode == 0, result.stderr

    assert manuscript.read_bytes() == SAMPLE.read_bytes()
    assert tei_errors(tmp_path / "manuscript.xml", tmp_path / "linked.xml") == []
    linked = etree.parse(tmp_path / "manuscript.xml")
    assert linked.xpath("//*[local-name() = 'listBibl']/*/@xml:id") == [*LISTED, "popper1959"]
    cited = ["kuhn1962", "masterman1970", "fleck1935", "popper1959", "lakatos1970", "merton1968"]
    assert linked.xpath("//@target | //@corresp") == [f"#{name}" for name in cited]
    with ZipFile(tmp_path / "queries.docx") as copy:
        assert texts(copy.read("word/comments.xml"), "t") == [
            "Cited here, but not in the bibliography. Is it Kuhn 1962?",
            "Cited here, but not in the bibliography. Please add the full reference.",
            "In the bibliography, but not cited. Please cite it, or take it out.",
            "“Ludwik Fleck, Genesis and Development of a Scientific Fact …”: "
            "Cited here, but not in the bibliography. Please add the full reference.",
        ]

    jats, deposit = ((tmp_path / name).read_bytes() for name in ("references.xml", "deposit.xml"))
    dtd = etree.DTD(str(shared / "schemas/jats-publishing-1.3/JATS-journalpublishing1-3.dtd"))
    dtd.assertValid(etree.fromstring(jats))
    assert "The Structure of Scientific Revolutions" in texts(jats, "source")
    xsd = etree.XMLSchema(file=str(shared / "schemas/crossref-4.5.0/doi_resources4.5.0.xsd"))
    xsd.assertValid(etree.fromstring(deposit))
    assert texts(deposit, "doi") == ["10.5555/example.2026.1", "10.1126/science.159.3810.56"]
    assert len(texts(deposit, "cYear")) == 8


def test_notes_and_list_are_searched_with_no_flag():
    records = json.loads(refcrf.parse(SAMPLE, "csl-json", unique=True, fast=True))
    assert {*LISTED, "fleck1979"} <= {record["id"] for record in records}
    assert "Genesis and Development" in refcrf.review(SAMPLE, fast=True)
    assert sum(bool(one.note) for one in refcrf.references(SAMPLE, fast=True)) == 2


def test_places_are_named_as_word_shows_them(tmp_path, caplog):
    page = refcrf.annotate(SAMPLE, link=True).links.page()
    places = {place.strip() for place in re.findall('class="where">([^<]*)', page)}
    assert places == {"footnote 1", "Two replies", "bibliography"}
    file = tmp_path / "m.docx"
    file.write_bytes(docx(p("a", call(1), call(2)), footnotes=notes(p("No."), p("Ibid., 12."))))
    refcrf.parse(file, "csl-json")
    assert "m.docx: note 2: short form not resolved: Ibid., 12" in caplog.text


def test_what_is_not_carried_over_is_counted(caplog):
    caplog.set_level("INFO", "refcrf")
    picture, formula = "<w:r><w:drawing/></w:r>", "<m:oMath><m:t>x</m:t></m:oMath>"
    refcrf.annotate(docx(p(picture, picture, call(1)), footnotes=notes(p(formula))), fast=True)
    assert "2 pictures and 1 formula not carried over" in caplog.text


def test_a_folder(tmp_path, manuscript):
    (tmp_path / "~$nuscript.docx").write_bytes(b"a lock")
    for _ in range(2):
        outcomes = list(refcrf.annotate_files(tmp_path, tmp_path / "out", fast=True, jobs=1))
        assert [(outcome.file, outcome.error) for outcome in outcomes] == [(manuscript, "")]
    assert refcrf.parse(tmp_path / "out", "ris") == refcrf.parse(manuscript, "ris", fast=True)


def test_the_manuscript_is_never_written(tmp_path, manuscript):
    (outcome,) = refcrf.annotate_files(manuscript, in_place=True, fast=True)
    assert "a Word file is never changed" in outcome.error
    arguments = "--link", manuscript, "--overwrite", "--report", manuscript
    assert_one_error(cli("annotate", *arguments), "would replace an input")
    assert manuscript.read_bytes() == SAMPLE.read_bytes()


def test_a_copy_that_someone_has_saved_is_not_replaced(tmp_path, manuscript):
    copy = tmp_path / "queries.docx"
    copy.write_bytes(refcrf.queries(manuscript, refcrf.annotate(manuscript, link=True).links))
    arguments = "annotate", "--fast", "--link", manuscript, "--report", copy
    assert cli(*arguments).returncode == 0
    copy.write_bytes(zipped(unzipped(copy.read_bytes())))
    assert_one_error(cli(*arguments), "it is a Word file")
