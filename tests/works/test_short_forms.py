"""Which work a note means. The references are labelled already, so no model has a say."""

import json
import re

import pytest
from helpers import document
from lxml import etree

import refcrf


def bibl(text, attributes=""):
    text = re.sub(r"\*(.+?)\*", r'<hi rend="italic">\1</hi>', text)
    return f'<bibl status="confirmed" {attributes}>{text}</bibl>'


def book(name, surname, title, year=1990, role="author", before="", after=""):
    return bibl(
        f"{before}<{role}><forename>Ann</forename> <surname>{surname}</surname></{role}>, "
        f'<title level="m">*{title}*</title> (<pubPlace>Leeds</pubPlace>: '
        f"<publisher>Quay</publisher>, <date>{year}</date>){after}",
        f'xml:id="{name}"',
    )


def note(content, sentence="Text.", attributes=""):
    content = content if "<bibl" in content else bibl(content)
    return f"<p>{sentence}<note {attributes}>{content}</note></p>\n"


def body(*notes, entries=()):
    listed = f"<listBibl>{''.join(entries)}</listBibl>" if entries else ""
    return document(
        "".join(n if n.startswith(("<p", "<div", "<list")) else note(n) for n in notes) + listed
    )


def linked(source, **options):
    return refcrf.annotate(source, link=True, fast=True, **options)


def last_link(source):
    root = etree.fromstring(source if b"corresp" in source else linked(source).data)
    return root.findall(".//{*}note//{*}bibl")[-1].get("corresp", "").removeprefix("#")


FERRIES = book("ferries", "Marsh", "Records of the Northern Ferries")
PILOTS = book("pilots", "Marsh", "Pilots of the Sound", 2003)
TOLLS = book("tolls", "Lund", "Tolls and Tides", 2004)
LIGHTS = book("lights", "Holm", "Lights of the Coast", 1999, "editor")


@pytest.mark.parametrize(
    ("short", "meant"),
    [
        ("Marsh, *Records*, 4", "ferries"),
        ("Marsh, Northern Ferries, 4", "ferries"),
        ("*Pilots of the Sound*, 4", "pilots"),
        ("Lund, 9", "tolls"),
        ("Marsh, 9", "pilots"),
        ("Holm, *Lights*, 2", "lights"),
        ("RNF, 45", "ferries"),
        ("Marsh, RNF II, 45", "ferries"),
        ("Marsh 1990, 3", "ferries"),
        ("Marsh (wie Anm. 1), S. 3", "ferries"),
        ("LUND, A.: *Op. cit.*, p. 9", "tolls"),
        ("Lund A. Указ. соч. С. 40", "tolls"),
        ("Marsh, *Records…*, cit., p. 3", "ferries"),
        ("Ders., *Lights*, S. 3", "lights"),
        ("Idem. *Lights*, p. 3", "lights"),
        ("̶ Lund, *Tolls*, 3", "tolls"),
        ("LUND JR., op. cit., p. 3", "tolls"),
        ("Lund, remarks on harbour dues, cit., p. 3", ""),
        ("Ibid., 4", "lights"),
        ("Isto, str. 4", "lights"),
        ("Lund a. O. 9", "tolls"),
        ("Lund, op. cit., t. 2, p. 9", "tolls"),
        ("J. W. Berg, *Harbours*, 4", ""),
        ("JW 1930, 12", ""),
        ("Supra, p. 12", ""),
        ("B. Lund, op. cit., p. 9", ""),
        ("Marsh, *Bridges*, 4", ""),
        ("Marsh 1975, 3", ""),
        ("Berg, supra note 1", ""),
        ("Figure 2", ""),
    ],
)
def test_a_short_form_reaches_its_first_citation(short, meant):
    assert last_link(body(FERRIES, PILOTS, TOLLS, LIGHTS, short)) == meant


@pytest.mark.parametrize(
    "declaration",
    [" (hereafter Rec.)", ", hereafter cited as Rec.", " (im Folgenden: Rec.)", " [désormais Rec.]",
     " (d’ora in poi Rec.)", " (dalej: Rec.)", " (далее — Rec.)"],
)  # fmt: skip
def test_a_declared_siglum(declaration):
    assert last_link(body(TOLLS + declaration, PILOTS, "Rec., 45")) == "tolls"


