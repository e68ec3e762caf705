"""The HTTP service: GROBID's routes for references, and our own. No request can name a file."""

from collections.abc import Sequence
from typing import Unpack

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from refcrf.core.errors import RefcrfError
from refcrf.core.files import StrPath
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.options import Serving, with_defaults
from refcrf.pipeline.stages import lookup_for
from refcrf.tagging.model import Model, as_model
from refcrf.web.service.documents import Documents
from refcrf.web.service.grobid import Grobid
from refcrf.web.service.message_headers import HEADERS, divert_messages
from refcrf.web.service.messages import MAX_BODY, Intake, refusal
from refcrf.web.service.openapi import description
from refcrf.web.service.queues import Queue, one_by_one


def create_app(
    model: Model | StrPath | None = None,
    *,
    max_body: int = MAX_BODY,
    allow_origins: Sequence[str] = (),
    **given: Unpack[Serving],
) -> Starlette:
    """The ASGI app of `refcrf serve`. `max_body` is the most bytes that a request may hold."""
    options = with_defaults(Serving, given)
    loaded = as_model(model, fast=options["fast"])
    if options["notes_model"]:
        options["notes_model"] = as_model(options["notes_model"], notes=True, fast=options["fast"])
    # A wrong model is refused now, not at each request.
    Annotator(loaded, notes_model=options["notes_model"])
    lookup = lookup_for(options)
    intake, long_jobs = Intake(max_body), Queue(one_by_one)
    divert_messages()
    described = description(max_body)

    async def openapi(_: Request) -> Response:
        return JSONResponse(described)

    routes = [
        *Grobid(loaded, lookup, intake, long_jobs).routes(),
        *Documents(loaded, options, intake, long_jobs).routes(),
        Route("/openapi.json", openapi),
        Route("/", openapi),
    ]
    errors = (HTTPException, RefcrfError, ClientDisconnect)
    sharing = Middleware(
        CORSMiddleware,
        allow_origins=[allow_origins] if isinstance(allow_origins, str) else allow_origins,
        allow_methods=("GET", "POST", "PUT"),
        expose_headers=HEADERS,
    )
    return Starlette(
        routes=routes,
        middleware=[sharing] if allow_origins else [],
        exception_handlers=dict.fromkeys(errors, refusal),
    )
