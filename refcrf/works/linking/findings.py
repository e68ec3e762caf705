"""What the report says of one document."""

import re
from collections.abc import Iterator

from refcrf.works.linking.catalogue import Citation
from refcrf.works.linking.entries import Entry
from refcrf.works.linking.linked import Linked
from refcrf.works.linking.report import Finding, LinkReport, Place

_CONTEXT = 60
_KINDS = {"slip": "spelling", "overrun": "unlisted"}


def report_on(linked: Linked) -> LinkReport:
    links = [
        *(citation.entries for _, citation in linked.citations() if citation.is_linked),
        *(one.targets for one in linked.cited if one.targets),
        *linked.existing.values(),
    ]
    shared = linked.shared
    duplicates = [*linked.duplicates(), *(shared.duplicates if shared else ())]
    return LinkReport(
        len(links),
        list(map(_place, (*linked.entries, *(shared.listed if shared else ())))),
        set(map(_place, {entry for entries in links for entry in entries})),
        list(_findings(linked)),
        [tuple(map(_place, group)) for group in duplicates],
    )


def _place(entry: Entry) -> Place:
    return Place(entry.file, entry.line, entry.id, entry.text)


def _findings(linked: Linked) -> Iterator[Finding]:
    file = linked.document.name
    for passage, citation in linked.citations():
        if citation.problem:
            line = passage.line_at(citation.start)
            yield _finding(file, line, passage.text, citation)
    for one in linked.cited:
        note = one.reference.note
        text, start, end = (note.text, note.start, note.end) if note else (one.own.text, 0, 10**6)
        for problem in one.problems:
            yield _finding(
                file, one.own.line, text, problem._replace(start=start, end=end, name="")
            )


def _finding(file: str, line: int, text: str, citation: Citation) -> Finding:
    start, end = citation.start, citation.end
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return Finding(
        _KINDS.get(citation.problem, citation.problem),
        file,
        line,
        " ".join(f"{citation.name} {text[start:end]}".split()),
        re.sub(" +", " ", before).lstrip(),
        re.sub(" +", " ", after).rstrip(),
        citation.is_linked,
        () if citation.problem == "overrun" else tuple(map(_place, citation.entries)),
    )
