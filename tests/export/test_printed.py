"""A citation comes out right when pandoc or pybtex prints it from an export."""

import pybtex
import pytest
from exporting import exported
from helpers import list_bibl, run

from refcrf.core.types import TYPES

BOOKS = list_bibl(
    "<author><nameLink>van der</nameLink> <surname>Hoolt</surname>, <forename>Maren</forename>"
    "</author>. <date>2004</date>. <title>Salt Roads</title>, <edition>2nd ed.</edition> "
    "<publisher>Osier</publisher>.",
    "<author><surname>Pell</surname>, <forename>Oscar</forename>, <genName>Jr.</genName></author> "
    "<date>1998</date>. <title>Fords</title>. <publisher>Osier</publisher>.",
)
# From Zotero's translators for CSL-JSON and BibTeX.
CSL_TYPES = """article article-journal article-magazine article-newspaper book chapter dataset
    document entry-dictionary entry-encyclopedia legal_case legislation manuscript map
    motion_picture paper-conference patent personal_communication post-weblog report thesis
    webpage"""
BIBTEX_TYPES = (
    "article book incollection inproceedings misc patent phdthesis techreport unpublished"
)


@pytest.mark.parametrize(("to", "ending"), [("csl-json", "json"), ("bibtex", "bib")])
def test_pandoc_cites_alike_from_each_format(program, tmp_path, to, ending):
    (file := tmp_path / f"works.{ending}").write_text(exported(BOOKS, to), "utf-8")
    command = program("pandoc"), "--citeproc", "--bibliography", file, "-t", "plain", "--wrap=none"
    printed = run(*command, input=b"[@hoolt2004] [@pell1998]", check=True).stdout.decode()
    assert printed.startswith("(van der Hoolt 2004) (Pell 1998)")
    assert "Pell, Oscar, Jr. 1998." in printed and "2nd ed. Osier." in printed


def test_ris_has_the_particle_in_the_surname():
    assert "AU  - van der Hoolt, Maren\n" in exported(BOOKS, "ris")


def printed_by_pybtex(source):
    return pybtex.format_from_string(exported(source, "bibtex"), "plain", output_backend="text")


def test_pybtex_prints_names_and_editions():
    printed = printed_by_pybtex(BOOKS)
    assert "Maren van der Hoolt. Salt Roads. Osier, 2nd edition, 2004." in printed
    assert "Oscar Pell, Jr. Fords." in printed


def test_pybtex_prints_the_source_of_a_case():
    case = (
        '<title level="a">Hill v. Roy</title>, <biblScope unit="volume">12</biblScope> '
        '<title level="j">F.2d</title> <biblScope unit="page">34</biblScope> (<date>1926</date>)'
    )
    assert "Hill v. Roy. 1926. F.2d 12, 34." in printed_by_pybtex(list_bibl(case))


def test_every_type_is_written_as_one_that_zotero_has():
    assert {row.csl_written or row.csl for row in TYPES.values()} <= set(CSL_TYPES.split())
    assert {row.bibtex for row in TYPES.values()} <= set(BIBTEX_TYPES.split())
