"""What the bundled model makes of invented references of each kind. They are model-labelled.

Any retraining moves a few, so each test allows a few misses. The rules are in test_rules.py.
"""

import json
import random
import re

import pytest
from helpers import document, labelled, texts

import refcrf


def record(text):
    return json.loads(refcrf.parse([text], "csl-json"))[0]


def year(value):
    return {"date-parts": [[value]]}


RECORDS = [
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
        {"title": "Fordfinder", "issued": year(2020)},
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
        "Inland Waterways Board. Traffic on the Northern Canals. London: Stationery Office, 1964.",
        {"author": [{"literal": "Inland Waterways Board"}]},
    ),
    (
        "Bassi, Osei (1999): Bassi, R.; Osei, K. Mortar in Wet Ground. J. Mason. Res. "
        "1999, 4, 3–19.",
        {"author": [{"family": "Bassi", "given": "R."}, {"family": "Osei", "given": "K."}]},
    ),
    (
        "Karl Roth: Gesammelte Aufsätze. Zweiter Band. Leipzig: Hirzel 1884.",
        {"title": "Gesammelte Aufsätze", "publisher": "Hirzel"},
    ),
    (
        "Anna Behr: Die Lieder. Herausgegeben und mit Anmerkungen versehen von Karl Roth. Bonn: "
        "Weber 1921.",
        {"title": "Die Lieder", "editor": [{"family": "Roth", "given": "Karl"}]},
    ),
    (
        "Osei, Kofi. 2004. Tolls and tenure. Leeds: University of Leeds dissertation.",
        {"type": "thesis", "publisher": "University of Leeds"},
    ),
    (
        "Morel, Voltaire et Rousseau, Paris, Ad. Le Roux, 1851.",
        {"title": "Voltaire et Rousseau", "publisher": "Ad. Le Roux"},
    ),
    (
        "Ja‘far ibn ‘Alī, Kitāb al-ma‘ābir. Baghdad: Dār al-Nahr, 1310 AH/1892.",
        {"title": "Kitāb al-ma‘ābir", "publisher-place": "Baghdad", "issued": year(1892)},
    ),
]
PEOPLE = [
    ("Wyclif, Thomas.", ["Wyclif"]),
    ("Weber, Russell.", ["Weber"]),
    ("Weber, Max; Steiner, George.", ["Weber", "Steiner"]),
    ("K Oyelaran, MJ Dunbar.", ["Oyelaran", "Dunbar"]),
    ("Ortega y Salas, Pilar.", ["Ortega y Salas"]),
    ("Fustel de Marsac, Henri.", ["Fustel de Marsac"]),
]


def test_kinds_of_reference():
    wrong = [text for text, values in RECORDS if record(text) | values != record(text)]
    assert len(wrong) <= 2, wrong


def test_people_are_neither_split_nor_joined():
    def surnames(names):
        output = labelled(f"{names} 1987. Fords, Fires and Other Crossings. Chicago: Aldine.")
        return texts(f"<bibl>{output}</bibl>", "surname")

    wrong = [names for names, expected in PEOPLE if surnames(names) != expected]
    assert len(wrong) <= 1, wrong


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


BOOK = "Ann Weir, <hi>The Toll Roads</hi> (Leeds: Aire Press, 1990), 12, 77."
ARTICLE = "Ann Weir, ‘Tolls’, <hi>Northern History</hi> 12 (1990), pp. 40-61, at p. 44."
CHAPTER = (
    "Ann Weir, “Tolls,” in <hi>Northern Roads</hi>, ed. Paul Conti (Leeds: Aire, 1990), 112-13."
)
NEWS = (
    "“Floods Again,” <hi>Courier</hi>, 3 May 1903",
    "“A Ferry Lost,” <hi>Courier</hi>, 4 May 1903",
)
NOTES = [
    (BOOK, "citedRange", ["12, 77"]),
    (ARTICLE, "citedRange", ["44"]),
    (ARTICLE, "biblScope", ["12", "40-61"]),
    (CHAPTER, "citedRange", ["112-13"]),
    ("See {}. {}.".format(*NEWS), "bibl", [re.sub("</?hi>", "", text) for text in NEWS]),
    (
        "Lecturer, School of History, University of Northmoor, NM2 4LT; a.weir@example.org",
        "bibl",
        [],
    ),
]


def test_kinds_of_note():
    wrong = [(text, name) for text, name, expected in NOTES if in_note(text, name) != expected]
    assert len(wrong) <= 1, wrong
