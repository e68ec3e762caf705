"""Which record a reference means. The references have no labels, as if the model had failed."""

from dataclasses import replace

import pytest

from refcrf.core.work import Work
from refcrf.works.libraries.csl import work_of
from refcrf.works.libraries.library import Library


def record(key, names, title, year, **more):
    people = [
        dict(zip(("family", "given"), n.split(", "), strict=False)) for n in names.split("; ")
    ]
    item = {
        "id": key,
        "type": "book",
        "title": title,
        "issued": year,
        "author": people * bool(names),
    }
    if "journal" in more:
        item |= {"type": "article-journal", "container-title": more.pop("journal")}
    return work_of(item | more)


LIBRARY = Library(
    [
        record("places", "Colville, Harriet", "Crossing Places: Ferries and Fords", "1998"),
        record("twice", "Colville, H.", "Crossing places", "1998"),
        record("bridges", "Colville, Harriet", "Bridges of the North", "2003"),
        record("tolls1", "Aubrac, Hélène", "Les Péages de l’Isère I", "1987"),
        record("tolls2", "Aubrac, Hélène", "Les Péages de l’Isère II", "1989"),
        record("mules", "Tolhurst, Ann", "Colour and the Mule Trade", "2004a", page="145-154",
               journal="Journal of Transport History", volume="36"),
        record("barges", "Tolhurst, Ann", "Barges", "2004b", page="1-20", journal="Marsh Letters"),
        record("both", "Tolhurst, Ann; Okafor, Ngozi", "Weirs and Locks", "2010"),
        record("alone", "Tolhurst, Ann", "Towpaths", "2010"),
        record("pereprava", "Чернышёв, Иван", "Переправы на Волге", "1975"),
        record("corpus", "", "Corpus of River Inscriptions", "1931", **{"title-short": "CRI"}),
        record("report", "Board", "Annual Survey of the River Ferries for 1909", "1913"),
        record("doi", "Lund, Per", "Isvägar", "2015", DOI="10.5555/ice"),
    ]
)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Colville, H. (1998). Crossing places: ferries and fords. Oxford.", "places"),
        ("H. Colvile, Brigdes of the North, 12", "bridges"),
        ("Colville 2003, 40", "bridges"),
        ("Bridges of the North", "bridges"),
        ("Aubrac, Peages de l'Isere II, 14", "tolls2"),
        ("Tolhurst 2004b", "barges"),
        ("Tolhurst 2010, 3", "alone"),
        ("Tolhurst et al. 2010", "both"),
        ("Tolhurst, Journal of Transport History 36, 150", "mules"),
        ("Chernyshev 1975, 8", "pereprava"),
        ("Чернышёв, 8", "pereprava"),
        ("CRI 1207", "corpus"),
    ],
)
def test_a_full_or_short_form_finds_its_record(text, key):
    assert LIBRARY.match(Work(text)).work.id == key


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Colville, H. Crossing Places: Ferries and Fords. London, 2005.", "edition"),
        ("Aubrac, Les Péages de l’Isère III, 14", "edition"),
        ("Board, Annual Survey of the River Ferries for 1910", "edition"),
        ("Colville 1999, 40", "year"),
        ("Colville, 40", "ambiguous"),
        ("Colville, H. 1998. Canals and Their Makers. Oxford.", "unlisted"),
        ("Okafor 1998", "unlisted"),
        ("p. 12", "unlisted"),
        ("", "unlisted"),
    ],
)
def test_no_link_is_better_than_a_wrong_one(text, problem):
    decision = LIBRARY.match(Work(text))
    assert (decision.work, decision.problem) == (None, problem)


def test_a_doi_decides():
    assert LIBRARY.match(Work("10.5555/ICE", identifiers=[("DOI", "10.5555/ICE")])).work.id == "doi"
    other = Work("Lund 2015, Isvägar", identifiers=[("DOI", "10.5555/other")])
    assert LIBRARY.match(other).work is None


def test_the_evidence_can_be_shown():
    (candidate, *_) = LIBRARY.match(Work("Colville, Bridges of the North, 2011")).candidates
    assert {"name agrees", "title agrees", "edition conflicts"} <= set(map(str, candidate.evidence))


def labelled(text, **fields):
    """With the fields that a model would have found."""
    item = {"type": "book", "title": ""} | fields
    return replace(work_of(item), text=text)


SETS = Library(
    [
        record("fords", "Vane, Ida", "Fords of the Severn", "1950", volume="1"),
        record("tides", "Roy, Bo", "Tables of Spring Tides", "1960"),
        record("eels", "Lund, Per", "Eels", "1971", journal="Marsh Letters", volume="7",
               page="20-31"),
        record("charters", "Orr, Al", "Corpus of Early Mill Charters", "1980"),
        record("weirs", "Moss, Una; Dyer, Ed", "Building the Weir", "1988", journal="Fen Notes",
               volume="13", page="1-19"),
        record("kate", "Holt, Kate", "Weirs", "1997"),
        record("john", "Holt, John", "Locks", "1997"),
        record("ferries", "李, 明", "中国古代渡口研究", "2001"),
    ]
)  # fmt: skip
IMPRINT = {"publisher-place": "Leeds", "issued": "1960"}
PAIR = {"author": [{"family": "Moss"}, {"family": "Dyer"}], "issued": "1988"}
IN_JOURNAL = {"type": "article-journal", "container-title": "Fen Notes", **PAIR}


@pytest.mark.parametrize(
    ("said", "key"),
    [
        (Work("Vane, Fords of the Severn, vol. 1, 1950"), "fords"),
        (Work("Vane, Fords of the Severn, vol. 2, 1950"), None),
        (Work("Vane 1950, I, 45"), "fords"),
        (Work("Vane 1950, II, 45"), None),
        (labelled("Roy, Tables of Spring Tides, vol. 2, Leeds 1960", **IMPRINT), None),
        (labelled("Roy, Tables of Spring Tides, Leeds 1960, vol. 2, 14", **IMPRINT), "tides"),
        (Work("Roy, TST, 14"), "tides"),
        (Work("TST, 14"), None),
        (Work("CEMC II, 14"), "charters"),
        (Work("Lund, Marsh Letters 7, 25 (1971)"), "eels"),
        (Work("Lund, Marsh Letters 7, 140 (1971)"), None),
        (
            labelled(
                "Moss & Dyer (1988). Mending the weir. Fen Notes, 13(3), 201–219.",
                **IN_JOURNAL,
                title="Mending the weir",
                volume="13",
                issue="3",
            ),
            None,
        ),
        (
            labelled(
                "Moss & Dyer (1988). Sluices. Leeds: Maney.",
                **PAIR,
                title="Sluices",
                publisher="Maney",
            ),
            None,
        ),
        (labelled("Moss & Dyer 1988, Fen Notes 13, 1–19.", **IN_JOURNAL, volume="13"), "weirs"),
        (labelled("Holt, K. 1997", author=[{"family": "Holt", "given": "K."}]), "kate"),
        (Work("李明:《中国古代渡口研究》,2001"), "ferries"),
        (Work("李明:《中国近代渡口研究》,2001"), None),
    ],
    ids=lambda value: getattr(value, "text", ""),
)
def test_works_that_differ_in_one_detail_are_told_apart(said, key):
    work = SETS.match(said).work
    assert (work and work.id) == key
