"""Places the tags of references that hold text alone, all at once.

The result is what splice.py gives, many times faster, for what most archives are made of.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from refcrf.core.arrays import Ints, changes, code_points
from refcrf.core.joined import JoinedText
from refcrf.core.spans import Attributes, Spans, all_labels
from refcrf.documents.document import TEXT, Document
from refcrf.documents.markup import Element, Markup
from refcrf.documents.survey import Unit


class Tags(NamedTuple):
    """Tags that go at the same byte are written in this order."""

    offsets: Ints
    numbers: Ints
    """Places in a list of the distinct tags."""


def is_plain(document: Document, unit: Unit) -> bool:
    """A tag may go between any two of its characters, and needs no prefix."""
    events = document.events
    return (
        events[unit.first_event][2] == "bibl"
        and not (document.has_long_entities or document.translation)
        and (
            (unit.last_event == unit.first_event + 2 and not unit.runs)
            or all(event[0] == TEXT for event in events[unit.first_event + 1 : unit.last_event])
        )
    )


def plain_tags(
    document: Document,
    units: Sequence[Unit],
    passages: JoinedText,
    spans: Spans,
    markup: Markup,
    number_of: Callable[[str], int],
) -> Tags:
    """`spans` must all lie in plain units."""
    is_part, opens = spans.person >= 0, changes(spans.person)
    first, last = np.flatnonzero(opens & is_part), np.flatnonzero(np.roll(opens, -1) & is_part)
    lowest = np.minimum.reduceat(spans.probability, np.flatnonzero(opens))[is_part[opens]]
    persons = Spans.of_fields(spans.field[first], spans.start[first], spans.end[last], lowest)
    labels = all_labels()

    @cache
    def element(label: int, attributes: Attributes = ()) -> Element:
        return markup.element(labels[label], attributes, "fields")

    @cache
    def opening(label: int, attributes: Attributes = (), cert: str = "") -> int:
        return number_of(element(label, attributes).opening(cert))

    def openings(of: Spans) -> Ints:
        numbers = np.array([opening(label) for label in range(len(labels))])[of.label]
        special = np.flatnonzero(of.attributes.astype(bool) | markup.with_cert)
        certs = (
            map(markup.cert, of.probability[special].tolist()) if markup.with_cert else repeat("")
        )
        numbers[special] = list(
            map(opening, of.label[special].tolist(), of.attributes[special].tolist(), certs)
        )
        return numbers

    closings = np.array([number_of(element(label).closing()) for label in range(len(labels))])
    numbers = closings[spans.label], closings[persons.label], openings(persons), openings(spans)
    positions = np.concatenate([spans.end, persons.end, persons.start, spans.start])
    used = np.flatnonzero(np.bincount(passages.unit_of(spans.start)))
    return Tags(_byte_offsets(document, units, passages, used)[positions], np.concatenate(numbers))


def _byte_offsets(
    document: Document, units: Sequence[Unit], passages: JoinedText, plain: Ints
) -> Ints:
    """For each position in the plain units, its byte in the document."""
    positions, known = [0], [0]
    events, offsets = document.events, passages.offsets.tolist()
    for number in plain.tolist():
        at, unit = offsets[number], units[number]
        for _, byte, text in events[unit.first_event + 1 : unit.last_event + 1]:
            positions.append(at)
            known.append(byte)
            at += len(text)
    # An event's text is spelt out in the source, unless it is one character such as &amp;.
    widths = _widths(code_points(passages.text + "\n"), document.encoding)
    counted = widths.cumsum() - widths
    surplus = np.array(known) - counted[positions]
    offset: Ints = counted + np.repeat(surplus, np.diff(positions, append=len(counted)))
    return offset


def _widths(characters: Ints, encoding: str) -> Ints:
    """The bytes in each character."""
    sizes = np.bincount(characters)
    for character in np.flatnonzero(sizes).tolist():
        sizes[character] = len(chr(character).encode(encoding, "replace"))
    return sizes[characters]
