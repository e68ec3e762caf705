"""Persons and bodies as CSL names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from refcrf.core.citation import Citation
from refcrf.core.name import Name
from refcrf.core.reference import Field, Reference
from refcrf.core.spans import Span
from refcrf.documents.survey import Unit
from refcrf.tagging.model import Model
from refcrf.tagging.passages import tokenise
from refcrf.tagging.prediction import person_spans
from refcrf.works.describing.names import NAME_FIELDS
from refcrf.works.vocabulary import has_word

CslName = dict[str, str]

ET_AL: CslName = {"literal": "others"}
"""As pandoc reads BibTeX's "and others", and as its citeproc prints "et al."."""

_KEYS = {
    "surname": "family",
    "forename": "given",
    "namelink": "non-dropping-particle",
    "genname": "suffix",
}


def csl_name(person: Name) -> CslName:
    if person.is_others:
        return dict(ET_AL)
    name: CslName = {"family": ""}
    for part, text in person.parts:
        if key := _KEYS.get(part):
            name[key] = f"{name[key]} {text}" if name.get(key) else text
    return name if name["family"] else {"literal": person.text}


def split_names(citations: Sequence[Citation], model: Model) -> None:
    """Lets the model divide the names whose parts are not marked. One may be several people."""
    works = {work for citation in citations for work in (citation.said, citation.work)}
    unmarked = [work for work in works if any(map(_is_unmarked, work.names))]
    texts = {name.text for work in unmarked for name in work.names if _is_unmarked(name)}
    split = _split(texts, model)

    def divided(name: Name) -> list[Name]:
        persons = split[name.text] if _is_unmarked(name) else []
        parts = (tuple((part.label, part.text) for part in person.parts) for person in persons)
        return [name._replace(parts=each) for each in parts] or [name]

    for work in unmarked:
        work.names = [each for name in work.names for each in divided(name)]


def _is_unmarked(name: Name) -> bool:
    return not name.parts[0][0] and not name.is_others


def with_name_parts(references: Sequence[Reference], model: Model) -> list[Reference]:
    """As `split_names`, for formats that keep the text."""

    def is_unmarked(field: Field) -> bool:
        return field.label in NAME_FIELDS and not field.parts and has_word(field.text)

    split = _split({f.text for own in references for f in own.fields if is_unmarked(f)}, model)

    def divided(field: Field) -> list[Field]:
        persons = split[field.text] if is_unmarked(field) else []
        return [replace(_moved(own, field.start), label=field.label) for own in persons] or [field]

    return [
        replace(own, fields=tuple(each for field in own.fields for each in divided(field)))
        if any(map(is_unmarked, own.fields))
        else own
        for own in references
    ]


def _split(distinct: set[str], model: Model) -> dict[str, list[Field]]:
    """The persons in each text."""
    if not (texts := sorted(distinct)):
        return {}
    passages = tokenise([Unit.of_text(text) for text in texts])

    def as_field(span: Span) -> Field:
        parts = tuple(map(as_field, span.parts))
        text = passages.text[span.start : span.end]
        return Field(span.label, text, span.start, span.end, None, {}, parts)

    persons = [as_field(span) for span in person_spans(model, passages).trees() if span.parts]
    found: dict[str, list[Field]] = {text: [] for text in texts}
    units = passages.unit_of(np.array([person.start for person in persons], int))
    for person, unit in zip(persons, units, strict=True):
        found[texts[unit]].append(_moved(person, -passages.offsets.item(unit)))
    return found


def _moved(field: Field, by: int) -> Field:
    parts = tuple(_moved(part, by) for part in field.parts)
    return Field(field.label, field.text, field.start + by, field.end + by, None, {}, parts)


def surname_with_particle(name: CslName) -> str:
    if not (particle := name.get("non-dropping-particle")):
        return name["family"]
    return particle + " " * (particle[-1] not in "'’") + name["family"]
