"""What the exports know of one reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from refcrf.core.reference import Note
from refcrf.core.spans import Attributes

Name = tuple[tuple[str, str], ...]
"""Its parts, each with its label. A name whose parts are not marked has one, with no label."""

OTHERS: Name = (("", "et al."),)


class Person(NamedTuple):
    role: str
    of_host: bool
    """Whether the name stands after the title."""
    name: Name

    @property
    def surname(self) -> str:
        """Or the whole name of a body, or of a person whose surname is not marked."""
        return " ".join([text for part, text in self.name if part in ("surname", "orgname", "")])


class Date(NamedTuple):
    text: str
    values: Attributes

    @property
    def year(self) -> str:
        return self.values[0][1][:4] if self.values else ""


class Scope(NamedTuple):
    """A volume, an issue or pages."""

    unit: str
    text: str
    ends: Attributes


class Edition(NamedTuple):
    """Another edition of the work."""

    kind: str
    title: str
    places: Sequence[str]
    publishers: Sequence[str]
    date: Date | None


@dataclass(slots=True)
class Record:
    # The reference.
    index: int
    text: str
    file: str
    line: int
    position: int
    attributes: Mapping[str, str]
    note: Note | None
    cited: Sequence[Scope] = ()
    pointers: Sequence[str] = ()
    """The targets of its ptr and ref elements that are no URL or DOI."""
    content: str = ""
    """For a biblStruct that the document has already, its XML."""

    # The work. A resolved short form has those of its full reference.
    type: str = "document"
    people: Sequence[Person] = ()
    title: str = ""
    level: str = ""
    """The label of the title."""
    short_title: str = ""
    translated_title: str = ""
    host: str = ""
    in_journal: bool = False
    is_part: bool = False
    edition: str = ""
    places: Sequence[str] = ()
    publishers: Sequence[str] = ()
    date: Date | None = None
    accessed: Date | None = None
    volume: Scope | None = None
    issue: Scope | None = None
    pages: Scope | None = None
    extent: str = ""
    series: str = ""
    series_number: Scope | None = None
    genre: str = ""
    number: str = ""
    identifiers: Sequence[tuple[str, str]] = ()
    repository: str = ""
    collection: str = ""
    shelfmark: str = ""
    editions: Sequence[Edition] = ()

    # What resolving needs, and what it finds.
    kind: str = ""
    """last (ibid.), earlier, perhaps (it may be a short title), or nothing."""
    clues: "Clues | None" = None
    repeats_authors_as: str = ""
    """The role of the people that a dash or "Id." at its start stands for."""
    edits_own_host: bool = False
    inherited: Sequence[Person] = ()
    is_short: bool = False
    full: int | None = None
    """The index of the first full reference to its work. None where that is not certain."""
    candidates: Sequence[int] = ()
    """Some of the references that fit, where several do."""
    follows: int | None = None
    """For ibid., the reference that it repeats, even where that is unresolved."""
    own: "Record | None" = None
    """For a resolved short form, the record as it was read."""

    @property
    def id(self) -> str | None:
        return self.attributes.get("xml:id")

    @property
    def year(self) -> str:
        return self.date.year if self.date else ""

    @property
    def is_unresolved(self) -> bool:
        return self.is_short and self.full is None

    @property
    def wording(self) -> str:
        """Its text and where it points, for a reader who must make it out."""
        return " ".join((*self.pointers, self.text)).strip()

    def role_of(self, person: Person) -> str:
        """An author after the title of a part is its container's, if the part has its own."""
        if person.of_host and person.role == "author" and self.is_part:
            return "author" if person in self.creators else "container-author"
        return person.role

    @property
    def creators(self) -> list[Person]:
        """The people that it is filed under."""
        authors = [person for person in self.people if person.role == "author"]
        if self.is_part and authors and not authors[0].of_host:
            return [person for person in authors if not person.of_host]
        return authors or [p for p in self.people if p.role == "editor" and not p.of_host]


class Clues(NamedTuple):
    """What a short form says of its work."""

    words: list[str]
    note: str
    wants_part: bool
