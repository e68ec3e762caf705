"""Turns what a marked CSL style prints into labelled tokens."""

import html
import re
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile, groupby, pairwise

from anyascii import anyascii

from refcrf.reference.tokens import NO_LABEL, Token
from refcrf.tagging.states import NAME_FIELDS
from refcrf.tei.survey import settings
from refcrf.training.recipe.csl_words import words
from refcrf.training.recipe.enrichment import Record
from refcrf.training.recipe.patterns import _trimmed

_LABELS = {
    "volume": ("volume", "collection-number"),
    "issue": ("issue",),
    "page": ("page", "page-first"),
    "cited": ("locator",),
    "series": ("collection-title",),
    "booktitle": ("event", "event-title"),
    "publisher": ("publisher",),
    "place": ("publisher-place", "event-place", "archive-place"),
    "date": ("issued",),
    "accessed": ("accessed",),
    "edition": ("edition",),
    "extent": ("number-of-pages",),
    "genre": ("genre",),
    "identifier": ("URL", "DOI", "ISBN"),
    "repository": ("archive",),
    "shelfmark": ("archive_location",),
    "other-date": ("original-date",),
    "other-place": ("original-publisher-place",),
    "other-publisher": ("original-publisher",),
    "note": ("remark", "number", "authority", "version", "first-reference-note-number"),
    NO_LABEL: ("marker", "citation-number"),
}
_BY_MARK = {mark: label for label, marks in _LABELS.items() for mark in marks}
_DATES = ("date", "accessed", "other-date")
_TITLES = ("article", "book", "unpublished")
_TYPOGRAPHY = {
    "<i>": "italic",
    "<em>": "italic",
    "<b>": "bold",
    "<sup>": "sup",
    '<span style="font-variant:small-caps;">': "smallcaps",
}
_JUNK = re.compile(
    r"\(\W{0,2}\)|\[\W{0,2}\]|[,;:] ?[,;:]|[,;:] \.|[,:]$|\. [.:,]|\([,.;:]|[,;:] ?\)|^[.,;:)]"
)


class UnsureError(Exception):
    """The text is junk, or cannot be labelled for sure. The message says why."""


@dataclass(eq=False)
class _Word:
    text: str
    space: str
    style: str
    mark: str
    """The variable or name part that printed it; empty for the style's own words."""
    span: int
    """Tells one printing of a mark from the next."""
    label: str = NO_LABEL
    part: str = ""
    begins: bool = False
    again: bool = False
    """Begins a name that the reference has printed before."""


def labelled(printed: str, record: Record, markers: frozenset[str]) -> tuple[Token, ...]:
    """`markers` are phrases that get no label, beside those of csl.toml."""
    found = _read(printed)
    text = [word for word in found if word.text[0].isalnum()]
    for word in found:
        word.label = _label(word.mark, record)
    _label_inner(text, record)
    _label_names(text, record)
    _label_own_words(text, markers)
    _label_key(text)
    _bridge(found)
    _check(found)
    return _trimmed([Token(w.text, w.label, "", w.style, w.space, w.part, w.begins) for w in found])


def phrase(text: str) -> str:
    return " ".join(w for w in settings().token.findall(text.casefold()) if w[0].isalnum())


def _read(printed: str) -> list[_Word]:
    text, settings_of, stack = "", list[tuple[str, str, int]](), [("", "", 0)]
    for number, piece in enumerate(re.split("(<[^>]*>)", printed)):
        style, mark, span = stack[-1]
        if piece.startswith("</"):
            stack.pop()
        elif piece == "<x date-part>":
            stack.append((style, mark.removesuffix("?"), number))
        elif piece.startswith("<x "):
            # Only the parts of a date are known to belong to it.
            stack.append((style, piece[3:-1] + "?" * (_BY_MARK.get(piece[3:-1]) in _DATES), number))
        elif piece.startswith("<"):
            stack.append(("" if "normal" in piece else _TYPOGRAPHY.get(piece, style), mark, span))
        else:
            text += (plain := html.unescape(piece))
            settings_of += [(style, "" if mark.endswith("?") else mark, span)] * len(plain)
    if junk := _JUNK.search(" ".join(text.split())):
        raise UnsureError(f"junk: {junk[0]}")
    found = []
    for token in settings().token.finditer(text):
        style, mark, span = settings_of[token.end() - 1]
        first = settings_of[token.start()][1]
        if first != mark and (first or mark != "DOI"):
            raise UnsureError("two fields in one token")
        space = "space" if text[token.start() - 1 : token.start()].isspace() else "none"
        found.append(_Word(token[0], space, style, mark, span))
    return found


