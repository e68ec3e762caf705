"""The routes behind the page. Files are named by their number, so no request can name a path."""

import json
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from refcrf.core.errors import RefcrfError
from refcrf.core.resources import XSLT
from refcrf.editing.corrections import Correction, corrected
from refcrf.editing.draft import ChangedOnDisk, Draft, Step
from refcrf.editing.pointers import pointer_of
from refcrf.editing.workspace import Workspace
from refcrf.web.editor import views
from refcrf.web.editor.guard import Guard
from refcrf.web.editor.views import Json

_PAGE = Path(__file__).parent / "page"


class _Stale(RefcrfError):
    """Another tab has changed the file, so this tab's offsets may mean something else."""


class Editor:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.lock = workspace, Lock()
        self.versions = [0] * len(workspace.paths)

    def files(self, _number: int, _body: Json) -> Json:
        return {
            "files": self.workspace.names(),
            "model": str(self.workspace.model_path),
            "unsaved": self.workspace.unsaved(),
        }

    def progress(self, number: int, _body: Json) -> Json:
        confirmed, total = self.workspace.progress(number)
        unsaved = number in self.workspace.unsaved()
        return {"confirmed": confirmed, "total": total, "unsaved": unsaved}

    def open(self, number: int, _body: Json) -> Json:
        return self._whole(number, self.workspace.open(number))

    def reload(self, number: int, _body: Json) -> Json:
        return self._whole(number, self.workspace.reload(number))

    def merge(self, number: int, body: Json) -> Json:
        self._draft(number, body)
        if clashes := self.workspace.merge(number, despite_clashes=body["despiteClashes"]):
            return {"clashes": clashes}
        return self._whole(number, self.workspace.drafts[number])

    def disk(self, number: int, _body: Json) -> Json:
        return {"changed": self.workspace.drafts[number].is_changed_on_disk()}

    def correct(self, number: int, body: Json) -> Json:
        draft = self._draft(number, body)
        return self._changed(number, corrected(draft, Correction(**body)))

    def undo(self, number: int, body: Json) -> Json:
        return self._changed(number, self._draft(number, body).undo())

    def redo(self, number: int, body: Json) -> Json:
        return self._changed(number, self._draft(number, body).redo())

    def save(self, number: int, body: Json) -> Json:
        self._draft(number, body).save()
        return self._changed(number, {})

    def teach(self, number: int, body: Json) -> Json:
        self._draft(number, body)
        teaching, kept, step = self.workspace.teach(number)
        names = ("references", "notes", "before", "after", "notes_before", "notes_after", "helped")
        return self._changed(number, step) | {
            "teaching": {name: getattr(teaching, name) for name in names} | {"kept": kept},
        }

    def source(self, number: int, body: Json) -> Json:
        draft = self.workspace.drafts[number]
        return {"xml": draft.blocks[body["block"]].data.decode(draft.encoding)}

    def pointer(self, number: int, body: Json) -> Json:
        blocks = tuple(self.workspace.drafts[number].blocks)
        return pointer_of(blocks, (body["block"], body["reference"]))._asdict()

    def download(self, number: int, _body: Json) -> Response:
        draft = self.workspace.drafts[number]
        name = quote(f"{draft.path.stem}-mine{draft.path.suffix}", errors="replace")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(draft.data(), media_type="application/octet-stream", headers=headers)

    def _draft(self, number: int, body: Json) -> Draft:
        if body.pop("version") != self.versions[number]:
            raise _Stale("This file was changed in another tab. It is now shown as it is there.")
        return self.workspace.drafts[number]

    def _whole(self, number: int, draft: Draft) -> Json:
        labels = views.label_names(self.workspace.annotator.model)
        everything = views.blocks(draft, range(len(draft.blocks)))
        return self._changed(number, {}) | {"blocks": everything, "labels": labels}

    def _changed(self, number: int, step: Step) -> Json:
        draft = self.workspace.drafts[number]
        self.versions[number] += 1
        return views.state(draft) | {
            "version": self.versions[number],
            "blocks": views.blocks(draft, step),
        }

    def route(
        self,
        job: Callable[[int, Json], Json | Response],
        method: str = "POST",
        *,
        apart: bool = False,
    ) -> Route:
        """A job that runs `apart` changes nothing, and keeps no key waiting."""
        lock = Lock() if apart else self.lock

        def respond(number: int, body: bytes) -> Response:
            try:
                with lock:
                    result = job(number, json.loads(body or "{}"))
            except RefcrfError as error:
                kind = {ChangedOnDisk: "conflict", _Stale: "stale"}.get(type(error))
                return JSONResponse({"error": str(error), "kind": kind}, 409 if kind else 422)
            except (LookupError, TypeError, json.JSONDecodeError):
                return JSONResponse({"error": "The request does not fit this file."}, 400)
            if isinstance(result, Response):
                return result
            return Response(
                json.dumps(result, separators=(",", ":")), media_type="application/json"
            )

        async def endpoint(request: Request) -> Response:
            number = request.path_params["number"]
            return await run_in_threadpool(respond, number, await request.body())

        return Route(f"/files/{{number:int}}/{job.__name__}", endpoint, methods=[method])


def editor_app(workspace: Workspace, secret: str, port: int) -> ASGIApp:
    editor = Editor(workspace)
    jobs = (
        *(editor.files, editor.progress, editor.open, editor.reload, editor.merge, editor.disk),
        *(editor.correct, editor.undo, editor.redo, editor.save, editor.teach),
        editor.source,
    )
    routes = [
        *map(editor.route, jobs),
        editor.route(editor.pointer, apart=True),
        editor.route(editor.download, "GET"),
        Mount("/shared", StaticFiles(directory=XSLT / "review")),
        Mount("/", StaticFiles(directory=_PAGE, html=True)),
    ]
    app = Starlette(routes=[Mount(f"/{secret}", routes=routes)])
    return Guard(app, secret, {f"127.0.0.1:{port}", f"localhost:{port}"})
