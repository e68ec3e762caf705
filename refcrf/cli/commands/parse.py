"""refcrf parse."""

from pathlib import Path
from typing import Any, cast

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_output,
    write_result,
)
from refcrf.export import FORMATS, KEYS


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--to",
    type=click.Choice(FORMATS),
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
    type=click.Choice(KEYS),
    default="author-year",
    show_default=True,
    help="The keys of CSL-JSON, BibTeX and RIS. With id, a reference's xml:id where it has one.",
)
@click.option("--unique", is_flag=True, help="Give each work once, and leave out short forms.")
@click.option("--doi", metavar="DOI", help="For crossref: the DOI of the work that cites them.")
@click.option("--depositor", metavar="NAME", help="For crossref: who makes the deposit.")
@click.option("--email", metavar="ADDRESS", help="For crossref: where its report goes.")
@options.quiet
def parse(files: tuple[str, ...], output: str | None, **settings: Any) -> None:
    """Turn references into TEI, JSON, CSL-JSON, BibTeX, RIS, JATS or a Crossref deposit.

    FILE is text with one reference a line, TEI, a folder, or - for standard input (the default).
    Several files give one bibliography. Markup that the TEI has already is exported as it stands.
    """
    from refcrf.documents.inputs import sources_of

    check_output(output, [*files, settings["model"], settings["notes_model"]])
    given = [as_source(file) for file in files or [STANDARD]]
    sources = cast(list[Path | bytes], sources_of(cast(list[Path | bytes], given)))
    check_output(output, [str(source) for source in sources if isinstance(source, Path)])
    write_result(refcrf.parse(sources, **settings), output)
