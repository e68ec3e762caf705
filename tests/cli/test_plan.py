"""The one guard on what a command reads and writes."""

import os

import pytest
from helpers import BOOK, CORPUS, FRENCH, TEI, assert_one_error, cli, document, list_bibl

import refcrf
from refcrf.documents.files.plan import MODEL, TEXT, XML, Output, check_plan

PLAIN, OTHER = list_bibl(BOOK), list_bibl(FRENCH)
CONFIRMED = PLAIN.replace(b"<bibl>", b'<bibl status="confirmed">')
CHAPTER = document("<p>As Colville (1998) shows.</p>")


def write(folder, **files):
    for name, content in files.items():
        path = folder / f"{name.replace('_', '/')}.xml"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("annotate d/a.xml -o d/a.xml --overwrite", "would replace an input"),
        ("annotate d -o d", "would replace an input"),
        ("annotate --link d --bibliography out/a.xml -o out", "would replace an input"),
        ("annotate --link d -o new --report soft.html", "would replace an input"),
        ("annotate --link d/a.xml -o r.json --report r.json", "two outputs"),
        ("parse d -o hard.bib --to bibtex --overwrite", "would replace an input"),
        ("parse --to bibtex -o out/a.xml d/a.xml", "it is XML, and would be replaced by text"),
        ("review d/a.xml -o out/a.xml", "it is XML"),
        ("teach d -o d/a.xml --overwrite", "would replace an input"),
        ("edit d -o d/a.xml --no-browser", "would replace an input"),
        ("teach d -o out/a.xml", "replaced by a model"),
        (f"train {CORPUS} --xslt v2 -o out/a.xml", "replaced by a model"),
        (f"transform {CORPUS} --xslt v2 --format conll -o out/a.xml", "it is XML"),
        (f"evaluate {CORPUS} --html out/a.xml", "it is XML"),
        ("annotate -o d/0.xml d/a.xml", "d/0.xml: it is no earlier result"),
        ("parse -q --to biblstruct -o d/0.xml d/a.xml", "it is no earlier result"),
        ("annotate d -o done", "done/a.xml:2: a person's confirmed or draft work"),
        ("parse -q d/a.xml --to jats -o done/a.xml", "a person's confirmed or draft work"),
    ],
)
def test_a_command_that_would_destroy_a_file_writes_nothing(tmp_path, command, cause):
    listed = PLAIN.replace(b"<bibl>", b'<bibl xml:id="c">')
    write(tmp_path, d_a=PLAIN, d_0=OTHER, out_a=listed, done_a=CONFIRMED)
    (tmp_path / "soft.html").symlink_to(tmp_path / "d/a.xml")
    os.link(tmp_path / "d/a.xml", tmp_path / "hard.bib")
    before = contents(tmp_path)
    assert_one_error(cli(*command.split(), cwd=tmp_path), cause)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "old",
    [
        CONFIRMED,
        CONFIRMED.decode().encode("utf-16"),
        CONFIRMED[:-5],
        PLAIN.replace(b"<bibl>", b"<bibl status='draft'>"),
        document('<p>A<note ana="#x urn:refcrf:checked">B</note></p>'),
    ],
    ids=["confirmed", "utf-16", "half-edited", "draft", "note"],
)
def test_a_persons_work_goes_only_with_overwrite(tmp_path, old):
    write(tmp_path, a=old)
    outputs = [Output(tmp_path / "a.xml", XML, lambda: PLAIN)]
    with pytest.raises(refcrf.RefcrfError, match="confirmed or draft work"):
        check_plan([], outputs)
    check_plan([], outputs, overwrite=True)


@pytest.mark.parametrize(
    ("old", "kind"),
    [
        (b"<!DOCTYPE html>\n<html></html>", TEXT),
        (b"@book{a,}", XML),
        (b"refcrf model 2\n", MODEL),
        (list_bibl("The draft that was confirmed. 1901."), XML),
    ],
)
def test_an_earlier_result_may_be_replaced(tmp_path, old, kind):
    write(tmp_path, a=old)
    check_plan([], [Output(tmp_path / "a.xml", kind)])


@pytest.mark.parametrize("output", ["out", "d/out"])
def test_a_rerun_needs_no_flag_when_the_source_has_confirmed_work_and_has_changed(tmp_path, output):
    write(tmp_path, d_a=CONFIRMED)
    list(refcrf.annotate_files(tmp_path / "d", tmp_path / output))
    longer = CONFIRMED.replace(b"</listBibl>", f"<bibl>{FRENCH}</bibl></listBibl>".encode())
    write(tmp_path, d_a=longer)
    (outcome,) = refcrf.annotate_files(tmp_path / "d", tmp_path / output)
    assert outcome.counts == {"marked": 1, "labelled": 1}
    assert (tmp_path / output / "a.xml").read_bytes() == refcrf.annotate(longer).data


def test_no_link_is_written_unless_its_target_is(tmp_path):
    write(tmp_path, d_a=CHAPTER, list=PLAIN)
    (tmp_path / "list.xml").chmod(0o444)
    before = contents(tmp_path)
    result = cli(
        "annotate", "-q", "--link", "d", "--bibliography", "list.xml", "--in-place", cwd=tmp_path
    )
    assert_one_error(result, "list.xml", "read-only")
    assert contents(tmp_path) == before


def test_in_place_keeps_a_hard_link(tmp_path):
    write(tmp_path, a=PLAIN)
    os.link(tmp_path / "a.xml", tmp_path / "b.xml")
    assert len(list(refcrf.annotate_files(tmp_path, in_place=True))) == 1
    assert (tmp_path / "b.xml").samefile(tmp_path / "a.xml")
    assert (tmp_path / "b.xml").read_bytes() == refcrf.annotate(PLAIN).data


def test_two_cores_give_one_file_the_same_bytes(tmp_path):
    write(tmp_path, a=list_bibl(*[BOOK, f"<hi>{FRENCH}</hi>"] * 2500))
    one, two = (cli("annotate", "--fast", "a.xml", "-j", jobs, cwd=tmp_path) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert two.stderr == b"5000 references labelled\n" and TEI.encode() in two.stdout


@pytest.mark.parametrize("old", [b"%PDF-1.7", b"{\\rtf1", b"PK\3\4mimetype"])
def test_no_output_replaces_a_file_of_a_kind_that_refcrf_never_writes(tmp_path, old):
    write(tmp_path, a=old)
    with pytest.raises(refcrf.RefcrfError, match="would be replaced by text"):
        check_plan([], [Output(tmp_path / "a.xml", TEXT)])


@pytest.mark.parametrize("old", [PLAIN, list_bibl("<title>Fords</title>, 1901.")])
def test_a_result_replaces_a_copy_of_its_source_or_another_files_result(tmp_path, old):
    write(tmp_path, a=old)
    check_plan([], [Output(tmp_path / "a.xml", XML, lambda: PLAIN)])


def test_standard_input_is_an_input_too(tmp_path):
    (listed := tmp_path / "list.txt").write_text(BOOK)
    with listed.open() as stream:
        result = cli("parse", "--to", "ris", "-o", listed, input=None, stdin=stream)
    assert_one_error(result, "would replace an input")
    assert listed.read_text() == BOOK
