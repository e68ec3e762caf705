"""refcrf serve."""

import gc
from typing import Any

import click

from refcrf.cli import options
from refcrf.cli.terminal import log
from refcrf.pipeline.options import Serving

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@click.command()
@click.option(
    "--host",
    metavar="HOST",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=8070,
    show_default=True,
    help="The port; 0 takes any free one.",
)
@options.of(Serving)
@click.option(
    "--max-body",
    type=click.IntRange(1),
    metavar="MB",
    default=10,
    show_default=True,
    help="The largest request, in megabytes.",
)
@click.option(
    "--allow-origin",
    "allow_origins",
    metavar="ORIGIN",
    multiple=True,
    help="Let pages of this origin, or * for any, call the service. May be repeated.",
)
@options.quiet
def serve(host: str, port: int, max_body: int, **settings: Any) -> None:
    """Parse references over HTTP, also for GROBID's clients.

    /openapi.json describes the routes. The service has no authentication of its own.
    """
    from refcrf.web import server
    from refcrf.web.service import create_app

    app = create_app(max_body=max_body * 1_000_000, **settings)
    listener = server.listen(host, port)
    # Unlike the other commands, a server leaves cycles behind, and runs for weeks.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    log.info("Serving on %s; stop with Ctrl-C.", server.address(listener))
    server.run(app, listener)
