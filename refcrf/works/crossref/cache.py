"""Crossref's replies on disk, so that an interrupted or repeated run asks nothing twice."""

import hashlib
import json
import logging
import os
import time
from pathlib import Path
from typing import Any

import platformdirs

from refcrf.core.errors import RefcrfError
from refcrf.core.files import make_folder, write_atomically

log = logging.getLogger("refcrf")

_LIFETIME = 7 * 24 * 3600
"""In seconds. A work may be retracted, or get its DOI, after it was asked for."""


class Cache:
    """A file for each request, so several runs can share it."""

    def __init__(self) -> None:
        home = os.environ.get("REFCRF_CACHE") or platformdirs.user_cache_dir("refcrf")
        self.folder, self._has_warned = Path(home) / "crossref", False

    def get(self, url: str) -> list[dict[str, Any]] | None:
        file = self._file(url)
        try:
            is_fresh = time.time() - file.stat().st_mtime < _LIFETIME
            return list(json.loads(file.read_bytes())) if is_fresh else None
        except (OSError, ValueError):
            return None

    def put(self, url: str, records: list[dict[str, Any]]) -> None:
        file = self._file(url)
        try:
            make_folder(file.parent)
            write_atomically(file, json.dumps(records).encode())
        except RefcrfError as error:
            if not self._has_warned:
                log.warning("%s; Crossref's replies are not kept", error)
            self._has_warned = True

    def _file(self, url: str) -> Path:
        digest = hashlib.sha256(url.encode()).hexdigest()
        return self.folder / digest[:2] / f"{digest[2:]}.json"
