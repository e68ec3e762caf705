"""What is cited, whether a reference, a biblStruct, a library or a lookup describes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from refcrf.core.name import Name
from refcrf.core.spans import Attributes


class Date(NamedTuple):
    text: str
    values: Attributes
    """`when`, or `from` and `to`, in ISO form."""

    @property
    def year(self) -> str:
        return self.values[0][1][:4] if self.values else ""


class Scope(NamedTuple):
    """A volume, an issue or pages."""

    unit: str
    text: str
    ends: Attributes = ()
    """`from` and `to`."""


class Edition(NamedTuple):
    """Another edition of the work."""

    kind: str
    title: str
    places: Sequence[str]
    publishers: Sequence[str]
    date: Date | None


@dataclass(slots=True, eq=False)
class Work:
    """Two objects are never equal: whether they are the same work is for the resolver to say."""

    text: str = ""
    """The whole description as printed. It is compared too, since a field may be mislabelled.
    A record that was never printed leaves it empty."""
    type: str = "document"
    names: Sequence[Name] = ()
    title: str = ""
    level: str = ""
    """The label of the title: article, book or unpublished."""
    short_title: str = ""
    translated_title: str = ""
    host: str = ""
    """The title of the journal or book that contains it."""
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
    """That of a report or a patent, or of an article that has one in place of pages."""
    version: str = ""
    identifiers: Sequence[tuple[str, str]] = ()
    """Each a type, such as DOI, and its value."""
    repository: str = ""
    collection: str = ""
    shelfmark: str = ""
    editions: Sequence[Edition] = ()
    sigla: Sequence[str] = ()
    """The abbreviations that are declared for it."""

    # Where it is described, so that links and reports can point there. None of this is compared.
    id: str = ""
    """Its xml:id, or its key in a library."""
    file: str = ""
    line: int = 0
    markup: str = ""
    """The content of the biblStruct that it was read from."""
    item: Mapping[str, Any] | None = None
    """The CSL item that it was read from, which may have more than a work does."""
    uri: str = ""
    """The address of its record, as Zotero gives one."""

    @property
    def year(self) -> str:
        return self.date.year if self.date else ""

    @property
    def creators(self) -> list[Name]:
        """The names that it is filed under."""
        authors = [name for name in self.names if name.role == "author"]
        if self.is_part and authors and not authors[0].of_host:
            return [name for name in authors if not name.of_host]
        return authors or [n for n in self.names if n.role == "editor" and not n.of_host]

    def role_of(self, name: Name) -> str:
        """An author after the title of a part is its container's, if the part has its own."""
        if name.of_host and name.role == "author" and self.is_part:
            return "author" if name in self.creators else "container-author"
        return name.role

    def identifiers_with(self, other: "Work") -> list[tuple[str, str]]:
        """Its identifiers, and the other's of the kinds that it lacks."""
        kinds = {kind.upper() for kind, _ in self.identifiers}
        return [
            *self.identifiers,
            *(one for one in other.identifiers if one[0].upper() not in kinds),
        ]

    def identifier(self, kind: str) -> str:
        return next((value for given, value in self.identifiers if given.upper() == kind), "")
