"""What the bundled model makes of invented references of each kind. They are model-labelled."""

import json
import random

import pytest
from helpers import document, labelled, texts

import refcrf


def record(text):
    return json.loads(refcrf.parse([text], "csl-json"))[0]


def year(value):
    return {"date-parts": [[value]]}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "Haller, Ernst. 1978. The Toll Roads. Trans. Ann Weir. London: Verso. (Original work "
            "published 1911)",
            {"issued": year(1978), "original-date": year(1911), "publisher": "Verso"},
        ),
        (
            "Ruelle, Odile, Les Bacs de la Loire, Paris, Fayard, 1994 (1re éd. Nantes, 1932).",
            {"publisher-place": "Paris", "original-publisher-place": "Nantes"},
        ),
        (
            "Kertai, Ilona. “A révészek világa” [The World of the Ferrymen]. Századok 131 (1997): "
            "45-70.",
            {"title": "A révészek világa", "container-title": "Századok", "page": "45-70"},
        ),
        (
            "Weir, A. (2012). Mapping the fords. https://example.org/fords (accessed 9 May 2019).",
            {"type": "webpage", "issued": year(2012), "accessed": {"date-parts": [[2019, 5, 9]]}},
        ),
        (
            "“Ferry Sinks in Storm,” The Evening Courier, 14 October 1903.",
            {"type": "article-newspaper", "issued": {"date-parts": [[1903, 10, 14]]}},
        ),
        (
            "Osei, K. (2009). Bridge loads in winter. Technical Report 41. Leeds: Institute of "
            "Transport.",
            {"type": "report", "title": "Bridge loads in winter", "genre": "Technical Report"},
        ),
        (
            "Nyberg, L. (2021). Toll registers of the Sound [Data set]. Zenodo. "
            "https://doi.org/10.5555/zen.4411",
            {"type": "dataset", "title": "Toll registers of the Sound"},
        ),
        (
            "Tamura, K. (2020). Fordfinder (Version 2.1) [Computer software]. "
            "https://example.org/fordfinder",
            {"type": "software", "title": "Fordfinder"},
        ),
        (
            "Ashcombe v Weirside Mills Ltd [1981] 3 WLR 204.",
            {"type": "legal_case", "title": "Ashcombe v Weirside Mills Ltd"},
        ),
        ("Ferries and Tolls Act 1919, s. 4.", {"type": "legislation"}),
        (
            "Archives départementales du Loiret, fonds de l’intendance, C 412.",
            {
                "type": "manuscript",
                "archive": "Archives départementales du Loiret",
                "archive_location": "C 412",
            },
        ),
        (
            "Перевозов А. Н. Речные переправы Севера. Л.: Недра, 1971. 188 с.",
            {"title": "Речные переправы Севера", "publisher": "Недра", "issued": year(1971)},
        ),
        (
            "Flisak J., Przewozy na Wiśle w XVII wieku, Toruń 1988.",
            {"title": "Przewozy na Wiśle w XVII wieku", "publisher-place": "Toruń"},
        ),
        (
            "周渡生：《长江渡口史》，南京：江海出版社，2004年。",
            {"title": "长江渡口史", "publisher": "江海出版社", "issued": year(2004)},
        ),
        (
            "Inland Waterways Board. Traffic on the Northern Canals. London: Stationery Office, "
            "1964.",
            {"author": [{"literal": "Inland Waterways Board"}]},
        ),
        (
            "Bassi, Osei (1999): Bassi, R.; Osei, K. Mortar in Wet Ground. J. Mason. Res. "
            "1999, 4, 3–19.",
            {"author": [{"family": "Bassi", "given": "R."}, {"family": "Osei", "given": "K."}]},
        ),
    ],
)
def test_kinds_of_reference(text, values):
    found = record(text)
    assert {key: found.get(key) for key in values} == values


@pytest.mark.parametrize(
    ("names", "surnames"),
    [
        ("Wyclif, Thomas.", ["Wyclif"]),
        ("Weber, Russell.", ["Weber"]),
        ("Weber, Max; Steiner, George.", ["Weber", "Steiner"]),
        ("K Oyelaran, MJ Dunbar.", ["Oyelaran", "Dunbar"]),
        ("Ortega y Salas, Pilar.", ["Ortega y Salas"]),
        ("Fustel de Marsac, Henri.", ["Fustel de Marsac"]),
    ],
)
def test_people_are_neither_split_nor_joined(names, surnames):
    output = labelled(f"{names} 1987. Fords, Fires and Other Crossings. Chicago: Aldine.")
    assert texts(f"<bibl>{output}</bibl>", "surname") == surnames


@pytest.mark.parametrize("fast", [False, True])
def test_the_year_before_a_volume_is_never_lost(fast):
    chance = random.Random(0)
    years = [chance.randint(1960, 2024) for _ in range(80)]
    lines = [
        f"Nyberg AK, Osei JB. Hearing loss among weavers. "
        f"{chance.choice(['Thorax', 'J Occup Hyg'])}. "
        f"{value};{chance.randint(1, 300)}({chance.randint(1, 12)}):{chance.randint(100, 900)}-26."
        for value in years
    ]
    records = json.loads(refcrf.parse(lines, "csl-json", fast=fast))
    assert [record["issued"] for record in records] == list(map(year, years))


def in_note(text, name):
    return texts(refcrf.annotate(document(f"<p><note>{text}</note></p>"), notes=True).data, name)


def test_the_pages_cited_are_apart_from_the_works_own():
    book = "Ann Weir, <hi>The Toll Roads</hi> (Leeds: Aire Press, 1990), 12, 77."
    assert (in_note(book, "citedRange"), in_note(book, "biblScope")) == (["12, 77"], [])
    article = "Ann Weir, ‘Tolls’, <hi>Northern History</hi> 12 (1990), pp. 40-61, at p. 44."
    assert (in_note(article, "citedRange"), in_note(article, "biblScope")) == (
        ["44"],
        ["12", "40-61"],
    )


def test_bare_pages_after_an_imprint_in_brackets_are_those_cited():
    chapter = (
        "Ann Weir, “Tolls,” in <hi>Northern Roads</hi>, ed. Paul Conti (Leeds: Aire Press, 1990), "
        "112-13."
    )
    assert (in_note(chapter, "citedRange"), in_note(chapter, "biblScope")) == (["112-13"], [])


def test_a_chinese_character_is_no_initial():
    assert "</author>. " in labelled("周渡. 长江渡口史[M]. 南京: 江海出版社, 2004.")


def test_a_full_stop_parts_two_references_in_a_note():
    first = "“Floods Again,” <hi>Courier</hi>, 3 May 1903"
    second = "“The Ferry Lost,” <hi>Courier</hi>, 4 May 1903"
    assert len(in_note(f"See {first}. {second}.", "bibl")) == 2


def test_an_affiliation_is_no_reference():
    text = (
        "Lecturer, School of History, University of Northmoor, Northmoor NM2 4LT; "
        "a.weir@example.org"
    )
    assert in_note(text, "bibl") == []


def test_a_name_with_op_cit_is_labelled():
    assert "<surname>Weir</surname>" in labelled("Weir, op. cit., n. 12")
