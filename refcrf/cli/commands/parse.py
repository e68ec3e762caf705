"""refcrf parse."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_output,
    write_result,
)


@click.command()
@click.argument("file", default=STANDARD)
@click.option(
    "--to",
    type=click.Choice(["tei", "json", "biblstruct", "csl-json", "bibtex", "ris"]),
    default="tei",
    show_default=True,
    help="The format to write.",
)
@options.output
@options.model
@options.fast
@options.notes
@options.notes_model
@options.complete
@options.lists
@click.option(
    "--layout",
    type=click.Choice(["auto", "lines", "wrapped"]),
    default="auto",
    show_default=True,
    help="How text holds its references: one a line, or wrapped over lines.",
)
@click.option(
    "--keys",
    type=click.Choice(["author-year", "id"]),
    default="author-year",
    show_default=True,
    help="The keys of CSL-JSON, BibTeX and RIS. With id, a reference's xml:id where it has one.",
)
@click.option("--unique", is_flag=True, help="Give each work once, and leave out short forms.")
@options.quiet
def parse(file: str, output: str | None, **settings: Any) -> None:
    """Turn references into TEI, CSL-JSON, BibTeX or RIS.

    FILE is text with one reference a line, TEI, or - for standard input (the default). Markup that
    the TEI has already is exported as it stands.
    """
    check_output(output, [file, settings["model"], settings["notes_model"]])
    write_result(refcrf.parse(as_source(file), **settings), output)