@pytest.mark.parametrize(
    ("before", "entry"),
    [
        ("", book("tolls", "Lund", "Tolls and Tides", before="XYZ = ")),
        ("", book("tolls", "Lund", "Tolls and Tides", before="<abbr>XYZ</abbr> ")),
        ("", TOLLS.replace("<bibl", '<bibl n="XYZ"')),
        ("", book("tolls", "Lund", "Tolls and Tides", after=' <title type="short">XYZ</title>')),
        ("<p>XYZ = Lund, Tolls and Tides</p>", TOLLS),
        (
            "<p>XYZ\tAnn Lund, Tolls and Tides, Leeds 1990</p>",
            book("tolls", "Lund", "Tolls and Tides"),
        ),
        ("<list><label>XYZ</label><item>Lund, Tolls and Tides</item></list>", TOLLS),
    ],
)
def test_the_siglum_of_an_entry(before, entry):
    assert (
        last_link(body(*[before] * bool(before), "XYZ II, 45", entries=[entry, PILOTS])) == "tolls"
    )


def test_a_siglum_holds_for_the_other_files_of_a_run(tmp_path):
    (tmp_path / "in").mkdir()
    nameless = TOLLS.replace('xml:id="tolls"', "")
    (tmp_path / "in/a.xml").write_bytes(body("XYZ, 45"))
    (tmp_path / "in/b.xml").write_bytes(body(f"{nameless} (hereafter XYZ)"))
    outcomes = refcrf.annotate_files(
        tmp_path / "in", tmp_path / "out", link=True, fast=True, jobs=1
    )
    assert [outcome.file.name for outcome in outcomes] == ["b.xml", "a.xml"]
    assert last_link((tmp_path / "out/a.xml").read_bytes()) == "b.xml#lund2004"
    assert b'xml:id="lund2004"' in (tmp_path / "out/b.xml").read_bytes()
    items = json.loads(refcrf.parse(tmp_path / "in", "csl-json", fast=True))
    assert [item["title"] for item in items] == ["Tolls and Tides"] * 2


def test_volumes_are_told_apart():
    first = book("one", "Berg", "Harbour Papers", 1967)
    second = book("two", "Berg", "Harbour Papers. Second Part", 1970)
    for short, meant in (("*Harbour Papers I*, 4", "one"), ("*Harbour Papers*, II, 4", "two")):
        assert last_link(body(short, entries=[first, second])) == meant


def test_a_number_in_a_title_must_agree():
    comment = book("comment", "Board", "General Comment No. 14")
    for number, meant in ((14, "comment"), (24, "")):
        assert last_link(body(comment, f"Board, General Comment No. {number}, 3")) == meant


@pytest.mark.parametrize(
    ("title", "same", "other"),
    [
        ("Harbour Life 1800–1866", "Harbour Life 1800–1866, 4", "Harbour Life 1866–1918, 4"),
        ("Regulation 2016/679 on Boats", "Regulation 2016/679, 4", "Regulation 2016/680, 4"),
    ],
)
def test_years_and_file_numbers_in_a_title_must_agree(title, same, other):
    first = book("first", "Board", title)
    assert last_link(body(first, f"Board, {same}")) == "first"
    assert last_link(body(first, f"Board, {other}")) == ""


def test_cases_are_told_apart_by_their_reports():
    cases = [
        bibl(f'<title level="a">Lee v. {name}</title>, {volume} U.S. 4 (<date>1950</date>)',
             f'xml:id="{name}" type="case"')
        for name, volume in (("Orr", 347), ("Roy", 344))
    ]  # fmt: skip
    assert last_link(body(*cases, "Lee, 347 U.S. at 9")) == "Orr"


def test_a_name_alone_must_be_spelt_right():
    wilken = book("wilken", "Wilken", "Tolls and Tides")
    assert last_link(body(wilken, "Wilkes, op. cit., 4")) == ""
    assert last_link(body(wilken, "Wilkes, *Tolls*, 4")) == "wilken"


