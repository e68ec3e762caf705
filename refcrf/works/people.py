"""The persons and bodies of a record, and the dash or "Id." that stands for earlier ones."""

from functools import lru_cache

from refcrf.core.reference import Field
from refcrf.works.record import OTHERS, Name, Person, Record
from refcrf.works.vocabulary import gap_has, has_word, pattern, tidy, trimmed

NAME_FIELDS = frozenset(("author", "editor", "translator"))
_PARTS = frozenset(("surname", "forename", "namelink", "genname", "orgname"))
_TWO_PARTS = (("surname", "forename"), ("forename", "surname"))


def add_people(people: list[Person], field: Field, after: str, of_host: bool) -> None:
    name, has_others = (plain, False) if (plain := _plain_name(field)) else _cleaned_name(field)
    if name:
        people.append(Person(field.label, of_host, name))
    if has_others or (len(after) > 1 and gap_has("others", after)):
        people.append(Person(field.label, of_host, OTHERS))


def _plain_name(field: Field) -> Name:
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


def _cleaned_name(field: Field) -> tuple[Name, bool]:
    """The name, and whether it ends in "et al."."""
    parts: list[tuple[str, str]] = []
    end = -1
    for part in field.parts:
        touches = part.start == end and part.label == parts[-1][0]
        parts.append((part.label, parts.pop()[1] + part.text if touches else part.text))
        end = part.end
    text = field.text
    marked = [(label, own) for label, own in parts if label in _PARTS and has_word(own)]
    if not any(label in ("surname", "orgname") for label, _ in marked):
        marked = [("", text)]
    others = pattern("others-in-name")
    cleaned = [(label, others.sub("", trimmed(own))) for label, own in marked]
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
def names_own_editors(gap: str) -> bool:
    """As "in: ders. (Hg.)" does."""
    return gap_has("themselves", gap) and gap_has("editors", gap)


def add_same_authors(record: Record, previous: Record | None) -> None:
    """In a row of "———, and Lee", "———, and Roy" the dash stands for the same people each time."""
    if previous and record.repeats_authors_as:
        same = (previous.inherited if record.creators else ()) or previous.creators
        record.inherited = [Person(record.repeats_authors_as, False, own.name) for own in same]
        record.people = [*record.inherited, *record.people]
    if record.edits_own_host:
        editors = [Person("editor", True, person.name) for person in record.creators]
        record.people = [*record.people, *editors]


def surnames(record: Record) -> str:
    names = (person.name for person in record.creators if person.name != OTHERS)
    return " ".join([text for name in names for part, text in name if part != "forename"])
