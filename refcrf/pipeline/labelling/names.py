"""The last step of tagging: names that are marked without their parts get them from the model."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from refcrf.core.labels import NAME_FIELDS
from refcrf.core.reference import Field, Reference, moved
from refcrf.core.spans import Span
from refcrf.core.text import has_word
from refcrf.documents.survey import Unit
from refcrf.tagging.model import Model
from refcrf.tagging.passages import tokenise
from refcrf.tagging.prediction import person_spans
from refcrf.works.describing.names import stands_for_authors, without_others


def with_name_parts(references: Iterable[Reference], model: Model) -> list[Reference]:
    """One such name may turn out to be several people."""
    references = list(references)
    texts = {without_others(f.text) for one in references for f in one.fields if _is_whole(f)}
    if not texts:
        return references
    persons = persons_in(sorted(texts), model)

    def divided(field: Field) -> Iterator[Field]:
        named = persons[without_others(field.text)] if _is_whole(field) else []
        found = [person for person in named if person.parts]
        for person in found:
            yield replace(
                moved(person, field.start), label=field.label, attributes=field.attributes
            )
        if not found:
            yield field

    return [
        replace(one, fields=tuple(each for field in one.fields for each in divided(field)))
        if any(map(_is_whole, one.fields))
        else one
        for one in references
    ]


def _is_whole(field: Field) -> bool:
    is_name = field.label in NAME_FIELDS and not field.parts
    return is_name and has_word(without_others(field.text)) and not stands_for_authors(field.text)


def persons_in(texts: list[str], model: Model) -> dict[str, list[Field]]:
    passages = tokenise([Unit.of_text(text) for text in texts])

    def as_field(span: Span) -> Field:
        parts = tuple(map(as_field, span.parts))
        text = passages.text[span.start : span.end]
        return Field(span.label, text, span.start, span.end, None, {}, parts)

    persons = [as_field(span) for span in person_spans(model, passages).trees()]
    found: dict[str, list[Field]] = {text: [] for text in texts}
    units = passages.unit_of(np.array([person.start for person in persons], int))
    for person, unit in zip(persons, units, strict=True):
        found[texts[unit]].append(moved(person, -passages.offsets.item(unit)))
    return found
