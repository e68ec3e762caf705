"""Whatever a model predicts, only tags are inserted and the document stays valid."""

import sys
from collections import Counter
from xml.sax.saxutils import escape

import pytest
from helpers import (
    BOOK,
    assert_only_tags_inserted,
    document,
    labelled,
    list_bibl,
    run,
    texts,
    tokens,
)
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import refcrf
from refcrf.documents.document import read_document
from refcrf.documents.survey import units
from refcrf.documents.writing import edits
from refcrf.tagging.batch import SPACES, style_bits
from refcrf.tagging.passages import tokenise

PIECES = [
    "Lee", "Ann", "A.", "van", "1998", "12-14", "31 Feb 2001", " ", " ", " ", ", ", ". ", "(", ")",
    "« ", " »", "\r\n", "é", "明代", "𝔄", "&amp;", "&#233;", "&lt;", "<![CDATA[a <b]]>",
    "<!-- c -->",
    "<?p i?>", "<lb/>", '<lb break="no"/>', "<pb/>", '<ptr target="#a"/>', "<gap/>",
    " https://example.org/a%?b=1&amp;c#d#e ", " doi:10.5555/x ", " ISBN 978-0-19-953556-9 ",
    "<choice><abbr>Univ.</abbr><expan>University</expan></choice>", "<note>an aside</note>",
]  # fmt: skip
FRAMES = [
    '<hi rend="italic">{}</hi>', "<emph>{}</emph>", '<ref target="#a">{}</ref>', "<seg>{}</seg>",
    "<foreign>{}</foreign>", "<q>{}</q>", "<abbr>{}</abbr>", "<term>{}</term>", "<add>{}</add>",
    "<unclear>{}</unclear>", "<quote>{}</quote>", "<app><lem>{}</lem><rdg>r</rdg></app>",
    "<placeName>{}</placeName>", "<soCalled>{}</soCalled>",
]  # fmt: skip


def mixed_content(frames):
    """Frames that allow only phrases stay innermost, so that the input is valid."""
    row = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
    inner = st.one_of(row, st.builds(str.format, st.sampled_from(frames), row))
    outer = st.builds(
        str.format, st.sampled_from(frames[:4]), st.lists(inner, max_size=3).map("".join)
    )
    return st.lists(st.one_of(inner, outer), min_size=1, max_size=5).map("".join)


CONTENT = mixed_content(FRAMES)


@given(CONTENT, st.booleans())
def test_round_trip(content, complete):
    source = document(f"<p><bibl>{content}</bibl><note>See {content}; {BOOK}</note></p>")
    output = refcrf.annotate(source, notes=True, complete=complete).data
    assert_only_tags_inserted(source, output)
    assert texts(output, "body") == texts(source, "body")
    assert refcrf.annotate(output, notes=True, complete=complete).data == output


def test_any_labels_over_any_markup_are_valid_tei(arbitrary_labels, tei_errors, tmp_path):
    files = []

    @given(st.lists(CONTENT, min_size=3, max_size=3), st.integers(0, 1000))
    def write_example(contents, seed):
        first, second, third = contents
        source = document(
            f"<p><bibl>{first}</bibl><bibl><date>1</date>{second}</bibl><note>{third}</note>"
            f"<note><p>{first}</p><quote>{second}</quote><bibl>{third}</bibl></note></p>"
        )
        arbitrary_labels(seed)
        output = refcrf.annotate(source, notes=True, cert=True, complete=seed % 2).data
        assert_only_tags_inserted(source, output)
        records = refcrf.parse(output, "biblstruct").encode()
        for data in (source, output, records):
            files.append(tmp_path / f"{len(files)}.xml")
            files[-1].write_bytes(data)

    write_example()
    assert tei_errors(*files) == []


