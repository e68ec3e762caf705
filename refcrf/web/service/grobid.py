"""GROBID's routes for references and names."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.metadata import version

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from refcrf.core.errors import RefcrfError
from refcrf.pipeline.grobid import Order, citations, names
from refcrf.pipeline.resolving.lookup import Lookup
from refcrf.tagging.model import Model
from refcrf.web.service.message_headers import with_messages
from refcrf.web.service.messages import MAX_REFERENCES, Intake, answer, form, too_many
from refcrf.web.service.queues import LongJob, Queue

BIBTEX = "application/x-bibtex"
_REQUESTS_AT_ONCE = 16
_LONGEST_SHORT_JOB = 100_000  # characters
_SENDING = ["POST", "PUT"]


class Grobid:
    """Short requests have a queue of their own, so that they do not wait for a book."""

    def __init__(
        self, model: Model, lookup: Lookup | None, intake: Intake, long_jobs: Queue[LongJob]
    ) -> None:
        self.model, self.lookup, self.intake, self.long_jobs = model, lookup, intake, long_jobs
        self.short_jobs = Queue(self._answers, _REQUESTS_AT_ONCE)
        self._answers([Order(["Colville, H. 1998. Places."])])  # starts Saxon before any request

    def routes(self) -> list[Route]:
        return [
            Route("/api/isalive", _is_alive),
            Route("/api/health", _health),
            Route("/api/version", _version),
            Route("/api/processCitation", partial(self._citations, False), methods=_SENDING),
            Route("/api/processCitationList", partial(self._citations, True), methods=_SENDING),
            Route("/api/processCitationNames", self._names, methods=_SENDING),
            Route("/api/processHeaderNames", self._names, methods=_SENDING),
            Route("/api/{name}", _not_offered, methods=[*_SENDING, "GET"]),
        ]

    async def _citations(self, is_list: bool, request: Request) -> Response:
        async with self.intake.body(request) as body:
            fields = await form(request, body)
            texts = _required(fields, "citations", is_list)
            order = Order(
                texts, is_list, _wants_bibtex(request), _is_on(fields, "includeRawCitations")
            )
            consolidation = fields.get("consolidateCitations", [""])[-1].strip().lower()
            if self.lookup and consolidation in ("1", "true", "2"):  # it waits for the network
                complete = partial(self.lookup.complete, doi_only=consolidation == "2")
                order = order._replace(complete=complete)
            elif sum(map(len, texts)) + 100 * len(texts) <= _LONGEST_SHORT_JOB:
                return await self.short_jobs.answer(request, order)
            job = partial(with_messages, lambda: self._answers([order])[0])
            return await self.long_jobs.answer(request, job)

    def _answers(self, orders: Sequence[Order]) -> list[Response]:
        results = zip(orders, citations(orders, self.model), strict=True)
        return [_answer(text, BIBTEX if o.as_bibtex else "application/xml") for o, text in results]

    async def _names(self, request: Request) -> Response:
        async with self.intake.body(request) as body:
            (text,) = _required(await form(request, body), "names", may_repeat=False)
            return await self.long_jobs.answer(
                request, lambda: _answer(names(text, self.model), "application/xml")
            )


def _answer(result: str, media_type: str) -> Response:
    return answer(result, media_type) if result else Response(status_code=204)


def _required(fields: Mapping[str, list[str]], name: str, may_repeat: bool) -> list[str]:
    if name not in fields:
        raise RefcrfError(f"the form has no field {name}")
    if len(fields[name]) > 1 and not may_repeat:
        hint = "; for several, use /api/processCitationList" * (name == "citations")
        raise RefcrfError(f"the field {name} may be given only once{hint}")
    if len(fields[name]) > MAX_REFERENCES:
        raise too_many()
    return fields[name]


def _is_on(fields: Mapping[str, list[str]], name: str) -> bool:
    return fields.get(name, [""])[-1].strip().lower() in ("1", "true")


def _wants_bibtex(request: Request) -> bool:
    """Of the two types, the one with the higher quality, or else the first named."""
    wishes = []
    for wish in request.headers.get("accept", "").lower().split(","):
        media_type = wish.partition(";")[0].strip()
        quality = re.search(r";\s*q=([01](?:\.\d*)?)", wish)
        if media_type == BIBTEX or media_type.endswith("xml"):
            wishes.append((float(quality[1]) if quality else 1, media_type))
    weight, best = max(wishes, key=lambda wish: wish[0], default=(0, ""))
    return weight > 0 and best == BIBTEX


async def _is_alive(_: Request) -> Response:
    return answer("true")


async def _health(_: Request) -> Response:
    """The models are loaded before the first request is taken."""
    return JSONResponse({"initialized": True, "ready": True})


async def _version(_: Request) -> Response:
    return JSONResponse({"version": version("refcrf"), "revision": "refcrf"})


async def _not_offered(request: Request) -> Response:
    name = request.path_params["name"]
    if re.fullmatch("processCitation(List|Names)?|processHeaderNames", name):
        raise HTTPException(405, "send a form with POST", {"Allow": ", ".join(_SENDING)})
    if name in ("isalive", "health", "version"):
        raise HTTPException(405, "ask with GET", {"Allow": "GET"})
    if not re.match("process|annotatePDF|referenceAnnotations|citationPatent", name):
        raise HTTPException(404, "no such route; /openapi.json lists them")
    raise HTTPException(
        501,
        "this route is not offered: refcrf reads no PDF, and parses only references and names. "
        "Send them as text to /api/processCitationList",
    )