def _label(mark: str, record: Record) -> str:
    kind = record["type"]
    if mark in ("title", "title-short"):
        if kind in ("thesis", "manuscript"):
            return "unpublished"
        inside = "container-title" in record or "event" in record
        return "article" if inside and kind not in ("book", "legislation") else "book"
    if mark in ("container-title", "container-title-short"):
        return "booktitle" if kind in ("book", "chapter", "paper-conference") else "journal"
    if mark in ("", "family", "given"):
        return NO_LABEL
    if mark not in _BY_MARK:
        raise UnsureError(f"variable: {mark}")
    return _BY_MARK[mark]


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", anyascii(text.casefold()).lower())


def _label_inner(text: list[_Word], record: Record) -> None:
    """A translation ends a title, and a collection starts a place in an archive."""
    for label, inner in record.get("inner", {}).items():
        mark = "title" if label == "translated" else "archive_location"
        own, size = [word for word in text if word.mark == mark], len(phrase(inner).split())
        own = own[-size:] if label == "translated" else own[:size]
        if _key("".join(word.text for word in own)) == _key(inner):
            for word in own:
                word.label = label


def _label_names(text: list[_Word], record: Record) -> None:
    persons = [(role, person) for role in NAME_FIELDS for person in record.get(role, ())]
    spans = [list(group) for _, group in groupby(text, lambda word: (word.mark, word.span))]
    seen: list[dict[str, str]] = []
    for named, group in groupby(spans, lambda span: span[0].mark in ("family", "given")):
        pieces = list(group) if named else []
        while pieces:
            size, role, person = max(
                ((_fitting(pieces, person), role, person) for role, person in persons),
                key=lambda fit: fit[0],
            )
            if not size or sum(_fitting(pieces, other) == size for _, other in persons) > 1:
                raise UnsureError("whose name")
            name = [word for piece in pieces[:size] for word in piece]
            parts = [_part(piece, person) for piece in pieces[:size] for _ in piece]
            if "suffix" in person:
                after = next((b for a, b in pairwise(text) if a is name[-1]), None)
                if after and not after.mark and _key(after.text) == _key(person["suffix"]):
                    after.mark, name, parts = "suffix", [*name, after], [*parts, "genname"]
            for word, part in zip(name, parts, strict=True):
                word.label, word.part = role, part
            name[0].begins, name[0].again = True, person in seen
            seen.append(person)
            del pieces[:size]


def _part(piece: list[_Word], person: dict[str, str]) -> str:
    """Which part of this person's name the words are, if any."""
    text = _key("".join(word.text for word in piece))
    if text == _key(person.get("literal", "")):
        return "orgname"
    if text == _key(person.get("non-dropping-particle", person.get("dropping-particle", ""))):
        return "namelink"
    if piece[0].mark == "family":
        return "surname" if text == _key(person.get("family", "")) else ""
    return "forename" if text[:1] == _key(person.get("given", ""))[:1] else ""


def _fitting(pieces: list[list[_Word]], person: dict[str, str]) -> int:
    """How many of the pieces, from the first, make up this person's name."""
    parts: list[str] = []
    for piece in pieces:
        if not (part := _part(piece, person)) or part in parts:
            break
        parts.append(part)
    return len(parts) if "surname" in parts or "orgname" in parts else 0


@cache
def _printed() -> dict[str, frozenset[str]]:
    return {
        label: frozenset(map(phrase, re.split(r"[|\n]", listed)))
        for label, listed in words()["printed"].items()
    }


