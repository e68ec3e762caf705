"""Shares the batches of one large document among several cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from refcrf.core.errors import RefcrfError
from refcrf.core.files import discard_unfinished

Item = TypeVar("Item")
Result = TypeVar("Result")
KILLED = "a worker was killed, perhaps for lack of memory; each file is wholly old or wholly new"

_inherited: tuple[Callable[[Any], Any], Sequence[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def mapped(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    """As `map`. Workers are forked, so they share the document; `work` must not call Saxon."""
    jobs = min(jobs, len(items))
    if jobs < 2 or sys.platform != "linux":
        yield from map(work, items)
        return
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(jobs, context, initializer=_inherit, initargs=(work, items))
    try:
        yield from pool.map(_work_on, range(len(items)))
    except BrokenProcessPool as error:
        raise RefcrfError(KILLED) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _inherit(work: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _inherited
    _inherited = work, items
    follow_parent()


def _work_on(at: int) -> Any:
    work, items = _inherited
    return work(items[at])


def follow_parent() -> None:
    """A worker ends with its parent, and leaves Ctrl-C to it, so the work in hand can finish."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _leave(*_: object) -> None:
    discard_unfinished()
    os._exit(1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # the thread that writes must be the one to leave
