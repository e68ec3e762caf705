"""refcrf parse."""

from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any, cast

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_files,
    exit_if_incomplete,
    showing_progress,
    write_result,
)
from refcrf.core.progress import silent
from refcrf.documents.files.plan import TEXT, XML, Output
from refcrf.export import MEDIA_TYPES
from refcrf.pipeline.options import Parsing, files_named


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@options.to
@options.output
@options.overwrite
@options.of(Parsing)
@options.quiet
def parse(files: tuple[str, ...], output: str | None, overwrite: bool, **settings: Any) -> None:
    """Turn references into TEI, JSON, CSL-JSON, BibTeX, RIS, JATS or a Crossref deposit.

    FILE is text with one reference a line, TEI, BibTeX, RIS, CSL-JSON, a folder, or - for standard
    input (the default). Several files give one bibliography. Markup that is there already is taken
    as given.
    """
    from refcrf.documents.files.inputs import sources_of

    given = [as_source(file) for file in files or [STANDARD]]
    sources = cast(list[Path | bytes], sources_of(cast(list[Path | bytes], given)))
    inputs = [source if isinstance(source, Path) else STANDARD for source in sources]

    @cache
    def result() -> bytes:
        target = None if output == STANDARD else output
        with showing_progress() if settings["lookup"] else nullcontext(silent) as progress:
            return refcrf.parse(sources, target=target, progress=progress, **settings).encode()

    kind = XML if MEDIA_TYPES[settings["to"]].endswith("xml") else TEXT
    check_files([*inputs, *files_named(settings)], [Output(output or "", kind, result)], overwrite)
    write_result(result(), output)
    exit_if_incomplete()
