"""refcrf stylesheets."""

import click

import refcrf
from refcrf.cli.terminal import (
    log,
)


@click.command()
@click.argument("folder")
@click.option("--overwrite", is_flag=True, help="Replace files that differ from refcrf's.")
def stylesheets(folder: str, overwrite: bool) -> None:
    """Copy the stylesheets and schemas into FOLDER."""
    copied = refcrf.copy_stylesheets(folder, overwrite=overwrite)
    log.info("%d files copied to %s", len(copied), folder)
