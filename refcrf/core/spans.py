"""What to tag, as ranges of characters: in columns for a whole batch, or as one unit's tree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from refcrf.core.arrays import Flags, Floats, Ints

Attributes = tuple[tuple[str, str], ...]

_CODES: dict[str, int] = {}
_CODES_LOCK = Lock()


def code(label: str) -> int:
    """A label's number in this process, so that arrays can hold it."""
    with _CODES_LOCK:
        return _CODES.setdefault(label, len(_CODES))


def all_labels() -> list[str]:
    with _CODES_LOCK:
        return list(_CODES)


def among(codes: Ints, labels: Iterable[str]) -> Flags:
    wanted = [code(label) for label in labels]
    table = np.zeros(len(_CODES), bool)
    table[wanted] = True
    return table[codes]


@dataclass(slots=True)
class Span:
    label: str
    start: int
    end: int
    probability: float
    attributes: Attributes = ()
    parts: Sequence["Span"] = field(default=())
    elements: tuple[int, ...] = ()
    """The start events of the elements that mark it already: several, if it is in pieces."""


class Spans(NamedTuple):
    """Innermost spans, sorted and disjoint. A person, or another edition of the work, is a run
    of parts with one number."""

    label: Ints
    start: Ints
    end: Ints
    probability: Floats
    attributes: np.ndarray[Any, Any]
    field: Ints
    """For a part, the label of its whole, such as author. For any other span, its own label."""
    person: Ints
    """-1 for a span that is no part."""

    @classmethod
    def of_fields(cls, label: Ints, start: Ints, end: Ints, probability: Floats) -> "Spans":
        attributes = np.empty(len(label), object)
        attributes.fill(())
        return cls(
            label, start, end, probability, attributes, label.copy(), np.full(len(label), -1)
        )

    def only(self, chosen: Flags | Ints | slice) -> "Spans":
        return Spans._make(column[chosen] for column in self)

    def merged(self, other: "Spans") -> "Spans":
        both = Spans(*(np.concatenate(columns) for columns in zip(self, other, strict=True)))
        return both.only(both.start.argsort(kind="stable"))

    def trees(self) -> list[Span]:
        """Fields and persons, each person with its parts."""
        labels, trees = all_labels(), list[Span]()
        parts, last = list[Span](), (-1, -1)
        rows = zip(*(column.tolist() for column in self), strict=True)
        for label, start, end, probability, attributes, role, person in rows:
            span = Span(labels[label], start, end, probability, attributes)
            if person < 0:
                trees.append(span)
            elif (role, person) != last:
                parts = [span]
                trees.append(Span(labels[role], start, end, probability, (), parts))
            else:
                parts.append(span)
                trees[-1].end, trees[-1].probability = end, min(probability, trees[-1].probability)
            last = role, person
        return trees
