"""CSL-JSON, BibTeX and RIS, as reference managers save them."""

import json

import pytest

import refcrf
from refcrf import RefcrfError
from refcrf.documents.files.sources import format_of
from refcrf.works.libraries.csl import work_of
from refcrf.works.libraries.files import read_records

CSL = json.dumps(
    [
        {
            "id": "http://zotero.org/users/1/items/AB12CD34",
            "type": "chapter",
            "title": "Tolls &  <i>Tides</i>: A Survey",
            "container-title": "Über Fähren",
            "author": [{"family": "Hoolt", "given": "Oscar", "non-dropping-particle": "van der"}],
            "editor": [{"literal": "River and Lake Board"}],
            "publisher": "Osier",
            "publisher-place": "Köln",
            "page": "45-67",
            "issued": {"date-parts": [["2004", 5]]},
            "note": "DOI: 10.5555/a_b\nCitation Key: hoolt04",
        }
    ],
    indent=1,
)
BIBTEX = r"""% Encoding: UTF-8
@String{os = "Os"}
@InCollection{hoolt04,
  Author = {van der Hoolt, Oscar}, title = {{Tolls} \& \emph{Tides}}, subtitle = "A Survey",
  crossref = {ferries}, pages = {45--67}, doi = {10.5555/a\_b}, month = may,
}
@book{ferries, editor = {{River and Lake Board}}, title = {{\"U}ber F\"ahren},
  publisher = os # {ier}, address = {K\"{o}ln}, year = 2004, doi = {10.5555/book}}
@Comment{jabref-meta: databaseType:bibtex;}
"""
RIS = """TY  - CHAP
AU  - van der Hoolt, Oscar
A2  - River and Lake Board,
TI  - Tolls & Tides:
  A Survey
T2  - Über Fähren
PB  - Osier
CY  - Köln
PY  - 2004
DA  - 2004/05//
SP  - 45
EP  - 67
DO  - https://doi.org/10.5555/a_b
ID  - hoolt04
ER  -
"""
SAVED = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", [CSL, BIBTEX, RIS], ids=["csl", "bibtex", "ris"])
def test_each_format_gives_the_same_work(text, saved):
    work = read_records("export.txt", SAVED[saved](text))[0]
    assert (work.id, work.type, work.file) == ("hoolt04", "bookSection", "export.txt")
    assert (work.title, work.host) == ("Tolls & Tides: A Survey", "Über Fähren")
    author, editor = work.names
    assert (author.surname_keys, author.forenames) == (("hoolt",), "Oscar")
    assert (editor.text, editor.role, editor.is_body) == ("River and Lake Board", "editor", True)
    assert work.creators == [author]
    assert (*work.places, *work.publishers) == ("Köln", "Osier")
    assert work.date.values == (("when", "2004-05"),)
    assert work.pages.ends == (("from", "45"), ("to", "67"))
    assert work.identifiers == [("DOI", "10.5555/a_b")]


def test_a_record_knows_its_address_and_line():
    assert read_records("a.json", CSL.encode())[0].uri.endswith("/items/AB12CD34")
    assert [work.line for work in read_records("a.bib", BIBTEX.encode())] == [3, 7]
    assert [work.line for work in read_records("a.ris", f"\n{RIS}\n{RIS}".encode())] == [2, 18]


def test_biblatex():
    (work,) = read_records(
        "a.bib",
        rb"""@article{a, author = {Lee, Jr., Ann and Roy and others}, title = {100% C# \TeX},
        journaltitle = {Marsh}, date = {1990/1992}, number = 3, shorthand = {ML}, title = {No},
        entrysubtype = {magazine}, origdate = 1867}""",
    )
    assert [name.text for name in work.names] == ["Lee Ann Jr.", "Roy", "et al."]
    assert (work.title, work.type, work.issue.text) == ("100% C# TeX", "magazineArticle", "3")
    assert work.date.values == (("from", "1990"), ("to", "1992"))
    assert (work.sigla, work.editions[0].date.year) == (("ML",), "1867")


