"""Finds the records that are of one work, and makes one of them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from refcrf.works.likeness import are_alike, differ
from refcrf.works.record import Record, Scope
from refcrf.works.traits import Traits, page_span
from refcrf.works.vocabulary import words

# These keep the comparisons of each record to a fixed number, however long the list.
_MOST_WORKS_UNDER_A_KEY = 16
_MOST_FORMS_OF_A_WORK = 6


def same_works(records: Sequence[Record]) -> list[int]:
    """For each record, the place in `records` of the first that is of the same work.

    They may come from several files. A short form is of the work that it was resolved to.
    """
    works = _Works()
    found = {}
    # The fullest come first, so that a vague record meets every work that it might be.
    full = [at for at, record in enumerate(records) if not record.is_short]
    for at in sorted(full, key=lambda at: -_fullness(records[at])[0]):
        found[at] = works.add(records[at])
    places = {(record.file, record.index): at for at, record in enumerate(records)}
    firsts: dict[int, int] = {}

    def work_of(at: int) -> int:
        record = records[at]
        is_ruled = record.is_short or (record.note and "corresp" in record.attributes)
        if is_ruled and record.full is not None:
            at = places.get((record.file, record.full), at)
        return found.get(at, -1 - at)

    return [firsts.setdefault(work_of(at), at) for at in range(len(records))]


class _Works:
    def __init__(self) -> None:
        self.forms: list[list[Traits]] = []
        self.by_key: dict[Hashable, set[int]] = {}
        self.by_text: dict[tuple[object, ...], int] = {}

    def add(self, record: Record) -> int:
        """Returns the number of its work, which is new unless exactly one fits."""
        text = (*record.inherited, " ".join(words(record.text)), *record.identifiers, record.year)
        # A bare page number may stand beside any pointer.
        if text in self.by_text and (record.title or record.people or record.identifiers):
            return self.by_text[text]
        traits = Traits(record)
        shelves = [self.by_key.setdefault(key, set()) for key in _keys(traits)]
        near = set().union(*(s for s in shelves if len(s) <= _MOST_WORKS_UNDER_A_KEY))
        fitting = [work for work in sorted(near) if self._fits(traits, work)]
        if len(fitting) > 1 and not self._are_told_apart(fitting):
            fitting = fitting[:1]
        if len(fitting) > 1:
            fitting = [work for work in fitting if self._has_title(traits, work)]
        if len(fitting) != 1:
            fitting = [len(self.forms)]
            self.forms.append([])
        work = self.by_text[text] = fitting[0]
        if len(self.forms[work]) < _MOST_FORMS_OF_A_WORK:
            self.forms[work].append(traits)
        for shelf in shelves:
            shelf.add(work)
        return work

    def _fits(self, traits: Traits, work: int) -> bool:
        forms = self.forms[work]
        return any(are_alike(traits, form) for form in forms) and not any(
            differ(traits, form) or _has_other_subtitle(traits, form) for form in forms
        )

    def _are_told_apart(self, works: list[int]) -> bool:
        """Or else they are one work, whose first forms were too unlike."""
        first, *others = (self.forms[work][0] for work in works)
        return any(differ(first, other) or not are_alike(first, other) for other in others)

    def _has_title(self, traits: Traits, work: int) -> bool:
        return any(
            (form.title, form.year) == (traits.title, traits.year) for form in self.forms[work]
        )


def _has_other_subtitle(one: Traits, other: Traits) -> bool:
    """A main title alone must not tie two different works together."""
    both = one.main_title != one.title and other.main_title != other.title
    return both and one.main_title == other.main_title and not are_alike(one, other)


def _keys(traits: Traits) -> Iterator[Hashable]:
    """Two records are compared only if they share a key. No one slip changes them all."""
    if not traits.title:
        return
    record, surname = traits.record, "".join(traits.surnames[:1])[:4]
    start = tuple(word[:4] for word in traits.title[:3])
    yield "name and year", surname, traits.year
    yield "name and title", surname, start[0]
    yield "title and year", start, traits.year
    yield "end and year", tuple(traits.title[-2:]), traits.year
    place = record.volume and record.volume.text, record.issue and record.issue.text
    yield "all", surname, tuple(traits.title), record.date and record.date.values, place
    if traits.doi:
        yield traits.doi


def _fullness(record: Record) -> tuple[int, bool, int]:
    """The fields that it has; then an entry before a note; then forenames before initials."""
    fields = (
        record.people, record.title, record.host, record.edition, record.places, record.publishers,
        record.year, record.volume, record.issue, record.series, record.extent, record.identifiers,
        record.genre, record.editions, record.translated_title, record.shelfmark,
        record.pages and not record.note, len({person.role for person in record.people}) > 1,
    )  # fmt: skip
    names = sum(len(text) for person in record.people for _, text in person.name)
    return sum(map(bool, fields)), not record.note, names + len(record.title) + len(record.host)


def unique_works(records: Sequence[Record]) -> list[Record]:
    """The fullest record of each work, without short forms.

    A work stands where a list first has it, or else where a note first cites it.
    """
    groups: dict[int, list[Record]] = {}
    for record, first in zip(records, same_works(records), strict=True):
        if not record.is_short:
            groups.setdefault(first, []).append(record)

    def place(group: list[Record]) -> int:
        return next((record for record in group if not record.note), group[0]).index

    return [_merged(group) for group in sorted(groups.values(), key=place)]


def _merged(records: list[Record]) -> Record:
    """The fullest, with any id or kind of identifier that only the others have."""
    best, *others = records = sorted(records, key=_fullness, reverse=True)
    identifiers = list(best.identifiers)
    for other in others:
        kinds = {kind for kind, _ in identifiers}
        identifiers += [own for own in other.identifiers if own[0] not in kinds]
    named = [own for own in records if own.id]
    attributes = dict(best.attributes)
    if named:
        attributes["xml:id"] = min(named, key=lambda own: bool(own.note)).attributes["xml:id"]
    return replace(
        best,
        attributes=attributes,
        identifiers=identifiers,
        pages=_own_pages(records),
        cited=(),
        full=best.index,
    )


def _own_pages(records: Sequence[Record]) -> Scope | None:
    """An entry's. A note may give the pages that it cites, so its range must hold all others."""
    paged = [record for record in records if record.pages]
    if listed := [record for record in paged if not record.note]:
        return listed[0].pages
    spans = [span for record in paged if (span := page_span(record.pages))]
    whole = (min(spans)[0], max(last for _, last in spans)) if spans else None
    return next((record.pages for record in paged if page_span(record.pages) == whole), None)
