"""A .docx as the zip archive that it is: its XML parts, and a changed copy."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from refcrf.core.errors import RefcrfError, located
from refcrf.documents.document import MAX_DEPTH, escape_attribute
from refcrf.documents.files.plan import UNTOUCHED_COPY
from refcrf.documents.files.sources import SAVE_AS
from refcrf.documents.saxon import Parameters, run_stylesheet

MAX_UNPACKED_MB = 500
MAX_XML_MB = 50

_OPENING = 2000
_ROLES = (
    "styles", "numbering", "settings", "footnotes", "endnotes", "comments",
    "core-properties", "custom-properties",
)  # fmt: skip
# Strict OOXML has the same elements under other names of namespaces.
_STRICT = {
    f'="http://purl.oclc.org/ooxml/{area}/{name}"': f'="http://schemas.openxmlformats.org/{area}/2006/{name}"'
    for area, name in (
        ("wordprocessingml", "main"),
        ("officeDocument", "relationships"),
        ("officeDocument", "math"),
        ("officeDocument", "bibliography"),
    )
}
_TOO_DEEP = etree.XPath(f"boolean({'/*' * MAX_DEPTH})")


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._xml_size = name, 0
        with self._unpacking():
            self._archive = ZipFile(BytesIO(data))
        self._files = {info.filename.lower(): info for info in self._archive.infolist()}
        self._check()
        self.parts = self._parts_of("")
        """The file of each part that is read, under its role."""
        if "officeDocument" not in self.parts:
            raise self._refusal(self._what_else())
        self.parts |= self._parts_of(self.parts["officeDocument"])
        self.is_strict = False

    def _refusal(self, cause: str) -> RefcrfError:
        return RefcrfError(located(self.name, None, cause))

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            cause = f"not a Word file, or a damaged one; if Word opens it, save it again ({error})"
            raise self._refusal(cause) from error

    def _check(self) -> None:
        files = self._archive.infolist()
        if sum(info.file_size for info in files) > MAX_UNPACKED_MB * 10**6:
            raise self._refusal(f"it unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
        if any(info.flag_bits & 1 for info in files):
            raise self._refusal("the archive is encrypted; unpack it, and give the .docx in it")
        # Other methods cannot be stopped at the size that a file declares.
        if any(info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for info in files):
            raise self._refusal(f"it is not packed as Word packs a file; {SAVE_AS}")

    def _what_else(self) -> str:
        if "content.xml" in self._files:
            return f"an OpenDocument file cannot be read; {SAVE_AS}"
        if "index/document.iwa" in self._files:
            return "a Pages file cannot be read; export it to Word as .docx"
        return "a zip archive, but no Word file; unpack it, and give the files in it"

    def has(self, file: str) -> bool:
        return file.lower() in self._files

    def tree(self, file: str) -> etree._Element:
        """No part may have a DTD, so there are no entities to expand or to fetch."""
        if not self.has(file):
            raise self._refusal(f"a damaged Word file: it has no {file}")
        info = self._files[file.lower()]
        self._xml_size += info.file_size
        if self._xml_size > MAX_XML_MB * 10**6:
            limit = f"more than the limit of {MAX_XML_MB} MB"
            raise self._refusal(f"its text unpacks to {limit}; divide the manuscript")
        with self._unpacking(), self._archive.open(info) as packed:
            data = packed.read(info.file_size)
        try:
            root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise self._refusal(f"a damaged Word file: {file}: {error.msg}") from error
        if root.getroottree().docinfo.doctype:
            raise self._refusal(f"a damaged Word file: {file} has a DTD")
        if _TOO_DEEP(root):
            raise self._refusal(f"{file}: elements are nested more than {MAX_DEPTH} deep")
        return root

    def _relationships(self, file: str) -> list[etree._Element]:
        listing = relationships_of(file)
        return self.tree(listing).findall("*") if self.has(listing) else []

    def _parts_of(self, file: str) -> dict[str, str]:
        parts = {}
        for relationship in self._relationships(file):
            role = relationship.get("Type", "").rpartition("/")[2].replace("mProp", "m-prop")
            target = unquote(relationship.get("Target", ""))
            path = posixpath.normpath(posixpath.join("/", posixpath.dirname(file), target))[1:]
            # Without its notes, a manuscript would lose text.
            is_needed = role in ("officeDocument", "footnotes", "endnotes")
            if is_needed or (role in _ROLES and self.has(path)):
                parts[role] = path
            elif role == "customXml" and self._has_sources(path):
                parts["sources"] = path
        return parts

    def _has_sources(self, file: str) -> bool:
        """Other custom XML is some program's own, and may be of any size or in any state."""
        if not self.has(file):
            return False
        with self._unpacking(), self._archive.open(self._files[file.lower()]) as packed:
            return b'/bibliography"' in packed.read(_OPENING).replace(b"\0", b"")

    def transformed(self, stylesheet: Path, parameters: Parameters | None = None) -> str:
        """The stylesheet's source is a `package` of `part`s, each with the `link`s that it has."""
        self._xml_size = 0
        xml = "".join(self._part(role, file) for role, file in self.parts.items())
        for strict, usual in _STRICT.items():
            self.is_strict |= strict in xml
            xml = xml.replace(strict, usual)
        return run_stylesheet(stylesheet, f"<package>{xml}</package>", parameters)

    def _part(self, role: str, file: str) -> str:
        root = self.tree(file)
        if role == "officeDocument" and etree.QName(root).localname != "document":
            raise self._refusal("a spreadsheet or a presentation, and no Word file")
        links = "".join(
            '<link id="{}" target="{}"/>'.format(
                *(escape_attribute(link.get(name, "")) for name in ("Id", "Target"))
            )
            for link in self._relationships(file)
        )
        return f'<part role="{role}">{etree.tostring(root, encoding="unicode")}{links}</part>'

    def copy_with(self, changed: Mapping[str, str]) -> bytes:
        """`changed` has the XML of some files, old or new. The others keep their bytes."""
        waiting = {file.lower(): (file, self._as_saved(xml)) for file, xml in changed.items()}
        result = BytesIO()
        with self._unpacking(), ZipFile(result, "w", ZIP_DEFLATED) as archive:
            archive.comment = UNTOUCHED_COPY
            for info in self._files.values():
                copy = ZipInfo(info.filename, info.date_time)
                copy.compress_type = info.compress_type
                if new := waiting.pop(info.filename.lower(), None):
                    archive.writestr(copy, new[1])
                else:
                    with self._archive.open(info) as source, archive.open(copy, "w") as target:
                        shutil.copyfileobj(source, target)
            for file, xml in waiting.values():
                archive.writestr(ZipInfo(file), xml, ZIP_DEFLATED)
        return result.getvalue()

    def _as_saved(self, xml: str) -> str:
        for strict, usual in _STRICT.items() if self.is_strict else ():
            xml = xml.replace(usual, strict)
        return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n{xml}'


def relationships_of(file: str) -> str:
    folder, name = posixpath.split(file)
    return posixpath.join(folder, "_rels", f"{name}.rels")
