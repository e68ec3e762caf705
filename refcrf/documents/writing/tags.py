"""Where the tags of an element stand among a document's bytes."""

import re

from refcrf.core.errors import RefcrfError, located
from refcrf.documents.document import Document

Insertion = tuple[int, str]
"""Markup, and the byte before which it goes."""

_TAG = re.compile(r"""<(?:[^"'>]|"[^"]*"|'[^']*')*>""")


def is_written_out(document: Document, start: int) -> bool:
    """The element's tags are in the file itself, not in an entity."""
    return document.data.startswith("<".encode(document.encoding), document.events[start][1])


def tag_at(document: Document, event: int) -> tuple[int, int, str]:
    """The bytes of a start or end tag, and its text."""
    events, first = document.as_written.events, document.events[event][1]
    later = (events[at][1] for at in range(event + 1, len(events)) if events[at][1] > first)
    found = _TAG.match(document.data[first : next(later, None)].decode(document.encoding))
    if not found:
        cause = f"<{events[event][2]}> comes from an entity, so its tags cannot be changed"
        raise RefcrfError(located(document.name, None, cause))
    return first, first + len(found[0].encode(document.encoding)), found[0]
