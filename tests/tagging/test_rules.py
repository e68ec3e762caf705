"""The rules after tagging, on labelled input: the CRFs' paths are set to the input's labels."""

import re

import pytest
from helpers import labelled, list_bibl, texts

from refcrf.core.values import date_values, range_values
from refcrf.tagging.crf import Crf
from refcrf.tagging.states import marked_name_lists, name_states, states_of
from refcrf.training.corpus import read_corpus

BOOK = '<title level="m">Crossing Places</title>. <date>1998</date>.'

# Invented references, model-labelled. Each is the markup that its labels must give.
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
    "two scripts": "<author><surname>Zhao</surname> <forename>Meilin</forename></author>. "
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


@pytest.fixture
def written(monkeypatch):
    """What is written for a reference whose tokens get the labels of this markup."""

    def write(markup):
        (example,) = read_corpus(list_bibl(markup), "v3").references
        fields = states_of(example.tokens, "fields")
        names = [s for names in marked_name_lists(example.tokens) for s in name_states(names)]

        def decode(crf, _scores, _bounds, path, *_, **__):
            states = fields if "date" in crf.states else names
            path[:] = [crf.states.index("note+" if state == "+" else state) for state in states]

        monkeypatch.setattr(Crf, "decode", decode)
        return labelled(re.sub("</?(?!hi|/hi)[^>]*>", "", markup), fast=True)

    return write


@pytest.mark.parametrize("kind", KINDS)
def test_labels_give_their_markup(written, kind):
    assert re.sub(r' (from|to)="\w+"', "", written(KINDS[kind])) == KINDS[kind]


@pytest.mark.parametrize(
    ("name", "links", "surname"),
    [
        ("van der Waals", ["van der"], "Waals"),
        ("de Marsac", ["de"], "Marsac"),
        ("De Luca", [], "De Luca"),
        ("al-Haq", [], "al-Haq"),
    ],
)
def test_a_lower_case_particle_is_no_part_of_the_surname(written, name, links, surname):
    person = f"<author><surname>{name}</surname>, <forename>Jan</forename></author>"
    output = f"<bibl>{written(f'{person}, {BOOK}')}</bibl>"
    assert (texts(output, "nameLink"), texts(output, "surname")) == (links, [surname])
    assert texts(output, "author") == [f"{name}, Jan"]


@pytest.mark.parametrize(
    ("before", "pages", "expected"),
    [(", S", "30–S39", "S30–S39"), (" 4:E", "12", "E12"), (", S", "30–39", "30–39")],
)
def test_the_letter_of_a_supplement_belongs_to_its_page(written, before, pages, expected):
    output = written(f'{BOOK}{before}<biblScope unit="page">{pages}</biblScope>')
    assert texts(f"<bibl>{output}</bibl>", "biblScope") == [expected]


@pytest.mark.parametrize(
    ("before", "issue"),
    [("(Suppl ", "Suppl 2"), (" Pt. ", "Pt. 2"), (", no. ", "2"), (", Sept. ", "2")],
)
def test_a_supplement_or_a_part_is_not_the_issue_of_that_number(written, before, issue):
    numbers = f'<biblScope unit="volume">5</biblScope>{before}<biblScope unit="issue">2</biblScope>'
    assert texts(f"<bibl>{written(f'{BOOK} {numbers}')}</bibl>", "biblScope") == ["5", issue]


@pytest.mark.parametrize(
    ("before", "dates", "is_access"),
    [
        (f"{BOOK} Epub", ["1998"], False),
        (f"{BOOK} Cited", ["1998", "1997/09/07"], True),
        ('<title level="m">Sand</title>. Published online', ["1997/09/07"], False),
    ],
)
def test_a_date_of_publication_is_no_date_of_access(written, before, dates, is_access):
    output = written(f'{before} <date type="accessed">1997/09/07</date>')
    assert (texts(f"<bibl>{output}</bibl>", "date"), "accessed" in output) == (dates, is_access)


def test_a_chinese_character_is_no_initial(written):
    person = "<author><surname>周</surname><forename>渡</forename></author>"
    assert written(f"{person}. {BOOK}").startswith(f"{person}. ")


def test_a_name_with_op_cit_is_a_reference_and_a_name_alone_is_none(written):
    person = "<author><surname>Weir</surname></author>"
    assert written(f"{person}, op. cit., n. 12") == f"{person}, op. cit., n. 12"
    assert written(f"{person} and after") == "Weir and after"


def test_a_title_before_its_container_is_a_part(written):
    output = written(
        '<title level="m">Tolls</title>, <title level="j">Fords</title> <date>1990</date>'
    )
    assert output.startswith('<title level="a">Tolls</title>')


@pytest.mark.parametrize(
    ("cue", "kind"),
    [("first published", "original"), ("repr.", "reprint"), ("trans.", "translation")],
)
def test_the_words_before_another_edition_tell_its_kind(written, cue, kind):
    other = '<relatedItem type="otherEdition"><bibl><date>1932</date></bibl></relatedItem>'
    assert f'<relatedItem type="{kind}">' in written(f"{BOOK} ({cue} {other})")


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
def test_identifiers_need_no_label(written, text, markup):
    assert written(f"{BOOK} {text}").endswith(markup)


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
        ("1310 AH/1892", {"when": "1892"}),
        ("1423 A.H./1381 SH (2002 CE)", {"when": "2002"}),
        ("1388/2009", {"when": "2009"}),
        ("1388 SH", {}),
        ("1486 (1970)", {"when": "1486"}),
        ("1388", {"when": "1388"}),
    ],
)
def test_date_values(text, values):
    assert dict(date_values(text)) == values


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("288–95", ["288", "295"]),
        ("9-12", ["9", "12"]),
        ("xii", ["xii", "xii"]),
        ("3, 7", []),
        ("S45-9", ["S45", "S49"]),
        ("S9-12", ["S9", "S12"]),
        ("e12-3", ["e12", "e13"]),
        ("95-2", ["95", "2"]),
    ],
)
def test_range_values(text, ends):
    assert [value for _, value in range_values(text)] == ends


@pytest.mark.parametrize(("last", "surname"), [("JRR", "Thomas"), ("LEE", "LEE"), ("NG", "NG")])
def test_capitals_without_a_vowel_are_initials(written, last, surname):
    person = f"<author><forename>Thomas</forename> <surname>{last}</surname></author>"
    assert texts(f"<bibl>{written(f'{person}. {BOOK}')}</bibl>", "surname") == [surname]
