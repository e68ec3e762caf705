"""The authors who stand in a line of their own, above entries that open with a dash."""

import re

from refcrf.core import languages
from refcrf.core.name import Name

_LONGEST_NAME = 6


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
    for person in re.sub(joined, r"\1;", bare).split(";"):
        surname, _, forenames = (part.strip() for part in person.partition(","))
        if not surname or len(surname.split()) > _LONGEST_NAME:
            return []
        unparted = Name((("", surname.rstrip(".")),), role)
        names.append(Name.person(surname, forenames, role=role) if forenames else unparted)
    return names
