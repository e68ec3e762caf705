"""A selection from an editor: references with no root, and perhaps an undeclared prefix."""

import codecs
import re
from typing import NamedTuple

from refcrf.documents.document import SELECTION, TEI_NAMESPACE, XLINK_NAMESPACE

_STARTS_AS_SELECTION = re.compile(
    rb"(?:\s|<!--(?:[^-]|-(?!-))*-->)*<(?:[\w.-]+:)?"
    rb"(?:bibl|note|(?P<jats>ref|fn|mixed-citation|element-citation))[\s/>]"
)
_PREFIX = re.compile(rb"[<\s]([A-Za-z_][\w.-]*):[\w.-]+(?:[\s/>=])")
_END = b"</selection>"


class Selection(NamedTuple):
    data: bytes
    start: int = 0
    added: int = 0

    def unwrapped(self, data: bytes) -> bytes:
        if not self.added:
            return data
        return data[: self.start] + data[self.start + self.added : -len(_END)]


def wrapped(data: bytes) -> Selection:
    """A whole document is left as it is. A selection gets a root, on its own first line."""
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    if not (opening := _STARTS_AS_SELECTION.match(data, start)):
        return Selection(data)
    prefixes = sorted({prefix.decode() for prefix in _PREFIX.findall(data)} - {"xml", "xmlns"})
    in_tei = {p.decode() for p in re.findall(rb"<([\w.-]+):(?:bibl|note)\b", data)}
    known = {"xlink": XLINK_NAMESPACE} | dict.fromkeys(in_tei, TEI_NAMESPACE)
    declarations = "".join(
        f' xmlns:{prefix}="{known.get(prefix, f"urn:prefix:{prefix}")}"' for prefix in prefixes
    )
    namespace = "" if opening["jats"] else TEI_NAMESPACE
    # Naming a DTD, which is never read, lets entities that the whole document defines pass.
    root = f'{SELECTION} xmlns="{namespace}"{declarations}>'
    return Selection(data[:start] + root.encode() + data[start:] + _END, start, len(root))
