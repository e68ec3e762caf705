"""All that a command will read and write, checked before the first write."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, check_writable, read_source
from refcrf.core.resources import XSLT

XML, MODEL, WORD, TEXT = "XML", "a model", "a Word file", "text"
QUERIES = "a copy with comments"
UNTOUCHED_COPY = b"refcrf: a copy with comments"
"""The zip comment of such a copy. Saving the file drops it, so no one's replies are replaced."""
_OPENING = 4096
_XML_START = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*<(?!(?i:!doctype html|html|[ib]>))")
# One of these is in every mark of a person's work. Most files need no closer look.
_MAY_BE_MARKED = re.compile(rb"""status\s*=\s*["']\s*(?:confirmed|draft)|urn:refcrf""")
_HINT = "write elsewhere, or give --overwrite"


class Output(NamedTuple):
    path: StrPath
    kind: str = TEXT
    content: Callable[[], bytes] | None = None
    """It is asked for only where a person's work is at stake."""
    may_replace: StrPath | None = None
    """The one input that the user has asked to change."""


def identity(path: StrPath) -> object:
    """The same for each name of one file, through symbolic and hard links."""
    try:
        status = Path(path).stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def check_plan(
    inputs: Iterable[StrPath], outputs: Iterable[Output], *, overwrite: bool = False
) -> None:
    """`overwrite` lets an output replace a person's work or another kind of file, but no input."""
    read, written = set(map(identity, inputs)), set()
    for output in outputs:
        place = identity(output.path)
        if os.path.exists(output.path) and not os.path.isfile(output.path):  # noqa: PTH110, PTH113
            continue  # a device or a pipe has nothing to lose
        if place in written:
            raise RefcrfError(located(output.path, None, "two outputs would be written here"))
        written.add(place)
        if output.may_replace is not None and identity(output.may_replace) == place:
            continue
        if place in read:
            raise RefcrfError(located(output.path, None, "the output would replace an input"))
        if not overwrite and os.access(output.path, os.R_OK):
            _check_nothing_is_lost(output)


def check_place(path: StrPath) -> None:
    """Refuses, before any long work, a place where no file can be written."""
    target = Path(path)
    check_writable(target)
    if target.is_dir() or not target.parent.is_dir():
        cause = "it is a folder" if target.is_dir() else "its folder does not exist"
        raise RefcrfError(located(target, None, f"cannot write: {cause}"))


def _check_nothing_is_lost(output: Output) -> None:
    name, old = read_source(output.path)
    kind = QUERIES if old.endswith(UNTOUCHED_COPY) else _kind(name, old[:_OPENING])
    if kind not in (TEXT, output.kind):
        cause = f"it is {kind}, and would be replaced by {output.kind}; {_HINT}"
        raise RefcrfError(located(name, None, cause))
    if kind == XML and (work := _work_of_people(name, old)):
        try:
            kept = _work_of_people(name, output.content()) if output.content else []
        except RefcrfError:
            return  # nothing will be written, and the fault is reported in its turn
        lost = Counter(markup for _, markup in work) - Counter(markup for _, markup in kept)
        if line := next((line for line, markup in work if markup in lost), None):
            cause = f"a person's confirmed or draft work would be lost; {_HINT}"
            raise RefcrfError(located(name, line, cause))


def _kind(name: str, opening: bytes) -> str:
    if opening.startswith(b"refcrf model "):
        return MODEL
    if opening.startswith(b"PK\3\4") and name.lower().endswith(".docx"):
        return WORD
    return XML if _XML_START.match(opening.replace(b"\0", b"")) else TEXT


def _work_of_people(name: str, data: bytes) -> list[tuple[int, str]]:
    """The line and the markup of each element that a person has confirmed or corrected."""
    if not (mark := _MAY_BE_MARKED.search(plain := data.replace(b"\0", b""))):
        return []
    from refcrf.documents.document import read_document
    from refcrf.documents.saxon import run_stylesheet
    from refcrf.documents.selection import wrapped

    try:
        document = read_document(name, wrapped(data).data)
    except RefcrfError:  # perhaps someone is in the middle of a correction
        return [(plain.count(b"\n", 0, mark.start()) + 1, "")]
    rows = run_stylesheet(XSLT / "survey/corrected.xsl", document).split("\n")[:-1]
    return [(int(line), markup) for line, markup in (row.split("\t") for row in rows)]
