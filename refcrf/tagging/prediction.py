"""From what a tagger says to what is tagged: persons, identifiers, title levels and values."""

import re

import numpy as np

from refcrf.core.arrays import Flags, Ints, changes, rolled
from refcrf.core.labels import ANY_TITLES, CONTAINERS, NAME_FIELDS
from refcrf.core.spans import Spans, all_labels, among, code
from refcrf.core.values import add_values
from refcrf.documents.rules import settings
from refcrf.tagging.decoding import Stretches
from refcrf.tagging.edges import widen, with_closing_brackets
from refcrf.tagging.editions import group_other_editions
from refcrf.tagging.ensemble import Tagging
from refcrf.tagging.identifiers import find_identifiers
from refcrf.tagging.markers import take_in_issue_words, without_online_dates
from refcrf.tagging.model import Model
from refcrf.tagging.passages import Passages

_SHORT_FORM = re.compile(r"\W+[^\W\d]{1,9}\W+[^\W\d]\D*\d")
_NAME_AND_INITIALS = re.compile(r"[^\s.]{2,}\s+(?!NG)[B-DF-HJ-NP-TV-XZ]{2,4}")
_LEVELS = {"article": "a", "journal": "j", "series": "s", "unpublished": "u"}


def reference_spans(model: Model, passages: Passages, *, probabilities: bool) -> Spans:
    """The references in notes."""
    tagging = model._tagger.tag(passages.batch, {})
    spans = _spans(tagging.fields(probabilities=probabilities), passages)
    widen(spans, passages)
    return spans


def field_spans(
    model: Model, passages: Passages, *, probabilities: bool, links_as_refs: bool = False
) -> Spans:
    """The fields of references."""
    tagging = model._tagger.tag(passages.batch, passages.given)
    if model.scheme == "fields":
        return spans_of(tagging, passages, probabilities=probabilities, links_as_refs=links_as_refs)
    spans = _spans(tagging.fields(probabilities=probabilities), passages)
    add_values(spans, passages.text)
    return spans


def spans_of(
    tagging: Tagging,
    passages: Passages,
    *,
    probabilities: bool = False,
    links_as_refs: bool = False,
) -> Spans:
    """For a tagging under the scheme of fields."""
    fields = tagging.fields(probabilities=probabilities)
    identifiers = _identifiers(_spans(fields, passages), passages, links_as_refs)
    spans = _with_name_parts(tagging, passages, fields, probabilities)
    hit = _first_ending_after(identifiers, spans.start)
    overlapping = np.append(identifiers.start, len(passages.text))[hit] < spans.end
    kept = ~overlapping & ~among(spans.label, ("note", "identifier"))
    spans = spans.only(kept).merged(identifiers)
    _settle_levels(spans, passages)
    widen(spans, passages)
    take_in_issue_words(spans, passages)
    spans = with_closing_brackets(without_online_dates(spans, passages), passages)
    group_other_editions(spans, passages)
    add_values(spans, passages.text)
    return spans


def are_references(spans: Spans, passages: Passages) -> Flags:
    """A heading or a siglum gets one kind of field at most, whatever the model calls it.

    A name with some further words and a number, as in "Lee, op. cit., n. 4", is a reference too.
    """
    unit = passages.unit_of(spans.start)
    enough = [label for label, writing in settings().writings.items() if writing.alone]
    telling = (changes(spans.field) & ~changes(unit)) | among(spans.field, enough)
    for at in np.flatnonzero(among(spans.field, NAME_FIELDS) & rolled(changes(unit), -1)).tolist():
        telling[at] |= bool(
            _SHORT_FORM.match(passages.text, spans.end[at], passages.offsets[unit[at] + 1])
        )
    return np.bincount(unit[telling], minlength=len(passages.offsets) - 1) > 0


