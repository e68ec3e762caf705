"""What to tag in each reference: fields, persons and their name parts, as ranges of characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from refcrf.labelling.decoding import Decoding, Stretches, decode_names
from refcrf.labelling.edges import widened
from refcrf.labelling.identifiers import find_identifiers
from refcrf.labelling.passages import Passages
from refcrf.learning.arrays import Ints
from refcrf.learning.states import NAME_FIELDS
from refcrf.model import Model

_OWN_TITLES = ("article", "book", "unpublished")
_CONTAINERS = ("journal", "booktitle")


@dataclass(slots=True)
class Span:
    label: str
    start: int
    end: int
    probability: float
    parts: Sequence["Span"] = ()
    attributes: dict[str, str] = field(default_factory=dict)


def _spans(stretches: Stretches, passages: Passages) -> list[Span]:
    starts, ends = passages.starts[stretches.starts], passages.ends[stretches.ends - 1]
    return list(
        map(Span, stretches.labels, starts.tolist(), ends.tolist(), stretches.probabilities)
    )


def _by_unit(spans: list[Span], stretches: Stretches, passages: Passages) -> list[list[Span]]:
    cuts = stretches.starts.searchsorted(passages.batch.bounds).tolist()
    return [spans[cuts[unit] : cuts[unit + 1]] for unit in range(len(cuts) - 1)]


def reference_spans(model: Model, passages: Passages, *, probabilities: bool) -> list[list[Span]]:
    """For each note, the references in it."""
    decoding = Decoding(model, model._main, passages.batch)
    found = decoding.stretches(probabilities=probabilities, continued=False)
    notes = _by_unit(_spans(found, passages), found, passages)
    for unit, spans in enumerate(notes):
        _widen_all(spans, passages.text, passages.offsets[unit], passages.offsets[unit + 1] - 1)
    return notes


def field_spans(model: Model, passages: Passages, *, probabilities: bool) -> list[list[Span]]:
    """For each reference, its fields."""
    text, offsets = passages.text, passages.offsets
    decoding = Decoding(model, model._main, passages.batch, passages.given)
    fields = decoding.stretches(probabilities=probabilities)
    spans = _spans(fields, passages)
    references = _by_unit(spans, fields, passages)
    if model.scheme != "fields":
        return references

    lists = fields.of_names()
    persons = _name_lists(model, passages, fields.starts[lists], fields.ends[lists], probabilities)
    for unit, found in enumerate(references):
        settled: list[Span] = []
        for span in found:
            if span.label in NAME_FIELDS:
                settled += _persons(span, *next(persons))
            elif span.label not in ("note", "identifier"):
                settled.append(span)
        settled = _with_identifiers(settled, found, passages, decoding, unit)
        _settle_levels(settled)
        _widen_all(settled, text, offsets[unit], offsets[unit + 1] - 1)
        references[unit] = settled
    return references


def person_spans(model: Model, passages: Passages) -> list[list[Span]]:
    """For each unit, which is a list of names, its persons."""
    bounds, offsets, lists = passages.batch.bounds, passages.offsets, []
    for unit, parts in enumerate(_name_lists(model, passages, bounds[:-1], bounds[1:], False)):
        start, end = offsets[unit], offsets[unit + 1] - 1
        lists.append(_persons(Span("author", start, end, 1), *parts))
        _widen_all(lists[-1], passages.text, start, end)
    return lists


def _name_lists(
    model: Model, passages: Passages, starts: Ints, ends: Ints, probabilities: bool
) -> Iterator[tuple[list[Span], list[bool]]]:
    """For each range of tokens, its name parts, and whether each begins a person."""
    names = decode_names(model, passages.batch, starts, ends, probabilities=probabilities)
    parts = _spans(names, passages)
    for first, after in pairwise([*names.starts.searchsorted(starts).tolist(), len(parts)]):
        yield parts[first:after], names.begins[first:after]


def _persons(names: Span, parts: list[Span], begins: list[bool]) -> list[Span]:
    groups: list[list[Span]] = []
    for part, is_first in zip(parts, begins, strict=True):
        if is_first or not groups:
            groups.append([])
        groups[-1].append(part)
    persons = []
    for group in groups:
        if len(group) == 1 and group[0].label == "forename":
            group[0].label = "surname"  # Platon, Voltaire
        for part in group:
            part.probability *= names.probability
        probability = min([part.probability for part in group])
        persons.append(Span(names.label, group[0].start, group[-1].end, probability, group))
    return persons or [names]


def _with_identifiers(
    spans: list[Span], predicted: list[Span], passages: Passages, decoding: Decoding, unit: int
) -> list[Span]:
    """Identifiers have a syntax, which gives their type and edges better than the CRF does."""
    for found in find_identifiers(passages.text, *passages.offsets[unit : unit + 2]):
        if decoding.given[passages.starts.searchsorted(found.start, side="right") - 1]:
            continue
        around = [s.probability for s in predicted if s.start < found.end and found.start < s.end]
        span = Span(
            found.label, found.start, found.end, max(around, default=1), (), found.attributes
        )
        before = [other for other in spans if other.end <= span.start]
        after = [other for other in spans if other.start >= span.end]
        spans = [*before, span, *after]
    return spans


def _settle_levels(spans: list[Span]) -> None:
    """A title that is followed by its container is an article or a chapter."""
    title = None
    for span in spans:
        if span.label in _OWN_TITLES:
            title = span
        elif span.label in _CONTAINERS and title:
            title.label, title = "article", None


def _widen_all(spans: Sequence[Span], text: str, low: int, high: int) -> None:
    for at, span in enumerate(spans):
        limit = spans[at + 1].start if at + 1 < len(spans) else high
        if span.parts:
            _widen_all(span.parts, text, low, limit)
            span.start, span.end = span.parts[0].start, span.parts[-1].end
        span.start, span.end = widened(span.label, text, span.start, span.end, low, limit)
        low = span.end
