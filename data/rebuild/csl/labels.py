"""Turns what a marked CSL style prints into labelled tokens."""

import re
from functools import cache
from itertools import groupby, pairwise

from data.rebuild.csl.names import label_names, label_repeated
from data.rebuild.csl.printed import UnsureError, Word, letters, phrase, read_words
from data.rebuild.csl.words import words
from data.rebuild.enrichment import Record
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.training.recipe.patterns import trimmed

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


def labelled(printed: str, record: Record, markers: frozenset[str]) -> tuple[Token, ...]:
    """`markers` are phrases that get no label, beside those of words.toml."""
    found = read_words(printed)
    text = [word for word in found if word.text[0].isalnum()]
    for word in found:
        word.label = _label(word.mark, record)
    _label_inner(text, record)
    label_names(text, record)
    _label_own_words(text, markers)
    label_repeated(text)
    _bridge(found)
    _check(found)
    return trimmed([Token(w.text, w.label, "", w.style, w.space, w.part, w.begins) for w in found])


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


def _label_inner(text: list[Word], record: Record) -> None:
    """A translation ends a title, and a collection starts a place in an archive."""
    for label, inner in record.get("inner", {}).items():
        mark = "title" if label == "translated" else "archive_location"
        marked, size = [word for word in text if word.mark == mark], len(phrase(inner).split())
        marked = marked[-size:] if label == "translated" else marked[:size]
        if letters("".join(word.text for word in marked)) == letters(inner):
            for word in marked:
                word.label = label


@cache
def _printed() -> dict[str, frozenset[str]]:
    return {
        label: frozenset(map(phrase, re.split(r"[|\n]", listed)))
        for label, listed in words()["printed"].items()
    }


def _label_own_words(text: list[Word], markers: frozenset[str]) -> None:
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


def _lacks_its_word(text: list[Word], at: int, size: int) -> bool:
    beside = [*text[max(at - 1, 0) : at], *text[at + size : at + size + 1]]
    stated = any(w.label == "edition" and w.text.casefold() in _printed()["edition"] for w in text)
    return not stated and any(word.label == "edition" for word in beside)


def _bridge(found: list[Word]) -> None:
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


def _check(found: list[Word]) -> None:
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
