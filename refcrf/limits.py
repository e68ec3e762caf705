"""The limit on the length of one reference or note."""

from refcrf.errors import RefcrfError, located

MAX_LENGTH = 50_000


def check_length(file: str, line: int | None, characters: int) -> None:
    if characters > MAX_LENGTH:
        cause = f"one reference or note has {characters:,} characters; the limit is {MAX_LENGTH:,}"
        raise RefcrfError(located(file, line, cause))
