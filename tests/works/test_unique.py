"""One bibliography from many files."""

import json

import pytest
from helpers import BOOK, FRENCH, assert_one_error, cli, document, list_bibl

import refcrf

TAGS = {
    "book": 'title level="m"', "article": 'title level="a"', "journal": 'title level="j"',
    "host": 'title level="m"', "place": "pubPlace", "volume": 'biblScope unit="volume"',
    "pages": 'biblScope unit="page"', "doi": 'idno type="DOI"', "isbn": 'idno type="ISBN"',
}  # fmt: skip
MONOGRAPH = {
    "book": "Principles of Microeconomics: A First Course", "place": "Oxford",
    "publisher": "Oxford University Press", "date": "1998",
}  # fmt: skip
ARTICLE = {
    "article": "Colour and the Mule Trade", "journal": "Journal of Transport History",
    "volume": "36", "date": "2015", "pages": "145-54",
}  # fmt: skip


def marked(surname="Müller", forename="Harriet", **fields):
    parts = [f"<author><surname>{surname}</surname>, <forename>{forename}</forename></author>"]
    for key, text in fields.items():
        tag = TAGS.get(key, key)
        marker = "vol. " * (key == "volume")
        parts += [f"{marker}<{tag}>{text}</{tag.split()[0]}>"] * bool(text)
    return ", ".join(parts)


def unique(*sources, **options):
    return json.loads(refcrf.parse(list(sources), "csl-json", unique=True, **options))


@pytest.mark.parametrize(
    ("work", "changes"),
    [
        (MONOGRAPH, {"forename": "H."}),
        (MONOGRAPH, {"surname": "MUELLER"}),
        (MONOGRAPH, {"book": "The principles of microeconomics"}),
        (MONOGRAPH, {"publisher": "OUP", "place": ""}),
        (MONOGRAPH, {"publisher": ""}),
        (ARTICLE, {"article": "Color &amp; the mule-trade"}),
        (ARTICLE, {"journal": "J. Transp. Hist.", "pages": ""}),
        (ARTICLE, {"pages": "145–154", "volume": "XXXVI"}),
    ],
)
def test_two_forms_of_a_work_give_one_record(work, changes):
    assert len(unique(list_bibl(marked(**work)), list_bibl(marked(**work | changes)))) == 1


@pytest.mark.parametrize(
    ("work", "changes"),
    [
        (MONOGRAPH, {"forename": "Otto"}),
        (MONOGRAPH, {"surname": "Meyer"}),
        (MONOGRAPH, {"date": "2004"}),
        (MONOGRAPH, {"edition": "2nd ed."}),
        (MONOGRAPH, {"volume": "2"}),
        (MONOGRAPH | {"volume": "1"}, {"volume": "2"}),
        (MONOGRAPH, {"place": "New York", "publisher": "Norton"}),
        (MONOGRAPH, {"book": "Principles of Macroeconomics: A First Course"}),
        (MONOGRAPH, {"book": "Principles of Microeconomics: A Second Course"}),
        (MONOGRAPH, {"book": "Principles of Microeconomics: A First Course II"}),
        (ARTICLE, {"pages": "301-20"}),
        (ARTICLE, {"volume": "37"}),
        (ARTICLE, {"journal": "Past and Present", "volume": "", "pages": ""}),
        (ARTICLE | {"doi": "10.5555/a"}, {"doi": "10.5555/b"}),
    ],
)
def test_different_works_editions_and_volumes_stay_apart(work, changes):
    assert len(unique(list_bibl(marked(**work), marked(**work | changes)))) == 2


@pytest.mark.parametrize(
    ("form", "values"),
    [
        ("<author><surname>{}</surname></author>, <title>Piers</title>", ("Roy", "Colby")),
        ('<title>Flow (Version {})</title> [<term type="genre">Software</term>]', ("1.4", "2.0")),
    ],
)
def test_another_coauthor_or_version_is_another_work(form, values):
    first, second = (f"{marked()}, {form.format(value)}, <date>1990</date>" for value in values)
    assert len(unique(list_bibl(first, second, f"{first}."))) == 2


def test_a_reference_that_fits_two_editions_joins_neither():
    forms = [marked(**MONOGRAPH | {"date": date}) for date in ("", "1998", "2004")]
    assert len(unique(list_bibl(*forms))) == 3


