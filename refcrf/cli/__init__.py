"""The refcrf command. Each subcommand is a thin layer over the public API."""

import gc
import logging
import os
import pkgutil
import sys
from importlib import import_module

import click

from refcrf.cli import commands
from refcrf.cli.terminal import MessageHandler
from refcrf.errors import RefcrfError

_NAMES = [module.name for module in pkgutil.iter_modules(commands.__path__)]


@click.group(
    commands=[getattr(import_module(f"{commands.__name__}.{name}"), name) for name in _NAMES],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="refcrf", prog_name="refcrf")
def refcrf() -> None:
    """Label bibliographic references in TEI.

    To mark up a file, start with `refcrf annotate FILE`. Results go to standard output; progress
    and summaries go to standard error.
    """


def main() -> None:
    # NumPy's spare threads would only spin: the work is shared out by file or by split.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A large file is millions of objects and no cycles; collections would only rescan them.
    gc.set_threshold(500_000)
    log = logging.getLogger("refcrf")
    log.addHandler(MessageHandler())
    log.setLevel(logging.INFO)
    try:
        refcrf(prog_name="refcrf")
    except RefcrfError as error:
        log.error("%s", error)
        sys.exit(1)
    finally:
        gc.freeze()  # spares a last collection
