"""Sorts the fields of a reference into a work, and the pages that are cited of it."""

from collections.abc import Sequence

from refcrf.core.citation import Citation
from refcrf.core.labels import ANY_TITLES, CONTAINERS, NAME_FIELDS, OTHER_EDITIONS, TITLES
from refcrf.core.name import Name
from refcrf.core.reference import Field, Reference
from refcrf.core.text import has_word, tidy
from refcrf.core.types import type_named
from refcrf.core.work import Edition, Scope, Work
from refcrf.works.describing import numbers, values
from refcrf.works.describing.gaps import gap_has, trimmed
from refcrf.works.describing.names import (
    add_names,
    names_authors_as_editors,
    role_of_repeated,
    stands_for_authors,
)
from refcrf.works.describing.structures import Structure
from refcrf.works.describing.types import genre_in, type_of, type_of_fields

_NUMBERS = ("volume", "issue")
_SHORT = ("short", "abbrev", "abbreviated")
_SUBTITLES = ("sub", "subordinate", "subtitle")
_DEPEND_ON_CONTEXT = frozenset((*ANY_TITLES, "date", "ref", *OTHER_EDITIONS))
_FIRST_TEXTS = {
    "short-title": "short_title",
    "translated": "translated_title",
    "edition": "edition",
    "extent": "extent",
    "series": "series",
    "genre": "genre",
    "shelfmark": "shelfmark",
    "number": "number",
    "article-number": "number",
    "version": "version",
}


class _Row:
    """A reference's fields, the gaps around them, and the places of those with each label."""

    __slots__ = ("fields", "gaps", "labels", "places")

    def __init__(self, text: str, fields: list[Field]) -> None:
        self.fields, end = fields, 0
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
            return "accessed" if gap_has("accessed", self.gaps[-1], "{}$") else label
        if label == "ref" or label in OTHER_EDITIONS:
            return "identifier" if label == "ref" else "other"
        if field.attributes.get("type") in _SHORT and any(
            other.label == label and other.attributes.get("type") not in _SHORT
            for other in self.fields
        ):
            return "short-title" if label in TITLES else "short-host"
        if label in TITLES and "[" in self.gaps[-1] and self._follows(label):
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
            is_next = self.labels[at] == self.labels[first] and not has_word(gap)
            if not (is_next or self.is_in_title(at) or self.is_in_title(at - 1)):
                break
            needs_colon = field.attributes.get("type") in _SUBTITLES and not tidy(gap)
            text += (": " if needs_colon else gap) + field.text
        return trimmed(text)

    def is_in_title(self, at: int) -> bool:
        """The number of a volume with a title of its own, as in "Works. Vol. 2: Letters"."""
        if self.labels[at] not in _NUMBERS:
            return False
        before, after = (
            next((label for label in side if label not in _NUMBERS), "")
            for side in (self.labels[at::-1], self.labels[at:])
        )
        return before == after and before in ("book", "booktitle")


def _fields(reference: Reference) -> list[Field]:
    fields = [field for field in reference.fields if _is_field(field)]
    if reference.silent:
        fields += values.spoken(reference.silent, len(reference.text))
    return fields


def _is_field(field: Field) -> bool:
    """What is no field of a work becomes part of the gap between two that are."""
    if field.label in NAME_FIELDS and len(field.parts) < 3 and stands_for_authors(field.text):
        return False
    return field.label != "note" and has_word(field.text)


class Describer:
    """Takes references in order, since a dash or "Id." stands for the names before it."""

    def __init__(self) -> None:
        self.before: Sequence[Name] = ()
        """Those names. A caller who knows better may set them."""
        self.repeated: Sequence[Name] = ()
        """The names that the last reference took over."""

    def describe(self, reference: Reference) -> Citation:
        work, row = _read(reference)
        pages = _add_pages(work, row, bool(reference.note))
        self._add_repeated_names(work, row)
        return Citation(
            work,
            pages=pages,
            position=reference.position,
            attributes=reference.attributes,
            pointers=values.pointers(reference.links) if reference.links else (),
            note=reference.note,
        )

    def _add_repeated_names(self, work: Work, row: _Row) -> None:
        """In a row of "———, and Lee", "———, and Roy" the dash is the same people each time."""
        first = row.fields[0] if row.fields else None
        if not work.markup and (role := role_of_repeated(work.text, first, row.gaps[0])):
            same = (self.repeated if work.creators else ()) or self.before
            self.repeated = [name._replace(role=role, of_host=False) for name in same]
            work.names = [*self.repeated, *work.names]
        else:
            self.repeated = ()
        if work.host and not work.in_journal and any(map(names_authors_as_editors, row.gaps[1:])):
            editors = [name._replace(role="editor", of_host=True) for name in work.creators]
            work.names = [*work.names, *editors]
        self.before = work.creators


