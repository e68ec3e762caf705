"""Persons and bodies as CSL names."""

from collections.abc import Iterable, Sequence

import numpy as np
from lxml import etree

from refcrf.reference.passages import tokenise
from refcrf.tagging.model import Model
from refcrf.tagging.prediction import person_spans
from refcrf.tei.survey import Unit

Name = dict[str, str]

_KEYS = {
    "surname": "family",
    "forename": "given",
    "namelink": "non-dropping-particle",
    "genname": "suffix",
    "orgname": "literal",
}


def names_of(people: Sequence[etree._Element], model: Model) -> list[list[Name]]:
    """The names in each author or editor. The model splits those whose parts are not marked."""
    marked = [_name(_marked_parts(person)) for person in people]
    texts = [" ".join("".join(map(str, person.itertext())).split()) for person in people]
    plain = [text for text, name in zip(texts, marked, strict=True) if not name]
    split = _split(sorted({text for text in plain if any(map(str.isalnum, text))}), model)
    return [
        [name] if name else split.get(text, []) for text, name in zip(texts, marked, strict=True)
    ]


def _marked_parts(person: etree._Element) -> Iterable[tuple[str, str]]:
    for part in person.iterdescendants("{*}*"):
        yield (
            etree.QName(part).localname.lower(),
            " ".join("".join(map(str, part.itertext())).split()),
        )


def _name(parts: Iterable[tuple[str, str]]) -> Name:
    name: Name = {}
    for part, text in parts:
        if part in _KEYS and text:
            key = _KEYS[part]
            name[key] = f"{name[key]} {text}" if key in name else text
    if "family" in name:
        return {key: name[key] for key in _KEYS.values() if key in name and key != "literal"}
    return {"literal": " ".join(name.values())} if name else {}


def _split(texts: list[str], model: Model) -> dict[str, list[Name]]:
    if not texts:
        return {}
    passages = tokenise([Unit.of_text(text) for text in texts])
    persons = person_spans(model, passages).trees()
    names: dict[str, list[Name]] = {text: [] for text in texts}
    for person, unit in zip(
        persons, passages.unit_of(np.array([p.start for p in persons])), strict=True
    ):
        parts = ((part.label, passages.text[part.start : part.end]) for part in person.parts)
        names[texts[unit]].append(_name(parts) or {"literal": texts[unit]})
    return names


def surname_with_particle(name: Name) -> str:
    particle = name.get("non-dropping-particle", "")
    return particle + " " * bool(particle and particle[-1] not in "'’") + name["family"]
