"""Which findings go to the author, and in what words."""

from helpers import texts
from word_files import docx, p, unzipped

import refcrf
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
    copy = refcrf.queries(docx(p("Lee 2001")), refcrf.LinkReport(findings=findings))
    assert texts(unzipped(copy)["word/comments.xml"], "t") == [
        "Crossref does not know this DOI. Please check it.",
        "The bibliography spells this otherwise: Lee 2001. Which is right?",
        "This may mean more than one work. Is it “Lee, Ann. 2001. A.” or “Lee, Ann. 2001. B.”?",
    ]
