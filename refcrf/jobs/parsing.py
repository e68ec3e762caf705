"""Text or TEI in, records out."""

import json
import logging
import os
import re
from collections.abc import Iterable

from lxml import etree

from refcrf.errors import RefcrfError, located
from refcrf.files import UNNAMED, StrPath, decode_text, read_source
from refcrf.formats import lines
from refcrf.formats.csl import csl_items
from refcrf.jobs.annotation import Annotator
from refcrf.resources import XSLT
from refcrf.tagging.model import Model
from refcrf.tei.document import read_document
from refcrf.tei.saxon import run_stylesheet
from refcrf.tei.selection import wrapped

log = logging.getLogger("refcrf")

_FORMATS = ("tei", "biblstruct", "csl-json", "bibtex", "ris")
_OPENS_AS_XML = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*<(\?xml|!|([\w.-]+:)?[A-Za-z][\w.-]*[\s>].*</)", re.DOTALL
)
_DECLARATION = re.compile(r"^\ufeff?(<\?xml[^>]*?encoding\s*=\s*['\"])[^'\"]*|^\ufeff")


def parse(
    references: str | Iterable[str] | os.PathLike[str] | bytes,
    to: str = "tei",
    *,
    model: Model | StrPath | None = None,
    fast: bool = False,
    notes: bool = False,
    notes_model: Model | StrPath | None = None,
    unique: bool = False,
) -> str:
    """Label references, and return them as tei, biblstruct, csl-json, bibtex or ris.

    `references` is text with one reference a line, a list of references, or a file of text or TEI
    given as a `Path` or as bytes.
    """
    if to not in _FORMATS:
        raise RefcrfError(f"the format must be one of {', '.join(_FORMATS)}, not {to}")
    if unique and to == "tei":
        raise RefcrfError("--unique needs a format of records, such as --to biblstruct")
    annotator = Annotator(model, fast=fast, notes=notes, notes_model=notes_model)
    name, data, was_text = _as_xml(references)
    labelled = annotator.annotate(name, data).data
    document = read_document(name, wrapped(labelled).data)
    if to == "tei" and re.search(r"<([^\s<>:]+:)?bibl(Struct)? ", document.xml):
        if was_text:
            return lines.as_document(labelled)
        return _DECLARATION.sub(_declare_utf8, labelled.decode(document.encoding))

    xml = run_stylesheet(XSLT / "biblstruct.xsl", document, {"unique": str(unique).lower()})
    root = etree.fromstring(xml.encode())
    structures = root.findall("{*}text/{*}body/{*}listBibl/{*}biblStruct")
    if not structures:
        hint = "" if was_text or annotator.notes_model else "; for footnotes, use --notes"
        raise RefcrfError(located(name, None, f"no reference found{hint}"))
    structures = _report_short_forms(name, structures, unique)
    if to == "biblstruct":
        return etree.tostring(root, xml_declaration=True, encoding="UTF-8").decode() + "\n"
    return _written(csl_items(structures, annotator.model), to)


def _as_xml(references: str | Iterable[str] | os.PathLike[str] | bytes) -> tuple[str, bytes, bool]:
    if isinstance(references, str):
        references = _DECLARATION.sub(_declare_utf8, references).encode(errors="replace")
    if not isinstance(references, bytes | os.PathLike):
        return UNNAMED, lines.as_list_bibl(UNNAMED, references), True
    name, data = read_source(references)
    if name.lower().endswith((".xml", ".tei")) or _OPENS_AS_XML.match(data.replace(b"\0", b"")):
        return name, data, False
    return name, lines.as_list_bibl(name, lines.split_lines(decode_text(name, data))), True


def _declare_utf8(start: re.Match[str]) -> str:
    return f"{start[1]}UTF-8" if start[1] else ""


def _report_short_forms(
    name: str, structures: list[etree._Element], unique: bool
) -> list[etree._Element]:
    kept = []
    for structure in structures:
        unresolved = structure.get("status") == "unresolved"
        for source in structure.iterfind("{*}note[@type='source']") if unresolved else ():
            line = int(source.get("n", "").removeprefix("line "))
            log.warning(located(name, line, f"short form not resolved: {source.text}"))
        if unresolved and unique and (parent := structure.getparent()) is not None:
            parent.remove(structure)
        else:
            kept.append(structure)
    repeats = sum("sameAs" in structure.attrib for structure in kept)
    hint = f"; {repeats} repeat an earlier work (--unique leaves them out)" if repeats else ""
    log.info("%d record%s%s", len(kept), "s" * (len(kept) != 1), hint)
    return kept


def _written(items: list[dict[str, object]], to: str) -> str:
    if to == "bibtex":
        from refcrf.formats.bibtex import bibtex

        return bibtex(items)
    if to == "ris":
        from refcrf.formats.ris import ris

        return ris(items)
    return json.dumps(items, indent=2, ensure_ascii=False) + "\n"
