import pytest
from helpers import CORPUS, cli, list_bibl

import refcrf

GOOD = "<author>Lee</author>, <title>Mules</title>"
FAULTY = list_bibl(GOOD, " . ", "plain words", GOOD.lower(), "<auhtor>Roy</auhtor>")


def test_each_erroneous_reference_is_found_with_its_line():
    problems = refcrf.validate(FAULTY)
    assert [(problem.line, problem.kind) for problem in problems] == [
        (3, "empty"), (4, "unlabelled"), (5, "repeated"), (6, "unknown-element"),
    ]  # fmt: skip
    assert problems[-1].message == "<auhtor> is not a TEI element; did you mean <author>?"


def test_validate_says_by_its_status_whether_it_found_anything():
    assert cli("validate", CORPUS).returncode == 0
    result = cli("validate", "-", input=FAULTY)
    assert result.returncode == 1
    assert result.stdout.startswith(b"<input>:3: the reference has no words")


def test_training_leaves_out_unusable_references_and_says_which(caplog):
    model = refcrf.train(FAULTY, "v1", features="words")
    assert model.training == {"<input>": 2}
    assert [message.partition(" left out")[0] for message in caplog.messages] == [
        "<input>:3:", "<input>:4:", "<input>:6:",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('space="none"', 'space="some"', r"<input>:\d+: invalid token-label XML"),
        ('<tokens version="1"', '<tokens version="2"', "version 2 needs a newer refcrf"),
    ],
)
def test_token_label_xml_is_checked_against_the_schema(old, new, message):
    xml = refcrf.transform(CORPUS, "v2")
    assert refcrf.validate(xml.encode()) == []
    with pytest.raises(refcrf.RefcrfError, match=message):
        refcrf.validate(xml.replace(old, new, 1).encode())


def test_inspect_shows_where_rules_differ():
    result = refcrf.inspect(list_bibl("<title><hi>a b</hi></title> <hi><date>c</date></hi>"))
    assert result.labels == [{"hi": 2, "date": 1}, {"title": 2, "date": 1}]
    assert result.combinations == {
        ("title hi", ("hi", "title")): 2,
        ("hi date", ("date", "date")): 1,
    }
    assert [(d.line, d.token) for d in result.differences] == [(2, "a"), (2, "b")]


def test_inspect_compares_rules_with_different_tokenisations():
    result = cli("inspect", CORPUS, "--xslt", "v2", "--xslt", "v3")
    assert result.returncode == 0
    assert b"author > surname" in result.stdout
