"""annotate --link, from bytes to bytes."""

import json
import re
import sys

import pytest
from helpers import assert_one_error, cli, document, run
from lxml import etree

import refcrf

COLVILLE = "Colville, Harriet. 1998. <hi>Crossing Places</hi>. Oxford: Clarendon Press."
FORDS = "Colville, Harriet. 2001. <hi>Fords and Ferries of England</hi>. London: Methuen."
AUBRAC = "Aubrac, Hélène. 1987. <hi>Le Cœur de l’Isère</hi>. Genève: Droz."
TOLHURST = "Tolhurst, Miriam. 2004. <hi>Tides of the Inner Sea</hi>. Leeds: Maney."
WORKS = COLVILLE, TOLHURST, AUBRAC, FORDS
IDS = "#colville1998", "#tolhurst2004", "#aubrac1987", "#colville2001"


def listing(*entries):
    return "<listBibl>\n" + "".join(f"<bibl>{own}</bibl>\n" for own in entries) + "</listBibl>"


NUMBERED = listing(*(f"{number}. {work}" for number, work in enumerate(WORKS, 1)))


def text_of(data):
    return "".join(etree.fromstring(data).itertext())


def links_in(data):
    return [
        (" ".join("".join(element.itertext()).split()).rstrip("."), pointer)
        for element in etree.fromstring(data).iter("{*}*")
        if (pointer := element.get("target") or element.get("corresp"))
    ]


def linked(body, **options):
    source = body if isinstance(body, bytes) else document(body)
    result = refcrf.annotate(source, link=True, fast=True, **options)
    assert text_of(result.data) == text_of(source)
    assert refcrf.annotate(result.data, link=True, fast=True, **options).data == result.data
    return result


def links(body, **options):
    return links_in(linked(body, **options).data)


def pointers(body, **options):
    return [pointer for _, pointer in links(body, **options)]


def notes(*texts):
    return "<p>" + "\n".join(f"So it is.<note>{text}</note>" for text in texts) + "</p>"


def test_a_citation_becomes_a_ref_and_its_entry_gets_an_id():
    body = "<p>As Colville (1998, 12) says (Aubrac <hi>et al.</hi> 1987).</p>" + listing(*WORKS)
    data = linked(body).data.decode()
    assert '<p>As <ref type="bibl" target="#colville1998">Colville (1998, 12)</ref> says' in data
    assert '(<ref type="bibl" target="#aubrac1987">Aubrac <hi>et al.</hi> 1987</ref>)' in data
    assert re.findall('<bibl xml:id="(.*?)"', data) == [pointer[1:] for pointer in IDS]
    assert b"xml:id" not in refcrf.annotate(document(body), notes=True, fast=True).data


def test_ids_and_links_that_exist_are_kept():
    body = (
        '<p xml:id="aubrac1987"><ref target="#own">Aubrac 1987</ref>, <ref>Colville 1998</ref>, '
        '<ref target="https://example.org/">Tolhurst (2004)</ref> and Aubrac (1987).</p>'
    ) + listing(*WORKS[:3]).replace("<bibl>", '<bibl xml:id="own">', 1)
    assert pointers(body) == ["#own", "#own", "https://example.org/", "#aubrac1987-2"]
    assert linked(body).links.as_dict()["uncited"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("so [1, 3] and [2–4; 1, p. 4]", [("1", [0]), ("3", [2]), ("2–4", [1, 2, 3]), ("1", [0])]),
        ("so [1]–[3], in [0, 1] or [1962]", [("1]–[3", [0, 1, 2])]),
        ("so (3,4), by Eq. (2); thus: (1) wait, (2) go", [("3", [2]), ("4", [3])]),
        ("so in 12 (3) of all, and in 45% (2). As of 2019 (1)", [("2", [1]), ("1", [0])]),
        ('so.<hi rend="sup">1,3-4</hi> In 5 m<hi rend="sup">2</hi>', [("1", [0]), ("3-4", [2, 3])]),
        ('so<hi rend="sup">(2)</hi>, by 10<hi rend="sup">3</hi> or ³H', [("2", [1])]),
        ('so.<hi rend="sup">1</hi> See ref. 3, not ref. 2/14.', [("1", [0]), ("3", [2])]),
        ('so.<hi rend="sup">2(pp3-4),1</hi>', [("2", [1]), ("1", [0])]),
        ("so²⁻³ in 2019⁴", [("²⁻³", [1, 2]), ("⁴", [3])]),
        ('so<ref target="#n1"><hi rend="sup">1</hi></ref>', None),
    ],
)
def test_numbers(text, expected):
    wanted = [(own, " ".join(IDS[at] for at in entries)) for own, entries in expected or ()]
    assert links(f"<p>It is {text}.</p>{NUMBERED}") == (wanted or [("1", "#n1")])


