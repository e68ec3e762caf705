import re
import sys

import pytest
from helpers import BOOK, CORPUS, SAMPLE, assert_one_error, cli, list_bibl

import refcrf
from refcrf.pipeline.summary import NO_REFERENCE


def entities(levels, width):
    declared = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * width}">' for n in range(levels))
    return f'<!DOCTYPE bibl [<!ENTITY e0 "word ">{declared}]><bibl>&e{levels};</bibl>'.encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "bad.xml:1: the file is empty"),
        (BOOK.encode(), "bad.xml:1: not XML"),
        (b"PK\x03\x04\x14\0\0\0", "bad.xml: not a Word file"),
        (b"<div>\n<bibl>a\n</div>", "bad.xml:3: not well-formed XML at column 3: mismatched tag"),
        (b"<div>\n<bibl>Faber & Faber</bibl></div>", "bad.xml:2: not well-formed"),
        (b"<div>\n<bibl>Gen\xe8ve</bibl></div>", "a character that is not UTF-8"),
        (b"<div><bibl>&nbsp;</bibl></div>", "undefined entity"),
        (b'<?xml version="1.0" encoding="klingon"?><a/>', "cannot read the encoding klingon"),
    ],
)
def test_one_message_names_file_line_and_cause(tmp_path, content, message):
    (tmp_path / "bad.xml").write_bytes(content)
    assert_one_error(cli("annotate", "bad.xml", "-o", "out.xml", cwd=tmp_path), message)
    assert not (tmp_path / "out.xml").exists()


@pytest.mark.parametrize(
    "command",
    ["transform --xslt v1", "validate", "inspect", "train --xslt v1 -o m", "evaluate", "experiment",
     "review", "parse"],
)  # fmt: skip
def test_every_command_refuses_in_the_same_way(tmp_path, command):
    (tmp_path / "bad.xml").write_bytes(b"<div>\n<bibl>")
    assert_one_error(cli(*command.split(), "bad.xml", cwd=tmp_path), "bad.xml:2: ", "<bibl>")
    assert_one_error(cli(*command.split(), "gone.xml", cwd=tmp_path), "gone.xml: cannot read")


@pytest.mark.skipif(sys.platform != "linux", reason="sets a Linux memory limit")
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (entities(12, 10), "entities expand by more than"),
        (entities(3000, 1), "nested over 40 deep"),
        (b"<bibl>" + b"<hi>" * 100_000, "nested more than 90 deep"),
        (list_bibl("word " * 400_000), "limit of 50,000"),
        (list_bibl("<hi>word</hi> " * 100_000), "limit of 50,000"),
    ],
    ids=["expansion", "entity-depth", "depth", "length", "length-with-markup"],
)
@pytest.mark.parametrize("command", ["annotate", "transform --xslt v3"])
def test_limits_hold_under_a_memory_cap(command, content, message):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    assert_one_error(cli(*command.split(), "-", input=content, preexec_fn=cap), message)


def test_input_just_within_the_limits_is_taken():
    source = list_bibl("<hi>" * 80 + BOOK + "</hi>" * 80, f"{BOOK} " * 700)
    assert refcrf.annotate(source).counts == {"labelled": 2}
    assert refcrf.transform(source, "v3", format="conll").count("Oxford") == 701
    assert refcrf.parse(source, "ris").count("ER  -") == 2


def test_no_document_makes_refcrf_read_another_file(tmp_path):
    (tmp_path / "other.txt").write_text("SECRET")
    (tmp_path / "other.dtd").write_text('<!ENTITY inner "SECRET">')
    text, dtd = ((tmp_path / name).as_uri() for name in ("other.txt", "other.dtd"))
    source = (
        f'<!DOCTYPE bibl SYSTEM "{dtd}" [<!ENTITY outer SYSTEM "{text}">'
        f'<!ENTITY % more SYSTEM "{dtd}"> %more;]><bibl>{BOOK} &outer; &inner; '
        f'<include xmlns="http://www.w3.org/2001/XInclude" href="{text}" parse="text"/></bibl>'
    ).encode()
    for output in (
        refcrf.transform(source, "v1"),
        refcrf.review(source),
        refcrf.parse(source, "ris"),
    ):
        assert "Oxford" in output and "SECRET" not in output
    annotated = refcrf.annotate(source).data
    assert b" &outer; &inner; " in re.sub(rb"<[^<>]*>", b"", annotated)


def test_a_document_with_no_reference_says_so_and_passes_through():
    result = cli("annotate", "-", input=b"<div/>")
    assert (result.returncode, result.stdout) == (0, b"<div/>")
    assert result.stderr == f"warning: <input>: {NO_REFERENCE}\n".encode()


def test_a_wrong_xpath_gets_one_message():
    assert_one_error(cli("annotate", SAMPLE, "--select", "//div["), "XPath //div[")


def test_an_output_may_not_replace_its_input(tmp_path):
    file = tmp_path / "corpus.xml"
    file.write_bytes(CORPUS.read_bytes())
    assert_one_error(cli("transform", "--xslt", "v1", file, "-o", file), "would replace an input")
    assert file.read_bytes() == CORPUS.read_bytes()


def test_any_number_of_escaped_characters_is_taken():
    source = f"<div><p>{'&amp;&lt;' * 150_000}</p><bibl>{BOOK}</bibl></div>".encode()
    assert refcrf.annotate(source).counts == {"labelled": 1}


def test_a_long_note_is_refused_only_where_notes_are_read():
    source = f"<div><note>{'word ' * 20_000}</note><bibl>{BOOK}</bibl></div>".encode()
    assert refcrf.annotate(source).counts == {"labelled": 1}
    with pytest.raises(refcrf.RefcrfError, match="one <note> is longer"):
        refcrf.annotate(source, notes=True)
