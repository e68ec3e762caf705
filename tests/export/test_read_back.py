"""What CSL-JSON has, independent readers find in the BibTeX and the RIS too."""

import html
import json
import re
import unicodedata

import pytest
from exporting import SETS, exported, items_of
from helpers import FIXTURES, run
from lxml import etree

SOURCES = [*SETS, "fixture"]
TEXTS = [
    "title", "title-short", "container-title", "collection-title", "publisher", "publisher-place",
    "volume", "page", "genre", "number-of-pages", "ISBN", "ISSN", "original-title",
    "original-publisher", "original-publisher-place",
]  # fmt: skip


def exports(request, name, to):
    source = FIXTURES / "records.xml"
    if name != "fixture":
        source = request.getfixturevalue("shared") / f"corpora/dev/{name}.xml"
    items = items_of(source)
    for item in items:  # only CSL-JSON has a type in the note
        if note := re.sub("^type: .*\n?", "", item.pop("note", "")):
            item["note"] = note
    return items, exported(source, to).encode()


def letters(text):
    """Readers change the case, the quotation marks and the dashes."""
    plain = html.unescape(re.sub("</?span.*?>", "", str(text)))
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", plain).casefold())


def names(item, role):
    return [sorted(letters("".join(map(str, name.values())))) for name in item.get(role, ())]


@pytest.mark.parametrize("name", SOURCES)
def test_bibtex_by_pandoc(request, program, name):
    items, bibtex = exports(request, name, "bibtex")
    command = program("pandoc"), "--from", "biblatex", "--to", "csljson"
    found = json.loads(run(*command, input=bibtex, check=True).stdout)
    for item, read in zip(items, found, strict=True):
        for key in item.keys() & TEXTS:
            assert letters(read.get(key)) == letters(item[key]), (key, item)
        for key in item.keys() & {"id", "DOI", "URL"}:
            assert read[key] == item[key]
        for key in item.keys() & {"issued", "accessed", "original-date"}:
            assert read.get(key) == item[key] or "literal" in item[key]
        numbers = [letters(read.get(key)) for key in ("issue", "number", "collection-number")]
        numbers.append(letters(read.get("page")))  # an article's number
        for key in item.keys() & {"issue", "number", "collection-number"}:
            # pandoc reads one number; a second is in biblatex's `issue`.
            is_second = key == "issue" and f"issue = {{{item[key]}}}".encode() in bibtex
            assert letters(item[key]) in numbers or is_second, (key, item)
        for role in ("author", "editor", "translator", "container-author"):
            assert sorted(names(read, role)) == sorted(names(item, role)), item
        remarks = letters(read.get("note", "") + read.get("annote", ""))
        for key in item.keys() & {"note", "locator", "archive", "archive_location"}:
            assert letters(item[key]) in remarks, (key, item)


@pytest.mark.parametrize("name", SOURCES)
def test_ris_by_bibutils(request, program, name):
    items, ris = exports(request, name, "ris")
    mods = etree.fromstring(run(program("ris2xml"), "-i", "utf8", input=ris, check=True).stdout)
    written = ris.decode().split("\nER  - \n")
    for item, read, entry in zip(items, mods, written, strict=False):
        assert letters(read.get("ID")) == letters(item["id"])
        title = " ".join(read.xpath("*[local-name()='titleInfo'][not(@type)][1]/*/text()"))
        assert "title" not in item or letters(title) == letters(item["title"]), item
        everything = letters(" ".join(read.itertext()))
        for key in item.keys() & {"container-title", "publisher", "volume", "page", "note"}:
            assert letters(item[key]) in everything, (key, item)
        if re.match(r"10\.\d{4}/", item.get("DOI", "")):  # bibutils drops a longer prefix
            assert item["DOI"] in read.xpath(".//*[@type='doi']/text()")
        for person in item.get("author", []):
            assert letters(person.get("family", "")) in everything
        if "date-parts" in item.get("issued", {}):
            assert str(item["issued"]["date-parts"][0][0]) in everything
        # bibutils does not know every tag.
        for key, value in item.items():
            if isinstance(value, str) and key not in ("type", "page"):
                assert value in entry, (key, item)
    assert len(mods) == len(items)