def test_a_forename_may_be_cut_to_two_letters():
    cited = [one.replace(">Ann<", ">Philippe<") for one in (FERRIES, PILOTS)]
    assert last_link(body(*cited, "Ph. Marsh, *Records…*, p. 9")) == "ferries"
    assert last_link(body(*cited, "Th. Marsh, op. cit., p. 9")) == ""


@pytest.mark.parametrize(
    ("surname", "short"),
    [("O’Brien", "O’Brien, op. cit., 4"), ("Sybel", "v. Sybel, Tolls I, 4"),
     ("Lund", "Lund, Tolls and Tides, ‘Preface’, 4")],
)  # fmt: skip
def test_what_stands_beside_a_name_and_title(surname, short):
    assert last_link(body(book("tolls", surname, "Tolls and Tides"), PILOTS, short)) == "tolls"


def test_two_authors_are_not_the_first_of_them():
    both = FERRIES.replace("</author>", "</author> et <author>B. Lund</author>")
    assert last_link(body(both, PILOTS, TOLLS, "A. Marsh et B. Lund, op. cit., p. 9")) == "ferries"
    assert last_link(body(PILOTS, "A. Marsh et B. Lund, op. cit., p. 9")) == ""


@pytest.mark.parametrize(
    ("short", "meant"), [("*Tacitus*, 3", "life"), ("Tacitus 3.55", ""), ("Tacitus, Annals 3", "")]
)
def test_an_author_is_not_the_book_about_him(short, meant):
    assert last_link(body(TOLLS, book("life", "Syme", "Tacitus and Rome"), short)) == meant


def test_a_pointer_to_a_whole_note_is_no_finding():
    source = body(f"{FERRIES}; {TOLLS}", PILOTS, "Above, n. 1")
    assert not linked(source).links.findings
    assert last_link(source) == ""


def test_an_issue_of_a_paper_is_neither_the_next_nor_a_book():
    issue = '<title level="m">*The Harbour Post*</title>, <date>{} 1914</date>'
    first = bibl(issue.format("15 April"), 'xml:id="april"')
    assert last_link(body(first, issue.format("15 April") + ", p. 2")) == "april"
    assert last_link(body(first, issue.format("15 May") + ", p. 2")) == ""
    assert last_link(body(first, "Ann Lee, *The Harbour Post*, op. cit., 4")) == ""


def test_a_title_with_another_name_in_it_is_another():
    first = book("kent", "Board", "Minutes of the General Council of Kent")
    for county, meant in (("Kent", "kent"), ("Essex", "")):
        assert last_link(body(first, f"*Minutes of the General Council of {county}*, 4")) == meant


def test_an_acronym_passes_over_no_long_word():
    assert last_link(body(book("x", "Lee", "Indians fishing in Russian America"), "IRA, 4")) == ""


def test_a_stale_note_number():
    assert last_link(body(TOLLS, FERRIES, PILOTS, "Lund (n 2) 4")) == "tolls"
    assert last_link(body(FERRIES, PILOTS, TOLLS, "Marsh (n 3) 4")) == ""
    unread = '<p><note ana="urn:refcrf:checked">Peter Lund told me so.</note></p>'
    assert last_link(body(TOLLS, unread, FERRIES, "Lund (n 2) 4")) == ""


def test_a_letter_is_found_in_the_edition_cited_before():
    letter = "Lee to Orr, <date>3 May 1790</date>"
    assert last_link(body(TOLLS, f"{bibl(letter)}, {bibl('ibid., 12')}")) == "tolls"
    assert last_link(body(TOLLS, f"{letter}, in: ebd., S. 12")) == "tolls"
    assert last_link(body(TOLLS, PILOTS, f"{letter}, in *Tolls and Tides*, 12")) == "tolls"


