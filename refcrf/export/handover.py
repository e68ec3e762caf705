"""References and works in the plain forms from which the stylesheets write XML and HTML.

xslt/export/labelled.xsl describes the form of a reference, and structure.xsl that of a work.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from refcrf.core.citation import Citation
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.reference import Field, Reference
from refcrf.core.resources import XSLT
from refcrf.core.text import printable
from refcrf.core.types import type_named
from refcrf.core.work import Date, Edition, Scope, Work
from refcrf.documents.document import escape_attribute, escape_text
from refcrf.documents.saxon import run_stylesheet

NAMESPACE = "urn:refcrf:rules"

Values = Mapping[str, object]

_OF_FIELD = ("when", "from", "to", "unit", "type", "target")
_OF_STRUCTURE = ("subtype", "n", "status", "xml:lang")
_TEXTS = (
    "type", "title", "short_title", "translated_title", "host", "in_journal", "series", "edition",
    "version", "number", "extent", "genre", "repository", "collection", "shelfmark",
)  # fmt: skip


def transformed(
    stylesheet: str, items: Iterable[str], parameters: Mapping[str, str] | None = None, **given: str
) -> str:
    xml = element("references", {"xmlns": NAMESPACE, **given}, "".join(items))
    return run_stylesheet(XSLT / stylesheet, xml, parameters).rstrip() + "\n"


def element(name: str, values: Values, content: str = "") -> str:
    """An empty value gives no attribute."""
    written = [f' {key}="{escape_attribute(str(value))}"' for key, value in values.items() if value]
    return f"<{name}{''.join(written)}>{content}</{name}>"


def labelled(reference: Reference, values: Values, links: Iterable[str] = ()) -> str:
    """`values` are its attributes, such as its rank, id and type."""
    content = "".join(_content(reference, reference.fields, "field", 0, len(reference.text)))
    for target in dict.fromkeys(" ".join((*reference.links, *links)).split()):
        content += element("link", {"target": target})
    return element("reference", values, content)


def _content(
    reference: Reference, fields: Sequence[Field], name: str, at: int, end: int
) -> Iterator[str]:
    for field in fields:
        yield _styled(reference, at, field.start)
        yield f'<{name} label="{escape_attribute(field.label)}"'
        if field.confidence is not None:
            yield f' cert="{field.confidence}"'
        for key, value in field.attributes.items():
            if key in _OF_FIELD:
                yield f' {key}="{escape_attribute(value)}"'
        yield ">"
        inner = "part" if field.label in NAME_FIELDS else "field"
        yield from _content(reference, field.parts, inner, field.start, field.end)
        yield f"</{name}>"
        at = field.end
    yield _styled(reference, at, end)


def _styled(reference: Reference, at: int, end: int) -> str:
    text, written = reference.text, ""
    for style in reference.typography:
        if (first := max(at, style.start)) < (last := min(end, style.end)):
            inside = f'<style name="{style.style}">{escape_text(text[first:last])}</style>'
            written, at = written + escape_text(text[at:first]) + inside, last
    return written + escape_text(text[at:end])


def works(citations: Sequence[Citation]) -> Iterator[str]:
    """For each citation, the work that it cites, with its own id, text and pages."""
    ranks: dict[Work | None, int] = {one.said: one.index + 1 for one in citations}
    has_files = len({one.file for one in citations}) > 1
    for one in citations:
        work = one.work
        values: dict[str, object] = {key.replace("_", "-"): getattr(work, key) for key in _TEXTS}
        values |= {
            "rank": one.index + 1,
            "id": one.said.id,
            "n": one.attributes.get("n"),
            "where": f"{printable(one.file)}, " * has_files + printable(one.where),
            "same-as": ranks.get(one.decision.work),
            "status": one.is_unresolved and "unresolved",
            "text": one.text,
            "level": "a" if work.is_part else "u" if work.level == "unpublished" else "m",
        }
        content = [*_described(work), *(_scope("cited", scope) for scope in one.pages)]
        if one.said.markup.strip():
            kept = {key: one.attributes.get(key) for key in _OF_STRUCTURE}
            stated = one.attributes.get("type", "")
            kept["type"] = "" if type_named(stated) else stated
            content.append(element("markup", kept, one.said.markup))
        yield element("work", values, "".join(content))


def _described(work: Work) -> Iterator[str]:
    for name in work.names:
        parts = [f'<part label="{label}">{escape_text(text)}</part>' for label, text in name.parts]
        values = {"role": work.role_of(name), "other-script": name.other_script}
        yield element("name", values, "".join(parts))
    for kind, value in work.identifiers:
        yield element("identifier", {"type": kind}, escape_text(value))
    yield _imprint(work) + _date("accessed", work.accessed)
    yield _scope("volume", work.volume) + _scope("issue", work.issue)
    yield _scope("pages", work.pages) + _scope("series-number", work.series_number)
    for edition in work.editions:
        yield element("edition", {"kind": edition.kind, "title": edition.title}, _imprint(edition))


def _imprint(work: Work | Edition) -> str:
    names = [f"<place>{escape_text(place)}</place>" for place in work.places]
    names += [f"<publisher>{escape_text(publisher)}</publisher>" for publisher in work.publishers]
    return "".join(names) + _date("date", work.date)


def _date(name: str, date: Date | None) -> str:
    return element(name, dict(date.values), escape_text(date.text)) if date else ""


def _scope(name: str, scope: Scope | None) -> str:
    if not scope:
        return ""
    return element(name, {"unit": scope.unit, **dict(scope.ends)}, escape_text(scope.text))
