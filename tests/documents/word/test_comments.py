"""Comments go on their words, and nothing else in the file changes."""

import pytest
from lxml import etree
from word_files import (
    W,
    call,
    docx,
    field,
    files_of,
    notes,
    p,
    r,
    strict,
    unzipped,
    zipped,
)  # fmt: skip

from refcrf.documents.word.comments import Comment, with_comments
from refcrf.documents.word.outline import Outline, paragraphs_of

PARAGRAPH = 5
"""The line of the TEI on which the first one stands."""


def commented(data, *comments):
    """Each comment is given with a line in place of its paragraph."""
    lines = paragraphs_of(Outline("m.docx", data).as_tei()[1])
    placed = [one._replace(paragraph=lines[one.paragraph]) for one in comments]
    return unzipped(with_comments("m.docx", data, placed))


def shown(part):
    """Its text, with brackets for the range of a comment and a star for its mark."""
    signs = {
        "commentRangeStart": "[",
        "commentRangeEnd": "]",
        "commentReference": "*",
        "fldChar": "|",
    }
    return "".join(
        element.text if (name := etree.QName(element).localname) == "t" else signs.get(name, "")
        for element in etree.fromstring(part).iter()
    )


def test_a_comment_cuts_runs_and_keeps_their_look():
    data = docx(p("Lee 2001 and (Le", r("e 2001, 3) 𝒜 & Roy 1999", "<w:i/>")), styles="")
    first = Comment("Is it <Lee> & 𝒜?", PARAGRAPH, "Lee 2001", "Lee 2001 and (", ", 3)")
    files = commented(data, Comment("Second", PARAGRAPH, "Roy 1999"), first)
    assert shown(files["word/document.xml"]) == "Lee 2001 and ([Lee 2001]*, 3) 𝒜 & [Roy 1999]*"
    assert shown(files["word/comments.xml"]) == "Is it <Lee> & 𝒜?Second"
    assert Outline("m", zipped(files)).as_tei()[0] == Outline("m", data).as_tei()[0]
    assert {name for name in files if files[name] != unzipped(data).get(name)} == {
        "[Content_Types].xml", "word/_rels/document.xml.rels", "word/comments.xml",
        "word/document.xml",
    }  # fmt: skip


def test_a_year_apart_from_its_name():
    files = commented(
        docx(p("Lee (1999, 2001) says")),
        Comment("?", PARAGRAPH, "Lee 2001", "Lee (1999, ", ") says"),
    )
    assert shown(files["word/document.xml"]) == "Lee (1999, [2001]*) says"


def test_the_mark_stays_out_of_a_field():
    data = docx(p(field("ADDIN EN.CITE", "(Lee 2001)"), "."))
    files = commented(data, Comment("?", PARAGRAPH, "Lee 2001"))
    assert shown(files["word/document.xml"]) == "||([Lee 2001])|*."


def test_word_gets_a_comment_in_the_note_and_others_at_its_call():
    data = docx(p("a", call(1), " Lee 2001"), footnotes=notes(p("See Lee 2001.")))
    in_note, after = (Comment("?", PARAGRAPH + n, "Lee 2001") for n in (1, 2))
    files = commented(data, in_note, after)
    assert shown(files["word/footnotes.xml"]) == "See [Lee 2001]*."
    assert shown(files["word/document.xml"]) == "a* [Lee 2001]*"
    assert shown(files["word/comments.xml"]) == "?“Lee 2001”: ?"
    for part, reader in (("footnotes", "Choice"), ("document", "Fallback")):
        mark = etree.fromstring(files[f"word/{part}.xml"]).find(f".//{{{W}}}commentReference")
        assert etree.QName(mark.getparent().getparent()).localname == reader


def test_the_pieces_of_a_tracked_change_have_ids_of_their_own():
    changed = '<w:i/><w:rPrChange w:id="7" w:author="A"><w:rPr/></w:rPrChange>'
    both = (Comment("?", PARAGRAPH, words) for words in ("Lee 2001", "Roy 1999"))
    files = commented(docx(p(r("See Lee 2001 or Roy 1999.", changed))), *both)
    marked = etree.fromstring(files["word/document.xml"]).iter(
        f"{{{W}}}rPrChange", f"{{{W}}}commentRangeStart"
    )
    ids = [element.get(f"{{{W}}}id") for element in marked]
    assert len(ids) == len(set(ids)) == 7


def test_a_comment_on_a_text_box_goes_on_its_anchor():
    box = f"<w:r><w:drawing><w:txbxContent>{p('See Lee 2001.')}</w:txbxContent></w:drawing></w:r>"
    files = commented(docx(p("a", box, "b")), Comment("?", PARAGRAPH + 1, "Lee 2001"))
    assert shown(files["word/document.xml"]) == "a[See Lee 2001.]*b"


@pytest.mark.parametrize("saved", [dict, strict])
def test_earlier_comments_stay(saved):
    old = f'<w:comment w:id="4" w:author="A">{p("Old")}</w:comment>'
    before = saved(files_of(p("Lee 2001"), comments=old))
    files = commented(zipped(before), Comment("New", PARAGRAPH, "Lee 2001"))
    comments = etree.fromstring(files["word/comments.xml"])
    assert shown(files["word/comments.xml"]) == "OldNew"
    assert comments.xpath("*/@*[local-name() = 'id']") == ["4", "5"]
    assert comments.tag == etree.fromstring(before["word/comments.xml"]).tag
    assert files["word/_rels/document.xml.rels"].decode() == before["word/_rels/document.xml.rels"]