@pytest.mark.parametrize(
    "within", [", in ibid., 12", " in id., p. 12", ", *ibid.*, p. 12", ", [w:] tamże, s. 12"]
)
def test_a_chapter_in_the_book_cited_before_is_a_work(within):
    text = f'<author>Dahl</author>, “<title level="a">Wives</title>”{within}'
    chapter, later = bibl(text, 'xml:id="wives"'), "Dahl, “Wives”, 14"
    assert last_link(body(LIGHTS, chapter)) == ""
    assert last_link(body(LIGHTS, chapter, later)) == "wives"
    assert last_link(body("Holm, *Lights*, 2", chapter, later, entries=[LIGHTS])) == "lights"


def test_a_piece_with_no_author_is_found_in_a_book_cited_before():
    piece = (
        '<title level="a">*On Dues*</title>, in the <title level="m">*Tolls and Tides*</title>, 4'
    )
    assert last_link(body(TOLLS, PILOTS, piece)) == "tolls"


def test_volumes_that_are_labelled_as_a_shelfmark():
    entry = bibl(
        '<title level="m">*Akten zur Schifffahrt*</title>: <idno type="shelfmark">D XI/1</idno>',
        'xml:id="akten"',
    )
    first = "*Akten zur Schifffahrt* (AZS) D XI/2, 4"
    assert last_link(body(first, "AZS E III, Nr. 3, 45", entries=[entry])) == "akten"


def test_the_place_and_day_of_a_letter_are_no_imprint():
    letter = (
        '<title level="m">Lee to Orr</title>, <pubPlace>Hull</pubPlace>, <date>3 May 1790</date>'
    )
    items = json.loads(refcrf.parse(body(TOLLS, PILOTS, letter), "csl-json", unique=True))
    assert [item["citation-key"] for item in items] == ["tolls", "pilots"]


def test_the_siglum_of_an_archive_links_no_two_papers():
    first = bibl('<title level="m">Harbour Office</title> (hereafter HO), box 3, 12')
    second = 'HO, <idno type="shelfmark">box 41</idno>'
    assert last_link(body(first, second)) == ""


def test_the_siglum_after_an_article_is_its_own_only_if_it_has_its_words():
    article = bibl(
        '<author>Lee</author>, <title level="a">Old Fords</title>, '
        '<title level="j">Transport History</title> (<date>1991</date>)',
        'xml:id="fords"',
    )
    for siglum, meant in (("Fords", "fords"), ("THY", "")):
        assert last_link(body(f"{article} [hereinafter {siglum}]", f"{siglum}, 4")) == meant


def test_the_letter_of_a_year_decides_and_recency_does_not():
    entries = [book(x, "Lund", f"Tolls of {x * 5}", f"1979{x}") for x in "ab"]
    assert last_link(body("Lund 1979a, 3", "Ders. 1979b, 4", entries=entries)) == "b"
    assert last_link(body("Lund 1979a, 3", "Lund 1979, 4", entries=entries)) == ""


def test_a_chapter_of_a_listed_book():
    chapter = (
        '<author>Dahl</author>, “<title level="a">Wives</title>,” in <title level="m">{}</title>'
    )
    assert last_link(body(chapter.format("Lights of the Coast"), entries=[LIGHTS])) == "lights"


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [("So says Marsh.", "ferries"), ("It is so.", "tolls"), ("So says Okafor", "")],
)
def test_a_bare_op_cit_belongs_to_the_author_of_its_sentence(sentence, meant):
    assert last_link(body(FERRIES, TOLLS, note("Op. cit., p. 3", sentence))) == meant


@pytest.mark.parametrize(("word", "meant"), [("quoting", "ferries"), ("quoted in", "tolls")])
def test_id_means_the_work_that_quotes(word, meant):
    assert last_link(body(f"{FERRIES}, {word} {TOLLS}", "Id. at 5")) == meant


def test_ibid_does_not_reach_across_what_may_be_a_citation():
    unread = '<p><note ana="urn:refcrf:checked">Smith, Bridges, 9.</note></p>'
    assert last_link(body(bibl("Lund, 9"), unread, "Ibid., 10", entries=[TOLLS])) == ""


