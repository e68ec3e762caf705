"""How the process takes memory, and says "out of memory" where a library such as Saxon ends it."""

import atexit
import ctypes
import os
import signal
import sys

MESSAGE = "out of memory; each file is wholly old or wholly new"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def reuse_freed_arrays() -> None:
    """glibc would give each batch's arrays back to the system, which clears them for the next."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)


def is_limited() -> bool:
    """By `ulimit -d`. With no limit, the system kills the process and the shell says so."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_DATA)[0] != resource.RLIM_INFINITY


def go_on_in_a_child() -> None:
    """Returns in the child alone. The parent stays small, waits, and names the cause of a crash."""
    if sys.platform == "win32":
        return
    import mmap
    import tempfile

    # A library's status may be one of ours, so the child says whether Python itself ended it.
    with tempfile.TemporaryFile() as complaints:
        has_ended = mmap.mmap(-1, 1)
        if not (child := os.fork()):
            atexit.register(has_ended.write_byte, 1)
            _hold_back_libraries(complaints.fileno())
            return
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal sends it to the child too
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda received, _: os.kill(child, received))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status in (-signal.SIGTERM, -signal.SIGHUP, -signal.SIGINT):
            os._exit(128 - status)
        has_crashed = not has_ended[0] and status != 128 + signal.SIGINT
        complaints.seek(0)
        if sys.stderr:
            os.write(2, f"error: {MESSAGE}\n".encode() if has_crashed else complaints.read())
        os._exit(1 if has_crashed else status)


def _hold_back_libraries(file: int) -> None:
    """They write to descriptor 2, and Saxon dies with a page of Java. Our messages go by a copy."""
    if old := sys.stderr:
        sys.stderr = os.fdopen(os.dup(2), "w", 1, old.encoding, old.errors)
        os.dup2(file, 2)
