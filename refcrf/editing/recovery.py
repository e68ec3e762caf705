"""A copy of unsaved work, which outlasts the process.

Each sitting has a folder for each file that it changes: the file as it was opened, and each
changed block under its number. So a correction costs one small write.
"""

import hashlib
import logging
import os
import secrets
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source, write_atomically

log = logging.getLogger("refcrf")

_BASE = "base"


class LeftWork(NamedTuple):
    """What an earlier sitting did not save."""

    folder: Path

    @property
    def time(self) -> float:
        return self.folder.stat().st_mtime

    @property
    def numbers(self) -> list[int]:
        return sorted(int(file.name) for file in self.folder.glob("[0-9]*"))

    def base(self) -> bytes:
        return read_source(self.folder / _BASE)[1]

    def blocks(self) -> dict[int, bytes]:
        return {number: read_source(self.folder / str(number))[1] for number in self.numbers}

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class Recovery:
    def __init__(self, path: Path) -> None:
        key = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]
        self.pattern = f"{key}-*/{_BASE}"
        self.folder = user_state_path("refcrf") / "unsaved" / f"{key}-{secrets.token_hex(6)}"
        self.written: Mapping[int, bytes] = {}
        self.has_failed = False

    def left(self) -> LeftWork | None:
        """The latest, if several sittings left some."""
        try:
            found = [LeftWork(base.parent) for base in self.folder.parent.glob(self.pattern)]
            others = (work for work in found if work.folder != self.folder and work.numbers)
            return max(others, key=lambda work: work.time, default=None)
        except OSError:
            return None

    def keep(self, base: Callable[[], bytes], work: Mapping[int, bytes]) -> None:
        """Editing goes on where no copy can be kept."""
        if not work:
            return self.discard()
        try:
            self._write(base, work)
            self.has_failed = False
        except (OSError, RefcrfError) as error:
            if not self.has_failed:
                log.warning(located(self.folder, None, f"no copy of unsaved work is kept: {error}"))
            self.has_failed = True

    def discard(self) -> None:
        if self.written:
            LeftWork(self.folder).discard()
        self.written = {}

    def _write(self, base: Callable[[], bytes], work: Mapping[int, bytes]) -> None:
        if not (self.folder / _BASE).exists():
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self.folder / _BASE, base())
            self.written = {}
        for number, data in work.items():
            if self.written.get(number) != data:
                write_atomically(self.folder / str(number), data)
        for number in self.written.keys() - work.keys():
            (self.folder / str(number)).unlink(missing_ok=True)
        self.written = work
