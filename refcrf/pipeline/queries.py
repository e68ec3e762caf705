"""The findings on a Word manuscript, worded for its author and put into a copy as comments."""

from collections.abc import Iterator, Sequence

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, read_source
from refcrf.documents.sources import is_word
from refcrf.documents.word.comments import Comment, with_comments
from refcrf.works.linking.report import Finding, LinkReport, Place

_MOST_CANDIDATES = 3
_LONGEST_QUOTATION = 70


def queries(manuscript: Source, links: LinkReport) -> bytes:
    """A copy of a .docx with a comment for each finding. `links` is from `annotate` on it."""
    name, data = read_source(manuscript)
    if not is_word(name, data):
        raise RefcrfError(located(name, None, "only a Word file can be given comments"))
    return with_comments(name, data, _comments(links, name))


def _comments(links: LinkReport, file: str) -> Iterator[Comment]:
    for finding in links.findings:
        yield Comment(_question(finding), finding.line, finding.text, finding.before, finding.after)
    report = links.as_dict()
    for entry in report["uncited"]:
        if entry["file"] == file:
            text = "In the bibliography, but not cited. Please cite it, or take it out."
            yield Comment(text, entry["line"], entry["text"])
    for _, *repeats in report["duplicates"]:
        for entry in repeats:
            if entry["file"] == file:
                text = "This work seems to be listed twice. May this entry be taken out?"
                yield Comment(text, entry["line"], entry["text"])


def _question(finding: Finding) -> str:
    works = _either(finding.candidates[:_MOST_CANDIDATES])
    if finding.kind == "ambiguous":
        return f"This may mean more than one work. Is it {works}?"
    if finding.kind == "spelling":
        return f"The bibliography spells this otherwise: {works}. Which is right?"
    return "Cited here, but not in the bibliography. " + (
        f"Is it {works}?" if works else "Please add the full reference."
    )


def _either(works: Sequence[Place]) -> str:
    return " or ".join(f"“{work.text[:_LONGEST_QUOTATION]}”" for work in works)
