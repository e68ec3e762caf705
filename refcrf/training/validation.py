"""Finds the erroneous references of a corpus."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from refcrf.core.errors import located
from refcrf.core.files import Source, StrPath, as_sources
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.vocabularies import tei_elements
from refcrf.training.corpus import Corpus, Example, corpus_of, read_corpus_document

log = logging.getLogger("refcrf")

_UNLABELLED = {NO_LABEL, "note", "hi", "emph", "c"}


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    kind: str
    """empty, unlabelled, unknown-element or repeated. Only a repeated one can be trained on."""
    message: str

    def __str__(self) -> str:
        return located(self.file, self.line, self.message)


def validate(sources: Source | Iterable[Source], rule: StrPath = "v1") -> list[Problem]:
    """The erroneous references of each file. Invalid XML raises RefcrfError."""
    corpora = [
        corpus_of(read_corpus_document(source, rule), rule, None) for source in as_sources(sources)
    ]
    first_seen: dict[int, Example] = {}
    problems = []
    for corpus in corpora:
        for reference in corpus.references:
            found = list(_faults(reference, corpus))
            first = first_seen.setdefault(reference.fingerprint, reference)
            if first is not reference and not found and corpus.scheme != "notes":
                found = [("repeated", f"repeats the reference at {first.file}:{first.line}")]
            problems += [Problem(reference.file, reference.line, *fault) for fault in found]
    return problems


def usable_references(corpus: Corpus) -> list[Example]:
    usable = []
    for reference in corpus.references:
        if fault := next(_faults(reference, corpus), None):
            log.warning(located(reference.file, reference.line, f"left out: {fault[1]}"))
        else:
            usable.append(reference)
    return usable


def _faults(reference: Example, corpus: Corpus) -> Iterator[tuple[str, str]]:
    tokens = reference.tokens
    if not any(map(str.isalnum, reference.text)):
        yield "empty", f"the {'note' if corpus.scheme == 'notes' else 'reference'} has no words"
        return
    elements = {name for chain in {token.chain for token in tokens} for name in chain.split()}
    for name in sorted(elements - tei_elements()):
        by_lower_case = {known.lower(): known for known in sorted(tei_elements())}
        close = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
        hint = f"; did you mean <{by_lower_case[close[0]]}>?" if close else ""
        yield "unknown-element", f"<{name}> is not a TEI element{hint}"
    if corpus.scheme != "notes" and all(token.label in _UNLABELLED for token in tokens):
        yield "unlabelled", "no token has a label"
