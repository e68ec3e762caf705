"""JATS and Crossref. The stylesheets write them; this hands over what has been read already."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from lxml import etree

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError
from refcrf.core.reference import Field, Reference
from refcrf.core.resources import XSLT
from refcrf.documents.document import empty_document, escape_attribute, escape_text
from refcrf.documents.saxon import run_stylesheet
from refcrf.export.biblstruct import elements, xml_ids

_NAMESPACE = "urn:refcrf:rules"
_VALUES = ("when", "from", "to", "type", "target")


def check_crossref(parameters: Mapping[str, str]) -> None:
    """Refuses a doi, depositor or email that would spoil a deposit."""
    for name, value in parameters.items():
        if not value.isprintable():
            raise RefcrfError(f"--{name} has a character that cannot be printed")
    answer = _run("crossref.xsl", f'<problem xmlns="{_NAMESPACE}"/>', parameters)
    if problem := etree.fromstring(answer.encode()).text:
        raise RefcrfError(problem)


def crossref(records: Sequence[Citation], parameters: Mapping[str, str]) -> str:
    xml = f'<structures xmlns="{_NAMESPACE}">{"".join(elements(records, copy=False))}</structures>'
    return _run("crossref.xsl", xml, parameters)


def jats(records: Sequence[Citation], references: Sequence[Reference]) -> str:
    """`references` has one for each record. They go in the form of xslt/export/labelled.xsl."""
    ids, pieces = xml_ids(records), [f'<references xmlns="{_NAMESPACE}">']
    for record, reference in zip(records, references, strict=True):
        number = _attributes(reference.attributes, ("n",))
        content = "".join(_content(reference, reference.fields, "field", 0, len(reference.text)))
        targets = dict.fromkeys(" ".join(reference.links).split())
        links = "".join([f'<link target="{escape_attribute(target)}"/>' for target in targets])
        start = f'<reference id="{ids[record.said]}" type="{record.work.type}"{number}>'
        pieces.append(f"{start}{content}{links}</reference>")
    return _run("jats.xsl", "".join(pieces) + "</references>", {})


def _run(stylesheet: str, xml: str, parameters: Mapping[str, str]) -> str:
    return run_stylesheet(XSLT / stylesheet, replace(empty_document(), xml=xml), parameters)


def _content(
    reference: Reference, fields: Sequence[Field], element: str, at: int, end: int
) -> Iterator[str]:
    for field in fields:
        yield _styled(reference, at, field.start)
        label = escape_attribute(field.label)
        yield f'<{element} label="{label}"{_attributes(field.attributes, _VALUES)}>'
        if field.parts:
            yield from _content(reference, field.parts, "part", field.start, field.end)
        else:
            yield _styled(reference, field.start, field.end)
        yield f"</{element}>"
        at = field.end
    yield _styled(reference, at, end)


def _styled(reference: Reference, at: int, end: int) -> str:
    text, written = reference.text, ""
    for style in reference.typography:
        if (first := max(at, style.start)) < (last := min(end, style.end)):
            inside = f'<style name="{style.style}">{escape_text(text[first:last])}</style>'
            written, at = written + escape_text(text[at:first]) + inside, last
    return written + escape_text(text[at:end])


def _attributes(given: Mapping[str, str], names: Sequence[str]) -> str:
    if not given:
        return ""
    return "".join([f' {key}="{escape_attribute(given[key])}"' for key in names if key in given])
