"""How a project points to its library: with which attribute or element, and with which prefix."""

import json
import re
from collections import Counter
from typing import NamedTuple

from refcrf.core.errors import RefcrfError
from refcrf.core.resources import XSLT
from refcrf.documents.document import Document
from refcrf.documents.saxon import run_stylesheet
from refcrf.works.libraries.library import Library

ATTRIBUTES = "corresp", "sameAs", "source", "key"
ELEMENTS = "ptr", "ref"
MAY_SHOW = re.compile(rb"\b(?:target|corresp|sameAs|source|key)\s*=|prefixDef")


class Habit(NamedTuple):
    place: str = "corresp"
    prefix: str | None = None
    """What stands before a record's key. With None, the pointer is its URI, or its file and key."""
    is_first: bool = False
    """An element opens the reference, rather than ending it."""


def stated_habit(form: str) -> Habit:
    """Of --link-as, such as `ptr=bib:`."""
    place, sign, prefix = form.partition("=")
    if place not in (*ATTRIBUTES, *ELEMENTS) or re.search(r"\s", prefix):
        places = ", ".join((*ATTRIBUTES, *ELEMENTS))
        raise RefcrfError(f"--link-as takes one of {places}, and any =PREFIX; not {form}")
    return Habit(place, prefix if sign or place == "key" else None, place in ELEMENTS)


def habits_in(document: Document, library: Library) -> Counter[Habit]:
    """Those of its links to the library. A prefixDef for the library serves if there is none."""
    found = json.loads(run_stylesheet(XSLT / "survey/habits.xsl", document))
    ids = {given.get("xml:id") for given in document.attributes.values()}
    habits = Counter[Habit]()
    for place, pointer, is_first in found["links"]:
        prefix, work = library.split(pointer or "")
        if work and not (prefix == "#" and work.id in ids):
            is_plain = pointer == work.uri or library.is_file(prefix)
            habits[Habit(place, None if is_plain else prefix, is_first)] += 1
    for name, replacement in found["prefixes"] if not habits else ():
        start = replacement.removesuffix("$1")
        is_of_uris = any(work.uri == start + work.id for work in library.works[:1])
        if start != replacement and (library.is_file(start) or is_of_uris):
            return Counter([Habit(prefix=f"{name}:")])
    return habits
