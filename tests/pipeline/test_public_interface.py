import re

import pytest
from helpers import CORPUS, ROOT, SAMPLE, assert_one_error, cli

import refcrf
from refcrf.cli import refcrf as commands


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    for name in refcrf.__all__:
        assert getattr(refcrf, name).__name__ == name
        assert f"`{name}" in page


@pytest.mark.parametrize("name", commands.commands)
def test_every_option_has_help_and_is_documented(name):
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert f"refcrf {name}" in manual
    for option in commands.commands[name].params:
        if option.param_type_name == "option":
            assert option.help
            assert any(flag in manual for flag in option.opts)


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_results_go_to_standard_output_and_summaries_to_standard_error():
    result = cli("annotate", SAMPLE)
    assert result.stdout == refcrf.annotate(SAMPLE).data
    assert result.stderr == b"7 references labelled\n"
    assert cli("annotate", "-q", "-", input=SAMPLE.read_bytes()).stderr == b""


def test_train_shows_progress_and_its_model_is_evaluated(tmp_path):
    trained = cli("train", CORPUS, "--xslt", "v3", "-o", tmp_path / "m")
    assert b"Training: " in trained.stderr and b"24 references" in trained.stderr
    printed = cli("evaluate", CORPUS, "--model", tmp_path / "m").stdout.decode()
    assert re.match(r"Micro-averaged precision: \d+\.\d\d% \(\d+/\d+\)\n", printed)


def test_copying_the_stylesheets_spares_an_edited_one(tmp_path):
    assert cli("stylesheets", tmp_path).returncode == 0
    assert (tmp_path / "schemas/tokens.rng").is_file()
    (tmp_path / "xslt/v2.xsl").write_text("mine")
    assert_one_error(cli("stylesheets", tmp_path), "v2.xsl: exists and differs")
    assert cli("stylesheets", tmp_path, "--overwrite").returncode == 0
    assert (tmp_path / "xslt/v2.xsl").read_bytes() == (ROOT / "xslt/v2.xsl").read_bytes()
