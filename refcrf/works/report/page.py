"""The report on links as a page, in the look of the review page."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from refcrf.core.files import UNNAMED
from refcrf.core.resources import XSLT

Row = Mapping[str, Any]

_SECTIONS = {
    "unlisted": ("Cited but not listed", "Add the entry, or correct the citation."),
    "near": ("Nearly matching", "The year or a name differs from that of an entry."),
    "ambiguous": ("Ambiguous", "Several entries fit, so none was linked."),
    "uncited": ("Listed but never cited", "No citation points to these, or may mean them."),
    "duplicates": ("Duplicates", "These entries seem to be the same work."),
}


def page(report: Row) -> str:
    style = "".join(
        (XSLT / "review" / name).read_text(encoding="utf-8") for name in ("look.css", "links.css")
    )
    rows = [row for key in _SECTIONS for own in report[key] for row in _places_in(own)]
    files = sorted({row["file"] for row in rows})
    is_named = len(files) == 1 and files != [UNNAMED]
    title = escape(f"Citations in {files[0]}" if is_named else "Citations and bibliography")
    contents = "".join(
        f'<a href="#{key}" class="{"found" if report[key] else "clear"}">'
        f"<b>{len(report[key]):,}</b> {heading}</a>"
        for key, (heading, _) in _SECTIONS.items()
    )
    sections = "".join(_section(key, report[key], len(files) > 1) for key in _SECTIONS)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title><style>{style}</style></head>\n'
        f"<body><h1>{title}</h1><p>Citations linked: {report['linked']:,}. "
        f"Entries: {report['entries']:,}.</p>\n<nav>{contents}</nav>\n{sections}</body></html>\n"
    )


def _places_in(row: Row | Sequence[Row]) -> Sequence[Row]:
    return [row, *row.get("candidates", ())] if isinstance(row, Mapping) else row


def _section(key: str, rows: Sequence[Row | Sequence[Row]], with_files: bool) -> str:
    heading, advice = _SECTIONS[key]
    items = "".join(
        f"<li>{''.join(_line(place, with_files) for place in _places_in(row))}</li>\n"
        for row in rows
    )
    body = f'<p class="advice">{advice}</p>\n<ol>{items}</ol>' if rows else "<p>None.</p>"
    return f'<section id="{key}"><h2>{heading}</h2>{body}</section>\n'


def _line(row: Row, with_file: bool) -> str:
    where = escape(f"{row['file']}:{row['line']}" if with_file else f"line {row['line']}")
    if "kind" not in row:
        return f'<span class="where">{where}</span><p dir="auto">{escape(row["text"])}</p>'
    remark = row["kind"] * (row["kind"] not in ("unlisted", "ambiguous"))
    remark = ", ".join(filter(None, (remark, "linked" * row["is_linked"])))
    name = f' data-name="{remark}"' if remark else ""
    return (
        f'<span class="where">{where}</span><p dir="auto" class="citation">{escape(row["before"])}'
        f'<span class="field article"{name}>'
        f"{escape(row['text'])}</span>{escape(row['after'])}</p>"
    )
