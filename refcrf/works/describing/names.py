"""The persons and bodies of a work, and the dash or "Id." that stands for earlier ones."""

import re
from functools import lru_cache

from refcrf.core.name import OTHERS, Name, Parts
from refcrf.core.reference import Field
from refcrf.works.vocabulary import gap_has, has_word, pattern, tidy, trimmed

NAME_FIELDS = frozenset(("author", "editor", "translator"))
_PARTS = frozenset(("surname", "forename", "namelink", "genname", "orgname"))
_TWO_PARTS = (("surname", "forename"), ("forename", "surname"))


def add_names(names: list[Name], field: Field, after: str, of_host: bool) -> None:
    parts, has_others = (plain, False) if (plain := _plain_name(field)) else _cleaned_name(field)
    if parts:
        names.append(Name(parts, field.label, of_host))
    if has_others or (len(after) > 1 and gap_has("others", after)):
        names.append(Name(OTHERS, field.label, of_host))


def _plain_name(field: Field) -> Parts:
    """Most names are two capitalised words or initials, and need no cleaning."""
    if len(field.parts) != 2:
        return ()
    first, second = field.parts
    is_plain = (
        (first.label, second.label) in _TWO_PARTS
        and second.end == field.end
        and _is_clean(first.text)
        and _is_clean(second.text)
    )
    return ((first.label, first.text), (second.label, second.text)) if is_plain else ()


def _cleaned_name(field: Field) -> tuple[Parts, bool]:
    """The name, and whether it ends in "et al."."""
    parts: list[tuple[str, str]] = []
    end = -1
    for part in field.parts:
        touches = part.start == end and part.label == parts[-1][0]
        parts.append((part.label, parts.pop()[1] + part.text if touches else part.text))
        end = part.end
    text = field.text
    marked = [(label, part) for label, part in parts if label in _PARTS and has_word(part)]
    if not any(label in ("surname", "orgname") for label, _ in marked):
        marked = [("", text)]
    others = pattern("others-in-name")
    cleaned = [(label, others.sub("", trimmed(part))) for label, part in marked]
    cleaned[0] = cleaned[0][0], pattern("before-name").sub("", cleaned[0][1])
    return tuple(part for part in cleaned if part[1]), bool(others.search(trimmed(text)))


def _is_clean(part: str) -> bool:
    return part[0].isupper() and part.replace(".", "").replace("-", "").isalpha()


def stands_for_authors(text: str) -> bool:
    return pattern("same-author").match(tidy(text).lower()) is not None


def role_of_repeated(text: str, first: Field | None, gap: str) -> str:
    """The role of the people that a dash or "Id." at the start stands for, if there is one.

    "Dies irae" is a title, so a marker must be followed by punctuation or a year. A lone dash
    straight before a name is a bullet.
    """
    if not pattern("opens-with-same-author").match(_unnumbered(text[:60])):
        return ""
    if first and first.label in NAME_FIELDS and pattern("bullet").match(_unnumbered(gap)):
        return ""
    return "editor" if gap_has("editors", gap) else "author"


def _unnumbered(text: str) -> str:
    return pattern("numbering").sub("", f"{tidy(text).lower()} ").strip()


@lru_cache(maxsize=4096)
def names_authors_as_editors(gap: str) -> bool:
    """As "in: ders. (Hg.)" does."""
    return gap_has("themselves", gap) and gap_has("editors", gap)


def names_in_heading(text: str) -> list[Name]:
    """Of a line such as "Prado, Elena y Ortega, Luis:", above entries that open with a dash."""
    role = "editor" if gap_has("editors", text) else "author"
    names = []
    for person in re.split(r";| (?:&|[^\W\dA-Z]{1,3}) (?=[^,]+,)", re.sub(r"\(.*", "", text)):
        surname, _, forenames = (part.strip(" :") for part in person.partition(","))
        if forenames:
            names.append(Name.person(surname, forenames.strip(","), role=role))
        elif has_word(surname):
            names.append(Name((("", surname.rstrip(".")),), role))
    return names
