"""Keeps requests within the limits that the service states in its replies."""

import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

MOST_AT_ONCE = 3
_LONGEST_WAIT = 60
# Requests that leave evenly spaced may still arrive closer together.
_MARGIN = 1.1


class Pace:
    """Searches and single records have rates of their own. Until a reply says more, it is slow."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._gaps: dict[str, float] = {}
        self._starts: dict[str, float] = {}
        self._at_once, self._running, self._paused_until = 1, 0, 0.0

    @contextmanager
    def turn(self, route: str) -> Iterator[None]:
        with self._changed:
            while (wait := self._wait(route)) > 0 or self._running >= self._at_once:
                self._changed.wait(wait if wait > 0 else None)
            self._running += 1
            self._starts[route] = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()

    def follow(self, route: str, headers: Mapping[str, str]) -> None:
        limit, interval, at_once = (
            number_in(headers.get(f"x-{name}", ""))
            for name in ("rate-limit-limit", "rate-limit-interval", "concurrency-limit")
        )
        with self._changed:
            if limit:
                self._gaps[route] = min(_MARGIN * (interval or 1) / limit, _LONGEST_WAIT)
            self._at_once = min(at_once or self._at_once, MOST_AT_ONCE)

    def pause(self, seconds: float) -> None:
        """For all requests, since the limits are those of the machine."""
        with self._changed:
            until = time.monotonic() + min(seconds, _LONGEST_WAIT)
            self._paused_until, self._at_once = max(self._paused_until, until), 1

    def _wait(self, route: str) -> float:
        due = self._starts[route] + self._gaps.get(route, _MARGIN) if route in self._starts else 0
        return max(due, self._paused_until) - time.monotonic()


def number_in(header: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,9})s?\s*", header)
    return int(found[1]) if found else 0
