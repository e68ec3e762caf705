"""Standard input, output and error, as the commands use them."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, check_writable, write_atomically
from refcrf.core.progress import Progress

log = logging.getLogger("refcrf")

STANDARD = "-"
_LINES_PER_TASK = 4


class MessageHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        # sys.stderr is looked up each time, because a progress bar replaces it.
        print(prefix + record.getMessage(), file=sys.stderr)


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


def check_output(output: str | None, inputs: Sequence[str | None] = ()) -> None:
    """Refuse, before any long work, an output that cannot be written or would destroy an input."""
    if output in (None, STANDARD):
        return
    target = Path(str(output))
    check_writable(target)
    if target.is_dir() or not target.parent.is_dir():
        cause = "it is a folder" if target.is_dir() else "its folder does not exist"
        raise RefcrfError(located(target, None, f"cannot write: {cause}"))
    if any(file and os.path.realpath(file) == os.path.realpath(target) for file in inputs):
        raise RefcrfError(located(target, None, "the output would replace an input"))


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