def test_numbers_come_from_an_ordered_list_from_n_or_from_the_order():
    items = "".join(f"<item><p>{work}</p></item>" for work in WORKS)
    ordered = f'<div><head>References</head><list type="ordered:arabic">{items}</list></div>'
    assert pointers(f"<div><p>So [2].</p></div>{ordered}", lists=True) == [IDS[1]]
    with_n = f'<listBibl><bibl n="7">{COLVILLE}</bibl><bibl n="Aub87">{AUBRAC}</bibl></listBibl>'
    assert pointers(f"<p>So [Aub87, p. 3] and [7].</p>{with_n}") == [IDS[2], IDS[0]]
    assert pointers(f"<p>So [3] and [1].</p>{listing(*WORKS)}") == [IDS[2], IDS[0]]


def test_the_source_of_a_quotation_is_a_citation():
    body = "<cit><quote>So.</quote><bibl>Aubrac 1987, 3</bibl></cit>" + listing(*WORKS)
    assert links(body) == [("Aubrac 1987, 3", IDS[2])]


def test_author_and_page():
    text = "So (Tolhurst 50; Colville, <hi>Fords</hi> 3–4), but not (Colville 7)."
    assert pointers(f"<p>{text}</p>{listing(*WORKS)}") == [IDS[1], IDS[3]]


def test_footnote_calls_in_an_author_year_text_are_no_citations():
    text = 'Colville (1998), Aubrac (1987)<hi rend="sup">1</hi> and (2) Tolhurst (2004).'
    assert pointers(f"<p>{text}</p>{listing(*WORKS)}") == [IDS[0], IDS[2], IDS[1]]


def test_references_in_notes_point_to_the_bibliography():
    body = notes(
        "Harriet Colville, <hi>Crossing Places</hi> (Oxford: Clarendon Press, 1998), 12.",
        "Ibid., 14.",
        "See Aubrac 1987, 45.",
        "Ibid., p. 46.",
        "Colville, <hi>Fords and Ferries</hi>, 50.",
        "Tolhurst, op. cit., p. 3.",
    )
    data = linked(body + listing(*WORKS)).data
    found = [
        [own.get("corresp") for own in note.iter("{*}bibl")]
        for note in etree.fromstring(data).iter("{*}note")
    ]
    assert found == [[IDS[at]] for at in (0, 0, 2, 2, 3, 1)]


def test_the_bibliography_mends_what_was_marked_badly_or_not_at_all():
    body = notes(
        "Colville, <bibl>Crossing Places</bibl>, 4.",
        "<bibl>Aubrac, <hi>Cœur</hi>, 3; M. Tolhurst, <hi>Tides</hi>, 9</bibl>.",
        "<bibl>Ibid.</bibl>",
        "Tolhurst, 12.",
        "Там же. С. 16.",
        "Colville (n 1) 7.",
        "<bibl>Ann Okafor, review of Colville, <hi>Crossing Places</hi>, Mind 8 (1999): 1–2</bibl>",
        "Hargreaves 1983, 5.",
        "I thank Tolhurst, Aubrac and Colville.",
    )
    result = linked(body + listing(*WORKS))
    expected = [IDS[0], f"{IDS[2]} {IDS[1]}", IDS[1], IDS[1], IDS[1], IDS[0]]
    assert [pointer for _, pointer in links_in(result.data)] == expected
    found = sorted((own.line, own.kind) for own in result.links.findings)
    assert found == [(8, "unlisted"), (9, "unlisted")]


def test_without_an_entry_they_point_to_the_first_full_citation():
    full = "<bibl>Hélène Aubrac, <hi>Le Cœur de l’Isère</hi>, Genève, Droz, 1987, p. 3</bibl>."
    short = "<bibl>Ibid., p. 4</bibl>.", "No source.", "<bibl>H. Aubrac, op. cit., p. 9</bibl>."
    result = linked(notes(full, *short, full))
    assert [pointer for _, pointer in links_in(result.data)] == [IDS[2]] * 3
    assert result.data.count(b"xml:id") == 1
    assert b'<note><bibl xml:id="aubrac1987">' in result.data


