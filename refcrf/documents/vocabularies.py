"""Tells the vocabulary of a document, and reads one that is not TEI as if it were."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from xml.parsers import expat

from refcrf.core.errors import RefcrfError, located
from refcrf.core.resources import SCHEMAS, XSLT
from refcrf.documents.document import END, START, TEI, Document, Translation, Vocabulary
from refcrf.documents.rules import settings
from refcrf.documents.saxon import run_stylesheet


def as_tei(document: Document) -> Document:
    document = replace(document, vocabulary=_vocabulary(document))
    if document.vocabulary.folder in ("", TEI.folder):
        return document
    xml = _translated(stylesheet_for(document, "as-tei"), document.xml)
    names, attributes, facts = _elements(xml)
    events, opened = list(document.events), []
    for at, (kind, byte, _) in enumerate(events):
        if kind == START:
            opened.append(names.get(at, ""))
        if kind in (START, END):
            events[at] = kind, byte, opened[-1] if kind == START else opened.pop()
    translation = Translation(document, facts.pop(-1)["tag-set"], facts)
    return replace(document, xml=xml, events=events, attributes=attributes, translation=translation)


@lru_cache(1)  # labelling reads its result to see that it is done, and then linking reads it
def _translated(stylesheet: Path, xml: str) -> str:
    return run_stylesheet(stylesheet, xml)


def stylesheet_for(document: Document, job: str) -> Path:
    return XSLT / document.vocabulary.folder / f"{job}.xsl"


def list_of_references(document: Document) -> bytes:
    """Those of a translated document, as a listBibl with no namespace."""
    return run_stylesheet(stylesheet_for(document, "list"), document).encode()


def check_vocabulary(document: Document) -> None:
    if not document.vocabulary.folder:
        known = dict.fromkeys(row.name for row in settings().vocabularies if row.folder)
        cause = f"this is {document.vocabulary.name}, and refcrf reads only {' and '.join(known)}"
        raise RefcrfError(located(document.name, None, cause))


@cache
def tei_elements() -> frozenset[str]:
    lines = (SCHEMAS / "tei-elements.txt").read_text("utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


def _vocabulary(document: Document) -> Vocabulary:
    for row in settings().vocabularies:
        names = {name for uri, name in document.elements if re.fullmatch(row.namespace, uri)}
        if document.root in names.intersection(row.roots.split()) or (
            names if row.telltales == "*" else names.intersection(row.telltales.split())
        ):
            return row
    if not document.namespace and document.root in tei_elements():
        return TEI
    where = f" in the namespace {document.namespace}" * bool(document.namespace)
    return Vocabulary(f"XML with the root <{document.root}>{where}")


def _elements(
    xml: str,
) -> tuple[dict[int, str], dict[int, dict[str, str]], dict[int, dict[str, str]]]:
    """Under each start event its name, attributes and facts. Those of the whole are under -1."""
    names: dict[int, str] = {}
    attributes: dict[int, dict[str, str]] = {}
    facts: dict[int, dict[str, str]] = {}

    def start(name: str, given: dict[str, str]) -> None:
        said = {key.partition(":")[2]: value for key, value in given.items() if "src:" in key}
        facts.setdefault(-1, said)
        if "event" not in said or name == "orgName":  # which shares the event of its author
            return
        event = int(said["event"])
        names[event], facts[event] = name, said
        if stated := {k: v for k, v in given.items() if "src:" not in k and "xmlns" not in k}:
            attributes[event] = stated

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return names, attributes, facts
