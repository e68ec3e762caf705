"""Reading files, and writing them whole or not at all."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from refcrf.core.errors import RefcrfError, located

StrPath = str | os.PathLike[str]
Source = StrPath | bytes
"""A file's path, or its content."""

UNNAMED = "<input>"
NOT_PLAIN_TEXT = "not plain text; save it as plain text in UTF-8"

_unfinished: set[Path] = set()


def is_docx(file: str) -> bool:
    return file.lower().endswith(".docx")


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
    import chardet  # slow to import, and XML does without it

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RefcrfError(located(name, line, NOT_PLAIN_TEXT)) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefcrfError(
            located(path, None, f"cannot make the folder: {error.strerror}")
        ) from error


def check_writable(path: StrPath) -> None:
    """Replacing a file takes only the right to write in its folder, so its own is checked here."""
    target = Path(path)
    try:
        mode = target.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise RefcrfError(located(path, None, f"cannot write: {error.strerror}")) from error
    if stat.S_ISREG(mode) and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise RefcrfError(located(path, None, "cannot write: the file is read-only"))


def write_atomically(path: StrPath, data: bytes, permissions_of: StrPath | None = None) -> None:
    """Replace a file in one step, unless it is read-only.

    It keeps its owner and permissions. A new one may take the permissions of another file.
    """
    check_writable(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data, permissions_of)
    except OSError as error:
        raise RefcrfError(located(path, None, f"cannot write: {error.strerror}")) from error


def discard_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for temporary in list(_unfinished):
        temporary.unlink(missing_ok=True)


def _replace(target: Path, data: bytes, permissions_of: StrPath | None) -> None:
    temporary = target.with_name(f".refcrf-{os.urandom(6).hex()}.tmp")
    _unfinished.add(temporary)
    try:
        with temporary.open("xb") as stream:
            is_replaced = not target.exists() or (
                target.stat().st_nlink == 1 and _give_owner(temporary, target)
            )
            if target.exists():
                shutil.copymode(target, temporary)
            elif permissions_of:
                mode = stat.S_IMODE(Path(permissions_of).stat().st_mode)
                temporary.chmod(mode | stat.S_IWUSR)  # the next run may replace its own output
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if is_replaced:
            temporary.replace(target)
        else:
            _overwrite(target, data)  # after a power cut, the temporary file has it whole
    finally:
        temporary.unlink(missing_ok=True)
        _unfinished.discard(temporary)


def _give_owner(new: Path, old: Path) -> bool:
    has, wanted = new.stat(), old.stat()
    if sys.platform != "win32" and (has.st_uid, has.st_gid) != (wanted.st_uid, wanted.st_gid):
        try:
            os.chown(new, wanted.st_uid, wanted.st_gid)
        except PermissionError:
            return False
    return True


def _overwrite(target: Path, data: bytes) -> None:
    """Fills a file anew. Replacing it would part its hard links, or take it from its owner.

    It grows first, so that a full disk is met while it can still be cut back to what it was.
    """
    with target.open("r+b") as stream:
        size = stream.seek(0, os.SEEK_END)
        try:
            with target.open("ab") as tail:
                tail.write(data[size:])
        except BaseException:
            stream.truncate(size)
            raise
        stream.seek(0)
        stream.write(data[:size])
        stream.truncate(len(data))
        os.fsync(stream.fileno())
