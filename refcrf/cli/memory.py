"""Says "out of memory" where a library ends the process with no word, as Saxon does."""

import os
import signal
import sys

MESSAGE = "out of memory; each file is wholly old or wholly new"
_OUR_STATUSES = (0, 1, 2, 130)


def is_limited() -> bool:
    """By `ulimit -d`. With no limit, the system kills the process and the shell says so."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_DATA)[0] != resource.RLIM_INFINITY


def go_on_in_a_child() -> None:
    """Returns in the child alone. The parent stays small, waits, and names the cause of a crash."""
    if sys.platform == "win32" or not (child := os.fork()):
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal sends it to the child too
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: os.kill(child, received))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status in (-signal.SIGTERM, -signal.SIGHUP, -signal.SIGINT):
        os._exit(128 - status)
    if status not in _OUR_STATUSES:
        os.write(2, f"error: {MESSAGE}\n".encode())
    os._exit(status if status in _OUR_STATUSES else 1)
