"""What the report says, and keeps quiet about. The entries are labelled, so no model decides."""

import pytest
from helpers import document, texts
from lxml import etree

import refcrf


def entry(surname, year, title, id=""):
    return (
        f'<bibl xml:id="{id or surname.lower()}"><author><surname>{surname}</surname>, '
        f'<forename>Ann</forename></author>. <date>{year}</date>. <title level="m">{title}'
        "</title>. <pubPlace>Leeds</pubPlace>: <publisher>Maney</publisher>.</bibl>\n"
    )


def law(id, name, year):
    return (
        f'<bibl xml:id="{id}"><author><orgName>PERÚ</orgName></author>. '
        f'<title level="m">{name}</title>. <pubPlace>Lima</pubPlace>, <date>{year}</date>.</bibl>'
    )


LEE, ORR = entry("Lee", 1998, "Mules of the Northern Fells"), entry("Orr", 2004, "Pack Roads")


def linked(body):
    return refcrf.annotate(document(body), link=True, fast=True)


def report(text, *entries):
    body = f"<p>So it is (Orr 2004).\n{text}</p>\n<listBibl>{ORR}{''.join(entries)}</listBibl>"
    return linked(body).links.as_dict()


def targets(body, attribute="target"):
    refs = etree.fromstring(linked(body).data).iter("{*}ref")
    return [ref.get(attribute) for ref in refs]


@pytest.mark.parametrize(
    "text",
    [
        "It ended with the Peace of Utrecht (1713) and the Kyoto Protocol (1997).",
        'It is eaten by <hi rend="italic">Larus canus</hi> (Linnaeus, 1758).',
        " ".join(f"Larus canus (Gmelin, {year})" for year in range(1780, 1789)),
        "It is so (QUAYLE, 1921 apud ORR, 2004), or so (Quayle 1921, 3, as cited in Orr 2004).",
        'She wrote <hi rend="italic">Winter Fords</hi> (1980) and “Old Tolls” (1981).',
    ],
)
def test_what_needs_no_entry_is_not_unlisted(text):
    assert report(text)["unlisted"] == []


def test_repeats_of_a_finding_are_one_row():
    found = report("Quayle (1921, 4) says so\n(Quayle, 1921;\nQuayle 1950).")["unlisted"]
    assert [
        (row["text"], [one["line"] - row["line"] for one in row["repeats"]]) for row in found
    ] == [
        ("Quayle (1921, 4)", [1]),
        ("Quayle 1950", []),
    ]


def test_one_wrong_figure_is_a_near_miss_and_its_entry_is_not_uncited():
    found = report("So says Lee (1988).", LEE, entry("Lee", 1950, "Tolls", "tolls"))
    assert [
        (row["kind"], [one["label"] for one in row["candidates"]]) for row in found["near"]
    ] == [("year", ["Lee 1998"])]
    assert [row["id"] for row in found["uncited"]] == ["tolls"]


def test_few_of_many_candidates_are_shown():
    works = [entry("Lee", 1998, f"Mules {n}", f"w{n}") for n in range(9)]
    found = report("So says Lee (1998).", *works)
    assert [len(row["candidates"]) for row in found["ambiguous"]] == [3]


def test_a_link_on_little_evidence_is_listed_with_it():
    both = entry("Lee Quayle", 1998, "Tolls", "quayle")
    (row,) = report("So says Lee (1998).", LEE, both)["weak"]
    assert [one["id"] for one in row["candidates"]] == ["lee", "quayle"]
    assert 0.75 < row["confidence"] < 0.9 and "year agrees" in row["evidence"]


def test_an_entry_that_the_text_speaks_of_is_not_uncited():
    archive = '<bibl xml:id="a"><orgName>Leeds Ferry Archive</orgName>, <idno>FA 12</idno>.</bibl>'
    text = "Her Mules of the Northern Fells draws on the Leeds Ferry Archive."
    assert report(text, LEE, archive)["uncited"] == []
    assert report("It is known to Lee.", LEE)["uncited"] == []
    assert [row["id"] for row in report("No more.", LEE, archive)["uncited"]] == ["lee", "a"]


