"""CSL items as BibTeX, in UTF-8. What BibTeX has no field for takes biblatex's."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from refcrf.core import languages
from refcrf.core.languages import folded_pattern
from refcrf.export.csl import BY_CSL_TYPE, ET_AL, CslName, Item, surname_with_particle

_NAMES = {
    "author": "author",
    "editor": "editor",
    "translator": "translator",
    "container-author": "bookauthor",
}
_TEXTS = {
    "collection-title": "series",
    "version": "version",
    "publisher-place": "address",
    "volume": "volume",
    "number-of-pages": "pagetotal",
    "genre": "type",
    "ISBN": "isbn",
    "ISSN": "issn",
    "PMID": "pmid",
    "PMCID": "pmcid",
    "original-publisher-place": "origlocation",
    "abstract": "abstract",
    "keyword": "keywords",
    "raw": "raw",  # for GROBID's clients
}
_NUMBERS = ("number", "collection-number", "issue")
_ARCHIVE = ("archive", "archive_collection", "archive_location")
_PUBLISHERS = {"thesis": "school", "report": "institution"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WITHOUT_IMPRINT = ("misc", "unpublished", "patent")
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_SPECIAL = re.compile(r"[&%$#_{}\\~^]|--|``|''")
_AND = re.compile(r"(?i)(?<!\S)and(?!\S)")
_VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def bibtex(items: Iterable[Item]) -> str:
    return "\n".join(map(_entry, items))


def _entry(item: Item) -> str:
    kind = BY_CSL_TYPE[item["type"]].bibtex
    genre = item.get("genre", "")
    if kind == "phdthesis" and folded_pattern("masters").search(languages.fold(genre)):
        kind = "mastersthesis"
    # A month is a macro, which each style spells in its own way.
    fields = [
        f"  {field} = {value},\n" if field == "month" else f"  {field} = {{{value}}},\n"
        for field, value in _fields(item, kind)
    ]
    return f"@{kind}{{{item['id']},\n{''.join(fields)}}}\n"


def _fields(item: Item, kind: str) -> Iterator[tuple[str, str]]:
    for key, field in _NAMES.items():
        if key in item:
            yield field, _names(item[key])
    host = "booktitle" if kind in ("incollection", "inproceedings") else "journal"
    for key, field in (
        ("title", "title"),
        ("title-short", "shorttitle"),
        ("container-title", host),
        ("original-title", "origtitle"),
    ):
        if key in item:
            yield field, f"{{{_escaped(item[key])}}}"  # the extra braces keep the case
    yield from _dates(item)
    if "publisher" in item:
        yield _PUBLISHERS.get(item["type"], "publisher"), _whole(item["publisher"], "")
    if "original-publisher" in item:
        yield "origpublisher", _whole(item["original-publisher"], "")
    yield from _numbers(item, kind)
    for key, field in _TEXTS.items():
        if key in item:
            yield field, _escaped(item[key])
    if "edition" in item:
        yield "edition", _edition(item["edition"])
    yield from _notes(item, kind)
    for key in ("DOI", "URL"):
        if key in item:
            yield key.lower(), item[key].translate(_VERBATIM)
    if subtype := BY_CSL_TYPE[item["type"]].subtype:
        yield "entrysubtype", subtype
    if any("non-dropping-particle" in name for key in _NAMES for name in item.get(key, ())):
        yield "options", "useprefix=true"  # or else biblatex and pandoc cite van Dam as Dam
    if item.get("citation-key", item["id"]) != item["id"]:
        yield "ids", item["citation-key"]


def _dates(item: Item) -> Iterator[tuple[str, str]]:
    if issued := item.get("issued"):
        ends = issued.get("date-parts") or [[_escaped(issued["literal"])]]
        yield "year", str(ends[0][0])
        if len(ends[0]) > 1 and 1 <= ends[0][1] <= len(_MONTHS):
            yield "month", _MONTHS[ends[0][1] - 1]
        if len(ends) > 1 or len(ends[0]) > 2:
            yield "date", _iso(issued)
    for key, field in (("accessed", "urldate"), ("original-date", "origdate")):
        if key in item:
            yield field, _iso(item[key])


def _iso(date: Item) -> str:
    ends = ("-".join(f"{part:02}" for part in end) for end in date.get("date-parts", ()))
    return "/".join(ends) or _escaped(date["literal"])


def _edition(text: str) -> str:
    """The styles add the word, so "2nd ed." would be printed as "2nd ed. edition"."""
    found = languages.regex("edition").search(text)
    before, after = (text[: found.start()], text[found.end() :]) if found else (text, "")
    before, after = before.strip(" ,"), after.strip(" .,")
    if number := re.fullmatch(r"([0-9]+)(st|nd|rd|th|-?[^\W\d]{0,3}\.?)", before + after):
        return number[0] if number[2] in ("st", "nd", "rd", "th") else number[1]
    return _escaped(before if before and not after else text)


def _numbers(item: Item, kind: str) -> Iterator[tuple[str, str]]:
    """BibTeX has one field for the number of an issue, of a report, and in a series."""
    wanted = ("issue", "collection-number") if kind == "article" else _NUMBERS
    keys: list[str] = [key for key in wanted if key in item]
    if kind == "article":
        keys = keys[:1]
        if item.get("number", item.get("page")) != item.get("page"):
            yield "eid", _escaped(item["number"])
    if keys:
        yield "number", _escaped(item[keys[0]])
    if "issue" in keys[1:]:
        yield "issue", _escaped(item["issue"])
    if "page" in item:
        yield "pages", _escaped(re.sub("-+", "-", item["page"])).replace("-", "--")


def _notes(item: Item, kind: str) -> Iterator[tuple[str, str]]:
    """Few styles print `library`, so an archive is in the note too. None prints `annote`."""
    archive, note = ", ".join([item[key] for key in _ARCHIVE if key in item]), item.get("note", "")
    if archive:
        yield "library", _escaped(archive)
    source = _source(item) if kind in _WITHOUT_IMPRINT and "title" in item else ""
    notes = [part for part in (source, archive) if part not in note] + [note] * bool(note)
    if notes or kind == "unpublished":
        yield "note", _escaped("; ".join(notes)) or "Unpublished"
    if "locator" in item:
        yield "annote", f"Cited at {_escaped(item['locator'])}"


def _source(item: Item) -> str:
    """What BibTeX's styles print of a misc, an unpublished or a patent only from its note."""
    groups = [("genre", "number"), ("container-title", "volume"), ("page",), ("publisher",)]
    parts = (" ".join([item[key] for key in group if key in item]) for group in groups)
    return ", ".join(filter(None, parts))


