import re
import sys

import pytest
from helpers import BOOK, labelled, run, texts

import refcrf
from refcrf.core.values import date_values, range_values

LANGUAGES = ("cs", "es", "nl", "pl", "ru", "sl", "sv")

# Invented references, model-labelled. Each is the markup that annotating its text must give.
KINDS = {
    "a dash for the author": '———. <date when="2001">2001</date>. <title level="m">Wool and the '
    "Welsh Marches</title>. <pubPlace>Cardiff</pubPlace>: <publisher>University of Wales Press"
    "</publisher>.",
    "Dies. for the author": 'Dies. (<date when="1995">1995</date>): <title level="m">Armut und '
    "Fürsorge in der Reichsstadt</title>. <pubPlace>Tübingen</pubPlace>: <publisher>Mohr Siebeck"
    "</publisher>.",
    "a double issue, and a DOI before the final stop": "<author><surname>Tamura</surname>, "
    '<forename>K.</forename></author> (<date when="2020">2020</date>). <title level="a">Silk and '
    'credit in a port town</title>. <title level="j">Economic History Review</title>, <biblScope '
    'unit="volume">73</biblScope>(<biblScope unit="issue">1/2</biblScope>), <biblScope unit="page">'
    '55–80</biblScope>. <idno type="DOI">https://doi.org/10.5555/ehr.12990</idno>.',
    "two scripts": "<author><surname>Zhao</surname> <forename>Meilin</forename> 赵美林</author>. "
    '<date when="1997">1997</date>. <title level="m">Qingdai caoyun shi 清代漕运史</title>. '
    "<pubPlace>Shanghai</pubPlace>: <publisher>Renmin chubanshe</publisher>.",
    "a body": "<author><orgName>Association of County Archivists</orgName></author>. (<date "
    'when="2004">2004</date>). <title level="m">Caring for parish records</title>. <pubPlace>'
    "Oxford</pubPlace>: <publisher>Blackwell</publisher>.",
    "initials without stops": "<author><surname>Nyberg</surname> <forename>AK</forename></author>, "
    '<author><surname>Osei</surname> <forename>JB</forename></author>. <title level="a">Hearing '
    'loss among weavers</title>. <title level="j">Br J Ind Med</title>. <date when="1989">1989'
    '</date>;<biblScope unit="volume">46</biblScope>(<biblScope unit="issue">2</biblScope>):'
    '<biblScope unit="page">131-7</biblScope>.',
    "a suffix and an inner capital": "<author><surname>MacPherson</surname>, <forename>Angus T."
    '</forename>, <genName>Jr.</genName></author> <title level="m">Canals and Capital</title>. '
    "<pubPlace>New Haven</pubPlace>: <publisher>Yale University Press</publisher>, <date "
    'when="1966">1966</date>.',
    "particles": "<author><forename>Marta</forename> <surname>De Luca</surname></author> and "
    "<author><forename>Joost</forename> <nameLink>van den</nameLink> <surname>Berg</surname>"
    '</author>, <title level="m">Islands of Debt</title> (<pubPlace>Cambridge</pubPlace>: '
    '<publisher>Cambridge University Press</publisher>, <date when="2014">2014</date>).',
    "Jahrgang and Heft": "<author><surname>Lindner</surname>, <forename>Petra</forename></author> "
    '(<date when="1998">1998</date>): <title level="a">Wohnen auf Zeit</title>. In: <title '
    'level="j">Leviathan</title>, Jg. <biblScope unit="volume">26</biblScope>, Heft <biblScope '
    'unit="issue">4</biblScope>, S. <biblScope unit="page">502-519</biblScope>.',
    "a place straight before the pages": "<author><surname>Bassi</surname>, <forename>R.</forename>"
    '</author> <date when="1985">1985</date>. <title level="a">Le anfore di Luni</title>. In '
    '<editor><forename>P.</forename> <surname>Conti</surname></editor> (ed.), <title level="m">'
    'Porti e mercati</title>. <pubPlace>Firenze</pubPlace>: <biblScope unit="page">113-129'
    "</biblScope>.",
    "an edited book": "<editor><surname>Moreau</surname>, <forename>C.</forename></editor>, &amp; "
    "<editor><surname>Banda</surname>, <forename>T.</forename></editor> (Eds.). (<date "
    'when="2009">2009</date>). <title level="m">Borders on paper</title>. <pubPlace>London'
    "</pubPlace>: <publisher>Sage</publisher>.",
    "a thesis": "<author><surname>Whitcombe</surname>, <forename>Jane</forename></author>. <date "
    'when="1994">1994</date>. <title level="u">Apprentices in Stuart Bristol</title>. <term type='
    '"genre">PhD thesis</term>, <publisher>University of Warwick</publisher>.',
    "small capitals inside a word, and italics that end late": '<author><surname>B<hi rend="sc">'
    'ertaux</hi></surname> (<forename>Marie-Claire</forename>)</author>, <hi rend="italic"><title '
    'level="m">Les Forges du Berry</title>,</hi> <pubPlace>Paris</pubPlace>, <publisher>CNRS'
    '</publisher>, <date when="1991">1991</date>.',
    "a translator and an edition": "<author><surname>Keller</surname>, <forename>Anton</forename>"
    '</author>. <title level="m">The Glassmakers</title>. Translated by <editor role="translator">'
    "<forename>Mary</forename> <surname>Dunne</surname></editor>. <edition>2nd ed.</edition> "
    '<pubPlace>London</pubPlace>: <publisher>Verso</publisher>, <date when="1988">1988</date>.',
}