def test_a_note_may_cite_a_letter_or_a_siglum_of_the_trade_without_an_entry():
    letter = (
        "<bibl><author>B. Orr</author> to <orgName>the Board</orgName>, <date>1921</date></bibl>"
    )
    book = entry("Quayle", 1950, "Winter Fords").replace(' xml:id="quayle"', "")
    notes = (
        f"So.<note>{letter}</note> So.<note><bibl>P.Oxy. 4 655</bibl></note> So.<note>{book}</note>"
    )
    assert [row["text"][:6] for row in report(notes)["unlisted"]] == ["Quayle"]


def test_a_law_is_cited_by_its_number_which_also_tells_two_of_one_year_apart():
    laws = law("a", "Ley n.º 27.337", 2000) + law("b", "Decreto 27.338, de 5 de mayo de 2000", 2000)
    text = "<p>La ley 27337/00, no la Ley 27.338.</p><p>El Decreto nº 27.338 (PERÚ, 2000).</p>"
    assert targets(f"{text}<listBibl>{laws}</listBibl>") == ["#a", "#b"]


def test_a_french_law_has_its_year_first():
    listed = law("a", "Loi n° 2005-102 du 11 février 2005", 2005)
    text = "<p>La loi n° 2005-102, non la loi n° 2005-103.</p>"
    assert targets(f"{text}<listBibl>{listed}</listBibl>") == ["#a"]


def test_a_body_is_cited_by_the_name_in_its_brackets():
    listed = law("a", "Jahrbuch", 2020).replace("PERÚ</orgName>", "Bundesamt</orgName> (Destatis)")
    assert targets(f"<p>So ist es (Destatis 2020).</p><listBibl>{listed}</listBibl>") == ["#a"]


def test_numbers_restart_where_chapters_and_lists_take_turns():
    body = "".join(
        f"<div><p>They are equal [1].</p></div><div><listBibl>{work}</listBibl></div>"
        for work in (LEE, ORR)
    )
    assert targets(body.replace("<bibl", '<bibl n="1"')) == ["#lee", "#orr"]


def test_letters_cite_the_works_under_one_number():
    listed = LEE.replace("<author>", "[1] a) <author>") + ORR.replace("<author>", "b) <author>")
    body = f"<p>So [1b], [1a] and [1].</p><listBibl>{listed}</listBibl>"
    assert targets(body) == ["#orr", "#lee", "#lee #orr"]


def test_a_table_has_its_numbers_in_the_first_column():
    rows = (
        f"<row><cell>7.</cell><cell>{LEE}</cell></row><row><cell>8.</cell><cell>{ORR}</cell></row>"
    )
    assert targets(f"<p>So [8].</p><table>{rows}</table>") == ["#orr"]


@pytest.mark.parametrize("dead", ["#_ENREF_1", "https://www.zotero.org/google-docs/?a1B2c3"])
def test_a_reference_managers_link_stays_and_gains_its_entry(dead):
    body = f'<p>So <ref target="{dead}">(Lee, 1998; Orr, 2004)</ref>.</p>'
    body += f"<listBibl>{LEE}{ORR}</listBibl>"
    assert (targets(body), targets(body, "corresp")) == ([dead], ["#lee #orr"])
    result = linked(body)
    assert result.links.findings == [] and texts(result.data, "ref") == ["(Lee, 1998; Orr, 2004)"]
    assert refcrf.annotate(result.data, link=True, fast=True).data == result.data


def test_a_whole_title_may_stand_for_the_name():
    assert targets(f"<p>So (Lee 1998; Pack Roads, 2004).</p><listBibl>{LEE}{ORR}</listBibl>") == [
        "#lee",
        "#orr",
    ]


def test_a_bibliography_that_stands_alone_has_no_uncited_entry():
    assert linked(f"<listBibl>{LEE}</listBibl>").links.as_dict()["uncited"] == []
