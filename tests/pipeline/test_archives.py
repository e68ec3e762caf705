import os
import sys

import pytest
from helpers import BOOK, assert_one_error, cli, list_bibl

import refcrf

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and limits")
PLAIN = list_bibl(BOOK)


@pytest.fixture
def archive(tmp_path):
    for name in ("a.xml", "1998/b.XML", "1998/c.tei", "notes.txt", ".git/d.xml"):
        file = tmp_path / "in" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(PLAIN)
    return tmp_path / "in"


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_file_is_reported_and_the_rest_go_on(archive, tmp_path, jobs):
    (archive / "0-bad.xml").write_bytes(b"<a>\n<b></a>")
    result = cli("annotate", archive, "-o", tmp_path / "out", "--jobs", jobs)
    assert result.returncode == 1
    assert b"0-bad.xml:2: not well-formed" in result.stderr
    assert b"3 of 4 files done, 1 failed; 3 references labelled" in result.stderr
    names = "a.xml", "1998/b.XML", "1998/c.tei"
    assert contents(tmp_path / "out") == dict.fromkeys(names, refcrf.annotate(PLAIN).data)


@posix
def test_in_place_keeps_permissions_and_links_and_rewrites_only_what_changes(archive, tmp_path):
    file, link = archive / "a.xml", tmp_path / "link.xml"
    file.chmod(0o640)
    link.symlink_to(file)
    assert cli("annotate", link, "--in-place").returncode == 0
    assert link.is_symlink() and file.read_bytes() == refcrf.annotate(PLAIN).data
    first = file.stat()
    assert first.st_mode & 0o777 == 0o640
    list(refcrf.annotate_files(file, in_place=True))
    assert file.stat().st_ino == first.st_ino


@posix
def test_a_write_that_fails_half_way_leaves_the_old_file(archive):
    import resource

    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(PLAIN), len(PLAIN)))

    before = contents(archive)
    result = cli("annotate", archive, "--in-place", "--jobs", 1, preexec_fn=nearly_full)
    assert result.returncode == 1
    assert result.stderr.count(b"cannot write: File too large") == 3
    assert contents(archive) == before


def test_an_interruption_before_the_last_step_leaves_the_old_file(archive, monkeypatch):
    def interrupt(_descriptor):
        raise KeyboardInterrupt

    before = contents(archive)
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        list(refcrf.annotate_files(archive, in_place=True, jobs=1))
    assert contents(archive) == before


def test_an_output_folder_inside_the_input_is_not_read_again(archive):
    for _ in range(2):
        assert len(list(refcrf.annotate_files(archive, archive / "out", jobs=1))) == 3


def test_two_inputs_may_not_become_one_output(archive, tmp_path):
    (archive / "1998/a.xml").write_bytes(PLAIN)
    result = cli("annotate", archive / "a.xml", archive / "1998/a.xml", "-o", tmp_path / "out")
    assert_one_error(result, "2 inputs would be written as a.xml")
    assert not (tmp_path / "out").exists()


def test_several_files_need_somewhere_to_go(archive):
    result = cli("annotate", archive)
    assert result.returncode == 2
    assert b"-o FOLDER or --in-place" in result.stderr


def test_workers_last_when_saxon_has_run_before_them(tmp_path):
    refcrf.annotate(PLAIN)
    for number in range(200):
        (tmp_path / f"{number}.xml").write_bytes(list_bibl(*[f"<hi>{BOOK}</hi>"] * 20))
    outcomes = refcrf.annotate_files(tmp_path, in_place=True, jobs=2)
    assert sum(outcome.counts["labelled"] for outcome in outcomes) == 4000


def test_a_workers_warnings_reach_the_callers_log(tmp_path, caplog):
    for name in "ab":
        listed = f"<div><head>Bibliography</head>{f'<p>{BOOK}</p>' * 3}</div>"
        (tmp_path / f"{name}.xml").write_text(listed)
    list(refcrf.annotate_files(tmp_path, in_place=True, jobs=2))
    assert ["--lists" in message for message in caplog.messages] == [True, True]
