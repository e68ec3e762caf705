"""The values of records, in every format. The references are in fixtures/records.xml."""

import json
import re
from functools import cache

import pytest
from exporting import MARKED_BOOK, exported, items_of
from helpers import BOOK, FIXTURES, document, list_bibl, texts

import refcrf

RECORDS = FIXTURES / "records.xml"
OKORO, LEE = {"family": "Okoro", "given": "Chidi"}, {"family": "Lee", "given": "Ann"}
HILL, OTHERS = {"family": "Hill", "given": "Tom"}, {"literal": "others"}


def on(*parts):
    return {"date-parts": [list(parts)]}


@cache
def records(to):
    text = exported(RECORDS, to, keys="id")
    if to == "csl-json":
        return {item["id"]: item for item in json.loads(text)}
    key = {"bibtex": r"\{(.*?),", "ris": "ID  - (.*)"}[to]
    return {re.search(key, entry)[1]: f"\n{entry}\n" for entry in text.split("\n\n")}


# For each reference: CSL's values (None for absent), and lines of BibTeX and of RIS.
EXPECTED = {
    "ahead": ({"title": "Rivers: A History", "locator": "45"}, ["annote = {Cited at 45}"], []),
    "id-at": ({"author": [OKORO], "locator": "46", "page": None}, [], ["N1  - Cited at 46"]),
    "ruled": ({"title": "Barges", "locator": "3"}, [], []),
    "tamze": ({"title": "Barges", "locator": "4"}, [], []),
    "page-list": ({"locator": "41, 45", "page": None}, [], ["N1  - Cited at 41, 45"]),
    "cited": ({"page": "145-154", "locator": "147"}, ["pages = {145--154}"], ["EP  - 154"]),
    "book": (
        {"title": "Rivers: A History", "title-short": "Rivers", "edition": "Revised and enlarged",
         "collection-title": "Waterways", "collection-number": "12", "volume": None},
        ["shorttitle = {{Rivers}}", "number = {12}", "pagetotal = {240}"],
        ["ST  - Rivers", "T2  - Waterways", "M1  - 12", "SP  - 240", "SN  - 978-0-306-40615-7"],
    ),
    "dash-and": ({"author": [OKORO, {"family": "Tolhurst", "given": "Miriam"}]}, [], []),
    "dash-again": ({"author": [OKORO, {"family": "Roy", "given": "Eva"}]}, [], []),
    "numbered": ({"author": [LEE]}, [], []),
    "others": (
        {"author": [{"family": "Lee", "given": "A."}, OTHERS], "page": "12 ff."},
        ["author = {Lee, A. and others}", "editor = {Roy, E. and others}", "pages = {12 ff.}"],
        ["N1  - Authors: et al.", "SP  - 12 ff."],
    ),
    "original": (
        {"author": [{"family": "Maur"}], "translator": [HILL], "publisher": "Verso", "DOI": None,
         "issued": on(1990), "original-date": on(1931), "original-title": "Die Fähre",
         "original-publisher": "Haupt", "original-publisher-place": "Bern",
         "publisher-place": None},
        ["origdate = {1931}", "origtitle = {{Die Fähre}}", "origlocation = {Bern}"],
        ["OP  - Die Fähre, Bern, Haupt, 1931", "A4  - Hill, Tom"],
    ),
    "reprint": (
        {"issued": on(1890), "publisher": None, "note": "Reprint: Hildesheim, Olms, 1970"},
        ["note = {Reprint: Hildesheim, Olms, 1970}"], ["N1  - Reprint: Hildesheim, Olms, 1970"],
    ),
    "host": (
        {"type": "chapter", "title": "Preface", "container-title": "Letters",
         "author": [{"family": "Lee"}], "container-author": [{"family": "Maur"}]},
        ["bookauthor = {Maur}"], ["N1  - Book author: Maur"],
    ),
    "translated": (
        {"title": "A rév", "volume": "3", "note": "Translated title: The Crossing"},
        ["note = {Translated title: The Crossing}"], ["N1  - Translated title: The Crossing"],
    ),
    "newspaper": (
        {"type": "article-newspaper", "issued": on(1914, 8, 28)},
        ["date = {1914-08-28}", "entrysubtype = {newspaper}"], ["TY  - NEWS", "DA  - 1914/08/28"],
    ),
    "two-pieces": ({"type": "article-newspaper", "issued": on(2020, 10, 17)}, [], []),
    "webpage": (
        {"type": "webpage", "accessed": on(2016, 3, 4), "issued": None},
        ["urldate = {2016-03-04}", "url = {https://example.org/tides}"], ["Y2  - 2016/03/04"],
    ),
    "report": (
        {"type": "report", "genre": "Technical Report", "number": "150"},
        ["@techreport{report", "institution = {River Board}", "number = {150}"],
        ["TY  - RPRT", "SN  - 150", "M3  - Technical Report"],
    ),
    "thesis": ({"type": "thesis"}, ["@mastersthesis{thesis", "school = {University of Leeds}"], []),
    "dataset": (
        {"type": "dataset", "DOI": "10.5555/(SICI)1<2>3;2-X"},
        ["@misc{dataset", "entrysubtype = {dataset}"],
        ["TY  - DATA", "DO  - 10.5555/(SICI)1<2>3;2-X"],
    ),
    "software": ({"type": "book", "note": "type: software"}, ["@misc{software"], ["TY  - COMP"]),
    "case": ({"type": "legal_case"}, ["@misc{case", "note = {F.2d 12, 34}"], ["TY  - CASE"]),
    "statute": ({"type": "legislation"}, ["@misc{statute"], ["TY  - STAT"]),
    "manuscript": (
        {"type": "manuscript", "archive": "County Record Office",
         "archive_collection": "Bridge Papers", "archive_location": "MS 4/2"},
        ["@unpublished{manuscript", "library = {County Record Office, Bridge Papers, MS 4/2}"],
        ["TY  - MANSCPT", "DB  - County Record Office", "AN  - MS 4/2"],
    ),
    "silent": ({"type": "patent", "issued": on(1990, 5), "page": "3-9"}, ["month = may"], []),
    "years": ({"issued": {"date-parts": [[1961], [1970]]}}, ["date = {1961/1970}"], ["PY  - 1961"]),
    "corrected": (
        {"author": [{"family": "Colville", "given": "Harriet"}], "title": "Crossing Places",
         "issued": on(1998)}, [], [],
    ),
    "struct-report": (
        {"type": "report", "title": "Dredging: A Survey", "title-short": "Dredging",
         "issued": on(2020, 12), "URL": "https://example.org/d", "accessed": on(2021, 1, 5)},
        ["month = dec"], ["UR  - https://example.org/d"],
    ),
    "struct-part": (
        {"type": "chapter", "author": [LEE], "translator": [HILL], "editor": [{"family": "Roy"}],
         "page": "5-20", "issued": on(1980), "publisher-place": "Hull", "DOI": "10.5555/piers",
         "collection-number": "2", "note": "Reprint: York, 1995"}, [], ["T3  - Ports", "SV  - 2"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", EXPECTED)
def test_values(name):
    values, bibtex, ris = EXPECTED[name]
    assert {key: records("csl-json")[name].get(key) for key in values} == values
    assert [line for line in bibtex if f"{line},\n" not in records("bibtex")[name]] == []
    assert [line for line in ris if f"\n{line}\n" not in records("ris")[name]] == []


def test_a_biblstruct_holds_all_that_the_other_formats_have():
    again = items_of(exported(RECORDS, "biblstruct").encode(), keys="id")
    assert again == list(records("csl-json").values())


def test_an_id_is_kept_and_is_the_key_only_if_asked():
    source = document(f'<listBibl><bibl xml:id="col98">{MARKED_BOOK}</bibl></listBibl>')
    (item,) = json.loads(refcrf.parse(source, "csl-json"))
    assert (item["id"], item["citation-key"]) == ("colville1998", "col98")
    assert "ids = {col98}" in refcrf.parse(source, "bibtex")
    assert "LB  - col98" in refcrf.parse(source, "ris")
    assert 'xml:id="col98"' in refcrf.parse(source, "biblstruct")
    assert refcrf.parse(source, "bibtex", keys="id").startswith("@book{col98,")


def test_repeated_and_invalid_ids_still_give_distinct_keys():
    ids = ["colville1998", "colville1998", "9 lives", "b2"]
    source = document("".join(f'<bibl xml:id="{name}">{MARKED_BOOK}</bibl>' for name in ids))
    keys = [item["id"] for item in json.loads(refcrf.parse(source, "csl-json", keys="id"))]
    assert keys == ["colville1998", "colville1998-2", "colville1998-3", "b2"]
    written = re.findall('xml:id="(.*?)"', refcrf.parse(source, "biblstruct"))
    assert written == ["colville1998", "b2x", "b3", "b2"]


@pytest.mark.parametrize(
    "content",
    [f"<![CDATA[{BOOK}]]>", f"<bibl>{BOOK}</bibl>", f'<hi rend="bold">{BOOK}</hi>',
     BOOK.replace("1998", "<choice><sic>1989</sic><corr>1998</corr></choice>"),
     BOOK.replace("1998", "<app><lem>1998</lem><rdg>1993</rdg></app>"),
     BOOK.replace("Harriet", "H<ex>arriet</ex>")],
)  # fmt: skip
def test_a_plain_reference_gives_one_record_however_it_is_written(content):
    assert refcrf.parse(list_bibl(content), "bibtex") == refcrf.parse(BOOK, "bibtex")


def test_a_partly_marked_reference_is_completed():
    source = list_bibl(BOOK.replace("1998", "<date>1998</date>"))
    assert refcrf.parse(source, "ris") == refcrf.parse(BOOK, "ris")
    assert texts(refcrf.parse(source, "biblstruct", complete=False).encode(), "surname") == []


def test_json_gives_the_references():
    (printed,) = json.loads(refcrf.parse(list_bibl(MARKED_BOOK), "json"))
    assert printed == next(refcrf.references(list_bibl(MARKED_BOOK))).as_dict()
    assert [(one["label"], one["start"], one["end"]) for one in printed["fields"][:2]] == [
        ("author", 0, 17), ("date", 19, 23),
    ]  # fmt: skip


def test_a_list_may_open_with_typography():
    (reference,) = refcrf.references("<i>Crossing Places</i>. Oxford: Blackwell, 1998.")
    assert reference.typography == (("italic", 0, 15),)


@pytest.mark.parametrize(
    ("short", "title"),
    [("同上", "Mules"), ("Там же. С. 4", "Mules"), ("p. 7", "Mules"), ("Lee (n 1) 7", "Mules"),
     ("Lee 前掲書", "Mules"), ("a stray remark, p. 7", None)],
)  # fmt: skip
def test_short_forms_of_other_traditions(short, title):
    full = (
        "<author><surname>Lee</surname></author>, <title>Mules</title>, <pubPlace>Hull</pubPlace>"
    )
    notes = (f"<note><bibl>{text}<extent/></bibl></note>" for text in (full, short))
    items = json.loads(refcrf.parse(document("".join(notes)), "csl-json", complete=False))
    assert items[1].get("title") == title


def test_a_second_title_in_brackets_is_a_translation():
    source = list_bibl('“<title level="a">A rév</title>.” [“<title level="a">The Ford</title>”]')
    (item,) = json.loads(refcrf.parse(source, "csl-json"))
    assert (item["title"], item["note"]) == ("A rév", "Translated title: The Ford")


def test_a_model_whose_labels_are_elements_gives_records_too(small_model):
    labelled = refcrf.parse(BOOK, model=small_model)
    bibtex = refcrf.parse(BOOK, "bibtex", model=small_model)
    assert bibtex == refcrf.parse(labelled, "bibtex", model=small_model)
    assert "Crossing Places" in bibtex and "year = {1998}" in bibtex
