"""Lists as they are typed, or pasted from a PDF or a web page."""

import logging
import textwrap

import pytest

import refcrf
from refcrf.documents.files.sources import as_xml
from refcrf.documents.text.lines import entries

WORKS = [
    "Colville, Harriet. 1998. Crossing Places: Fords and Ferries in the North of England. Oxford: "
    "Clarendon Press.",
    "———. 2015. “Mules in the Ledger, 1750 to 1820.” Journal of Transport History 36 (2): 150.",
    "van der Meulen, T. J., and Okoro, C. (Eds.). (2011). Rivers as borders. Leiden: Brill.",
    "Aubrac, Hélène, Le Cœur de l’Isère, Genève, Droz, 1987.",
]


def read(text, layout="auto"):
    return [entry.xml for entry in entries("list.txt", text.split("\n"), layout)]


def wrapped(width, first="", rest="", between="\n"):
    return between.join(
        textwrap.fill(work, width, initial_indent=first.format(n), subsequent_indent=rest)
        for n, work in enumerate(WORKS, 1)
    )


@pytest.mark.parametrize(
    "form",
    ["{} - ", "{}- ", "{}-", "{} – ", "{}—", "{}.- ", "{}. - ", "{} ) ", "{}] ", "{}: ", "{} ",
     "[{}]. ", "({})", "［{}］", "{}．", "{} -- ", "{}.", "{}\t"],
)  # fmt: skip
def test_any_dash_bracket_or_stop_after_a_number_is_numbering(form):
    lines = [form.format(n) + work for n, work in enumerate(WORKS, 1) if n != 2]
    assert entries("list.txt", lines) == [
        (1, "1", WORKS[0]),
        (2, "3", WORKS[2]),
        (3, "4", WORKS[3]),
    ]


def test_a_numbered_entry_keeps_its_own_author_or_its_dash():
    lines = [f"{n} - {work}" for n, work in enumerate([*WORKS[:2], WORKS[3]], 1)]
    authors = [line for line in refcrf.parse(lines, "ris").splitlines() if line.startswith("AU")]
    assert authors == ["AU  - Colville, Harriet"] * 2 + ["AU  - Aubrac, Hélène"]


@pytest.mark.parametrize(
    "title",
    [
        "1914-1918. La Guerre",
        "3-D Atlas",
        "19. Jahrhundert",
        "12-Step Programs",
        "100 Years",
        "2.5 Million",
    ],
)
def test_a_title_may_start_with_a_number(title):
    assert read(f"{WORKS[0]}\n{title}. Paris, 2001.")[1] == f"{title}. Paris, 2001."


@pytest.mark.parametrize(
    ("text", "xml"),
    [
        ("A. <i>B</i>, <EM>C</EM>", 'A. <hi rend="italic">B</hi>, <hi rend="italic">C</hi>'),
        ('<i id="t">&amp; <b>B</b></i>', '<hi rend="italic">&amp; <hi rend="bold">B</hi></hi>'),
        ("The <i> tag, <u>x</u>", "The &lt;i&gt; tag, &lt;u&gt;x&lt;/u&gt;"),
        ("<i>&lt;img&gt;</i> </b>", '<hi rend="italic">&lt;img&gt;</hi> &lt;/b&gt;'),
    ],
)  # fmt: skip
def test_html_typography(text, xml):
    assert read(text) == [xml]


@pytest.mark.parametrize("heading", ["", "References\n", "7. LITERATURVERZEICHNIS\n\n"])
@pytest.mark.parametrize("width", [30, 44, 52, 70])
@pytest.mark.parametrize(
    ("layout", "sign"),
    [
        ({"first": "{}. "}, "their numbers"),
        ({"first": "[{}] ", "rest": "    "}, "their numbers"),
        ({"first": "• "}, "bullets"),
        ({"rest": "   "}, "hanging indents"),
        ({"first": "  ", "rest": "  \t"}, "hanging indents"),
        ({"first": "    "}, "indents"),
        ({"between": "\n\n"}, "blank lines"),
    ],
)
def test_a_plain_layout_is_joined_and_that_is_said(caplog, heading, width, layout, sign):
    with caplog.at_level(logging.INFO, "refcrf"):
        assert read(heading + wrapped(width, **layout)) == WORKS
    assert "into 4 references" in caplog.text and sign in caplog.text
    assert ("left out as a heading" in caplog.text) == bool(heading)


@pytest.mark.parametrize("form", ["{}\n{}\n{}\n{}", "{}\n{}\n\n{}\n{}", "{}\n  {}\n{}\n\t{}"])
def test_one_reference_a_line_stays_so_whatever_its_gaps(caplog, form):
    assert read(form.format(*WORKS)) == WORKS
    assert caplog.text == ""


