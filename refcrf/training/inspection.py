"""Shows what rules make of a corpus's nested markup."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath, as_sources
from refcrf.documents.document import Document
from refcrf.documents.saxon import Parameters
from refcrf.training.corpus import Corpus, corpus_of, read_corpus_document
from refcrf.training.parameters import check_parameters


class Difference(NamedTuple):
    file: str
    line: int | None
    token: str
    chain: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Inspection:
    rules: list[str]
    references: int
    labels: list[Counter[str]]
    """For each rule, the tokens that have each label."""
    combinations: Counter[tuple[str, tuple[str, ...]]]
    """For each chain of several elements, and the label that each rule picks, the tokens."""
    differences: list[Difference]


def inspect(
    sources: Source | Iterable[Source],
    rules: Sequence[StrPath] = ("v1", "v2"),
    *,
    parameters: Parameters | None = None,
) -> Inspection:
    """Compare rules on TEI. Token-label XML has one rule only, its own."""
    check_parameters(rules, parameters)
    names: list[str] = []
    labels: list[Counter[str]] = []
    combinations, differences, references = Counter[tuple[str, tuple[str, ...]]](), [], 0
    for document in map(read_corpus_document, as_sources(sources)):
        corpora = _under_each_rule(document, rules, parameters or {})
        names = names or [corpus.rule for corpus in corpora]
        labels = labels or [Counter() for _ in corpora]
        if names != [corpus.rule for corpus in corpora]:
            raise RefcrfError(located(document.name, None, "its rule is not the other files'"))
        for versions in zip(*(corpus.references for corpus in corpora), strict=True):
            references += 1
            for tokens in zip(*(version.tokens for version in versions), strict=True):
                text, chain, picked = (
                    tokens[0].text,
                    tokens[0].chain,
                    tuple(t.label for t in tokens),
                )
                for counter, label in zip(labels, picked, strict=True):
                    counter[label] += 1
                if " " in chain:
                    combinations[chain, picked] += 1
                if len(set(picked)) > 1:
                    differences.append(
                        Difference(document.name, versions[0].line, text, chain, picked)
                    )
    return Inspection(names, references, labels, combinations, differences)


def _under_each_rule(
    document: Document, rules: Sequence[StrPath], parameters: Parameters
) -> list[Corpus]:
    if document.root == "tokens":
        return [corpus_of(document, None, None)]
    corpora = [corpus_of(document, rule, parameters) for rule in rules]
    if len({corpus.tokenisation for corpus in corpora}) > 1:
        corpora = [corpus_of(document, r, {**parameters, "tokenisation": "text"}) for r in rules]
    if len({tuple(len(r.tokens) for r in corpus.references) for corpus in corpora}) != 1:
        raise RefcrfError(located(document.name, None, "the rules do not give the same tokens"))
    return corpora
