"""Reading files, and writing them whole or not at all."""

import logging
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from refcrf.errors import RefcrfError, located

StrPath = str | os.PathLike[str]
Source = StrPath | bytes
"""A file's path, or its content."""

UNNAMED = "<input>"

log = logging.getLogger("refcrf")


def as_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """A path is itself iterable, and must not be taken letter by letter."""
    return [sources] if isinstance(sources, str | bytes | os.PathLike) else list(sources)


def read_source(source: Source) -> tuple[str, bytes]:
    """The name to use in messages, and the content."""
    if isinstance(source, bytes):
        return UNNAMED, source
    try:
        return os.fspath(source), Path(source).read_bytes()
    except OSError as error:
        raise RefcrfError(located(source, None, f"cannot read: {error.strerror}")) from error


def decode_text(name: str, data: bytes) -> str:
    """Text as Notepad and Word save it: Unicode, or else Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import, and XML does without it

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if data and not str(decoded.original_encoding).startswith("utf"):
        log.warning(located(name, None, f"not Unicode; read as {decoded.original_encoding}"))
    return decoded.unicode_markup or ""


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefcrfError(
            located(path, None, f"cannot make the folder: {error.strerror}")
        ) from error


def write_atomically(path: StrPath, data: bytes, permissions_of: StrPath | None = None) -> None:
    """Replace a file in one step. It keeps its permissions; a new one may take another file's."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data, permissions_of)
    except OSError as error:
        raise RefcrfError(located(path, None, f"cannot write: {error.strerror}")) from error


def _replace(target: Path, data: bytes, permissions_of: StrPath | None) -> None:
    temporary = target.with_name(f".refcrf-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if model := (target if target.exists() else permissions_of):
                shutil.copymode(model, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