def type_in_markup(reference: Reference) -> str:
    """What its fields alone say, which is all that a stylesheet can read off them."""
    row = _Row(reference.text, _fields(reference))
    return type_of_fields(_work(reference, row), row.places.keys())


def _read(reference: Reference) -> tuple[Work, _Row]:
    """A number that has no label of its own is taken from the field that it was given."""
    text, fields = reference.text, _fields(reference)
    if patent := numbers.patent_in(text, fields):
        row = _Row(text, patent[0])
        work = _work(reference, row, "patent")
        work.genre, work.number = patent[1:]
        return work, row
    row = _Row(text, fields)
    work = _work(reference, row)
    if work.type == "journalArticle" and "journal" in row.places:
        found = numbers.article_number(text, row.of("journal")[0].end, row.of("page"))
        name = "number"
    elif work.type in ("computerProgram", "dataset"):
        found, name = numbers.version(text), "version"
    elif work.type in ("book", "webpage") and (found := numbers.version_of_package(text)):
        work.type, name = "computerProgram", "version"
    else:
        if work.type in ("report", "patent") and "genre" in row.places and not work.number:
            work.number = numbers.report_number(row.gaps[row.places["genre"][0] + 1])
        return work, row
    if found and not work.markup:
        row = _Row(text, numbers.without(fields, text, *found.span()))
        work = _work(reference, row, work.type)
        setattr(work, name, found[1])
    return work, row


def _work(reference: Reference, row: _Row, known_type: str = "") -> Work:
    places, stated = row.places, reference.attributes.get("type", "")
    work = Work(
        tidy(reference.text), id=reference.id or "", file=reference.file, line=reference.line
    )
    if isinstance(reference, Structure):
        work.text, work.markup = tidy(reference.source) or work.text, reference.content or " "
        stated, work.short_title = reference.type, trimmed(reference.short_title)
    _add_titles_and_names(work, row)
    for label in places.keys() & _FIRST_TEXTS:
        setattr(work, _FIRST_TEXTS[label], trimmed(row.fields[places[label][0]].text))
    if "place" in places or "publisher" in places:
        work.places, work.publishers = _texts(row.of("place")), _texts(row.of("publisher"))
    if "repository" in places or "collection" in places:
        work.repository = ", ".join(_texts(row.of("repository")))
        work.collection = ", ".join(_texts(row.of("collection")))
    if "date" in places:
        work.date = values.date_of(row.of("date"))
    else:
        work.date = values.forthcoming(row.gaps)
    if "accessed" in places:
        work.accessed = values.date(row.of("accessed")[0])
    if "identifier" in places or reference.links:
        work.identifiers = values.identifiers(row.of("identifier"), reference.links)
    if "other" in places:
        work.editions = _editions(row.of("other"))
    _add_numbers(work, row)
    work.genre = work.genre or _genre_between(row.gaps)
    work.type = type_of(work, places.keys(), stated if type_named(stated) else known_type)
    return work


def _genre_between(gaps: Sequence[str]) -> str:
    for gap in gaps:
        if len(gap) > 3 and (genre := genre_in(gap)):
            return genre
    return ""


def _add_titles_and_names(work: Work, row: _Row) -> None:
    title, host = row.first(TITLES), row.first(CONTAINERS)
    if title is not None:
        work.title, work.level = row.title(title), row.labels[title]
    if host is not None:
        work.host, work.in_journal = row.title(host), row.labels[host] == "journal"
    work.is_part = host is not None or work.level == "article"
    names: list[Name] = []
    for at, label in enumerate(row.labels):
        if label in NAME_FIELDS:
            of_host = title is not None and at > title
            add_names(names, row.fields[at], row.gaps[at], row.gaps[at + 1], of_host)
    work.names = names


def _add_numbers(work: Work, row: _Row) -> None:
    fields, places, in_series = row.fields, row.places, None
    # A number straight after a series is the number in that series.
    if work.series and (at := places["series"][0] + 1) < len(fields):
        label = row.labels[at]
        if label == "series-number" or (label in ("volume", "issue") and not work.in_journal):
            unit = "issue" if label == "issue" else "volume"
            in_series, work.series_number = at, values.scope(unit, fields[at])
    for unit in _NUMBERS:
        found = places.get(unit, ())
        for at in sorted(found, key=row.is_in_title) if len(found) > 1 else found:
            if at != in_series:
                setattr(work, unit, values.scope(unit, fields[at]))
                break


def _add_pages(work: Work, row: _Row, in_note: bool) -> Sequence[Scope]:
    """Returns those that are cited. A note gives these, unless they are the span of an article."""
    both = (*row.places.get("page", ()), *row.places.get("cited", ()))
    cited = [values.cited(row.fields[at], row.gaps[at + 1]) for at in both]
    if "page" in row.places and (work.is_part or work.markup or not in_note):
        work.pages = cited.pop(0)
    return cited or ()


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
