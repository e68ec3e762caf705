"""refcrf evaluate."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.scores import print_evaluation
from refcrf.cli.terminal import as_source, check_files, write_json, write_result
from refcrf.documents.files.plan import Output


@click.command()
@options.files
@options.model
@options.fast
@click.option(
    "--xslt",
    "rule",
    metavar="RULE",
    help="The rule, if not where the model says. `notes` alone scores the bundled model for notes.",
)
@options.parameters
@options.as_json
@options.html
@options.overwrite
def evaluate(
    files: tuple[str, ...], as_json: bool, html: str | None, overwrite: bool, **settings: Any
) -> None:
    """Score a model on labelled references."""
    check_files([*files, settings["model"], settings["rule"]], [Output(html or "")], overwrite)
    result = refcrf.evaluate(map(as_source, files), **settings)
    if html:
        write_result(refcrf.report_page(result), html)
    if as_json:
        write_json(result.as_dict())
    else:
        print_evaluation(result)
