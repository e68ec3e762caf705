"""refcrf transform."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, check_output, write_result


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
def transform(file: str, rule: str, output: str | None, **settings: Any) -> None:
    """Give each token of a labelled corpus one label, by a rule."""
    check_output(output, [file, rule])
    write_result(refcrf.transform(as_source(file), rule, **settings), output)
