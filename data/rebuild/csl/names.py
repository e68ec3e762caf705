"""Finds a record's persons among the printed words."""

from itertools import dropwhile, groupby, pairwise

from data.rebuild.csl.printed import UnsureError, Word, letters
from data.rebuild.enrichment import Record
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.tokens import NO_LABEL

_TITLES = ("article", "book", "unpublished")


def label_names(text: list[Word], record: Record) -> None:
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
                if after and not after.mark and letters(after.text) == letters(person["suffix"]):
                    after.mark, name, parts = "suffix", [*name, after], [*parts, "genname"]
            for word, part in zip(name, parts, strict=True):
                word.label, word.part = role, part
            name[0].begins, name[0].again = True, person in seen
            seen.append(person)
            del pieces[:size]


def _part(piece: list[Word], person: dict[str, str]) -> str:
    """Which part of this person's name the words are, if any."""
    text = letters("".join(word.text for word in piece))
    if text == letters(person.get("literal", "")):
        return "orgname"
    if text == letters(person.get("non-dropping-particle", person.get("dropping-particle", ""))):
        return "namelink"
    if piece[0].mark == "family":
        return "surname" if text == letters(person.get("family", "")) else ""
    return "forename" if text[:1] == letters(person.get("given", ""))[:1] else ""


def _fitting(pieces: list[list[Word]], person: dict[str, str]) -> int:
    """How many of the pieces, from the first, make up this person's name."""
    parts: list[str] = []
    for piece in pieces:
        if not (part := _part(piece, person)) or part in parts:
            break
        parts.append(part)
    return len(parts) if "surname" in parts or "orgname" in parts else 0


def label_repeated(text: list[Word]) -> None:
    """Of names that are printed twice, a key before the reference is a note, and so is the
    repetition after the title."""
    again = next((at for at, word in enumerate(text) if word.again), None)
    if again is None:
        return
    if any(word.label in _TITLES for word in text[:again]):
        if text[again].label != "author":
            raise UnsureError("a name twice")
        extra = [word for word in text[again:] if word.label == "author"]
    else:
        extra = list(dropwhile(lambda word: word.label == NO_LABEL, text[:again]))
        if any(word.part == "forename" for word in extra):
            raise UnsureError("a name twice")
    for word in extra:
        word.label, word.part, word.begins = "note", "", False
