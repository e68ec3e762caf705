"""What each correction does to the fields of one reference.

A field that is not touched stays the same object, and so keeps its tags. A changed copy keeps
`elements`, which then says where its attributes come from.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refcrf.core.errors import RefcrfError
from refcrf.core.labels import NAME_FIELDS, NAME_PARTS
from refcrf.core.languages import pattern
from refcrf.core.spans import Span
from refcrf.core.text import has_word
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.markup import writing_of
from refcrf.documents.survey import Unit
from refcrf.tagging.model import Model
from refcrf.tagging.passages import tokenise
from refcrf.tagging.prediction import person_spans

_IN_OTHER_EDITION = {
    "date": "other-date",
    "place": "other-place",
    "publisher": "other-publisher",
    **dict.fromkeys(("book", "booktitle", "article", "unpublished"), "other-title"),
}
_BEFORE_A_FIELD = r"[\s,;:.)\]»”’/&–—-]"
_AFTER_A_FIELD = r"(?<!\b\w)\.|[\s,;:(\[«“„‘/&–—-]"


def is_edition(span: Span) -> bool:
    return bool(writing_of(span.label).inner)


def touched(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if span.start < end and start < span.end]


def without_range(spans: Sequence[Span], text: str, start: int, end: int) -> list[Span]:
    """What is left of each span outside the range, less the separators that end up at its edge."""
    return [rest for span in spans for rest in _rests(span, text, start, end)]


def _rests(span: Span, text: str, start: int, end: int) -> Iterator[Span]:
    if span.end <= start or end <= span.start:
        yield span
        return
    parts = without_range(span.parts, text, start, end)
    # A lone "e" or "y" is a conjunction, and "E." an initial.
    word = rf"|(?<=\s){pattern('conjunction')}(?![.\w])" * (
        span.label in (*NAME_FIELDS, *NAME_PARTS)
    )
    trailing = re.compile(f"(?:{_AFTER_A_FIELD}{word})*$").search(
        text, span.start, max(start, span.start)
    )
    leading = re.compile(f"(?:{_BEFORE_A_FIELD}{word})*").match(text, min(end, span.end), span.end)
    assert trailing and leading
    for first, last in ((span.start, trailing.start()), (leading.end(), span.end)):
        if has_word(text[first:last]):
            yield _resized(replace(span, parts=parts), first, last)
            span = replace(span, attributes=(), elements=())  # an xml:id must not repeat


def _resized(span: Span, start: int, end: int) -> Span:
    parts = [
        _resized(part, max(part.start, start), min(part.end, end))
        for part in touched(span.parts, start, end)
    ]
    return replace(span, start=start, end=end, parts=parts)


@dataclass
class Fields:
    text: str
    spans: list[Span]
    model: Model

    def label(self, start: int, end: int, label: str) -> list[Span]:
        under = touched(self.spans, start, end)
        whole = under[0] if len(under) == 1 else None
        if label in NAME_PARTS:
            return self._name_part(start, end, label)
        is_inside = whole and whole.start <= start and end <= whole.end
        if whole and is_inside and is_edition(whole) and label in _IN_OTHER_EDITION:
            return self._with_part(whole, Span(_IN_OTHER_EDITION[label], start, end, 1))
        is_exact = bool(under) and (under[0].start, under[-1].end) == (start, end)
        if label in NAME_FIELDS and is_exact and all(s.label in NAME_FIELDS for s in under):
            return self._put(under, [replace(person, label=label) for person in under])
        same = [span for span in under if span.label == label or (is_exact and span is whole)]
        new = replace(same[0], label=label, parts=()) if same else Span(label, start, end, 1)
        new = _resized(new, start, end)
        if label in NAME_FIELDS:
            persons = self._persons(start, end, label)
            return self._put(same, persons if persons[1:] else [self._as_person(new)])
        if is_edition(new):
            new.parts = self._edition_parts(start, end)
        return self._put(same, [new])

    def clear(self, start: int, end: int) -> list[Span]:
        self._under(start, end)
        return without_range(self.spans, self.text, start, end)

    def move(self, at: int, start: int, end: int) -> list[Span]:
        """Give the field that has the character `at` new edges."""
        old = self._under(at, at + 1)[0]
        new = _resized(old, start, end)
        if is_edition(new):
            new.parts = self._edition_parts(start, end)
        elif new.label in NAME_FIELDS and (start < old.start or old.end < end):
            new = self._as_person(new)
        return self._put([old], [new])

    def split(self, at: int) -> list[Span]:
        old = self._under(at, at + 1)[0]
        halves = without_range([old], self.text, at, at)
        if len(halves) != 2:
            raise RefcrfError("Select the word with which the second half begins.")
        if old.label in NAME_FIELDS:
            halves = [self._as_person(half) for half in halves]
        return self._put([old], halves)

    def join(self, start: int, end: int) -> list[Span]:
        """The selected fields become one; or a lone one and the next."""
        under = self._under(start, end)
        if len(under) == 1:
            under = touched(self.spans, start, len(self.text))[:2]
        if len(under) == 1:
            raise RefcrfError("There is no field after this one to join it with.")
        new = replace(under[0], end=under[-1].end)
        if is_edition(new):
            new.parts = self._edition_parts(new.start, new.end)
        return self._put(under, [self._as_person(new) if new.label in NAME_FIELDS else new])

    def _under(self, start: int, end: int) -> list[Span]:
        if not (under := touched(self.spans, start, end)):
            raise RefcrfError("There is no field here.")
        return under

    def _put(self, old: list[Span], new: list[Span]) -> list[Span]:
        others = [span for span in self.spans if not any(span is gone for gone in old)]
        rest = without_range(others, self.text, new[0].start, new[-1].end)
        return sorted([*rest, *new], key=lambda span: span.start)

    def _name_part(self, start: int, end: int, label: str) -> list[Span]:
        persons = [span for span in touched(self.spans, start, end) if span.label in NAME_FIELDS]
        person = persons[0] if persons else Span("author", start, end, 1)
        if persons:
            edges = min(start, person.start), max(end, persons[-1].end)
            parts = [part for each in persons for part in each.parts]
            person = replace(person, start=edges[0], end=edges[1], parts=parts)
        return self._with_part(person, Span(label, start, end, 1), persons)

    def _with_part(self, whole: Span, part: Span, old: list[Span] | None = None) -> list[Span]:
        parts = [*without_range(whole.parts, self.text, part.start, part.end), part]
        new = replace(whole, parts=sorted(parts, key=lambda span: span.start))
        return self._put([whole] if old is None else old, [new])

    def _edition_parts(self, start: int, end: int) -> list[Span]:
        parts: list[Span] = []
        for span in touched(self.spans, start, end):
            if is_edition(span):
                parts += span.parts
            elif span.label in _IN_OTHER_EDITION or span.label == "other-date":
                parts.append(replace(span, label=_IN_OTHER_EDITION.get(span.label, span.label)))
        return list(_resized(Span("", start, end, 1, (), parts), start, end).parts)

    def _persons(self, start: int, end: int, role: str) -> list[Span]:
        """The model tells the people and the parts of their names apart."""
        if not has_word(self.text[start:end]):
            return []
        found = person_spans(self.model, tokenise([Unit.of_text(self.text[start:end])])).trees()
        for person in found:
            person.label, person.parts = role, [p for p in person.parts if p.label != NO_LABEL]
            for span in (person, *person.parts):
                span.start, span.end = span.start + start, span.end + start
        return found

    def _as_person(self, span: Span) -> Span:
        """A person has one surname, so words that the model took for another are forenames."""
        parts = [p for each in self._persons(span.start, span.end, span.label) for p in each.parts]
        if any(part.label == "orgname" for part in parts):
            return replace(span, parts=[Span("orgname", span.start, span.end, 1)])
        for part in [part for part in parts if part.label == "surname"][1:]:
            part.label = "forename" if len(parts) == 2 else part.label
        return replace(span, parts=parts)
