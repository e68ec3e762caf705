"""Which TEI files some paths stand for, and where the result for each goes."""

# os.path says no to a path that cannot be examined, where pathlib raises. Reading tells why.
# ruff: noqa: PTH112, PTH113, PTH114

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source

_SUFFIXES = (".xml", ".tei")


class Task(NamedTuple):
    source: Path
    target: Path
    error: str = ""
    """Why the source, which is then a folder, cannot be listed."""


def tasks(sources: Sequence[Path], output: Path | None = None) -> Iterator[Task]:
    """A lone folder's content goes into `output`; otherwise each source keeps its name there."""
    lone_folder = len(sources) == 1 and os.path.isdir(sources[0])
    if output:
        for name, count in Counter(_name(source) for source in sources).items():
            if count > 1:
                raise RefcrfError(
                    located(output, None, f"{count} inputs would be written as {name}")
                )
    for source in sources:
        target = source if output is None else output if lone_folder else output / _name(source)
        if not os.path.isdir(source):
            yield Task(source, target)
            continue
        for path, error in _walk(source, output and _real(output)):
            yield Task(path, target / path.relative_to(source), error)


def check_targets(
    sources: Sequence[Path], output: Path, result_for: Callable[[Path], bytes]
) -> None:
    """Refuse to put one file's result in the place of another file among the sources.

    Only a file that holds this very result, from an earlier run, has nothing to lose.
    """
    linked = (task.source for task in tasks(sources, output) if os.path.islink(task.source))
    inputs = {*map(_real, sources), *map(_real, linked)}
    for source, target, error in tasks(sources, output):
        if error or not os.path.isfile(target) or (real := _real(target)) == _real(source):
            continue
        if not inputs.isdisjoint([real, *real.parents]) and not _holds(target, source, result_for):
            cause = f"this input would be overwritten with the result for {source}"
            raise RefcrfError(located(target, None, f"{cause}; give an -o outside the inputs"))


def _holds(target: Path, source: Path, result_for: Callable[[Path], bytes]) -> bool:
    try:
        result = result_for(source)
    except RefcrfError:
        return True  # nothing will be written, and the fault is reported in its turn
    return read_source(target)[1] == result


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _name(source: Path) -> str:
    return _real(source).name if os.path.isdir(source) else source.name


def _walk(folder: Path, output: Path | None) -> Iterator[tuple[Path, str]]:
    """Each TEI file, and each folder that cannot be listed, with the reason."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(
                (entry.is_dir(follow_symlinks=False), entry.name)
                for entry in listing
                if not entry.name.startswith(".")
            )
    except OSError as error:
        yield folder, located(folder, None, f"cannot read the folder: {error.strerror}")
        return
    for is_folder, name in entries:
        if is_folder and _real(folder / name) != output:
            yield from _walk(folder / name, output)
        elif not is_folder and name.lower().endswith(_SUFFIXES):
            yield folder / name, ""
