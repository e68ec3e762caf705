"""Standard input, output and error, as the commands use them."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath, write_atomically
from refcrf.core.progress import Progress
from refcrf.documents.files.plan import Output, check_place, check_plan

log = logging.getLogger("refcrf")

STANDARD = "-"
_LINES_PER_TASK = 4


class MessageHandler(logging.Handler):
    has_seen_error = False

    def emit(self, record: logging.LogRecord) -> None:
        MessageHandler.has_seen_error |= record.levelno >= logging.ERROR
        prefix = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        # sys.stderr is looked up each time, because a progress bar replaces it.
        print(prefix + record.getMessage(), file=sys.stderr)


def exit_if_incomplete() -> None:
    """The result is written, but an error was logged: a lookup got no answer."""
    if MessageHandler.has_seen_error:
        sys.exit(3)


def as_source(file: str) -> Source:
    if file != STANDARD:
        return Path(file)
    if sys.stdin is None:
        raise RefcrfError("cannot read standard input: it is closed")
    if sys.stdin.isatty():
        log.info("Reading standard input; end it with Ctrl-%s.", "Z" if os.name == "nt" else "D")
    try:
        return sys.stdin.buffer.read()
    except OSError as error:
        raise RefcrfError(f"cannot read standard input: {error.strerror}") from error


def check_files(
    inputs: Iterable[StrPath | None], outputs: Iterable[Output], overwrite: bool = False
) -> None:
    """Checks a command's plan, without the options not given. Standard input may be a file too."""
    named = [output for output in outputs if output.path not in ("", STANDARD)]
    for output in named:
        check_place(output.path)
    check_plan(
        [0 if file == STANDARD else file for file in inputs if file], named, overwrite=overwrite
    )


def write_result(result: str | bytes, output: str | None = None) -> None:
    data = result.encode() if isinstance(result, str) else result
    if output and output != STANDARD:
        write_atomically(output, data)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar in a terminal, and a few plain lines in a log."""
    if not sys.stderr.isatty() or not log.isEnabledFor(logging.INFO):
        shown = set()

        def write_line(task: str, done: int, total: int) -> None:
            if (stage := (task, _LINES_PER_TASK * done // total)) not in shown and done:
                shown.add(stage)
                log.info("%s: %d/%d", task, done, total)

        yield write_line
        return

    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    # No thread redraws the bar, because workers are forked while it shows.
    with progress.Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        line = bar.add_task("", visible=False)
        yield lambda task, done, total: bar.update(
            line, description=task, completed=done, total=total, visible=True, refresh=True
        )


def write_json(result: object, output: str | None = None) -> None:
    write_result(json.dumps(result, indent=2, ensure_ascii=False) + "\n", output)