def test_a_web_page_by_an_author_with_two_surnames():
    entry = (
        rb"@misc{a, author = {Ruiz de Vega, Ana}, howpublished = {\url{https://example.org/a\_b}}}"
    )
    (work,) = read_records("a.bib", entry)
    assert (work.type, work.names[0].surname) == ("webpage", "Ruiz de Vega")
    assert work.identifiers == [("URL", "https://example.org/a_b")]


@pytest.mark.parametrize("value", [None, 7, [], ["x"], {}, {"date-parts": [[None]]}, [{"a": []}]])
def test_values_of_the_wrong_kind_lose_nothing_else(value):
    keys = "id", "type", "author", "issued", "page", "note", "DOI", "publisher", "original-date"
    assert work_of(dict.fromkeys(keys, value) | {"title": "Tides"}).title == "Tides"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '[\n{"id": "a",\n', "a.json:3: not CSL-JSON"),
        ("a.json", '[{"name": "a"}]', "a.json: not CSL-JSON: item 1"),
        ("a.json", "[]", "a.json: no CSL-JSON record"),
        ("a.bib", "\n@book{a, title = {Open\n@book{b, title={B}}", "a.bib:2: cannot read"),
        ("a.ris", "TY  - BOOK\nTI  - A\nTY  - BOOK\nER  - \n", "a.ris:1: this RIS record"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(name, text, message):
    with pytest.raises(RefcrfError, match=message):
        read_records(name, text.encode())


@pytest.mark.parametrize(
    "text", ["[1] Lee, A. 2001. Tides.", "@marsh (2019). A post. x=1", "TY Lee. 2001.", "<TEI/>"]
)
def test_references_are_not_taken_for_records(text):
    assert format_of("list.txt", text.encode()) == ""


def test_an_entry_without_a_key_lends_its_fields_to_no_other():
    text = b"@book{a, title={Tides}}\n@book{, title={B}, year=1990}\n@book{\n title = {C}\n}"
    found = [(work.title, work.year) for work in read_records("a.bib", text)]
    assert found == [("Tides", ""), ("B", "1990"), ("C", "")]


def test_bibtex_from_endnote():
    text = rb"""@phdthesis{RN1, title = {Tolls of $5}, university = {Leeds}, type = {Thesis},
    year = {{\noopsort{a}}1990}, url = {https://example.org/a
https://example.org/b}}"""
    (work,) = read_records("a.txt", text)
    assert (work.title, work.publishers, work.genre) == ("Tolls of $5", ("Leeds",), "")
    assert (work.date.text, work.identifiers) == ("1990", [("URL", "https://example.org/a")])


def test_ris_tags_that_endnote_uses_for_other_things():
    article, thesis, book = read_records(
        "a.ris",
        b"TY  - JOUR\nET  - 2004/02/11\nC7  - e12\nSN  - 1234-5679 (Print)\n1234-5679 (Linking)\n"
        b"UR  - https://example.org/a\nhttps://example.org/b\nER  - \n"
        b"TY  - THES\nVL  - PhD\nT2  - School of History\nER  - \n"
        b"TY  - BOOK\nAU  - Lee, Ann\nT2  - River Studies\nA2  - Roy, Bo\nER  - \n",
    )
    assert (article.edition, article.number) == ("", "e12")
    assert article.identifiers == [("URL", "https://example.org/a"), ("ISSN", "1234-5679")]
    assert (thesis.genre, thesis.volume, thesis.series) == ("PhD", None, "")
    assert [name.text for name in book.names] == ["Lee Ann"]


@pytest.mark.parametrize("use", [refcrf.references, refcrf.review, refcrf.annotate])
def test_records_are_not_labelled_as_prose(use):
    with pytest.raises(RefcrfError, match="BibTeX needs no labels"):
        use(BIBTEX.encode())
