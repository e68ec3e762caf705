"""A copy of a manuscript with comments, each on the words that it is about."""

import json
import posixpath
import re
from collections.abc import Iterable
from textwrap import shorten
from typing import NamedTuple

from lxml import etree
from rapidfuzz.distance import Postfix, Prefix

from refcrf.core.resources import XSLT
from refcrf.documents.word.package import Package, relationships_of
from refcrf.documents.word.paragraph import Paragraph

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_LONGEST_QUOTATION = 60
_CONTENT_TYPES = "[Content_Types].xml"

Place = tuple[int, int]
"""The number of a w:t element, and an offset in it."""


class Comment(NamedTuple):
    """On `words`, which stand between `before` and `after` in the paragraph."""

    text: str
    paragraph: Paragraph
    words: str
    before: str = ""
    after: str = ""


def with_comments(name: str, data: bytes, comments: Iterable[Comment]) -> bytes:
    package = Package(name, data)
    placed = sorted((*extent, _wording(one)) for one in comments if (extent := _extent(one)))
    if not placed:
        return package.copy_with({})
    listed = [{"start": start, "end": end, "text": text} for start, end, text in placed]
    parts = json.loads(
        package.transformed(XSLT / "word/comments.xsl", {"comments": json.dumps(listed)})
    )
    declarations = {} if "comments" in package.parts else _declare_comments(package)
    return package.copy_with(declarations | {package.parts[role]: parts[role] for role in parts})


def _wording(comment: Comment) -> str:
    """Some programs show a comment on a note at the note's call, so it quotes its words."""
    if comment.paragraph.is_in_note:
        return f"“{shorten(comment.words, _LONGEST_QUOTATION, placeholder=' …')}”: {comment.text}"
    return comment.text


def _extent(comment: Comment) -> tuple[Place, Place] | None:
    """Only letters and digits are compared, since a report tidies the rest."""
    text, places = "", list[Place]()
    for n, start, piece in comment.paragraph.pieces:
        places += [(n, at) for at, c in enumerate(piece, start) if c.isalnum()]
        text += _letters(piece)
    if not text:
        return None
    before, after = _letters(comment.before), _letters(comment.after)

    def fit(found: re.Match[str]) -> int:
        left = text[max(found.start() - len(before), 0) : found.start()]
        right = text[found.end() : found.end() + len(after)]
        return Postfix.similarity(before, left) + Prefix.similarity(after, right)

    # In "Kuhn (1962, 1970)", the name of the second citation does not stand beside its year.
    words = comment.words.split()
    endings = filter(None, (_letters("".join(words[at:])) for at in range(min(len(words), 12))))
    matches = [found for ending in endings for found in re.finditer(ending, text)]
    best = max(matches, key=lambda found: fit(found) + len(found[0]), default=None)
    start, end = best.span() if best else (0, len(text))
    return places[start], (places[end - 1][0], places[end - 1][1] + 1)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _declare_comments(package: Package) -> dict[str, str]:
    """Adds the part to the package. Gives the two files that must name it."""
    main = package.parts["officeDocument"]
    file = package.parts["comments"] = posixpath.join(posixpath.dirname(main), "comments.xml")
    types, listing = package.tree(_CONTENT_TYPES), relationships_of(main)
    if not types.xpath("*[@PartName = $name]", name=f"/{file}"):
        tag = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, tag, PartName=f"/{file}", ContentType=_CONTENT_TYPE)
    # The package's own list says whether the names are those of strict OOXML.
    model = package.tree(relationships_of(""))
    link = next(link for link in model if link.get("Type", "").endswith("/officeDocument"))
    kind = link.attrib["Type"].removesuffix("officeDocument") + "comments"
    empty = etree.Element(model.tag, nsmap=model.nsmap)
    links = package.tree(listing) if package.has(listing) else empty
    etree.SubElement(links, link.tag, Id="rIdComments", Type=kind, Target="comments.xml")
    roots = {_CONTENT_TYPES: types, listing: links}
    return {name: etree.tostring(root, encoding="unicode") for name, root in roots.items()}
