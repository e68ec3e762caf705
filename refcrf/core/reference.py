"""A labelled reference, as the public API gives it."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True)
class Field:
    """`text` is the reference's `text[start:end]`."""

    label: str
    text: str
    start: int
    end: int
    confidence: float | None
    """The model's probability, or the markup's `cert`. None for markup without one."""
    attributes: Mapping[str, str]
    """Its values, such as a date's `when` or an identifier's `type`."""
    parts: tuple["Field", ...]
    """The parts of a person's name, or the fields of another edition."""

    def as_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "label": self.label,
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "confidence": self.confidence,
        }
        if self.attributes:
            record["attributes"] = dict(self.attributes)
        if self.parts:
            record["parts"] = [part.as_dict() for part in self.parts]
        return record


def moved(field: Field, by: int) -> Field:
    parts = tuple(moved(part, by) for part in field.parts)
    return dataclasses.replace(field, start=field.start + by, end=field.end + by, parts=parts)


class Style(NamedTuple):
    style: str
    """italic, smallcaps, bold or sup, or several of them with spaces between."""
    start: int
    end: int


class Note(NamedTuple):
    """The note that a reference stands in. The reference is `text[start:end]`."""

    rank: int
    """Its place among the document's footnotes, from 1."""
    number: str
    """Its `n`, or else its rank."""
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Reference:
    """Offsets count the characters of `text`: what a reader reads, with single spaces."""

    text: str
    fields: tuple[Field, ...]
    typography: tuple[Style, ...]
    file: str
    line: int
    position: int
    """It grows through the file, and so tells apart two references on one line."""
    attributes: Mapping[str, str]
    """Those of its `bibl`. A plain list's numbers are in `n`."""
    links: tuple[str, ...]
    """The targets of the pointers that the source has in it."""
    note: Note | None
    silent: tuple[Field, ...] = dataclasses.field(default=(), kw_only=True)
    """Fields with attributes but no text, such as `<date when="1990"/>`."""

    @property
    def id(self) -> str | None:
        return self.attributes.get("xml:id")

    @property
    def confidence(self) -> float | None:
        """That of its least certain field."""
        known = [field.confidence for field in self.fields if field.confidence is not None]
        return min(known, default=None)

    def as_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "file": self.file,
            "line": self.line,
            "id": self.id,
            "number": self.attributes.get("n"),
            "note": self.note and self.note._asdict(),
            "confidence": self.confidence,
            "typography": [style._asdict() for style in self.typography],
            "fields": [field.as_dict() for field in self.fields],
        }
