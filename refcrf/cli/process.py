"""How the process meets a full or closed standard stream, and Ctrl-C."""

import io
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from refcrf.core.errors import RefcrfError
from refcrf.core.files import discard_unfinished

_INTERRUPTED = 130
_MESSAGE = "interrupted; each file is wholly old or wholly new"
_SECONDS_FOR_A_WORKER = 1


class _Output(io.RawIOBase):
    """Standard output, which fails once and in our words, whoever writes to it."""

    def __init__(self, raw: Any) -> None:
        self.raw, self.has_failed = raw, False

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self.raw and self.raw.isatty())

    def fileno(self) -> int:
        return int(self.raw.fileno()) if self.raw else super().fileno()

    def write(self, data: Any) -> int | None:
        if self.has_failed or not data:
            return len(data)  # Python flushes once more as it exits
        self.has_failed = True
        if not self.raw:
            raise RefcrfError("cannot write to standard output: it is closed")
        try:
            written: int | None = self.raw.write(data)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise RefcrfError(f"cannot write to standard output: {error.strerror}") from error
        self.has_failed = False
        return written


def guard_streams() -> None:
    """Unbuffered output may take only a part of what it is given. A buffer writes the rest."""
    if sys.stderr is None:  # print would send messages to standard output instead
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace")
    old = sys.stdout
    raw = old and getattr(old.buffer, "raw", old.buffer)
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(_Output(raw)),
        old.encoding if old else "utf-8",
        old.errors if old else None,
        line_buffering=True,
    )


class _Interrupted(BaseException):
    """Not KeyboardInterrupt, which click would report in its own way."""


@contextmanager
def interruptible() -> Iterator[None]:
    """The first Ctrl-C lets the files in hand finish. The second does not wait for them."""

    def unwind(*_: object) -> None:
        signal.signal(signal.SIGINT, _leave_at_once)
        raise _Interrupted

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, unwind)
    try:
        yield
    except _Interrupted:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        logging.getLogger("refcrf").error(_MESSAGE)
        signal.signal(signal.SIGINT, lambda *_: _leave())
        sys.exit(_INTERRUPTED)


def _leave_at_once(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    show_cursor = "\x1b[?25h\n" * sys.stderr.isatty()  # a progress bar has hidden it
    os.write(sys.stderr.fileno(), f"{show_cursor}error: {_MESSAGE}\n".encode())
    _leave()


def _leave() -> None:
    from multiprocessing import active_children

    # A pool would complain of its lost workers.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    workers = active_children()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(_SECONDS_FOR_A_WORKER)
    discard_unfinished()
    os._exit(_INTERRUPTED)
