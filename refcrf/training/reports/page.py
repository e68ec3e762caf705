"""The self-contained HTML page of an evaluation or an experiment."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lxml import etree
from lxml.builder import E

from refcrf.training.experiments import Experiment
from refcrf.training.reports import tables
from refcrf.training.scores import Evaluation, Prediction

Element = etree._Element

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; margin: 1.5rem; color: #1c1c1c; background: #fff }
h2 { border-top: 2px solid #ccc; padding-top: 1rem; margin-top: 2rem }
.tables { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; align-items: start }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding: .4rem 0 }
th, td { padding: .1rem .5rem; text-align: right; border-bottom: 1px solid #e4e4e4 }
.text { text-align: left }
.wide { overflow-x: auto; margin-top: 1rem }
.matrix td { border: 1px solid #e4e4e4; padding: .1rem .3rem; min-width: 1.6rem }
.matrix thead th { writing-mode: vertical-rl; rotate: 180deg; text-align: left; padding: .3rem 0 }
.right { background: #dcefdc }
.warning { background: #fff3cd; padding: .5rem }
li.mistake { margin: .6rem 0; line-height: 1.9 }
.source { color: #595959; font-size: .85em; margin-right: .6em }
mark { background: #ffe1dc; padding: .1em .2em; border-radius: 3px }
mark small { font-weight: 600; color: #8a1c0a; white-space: nowrap; margin-left: .3em }
"""


def report_page(result: Evaluation | Experiment) -> str:
    if isinstance(result, Evaluation):
        title, body = "refcrf evaluation", list(_section(f"Rule {result.rule}", result))
    else:
        first = {rule: splits[0] for rule, splits in result.rules.items()}
        overview = tables.experiment_summary(result), tables.side_by_side(first)
        title, body = "refcrf experiment", [E.div({"class": "tables"}, *map(_table, overview))]
        for rule, split in first.items():
            body += _section(f"Rule {rule}, first split", split)
    head = E.head(
        E.meta(charset="utf-8"),
        E.meta(name="viewport", content="width=device-width, initial-scale=1"),
        E.link(rel="icon", href="data:,"),
        E.title(title),
        E.style(_STYLE),
    )
    page = E.html(head, E.body(E.h1(title), *body), lang="en")
    return etree.tostring(page, method="html", doctype="<!DOCTYPE html>", encoding="unicode") + "\n"


def _section(title: str, result: Evaluation) -> Iterator[Element]:
    yield E.h2(title)
    if result.overlap:
        warning = (
            f"{result.overlap} of {result.references} test references were in the training data."
        )
        yield E.p({"class": "warning"}, warning)
    yield E.ul(*map(E.li, tables.headlines(result)))
    yield E.div({"class": "tables"}, *map(_table, tables.evaluation_tables(result)))
    yield E.div({"class": "wide"}, _matrix(result))
    yield E.h3(f"Mislabelled references: {len(result._mistakes)}")
    yield E.p("Each highlight shows the original label → the estimated one.")
    yield E.ol(*map(_mistake, result._mistakes))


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


def _mistake(prediction: Prediction) -> Element:
    reference = prediction.reference
    file = "".join(filter(str.isprintable, Path(reference.file).name))
    content: list[Element | str] = [E.span({"class": "source"}, f"{file}:{reference.line}")]
    pairs = zip(reference.tokens, prediction.labels, strict=True)
    for (original, estimated), group in groupby(pairs, lambda pair: (pair[0].label, pair[1])):
        text = "".join(t.text if t.space == "none" else f" {t.text}" for t, _ in group)
        if original == estimated:
            content.append(text)
        else:
            change = E.small(f"{original} → {estimated}", dir="ltr")
            content += [" " * text.startswith(" "), E.mark(text.lstrip(), change)]
    return E.li({"class": "mistake"}, *content)
