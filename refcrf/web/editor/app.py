"""The routes behind the page. Files are named by their number, so no request can name a path."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from threading import Lock

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from refcrf.core.errors import RefcrfError
from refcrf.core.resources import XSLT
from refcrf.editing.corrections import WouldLose
from refcrf.editing.draft import ChangedOnDisk, Gone
from refcrf.editing.notes import WouldJoin
from refcrf.editing.versions import Clashes
from refcrf.editing.workspace import Workspace
from refcrf.web.editor import requests, views
from refcrf.web.editor.guard import Guard
from refcrf.web.editor.jobs import Jobs, Stale
from refcrf.web.editor.views import Json

_PAGE = Path(__file__).parent / "page"
_QUESTIONS = {
    ChangedOnDisk: "conflict",
    Clashes: "clashes",
    Gone: "gone",
    Stale: "stale",
    WouldJoin: "join",
    WouldLose: "loss",
}
"""The refusals that the page takes up with its user."""


def editor_app(workspace: Workspace, secret: str, port: int) -> ASGIApp:
    jobs = Jobs(workspace, Lock())
    in_turn = (
        *(jobs.files, jobs.progress, jobs.open, jobs.more, jobs.source),
        *(jobs.correct, jobs.undo, jobs.redo, jobs.teach, jobs.keep, jobs.relabel),
        *(jobs.disk, jobs.save, jobs.merge, jobs.reload, jobs.follow, jobs.restore, jobs.forget),
        *(jobs.settle, jobs.spread),
    )
    routes = [
        *(_route(job, jobs.lock) for job in in_turn),
        *(_route(job, None) for job in (jobs.links, jobs.search, jobs.alike)),
        _route(jobs.download, jobs.lock, "GET"),
        Mount("/shared", StaticFiles(directory=XSLT / "review")),
        Mount("/", StaticFiles(directory=_PAGE, html=True)),
    ]
    app = Starlette(routes=[Mount(f"/{secret}", routes=routes)])
    return Guard(app, secret, {f"127.0.0.1:{port}", f"localhost:{port}"})


def _route(job: Callable[..., Json | Response], lock: "Lock | None", method: str = "POST") -> Route:
    """A job without the lock changes nothing, and keeps no key waiting."""

    def respond(number: int, body: bytes) -> Response:
        try:
            with lock or nullcontext():
                result = requests.call(job, number, given=requests.arguments(body))
        except RefcrfError as error:
            refusal: Json = {"error": str(error), "kind": _QUESTIONS.get(type(error))}
            if isinstance(error, Clashes):
                refusal["clashes"] = list(map(views.clash, error.clashes))
            return _json(refusal, 409 if refusal["kind"] else 422)
        except (LookupError, requests.Malformed):
            return JSONResponse({"error": "The request does not fit this file."}, 400)
        return result if isinstance(result, Response) else _json(result)

    async def endpoint(request: Request) -> Response:
        number = request.path_params["number"]
        return await run_in_threadpool(respond, number, await request.body())

    return Route(f"/files/{{number:int}}/{job.__name__}", endpoint, methods=[method])


def _json(content: Json, status: int = 200) -> Response:
    """In ASCII, since a file's name may have bytes that are no text."""
    return Response(
        json.dumps(content, separators=(",", ":")), status, media_type="application/json"
    )
