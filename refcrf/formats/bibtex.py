"""CSL items as BibTeX, in UTF-8."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from bibtexparser.entrypoint import write_string
from bibtexparser.library import Library
from bibtexparser.model import Entry, Field
from bibtexparser.writer import BibtexFormat

from refcrf.formats.csl import Item
from refcrf.formats.names import Name, surname_with_particle

_TYPES = {
    "article-journal": "article",
    "chapter": "incollection",
    "paper-conference": "inproceedings",
    "book": "book",
    "thesis": "phdthesis",
}
_NAMES = {
    "author": "author",
    "editor": "editor",
    "translator": "translator",
    "container-author": "bookauthor",
}
_TEXTS = {
    "collection-title": "series",
    "edition": "edition",
    "publisher-place": "address",
    "volume": "volume",
    "number-of-pages": "pagetotal",
    "genre": "type",
    "ISBN": "isbn",
    "ISSN": "issn",
    "note": "note",
}
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def bibtex(items: Iterable[Item]) -> str:
    entries = [
        Entry(
            _TYPES.get(item["type"], "misc"), item["id"], [Field(*pair) for pair in _fields(item)]
        )
        for item in items
    ]
    layout = BibtexFormat()  # type: ignore[no-untyped-call]
    layout.indent, layout.block_separator, layout.trailing_comma = "  ", "\n", True
    return write_string(Library(list(entries)), bibtex_format=layout)


def _fields(item: Item) -> Iterator[tuple[str, str]]:
    for key, field in _NAMES.items():
        if key in item:
            yield field, " and ".join(map(_name, item[key]))
    host = "journal" if item["type"] == "article-journal" else "booktitle"
    for key, field in (("title", "title"), ("container-title", host)):
        if key in item:
            yield field, f"{{{_escaped(item[key])}}}"  # the extra braces keep the case
    if issued := item.get("issued"):
        parts = issued.get("date-parts", [[_escaped(issued.get("literal", ""))]])[0]
        yield from zip(("year", "month"), map(str, parts), strict=False)
    if "publisher" in item:
        yield "school" if item["type"] == "thesis" else "publisher", _whole(item["publisher"], "")
    if number := item.get("issue", item.get("collection-number")):
        yield "number", _escaped(number)
    if "page" in item:
        yield "pages", _escaped(re.sub("-+", "-", item["page"])).replace("-", "--")
    yield from ((field, _escaped(item[key])) for key, field in _TEXTS.items() if key in item)
    yield from (
        (key.lower(), item[key].translate(_VERBATIM)) for key in ("DOI", "URL") if key in item
    )


def _escaped(text: str) -> str:
    """TeX would also join -- into a dash, and `` into a quotation mark."""
    escaped = re.sub(r"([-`'])(?=\1)", r"\1{}", text.translate(_ESCAPES))
    # BibTeX counts braces even after a backslash, so one without a partner gets an unseen one.
    depths = list(accumulate(((sign == "{") - (sign == "}") for sign in text), initial=0))
    unopened, unclosed = -min(depths), depths[-1] - min(depths)
    before, after = r"\{" * unopened, r"\}" * unclosed
    return f"{_unseen(before)}{escaped}{_unseen(after)}"


def _unseen(braces: str) -> str:
    return braces and rf"\vphantom{{{braces}}}"


def _whole(text: str, separators: str = ",") -> str:
    """In braces, if BibTeX would split it."""
    splits = re.search(r"(?i)(^|\s)and(\s|$)", text) or any(sign in text for sign in separators)
    return f"{{{_escaped(text)}}}" if splits else _escaped(text)


def _name(name: Name) -> str:
    if "literal" in name:
        return f"{{{_escaped(name['literal'])}}}"
    if "given" not in name and "suffix" not in name:
        return _whole(surname_with_particle(name), ", ")
    parts = [surname_with_particle(name), name.get("suffix"), name.get("given")]
    written = ", ".join(_whole(part) for part in parts if part)
    return written if "given" in name else f"{written}, {{}}"
