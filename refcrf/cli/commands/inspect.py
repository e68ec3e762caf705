"""refcrf inspect."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source


@click.command()
@options.files
@options.rules
@options.parameters
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=40,
    show_default=True,
    help="How many differing tokens to list; 0 lists all.",
)
def inspect(files: tuple[str, ...], limit: int, **settings: Any) -> None:
    """Count labels, and show where rules differ."""
    from refcrf.training.reports import tables, terminal

    inspection = refcrf.inspect(map(as_source, files), **settings)
    for table in tables.inspection_tables(inspection, limit or None):
        terminal.print_table(table)
