"""Warns where records lack text that stands in another file, since no such file is ever opened."""

import logging
import os
from collections.abc import Container, Sequence
from pathlib import Path
from urllib.parse import unquote

from refcrf.core.errors import located
from refcrf.documents.document import Document
from refcrf.documents.survey import Unit

log = logging.getLogger("refcrf")


def warn_of_entities(document: Document, references: Sequence[Unit]) -> None:
    for entity in dict.fromkeys(name for _, name in document.unread if name.startswith("&")):
        if unit := next((unit for unit in references if entity in unit.text), None):
            cause = f"{entity} is not defined in this file, so it stands in the record as it is"
            log.warning(located(document.name, unit.line, cause))


def warn_of_inclusions(document: Document, inputs: Container[str]) -> None:
    """`inputs` are the real paths of the files that the run reads."""
    for line, name in document.unread:
        path = os.path.realpath(Path(document.name).parent / unquote(name))
        if name and not name.startswith("&") and path not in inputs:
            cause = f"the included file {name} is not read; name it among the inputs"
            log.warning(located(document.name, line, cause))
