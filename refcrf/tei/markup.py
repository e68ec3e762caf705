"""The element that a label is written as, by the tables of write-back.xsl."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from refcrf.reference.spans import Attributes
from refcrf.tei.document import escape_attribute
from refcrf.tei.survey import HouseSchema, Writing, settings


def writing_of(label: str) -> Writing:
    return settings().writings.get(label) or Writing("seg", "type", label, True)


class Markup(NamedTuple):
    without: Collection[str]
    """Elements, and attributes with an @."""
    with_cert: bool
    house: HouseSchema | None = None

    def within(self, house: HouseSchema | None) -> "Markup":
        return Markup({*self.without, *house.without}, self.with_cert, house) if house else self

    def may_enclose(self, element: str) -> bool:
        return element in (self.house.encloses if self.house else settings().wrappable)

    def content_of(self, element: str) -> str:
        """The kind of new element that an existing one may hold, or nothing."""
        is_open = not self.house or element in self.house.enters
        return settings().containers.get(element, "") if is_open else ""

    def written(self, labels: Iterable[str]) -> list[str]:
        return [label for label in labels if self.element(label, (), "fields")[0]]

    def element(self, label: str, values: Attributes, holds: str) -> tuple[str, str]:
        """Its name, or nothing, and its attributes, inside an element that `holds` this kind."""
        name, attribute, value, in_phrase = writing_of(label)
        if not name or name in self.without or (name == "bibl" and holds != "references"):
            return "", ""
        if holds == "fields" or in_phrase or name == "bibl":
            attributes = ((attribute, value), *values) if attribute else values
        else:
            name, attributes = "seg", (("type", name), ("subtype", value))[: 2 if value else 1]
        written = "".join(
            f' {key}="{escape_attribute(text)}"'
            for key, text in attributes
            if f"@{key}" not in self.without
        )
        return ("", "") if name in self.without else (name, written)

    def cert(self, probability: float) -> str:
        return f' cert="{probability:.3f}"' if self.with_cert else ""