def test_notes_are_counted_as_in_print():
    star = note("<bibl/>I thank them.", attributes='n="*"')
    assert last_link(body(star, FERRIES, PILOTS, TOLLS, "Marsh (n 1) 4")) == "ferries"
    chapters = [f"<div>{note(TOLLS)}{note(LIGHTS)}</div>"]
    chapters += [f"<div>{note(FERRIES)}{note(PILOTS)}{note('Marsh (n 1) 4')}</div>"]
    assert last_link(body(*chapters)) == "ferries"


def test_a_dash_takes_the_name_above_it_and_never_one_from_a_note():
    entry = bibl('—, <title level="m">Barcas</title>, <date>2012</date>')
    for line, authors in (("Prado, Elena:", ["Prado"]), ("2. Sources", [])):
        source = document(f"{note(TOLLS)}<div><p>{line}</p>{entry}</div>")
        item = json.loads(refcrf.parse(source, "csl-json"))[1]
        assert [name["family"] for name in item.get("author", ())] == authors


def test_a_new_name_above_a_dash_replaces_the_last():
    first = bibl('—, <title level="m">Puentes</title>')
    second = bibl('—, <editor>Eva Dahl</editor> (ed.), <title level="m">Barcas</title>')
    source = document(f"<div><p>Ortega, Luis:</p>{first}<p>Prado, Elena:</p>{second}</div>")
    item = json.loads(refcrf.parse(source, "csl-json"))[1]
    assert [name["family"] for name in item["author"]] == ["Prado"]


def test_only_described_works_become_records(caplog):
    scrap = '<title level="m">as was said on</title> <date>3 May 1790</date>'
    source = body(FERRIES, TOLLS, PILOTS, LIGHTS, "Ibid., 3", "Berg, op. cit., 4", scrap)
    with caplog.at_level("INFO"):
        items = json.loads(refcrf.parse(source, "csl-json", unique=True))
    assert [item["citation-key"] for item in items] == ["ferries", "tolls", "pilots", "lights"]
    assert "held back: 1 unresolved, 1 naming no work" in caplog.text
    assert "names no work: as was said on 3 May 1790" in caplog.text


def test_cert_gives_the_confidence_of_a_link():
    root = etree.fromstring(
        linked(body(FERRIES, PILOTS, "Marsh, 9", "Marsh, *Pilots*, 9"), cert=True).data
    )
    weak, sure = (float(one.get("cert")) for one in root.findall(".//{*}bibl[@corresp]"))
    assert 0.75 <= weak < 0.9 < sure


@pytest.mark.parametrize(
    ("attributes", "problems", "next_link"),
    [
        ('corresp="#ferries"', [], "ferries"),
        ('corresp="#tolls"', ["conflict"], "tolls"),
        ('corresp="#tolls" ana="urn:refcrf:chosen"', [], "tolls"),
        ('corresp="#gone"', ["broken", "unlisted"], ""),
        ('ana="urn:refcrf:no-work"', ["unlisted"], ""),
    ],
)
def test_what_the_file_says_stands_and_is_checked(attributes, problems, next_link):
    given = bibl("Marsh, *Records*, 4", attributes)
    result = linked(body(given, "Ibid., 5", entries=[FERRIES, TOLLS]))
    assert given.encode() in result.data
    assert [finding.kind for finding in result.links.findings] == problems
    assert last_link(result.data) == next_link


def test_a_link_to_a_deleted_entry_is_reported_and_its_id_not_reused():
    nameless = TOLLS.replace('xml:id="tolls"', "")
    result = linked(
        body('<p>As <ref target="#lund2004">Lund (2004)</ref> says.</p>', entries=[nameless])
    )
    assert [finding.kind for finding in result.links.findings] == ["broken"]
    assert b'xml:id="lund2004-2"' in result.data


