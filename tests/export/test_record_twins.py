"""refcrf/records/ and xslt/export/ take the same steps, and must give the same records."""

import pytest
from exporting import SETS, development_set, run_alone
from helpers import FIXTURES, SAMPLE, document
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import refcrf


def structures(xml):
    def outline(item):
        return [(own.tag, dict(own.attrib), (own.text or "").strip()) for own in item.iter()]

    return list(map(outline, etree.fromstring(xml.encode()).iterfind(".//{*}listBibl/*")))


def assert_same(source, **options):
    labelled = refcrf.annotate(source, **options).data
    own = structures(refcrf.parse(labelled, "biblstruct"))
    assert own and own == structures(run_alone("biblstruct.xsl", labelled))


@pytest.mark.parametrize("file", ["records.xml", "notes-en.xml", "notes-de.xml"])
def test_the_fixtures(file):
    assert_same(FIXTURES / file)


def test_the_sample():
    assert_same(SAMPLE, notes=True)


@pytest.mark.parametrize("name", [name for name in SETS if name != "anystyle"])
def test_what_the_model_labels(shared, name):
    assert_same(development_set(shared, name, by_model=True))


@pytest.mark.parametrize(
    "file",
    ["corpora/dev/revues.xml", "corpora/dev-documents/law-notes.xml",
     "documents/tei-guidelines-bib.xml", "documents/metopes-stylo-levy.xml"],
)  # fmt: skip
def test_what_editors_mark(shared, file):
    assert_same(shared / file)


PIECES = [
    "<author><surname>Lee</surname></author>", "<author>Roy et al.</author>", "———", "Ders.",
    "<editor><surname>Roy</surname></editor>", "<title>Mules</title>", "<title>Tolls</title>",
    '<title level="a">Fords</title>', '<title level="j">Roads</title>', "<date>1990</date>",
    "<pubPlace>Leeds</pubPlace>", '<biblScope unit="page">7</biblScope>', "ibid.", "op. cit.",
    "supra note 1", "(n 2)", "[", "(eds)", "PhD thesis",
]  # fmt: skip
REFERENCES = st.tuples(
    st.sampled_from(["{}", "<note>{}</note>", "<note>{} and {}</note>"]),
    st.sampled_from(["", "", ' corresp="#r0"', ' corresp="#r3"']),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5),
)


@settings(max_examples=60)
@given(st.lists(REFERENCES, min_size=6, max_size=12))
def test_any_row_of_full_and_short_forms(references):
    body = ""
    for rank, (around, pointer, pieces) in enumerate(references):
        content = f"{pointer}>{', '.join(pieces)}<extent>9</extent></bibl>"
        body += around.format(f'<bibl xml:id="r{rank}"{content}', f"<bibl{content}") + "\n"
    assert_same(document(f"<p>{body}</p>"))