def test_wrapped_lines_with_no_sign_are_joined_by_their_wording():
    assert read(wrapped(60)) == read(wrapped(60), "wrapped") == WORKS
    assert read(wrapped(60, between="\n\n"), "lines") == wrapped(60).split("\n")


@pytest.mark.parametrize(
    "broken",
    [
        "Lee, Ann. 1990. Drovers and Their Mules before the\nComing of Steam. Leeds: Maney.",
        "Lee, Ann. 1990. Drovers and Their Mules in Northern\nEngland. Leeds: Maney.",
        "Lee, Ann. 1990. Drovers and Their Mules in the North.\nLeeds: Maney.",
        "Lee, Ann. 1990. “Drovers and Their Mules.” Northern History 12,\n45–67.",
        "Lee, Ann. 1990. Drovers and Their Mules. Leeds: Maney.\nhttps://example.org/mules",
    ],
)
def test_one_wrapped_entry_among_whole_ones(broken):
    assert read("\n".join([*WORKS, broken, *WORKS])) == [*WORKS, broken.replace("\n", " "), *WORKS]


LEE = ["Lee, Ann. 1990. Mules. Leeds: Maney.", "Lee, Ann. 1994a. Pack Roads. York: Ebor."]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "group",
    [
        "Lee, Ann\n  1990. Mules. Leeds: Maney.\n  1994a. Pack Roads. York: Ebor.",
        "Lee, Ann.\n1990. Mules. Leeds: Maney.\n1994a. Pack Roads. York: Ebor.",
        "Lee, Ann:\n\n– 1990. Mules. Leeds: Maney.\n\n– 1994a. Pack Roads. York: Ebor.",
        "Lee, Ann\n  1990. Mules. Leeds:\n      Maney.\n  1994a. Pack Roads. York:\n      Ebor.",
        "Lee, Ann. 1990. Mules. Leeds: Maney.\n    1994a. Pack Roads. York: Ebor.",
    ],
)
def test_works_under_an_authors_name_each_get_it(group, gap):
    text = gap.join([group, WORKS[3], group.replace("Lee", "Orr")])
    assert read(text) == [*LEE, WORKS[3], *(work.replace("Lee", "Orr") for work in LEE)]


def test_a_group_may_be_a_bodys_or_have_its_years_last():
    text = "River Board\n 2001. Silt. York.\nLee, A.\n Mules. Leeds, 1990.\n Roads. York, 1994."
    assert read(text) == [
        "River Board. 2001. Silt. York.",
        "Lee, A. Mules. Leeds, 1990.",
        "Lee, A. Roads. York, 1994.",
    ]


@pytest.mark.parametrize(
    "heading",
    ["Articles", "\nPrinted books about mules", "\nII. Later voyages", "Czasopisma", "Maps:", "M"],
)
def test_a_subheading_is_left_out_and_takes_no_work_with_it(heading):
    assert read("\n".join(["Manuscripts", *WORKS, heading, *WORKS[1:]])) == WORKS + WORKS[1:]


@pytest.mark.parametrize("form", ["{n}. {work}", "[{n}] {work}", "• {work}"])
def test_a_list_on_one_line(form):
    works = [*WORKS, "Orr, B. 1990. Mules. Vol. 6. Leeds: Maney.", "Beowulf.", LEE[0]]
    assert read(" ".join(form.format(n=n, work=work) for n, work in enumerate(works, 1))) == works


@pytest.mark.parametrize(
    "works",
    [LEE, ["Lee, Ann. Mules. Leeds: Maney, 1990.", "Orr, Bo. Pack Roads. York: Ebor, 1994."]],
)
def test_whole_references_that_have_run_together(works):
    assert read(" ".join(works)) == works
    assert read(" ".join(works), "lines") == [" ".join(works)]


@pytest.mark.parametrize(
    "work",
    [
        "Roth, U. (1990): Saumtiere. 2. Aufl. Bern: Haupt, 1994.",
        "Lee, Ann. Mules and Their Drovers: A History, 1750-1820. Leeds, U. of Leeds P, 1990.",
        "Lee, A. 1990. Mules. Vol. 2. Leeds, Maney, 1991.",
        "Lee, A. 1990. Mules. Orr, B. (ed.) 1990. Pack Roads. York: Ebor.",
    ],
)
def test_one_reference_is_not_cut(work):
    assert read(f"1. {work}") == read(work) == [work]


def test_works_under_one_number_keep_their_letters():
    text = "[4] a) A. Lee, Salt 2015, 12, 211; b) B. Orr, Brine 2018, 4, 101."
    assert entries("list.txt", [text], "auto") == [
        (1, "4a", "A. Lee, Salt 2015, 12, 211"),
        (1, "4b", "B. Orr, Brine 2018, 4, 101."),
    ]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Żeleński, Paweł. Młyny i mosty średniowiecznego Śląska. Wrocław, 1987."),
        ("cp1251", "Соколов А. В. Броды и мосты древней Руси. Москва: Наука, 1985."),
        ("cp1252", "Aubrac, Hélène, Le Cœur de l’Isère, Genève, Droz, 1987."),
    ],
)
def test_windows_code_pages(encoding, text):
    assert as_xml(text.encode(encoding)).data == as_xml(text.encode()).data