def _label_own_words(text: list[_Word], markers: frozenset[str]) -> None:
    """The style's own words, by the longest phrases that are known."""
    known = {**_printed(), "marker": markers}
    at = 0
    while at < len(text):
        if text[at].mark:
            at += 1
            continue
        free = next((n for n, word in enumerate(text[at:]) if word.mark), len(text) - at)
        run = [word.text.casefold() for word in text[at : at + free]]
        for size in range(free, 0, -1):
            labels = [label for label in known if " ".join(run[:size]) in known[label]]
            if labels:
                break
        else:
            raise UnsureError(f"words: {' '.join(run)}")
        if "edition" in labels and _lacks_its_word(text, at, size):
            labels = ["edition"]
        elif not (labels := [label for label in labels if label != "edition"]):
            raise UnsureError("an edition without a number")
        if text[at + size :] and text[at + size].mark == "first-reference-note-number":
            labels = ["note"]
        for word in text[at : at + size]:
            word.label = NO_LABEL if labels[0] == "marker" else labels[0]
        at += size


def _lacks_its_word(text: list[_Word], at: int, size: int) -> bool:
    beside = [*text[max(at - 1, 0) : at], *text[at + size : at + size + 1]]
    stated = any(w.label == "edition" and w.text.casefold() in _printed()["edition"] for w in text)
    return not stated and any(word.label == "edition" for word in beside)


def _label_key(text: list[_Word]) -> None:
    """Of names that are printed twice, a key before the reference is a note, and so is the
    repetition after the title."""
    again = next((at for at, word in enumerate(text) if word.again), None)
    if again is None:
        return
    if any(word.label in _TITLES for word in text[:again]):
        extra = [word for word in text[again:] if word.label == "author"]
    else:
        extra = list(dropwhile(lambda word: word.label == NO_LABEL, text[:again]))
        if any(word.part == "forename" for word in extra):
            raise UnsureError("a name twice")
    for word in extra:
        word.label, word.part, word.begins = "note", "", False


def _bridge(found: list[_Word]) -> None:
    """What stands inside a field, or between two names of a list, belongs to it."""
    fields = [i for i, w in enumerate(found) if w.text[0].isalnum() and w.label != NO_LABEL]
    for start, end in pairwise(fields):
        one, next_one, between = found[start], found[end], found[start + 1 : end]
        gap = "".join(word.text for word in between).casefold()
        if one.label != next_one.label:
            joined = False
        elif one.label in NAME_FIELDS:
            said = [word for word in between if word.text[0].isalnum()]
            joined = len(said) < 2 and not any(word.mark for word in said)
        elif one.label in _DATES:
            joined = bool(re.fullmatch(r"[-–/.,年月]?|de|del|of", gap))
        else:
            apart = one.label == "identifier" or re.search(r'[][()«»“”„"\w]', gap)
            joined = one.span == next_one.span or not apart
        for word in between:
            if joined:
                word.label = one.label
                word.part = one.part if word.span == one.span and word.mark else ""
            elif one.label in _DATES and word is between[0] and word.text in "年月日":
                word.label = one.label
            elif word.mark == next_one.mark or word.mark == one.mark:
                word.label = NO_LABEL


def _check(found: list[_Word]) -> None:
    fields = [
        (label, [word.text for word in group if word.text[0].isalnum()])
        for label, group in groupby(found, lambda word: word.label)
    ]
    labels = [label for label, text in fields if text and label != NO_LABEL]
    once = [label for label in labels if label not in (*_DATES, *NAME_FIELDS, "note", "volume")]
    if not labels or any(once.count(label) > 1 for label in once if label != "identifier"):
        raise UnsureError("a field twice, or none")
    dates = [word for label, text in fields if label == "date" for word in text]
    if dates and not any(len(word) == 4 and word.isdigit() for word in dates):
        raise UnsureError("a date without its year")
    for label, text in fields:
        if label == "edition" and (len(text) < 2 or not any(map(str.isdigit, text))):
            raise UnsureError("half an edition")