def test_it_never_guesses_between_two_entries():
    body = notes("<bibl>Colville, op. cit., p. 3</bibl>.", "<bibl>Ibid.</bibl>")
    body += "<p>So says Colville (1998).</p>" + listing(COLVILLE, FORDS.replace("2001", "1998"))
    result = linked(body)
    assert links_in(result.data) == []
    ambiguous = result.links.as_dict()["ambiguous"]
    assert [[own["id"] for own in found["candidates"]] for found in ambiguous] == [
        ["colville1998", "colville1998-2"]
    ]
    assert len(ambiguous[0]["repeats"]) == 1


def test_each_chapter_cites_its_own_list_first():
    chapters = [listing(f"1. {COLVILLE}"), listing(f"1. {AUBRAC}", f"2. {COLVILLE}")]
    body = "".join(
        f"<div><div><p>So [1], Colville (1998) and Aubrac (1987).</p></div><div>{own}</div></div>"
        for own in chapters
    )
    assert pointers(body) == [IDS[0], IDS[0], IDS[2], IDS[2], f"{IDS[0]}-2", IDS[2]]
    assert linked(body).links.as_dict()["duplicates"] == []


def test_a_chapter_without_a_list_cites_the_final_one():
    cites = "<div><p>So says Colville (1998).</p></div>"
    chapter = f"<div>{cites}<div>{listing(COLVILLE)}</div></div>"
    body = f"{cites}{chapter}<div>{listing(AUBRAC, COLVILLE)}</div>"
    root = etree.fromstring(linked(body).data)
    own, _, final = (f"#{bibl.xpath('string(@xml:id)')}" for bibl in root.iterfind(".//{*}bibl"))
    assert [ref.get("target") for ref in root.iter("{*}ref")] == [final, own]


def test_structured_entries_and_a_list_in_the_header():
    structure = (
        "<listBibl><biblStruct><monogr><author><surname>Aubrac</surname></author><title>Isère</title>"
        '<imprint><date when="1987"/></imprint></monogr></biblStruct></listBibl>'
    )
    source = document(f"<p>So (Aubrac 1987; Colville 1998).</p>{structure}")
    source = source.replace(b"<p>S</p>", listing(COLVILLE, TOLHURST).encode())
    data = linked(source).data
    assert [pointer for _, pointer in links_in(data)] == [IDS[2], IDS[0]]
    assert f"<bibl>{TOLHURST}</bibl>".encode() in data


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_other_encodings_prefixes_and_line_ends(encoding):
    text = document(f"<p>So (Tolhurst\n2004;\nMüller 1950).</p>{listing(TOLHURST)}").decode()
    text = re.sub("<(/?)", r"<\1t:", text).replace("xmlns", "xmlns:t").replace("\n", "\r\n")
    result = linked(f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding))
    assert 'target="#tolhurst2004">Tolhurst\r\n2004</t:ref>' in result.data.decode(encoding)
    assert [found["line"] for found in result.links.as_dict()["unlisted"]] == [4]


def test_select_limits_the_passages():
    body = f'<p n="1">Colville (1998)</p><p>Aubrac (1987)</p>{listing(*WORKS)}'
    data = linked(body, select="//p[@n]").data
    assert links_in(data) == [("Colville (1998)", IDS[0])]
    assert data.count(b"xml:id") == 1


MANUSCRIPT = document(
    "<p>As Colville (1998) says,<note>See Colville 1998, 4.</note>\nand others (Aubrac 1988;\n"
    "Tolhust 2004; Hargreaves &amp; Okafor 2010) &lt;script>.</p>\n"
    + listing(*WORKS, FORDS.replace("Harriet.", "H."))
)


