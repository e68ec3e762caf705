"""Full disks, closed streams, permissions and Ctrl-C: one message, and no file lost."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import BOOK, CORPUS, FRENCH, SAMPLE, assert_one_error, cli, list_bibl

import refcrf
from refcrf.training.parameters import check_parameters

resource = pytest.importorskip("resource")
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
PLAIN, OTHER = list_bibl(BOOK), list_bibl(FRENCH)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    return {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.*")}


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


@pytest.mark.parametrize("second", [PLAIN, OTHER], ids=["same", "other"])
@pytest.mark.parametrize(
    ("source", "output", "names"),
    [("a", "a/sub", ("a/x.xml", "a/sub/x.xml")), ("a", ".", ("a/a/x.xml", "a/x.xml"))],
)
def test_a_result_may_not_replace_another_input(tmp_path, source, output, names, second):
    files = {"a/0.xml": PLAIN, names[0]: PLAIN, names[1]: second}
    write(tmp_path, files)
    with pytest.raises(refcrf.RefcrfError, match=f"{names[1]}: this input would be overwritten"):
        list(refcrf.annotate_files(tmp_path / source, tmp_path / output, jobs=1))
    assert contents(tmp_path) == files


def test_nor_through_a_link(tmp_path):
    write(tmp_path, {"a/x.xml": PLAIN, "out/x.xml": OTHER})
    (tmp_path / "a/y.xml").symlink_to(tmp_path / "out/x.xml")
    assert_one_error(cli("annotate", "a", "-o", "out", cwd=tmp_path), "would replace an input")
    assert (tmp_path / "out/x.xml").read_bytes() == OTHER


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", [("annotate", SAMPLE), ("inspect", CORPUS), ("--help",)])
def test_output_that_is_cut_short_is_an_error(tmp_path, command, unbuffered):
    with (tmp_path / "out").open("wb") as output:
        result = subprocess.run(
            [sys.executable, "-m", "refcrf", *command],
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=limit(resource.RLIMIT_FSIZE, 300),
        )
    assert result.returncode == 1
    assert result.stderr == b"error: cannot write to standard output: File too large\n"


def test_closed_streams():
    assert_one_error(cli("parse", preexec_fn=lambda: os.close(0)), "standard input: it is closed")
    closed = cli("annotate", SAMPLE, preexec_fn=lambda: os.close(1))
    assert_one_error(closed, "standard output: it is closed")
    silent = cli("annotate", SAMPLE, preexec_fn=lambda: os.close(2))
    assert (silent.returncode, silent.stdout) == (0, refcrf.annotate(SAMPLE).data)


@pytest.mark.parametrize("command", ["annotate a.xml -o", "review a.xml -o", "stylesheets"])
def test_a_name_that_is_too_long(tmp_path, command):
    write(tmp_path, {"a.xml": PLAIN})
    assert_one_error(cli(*command.split(), "x" * 300, cwd=tmp_path), "name too long")
    assert list(tmp_path.iterdir()) == [tmp_path / "a.xml"]


def test_an_unreadable_subfolder_is_reported_and_the_rest_go_on(tmp_path, monkeypatch):
    def scandir(folder, listing=os.scandir):  # root could read it whatever its permissions
        if Path(folder).name == "locked":
            raise PermissionError(13, "Permission denied", folder)
        return listing(folder)

    write(tmp_path, {"locked/a.xml": PLAIN, "open/b.xml": PLAIN})
    monkeypatch.setattr(os, "scandir", scandir)
    locked, done = refcrf.annotate_files(tmp_path, in_place=True, jobs=1)
    assert locked.error == f"{tmp_path / 'locked'}: cannot read the folder: Permission denied"
    assert (done.file.name, done.counts) == ("b.xml", {"labelled": 1})


def test_a_read_only_file_stays_as_it_is_but_its_copy_can_be_renewed(tmp_path):
    write(tmp_path, {"in/a.xml": PLAIN})
    (tmp_path / "in/a.xml").chmod(0o444)
    (outcome,) = refcrf.annotate_files(tmp_path / "in", in_place=True)
    assert outcome.error.endswith("a.xml: cannot write: the file is read-only")
    assert contents(tmp_path) == {"in/a.xml": PLAIN}
    for _ in range(2):
        assert [o.error for o in refcrf.annotate_files(tmp_path / "in", tmp_path / "out")] == [""]


@as_root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_in_place_keeps_the_owner(tmp_path, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    write(tmp_path, {"a.xml": PLAIN})
    os.chown(tmp_path / "a.xml", 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    list(refcrf.annotate_files(tmp_path, in_place=True))
    status = (tmp_path / "a.xml").stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)
    assert contents(tmp_path) == {"a.xml": refcrf.annotate(PLAIN).data}


@pytest.mark.parametrize(("jobs", "presses"), [(1, 1), (2, 1), (2, 2), (2, 20)])
def test_ctrl_c(tmp_path, jobs, presses):
    old = list_bibl(*[BOOK] * 300)
    write(tmp_path, {f"{number:03}.xml": old for number in range(200)})
    command = [sys.executable, "-m", "refcrf", "annotate", "-q", "--in-place", f"-j{jobs}", "."]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and (tmp_path / "000.xml").read_bytes() == old:
        time.sleep(0.01)
    for _ in range(presses):
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        time.sleep(0.01)
    message = process.communicate(timeout=60)[1]
    assert message == b"error: interrupted; each file is wholly old or wholly new\n"
    assert process.returncode in (130, -signal.SIGINT)
    assert len(list(tmp_path.iterdir())) == 200
    assert set(contents(tmp_path).values()) == {old, refcrf.annotate(old).data}


@pytest.mark.skipif(sys.platform != "linux", reason="sets a Linux memory limit")
@pytest.mark.parametrize(("several", "megabytes"), [(False, 4000), (True, 4000), (False, 200)])
def test_too_little_address_space_for_saxon(tmp_path, several, megabytes):
    arguments = [SAMPLE, CORPUS, "-o", tmp_path] if several else [SAMPLE]
    result = cli("annotate", *arguments, preexec_fn=limit(resource.RLIMIT_AS, megabytes << 20))
    assert_one_error(result, "Saxon cannot start", "ulimit -v")


@pytest.mark.parametrize(
    ("xpath", "kind"), [("//@n", "attributes"), ("count(//bibl)", "values"), ("//text()", "text")]
)
def test_a_selection_must_be_of_elements(xpath, kind):
    with pytest.raises(refcrf.RefcrfError, match=f"it yields {kind}, but must select elements"):
        refcrf.annotate(f'<bibl n="1">{BOOK}</bibl>'.encode(), select=xpath)


def test_a_parameter_must_belong_to_one_of_the_rules():
    check_parameters(["v1", "v2"], {"climb-past": "hi", "tokenisation": "text"})
    with pytest.raises(refcrf.RefcrfError, match=r"called tokenization; there are: .*tokenisation"):
        check_parameters(["v1", "v2"], {"tokenization": "text"})
    assert_one_error(cli("transform", CORPUS, "--xslt", "v2", "-p", "climb=hi"), "called climb")


@pytest.mark.skipif(sys.platform != "linux", reason="sets a Linux memory limit")
@pytest.mark.parametrize("megabytes", [100, 200])
def test_running_out_of_memory_gives_one_line(tmp_path, megabytes):
    write(tmp_path, {"a.xml": (old := list_bibl(*[f"<hi>{BOOK}</hi>"] * 20_000))})
    capped = limit(resource.RLIMIT_DATA, megabytes << 20)
    result = cli("annotate", "a.xml", "--in-place", "-j1", cwd=tmp_path, preexec_fn=capped)
    assert result.returncode == 1 and result.stderr.count(b"\n") == 1
    assert b"memory" in result.stderr.lower()
    assert contents(tmp_path) == {"a.xml": old}