def test_the_fullest_record_wins_with_its_own_pages():
    cited = marked(forename="H.", **ARTICLE | {"pages": "146-47", "doi": "10.5555/a"})
    notes = f"<note><bibl>{cited}</bibl>; <bibl>ibid., <citedRange>150</citedRange></bibl></note>"
    (record,) = unique(document(notes), list_bibl(marked(**ARTICLE)))
    assert record["author"] == [{"family": "Müller", "given": "Harriet"}]
    assert (record["page"], record["DOI"], record.get("locator")) == ("145-154", "10.5555/a", None)


def test_a_list_keeps_its_order_whatever_the_notes_cite_first():
    note = document(f"<note><bibl>{marked(**ARTICLE)}</bibl></note>")
    records = unique(note, list_bibl(marked(**MONOGRAPH), marked(**ARTICLE)))
    assert [record["id"] for record in records] == ["muller1998", "muller2015"]


def test_notes_that_cite_different_pages_give_none():
    cited = [marked(**ARTICLE | {"pages": pages}) for pages in ("146-47", "150")]
    (record,) = unique(document("".join(f"<note><bibl>{own}</bibl></note>" for own in cited)))
    assert "page" not in record


def test_a_prolific_author_is_not_compared_with_everything(monkeypatch):
    from refcrf.works import merging

    compared, compare = [], merging.full_evidence
    monkeypatch.setattr(merging, "full_evidence", lambda *two: compared.append(1) or compare(*two))
    works = [marked(**MONOGRAPH | {"book": f"Annual Report {n} Tables"}) for n in range(300)]
    again = [work.replace("Harriet", "H.") for work in works]
    assert len(unique(list_bibl(*works, *again))) == 300
    assert len(compared) < 5 * 600


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tei/part").mkdir(parents=True)
    (tmp_path / "tei/a.xml").write_bytes(list_bibl(BOOK))
    (tmp_path / "tei/part/b.xml").write_bytes(list_bibl("———. 2004. Fords. Leeds: Maney.", BOOK))
    (tmp_path / "tei/prose.xml").write_bytes(document("<p>No reference.</p>"))
    (tmp_path / "list.txt").write_text(FRENCH, "utf-8")
    return tmp_path


def test_files_and_folders_give_one_bibliography(folder):
    files = folder / "tei", folder / "list.txt", folder / "tei/a.xml"
    keys = [item["id"] for item in json.loads(cli("parse", *files, "--to=csl-json").stdout)]
    assert keys == ["colville1998", "fords2004", "colville1998-2", "aubrac1987"]
    assert [item["id"] for item in unique(*files)] == ["colville1998", "fords2004", "aubrac1987"]
    assert f'n="{folder / "list.txt"}, line 1"' in refcrf.parse(files, "biblstruct")


def test_a_bad_file_or_output_stops_the_run(folder):
    assert_one_error(cli("parse", folder / "tei"), "several files need a format")
    overwriting = cli("parse", folder / "tei", "--to=ris", "-o", folder / "tei/a.xml")
    assert_one_error(overwriting, "would replace an input")
    (folder / "tei/z.xml").write_text("<TEI>\n<p></TEI>")
    assert_one_error(cli("parse", folder / "tei", "--to=ris"), "z.xml:2")


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"idno": "https://example.org/rhine"}, {"idno": "https://example.org/danube"}, 2),
        ({"idno": "https://example.org/rhine"}, {"idno": "http://www.example.org/rhine/"}, 1),
        ({"isbn": "978-0-19-852663-6"}, {"isbn": "978-1-4028-9462-6"}, 2),
        ({"isbn": "978-0-19-852663-6"}, {"isbn": "0198526636"}, 1),
        ({"forename": "Li"}, {"forename": "Lin"}, 2),
        ({"forename": "Tim"}, {"forename": "Timothy"}, 1),
        ({"book": "Tides in C"}, {"book": "Tides in C#"}, 2),
    ],
)
def test_addresses_isbns_and_forenames_tell_works_apart(first, second, count):
    source = list_bibl(marked(**MONOGRAPH | first), marked(**MONOGRAPH | second))
    assert len(unique(source)) == count


def test_what_was_merged_can_be_shown(caplog):
    caplog.set_level("INFO", "refcrf")
    unique(
        list_bibl(marked(**ARTICLE), marked(**MONOGRAPH), marked(forename="H.", **ARTICLE)),
        show_merged=True,
    )
    kept, merged, summary = caplog.messages
    assert kept.startswith("kept <input>:2: Müller, Harriet, Colour")
    assert merged.startswith("  merged <input>:4: Müller, H., Colour")
    assert summary == "2 records, from 3 references; 1 merged"
