"""The element that a label is written as, by the tables of write-back.xsl."""

from collections.abc import Collection
from typing import NamedTuple

from refcrf.document import escape_attribute
from refcrf.labelling.spans import Attributes
from refcrf.survey import Writing, settings


def writing_of(label: str) -> Writing:
    return settings().writings.get(label) or Writing("seg", "type", label, True)


class Markup(NamedTuple):
    without: Collection[str]
    with_cert: bool

    def element(self, label: str, values: Attributes, holds: str) -> tuple[str, str]:
        """Its name, or nothing, and its attributes, inside an element that `holds` this kind."""
        name, attribute, value, in_phrase = writing_of(label)
        if not name or name in self.without or (name == "bibl" and holds != "references"):
            return "", ""
        if holds == "fields" or in_phrase or name == "bibl":
            attributes = ((attribute, value), *values) if attribute else values
        else:
            name, attributes = "seg", (("type", name), ("subtype", value))[: 2 if value else 1]
        written = "".join([f' {key}="{escape_attribute(text)}"' for key, text in attributes])
        return ("", "") if name in self.without else (name, written)

    def cert(self, probability: float) -> str:
        return f' cert="{probability:.3f}"' if self.with_cert else ""
