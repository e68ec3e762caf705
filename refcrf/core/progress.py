"""How long jobs tell their caller where they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a task's name, the steps done and the steps in all."""


def silent(_task: str, _done: int, _total: int) -> None:
    return
