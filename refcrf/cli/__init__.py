"""The refcrf command. Each subcommand is a thin layer over the public API."""

import gc
import logging
import os
import pkgutil
import sys
from importlib import import_module

import click

from refcrf.cli import commands, memory, process
from refcrf.cli.terminal import MessageHandler
from refcrf.core.errors import RefcrfError, located
from refcrf.documents.address_space import NO_ADDRESS_SPACE, has_address_space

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
    memory.reuse_freed_arrays()
    log = logging.getLogger("refcrf")
    log.addHandler(MessageHandler())
    log.setLevel(logging.INFO)
    if memory.is_limited():
        memory.go_on_in_a_child()
    process.guard_streams()
    try:
        with process.interruptible():
            try:
                refcrf(prog_name="refcrf")
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        sys.exit(1)  # the reader has had enough, as with `| head`
    except (RefcrfError, OSError, MemoryError) as error:
        log.error("%s", _message(error))
        sys.exit(1)
    except ImportError:
        if has_address_space() and not memory.is_limited():
            raise
        log.error(_message(MemoryError()))  # there was not even room to load the libraries
        sys.exit(1)
    finally:
        gc.freeze()  # spares a last collection


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return located(error.filename, None, str(error.strerror))
    if isinstance(error, MemoryError):
        return memory.MESSAGE if has_address_space() else NO_ADDRESS_SPACE
    return str(error)
