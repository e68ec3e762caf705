"""All that a command will read and write, checked before the first write."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, check_writable, read_source
from refcrf.core.resources import XSLT
from refcrf.core.years import YEAR

XML, MODEL, WORD, TEXT = "XML", "a model", "a Word file", "text"
QUERIES = "a copy with comments"
_OTHER_KINDS = {b"%PDF-": "a PDF", b"{\\rtf": "RTF", b"PK\3\4": "a zip file", b"\xd0\xcf\x11": WORD}
UNTOUCHED_COPY = b"refcrf: a copy with comments"
"""The zip comment of such a copy. Saving the file drops it, so no one's replies are replaced."""
_OPENING = 4096
_XML_START = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*<(?!(?i:!doctype html|html|[ib]>))")
# One of these is in every mark of a person's work. Most files need no closer look.
_MAY_BE_MARKED = re.compile(rb"""status\s*=\s*["']\s*(?:confirmed|draft)|urn:refcrf""")
_REFERENCE = re.compile(rb"(?s)<(bibl|\w+-citation)(?:\s[^<>]*)?>(.{0,5000}?)</\1>")
_FIELD = re.compile(rb"<(?:author|editor|surname|title|date|year|source)[\s>]")
_TAG = re.compile(rb"<[^<>]*>")
_HINT = "write elsewhere, or give --overwrite"


class Output(NamedTuple):
    path: StrPath
    kind: str = TEXT
    content: Callable[[], bytes] | None = None
    """It is asked for only where a person's work, or a file that is no result, is at stake."""
    may_replace: StrPath | None = None
    """The one input that the user has asked to change."""


def identity(path: StrPath | int) -> object:
    """The same for each name or descriptor of one file, through symbolic and hard links."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return path if isinstance(path, int) else os.path.realpath(path)
    return status.st_dev, status.st_ino


def check_plan(
    inputs: Iterable[StrPath | int], outputs: Iterable[Output], *, overwrite: bool = False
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
    if kind != XML:
        return
    work, is_source = _work_of_people(name, old), _is_unlabelled(old)
    try:
        new = output.content() if output.content and (work or is_source) else b""
    except RefcrfError:
        return  # nothing will be written, and the fault is reported in its turn
    kept = _work_of_people(name, new)
    lost = Counter(markup for _, markup in work) - Counter(markup for _, markup in kept)
    if line := next((line for line, markup in work if markup in lost), None):
        cause = f"a person's confirmed or draft work would be lost; {_HINT}"
        raise RefcrfError(located(name, line, cause))
    # As after "-o *.xml", where the output's name was forgotten.
    if is_source and new and not have_most_words_alike(_references(old), _references(new)):
        cause = f"it is no earlier result, since its references are not labelled; {_HINT}"
        raise RefcrfError(located(name, None, cause))


def have_most_words_alike(first: bytes, second: bytes) -> bool:
    one, other = (set(_TAG.sub(b"", xml).split()) for xml in (first, second))
    return bool(one and other) and 2 * len(one & other) >= min(len(one), len(other))


def _each_reference(xml: bytes) -> Iterator[bytes]:
    text = xml.replace(b"\0", b"").split(b"</teiHeader>", 1)[-1]
    return (found[2] for found in _REFERENCE.finditer(text))


def _references(xml: bytes) -> bytes:
    return b"\n".join(_each_reference(xml))


def _is_unlabelled(xml: bytes) -> bool:
    """It has references with years, in which any run would have marked a field."""
    has_fields = any(map(_FIELD.search, _each_reference(xml)))
    return not has_fields and bool(YEAR.search(_references(xml).decode("latin-1")))


def _kind(name: str, opening: bytes) -> str:
    if opening.startswith(b"refcrf model "):
        return MODEL
    if opening.startswith(b"PK\3\4") and name.lower().endswith(".docx"):
        return WORD
    if other := next(filter(opening.startswith, _OTHER_KINDS), None):
        return _OTHER_KINDS[other]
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
