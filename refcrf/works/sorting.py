"""Sorts the fields of one reference into a record."""

import re
from collections.abc import Sequence
from functools import lru_cache

from refcrf.core.reference import Field, Reference
from refcrf.works import values
from refcrf.works.existing import Structure
from refcrf.works.people import (
    NAME_FIELDS,
    add_people,
    names_own_editors,
    role_of_repeated,
    stands_for_authors,
)
from refcrf.works.record import Edition, Person, Record
from refcrf.works.short_forms import read_short_form
from refcrf.works.types import type_of
from refcrf.works.vocabulary import found, gap_has, has_word, pattern, tidy, trimmed

_OWN_TITLES = ("article", "book", "unpublished")
_HOSTS = ("journal", "booktitle")
_SHORT = ("short", "abbrev", "abbreviated")
_SUBTITLES = ("sub", "subordinate", "subtitle")
_EDITIONS = ("original-edition", "reprint", "translation", "other-edition", "other-date")
_DEPEND_ON_CONTEXT = frozenset((*_OWN_TITLES, *_HOSTS, "date", "ref", *_EDITIONS))
_FIRST_TEXTS = {
    "short-title": "short_title",
    "translated": "translated_title",
    "edition": "edition",
    "extent": "extent",
    "series": "series",
    "genre": "genre",
    "shelfmark": "shelfmark",
}
_CLAUSES = re.compile(r"[,;()\[\]]")


class _Row:
    """A reference's fields, the gaps around them, and the places of those with each label."""

    __slots__ = ("fields", "gaps", "labels", "places")

    def __init__(self, reference: Reference) -> None:
        text, end = reference.text, 0
        self.fields = [field for field in reference.fields if _is_field(field)]
        if reference.silent:
            self.fields += values.spoken(reference.silent, len(text))
        self.gaps: list[str] = []
        self.labels: list[str] = []
        self.places: dict[str, list[int]] = {}
        for at, field in enumerate(self.fields):
            self.gaps.append(text[end : field.start])
            end, label = field.end, field.label
            if label in _DEPEND_ON_CONTEXT:
                label = self._label(field)
            self.labels.append(label)
            self.places.setdefault(label, []).append(at)
        self.gaps.append(text[end:])

    def _label(self, field: Field) -> str:
        label = field.label
        if label == "date":
            return "accessed" if gap_has("access", self.gaps[-1]) else label
        if label == "ref" or label in _EDITIONS:
            return "identifier" if label == "ref" else "other"
        if field.attributes.get("type") in _SHORT and any(
            other.label == label and other.attributes.get("type") not in _SHORT
            for other in self.fields
        ):
            return "short-title" if label in _OWN_TITLES else "short-host"
        if label in _OWN_TITLES and "[" in self.gaps[-1] and self._follows(label):
            return "translated"
        if label in ("book", "booktitle"):
            return "booktitle" if "article" in self.places else "book"
        return label

    def _follows(self, label: str) -> bool:
        return bool(self.labels) and self.fields[len(self.labels) - 1].label == label

    def of(self, label: str) -> list[Field]:
        return [self.fields[at] for at in self.places.get(label, ())]

    def first(self, labels: Sequence[str]) -> int | None:
        for label, places in self.places.items():
            if label in labels:
                return places[0]
        return None

    def title(self, first: int) -> str:
        """A title goes on through its subtitle, with the punctuation between them."""
        text = self.fields[first].text
        for at in range(first + 1, len(self.fields)):
            gap, field = self.gaps[at], self.fields[at]
            if self.labels[at] != self.labels[first] or has_word(gap):
                break
            needs_colon = field.attributes.get("type") in _SUBTITLES and not tidy(gap)
            text += (": " if needs_colon else gap) + field.text
        return trimmed(text)


def _is_field(field: Field) -> bool:
    """What is no field of a record becomes part of the gap between two that are."""
    if field.label in NAME_FIELDS and len(field.parts) < 3 and stands_for_authors(field.text):
        return False
    return field.label != "note" and has_word(field.text)


