"""Which TEI files some paths stand for, and where the result for each goes."""

# os.path says no to a path that cannot be examined, where pathlib raises. Reading tells why.
# ruff: noqa: PTH112

import logging
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located

log = logging.getLogger("refcrf")

_SUFFIXES = (".xml", ".tei", ".nxml")


class Task(NamedTuple):
    source: Path
    target: Path
    error: str = ""
    """Why the source, which is then a folder, cannot be listed."""


def tasks(
    sources: Sequence[Path], output: Path | None = None, *, word: bool = False
) -> Iterator[Task]:
    """A lone folder's content goes into `output`; otherwise each source keeps its name there.

    With `word` or an `output`, a folder's Word files count too. The result of one is NAME.xml.
    """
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
            yield Task(source, _as_xml(target) if output else target)
            continue
        for path, error in _walk(source, output and _real(output), word or bool(output)):
            yield Task(path, _as_xml(target / path.relative_to(source)), error)


def files_at(path: Path, *, word: bool = False) -> list[Path]:
    """The file, or those in the folder. A part that cannot be listed is an error."""
    found = list(tasks([path], word=word))
    if error := next((task.error for task in found if task.error), ""):
        raise RefcrfError(error)
    return [task.source for task in found]


def _as_xml(target: Path) -> Path:
    return target.with_suffix(".xml") if target.suffix.lower() == ".docx" else target


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _name(source: Path) -> str:
    return _real(source).name if os.path.isdir(source) else source.name


def _walk(folder: Path, output: Path | None, word: bool) -> Iterator[tuple[Path, str]]:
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
    names = {name.lower() for _, name in entries}
    for is_folder, name in entries:
        if is_folder and _real(folder / name) != output:
            yield from _walk(folder / name, output, word)
        elif not is_folder and name.lower().endswith(_SUFFIXES):
            yield folder / name, ""
        # "~$" marks Word's lock on an open file.
        elif word and not is_folder and name.lower().endswith(".docx") and name[:2] != "~$":
            if f"{name[:-5].lower()}.xml" in names:
                log.info(located(folder / name, None, "passed over for the XML of the same name"))
            else:
                yield folder / name, ""