def person_spans(model: Model, passages: Passages) -> Spans:
    """The name parts of units that are lists of names."""
    starts, ends = passages.batch.bounds[:-1], passages.batch.bounds[1:]
    count = len(starts)
    lists = Stretches(np.full(count, code("author")), starts, ends, starts >= 0, np.ones(count))
    spans = _with_name_parts(
        model._tagger.tag(passages.batch, {}), passages, lists, probabilities=False
    )
    widen(spans, passages)
    return spans


def _spans(stretches: Stretches, passages: Passages) -> Spans:
    start, end = passages.starts[stretches.starts], passages.ends[stretches.ends - 1]
    return Spans.of_fields(stretches.label.copy(), start, end, stretches.probability)


def _first_ending_after(spans: Spans, positions: Ints) -> Ints:
    return spans.end.searchsorted(positions, side="right")


def _with_name_parts(
    tagging: Tagging, passages: Passages, fields: Stretches, probabilities: bool
) -> Spans:
    """Each list of names gives way to its parts, if any are found."""
    lists = among(fields.label, NAME_FIELDS)
    names = tagging.name_parts(
        fields.starts[lists], fields.ends[lists], probabilities=probabilities
    )
    owner = fields.starts.searchsorted(names.starts, side="right") - 1
    person = (names.begins | changes(owner)).cumsum() - 1
    parts = _spans(names, passages)._replace(
        probability=np.minimum(names.probability, fields.probability[owner]),
        field=fields.label[owner],
        person=person,
    )
    alone = np.bincount(person)[person] == 1
    parts.label[alone & (parts.label == code("forename"))] = code("surname")  # Platon, Voltaire
    _settle_initials(parts, passages.text)
    whole = np.bincount(owner, minlength=len(fields.label)) == 0
    return _spans(fields, passages).only(whole).merged(parts)


def _settle_initials(parts: Spans, text: str) -> None:
    """Capitals with no vowel are no surname, so in "Thomas JRR" the other word is."""
    is_pair = (parts.label[:-1] == code("forename")) & (parts.label[1:] == code("surname"))
    is_short = parts.end[1:] - parts.start[1:] <= 4
    for at in np.flatnonzero(is_pair & is_short & ~changes(parts.person)[1:]).tolist():
        if _NAME_AND_INITIALS.fullmatch(text, parts.start[at], parts.end[at + 1]):
            parts.label[at], parts.label[at + 1] = code("surname"), code("forename")


def _identifiers(predicted: Spans, passages: Passages, links_as_refs: bool) -> Spans:
    """Identifiers have a syntax, which gives their type and edges better than the CRF does."""
    found = list(find_identifiers(passages, links_as_refs))
    label, start, end = (
        np.array([(code(f.label), f.start, f.end) for f in found], int).reshape(-1, 3).T
    )
    around = _first_ending_after(predicted, start)
    is_predicted = np.append(predicted.start, len(passages.text))[around] < end
    probability = np.where(is_predicted, np.append(predicted.probability, 1)[around], 1)
    spans = Spans.of_fields(label, start, end, probability)
    for at, identifier in enumerate(found):
        spans.attributes[at] = identifier.attributes
    given = np.zeros(len(passages.starts), bool)
    for tokens in passages.given.values():
        given[tokens] = True
    return spans.only(~given[passages.starts.searchsorted(start, side="right") - 1])


def _settle_levels(spans: Spans, passages: Passages) -> None:
    """A title that is followed by its container is an article or a chapter."""
    titles = np.flatnonzero(among(spans.label, ANY_TITLES))
    is_container = among(spans.label[titles], CONTAINERS)
    follows = is_container & ~changes(passages.unit_of(spans.start[titles]))
    parts = titles[:-1][follows[1:] & ~is_container[:-1]]
    spans.label[parts] = spans.field[parts] = code("article")
    for at in np.flatnonzero(spans.label == code("translated")).tolist():
        level = _LEVELS.get(all_labels()[spans.label[at - 1]], "m") if at else "m"
        spans.attributes[at] = (("level", level),)
