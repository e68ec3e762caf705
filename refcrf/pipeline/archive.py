"""Annotates many files and folders, on several cores. One bad file does not stop the rest."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, as_completed, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain
from logging.handlers import QueueHandler
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple, Unpack

from refcrf.core.errors import RefcrfError
from refcrf.core.files import (
    StrPath,
    as_sources,
    discard_unfinished,
    make_folder,
    read_source,
    write_atomically,
)
from refcrf.core.progress import Progress, silent
from refcrf.documents import saxon
from refcrf.documents.folders import Task, check_targets, tasks
from refcrf.pipeline.annotation import Annotator, Options
from refcrf.tagging.model import Model

if TYPE_CHECKING:
    from refcrf.works.linking.report import LinkReport

log = logging.getLogger("refcrf")

_WAITING_PER_WORKER = 4


class Outcome(NamedTuple):
    file: Path
    counts: Counter[str]
    error: str = ""
    links: "LinkReport | None" = None


Report = tuple[Outcome, list[logging.LogRecord]]
"""What a worker sends back: it has no log of its own."""


def annotate_files(
    sources: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    in_place: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    model: Model | StrPath | None = None,
    **options: Unpack[Options],
) -> Iterator[Outcome]:
    """Annotate files and folders into the folder `output`, or in place, as the result is read."""
    if in_place == (output is not None):
        raise RefcrfError("give either an output folder or in_place=True")
    annotator = Annotator(model, **options)
    paths = [Path(os.fsdecode(source)) for source in as_sources(sources)]
    folder = None if output is None else Path(output)
    saxon.check_address_space()
    # Walking again and again keeps the list of files out of memory.
    if not (total := sum(1 for _ in tasks(paths, folder))):
        raise RefcrfError(f"no *.xml or *.tei file found in {', '.join(map(str, paths))}")
    further = annotator.linker.place_bibliography(paths, folder) if annotator.linker else []
    total += len(further)
    if folder:
        check_targets(paths, folder, lambda file: annotator.annotate(*read_source(file)).data)
        make_folder(folder)
    workers = min(jobs or _cores(), total)
    progress("Annotating", 0, total)
    waiting = chain(further, tasks(paths, folder))
    for done, outcome in enumerate(_outcomes(annotator, waiting, workers), 1):
        progress("Annotating", done, total)
        yield outcome


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _outcomes(annotator: Annotator, waiting: Iterator[Task], jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from (_annotate(annotator, task) for task in waiting)
        return
    # A forked copy of a running Saxon crashes after some dozens of documents.
    context = multiprocessing.get_context("spawn" if saxon.is_running() else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(annotator,))
    running: set[Future[Report]] = set()
    try:
        for task in waiting:
            with _interrupts_held():  # a worker that starts now does not ignore them yet
                running.add(pool.submit(_annotate_in_worker, task))
            if len(running) >= jobs * _WAITING_PER_WORKER:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (_logged(*future.result()) for future in done)
        yield from (_logged(*future.result()) for future in as_completed(running))
    except BrokenProcessPool as error:
        raise RefcrfError("a worker was killed; each file is wholly old or wholly new") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _logged(outcome: Outcome, records: list[logging.LogRecord]) -> Outcome:
    for record in records:
        if log.isEnabledFor(record.levelno):
            log.handle(record)
    return outcome


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _annotate(annotator: Annotator, task: Task) -> Outcome:
    if task.error:
        return Outcome(task.source, Counter(), task.error)
    try:
        name, data = read_source(task.source)
        annotation = annotator.annotate(name, data, target=task.target)
        if annotation.data != data or task.target != task.source:
            make_folder(task.target.parent)
            write_atomically(task.target, annotation.data, permissions_of=task.source)
    except RefcrfError as error:
        return Outcome(task.source, Counter(), str(error))
    return Outcome(task.source, annotation.counts, links=annotation.links)


_worker_annotator: Annotator
_worker_log = SimpleQueue[logging.LogRecord]()


def _start_worker(annotator: Annotator) -> None:
    global _worker_annotator
    _worker_annotator = annotator
    log.handlers, log.propagate = [QueueHandler(_worker_log)], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent lets each file in hand finish
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _leave(*_: object) -> None:
    discard_unfinished()
    os._exit(1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # the thread that writes must be the one to leave


def _annotate_in_worker(task: Task) -> Report:
    outcome = _annotate(_worker_annotator, task)
    return outcome, [_worker_log.get() for _ in range(_worker_log.qsize())]
