"""refcrf edit."""

from pathlib import Path
from typing import Any

import click

from refcrf.cli import options
from refcrf.cli.terminal import check_files, log
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import check_writable, read_source
from refcrf.documents.files.plan import MODEL, Output
from refcrf.pipeline.options import Editing, files_named


@click.command()
@click.argument("source", metavar="FILE|FOLDER", type=Path)
@options.of(Editing)
@click.option(
    "-o",
    "--output",
    metavar="MODEL",
    help="Where Teach saves the model. [default: a new house.model beside the files]",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The port. [default: any free one]"
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@options.overwrite
def edit(
    source: Path, output: str | None, port: int, no_browser: bool, overwrite: bool, **settings: Any
) -> None:
    """Correct references and links in the browser, and teach the model from them.

    Plain references are labelled first. No file changes until you save. Ctrl-C ends it.
    """
    import secrets
    import threading
    import webbrowser

    from refcrf.editing.blocks import has_fields_apart
    from refcrf.editing.workspace import Workspace
    from refcrf.web import server
    from refcrf.web.editor.app import editor_app

    workspace = Workspace(source, output=Path(output) if output else None, **settings)
    # The files are written too, but each only in its own place, and when a person saves it.
    check_files(
        [*workspace.paths, *files_named(settings)], [Output(output or "", MODEL)], overwrite
    )
    if workspace.is_linking:
        _ = workspace.resolving  # any fault in a library is reported now
    if not source.is_dir():
        check_writable(source)
        draft = workspace.open(0)
        apart = "fields in an element-citation cannot be corrected here, but --link works"
        is_apart = "citation>" in draft.blocks[-1].source and has_fields_apart(*read_source(source))
        if len(draft.blocks) == 1 and not workspace.is_linking:
            hint = "" if settings["lists"] else "; for a list of paragraphs, use --lists"
            hint = f"; {apart}" if is_apart else hint
            raise RefcrfError(located(source, None, f"no reference or note to label{hint}"))
        if is_apart and not workspace.is_linking:
            log.warning(located(source, None, apart))
    secret = secrets.token_urlsafe(18)
    with server.listen("127.0.0.1", port) as listener:
        app = editor_app(workspace, secret, listener.getsockname()[1])
        address = f"{server.address(listener)}/{secret}/"
        print(address, flush=True)
        log.info("Editing %s. Press Ctrl-C to end.", source)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(app, listener.dup())
    for number in workspace.unsaved():
        is_kept = not workspace.drafts[number].recovery.has_failed
        hint = "; the next refcrf edit will offer to restore them" * is_kept
        log.warning(
            located(workspace.paths[number], None, f"the last changes were not saved{hint}")
        )
