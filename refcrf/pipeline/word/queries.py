"""The findings on a Word manuscript, worded for its author and put into a copy as comments."""

import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, read_source
from refcrf.documents.word.comments import Comment, with_comments
from refcrf.documents.word.paragraph import Paragraph
from refcrf.works.report import Finding, LinkReport, Place

_MOST_CANDIDATES = 3
_LONGEST_QUOTATION = 70

_UNLISTED = "Cited here, but not in the bibliography. Please add the full reference."
_NOT_GIVEN = "No full reference to this work was found. Please give one."
_UNCLEAR = "It is not clear which work this means. Is it {}?"
_UNCITED = "In the bibliography, but not cited. Please cite it, or take it out."
_TWICE = "This work seems to be listed twice. May this entry be taken out?"
# Other kinds of finding are the editor's business.
_QUESTIONS = {
    "unlisted": "Cited here, but not in the bibliography. Is it {}?",
    "year": "Cited here, but not in the bibliography. Is it {}?",
    "edition": "The bibliography has another edition or volume: {}. Which one is meant?",
    "spelling": "The bibliography spells this otherwise: {}. Which is right?",
    "ambiguous": "This may mean more than one work. Is it {}?",
    "conflict": "The words here and the link behind them point to different works. Is it {}?",
}
_AFTER_LOOKUP = {
    "retracted": "This work has been retracted, or is in doubt. Should it still be cited?",
    "corrected": "This work has been corrected. Does that bear on what is cited?",
    "other-doi": "This DOI seems to be that of another work. Please check it.",
    "no-doi": "Crossref does not know this DOI. Please check it.",
    "differs": "Crossref has other details for this work. Please check them.",
    "unknown": "Crossref has no article like this. Is it cited rightly?",
}


def queries(manuscript: Source, links: LinkReport) -> bytes:
    """A copy of a .docx with a comment for each finding. `links` is from `annotate` on it."""
    name, data = read_source(manuscript)
    if name not in links.manuscripts:
        cause = "comments need a Word file, and the links that annotate has given for it"
        raise RefcrfError(located(name, None, cause))
    return with_comments(name, data, _comments(links, name, links.manuscripts[name]))


def _comments(links: LinkReport, file: str, lines: Mapping[int, Paragraph]) -> Iterator[Comment]:
    """The list that is made of the fields of a manuscript without one stands in no paragraph."""
    for one in links.findings:
        question = _question(one, has_list=bool(links.entries))
        if question and one.file == file and one.line in lines:
            yield Comment(question, lines[one.line], one.text, one.before, one.after)
    report = links.as_dict()
    repeats = [entry for _, *others in report["duplicates"] for entry in others]
    uncited = [entry for entry in report["uncited"] if entry not in repeats]
    for question, entries in ((_TWICE, repeats), (_UNCITED, uncited)):
        for entry in entries:
            if entry["file"] == file and entry["line"] in lines:
                yield Comment(question, lines[entry["line"]], entry["text"])


def _question(finding: Finding, *, has_list: bool) -> str:
    if question := _AFTER_LOOKUP.get(finding.kind):
        return f"{question} ({finding.remark})" if finding.remark else question
    if not (question := _QUESTIONS.get(finding.kind, "")):
        return ""
    if not finding.candidates:
        return _UNLISTED if has_list else _NOT_GIVEN
    if not has_list or (finding.kind == "ambiguous" and len(finding.candidates) == 1):
        question = _UNCLEAR
    return question.format(" or ".join(_names(finding.candidates[:_MOST_CANDIDATES])))


def _names(works: Sequence[Place]) -> list[str]:
    """As an author would cite them, or else by their opening words."""
    labels = [work.label for work in works]
    if all(labels) and len(set(labels)) == len(labels):
        return labels
    texts = (re.sub('[“”„"]', "", work.text) for work in works)
    return [f"“{shorten(text, _LONGEST_QUOTATION, placeholder=' …')}”" for text in texts]