def test_the_report(tmp_path, browser):
    (source := tmp_path / "a.xml").write_bytes(MANUSCRIPT)
    data, page = tmp_path / "check.json", tmp_path / "check.html"
    result = cli("annotate", source, "--link", "--report", data, "--report", page)
    assert b"2 citations linked; to check: 1 not listed, 2 nearly matching" in result.stderr
    report = json.loads(data.read_bytes())
    assert [
        (own["kind"], own["line"], own["text"], [entry["line"] for entry in own["candidates"]])
        for own in report["unlisted"] + report["near"]
    ] == [
        ("unlisted", 4, "Hargreaves & Okafor 2010", []),
        ("year", 3, "Aubrac 1988", [8]),
        ("spelling", 4, "Tolhust 2004", [7]),
    ]
    assert [entry["line"] for entry in report["uncited"]] == [9, 10]
    assert [[entry["line"] for entry in group] for group in report["duplicates"]] == [[9, 10]]

    tab = browser.new_page()
    tab.goto(page.as_uri())
    assert tab.locator("nav b").all_inner_texts() == ["1", "2", "0", "2", "1", "0"]
    assert tab.locator("#unlisted .where").inner_text() == "line 4"
    assert tab.locator("#unlisted .citation").inner_text().endswith("Okafor 2010) <script>.")


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "text/part").mkdir(parents=True)
    (tmp_path / "text/one.xml").write_bytes(document("<p>So Colville (1998).</p>"))
    (tmp_path / "text/part/two.xml").write_bytes(document(notes("Aubrac, op. cit.", "Ibid., 4.")))
    (tmp_path / "all works.xml").write_bytes(document(listing(*WORKS[:3])))
    return tmp_path


def test_an_edition_shares_one_bibliography(edition):
    options = "--link", "--bibliography", "all works.xml"
    result = cli("annotate", "text", *options, "-o", "out", "--report", "out/r.json", cwd=edition)
    assert result.returncode == 0, result.stderr
    out = edition / "out"
    assert links_in((out / "one.xml").read_bytes())[0][1] == f"all%20works.xml{IDS[0]}"
    in_notes = [pointer for _, pointer in links_in((out / "part/two.xml").read_bytes())]
    assert in_notes == [f"../all%20works.xml{IDS[2]}"] * 2
    assert b'xml:id="aubrac1987"' in (out / "all works.xml").read_bytes()
    assert b"xml:id" not in (edition / "all works.xml").read_bytes()
    report = json.loads((out / "r.json").read_bytes())
    assert (report["entries"], [own["id"] for own in report["uncited"]]) == (3, ["tolhurst2004"])

    before = {file: file.read_bytes() for file in out.rglob("*.xml")}
    again = refcrf.annotate_files(out, in_place=True, jobs=1, bibliography=out / "all works.xml")
    assert sum(outcome.links.linked for outcome in again) == 3
    assert before == {file: file.read_bytes() for file in before}


def test_one_file_cannot_point_to_an_id_that_is_not_saved(edition):
    options = "text/one.xml", "--link", "--bibliography", "all works.xml"
    assert_one_error(cli("annotate", *options, cwd=edition), "all works.xml:3", "has no id")
    cli("annotate", "all works.xml", "--link", "--in-place", cwd=edition)
    assert f'"../all%20works.xml{IDS[0]}"'.encode() in cli("annotate", *options, cwd=edition).stdout


def test_real_documents_stay_valid_and_meet_the_scores(shared, tei_errors, tmp_path):
    articles = sorted((shared / "corpora/dev-documents/links").glob("*.xml"))[:2]
    scorer = sys.executable, shared / "tools/score_links.py"
    for article in articles:
        result = linked(run(*scorer, article, "--strip").stdout)
        (tmp_path / article.name).write_bytes(result.data)
        printed = run(*scorer, article, tmp_path / article.name).stdout
        assert min(map(float, re.findall(rb"\d+\.\d", printed))) > 85
    (tmp_path / "made.xml").write_bytes(linked(MANUSCRIPT).data)
    (tmp_path / "dh.xml").write_bytes(
        linked((shared / "documents/dh2016-501.xml").read_bytes()).data
    )
    assert tei_errors(*tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Colville’s Crossing Places (1998) is good.", ["#colville1998"]),
     ("Colville’s view is old. So is that of Jones (1998).", []),
     ("Colville’s (1998) view is that of Jones (1998).", ["#colville1998"]),
     ("Adams wrote on it, as did Jones (1990).", [])],
)  # fmt: skip
def test_a_year_is_not_taken_from_the_name_before_it(text, expected):
    adams = "Adams, Ann. 1990. <hi>Locks</hi>. London: Methuen."
    assert pointers(f"<p>{text}</p>{listing(COLVILLE, adams)}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Colville 1998, 3, and Aubrac 1987", "#colville1998 #aubrac1987"),
     ("Colville 1998, S. 3 und Aubrac 1987, S. 4", "#colville1998 #aubrac1987"),
     ("Colville 1998, 3, quoted in Aubrac 1987", "#colville1998 #aubrac1987")],
)  # fmt: skip
def test_one_reference_in_a_note_may_cite_a_row_of_works(text, expected):
    assert pointers(notes(f"<bibl>{text}</bibl>") + listing(*WORKS)) == [expected]
