"""The tags that a label is written as, by the tables of write-back.xsl."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from refcrf.core.errors import RefcrfError
from refcrf.core.spans import Attributes
from refcrf.documents.document import escape_attribute
from refcrf.documents.rules import HouseSchema, Writing, settings

MODEL_CERT = re.compile(r"[01]\.\d{3}")
"""What `Markup.cert` writes. Any other cert is an editor's own."""


def writing_of(label: str) -> Writing:
    writings = settings().writings
    if label in writings or label.count(":") != 2:
        return writings.get(label) or Writing("seg", "type", label)
    element, attribute, value = label.split(":")
    house = writings.get(f"{element}:") or Writing(element, "", "", in_phrase=False)
    return house._replace(attribute=attribute, value=value, vital=bool(attribute))


class Element(NamedTuple):
    """With no name, nothing is written."""

    name: str = ""
    attributes: str = ""
    outer: str = ""
    inner: str = ""
    """Bare elements that TEI demands around it, or around its content."""
    takes_cert: bool = True
    lead: str = ""
    """Markup that goes before its content."""

    def opening(self, cert: str = "", prefix: str = "") -> str:
        cert *= self.takes_cert
        tag = f"<{prefix}{self.name}{self.attributes}{cert}>{self.lead}" if self.name else ""
        if self.outer:
            tag = f"<{prefix}{self.outer}>{tag}"
        return f"{tag}<{prefix}{self.inner}>" if self.inner else tag

    def closing(self, prefix: str = "") -> str:
        tag = f"</{prefix}{self.name}>" if self.name else ""
        if self.inner:
            tag = f"</{prefix}{self.inner}>{tag}"
        return f"{tag}</{prefix}{self.outer}>" if self.outer else tag


class Markup(NamedTuple):
    without: frozenset[str] = frozenset()
    """Elements, and attributes with an @."""
    with_cert: bool = False
    house: HouseSchema | None = None
    also_encloses: Collection[str] = ()
    with_structure: bool = False
    """The fields of a listed reference go into an element beside it, if the vocabulary has one."""

    def check(self) -> None:
        for name in sorted(self.without):
            known = {f"@{attribute}" for attribute in settings().optional_attributes}
            known.update(*(row.optional.split() for row in settings().vocabularies))
            if name not in known | {writing.element for writing in settings().writings.values()}:
                raise RefcrfError(f"--without {name}: refcrf writes no such element or attribute")

    def within(self, house: HouseSchema | None) -> "Markup":
        return (
            self._replace(without=self.without.union(house.without), house=house) if house else self
        )

    def may_enclose(self, element: str) -> bool:
        wrappable = self.house.encloses if self.house else settings().wrappable
        return element in wrappable or element in self.also_encloses

    def content_of(self, element: str) -> str:
        """The kind of new element that an existing one may hold, or nothing."""
        is_open = not self.house or element in self.house.enters
        return settings().containers.get(element, "") if is_open else ""

    def written(self, labels: Iterable[str]) -> list[str]:
        return [label for label in labels if self.element(label, (), "fields").name]

    def element(self, label: str, values: Attributes, holds: str) -> Element:
        """What to write inside an element that `holds` this kind."""
        return _element(label, values, holds, self.without)

    def cert(self, probability: float) -> str:
        return f' cert="{probability:.3f}"' if self.with_cert else ""


@lru_cache(4096)
def _element(label: str, values: Attributes, holds: str, without: frozenset[str]) -> Element:
    """Pages and dates are too many to work each out anew, so their values fill a pattern."""
    if not values:
        return _element_with(label, (), holds, without)
    keys, texts = zip(*values, strict=True)
    name, attributes, *rest = _pattern(label, keys, holds, without)
    return Element._make((name, attributes.format(*map(escape_attribute, texts)), *rest))


@lru_cache
def _pattern(label: str, keys: tuple[str, ...], holds: str, without: frozenset[str]) -> Element:
    element = _element_with(
        label, tuple((k, f"\0{at}\1") for at, k in enumerate(keys)), holds, without
    )
    pattern = element.attributes.replace("{", "{{").replace("}", "}}")
    return element._replace(attributes=pattern.replace("\0", "{").replace("\1", "}"))


def _element_with(label: str, values: Attributes, holds: str, without: frozenset[str]) -> Element:
    writing = writing_of(label)
    name, attribute, value, otherwise, inner = writing[:5]
    if name in without and otherwise:
        return _element_with(otherwise, values, holds, without)
    if not name or name in without or (writing.vital and f"@{attribute}" in without):
        return Element()
    outer = "seg" if name == "bibl" and holds == "phrases" else ""
    if holds == "fields" or writing.in_phrase or name == "bibl":
        attributes = {attribute: value, **dict(values)} if attribute else dict(values)
    elif writing.vital and "@subtype" in without:
        return Element()
    else:
        attributes = {"type": name, "subtype": value} if value else {"type": name}
        attributes |= {k: v for k, v in values if k in settings().lasting_attributes}
        name, inner = "seg", ""
    if any(needed in without for needed in (name, outer, inner) if needed):
        return Element()
    written = "".join(
        f' {key}="{escape_attribute(text)}"'
        for key, text in attributes.items()
        if f"@{key}" not in without
    )
    return Element(name, written, outer, inner, f"{name}/@cert" not in without)
