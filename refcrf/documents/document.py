"""Reads XML safely, and remembers where each piece of it stands in the file.

Every document passes through here. Saxon gets only `Document.xml`, a copy with no DTD, so no
document can make it read another file or the network.
"""

import codecs
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from xml.parsers import expat

from refcrf.core.errors import RefcrfError, located
from refcrf.core.text import printable
from refcrf.documents.entities import character_named

MAX_DEPTH = 90  # Saxon's own parser stops at 100
MAX_ENTITY_GROWTH = 1_000_000
MAX_ENTITY_DEPTH = 40

SOURCE_NAMESPACE = "urn:refcrf:source"
TEI_NAMESPACE = "http://www.tei-c.org/ns/1.0"
XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"

_INCLUDE = "http://www.w3.org/2001/XInclude\x1finclude"
# NLM's DTDs declare these prefixes, so a file need not.
_NLM_PREFIXES = "".join(
    f'<!ATTLIST {{0}} xmlns:{prefix} CDATA "{uri}">'
    for prefix, uri in {
        "xlink": XLINK_NAMESPACE,
        "mml": "http://www.w3.org/1998/Math/MathML",
        "ali": "http://www.niso.org/schemas/ali/1.0/",
        "xsi": "http://www.w3.org/2001/XMLSchema-instance",
    }.items()
)
SELECTION = '<!DOCTYPE selection SYSTEM "absent"><selection'
"""What selection.py puts before a few elements with no root."""

START, END, TEXT, CDATA_START, CDATA_END, OTHER = range(6)
Event = tuple[int, int, str]
"""A kind, the byte at which it starts, and its text or its element's qualified name."""

_UNICODE = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
}
_ATTRIBUTE_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", '"': "&quot;", "\n": "&#10;", "\t": "&#9;", "\r": "&#13;"}
)


class Unread(NamedTuple):
    """An entity such as &press; or an XInclude's href, whose text stands in another file."""

    line: int
    name: str


class Vocabulary(NamedTuple):
    """A row of the table in vocabularies.xsl, which explains each column."""

    name: str
    folder: str = ""
    namespace: str = ""
    roots: str = ""
    telltales: str = ""
    optional: str = ""


TEI = Vocabulary("TEI", ".")


class Translation(NamedTuple):
    """What is kept of a document that is read as TEI, though it is written in another way."""

    original: "Document"
    tag_set: str
    facts: dict[int, dict[str, str]]
    """Under an element's start event, the src: attributes that as-tei.xsl gives it."""


@dataclass(frozen=True)
class Document:
    """Whatever the vocabulary, the names of elements and attributes are TEI's, in `xml` too."""

    name: str
    data: bytes
    encoding: str
    events: list[Event]
    xml: str
    """The copy for Saxon. Each element has `src:line`, and `src:event`, an index into `events`."""
    root: str
    namespace: str
    has_long_entities: bool
    """Whether some entity reference may stand for more than one character."""
    twins: dict[int, list[tuple[int, int]]]
    """In an abridged copy, a parent's first childless bibl stands for the others with its marks.
    These are their start events and lines, under its start event."""
    attributes: dict[int, dict[str, str]]
    """Under the start event of each element that has any, by qualified name."""
    schemas: str
    """What the root's attributes and any xml-model say, which may name a schema."""
    unread: list[Unread]
    elements: set[tuple[str, str]]
    """The namespace and local name of each kind of element."""
    vocabulary: Vocabulary = TEI
    translation: Translation | None = None

    @property
    def as_written(self) -> "Document":
        """With the file's own names. Its events are at the same places."""
        return self.translation.original if self.translation else self

    def fact(self, event: int, name: str) -> str:
        return self.translation.facts.get(event, {}).get(name, "") if self.translation else ""


def escape_text(text: str) -> str:
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return escaped.replace("\r", "&#13;")


def escape_attribute(text: str) -> str:
    return text if text.isalnum() else text.translate(_ATTRIBUTE_ESCAPES)


