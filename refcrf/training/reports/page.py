"""The self-contained HTML page of an evaluation or an experiment."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from lxml.builder import E

from refcrf.core.resources import XSLT
from refcrf.training.experiments import Experiment
from refcrf.training.reports import tables
from refcrf.training.reports.mistakes import Mistakes
from refcrf.training.scores import Evaluation

Element = etree._Element

_STYLES = (XSLT / "review/look.css", Path(__file__).with_name("page.css"))


def report_page(result: Evaluation | Experiment) -> str:
    if isinstance(result, Evaluation):
        title, body = "refcrf evaluation", [_section(f"Rule {result.rule}", result, "rule")]
    else:
        first = {rule: splits[0] for rule, splits in result.rules.items()}
        overview = tables.experiment_summary(result), tables.side_by_side(first)
        title, body = "refcrf experiment", [E.div({"class": "tables"}, *map(_table, overview))]
        for number, (rule, split) in enumerate(first.items(), 1):
            body.append(_section(f"Rule {rule}, first split", split, f"rule{number}"))
    head = E.head(
        E.meta(charset="utf-8"),
        E.meta(name="viewport", content="width=device-width, initial-scale=1"),
        E.link(rel="icon", href="data:,"),
        E.title(title),
        E.style("".join(file.read_text("utf-8") for file in _STYLES)),
    )
    page = E.html(head, E.body(E.h1(title), *body), lang="en")
    return etree.tostring(page, method="html", doctype="<!DOCTYPE html>", encoding="unicode") + "\n"


def _section(title: str, result: Evaluation, key: str) -> Element:
    return E.section(E.h2(title), *_parts(result, Mistakes(result, key)))


def _parts(result: Evaluation, mistakes: Mistakes) -> Iterator[Element]:
    if result.overlap:
        warning = (
            f"{result.overlap} of {result.references} test references were in the training data."
        )
        yield E.p({"class": "warning"}, warning)
    yield E.ul(*map(E.li, tables.headlines(result)))
    yield from mistakes.worst_labels()
    yield E.div({"class": "tables"}, *map(_table, tables.evaluation_tables(result)))
    yield E.div({"class": "wide"}, _matrix(result))
    yield mistakes.examples()


def _table(table: tables.Table) -> Element:
    def row(tag: str, cells: list[str]) -> Element:
        kinds = ["text" if at < table.text_columns else "number" for at in range(len(cells))]
        return E.tr(
            *(E(tag, {"class": kind}, cell) for kind, cell in zip(kinds, cells, strict=True))
        )

    body = (row("td", list(map(str, cells))) for cells in table.rows)
    return E.table(E.caption(table.title), E.thead(row("th", list(table.headers))), E.tbody(*body))


def _matrix(result: Evaluation) -> Element:
    def cell(original: str, estimated: str) -> Element:
        if not (count := result.confusions[original, estimated]):
            return E.td()
        if original == estimated:
            return E.td({"class": "right"}, str(count))
        strength = 0.12 + 0.5 * count / result.labels[original].original
        style = f"background: rgba(230, 70, 40, {strength:.2f})"
        return E.td(str(count), style=style, title=f"{original} → {estimated}")

    labels = list(result.labels)
    rows = (
        E.tr(E.th(row, scope="row"), *(cell(row, column) for column in labels)) for row in labels
    )
    return E.table(
        {"class": "matrix"},
        E.caption(
            "Confusion matrix, in tokens: original labels in rows, estimated ones in columns"
        ),
        E.thead(E.tr(E.td(), *(E.th(label, scope="col") for label in labels))),
        E.tbody(*rows),
    )
