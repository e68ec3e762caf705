"""Persons and bodies as CSL names."""

from collections.abc import Sequence

import numpy as np

from refcrf.records import record
from refcrf.records.record import OTHERS, Person, Record
from refcrf.reference.passages import tokenise
from refcrf.tagging.model import Model
from refcrf.tagging.prediction import person_spans
from refcrf.tei.survey import Unit

Name = dict[str, str]

ET_AL: Name = {"literal": "others"}
"""As pandoc reads BibTeX's "and others", and as its citeproc prints "et al."."""

_KEYS = {
    "surname": "family",
    "forename": "given",
    "namelink": "non-dropping-particle",
    "genname": "suffix",
}


def csl_name(parts: record.Name) -> Name:
    if parts == OTHERS:
        return dict(ET_AL)
    name: Name = {"family": ""}
    for part, text in parts:
        if key := _KEYS.get(part):
            name[key] = f"{name[key]} {text}" if name.get(key) else text
    return name if name["family"] else {"literal": " ".join([text for _, text in parts])}


def split_names(records: Sequence[Record], model: Model) -> None:
    """Lets the model divide the names whose parts are not marked. One may be several people."""
    unmarked = [own for own in records if any(map(_is_unmarked, own.people))]
    texts = sorted({p.name[0][1] for own in unmarked for p in own.people if _is_unmarked(p)})
    split = _split(texts, model) if texts else {}
    for own in unmarked:
        own.people = [
            person._replace(name=name)
            for person in own.people
            for name in (_is_unmarked(person) and split[person.name[0][1]]) or [person.name]
        ]


def _is_unmarked(person: Person) -> bool:
    return not person.name[0][0] and person.name != OTHERS


def _split(texts: list[str], model: Model) -> dict[str, list[record.Name]]:
    passages = tokenise([Unit.of_text(text) for text in texts])
    persons = [person for person in person_spans(model, passages).trees() if person.parts]
    names: dict[str, list[record.Name]] = {text: [] for text in texts}
    units = passages.unit_of(np.array([person.start for person in persons], int))
    for person, unit in zip(persons, units, strict=True):
        parts = tuple((part.label, passages.text[part.start : part.end]) for part in person.parts)
        names[texts[unit]].append(parts)
    return names


def surname_with_particle(name: Name) -> str:
    if not (particle := name.get("non-dropping-particle")):
        return name["family"]
    return particle + " " * (particle[-1] not in "'’") + name["family"]
