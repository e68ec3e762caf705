"""Which findings go to the author, and in what words."""

import pytest
from helpers import texts
from word_files import docx, p, unzipped

import refcrf
from refcrf.documents.word.paragraph import Paragraph
from refcrf.works.report import Finding, Place

FIRST, SECOND = (Place("<input>", 9, "", f"Lee, Ann. 2001. {t}.", "Lee 2001") for t in "AB")


def worded(given, entries):
    findings = [Finding(kind, "<input>", 5, "Lee", "", "", False, works) for kind, works in given]
    lines = {"<input>": {5: Paragraph("text", [(1, 0, "Lee 2001")])}}
    links = refcrf.LinkReport(findings=findings, entries=entries, manuscripts=lines)
    return texts(unzipped(refcrf.queries(docx(p("Lee 2001")), links))["word/comments.xml"], "t")


def test_wording():
    given = [
        ("ambiguous", (FIRST, SECOND)),
        ("ambiguous", (FIRST,)),
        ("lacking", ()),
        ("no-doi", ()),
        ("spelling", (FIRST,)),
    ]
    assert worded(given, {FIRST, SECOND}) == [
        "Crossref does not know this DOI. Please check it.",
        "It is not clear which work this means. Is it Lee 2001?",
        "The bibliography spells this otherwise: Lee 2001. Which is right?",
        "This may mean more than one work. Is it “Lee, Ann. 2001. A.” or “Lee, Ann. 2001. B.”?",
    ]


def test_the_links_of_another_file_are_refused():
    with pytest.raises(refcrf.RefcrfError, match="the links that annotate has given for it"):
        refcrf.queries(docx(p("Lee 2001")), refcrf.LinkReport())


def test_no_bibliography_is_spoken_of_where_there_is_none():
    assert worded([("unlisted", ()), ("year", (FIRST,))], set()) == [
        "It is not clear which work this means. Is it Lee 2001?",
        "No full reference to this work was found. Please give one.",
    ]
