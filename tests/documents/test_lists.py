"""annotate --lists: a bibliography that is still paragraphs."""

import pytest
from helpers import assert_only_tags_inserted, cli, document, texts

import refcrf

ENTRIES = [
    "Colville, Harriet. 1998. Crossing Places. Oxford: Clarendon Press.",
    "Tolhurst M, Adeyemi K. Tides of the inner sea. Coastal Studies. 2004;12(3):45-67.",
    "Aubrac, Hélène, Le Cœur de l’Isère, Genève, Droz, 1987.",
]
PROSE = [
    "The following works were consulted in 2019.",
    "Colville (1998) argues that fords, not bridges, made the towns; see also Aubrac (1987).",
    "Note: All addresses were checked on 5 May 2020.",
    "Sauf mention contraire, le lieu d’édition est Paris.",
    "Ниже приведены работы, которые были опубликованы после 1990 г.",
    "以下文献按作者姓名排列。",
    "Figure 1. Map of the Isère, 1750.",
    "Harriet Colville is Professor of History at Leeds, and has published widely since 1990.",
    "Harriet M. Colville is Reader at Leeds. She wrote Crossing Places (Oxford: Clarendon, 1998).",
]
SUBHEADINGS = [
    "Primary Sources",
    "II. Printed books",
    "Manuscripts:",
    "Colville, Harriet",
    '<hi rend="bold">Archives Nationales, Paris</hi>',
    "Works 1950–1970",
]


def paragraphs(*lines):
    return "".join(f"<p>{line}</p>\n" for line in lines)


def found(body):
    source = document(body)
    result = refcrf.annotate(source, lists=True, fast=True).data
    assert_only_tags_inserted(source, result)
    assert refcrf.annotate(result, lists=True, fast=True).data == result
    return [text.strip() for text in texts(result, "bibl")]


@pytest.mark.parametrize(
    "heading",
    [
        "Works Cited",
        "7. REFERENCES",
        "Références bibliographiques",
        "Quellen- und Literaturverzeichnis",
        "Riferimenti bibliografici",
        "Obras citadas",
        "Referências",
        "Geraadpleegde literatuur",
        "Piśmiennictwo",
        "Seznam použité literatury",
        "Viri in literatura",
        "Käll- och litteraturförteckning",
        "Список литературы",
        "Conspectus librorum",
        "参 考 文 献",
        "引用・参考文献",
    ],
)
def test_a_heading_announces_even_one_entry(heading):
    assert found(f"<div><head>{heading}</head>{paragraphs(ENTRIES[0])}</div>") == ENTRIES[:1]


@pytest.mark.parametrize("heading", ["Literature review", "Sources of error", "Bibliometrics"])
def test_other_headings_do_not(heading):
    assert found(f"<div><head>{heading}</head>{paragraphs(ENTRIES[0])}</div>") == []


def test_prose_and_subheadings_among_the_entries_are_left():
    lines = [line for other in PROSE + SUBHEADINGS for line in (ENTRIES[0], other)]
    body = f'<div type="bibliography">{paragraphs(*lines, ENTRIES[0])}</div>'
    assert set(found(body)) == {ENTRIES[0]}


def test_entries_of_other_shapes_and_scripts():
    entries = [
        "———. 2001. Fords. London: Methuen.",
        "[12] A. Okafor and B. Lindqvist, “Sparse fords,” in Proc. Rivers, 2011, pp. 1–9.",
        "Ministère de la transition écologique. 2020. Les gués de France. Paris.",
        "Aristotle. Poetics.",
        "Соколов А. В. Броды и мосты. М.: Наука, 1985. 240 с.",
        "王立新．河流与城市［M］．北京：商务印书馆，2004．",
        "山本一郎（1999）『渡し場の歴史』岩波書店。",
    ]
    assert found(f'<div type="references">{paragraphs(*entries)}</div>') == entries


def test_without_a_heading_it_takes_three_clear_entries():
    assert found(paragraphs(PROSE[1], *ENTRIES, PROSE[7])) == ENTRIES
    assert found(paragraphs(PROSE[1], *ENTRIES[:2], PROSE[7])) == []


def test_a_paragraph_is_a_heading_until_the_next_division():
    listed = paragraphs('<hi rend="bold">References</hi>', ENTRIES[0])
    appendix = f"<div><head>Appendix</head>{paragraphs(ENTRIES[1])}</div>"
    assert found(f"<div>{paragraphs(ENTRIES[2], PROSE[0])}{listed}{appendix}</div>") == ENTRIES[:1]


def test_a_line_break_parts_entries_but_not_one_entry():
    wrapped = "Lindqvist, Berit. 1971. Vadställen. <lb/>Stockholm: Norstedt, 1971."
    body = f'<div type="bibliogr">{paragraphs("<lb/>".join(ENTRIES), wrapped)}</div>'
    assert found(body) == [*ENTRIES, wrapped.replace("<lb/>", "")]


def test_items_and_blocks_stay_valid(tmp_path, tei_errors):
    body = (
        f"<div><head>Bibliography</head><ab>{ENTRIES[0]}<note>Reprinted, 2005.</note></ab>"
        f"<list><item><label>1</label> {ENTRIES[1]}</item><item><p>{ENTRIES[2]}</p></item></list>"
        f"<p><bibl>{ENTRIES[0]}</bibl></p><p><hi>{ENTRIES[2]}</hi> Out of print.</p></div>"
    )
    assert found(body) == [*ENTRIES, ENTRIES[0], f"{ENTRIES[2]} Out of print."]
    (tmp_path / "out.xml").write_bytes(refcrf.annotate(document(body), lists=True).data)
    assert tei_errors(tmp_path / "out.xml") == []


def test_select_limits_the_search():
    body = "".join(f'<div type="bibl" n="{n}"><p>{ENTRIES[n]}</p></div>' for n in (0, 1))
    result = refcrf.annotate(document(body), lists=True, select="//div[@n='1']")
    assert texts(result.data, "bibl") == [ENTRIES[1]]


def test_without_the_flag_it_says_so_and_changes_nothing():
    source = document(f"<div><head>References</head>\n{paragraphs(*ENTRIES)}</div>")
    result = cli("annotate", "-", input=source)
    assert result.stdout == source
    assert b":3: 3 paragraphs look like a bibliography without <bibl>; --lists" in result.stderr
    assert b"--lists" not in cli("annotate", "-", input=document(paragraphs(*PROSE))).stderr


def test_a_table_of_numbers_and_entries_needs_its_heading():
    rows = "".join(f"<row><cell>{n}.</cell><cell>{e}</cell></row>" for n, e in enumerate(ENTRIES))
    assert found(f"<div><head>References</head><table>{rows}</table></div>") == ENTRIES
    assert found(f"<div><head>Studies compared</head><table>{rows}</table></div>") == []


def test_one_paragraph_may_hold_the_whole_list():
    numbered = [f"{n}. {entry}" for n, entry in enumerate(ENTRIES, 1)]
    assert found(f'<div type="bibl">{paragraphs(" ".join(numbered))}</div>') == numbered


def test_each_work_under_one_number_is_an_entry():
    parts = ["[4] a) A. Lee, <hi>Salt</hi> 2015, 12, 211–219", "b) B. Orr, Brine 2018, 4, 101–9."]
    body = f'<div type="bibl">{paragraphs("; ".join(parts))}</div>'
    assert found(body) == ["[4] a) A. Lee, Salt 2015, 12, 211–219", parts[1]]