@pytest.mark.parametrize(
    ("first", "second", "titles"),
    [
        (
            "<title>Tolls of the</title>",
            "<title>Sound</title>, <date>2004</date>",
            ["Tolls of the Sound"],
        ),
        ("<title>Tolls</title>.", "<pubPlace>Oslo</pubPlace>, <date>2004</date>", ["Tolls"]),
        ("<title>Tolls</title>", "<title>Acta</title>, <date>2004</date>", ["Tolls", "Acta"]),
    ],
)
def test_an_entry_may_run_over_two_paragraphs(first, second, titles):
    source = body(entries=[bibl(f"<author>Lund</author>, {first}"), bibl(second)])
    items = json.loads(refcrf.parse(source, "csl-json"))
    assert [item["title"] for item in items] == titles
    assert items[-1]["issued"] == {"date-parts": [[2004]]}


DOUBLE = book("double", "Marsh-Holm", "Ferries of the Sound")
UMLAUT, SPELT_OUT = (
    book("umlaut", "Möller", "Tolls and Tides"),
    book("spelt", "Moeller", "River Pilots"),
)
UNSIGNED = bibl(
    '<title level="m">*Chronicle of the Ferries*</title>, <date>1890</date>', 'xml:id="c"'
)


@pytest.mark.parametrize(
    ("notes", "meant"),
    [
        ([DOUBLE, "Marsh, op. cit., 4"], ""),
        ([DOUBLE, "Marsh, *Ferries*, 2", "Marsh, op. cit., 4"], "double"),
        ([UMLAUT, SPELT_OUT, "Möller, op. cit., 4"], "umlaut"),
        ([book("z", "Zawadzki", "Promy"), "A. Zawadzkiego, *Promy*, s. 4"], "z"),
        ([UNSIGNED, "*Chronicle*, 4"], "c"),
        ([UNSIGNED, "Peter Berg, *Chronicle*, 4"], ""),
    ],
)
def test_a_name_is_not_taken_for_one_like_it(notes, meant):
    assert last_link(body(*notes)) == meant


@pytest.mark.parametrize(
    ("short", "meant"),
    [("12 U.S. at 45", "first"), ("12 U.S. at 95", "second"), ("13 U.S. at 45", "")],
)
def test_a_case_is_told_by_its_volume_and_page(short, meant):
    cases = (
        bibl(
            f'<title level="a">{party} v. Lee</title>, <biblScope unit="volume">12</biblScope> '
            f'<title level="j">U.S.</title> <biblScope unit="page">{page}</biblScope> '
            "(<date>1950</date>)",
            f'xml:id="{name}"',
        )
        for name, party, page in (("first", "Orr", 40), ("second", "Roy", 90))
    )
    assert last_link(body(*cases, short)) == meant


def test_an_author_in_another_volume_and_year_is_another_article():
    first, other = (
        bibl(
            f'<author>Lund</author>, <title level="j">Ztschr. f. {subject}</title>, <biblScope '
            f'unit="volume">{volume}</biblScope>. Bd. <date>{year}</date>, S. 40'
        )
        for subject, volume, year in (("Bot.", 4, 1912), ("phys. Chemie", 94, 1915))
    )
    assert last_link(body(first, other)) == ""


def test_a_journal_in_another_year_is_not_the_article_cited_from_it():
    journal = '<title level="j">Nordic Review</title>'
    first = bibl(f"<author>Lund</author>, {journal} (<date>May 1872</date>)")
    assert last_link(body(first, bibl(f"{journal}. <date>1 Jan. 1900</date>"))) == ""


def test_a_citation_by_title_alone_does_not_open_the_work_to_other_authors():
    again = bibl(
        '<title level="m">*Tolls and Tides*</title> (<pubPlace>Leeds</pubPlace>: '
        "<publisher>Quay</publisher>, <date>2004</date>)"
    )
    assert last_link(body(TOLLS, again)) == "tolls"
    assert last_link(body(TOLLS, again, "Berg, *Tolls and Tides*, 4")) == ""


@pytest.mark.parametrize(("mark", "meant"), [("NL 9, IV 54", "paper"), ("NL 9, IV 61", "")])
def test_a_shelfmark_goes_on_after_a_comma(mark, meant):
    held = 'Leeds Archive, <idno type="shelfmark">{}</idno>, fol. 3'
    first = bibl(held.format("NL 9, IV 54"), 'xml:id="paper"')
    assert last_link(body(first, bibl(held.format(mark)))) == meant
