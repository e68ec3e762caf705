"""Which files `parse` reads, when it is given several, or a folder."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from refcrf.core.errors import RefcrfError, located
from refcrf.documents.files.folders import files_at
from refcrf.documents.files.sources import References

log = logging.getLogger("refcrf")

Files = Iterable[os.PathLike[str] | bytes]


def sources_of(references: References | Files) -> list[References]:
    """A list of strings is one source. A list of paths is several, and each file counts once."""
    if isinstance(references, str | bytes):
        return [references]
    given = [references] if isinstance(references, os.PathLike) else list(references)
    if all(isinstance(item, str) for item in given):
        return [cast(list[str], given)]
    sources: dict[object, References] = {}
    for at, item in enumerate(given):
        if isinstance(item, str):
            raise RefcrfError("give either references as strings, or files as Path objects")
        if isinstance(item, bytes):
            sources[at] = item
        else:
            for file in _files(Path(item)):
                sources.setdefault(os.path.realpath(file), file)
    return list(sources.values())


def _files(path: Path) -> list[Path]:
    """A folder's TEI files. Text beside them is likelier a README than a list of references."""
    found = files_at(path, word=True)
    if found == [path]:
        return [path]
    texts = sorted(file for file in path.rglob("*.txt") if not file.name.startswith("."))
    if not (found or texts):
        raise RefcrfError(located(path, None, "no *.xml, *.tei, *.docx or *.txt file found"))
    if found and texts:
        cause = f"only its TEI is read; to add a list such as {texts[0]}, name it too"
        log.warning(located(path, None, cause))
    return found or texts
