"""BibTeX and biblatex entries as CSL items."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares import names
from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, String
from pylatexenc import latex2text, latexwalker, macrospec

from refcrf.core.errors import RefcrfError, located
from refcrf.core.types import TYPES, type_named
from refcrf.works.libraries.csl import Item

# Its complaints would repeat ours, without the file's name.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)

_TYPES = {
    "conference": "conferencePaper",
    "inreference": "encyclopediaArticle",
    "electronic": "webpage",
    "www": "webpage",
    "manual": "report",
    **dict.fromkeys(("bookinbook", "suppbook", "suppcollection"), "bookSection"),
    **dict.fromkeys(("collection", "proceedings", "reference", "booklet"), "book"),
}
_NAMES = {
    "author": "author",
    "editor": "editor",
    "translator": "translator",
    "bookauthor": "container-author",
}
# The first field that an entry has gives the value.
_TEXTS = {
    "title-short": ("shorttitle",),
    "collection-title": ("series",),
    "event-title": ("eventtitle",),
    "edition": ("edition",),
    "version": ("version",),
    "publisher": ("publisher", "school", "university", "institution", "organization"),
    "publisher-place": ("location", "address"),
    "volume": ("volume",),
    "page": ("pages",),
    "number": ("eid",),
    "number-of-pages": ("pagetotal",),
    "genre": ("type",),
    "issued": ("date", "year"),
    "accessed": ("urldate",),
    "original-date": ("origdate",),
    "original-title": ("origtitle",),
    "original-publisher": ("origpublisher",),
    "original-publisher-place": ("origlocation",),
    "ISBN": ("isbn",),
    "ISSN": ("issn",),
    "PMID": ("pmid",),
    "PMCID": ("pmcid",),
    "note": ("note", "howpublished"),
    "abstract": ("abstract",),
    "keyword": ("keywords",),
    "language": ("language", "langid"),
}
# EndNote names its own type in the field for a kind of thesis or report.
_ENDNOTE_TYPES = (
    "Journal Article", "Book", "Book Section", "Edited Book", "Conference Proceedings",
    "Conference Paper", "Thesis", "Report", "Web Page", "Generic",
)  # fmt: skip
_LISTS = "publisher", "location"
_DATES = "issued", "accessed", "original-date"
_NOT_INHERITED = "title", "subtitle", "shorttitle", "shorthand", "doi", "url", "ids", "abstract"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_SYNTAX = re.compile(r'\\.|[{}"#]')
# EndNote leaves out the comma too, where a record has no label.
_KEYLESS = re.compile(r"(?mi)^@(?!string|comment|preamble)[a-z]+\{(?=\s*[\w-]+\s*=)")
_DOLLAR = re.compile(r"(?<!\\)\$")
_TEX = re.compile(r"[\\$]|--|``|''")


def bibtex_items(name: str, text: str) -> Iterator[tuple[Item, int]]:
    """Each with its line."""
    strings = {month: str(number) for number, month in enumerate(_MONTHS.split(), 1)}
    entries: list[tuple[Entry, dict[str, str]]] = []
    for block in parse_string(_KEYLESS.sub(r"\g<0>,", text), parse_stack=[]).blocks:
        line = (block.start_line or 0) + 1
        # BibTeX too goes on after a repeated key or field.
        while isinstance(block, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock):
            block = block.ignore_error_block or block.error  # type: ignore[assignment]
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            fields = {f.key.lower(): _value(f.value, strings) for f in reversed(block.fields)}
            entries.append((block, {key: value for key, value in fields.items() if value}))
        elif hasattr(block, "error"):
            cause = "cannot read this BibTeX entry; check its braces, quotation marks and commas"
            raise RefcrfError(located(name, line, cause))
    by_key = {entry.key.lower(): fields for entry, fields in entries if entry.key}
    for entry, fields in entries:
        if (kind := entry.entry_type.lower()) not in ("xdata", "set"):
            whole = _inherited(fields, by_key) | fields
            yield _item(entry.key, kind, whole), (entry.start_line or 0) + 1


def _value(written: str, strings: Mapping[str, str]) -> str:
    """Joins the pieces between "#", and looks up those that name a @string."""
    cuts, depth, is_quoted = [-1], 0, False
    for sign in _SYNTAX.finditer(written) if "#" in written else ():
        depth += (sign[0] == "{") - (sign[0] == "}")
        is_quoted ^= sign[0] == '"' and not depth
        if sign[0] == "#" and not (depth or is_quoted):
            cuts.append(sign.start())
    ends = zip(cuts, [*cuts[1:], None], strict=True)
    pieces = (written[start + 1 : end].strip() for start, end in ends)
    return "".join(
        piece[1:-1] if piece.startswith(("{", '"')) else strings.get(piece.lower(), piece)
        for piece in pieces
    )


def _inherited(fields: Mapping[str, str], by_key: Mapping[str, dict[str, str]]) -> dict[str, str]:
    parent = by_key.get(fields.get("crossref", "").lower(), {})
    inherited = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    inherited |= {f"book{key}": parent[key] for key in ("title", "subtitle") if key in parent}
    for key in fields.get("xdata", "").split(","):
        inherited |= by_key.get(key.strip().lower(), {})
    return inherited


def _item(key: str, kind: str, fields: Mapping[str, str]) -> Item:
    named = _TYPES.get(kind.removeprefix("mv")) or type_named(kind.removeprefix("mv"))
    named = type_named(fields.get("entrysubtype", "")) or named
    item: dict[str, Any] = {"id": key, "type": TYPES[named or "document"].csl}
    for field, role in _NAMES.items():
        if field in fields:
            item[role] = list(map(_name, names.split_multiple_persons_names(fields[field])))
    item["title"] = _title(fields, "")
    item["container-title"] = (
        _title(fields, "journal") or _plain(fields.get("journal", "")) or _title(fields, "book")
    )
    if item["type"] == "book":  # whose booktitle is only there for its parts to inherit
        item["title"] = item["title"] or item["container-title"]
        item["container-title"] = ""
    for variable, sources in _TEXTS.items():
        if field := next((field for field in sources if field in fields), ""):
            is_list = field in _LISTS and "date" in fields  # only biblatex has lists
            values = names.split_multiple_persons_names(fields[field]) if is_list else ()
            item[variable] = "; ".join(map(_plain, values or [fields[field]]))
    _add_numbers(item, kind, fields)
    link = re.search(r"\\url\{(.*?)\}", fields.get("howpublished", ""))
    for variable, value in ("DOI", fields.get("doi")), ("URL", fields.get("url", link and link[1])):
        # EndNote gives each further address a line.
        item[variable] = value and re.sub(r"\\(?=[_%&#~])|[{}]|\n(?s:.*)", "", value.strip())
    if item.get("genre") in _ENDNOTE_TYPES:
        del item["genre"]
    if fields.get("eprinttype", fields.get("archiveprefix", "")).lower() == "arxiv":
        item["URL"] = item["URL"] or f"https://arxiv.org/abs/{fields.get('eprint', '')}"
    if item["type"] == "document" and item["URL"]:
        item["type"] = "webpage"
    item["shorthand"] = _plain(fields.get("shorthand", ""))
    return {variable: value for variable, value in item.items() if value}


def _add_numbers(item: dict[str, Any], kind: str, fields: Mapping[str, str]) -> None:
    in_series = "series" in fields and item["type"] != "report"
    number = "issue" if kind == "article" else "collection-number" if in_series else "number"
    item["issue"] = _plain(fields.get("issue", ""))
    item[number] = _plain(fields.get("number", "")) or item.get(number)
    item["page"] = item.get("page", "").replace("–", "-")
    month = _plain(fields.get("month", ""))
    if month and "date" not in fields and item.get("issued", "").isdecimal():
        item["issued"] += f"-{month:0>2}" if month.isdecimal() else f" {month}"
    item |= {variable: {"raw": item[variable]} for variable in _DATES if variable in item}
    if kind == "mastersthesis":
        item.setdefault("genre", "Master's thesis")


def _title(fields: Mapping[str, str], prefix: str) -> str:
    parts = fields.get(f"{prefix}title"), fields.get(f"{prefix}subtitle")
    return ": ".join(map(_plain, filter(None, parts)))


@lru_cache(maxsize=4096)
def _name(written: str) -> dict[str, str]:
    parts = names.parse_single_name_into_parts(written, strict=False)
    family, given, particle, suffix = (
        _plain(" ".join(words)) for words in (parts.last, parts.first, parts.von, parts.jr)
    )
    if not (given or particle) and (written.startswith("{") or written == "others"):
        return {"literal": "et al." if written == "others" else family}
    if particle[:1].isupper():  # BibTeX takes "Díaz de" for the particle of "Díaz de Ilarraza"
        family, particle = f"{particle} {family}", ""
    name = {"family": family, "given": given, "non-dropping-particle": particle, "suffix": suffix}
    return {part: text for part, text in name.items() if text}


def _plain(tex: str) -> str:
    if _TEX.search(tex):
        # In a field, a bare % or & is a slip rather than a comment or a table.
        escaped = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", tex)
        if len(dollars := list(_DOLLAR.finditer(escaped))) % 2:  # a price, and no formula
            escaped = f"{escaped[: dollars[-1].start()]}\\{escaped[dollars[-1].start() :]}"
        reader, writer = _converters()
        nodes = latexwalker.LatexWalker(escaped, reader).get_latex_nodes()[0]
        return " ".join(unicodedata.normalize("NFC", writer.nodelist_to_text(nodes)).split())
    return " ".join(tex.replace("{", "").replace("}", "").replace("~", " ").split())


@cache
def _converters() -> tuple[Any, Any]:
    """With the commands that Zotero and Better BibTeX write, and pylatexenc lacks."""
    reader, writer = (m.get_default_latex_context_db() for m in (latexwalker, latex2text))
    templates = {"url": "%s", "enquote": "“%s”", "mkbibquote": "“%s”", "vphantom": ""}
    templates |= dict.fromkeys(("noop", "noopsort"), "")
    signs = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^"}
    signs |= {"textless": "<", "textgreater": ">", "textbar": "|", "TeX": "TeX", "LaTeX": "LaTeX"}
    arguments = [macrospec.MacroSpec(name, "{") for name in templates]
    texts = [latex2text.MacroTextSpec(*pair) for pair in (templates | signs).items()]
    reader.add_context_category("bibtex", macros=arguments, prepend=True)
    writer.add_context_category("bibtex", macros=texts, prepend=True)
    return reader, latex2text.LatexNodes2Text(writer)
