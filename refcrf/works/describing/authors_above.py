"""The authors who stand in a line of their own, above entries that open with a dash or a year."""

import re
from collections.abc import Sequence

from refcrf.core import languages
from refcrf.core.name import Name
from refcrf.core.work import Work

_LONGEST_NAME = 6
_WORD = r"[^\W\d][\w'’-]+"
_UNINVERTED = re.compile(rf"({_WORD}(?: {_WORD})*?) ((?:[^\W\d]\.[ -]?)+|{_WORD})")


def names_above(line: str) -> list[Name]:
    """Of "Prado, Elena y Ortega, Luis:". A heading such as "2. Manuscripts" names nobody."""
    bare = re.sub(r"\(.*", "", line).strip(" :")
    is_heading = languages.regex("heading", "subheading").search(bare) and "," not in bare
    if is_heading or not bare[:1].isalpha() or re.search(r"\d", bare):
        return []
    role = "editor" if languages.regex("editor").search(line[len(bare) :]) else "author"
    # "Ortega y Gasset, José" is one person.
    joined = rf"(?<=,)([^,;]+?),? {languages.pattern('conjunction', ambiguous=True)} (?=[^,]+,)"
    names = []
    for person in re.sub(joined, r"\1;", bare).replace(" / ", ";").split(";"):
        surname, forenames = _parted(person.strip())
        if not surname or len(surname.split()) > _LONGEST_NAME:
            return []
        unparted = Name((("", surname.rstrip(".")),), role)
        names.append(Name.person(surname, forenames, role=role) if forenames else unparted)
    return names


def _parted(person: str) -> tuple[str, str]:
    """With no comma, the surname is in capitals or before initials: "PRADO Elena", "Prado E."."""
    found = _UNINVERTED.fullmatch(person)
    if found and ("." in found[2] or (found[1].isupper() and found[2].istitle())):
        return found[1], found[2]
    surname, _, forenames = person.partition(",")
    return surname.strip(), forenames.strip()


def authors_of_group(entry: Work, above: Sequence[Name] | None, last: Work | None) -> list[Name]:
    """For an entry that opens with its year: the persons above it, or those of the last entry."""
    if (
        entry.creators
        or not entry.year
        or not re.match(rf"[(\[]?{entry.year}(?![-–]\d)", entry.text)
    ):
        return []
    if above is not None:  # a bare phrase may be any heading
        return list(above) if all(name.forenames for name in above) else []
    if not (last and last.year):
        return []
    is_author_date = last.title and 0 <= last.text.find(last.year) < last.text.find(last.title)
    return [name._replace(of_host=False) for name in last.creators] if is_author_date else []
