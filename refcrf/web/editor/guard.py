"""Keeps other sites, and other users of the machine, away from an editor's files."""

from collections.abc import Collection
from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass
class Guard:
    """Every path must begin with the secret. A foreign Host is how DNS rebinding looks."""

    app: ASGIApp
    secret: str
    hosts: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and not self._allows(scope):
            app = PlainTextResponse("Open the address that refcrf edit printed.", 403)
        await app(scope, receive, send_guarded)

    def _allows(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, given = headers.get("host"), f"{scope['path']}/".split("/")[1]
        return (
            host in self.hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and compare_digest(given.encode(errors="replace"), self.secret.encode())
        )
