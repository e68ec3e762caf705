"""The one exception that refcrf raises for bad input."""

from os import PathLike


class RefcrfError(Exception):
    """A fault in a file or an option. The message names the file and line where there is one."""


def located(file: str | PathLike[str], line: int | None, cause: str) -> str:
    return f"{file}:{line}: {cause}" if line else f"{file}: {cause}"
