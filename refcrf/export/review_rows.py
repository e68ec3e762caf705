"""The rows of the review page. It is the tested twin of xslt/review/row.xsl, and much faster."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from itertools import pairwise

from lxml import etree

from refcrf.core.reference import Field, Reference, Style
from refcrf.core.resources import XSLT

_ROWS_IN_A_BATCH = 20
_CHARACTERS_AROUND = 400
_LOW, _DOUBTFUL = 0.8, 0.95
_WORDED = {"high": 0.9, "medium": 0.6, "low": 0.3}
_NAME_FIELDS = ("author", "editor", "translator")
_SPECIAL = re.compile("[&<>\x7f-\x9f]")
_CONTROLS = re.compile("[\x7f-\x9f]")  # HTML has no way to write them


@cache
def _names() -> dict[str, str]:
    labels = etree.parse(XSLT / "review/labels.xml").iter("label")
    return {label.get("id", ""): label.get("name", "") for label in labels}


def shown_fields(reference: Reference) -> Iterator[Field]:
    """Another edition is shown as its own fields, and a link as an identifier."""
    for field in reference.fields:
        if field.label == "ref":
            yield replace(field, label="identifier")
        else:
            yield from field.parts if field.parts and field.label not in _NAME_FIELDS else (field,)


def rows(references: Sequence[Reference], short_forms: Mapping[int, int | None]) -> str:
    """`short_forms` has the index of each short form, and that of its full reference if known."""
    ordered = sorted(_row(references, at, short_forms) for at in range(len(references)))
    return "".join(
        f"<ol>{''.join(row for _, _, row in ordered[start : start + _ROWS_IN_A_BATCH])}</ol>"
        for start in range(0, len(ordered), _ROWS_IN_A_BATCH)
    )


def _row(
    references: Sequence[Reference], at: int, short_forms: Mapping[int, int | None]
) -> tuple[float, int, str]:
    reference = references[at]
    fields = list(shown_fields(reference))
    order, verdict, weakest = _state(reference, fields)
    about = f'<span class="confidence{" low" * (order < _LOW)}">{verdict}</span>'
    if order < _DOUBTFUL and verdict.endswith("%"):
        doubt = _name(weakest.label) if weakest else "boundaries"
        about += f' <span class="doubt">{doubt}</span>'
    about += f'<span class="where">line {reference.line}</span>'
    words = _words(reference, fields, weakest if order < _DOUBTFUL else None)
    words = f'<span class="words">{words}</span>'
    if note := reference.note:
        about += f'<span class="in-note">note {_text(note.number)}</span>'
        start, end = max(note.start - _CHARACTERS_AROUND, 0), note.end + _CHARACTERS_AROUND
        before = "…" * (start > 0) + note.text[start : note.start]
        after = note.text[note.end : end] + "…" * (end < len(note.text))
        words = f"{_around(before)}{words}{_around(after)}"
    is_short = at in short_forms and verdict != "no words"
    pointer = _pointer(references, short_forms[at]) if is_short else ""
    html = (
        f'<li class="reference" id="r{at + 1}" data-order="{order:.4f}">'
        f'<div class="about">{about}</div><p dir="auto">{words}</p>{pointer}</li>'
    )
    return order, at, html


def _state(reference: Reference, fields: list[Field]) -> tuple[float, str, Field | None]:
    """Its place in the order, the verdict, and the field that is to blame."""
    if reference.attributes.get("status") == "confirmed":
        return 2.5, "confirmed", None
    if not fields:
        has_words = any(map(str.isalnum, reference.text))
        return (0, "no fields", None) if has_words else (3, "no words", None)
    lowest, weakest = _cert(reference.attributes.get("cert")), None
    for field in fields:
        if field.confidence is not None and (lowest is None or field.confidence < lowest):
            lowest, weakest = field.confidence, field
    return (2, "marked", None) if lowest is None else (lowest, _percent(lowest), weakest)


def _cert(value: str | None) -> float | None:
    if value and re.fullmatch(r"0?\.\d+|0|1(\.0*)?", value):
        return float(value)
    return _WORDED.get(value or "")


def _percent(probability: float) -> str:
    return f"{int(100 * probability + 0.5)}%"


def _name(label: str) -> str:
    return _names().get(label) or escape(label)


@cache
def _opening(label: str, percent: str, is_doubtful: bool) -> str:
    title = f"{_name(label)} {percent}".rstrip()
    classes, name = (" doubtful", title) if is_doubtful else ("", _name(label))
    return f'<span class="field {escape(label)}{classes}" data-name="{name}" title="{title}">'


def _words(reference: Reference, fields: Iterable[Field], doubtful: Field | None) -> str:
    text, styles, at = reference.text, reference.typography, 0
    pieces: list[str] = []
    for field in fields:
        percent = "" if field.confidence is None else _percent(field.confidence)
        pieces += (
            _styled(text, at, field.start, styles),
            _opening(field.label, percent, field is doubtful),
        )
        at = field.start
        for part in field.parts:
            pieces += (
                _styled(text, at, part.start, styles),
                f'<span class="{escape(part.label)}">',
                _styled(text, part.start, part.end, styles),
                "</span>",
            )
            at = part.end
        pieces += _styled(text, at, field.end, styles), "</span>"
        at = field.end
    return "".join(pieces) + _styled(text, at, len(text), styles)


def _styled(text: str, start: int, end: int, styles: Sequence[Style]) -> str:
    if not styles or start == end:
        return _text(text[start:end])
    met = [style for style in styles if style.start < end and start < style.end]
    edges = [start, *(min(max(edge, start), end) for style in met for edge in style[1:]), end]
    return "".join(
        f'<span class="{met[at // 2].style}">{_text(text[a:b])}</span>'
        if at % 2
        else _text(text[a:b])
        for at, (a, b) in enumerate(pairwise(edges))
    )


def _text(text: str) -> str:
    return _CONTROLS.sub("\ufffd", escape(text, quote=False)) if _SPECIAL.search(text) else text


def _around(text: str) -> str:
    return f'<span class="around">{_text(text)}</span>' if text else ""


def _pointer(references: Sequence[Reference], at: int | None) -> str:
    if at is None:
        return (
            '<p class="points-to unresolved">A short form whose full reference is not certain</p>'
        )
    full = references[at]
    place = f"note {_text(full.note.number)}" if full.note else f"line {full.line}"
    text = full.text[:_CHARACTERS_AROUND] + "…" * (len(full.text) > _CHARACTERS_AROUND)
    link = f'<a href="#r{at + 1}">{place}</a>'
    return f'<p class="points-to">Stands for {link}: <bdi>{_text(text)}</bdi></p>'
