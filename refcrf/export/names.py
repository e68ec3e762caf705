"""Persons and bodies as CSL names."""

from refcrf.core.name import Name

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


def surname_with_particle(name: CslName) -> str:
    if not (particle := name.get("non-dropping-particle")):
        return name["family"]
    return particle + " " * (particle[-1] not in "'’") + name["family"]
