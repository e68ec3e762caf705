"""Annotates many files and folders, on several cores. One bad file does not stop the rest."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, as_completed, wait
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import NamedTuple, Unpack

from refcrf.errors import RefcrfError, located
from refcrf.files import StrPath, as_sources, make_folder, read_source, write_atomically
from refcrf.jobs.annotation import Annotator, Options
from refcrf.progress import Progress, silent
from refcrf.tagging.model import Model
from refcrf.tei import saxon

_SUFFIXES = (".xml", ".tei")
_WAITING_PER_WORKER = 4


class Task(NamedTuple):
    source: Path
    target: Path


class Outcome(NamedTuple):
    file: Path
    counts: Counter[str]
    error: str = ""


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
    # Walking twice keeps the list of files out of memory.
    if not (total := sum(1 for _ in _tasks(paths, folder))):
        raise RefcrfError(f"no *.xml or *.tei file found in {', '.join(map(str, paths))}")
    if folder:
        make_folder(folder)
    workers = min(jobs or _cores(), total)
    progress("Annotating", 0, total)
    for done, outcome in enumerate(_outcomes(annotator, _tasks(paths, folder), workers), 1):
        progress("Annotating", done, total)
        yield outcome


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _tasks(sources: Sequence[Path], output: Path | None) -> Iterator[Task]:
    """A lone folder's content goes into `output`; otherwise each source keeps its name there."""
    lone_folder = len(sources) == 1 and sources[0].is_dir()
    if output:
        for name, count in Counter(_name(source) for source in sources).items():
            if count > 1:
                raise RefcrfError(
                    located(output, None, f"{count} inputs would be written as {name}")
                )
    for source in sources:
        target = source if output is None else output if lone_folder else output / _name(source)
        if not source.is_dir():
            yield Task(source, target)
            continue
        for file in _tei_files(source, output and output.resolve()):
            yield Task(file, target / file.relative_to(source))


def _name(source: Path) -> str:
    return source.resolve().name if source.is_dir() else source.name


def _tei_files(root: Path, output: Path | None) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        raise RefcrfError(located(error.filename, None, f"cannot read: {error.strerror}"))

    for folder, subfolders, files in os.walk(root, onerror=unreadable):
        subfolders[:] = sorted(
            name for name in subfolders if name[0] != "." and Path(folder, name).resolve() != output
        )
        for name in sorted(files):
            if name[0] != "." and name.lower().endswith(_SUFFIXES):
                yield Path(folder, name)


def _outcomes(annotator: Annotator, tasks: Iterator[Task], jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from (_annotate(annotator, task) for task in tasks)
        return
    # A forked copy of a running Saxon crashes after some dozens of documents.
    context = multiprocessing.get_context("spawn" if saxon.is_running() else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(annotator,))
    running: set[Future[Outcome]] = set()
    try:
        for task in tasks:
            running.add(pool.submit(_annotate_in_worker, task))
            if len(running) >= jobs * _WAITING_PER_WORKER:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in as_completed(running))
    except BrokenProcessPool as error:
        raise RefcrfError("a worker was killed; each file is wholly old or wholly new") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _annotate(annotator: Annotator, task: Task) -> Outcome:
    try:
        name, data = read_source(task.source)
        annotation = annotator.annotate(name, data)
        if annotation.data != data or task.target != task.source:
            make_folder(task.target.parent)
            write_atomically(task.target, annotation.data, permissions_of=task.source)
    except RefcrfError as error:
        return Outcome(task.source, Counter(), str(error))
    return Outcome(task.source, annotation.counts)


_worker_annotator: Annotator


def _start_worker(annotator: Annotator) -> None:
    global _worker_annotator
    _worker_annotator = annotator
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent lets each file in hand finish
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _annotate_in_worker(task: Task) -> Outcome:
    return _annotate(_worker_annotator, task)
