"""What a job logs about a client's text goes into the headers of its answer."""

import logging
from contextvars import ContextVar
from urllib.parse import quote

from starlette.responses import Response

from refcrf.web.service import messages
from refcrf.web.service.queues import LongJob

log = logging.getLogger("refcrf")

HEADERS = ("Refcrf-Note", "Refcrf-Warning")
_MESSAGES_SENT, _LONGEST_MESSAGE = 12, 200

_said: ContextVar[list[logging.LogRecord] | None] = ContextVar("said", default=None)


def _is_wanted(level: int) -> bool:
    """A client gets its messages, however quiet the server's own log is."""
    return _said.get() is not None or logging.Logger.isEnabledFor(log, level)


def _divert(record: logging.LogRecord) -> bool:
    """What is said about a client's text belongs in its answer, not in the server's log."""
    if (said := _said.get()) is not None:
        said.append(record)
    return said is None


def divert_messages() -> None:
    log.addFilter(_divert)
    vars(log)["isEnabledFor"] = _is_wanted


def with_messages(job: LongJob) -> Response:
    """Warnings come first. Proxies refuse long headers, so only the first few are sent."""
    said: list[logging.LogRecord] = []
    token = _said.set(said)
    try:
        response = job()
    finally:
        _said.reset(token)
    said.sort(key=lambda record: -record.levelno)
    for record in said[:_MESSAGES_SENT]:
        text = messages.without_name(record.getMessage())[:_LONGEST_MESSAGE]
        shown = quote(text, safe=" ,;:()<>", errors="replace").strip()
        response.headers.append(HEADERS[record.levelno >= logging.WARNING], shown)
    if unsent := said[_MESSAGES_SENT:]:
        response.headers.append(HEADERS[0], f"{len(unsent)} more messages are not sent")
    return response
