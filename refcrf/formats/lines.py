"""A plain list of references, one a line, as TEI."""

import re
from collections.abc import Iterable, Iterator

from refcrf.errors import RefcrfError, located
from refcrf.tei.document import TEI_NAMESPACE, escape_attribute, escape_text

_NUMBER = re.compile(
    r"\[(\d{1,5})\]\.?\s*|\((\d{1,3})\)\s+|(\d{1,5})(?:[.)]\s+|\t|[.)](?=[^\W\d]))"
)
# Word saves its bullets as these, as private-use characters, or as a letter and a tab.
_BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·*►➢✓\uf000-\uf0ff]\s*|(?:[o?§Ø]|[a-zA-Z][.)]|[ivxIVX]+[.)])\t")
_DASH = re.compile(r"[-–—]\s+(?=[^\s–—-])")
_BREAKS = re.compile("[\t\n\r\v\f\x1a\x85\u2028\u2029]+")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1d\ud800-\udfff\ufffe\uffff]")
_WORD_HYPHENS = str.maketrans({"\x1e": "\u2011", "\x1f": "\xad"})
_OTHER_FORMATS = ("PK\x03\x04", "{\\rtf", "%PDF")

_HEAD = (
    f'<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="{TEI_NAMESPACE}">\n'
    "<teiHeader><fileDesc><titleStmt><title>Bibliography</title></titleStmt>"
    "<publicationStmt><p>Unpublished.</p></publicationStmt>"
    "<sourceDesc><p>Converted by refcrf.</p></sourceDesc></fileDesc></teiHeader>\n"
    "<text><body><listBibl>\n"
)
_TAIL = "</listBibl></body></text>\n</TEI>\n"


def split_lines(text: str) -> list[str]:
    """Word's manual line break (a vertical tab) stays inside its reference."""
    return re.split("\r\n|[\r\n\u2029]", text)


def as_list_bibl(name: str, lines: Iterable[str]) -> bytes:
    """Each reference stays on its line, so that messages can point at it."""
    elements = "\n".join(_elements(name, list(lines)))
    return f'<listBibl xmlns="{TEI_NAMESPACE}">{elements}</listBibl>'.encode()


def as_document(list_bibl: bytes) -> str:
    elements = list_bibl.decode().partition(">")[2].removesuffix("</listBibl>")
    return _HEAD + "".join(f"{line}\n" for line in elements.split("\n") if line) + _TAIL


def _elements(name: str, lines: list[str]) -> Iterator[str]:
    lines = [line.lstrip("\ufeff").translate(_WORD_HYPHENS).strip() for line in lines]
    dashed = [bool(_DASH.match(line)) for line in lines if line]
    # A dash may also stand for the previous author, but not at the top or all down a list.
    dashes_are_bullets = any(dashed[:1]) or sum(dashed) >= 0.8 * len(dashed)
    count = 0
    for at, line in enumerate(lines, 1):
        if _NOT_TEXT.search(line) or line.startswith(_OTHER_FORMATS):
            raise RefcrfError(located(name, at, "not plain text; save it as plain text in UTF-8"))
        number = ""
        if (found := _NUMBER.match(line)) and _is_list_number(found, count):
            number, line = found[found.lastindex or 0], line[found.end() :]
            count = int(number)
        elif found := _BULLET.match(line) or (_DASH.match(line) if dashes_are_bullets else None):
            line = line[found.end() :]
        text = escape_text(_BREAKS.sub(" ", line).strip())
        numbered = f' n="{escape_attribute(number)}"' if number else ""
        yield f"<bibl{numbered}>{text}</bibl>" if text else ""


def _is_list_number(found: re.Match[str], previous: int) -> bool:
    """Four digits are a year, unless the list has counted up to them."""
    number = found[found.lastindex or 0]
    return len(number) < 4 or int(number) == previous + 1
