from itertools import groupby

import pytest
from helpers import TEI, list_bibl, tokens

import refcrf


def fields(source):
    found = []
    for label, group in groupby(tokens(source, "v3"), lambda token: token.get("label")):
        text = "".join(" " * (t.get("space") != "none") + t.text for t in group).strip()
        found += [f"{label}: {text}"] * (label != "nolabel")
    return found


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<editor role="translator">Ann Lee</editor>', ["translator: Ann Lee"]),
        ("<author>Lee, Ann (eds.)</author>", ["editor: Lee, Ann"]),
        ("<edition><date>1998</date></edition>", ["date: 1998"]),
        ("<edition>2nd ed.</edition>", ["edition: 2nd ed"]),
        ('<title level="m">Rome in <date>1600</date></title>', ["book: Rome in 1600"]),
        ('<title level="j">In <hi>Mind</hi>,</title>', ["journal: Mind"]),
        ('<biblScope type="pp">pp. 3-9.</biblScope>', ["page: 3-9"]),
        ('<biblScope unit="vol">vol. 3</biblScope>', ["volume: 3"]),
        ('<seg type="biblScope" subtype="issue">4</seg>', ["issue: 4"]),
        ("<distributor>Droz</distributor>", ["publisher: Droz"]),
        ("<date>1998</date>, out of print", ["date: 1998", "note: out of print"]),
        (
            '<title level="a">Mules</title>, in <relatedItem type="in"><bibl><author>Lee</author>, '
            '<title level="m">Beasts</title></bibl></relatedItem>',
            ["article: Mules", "editor: Lee", "booktitle: Beasts"],
        ),
    ],
)
def test_tei_conventions_meet_in_one_label_set(markup, expected):
    assert fields(list_bibl(markup)) == expected


def test_each_marked_person_begins_anew():
    person = "<author><surname>{}</surname> <forename>{}</forename></author>"
    found = tokens(
        list_bibl(f"{person.format('Lee', 'Ann')} and {person.format('Roy', 'Eva')}"), "v3"
    )
    assert {token.get("label") for token in found} == {"author"}
    assert [t.text for t in found if t.get("begins")] == ["Lee", "Roy"]
    assert [t.get("part") for t in found] == ["surname", "forename", None, "surname", "forename"]


def test_anystyle_data_is_read_as_it_is():
    source = b"""<dataset><sequence><author>Lee, A.</author><title>Mules.</title>
      <journal>Mind,</journal><volume>12(3),</volume><pages>pp. 4-9.</pages></sequence></dataset>"""
    assert fields(source) == [
        "author: Lee, A", "article: Mules", "journal: Mind", "volume: 12", "issue: 3", "page: 4-9",
    ]  # fmt: skip


def test_grobid_data_is_read_as_it_is():
    source = f"""<TEI xmlns="{TEI}"><teiHeader><fileDesc xml:id="1"/></teiHeader><text><body/><back>
      <listBibl><bibl><author>A. Lee, E. Roy</author>. <title level="a">Mules</title>.
      <note>PhD thesis</note>, <orgName>Leeds</orgName></bibl></listBibl></back></text></TEI>"""
    assert fields(source.encode()) == [
        "author: A. Lee, E. Roy", "unpublished: Mules", "note: PhD thesis", "publisher: Leeds",
    ]  # fmt: skip


def test_exparser_data_is_read_as_it_is(tmp_path):
    file = tmp_path / "1.txt"
    file.write_text(
        "<author><surname>Voß</surname></author> (<year>1990</year>): <title>Salz & Zoll</title>. "
        "<other>Köln</other>: <publisher>Böhlau</publisher>\r\n"
        "<title>Zoll<year></title></year>\r\n",
        "utf-8",
    )
    assert fields(file)[:5] == [
        "author: Voß", "date: 1990", "book: Salz & Zoll", "place: Köln", "publisher: Böhlau",
    ]  # fmt: skip
    assert [(p.line, p.kind) for p in refcrf.validate(file)] == [(2, "unlabelled")]


@pytest.mark.parametrize(
    "numbers",
    [
        "<volume>2010;65(3):</volume><pages>220-26.</pages>",
        "<volume>2010;65(3):220-26.</volume>",
        "<date>2010;</date><volume>65(3):220-26.</volume>",
    ],
)
def test_anystyle_volumes_give_up_the_year_and_the_pages(numbers):
    source = f"<dataset><sequence><journal>Thorax.</journal>{numbers}</sequence></dataset>"
    assert fields(source.encode())[1:] == ["date: 2010", "volume: 65", "issue: 3", "page: 220-26"]
