"""POST /annotate and POST /parse, which answer as the commands do."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import refcrf
from refcrf.core.errors import RefcrfError
from refcrf.core.files import UNNAMED
from refcrf.documents.document import read_document
from refcrf.documents.files.sources import is_word, opens_as_xml
from refcrf.documents.selection import wrapped
from refcrf.export import MEDIA_TYPES
from refcrf.pipeline.options import LookingUp, Serving, declared
from refcrf.pipeline.summary import log_summary
from refcrf.tagging.model import Model
from refcrf.web.service import messages
from refcrf.web.service.message_headers import with_messages
from refcrf.web.service.messages import MAX_REFERENCES, Intake, answer, too_many
from refcrf.web.service.options import settings
from refcrf.web.service.queues import LongJob, Queue

_BIBL = re.compile(rb"<(?:\w+:)?(?:bibl(?:Struct)?|(?:mixed-|element-|nlm-)?citation)[\s/>]")
_FILLED_LINE = re.compile(rb"\S[^\r\n]*")


class Documents:
    def __init__(
        self, model: Model, served: Serving, intake: Intake, queue: Queue[LongJob]
    ) -> None:
        self.model, self.served, self.intake, self.queue = model, served, intake, queue

    def routes(self) -> list[Route]:
        return [
            Route("/annotate", partial(self._take, "annotate", _annotate), methods=["POST"]),
            Route("/parse", partial(self._take, "parse", _parse), methods=["POST"]),
        ]

    async def _take(self, command: str, job: Callable[..., Response], request: Request) -> Response:
        async with self.intake.body(request) as body:
            media_type, charset = messages.content_type(request)
            pairs = request.query_params.multi_items()
            if media_type == messages.MULTIPART:
                parts = await messages.multipart(request, body)
                files = [value for _, value in parts if isinstance(value, bytes)]
                if len(files) != 1:
                    raise RefcrfError("a multipart form must hold one file")
                body, charset = files[0], None
                pairs += [(name, value) for name, value in parts if isinstance(value, str)]
            options = settings(command, pairs)
            options |= {
                "model": self.model,
                "fast": self.served["fast"] or options.get("fast", False),
            }
            if options.get("lookup"):
                if not self.served["lookup"]:
                    raise RefcrfError("option lookup: the service was not started with --lookup")
                options |= {name: self.served.get(name) for name in declared(LookingUp)}
            if options.get("notes") or options.get("link"):
                options["notes_model"] = self.served["notes_model"]
            work = partial(job, body, media_type, charset, options)
            return await self.queue.answer(request, partial(with_messages, work))


def _annotate(body: bytes, _type: str, _charset: str | None, options: dict[str, Any]) -> Response:
    _check_count(_BIBL, body)
    annotation = refcrf.annotate(body, **options)
    log_summary(UNNAMED, annotation.counts, annotation.links)
    return answer(annotation.data, "application/xml")


def _parse(body: bytes, media_type: str, charset: str | None, options: dict[str, Any]) -> Response:
    source: bytes | list[str]
    if media_type.endswith("json"):
        source = _json_list(messages.decoded(body, charset))
    elif is_word(UNNAMED, body) or opens_as_xml(body):
        _check_count(_BIBL, source := body)
    else:
        if media_type.endswith("xml"):  # its fault is named; it is not read as a list
            read_document(UNNAMED, wrapped(body).data)
        source = messages.decoded(body, charset).encode(errors="replace") if charset else body
        _check_count(_FILLED_LINE, source)
    result = refcrf.parse(source, **options)
    return answer(result, MEDIA_TYPES.get(options.get("to", "tei"), "text/plain"))


def _check_count(reference: re.Pattern[bytes], body: bytes) -> None:
    for count, _ in enumerate(reference.finditer(body.replace(b"\0", b""))):  # also in UTF-16
        if count == MAX_REFERENCES:
            raise too_many()


def _json_list(text: str) -> list[str]:
    try:
        references = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: not well-formed JSON at column {error.colno}: {error.msg}"
        raise RefcrfError(cause) from error
    except (RecursionError, ValueError):
        references = None
    if not isinstance(references, list) or not all(isinstance(item, str) for item in references):
        raise RefcrfError("the JSON must be a list of strings, one for each reference")
    if len(references) > MAX_REFERENCES:
        raise too_many()
    return references