def _escaped(text: str) -> str:
    """TeX would also join -- into a dash, and `` into a quotation mark."""
    if not _SPECIAL.search(text):
        return text
    escaped = re.sub(r"([-`'])(?=\1)", r"\1{}", text.translate(_ESCAPES))
    if "{" not in text and "}" not in text:
        return escaped
    # BibTeX counts braces even after a backslash, so one without a partner gets an unseen one.
    depths = list(accumulate(((sign == "{") - (sign == "}") for sign in text), initial=0))
    unopened, unclosed = -min(depths), depths[-1] - min(depths)
    before, after = r"\{" * unopened, r"\}" * unclosed
    return f"{_unseen(before)}{escaped}{_unseen(after)}"


def _unseen(braces: str) -> str:
    return braces and rf"\vphantom{{{braces}}}"


@lru_cache(maxsize=8192)  # forenames and publishers recur
def _whole(text: str, separators: str = ",") -> str:
    """In braces, if BibTeX would split it."""
    if text.isalpha() and len(text) != len("and"):
        return text
    splits = _AND.search(text) or any(map(text.__contains__, separators))
    return f"{{{_escaped(text)}}}" if splits else _escaped(text)


def _names(names: list[CslName]) -> str:
    """BibTeX understands "others" only at the end."""
    known = [_name(name) for name in names if name != ET_AL]
    return " and ".join(known if len(known) == len(names) else [*known, "others"])


def _name(name: CslName) -> str:
    if "literal" in name:
        return f"{{{_escaped(name['literal'])}}}"
    surname = surname_with_particle(name)
    if "suffix" in name:
        return (
            f"{_whole(surname)}, {_whole(name['suffix'])}, {_whole(name.get('given', '')) or '{}'}"
        )
    return (
        f"{_whole(surname)}, {_whole(name['given'])}" if "given" in name else _whole(surname, ", ")
    )
