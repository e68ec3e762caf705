"""Takes requests in within limits, and gives answers that no browser will run."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl

from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request
from starlette.responses import Response

from refcrf.core.errors import RefcrfError
from refcrf.core.files import UNNAMED

MAX_BODY = 10_000_000
MAX_REFERENCES = 20_000
SECONDS_OF_SILENCE = 10
URL_ENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"

_FULL_BODIES_HELD = 16
_MAX_FIELDS = MAX_REFERENCES + 100
_BYTES_AT_ONCE = 1 << 16
_HEADERS = {"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "sandbox"}


def answer(content: str | bytes, media_type: str = "text/plain", status: int = 200) -> Response:
    """Text is UTF-8. Bytes are XML, which declares its own encoding."""
    if isinstance(content, str):
        content, media_type = content.encode(errors="replace"), f"{media_type}; charset=utf-8"
    return Response(content, status, _HEADERS, media_type)


def without_name(message: str) -> str:
    return re.sub(
        rf"^{UNNAMED}:(?:(\d+):)? ", lambda at: f"line {at[1]}: " if at[1] else "", message
    )


async def refusal(_: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return answer(f"{without_name(str(error))}\n", status=400)
    response = answer(f"{error.detail}\n", status=error.status_code)
    response.headers.update(error.headers or {})
    return response


def busy() -> HTTPException:
    return HTTPException(503, "the service is busy; try again", {"Retry-After": "1"})


def too_many() -> HTTPException:
    return HTTPException(413, f"a request may hold at most {MAX_REFERENCES:,} references")


class Intake:
    """Bodies are read on the event loop, so that a slow client takes no one's turn."""

    def __init__(self, max_body: int) -> None:
        self.max_body, self.held = max_body, 0

    @asynccontextmanager
    async def body(self, request: Request) -> AsyncIterator[bytes]:
        """It counts against what all requests together may hold, until the block ends."""
        declared = request.headers.get("content-length", "")
        self._check_size(int(declared) if declared.isdecimal() else 0)
        if request.headers.get("content-encoding", "identity") != "identity":
            raise HTTPException(415, "send the body without compression")
        chunks, size = [], 0
        try:
            async with asyncio.timeout(SECONDS_OF_SILENCE) as limit:
                async for chunk in request.stream():
                    chunks.append(chunk)
                    size, self.held = size + len(chunk), self.held + len(chunk)
                    self._check_size(size)
                    if self.held > _FULL_BODIES_HELD * max(self.max_body, MAX_BODY):
                        raise busy()
                    limit.reschedule(asyncio.get_running_loop().time() + SECONDS_OF_SILENCE)
            chunks = [b"".join(chunks)]
            yield chunks[0]
        except TimeoutError as error:
            cause = f"no byte of the body came for {SECONDS_OF_SILENCE} seconds"
            raise HTTPException(408, cause, {"Connection": "close"}) from error
        finally:
            self.held -= size

    def _check_size(self, size: int) -> None:
        if size > self.max_body:
            raise HTTPException(
                413, f"the body is larger than the limit of {self.max_body:,} bytes"
            )


def content_type(request: Request) -> tuple[str, str | None]:
    """The media type and its charset."""
    media_type, parameters = parse_options_header(request.headers.get("content-type"))
    return media_type.decode("latin-1").lower(), parameters.get(b"charset", b"").decode(
        "latin-1"
    ) or None


def decoded(data: bytes, charset: str | None) -> str:
    try:
        return data.decode(charset or "utf-8-sig")
    except LookupError as error:
        raise RefcrfError(f"cannot read the charset {charset}") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise RefcrfError(f"line {line}: a character that is not {charset or 'UTF-8'}") from error


async def multipart(request: Request, body: bytes) -> list[tuple[str, str | bytes]]:
    """Each field's name, with its text or an uploaded file's bytes."""

    async def pieces() -> AsyncGenerator[bytes, None]:
        for start in range(0, len(body), _BYTES_AT_ONCE):
            yield body[start : start + _BYTES_AT_ONCE]
            await asyncio.sleep(0)  # other requests go on meanwhile

    parser = MultiPartParser(
        request.headers, pieces(), max_fields=_MAX_FIELDS, max_part_size=len(body)
    )
    parser.spool_max_size = len(body) + 1
    try:
        parts = (await parser.parse()).multi_items()
    except MultiPartException as error:
        if error.message.startswith("Too many fields"):
            raise too_many() from error
        raise RefcrfError(f"not a well-formed multipart form: {error.message}") from error
    return [(name, part if isinstance(part, str) else await part.read()) for name, part in parts]


async def form(request: Request, body: bytes) -> Mapping[str, list[str]]:
    """The values of each field, from the query and the body."""
    media_type, charset = content_type(request)
    if media_type == MULTIPART:
        parts = await multipart(request, body)
        pairs = [(name, v if isinstance(v, str) else decoded(v, None)) for name, v in parts]
    elif media_type not in (URL_ENCODED, ""):
        raise RefcrfError(f"send a form, as {URL_ENCODED} or {MULTIPART}")
    elif len(body) < _BYTES_AT_ONCE:
        pairs = _url_decoded(body, charset)
    else:
        pairs = await run_in_threadpool(_url_decoded, body, charset)
    fields: dict[str, list[str]] = {}
    for name, value in [*request.query_params.multi_items(), *pairs]:
        fields.setdefault(name, []).append(value)
    return fields


def _url_decoded(body: bytes, charset: str | None) -> list[tuple[str, str]]:
    """Starlette would misread the accents that `curl -d` sends as they are."""
    if body.count(b"&") > _MAX_FIELDS:
        raise too_many()
    text = decoded(body, charset)
    try:
        return parse_qsl(text, keep_blank_values=True, encoding=charset or "utf-8", errors="strict")
    except UnicodeError as error:
        raise RefcrfError(f"the form has a character that is not {charset or 'UTF-8'}") from error
