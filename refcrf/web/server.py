"""Runs an ASGI app until Ctrl-C or SIGTERM."""

import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from refcrf.core.errors import RefcrfError

_SECONDS_TO_FINISH = 60


def listen(host: str, port: int) -> socket.socket:
    """Clients can connect from now on, and wait for `run`. Port 0 stands for any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise RefcrfError(f"cannot listen on {host}, port {port}: {cause}") from error
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Returns when the requests in hand at the signal have been answered."""
    config = uvicorn.Config(
        app,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    server = uvicorn.Server(config)
    # uvicorn ends by passing the signal on to the handler that it found, which must not kill us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])