def read_document(
    name: str, data: bytes, *, abridged: bool = False, notes: bool = False
) -> Document:
    """An abridged copy spares Saxon most of the time and memory that a long list would take.

    With `notes`, the limit on the length of a reference holds for each note too.
    """
    # Both need this module to run their stylesheets.
    from refcrf.documents.rules import settings
    from refcrf.documents.vocabularies import as_tei

    if not data.removeprefix(codecs.BOM_UTF8).strip():
        raise RefcrfError(located(name, 1, "the file is empty"))
    limited = [*settings().limited, "note", "fn"] if notes else settings().limited
    limit = limited, settings().longest
    retry: dict[str, Any] = {}
    while True:
        try:
            return as_tei(_Reader(name, data, abridged, limit, **retry).read())
        except _Retry as asked:
            retry |= asked.args[0]


def empty_document() -> Document:
    return _Reader("settings", b"<TEI/>", False, ([], 0)).read()


class _Retry(Exception):
    """The file must be read again, with these arguments."""


class _Open(NamedTuple):
    name: str
    event: int
    line: int
    copied: int
    size: int


class _Reader:
    def __init__(
        self,
        name: str,
        data: bytes,
        abridged: bool,
        limit: tuple[list[str], int],
        encoding: str = "",
        with_prefixes: bool = False,
    ) -> None:
        self.name, self.data, self.abridged = name, data, abridged
        self.limited, self.longest = limit
        self.imposed_encoding, self.with_prefixes = encoding, with_prefixes
        self.attributes: dict[int, dict[str, str]] = {}
        self.size = 0
        self.schemas: list[str] = []
        self.unread: list[Unread] = []
        self.external: dict[str, str] = {}
        self.twins: dict[int, list[tuple[int, int]]] = {}
        self.first_twin: dict[tuple[object, ...], int] = {}
        self.declared_encoding = "utf-8"
        self.events: list[Event] = []
        self.copy: list[str] = []
        self.declarations = ""
        self.open_elements: list[_Open] = []
        self.last_start = 0
        self.root = self.namespace = self.doctype = self.declared_root = ""
        self.names: set[str] = set()
        self.entities: dict[str, str] = {}
        self.has_long_entities = False
        self.allowance = len(data) + MAX_ENTITY_GROWTH

        parser = self.parser = expat.ParserCreate(encoding or None, namespace_separator="\x1f")
        parser.namespace_prefixes = True
        if with_prefixes:
            parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
        parser.XmlDeclHandler = self.declare_xml
        parser.EntityDeclHandler = self.declare_entity
        parser.StartDoctypeDeclHandler = self.declare_doctype
        parser.EndDoctypeDeclHandler = self.check_entities
        parser.StartNamespaceDeclHandler = self.declare_namespace
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text
        parser.SkippedEntityHandler = self.unknown_entity
        parser.ExternalEntityRefHandler = self.external_entity
        parser.StartCdataSectionHandler = lambda: self.mark(CDATA_START)
        parser.EndCdataSectionHandler = lambda: self.mark(CDATA_END)
        parser.CommentHandler = lambda _: self.mark(OTHER)
        parser.ProcessingInstructionHandler = self.instruction

    def read(self) -> Document:
        try:
            self.parser.Parse(self.data, True)
        except expat.ExpatError as error:
            is_nlm = re.search("//NLM//|JATS|BITS", self.doctype)
            if "unbound prefix" in str(error) and is_nlm and not self.with_prefixes:
                raise _Retry({"with_prefixes": True}) from error
            raise RefcrfError(located(self.name, error.lineno, self.explain(error))) from error
        except (LookupError, ValueError) as error:
            raise self.refusal(f"cannot read the encoding {self.declared_encoding}") from error
        finally:
            del self.parser  # its handlers would keep this reader alive until a collection
        # expat has read the file, so the zero byte of the first "<" gives UTF-16's byte order.
        first = next(byte for kind, byte, _ in self.events if kind == START)
        utf16 = {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(self.data[first : first + 2])
        encoding = utf16 or self.declared_encoding
        xml = "".join(self.copy)
        return Document(
            self.name,
            self.data,
            encoding,
            self.events,
            xml,
            self.root,
            self.namespace,
            self.has_long_entities,
            self.twins,
            self.attributes,
            " ".join(self.schemas),
            self.unread,
            {_namespace_and_name(name) for name in self.names},
        )

    def explain(self, error: expat.ExpatError) -> str:
        cause = expat.ErrorString(error.code)
        if "amplification" in cause:
            return f"entities expand by more than {MAX_ENTITY_GROWTH:,} characters"
        if self.data.startswith(b"PK\3\4"):
            return "not XML (make TEI of a Word file first, with refcrf annotate)"
        if not self.root and "encoding" not in cause and b"<" not in self.data[:100]:
            return "not XML (for a plain list of references, use refcrf parse)"
        if self.open_elements and cause in ("mismatched tag", "no element found"):
            cause += f": <{self.open_elements[-1].name}> is not closed"
        elif "invalid token" in cause:
            cause = f"a stray & or <, or a character that is not {self.declared_encoding.upper()}"
        column = error.offset + 1
        if error.lineno == 1 and (at := self.data.find(SELECTION.encode(), 0, 100)) >= 0:
            column -= self.data.index(b">", at + len(SELECTION)) + 1 - at
        return f"not well-formed XML at column {column}: {cause}"

    def refusal(self, cause: str) -> RefcrfError:
        return RefcrfError(located(self.name, self.parser.CurrentLineNumber, cause))

    def declare_xml(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self.declared_encoding = self.imposed_encoding or encoding or self.declared_encoding
        standard = _UNICODE.get(codecs.lookup(self.declared_encoding).name)
        if standard and standard != self.declared_encoding.upper():
            # Expat would take Python's name for a Unicode encoding for that of a code page.
            raise _Retry({"encoding": standard})

    def declare_doctype(self, root: str, system: str | None, public: str | None, _: int) -> None:
        self.declared_root, self.doctype = root, f"{public or ''} {system or ''}"

    def declare_entity(
        self, name: str, is_parameter: bool, value: str | None, _base: object, *ids: str | None
    ) -> None:
        if ids[0] and not is_parameter:
            self.external.setdefault(ids[0], name)
        if value and not is_parameter:
            self.entities.setdefault(name, value)
            self.has_long_entities |= len(value) > 1

    def check_entities(self) -> None:
        """Refuse deep chains before they are expanded: older expat recurses on them."""
        uses = {name: set(re.findall("&([^;&]+);", value)) for name, value in self.entities.items()}
        for _ in range(MAX_ENTITY_DEPTH):
            uses = {name: used for name, used in uses.items() if any(u in uses for u in used)}
        if uses:
            raise self.refusal(f"entities are circular, or nested over {MAX_ENTITY_DEPTH} deep")

    def declare_namespace(self, prefix: str | None, uri: str | None) -> None:
        attribute = f"xmlns:{prefix}" if prefix else "xmlns"
        self.declarations += f' {attribute}="{escape_attribute(uri or "")}"'

    def spend(self, characters: int) -> None:
        self.allowance -= characters
        if self.allowance < self.size:
            raise self.refusal(f"entities expand by more than {MAX_ENTITY_GROWTH:,} characters")

    def start(self, expanded_name: str, attributes: dict[str, str]) -> None:
        name = _qualified(expanded_name)
        line, event = self.parser.CurrentLineNumber, len(self.events)
        self.open_elements.append(_Open(name, event, line, len(self.copy), self.size))
        self.last_start = event
        self.names.add(expanded_name)
        if len(self.open_elements) > MAX_DEPTH:
            raise self.refusal(f"elements are nested more than {MAX_DEPTH} deep")
        written = ""
        if attributes:
            kept = self.attributes[event] = {}
            for key, value in attributes.items():
                self.spend(len(value))
                if not key.startswith(SOURCE_NAMESPACE):
                    kept[_qualified(key)] = value
                    written += f' {_qualified(key)}="{escape_attribute(value)}"'
        self.spend(3)
        if expanded_name.startswith(_INCLUDE):
            self.unread.append(Unread(line, attributes.get("href", "")))
        if not self.root:
            self.namespace, self.root = _namespace_and_name(expanded_name)
            self.schemas += attributes.values()
            file = escape_attribute(printable(self.name))
            written += f' xmlns:_src="{SOURCE_NAMESPACE}" _src:file="{file}"'
            written += f' _src:doctype="{escape_attribute(self.doctype)}"' * bool(self.doctype)
        self.copy.append(
            f'<{name}{self.declarations}{written} _src:line="{line}" _src:event="{event}">'
        )
        self.declarations = ""
        self.events.append((START, self.parser.CurrentByteIndex, name))

    def end(self, expanded_name: str) -> None:
        element = self.open_elements.pop()
        if self.size - element.size > self.longest and element.name.split(":")[-1] in self.limited:
            cause = f"one <{element.name}> is longer than the limit of {self.longest:,} characters"
            raise RefcrfError(located(self.name, element.line, cause))
        self.copy.append(f"</{element.name}>")
        self.events.append((END, self.parser.CurrentByteIndex, element.name))
        if self.abridged and element.event == self.last_start and element.name.endswith("bibl"):
            self.abridge(element, expanded_name)

    def abridge(self, element: _Open, expanded_name: str) -> None:
        parent = self.open_elements[-1].event if self.open_elements else -1
        attributes = self.attributes.get(element.event, {})
        place = parent, expanded_name, *map(attributes.get, ("status", "ana", "resp"))
        if place in self.first_twin:
            self.twins.setdefault(self.first_twin[place], []).append((element.event, element.line))
            del self.copy[element.copied :]
        # Inside a reference or a note, every character counts.
        elif not any(above.name.endswith(("bibl", "note")) for above in self.open_elements):
            self.first_twin[place] = element.event

    def text(self, text: str) -> None:
        self.size += len(text)
        if self.size > self.allowance:
            self.spend(0)
        self.copy.append(escape_text(text))
        self.events.append((TEXT, self.parser.CurrentByteIndex, text))

    def mark(self, kind: int) -> None:
        self.spend(3)
        self.events.append((kind, self.parser.CurrentByteIndex, ""))

    def instruction(self, target: str, data: str) -> None:
        if target in ("xml-model", "oxygen"):
            self.schemas.append(data)
        elif target == "refcrf" and self.open_elements:
            self.copy.append(f"<?refcrf {data}?>")
        self.mark(OTHER)

    def unknown_entity(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            text = character_named(name) or self.spelt_out(name)
            self.has_long_entities |= len(text) > 1
            self.text(text)

    def external_entity(self, context: str | None, _: object, file: str | None, *__: object) -> int:
        if context is None:  # a DTD or a part of one, which is not read
            prefixes = _NLM_PREFIXES.format(self.declared_root)
            return self.parser.ExternalEntityParserCreate(None).Parse(prefixes, True)
        self.has_long_entities = True
        self.text(self.spelt_out(self.external.get(file or "", "unknown")))
        return 1

    def spelt_out(self, entity: str) -> str:
        self.unread.append(Unread(self.parser.CurrentLineNumber, f"&{entity};"))
        return f"&{entity};"


def _namespace_and_name(expanded_name: str) -> tuple[str, str]:
    parts = expanded_name.split("\x1f")
    return (parts[0], parts[1]) if parts[1:] else ("", parts[0])


@lru_cache
def _qualified(expanded_name: str) -> str:
    parts = expanded_name.split("\x1f")
    return f"{parts[2]}:{parts[1]}" if len(parts) == 3 else parts[-1]
