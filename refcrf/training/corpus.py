"""Labelled references: made by a rule's stylesheet, checked against the schema, held in memory."""

import hashlib
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from lxml import etree

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath, as_sources, read_source
from refcrf.core.progress import Progress, silent
from refcrf.core.resources import SCHEMAS, rule_path
from refcrf.core.tokens import Token, join_tokens
from refcrf.documents.document import Document, read_document
from refcrf.documents.saxon import Parameters, run_stylesheet
from refcrf.training.exparser import exparser_as_xml
from refcrf.training.parameters import check_parameters

TOKENS_VERSION = "1"


@dataclass(frozen=True)
class Example:
    """The tokens of one reference or, under the notes rule, of one note."""

    file: str
    line: int | None
    tokens: tuple[Token, ...]

    @property
    def text(self) -> str:
        return join_tokens(self.tokens)

    @cached_property
    def fingerprint(self) -> int:
        return fingerprint_of(self.text)


def fingerprint_of(text: str) -> int:
    """Equal for two copies of a reference, whatever their case, spacing and punctuation."""
    letters = re.sub(r"[\W_]+", "", text.casefold())
    return int.from_bytes(hashlib.sha256(letters.encode()).digest()[:7])


@dataclass(frozen=True)
class Corpus:
    rule: str
    scheme: str
    tokenisation: str
    references: list[Example]


def transform(
    source: Source, rule: StrPath, *, parameters: Parameters | None = None, format: str = "xml"
) -> str:
    """Label each token of a corpus by a rule. Returns token-label XML, or `conll` lines."""
    if format not in ("xml", "conll"):
        raise RefcrfError(f"format must be xml or conll, not {format}")
    check_parameters([rule], parameters)
    document = read_corpus_document(source, rule)
    if document.root == "tokens":
        raise RefcrfError(located(document.name, None, "this is token-label XML already"))
    xml = run_stylesheet(rule_path(rule), document, parameters)
    corpus = _parse_tokens(document.name, xml, made_by=rule)
    if format == "xml":
        return xml.rstrip() + "\n"
    blocks = ("".join(f"{t.text}\t{t.label}\n" for t in r.tokens) for r in corpus.references)
    return "\n".join(filter(None, blocks))


def read_corpus_document(source: Source, rule: StrPath | None = None) -> Document:
    name, data = read_source(source)
    xml = exparser_as_xml(name, data) if name.endswith(".txt") else data
    return read_document(name, xml, notes=rule == "notes")


def corpus_of(document: Document, rule: StrPath | None, parameters: Parameters | None) -> Corpus:
    """Token-label XML is taken as it is; anything else goes through the rule."""
    if document.root == "tokens":
        return _parse_tokens(document.name, document.data)
    if rule is None:
        raise RefcrfError(located(document.name, None, "name a rule (--xslt) to label this file"))
    xml = run_stylesheet(rule_path(rule), document, parameters)
    return _parse_tokens(document.name, xml, made_by=rule)


def examples_in(document: Document, stylesheet: Path, parameters: Parameters) -> list[Example]:
    """There may be none."""
    xml = run_stylesheet(stylesheet, document, parameters)
    return _parse_tokens(document.name, xml, stylesheet, may_be_empty=True).references


def read_corpus(
    sources: Source | Iterable[Source],
    rule: StrPath | None,
    parameters: Parameters | None = None,
    progress: Progress = silent,
) -> Corpus:
    files, corpora = as_sources(sources), list[Corpus]()
    for source in files:
        progress("Reading", len(corpora), len(files))
        corpora.append(corpus_of(read_corpus_document(source, rule), rule, parameters))
    progress("Reading", len(files), len(files))
    if not corpora:
        raise RefcrfError("no file was given")
    first = corpora[0]
    for other in corpora:
        check_same_rule(other, first.rule, first.tokenisation, first.references[0].file)
    references = [reference for corpus in corpora for reference in corpus.references]
    return Corpus(first.rule, first.scheme, first.tokenisation, references)


def check_same_rule(corpus: Corpus, rule: str, tokenisation: str, owner: str) -> None:
    if (corpus.rule, corpus.tokenisation) != (rule, tokenisation):
        cause = (
            f"has rule {corpus.rule} and tokenisation {corpus.tokenisation}, "
            f"but {owner} has {rule} and {tokenisation}"
        )
        raise RefcrfError(located(corpus.references[0].file, None, cause))


@cache
def _schema() -> etree.RelaxNG:
    return etree.RelaxNG(etree.fromstring((SCHEMAS / "tokens.rng").read_bytes()))


def _parse_tokens(
    name: str, xml: str | bytes, made_by: StrPath | None = None, *, may_be_empty: bool = False
) -> Corpus:
    def fault(line: int | None, cause: str) -> RefcrfError:
        if made_by is None:
            return RefcrfError(located(name, line, f"invalid token-label XML: {cause}"))
        return RefcrfError(located(made_by, None, f"wrote invalid token-label XML: {cause}"))

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(xml.encode() if isinstance(xml, str) else xml, parser)
    except etree.XMLSyntaxError as error:
        raise fault(error.lineno, error.msg) from error
    if (version := root.get("version", TOKENS_VERSION)) != TOKENS_VERSION:
        raise fault(root.sourceline, f"version {version} needs a newer refcrf")
    if not _schema().validate(root):
        first = _schema().error_log[0]
        raise fault(first.line, first.message)
    references = [_reference(name, element, made_by is None) for element in root]
    rule, scheme, tokenisation = (
        root.attrib[a].strip() for a in ("rule", "scheme", "tokenisation")
    )
    if not references and not may_be_empty:
        unit = "<note>" if scheme == "notes" else "reference (<bibl>)"
        raise RefcrfError(located(name, None, f"no {unit} found"))
    return Corpus(rule, scheme, tokenisation, references)


def _reference(name: str, element: etree._Element, stored: bool) -> Example:
    tokens = tuple(map(_token, element))
    line = element.sourceline if stored else int(element.get("line", 0)) or None
    return Example(name, line, tokens)


def _token(element: etree._Element) -> Token:
    label, chain, style, space, part = (
        sys.intern(element.get(name, "").strip()) for name in Token._fields[1:-1]
    )
    text = (element.text or "").strip(" \t\r\n")
    return Token(text, label, chain, style, space, part, "begins" in element.attrib)
