"""refcrf transform."""

from functools import cache
from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, check_files, write_result
from refcrf.documents.files.plan import TEXT, XML, Output


@click.command()
@click.argument("file")
@click.option("--xslt", "rule", metavar="RULE", required=True, help=options.RULE_HELP)
@options.output
@click.option(
    "--format",
    type=click.Choice(["xml", "conll"]),
    default="xml",
    help="Token-label XML (the default), or token<TAB>label lines.",
)
@options.parameters
@options.overwrite
def transform(file: str, rule: str, output: str | None, overwrite: bool, **settings: Any) -> None:
    """Give each token of a labelled corpus one label, by a rule."""
    result = cache(lambda: refcrf.transform(as_source(file), rule, **settings).encode())
    kind = XML if settings["format"] == "xml" else TEXT
    check_files([file, rule], [Output(output or "", kind, result)], overwrite)
    write_result(result(), output)