def record_of(reference: Reference, index: int) -> Record:
    row, text = _Row(reference), tidy(reference.text)
    places, stated = row.places, reference.attributes.get("type", "")
    record = Record(
        index,
        text,
        reference.file,
        reference.line,
        reference.position,
        reference.attributes,
        reference.note,
    )
    if isinstance(reference, Structure):
        record.text, record.content = tidy(reference.source) or text, reference.content or " "
        stated, record.short_title = reference.type, trimmed(reference.short_title)
    _add_titles_and_people(record, row)
    first = row.fields[0] if row.fields else None
    record.repeats_authors_as = role_of_repeated(text, first, row.gaps[0])
    for label in places.keys() & _FIRST_TEXTS:
        setattr(record, _FIRST_TEXTS[label], trimmed(row.fields[places[label][0]].text))
    if "place" in places or "publisher" in places:
        record.places, record.publishers = _texts(row.of("place")), _texts(row.of("publisher"))
    if "repository" in places or "collection" in places:
        record.repository = ", ".join(_texts(row.of("repository")))
        record.collection = ", ".join(_texts(row.of("collection")))
    if "date" in places:
        record.date = values.date_of(row.of("date"))
    if "accessed" in places:
        record.accessed = values.date(row.of("accessed")[0])
    if "identifier" in places or reference.links:
        record.identifiers = values.identifiers(row.of("identifier"), reference.links)
        record.pointers = values.pointers(reference.links)
    if "other" in places:
        record.editions = _editions(row.of("other"))
    _add_numbers(record, row)
    record.genre = record.genre or next(filter(None, map(_genre_in, row.gaps)), "")
    record.type = type_of(record, places, stated)
    if record.type == "report" and "genre" in places:
        record.number = found("report-number", row.gaps[places["genre"][0] + 1])
    read_short_form(record, row.fields, row.labels)
    return record


def _add_titles_and_people(record: Record, row: _Row) -> None:
    title, host = row.first(_OWN_TITLES), row.first(_HOSTS)
    if title is not None:
        record.title, record.level = row.title(title), row.labels[title]
    if host is not None:
        record.host, record.in_journal = row.title(host), row.labels[host] == "journal"
        record.edits_own_host = not record.in_journal and any(map(names_own_editors, row.gaps[1:]))
    record.is_part = host is not None or record.level == "article"
    people: list[Person] = []
    for at, label in enumerate(row.labels):
        if label in NAME_FIELDS:
            add_people(people, row.fields[at], row.gaps[at + 1], title is not None and at > title)
    record.people = people


def _add_numbers(record: Record, row: _Row) -> None:
    fields, places, in_series = row.fields, row.places, None
    # A number straight after a series is the number in that series.
    if record.series and (at := places["series"][0] + 1) < len(fields):
        label = row.labels[at]
        if label == "series-number" or (label in ("volume", "issue") and not record.in_journal):
            unit = "issue" if label == "issue" else "volume"
            in_series, record.series_number = at, values.scope(unit, fields[at])
    for unit in ("volume", "issue"):
        for at in places.get(unit, ()):
            if at != in_series:
                setattr(record, unit, values.scope(unit, fields[at]))
                break
    if "page" in places or "cited" in places:
        both = (*places.get("page", ()), *places.get("cited", ()))
        record.cited = cited = [values.cited(fields[at], row.gaps[at + 1]) for at in both]
        # A footnote gives the pages that it cites, unless they are the span of an article.
        if "page" in places and (record.is_part or record.content or not record.note):
            record.pages = cited.pop(0)


def _texts(fields: Sequence[Field]) -> list[str]:
    return list(dict.fromkeys([trimmed(field.text) for field in fields]))


def _editions(fields: Sequence[Field]) -> list[Edition]:
    kinds: dict[str, dict[str, list[Field]]] = {}
    for field in fields:
        kind = "original-edition" if field.label == "other-date" else field.label
        for part in field.parts or (field,):
            if part.label.startswith("other-") and part.label != kind and has_word(part.text):
                kinds.setdefault(kind, {}).setdefault(part.label, []).append(part)
    return [
        Edition(
            kind,
            "".join(_texts(parts.get("other-title", ()))[:1]),
            _texts(parts.get("other-place", ())),
            _texts(parts.get("other-publisher", ())),
            values.date(parts["other-date"][0]) if "other-date" in parts else None,
        )
        for kind, parts in kinds.items()
    ]


@lru_cache(maxsize=8192)
def _genre_in(gap: str) -> str:
    """Such as "PhD thesis", where the markup leaves it out."""
    for clause in _CLAUSES.split(tidy(gap)):
        if pattern("genre").search(clause.lower()):
            return clause.lstrip(' .:»”’"').rstrip(" .:")
    return ""
