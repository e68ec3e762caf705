"""Which files of a run declare a siglum that another one uses.

They are read ahead of the rest. That costs their labelling twice, so a look at the bare text
chooses them.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from refcrf.core.errors import RefcrfError
from refcrf.core.files import read_source
from refcrf.works.notes.sigla import stated_sigla

_TAG = re.compile(r"<[^<>]*>")
_LABEL = re.compile(r"<(?:\w+:)?(?:label|abbr)\b[^<>]*>([^<>]{2,20})<")
_WORD = re.compile(r"\w+")


def declaring(files: Sequence[Path]) -> list[Path]:
    if len(files) < 2:
        return []
    declared = {file: set(_opening_words(_markup(file))) for file in files}
    sigla, used = set().union(*declared.values()), set()
    for file in files if sigla else ():
        used |= sigla.intersection(_WORD.findall(_TAG.sub("", _markup(file)))) - declared[file]
    return [file for file in files if declared[file] & used]


def _opening_words(markup: str) -> Iterator[str]:
    labels = (label for label in _LABEL.findall(markup) if sum(map(str.isupper, label)) > 1)
    for siglum in (*stated_sigla(" ".join(_TAG.sub("", markup).split())), *labels):
        yield from _WORD.findall(siglum)[:1]


def _markup(file: Path) -> str:
    """Near enough in any encoding."""
    try:
        return read_source(file)[1].replace(b"\0", b"").decode(errors="replace")
    except RefcrfError:
        return ""  # the fault is reported in its turn
