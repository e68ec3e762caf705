"""The mending of boundaries. Braces stand for what a model proposes, and stars for italics."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refcrf.core.reference import Style
from refcrf.works.notes.boundaries import Mender
from refcrf.works.notes.known import Known
from refcrf.works.resolver import titles_in

ENTRIES = [
    "Lund, Peter. *Tolls and Tides*. Oslo: Fjord, 2004.",
    "*Akten zur Rheinischen Schifffahrt*. Köln 1967.",
]


def read(marked):
    text, edges = "", {"*": [], "{": [], "}": []}
    for piece in re.split(r"([*{}])", marked):
        edges.get(piece, []).append(len(text))
        text += piece * (piece not in edges)
    italics = [
        Style("italic", *pair) for pair in zip(edges["*"][::2], edges["*"][1::2], strict=True)
    ]
    return text, titles_in(text, italics), list(zip(edges["{"], edges["}"], strict=True))


def mended(*notes, entries=ENTRIES):
    known, notes = Known(), list(map(read, notes))
    for entry in entries:
        known.sketch(*read(entry)[:2])
    mender = Mender(known, [text for text, _, _ in notes])
    return [[note[0][a:b] for a, b in mender.mended(*note, [])] for note in notes]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("{Marsh, *Crossing*. Ida Holm, ed., *Lights* (London, 1999)}.",
         ["Marsh, Crossing", "Ida Holm, ed., Lights (London, 1999)"]),
        ("{Morel, *Les Bacs* ; Garnier, *Les Ponts*}.", ["Morel, Les Bacs", "Garnier, Les Ponts"]),
        ("Lund, 9.", ["Lund, 9"]),
        ("Isto.", ["Isto"]),
        ("Isto velja za Kranjsko.", []),
        ("{Lund, *Tolls* cit., p. 3, seguito da *Akten* I, 37}.",
         ["Lund, Tolls cit., p. 3", "Akten I, 37"]),
        ("Vgl. Lund, 9.", ["Lund, 9"]),
        ("Voir Ph. Lund, 9.", ["Ph. Lund, 9"]),
        ("So argues Peter Lund, op. cit., p. 4.", ["Peter Lund, op. cit., p. 4"]),
        ("{Brief vom 3. Mai 1790. – *Akten* I, 37}.", ["Brief vom 3. Mai 1790", "Akten I, 37"]),
        ("Am Ende {des Jahres. ARS II, 4}.", ["ARS II, 4"]),
        ("{Ebd., 4. Der Zoll blieb} bestehen.", ["Ebd., 4"]),
        ("Auch in {der Akademie. – Anna Weber, *Lotsen* (Köln 2003)}.",
         ["Anna Weber, Lotsen (Köln 2003)"]),
        ("{Berg, *Harbours} of the {Baltic*, 3}.", ["Berg, Harbours of the Baltic, 3"]),
        ("Lund had 40 boats, as *Tolls and Tides* shows.", []),
        ("Lund (2004) says so.", []),
        ("Lund describes the boat ({2004: 240-245}).", []),
        ("Lund finds «the boats of {the town and port» (2004: 239)}.", []),
        ("Er aß mit {dem dänischen Lotsen ohne Berg. *Das Tagebuch*, Köln 1990}.",
         ["Das Tagebuch, Köln 1990"]),
        ("Der Zoll. {– *Akten* I, 37}.", ["Akten I, 37"]),
        ("{Brief vom 3}. Mai 1790.", ["Brief vom 3. Mai 1790"]),
        ("{*Akten* I, 37, in Lund, *Tolls*, 200}.", ["Akten I, 37", "Lund, Tolls, 200"]),
        ("{Berg, *Harbours*. We have summed this up in the *Review* of 1897}.",
         ["Berg, Harbours", "Review of 1897"]),
        ("Voir, du même auteur, {*Les Bacs*, Paris, 1980}.",
         ["du même auteur, Les Bacs, Paris, 1980"]),
    ],
)  # fmt: skip
def test_what_is_mended(note, expected):
    assert mended(note) == [expected]


def test_without_italics_a_volume_and_a_page_mark_a_listed_title():
    entries = ["Urkunden über rheinische Fähren. Köln 1967."]
    notes = "Brief vom 3. {Mai 1790. – Urkunden I, 37}.", "Urkunden gab es 1790 nicht."
    assert mended(*notes, entries=entries) == [["Urkunden I, 37"], []]


@pytest.mark.parametrize(
    "reference",
    [
        "Eva Dahl, “Wives,” in Lund, *Tolls and Tides*, 33",
        "Eva Dahl. “Wives.” Ida Holm, ed., *Lights* (London, 1999)",
        "Lund, *Tolls and Tides*, pp. 3 and 9",
        "Lund, *Tolls and Tides*, vol. 2. Oslo: Fjord, 2004",
        "Eva Dahl, Frauen am Fluss, in: ebd., S. 100–122",
        "Живов В. М. Язык и броды // Там же. С. 300–320",
        "Lund, Tolls and Tides 1800–1866. Boats and Men, Oslo 1983",
        "SILVA; LUND. *Barcas*. Lisboa, 1990",
        "Соколов А. В. *Броды*. – М.: Наука, 1985. – 200 с",
    ],
)
def test_what_is_left_whole(reference):
    assert mended(f"{{{reference}}}.") == [[reference.replace("*", "")]]


def test_v_is_voir_only_where_it_is_a_habit():
    notes = "{V. Hugo, *Les Misérables et la ville*, p. 3}", "{V. Morel, *Les Bacs du Rhône*, p. 4}"
    assert [found[0][:4] for found in mended(*notes)] == ["Hugo", "More"]
    assert mended(notes[0])[0][0].startswith("V. Hugo")


PIECES = [
    "Lund", "*Tolls*", "*Akten I*", "“Wives,”", "ARS", "ibid.", "Id.", "op. cit.", "see", "in", "9",
    "2004", "(", ")", ",", ".", ";", "–", "V.", "and", "(hereafter XY)", "XY", "同上",
]  # fmt: skip
STRETCH = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join)


@settings(max_examples=100)
@given(st.lists(st.tuples(STRETCH, STRETCH), min_size=1, max_size=3))
def test_references_stay_in_order_and_apart(pairs):
    known = Known()
    for entry in ENTRIES:
        known.sketch(*read(entry)[:2])
    text, titles, found = read(" ".join(f"{{{a}}} {b}" for a, b in pairs).replace(" ,", ","))
    spans = Mender(known, [text]).mended(text, titles, found, [])
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


def test_a_quotation_is_no_reference_but_a_short_title_is():
    words = "it turns on the tolls of the river, which the guild called a burden " * 2
    assert mended(f"Original: {{“{words}(TT, 276/4)”}}.", "{“On tolls, 4”}.") == [
        [],
        ["“On tolls, 4”"],
    ]
