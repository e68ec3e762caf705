"""Annotates many files and folders, on several cores. One bad file does not stop the rest."""

import logging
import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, as_completed, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain
from logging.handlers import QueueHandler
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple, Unpack

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import (
    StrPath,
    as_sources,
    make_folder,
    read_source,
    write_atomically,
)
from refcrf.core.progress import Progress, silent
from refcrf.documents import saxon
from refcrf.documents.files.folders import Task, tasks
from refcrf.documents.files.plan import XML, Output, check_plan, have_most_words_alike, identity
from refcrf.documents.files.sources import is_word
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.options import Annotating, Options, files_named, with_defaults
from refcrf.pipeline.stages import Pipeline
from refcrf.pipeline.workers import KILLED, cores, follow_parent
from refcrf.tagging.model import Model

if TYPE_CHECKING:
    from refcrf.works.report import LinkReport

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
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    model: Model | StrPath | None = None,
    **options: Unpack[Annotating],
) -> Iterator[Outcome]:
    """Annotate files and folders into the folder `output`, or in place, as the result is read."""
    if in_place == (output is not None):
        raise RefcrfError("give either an output folder or in_place=True")
    archive = Archive(sources, output, model, with_defaults(Annotating, options), jobs)
    check_plan(archive.inputs, archive.outputs(), overwrite=overwrite)
    yield from archive.annotate(progress)


class Archive:
    """The files of one run. With no `output` folder, they are annotated in place."""

    def __init__(
        self,
        sources: StrPath | Iterable[StrPath],
        output: StrPath | None,
        model: Model | StrPath | None,
        options: Options,
        jobs: int | None,
    ) -> None:
        self.paths = [Path(os.fsdecode(source)) for source in as_sources(sources)]
        self.folder, self.jobs = None if output is None else Path(output), jobs or cores()
        found = list(tasks(self.paths, self.folder))
        if not found:
            names = ", ".join(map(str, self.paths))
            raise RefcrfError(f"no *.xml or *.tei file found in {names}")
        if not self.folder:  # a file with two names is written once
            found = list({identity(task.source): task for task in reversed(found)}.values())[::-1]
        self.pipeline = Pipeline(model, options, self.jobs if len(found) == 1 else 1)
        saxon.check_address_space()
        if self.pipeline.linker and (libraries := self.pipeline.linker.libraries):
            found += libraries.place(self.paths, self.folder)
        if self.pipeline.lookup:  # Crossref's limits hold for the machine, so one process asks
            self.jobs = 1
        # Other files will point to these, so they are written first.
        shared = set(map(identity, files_named({"bibliography": options["bibliography"]})))
        self.first = [task for task in found if identity(task.source) in shared]
        self.first += self.pipeline.linker.read_ahead(found) if self.pipeline.linker else ()
        self.rest = [task for task in found if task not in self.first]
        self.inputs = [*(task.source for task in found), *files_named({"model": model, **options})]

    def outputs(self) -> Iterator[Output]:
        for task in (*self.first, *self.rest):
            if not task.error:
                self._check_is_no_source(task)
                in_place = None if self.folder else task.source
                yield Output(task.target, XML, partial(self._result, task), in_place)

    def annotate(self, progress: Progress) -> Iterator[Outcome]:
        if self.folder:
            make_folder(self.folder)
        total = len(self.first) + len(self.rest)
        progress("Annotating", 0, total)
        others = _outcomes(self.pipeline, self.rest, min(self.jobs, len(self.rest)), progress)
        for done, outcome in enumerate(chain(map(self._needed, self.first), others), 1):
            progress("Annotating", done, total)
            yield outcome

    def _needed(self, task: Task) -> Outcome:
        if (outcome := _annotate(self.pipeline, task)).error:
            raise RefcrfError(
                f"{outcome.error}; links to it would lead nowhere, so none is written"
            )
        return outcome

    def _result(self, task: Task) -> bytes:
        return self.pipeline.annotate(*read_source(task.source), task.target).data

    def _check_is_no_source(self, task: Task) -> None:
        """An output folder inside an input is not read. Only earlier results there may go."""
        if not (self.folder and os.path.isfile(task.target)):  # noqa: PTH113
            return
        around = set(map(identity, task.target.resolve().parents))
        if around.isdisjoint(map(identity, self.paths)) or task.target.samefile(task.source):
            return
        try:
            (name, old), source = read_source(task.target), read_source(task.source)[1]
            counts = Counter[str]()
            Annotator(self.pipeline.annotator.model).labelled(name, old, counts)
        except RefcrfError:
            return  # the fault is reported in its turn
        is_labelled = not counts["labelled"]
        if is_word(os.fspath(task.source), source) and is_labelled:
            return
        if not (is_labelled and (source == old or have_most_words_alike(source, old))):
            cause = f"this input would be overwritten with the result for {task.source}"
            raise RefcrfError(located(name, None, f"{cause}; give an -o outside the inputs"))


def _outcomes(
    pipeline: Pipeline, waiting: list[Task], jobs: int, progress: Progress
) -> Iterator[Outcome]:
    if jobs < 2:
        yield from (_annotate(pipeline, task, progress) for task in waiting)
        return
    # A forked copy of a running Saxon crashes after some dozens of documents.
    context = multiprocessing.get_context("spawn" if saxon.is_running() else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(pipeline,))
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
        raise RefcrfError(KILLED) from error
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


def _annotate(pipeline: Pipeline, task: Task, progress: Progress = silent) -> Outcome:
    if task.error:
        return Outcome(task.source, Counter(), task.error)
    try:
        name, data = read_source(task.source)
        if is_word(name, data) and task.target == task.source:
            cause = "a Word file is never changed; give -o for its TEI"
            raise RefcrfError(located(name, None, cause))
        annotation = pipeline.annotate(name, data, task.target, progress)
        if annotation.data != data or task.target != task.source:
            make_folder(task.target.parent)
            write_atomically(task.target, annotation.data, permissions_of=task.source)
    except RefcrfError as error:
        return Outcome(task.source, Counter(), str(error))
    return Outcome(task.source, annotation.counts, links=annotation.links)


_worker_pipeline: Pipeline
_worker_log = SimpleQueue[logging.LogRecord]()


def _start_worker(pipeline: Pipeline) -> None:
    global _worker_pipeline
    _worker_pipeline = pipeline
    log.handlers, log.propagate = [QueueHandler(_worker_log)], False
    log.setLevel(logging.INFO)
    follow_parent()


def _annotate_in_worker(task: Task) -> Report:
    outcome = _annotate(_worker_pipeline, task)
    return outcome, [_worker_log.get() for _ in range(_worker_log.qsize())]
