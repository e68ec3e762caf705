"""refcrf review."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    as_source,
    check_output,
    write_result,
)


@click.command()
@click.argument("file")
@options.output
@options.model
@options.fast
@options.notes
@options.notes_model
@options.lists
@options.complete
def review(file: str, output: str | None, **settings: Any) -> None:
    """Make an HTML page for checking a file's references.

    Plain references are labelled first; the least confident come at the top. FILE is not changed.
    """
    check_output(output, [file, settings["model"], settings["notes_model"]])
    write_result(refcrf.review(as_source(file), **settings), output)
