"""Which findings go to the author, and in what words."""

import pytest
from helpers import texts
from word_files import docx, p, unzipped

import refcrf
from refcrf.documents.word.paragraph import Paragraph
from refcrf.works.report import Finding, Place


def test_wording():
    first, second = (Place("<input>", 9, "", f"Lee, Ann. 2001. {t}.", "Lee 2001") for t in "AB")
    given = [
        ("ambiguous", (first, second)),
        ("lacking", ()),
        ("no-doi", ()),
        ("spelling", (first,)),
    ]
    findings = [Finding(kind, "<input>", 5, "Lee", "", "", False, works) for kind, works in given]
    lines = {5: Paragraph("text", [(1, 0, "Lee 2001")])}
    links = refcrf.LinkReport(findings=findings, manuscripts={"<input>": lines})
    copy = refcrf.queries(docx(p("Lee 2001")), links)
    assert texts(unzipped(copy)["word/comments.xml"], "t") == [
        "Crossref does not know this DOI. Please check it.",
        "The bibliography spells this otherwise: Lee 2001. Which is right?",
        "This may mean more than one work. Is it “Lee, Ann. 2001. A.” or “Lee, Ann. 2001. B.”?",
    ]


def test_the_links_of_another_file_are_refused():
    with pytest.raises(refcrf.RefcrfError, match="the links that annotate has given for it"):
        refcrf.queries(docx(p("Lee 2001")), refcrf.LinkReport())