@pytest.mark.parametrize("kind", KINDS)
def test_hard_kinds_of_reference(kind):
    output = labelled(re.sub("</?(?!hi|/hi)[^>]*>", "", KINDS[kind]))
    assert re.sub(r' (from|to)="\w+"', "", output) == KINDS[kind]


@pytest.mark.parametrize(
    ("name", "links", "surname"),
    [
        ("van der Waals, Jan", ["van der"], "Waals"),
        ("Otto von Rehden", ["von"], "Rehden"),
        ("de Marsac, Anne", ["de"], "Marsac"),
        ("De Luca, Marta", [], "De Luca"),
    ],
)
def test_a_lower_case_particle_is_no_part_of_the_surname(name, links, surname):
    output = f"<bibl>{labelled(BOOK.replace('Colville, Harriet', name))}</bibl>"
    assert (texts(output, "nameLink"), texts(output, "surname")) == (links, [surname])


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("doi:10.5555/a(1)b.", 'doi:<idno type="DOI">10.5555/a(1)b</idno>.'),
        ("ISBN 0-19-953556-X.", 'ISBN <idno type="ISBN">0-19-953556-X</idno>.'),
        ("ISSN: 1234-5679.", 'ISSN: <idno type="ISSN">1234-5679</idno>.'),
        ("arXiv:2101.00001v2.", 'arXiv:<idno type="arXiv">2101.00001v2</idno>.'),
        (
            "(www.example.org/a).",
            '(<ref target="http://www.example.org/a">www.example.org/a</ref>).',
        ),
    ],
)
def test_identifiers(text, markup):
    assert labelled(f"{BOOK} {text}").endswith(markup)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1998", {"when": "1998"}),
        ("12 février 1998", {"when": "1998-02-12"}),
        ("March 1998", {"when": "1998-03"}),
        ("4.6.2020", {"when": "2020-06-04"}),
        ("31 Feb. 1998", {"when": "1998"}),
        ("1961–70", {"from": "1961", "to": "1970"}),
        ("n.d.", {}),
    ],
)
def test_date_values(text, values):
    assert dict(date_values(text)) == values


@pytest.mark.parametrize(
    ("text", "ends"),
    [("288–95", ["288", "295"]), ("9-12", ["9", "12"]), ("xii", ["xii", "xii"]), ("3, 7", [])],
)
def test_range_values(text, ends):
    assert [value for _, value in range_values(text)] == ends


def test_cert_is_on_every_new_element_and_is_lower_where_there_is_doubt():
    def certs(reference):
        tags = re.findall(r"<\w[^>]*>", labelled(reference, cert=True))
        return [float(re.search(r' cert="([01]\.\d+)"', tag)[1]) for tag in tags]

    assert min(certs("Colville Places 12 Oxford the Harriet, 1998 Press")) < 0.8 < min(certs(BOOK))


def test_complete_takes_existing_markup_as_given():
    partly = BOOK.replace("Crossing Places", '<title level="s">Crossing Places</title>')
    assert labelled(partly) == partly
    output = labelled(partly, complete=True)
    assert texts(f"<bibl>{output}</bibl>", "title") == ["Crossing Places"]
    assert "<surname>Colville</surname>" in output and "<pubPlace>Oxford</pubPlace>" in output


@pytest.mark.parametrize(
    ("gold", "skip", "least"),
    [
        *((f"corpora/dev/language-{code}.xml", [], 88) for code in LANGUAGES),
        ("corpora/dev/law.xml", [], 89),
        ("corpora/dev/classics.xml", [], 91),
        ("corpora/dev/scielo.xml", [], 98),
        ("corpora/dev/revues.xml", [], 93),
        ("cases/reported.xml", [], 95),
        ("corpora/dev/german.xml", ["--skip", "place"], 88),
        ("corpora/dev/anystyle.xml", [], 97),
        ("cases/hard-references.xml", [], 100),
    ],
)
def test_field_scores_do_not_fall(shared, tmp_path, gold, skip, least):
    score = sys.executable, shared / "tools/score_fields.py", shared / gold
    (tmp_path / "out.xml").write_bytes(refcrf.annotate(run(*score, "--strip").stdout).data)
    printed = run(*score, tmp_path / "out.xml", *skip).stdout.decode()
    assert float(re.search(r"field F1 ([\d.]+)", printed)[1]) >= least


def test_a_particle_is_never_a_person_of_its_own():
    output = labelled(BOOK.replace("Colville, Harriet", "al-Haq, Omar"))
    assert texts(f"<bibl>{output}</bibl>", "author") == ["al-Haq, Omar"]