@given(
    st.lists(st.sampled_from([p for p in PIECES if "<" not in p]), min_size=1).map("".join),
    st.integers(0, 1000),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_the_quick_way_for_plain_text_equals_the_general_one(
    arbitrary_labels, monkeypatch, content, seed, encoding
):
    arbitrary_labels(seed)
    source = list_bibl(content, BOOK, content).decode().encode(encoding)
    options = {"cert": seed % 2, "without": ["idno", "surname"][: seed % 3]}
    quick = refcrf.annotate(source, **options)
    with monkeypatch.context() as patched:
        patched.setattr(edits, "is_plain", lambda *_: False)
        assert refcrf.annotate(source, **options) == quick


@given(CONTENT, st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"])))
def test_python_tokenises_as_the_stylesheets_do(content, text):
    source = list_bibl(f"a {content}{escape(text)}")
    passages = tokenise(list(units(read_document("test", source), "references")))
    columns = passages.starts, passages.ends, passages.batch.space, passages.batch.style
    own = [
        (passages.text[a:b], SPACES[space], style)
        for a, b, space, style in zip(*columns, strict=True)
    ]
    assert own == [
        (t.text, t.get("space"), style_bits(t.get("style"))) for t in tokens(source, "v3")
    ]


def test_an_element_that_may_not_stand_in_hi_wraps_it_or_becomes_a_seg():
    assert "<pubPlace><hi>Oxford</hi></pubPlace>" in labelled(
        BOOK.replace("Oxford", "<hi>Oxford</hi>")
    )
    assert '<seg type="pubPlace">Oxford</seg>' in labelled(f'<ref target="#a">{BOOK}</ref>')


def test_without_leaves_an_element_out():
    reference = f"{BOOK} https://doi.org/10.5555/a ISBN 978-0-19-953556-9"
    output = labelled(reference, without=["idno"])
    assert "<idno" in labelled(reference) and "<idno" not in output
    assert '<ref target="https://doi.org/10.5555/a">' in output
    assert "<date>1998</date>" in labelled(reference, without=["@when"])
    with pytest.raises(refcrf.RefcrfError, match="no such element"):
        labelled(reference, without=["indo"])


def test_real_documents_keep_their_bytes_and_gain_no_error(shared, tei_errors, tmp_path):
    def complaints(stage):
        errors = tei_errors(*tmp_path.glob(f"{stage}-*"))
        assert not [line for line in errors if "fatal" in line]
        return Counter(line.split(": ", 1)[1].split(";")[0] for line in errors)

    sources = sorted(shared.glob("documents/*.xml"))
    for source in sources:
        before = source.read_bytes()
        after = refcrf.annotate(source, notes=True, cert=True, header=True).data
        assert_only_tags_inserted(before, after, read_document("test", before).encoding)
        assert refcrf.annotate(after, notes=True, cert=True, header=True).data == after
        for stage, data in (("before", before), ("after", after)):
            # Jing would stop at an XInclude whose target is absent.
            (tmp_path / f"{stage}-{source.name}").write_bytes(data.replace(b"/XInclude", b"/off"))
    assert len(sources) == 10
    assert not complaints("after") - complaints("before")


def test_the_stripped_corpus_becomes_valid_tei(shared, revues, tei_errors, tmp_path):
    stripped = run(sys.executable, shared / "tools/score_fields.py", revues, "--strip").stdout
    root = etree.fromstring(stripped)
    for element in root.iter("{*}hi", "{*}emph", "{*}lb"):
        element.attrib.clear()  # the corpus has attributes that TEI lacks
    annotation = refcrf.annotate(document(etree.tostring(root, encoding="unicode")))
    (tmp_path / "corpus.xml").write_bytes(annotation.data)
    assert annotation.counts["labelled"] > 700
    assert tei_errors(tmp_path / "corpus.xml") == []


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_a_house_schema_is_kept_to(shared, arbitrary_labels, seed):
    if seed:
        arbitrary_labels(seed)
    (xsd,) = shared.glob("schemas/tei.openedition.*/document.xsd")
    annotation = refcrf.annotate(shared / "documents/openedition-ejrieps.xml", without=["idno"])
    assert annotation.counts["labelled"] > 20
    etree.XMLSchema(file=xsd).assertValid(etree.fromstring(annotation.data))