def test_a_byte_of_another_encoding_is_refused_with_its_line():
    with pytest.raises(refcrf.RefcrfError, match=":4: not plain text"):
        as_xml(f"{WORKS[3]}\n".encode() * 3 + "Zoé".encode("cp1252"))


def test_any_heading_over_a_numbered_list_and_the_break_between_pages():
    text = wrapped(44, "{}. ").replace("England.", "England.\n\n17\n\fBibliography\n", 1)
    assert read(f"What I read\n{text}") == WORKS


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Cam-\n  bridge", "Cambridge"),
        ("Cam\xad\n  bridge", "Cambridge"),
        ("Saint-\n  Denis", "Saint-Denis"),
        ("nineteenth-\n  century", "nineteenth-century"),
        ("community-\n  based", "community-based"),
        ("short-\n  lived", "short-lived"),
        ("well-\n  known", "well-known"),
        ("Wirtschafts-\n  und Sozialgeschichte", "Wirtschafts- und Sozialgeschichte"),
        ("150–\n  72", "150–72"),
        ("https://example.org/river-\n  crossings", "https://example.org/river-crossings"),
        ("https://doi.org/10.5555/\n  jth.2015", "https://doi.org/10.5555/jth.2015"),
        ("https://example.org/\n  (accessed)", "https://example.org/ (accessed)"),
    ],
)
def test_what_a_line_break_has_cut_is_mended(broken, whole):
    assert read(f"Okoro, C. 2011. {broken}.\n{WORKS[3]}")[0] == f"Okoro, C. 2011. {whole}."


@pytest.mark.parametrize("first", ["Poe, Works", "Poe. Works.", "Selected Works 1998", "Beowulf"])
def test_a_short_reference_on_top_is_no_heading(first):
    assert read("\n".join([first, *WORKS])) == [first, *WORKS]


def test_lines_that_break_off_at_a_word_get_the_hint(caplog):
    text = "Lee, Ann. 1990. The Mules of Northern\nEngland. Leeds: Maney.\n" + WORKS[3]
    assert len(read(text)) == 3
    assert "list.txt:2: this line may go on" in caplog.text


def test_entries_without_a_final_stop_get_none(caplog):
    read("Lee, Ann. 1990. Mules. Leeds: Maney\nRiver Board. 2001. Silt. York: Ebor\n" + WORKS[3])
    assert not caplog.text


@pytest.mark.parametrize("marks", [("a) ", "b) "), ("(i) ", "(ii) ")])
def test_a_list_may_be_lettered(marks):
    assert read(f"{marks[0]}{WORKS[0]}\n{marks[1]}{WORKS[3]}") == [WORKS[0], WORKS[3]]


def test_a_page_number_at_the_top_of_a_page_is_dropped():
    lines = wrapped(60, first="[{}] ").split("\n")
    assert read("\n".join([lines[0], "\f14", *lines[1:]])) == WORKS


@pytest.mark.parametrize(
    "pair",
    [
        ("Lee, A. (1990) Drovers and Their Mules, Leeds: Maney,",
         "Orr, B., “Pack Roads”, in Roads, York, Ebor, pp. 3-9."),
        ("Lee, A. (1990). Drovers and Their Mules, Leeds, Maney",
         "Orr, Ben“Pack Roads and Their Bridges”, Northern History, pp. 3-9."),
        ("Lee, A., Drovers and Their Mules, Leeds, Maney and Sons",
         "Orr B., (1985). Pack Roads. York: Ebor."),
        ("Roth, U. 1990. Saumtiere der Alpen, 12. „Ein Bericht“",
         "Tagblatt, 29. 12. 1921, 1. „Die Säumer“"),
    ],
)  # fmt: skip
def test_a_stray_comma_or_a_missing_stop_joins_no_two_references(pair):
    lines = [*WORKS, *pair, *WORKS]
    assert read("\n".join(lines)) == lines


@pytest.mark.parametrize("heading", ["", "Chapter 2. Steam, 1820-1900", "The Coming of Steam"])
@pytest.mark.parametrize("width", [60, 200])
def test_numbers_may_restart_in_each_chapter_and_then_end(heading, width):
    chapter = wrapped(width, "{}. ")
    text = "\n".join(filter(None, [chapter, heading, chapter, "Further reading", WORKS[0]]))
    assert read(text) == [*WORKS, *WORKS, WORKS[0]]
