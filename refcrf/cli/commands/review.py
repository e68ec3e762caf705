"""refcrf review."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    as_source,
    check_files,
    write_result,
)
from refcrf.documents.files.plan import Output
from refcrf.pipeline.options import Reading, files_named


@click.command()
@click.argument("file")
@options.output
@options.overwrite
@options.of(Reading)
def review(file: str, output: str | None, overwrite: bool, **settings: Any) -> None:
    """Make an HTML page for checking a file's references.

    Plain references are labelled first; the least confident come at the top. FILE is not changed.
    """
    check_files([file, *files_named(settings)], [Output(output or "")], overwrite)
    write_result(refcrf.review(as_source(file), **settings), output)
