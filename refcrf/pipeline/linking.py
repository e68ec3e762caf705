"""annotate --link: the step after labelling, and the bibliography that several files share."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import UNNAMED, StrPath, read_source
from refcrf.core.work import Work
from refcrf.documents.document import Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.folders import Task, tasks
from refcrf.documents.saxon import select_events
from refcrf.documents.selection import wrapped
from refcrf.documents.survey import units
from refcrf.pipeline.annotation import Annotator
from refcrf.pipeline.names import with_name_parts
from refcrf.pipeline.note_links import with_links_in_notes
from refcrf.pipeline.reading import references_of_units
from refcrf.works.bibliography import Bibliography
from refcrf.works.describing import with_structures
from refcrf.works.linked import Linked
from refcrf.works.report import LinkReport
from refcrf.works.report.findings import report_on
from refcrf.works.writing import name_entries, with_links

log = logging.getLogger("refcrf")


class Linker:
    def __init__(self, annotator: Annotator, bibliography: StrPath | None) -> None:
        if needed := sorted({"ref", "@target"} & {*annotator.markup.without}):
            raise RefcrfError(f"--link cannot do without {needed[0]}")
        self.annotator = annotator
        self.shared: Bibliography | None = None
        self.duplicates: list[list[Work]] = []
        self.source = self.target = os.fspath(bibliography or "")
        """Where the shared bibliography is read, and where it will lie."""
        self.unsaved: set[Work] = set()
        """Its entries whose ids are not yet in its file."""
        if bibliography is not None:
            name, data = read_source(Path(bibliography))
            labelled = annotator.labelled(name, wrapped(data).data, Counter())
            linked = self.read(read_document(name, labelled))
            if not linked.entries:
                hint = "" if annotator.lists else "; for one in paragraphs, use --lists"
                raise RefcrfError(located(name, None, f"no bibliography found{hint}"))
            self.unsaved = {entry.said for entry in name_entries(linked, lambda _: True)}
            numbering = dict(linked.survey.numbering(linked.entries))
            self.shared = Bibliography(list(numbering), numbering)
            annotator.known = self.shared.works
            self.duplicates = list(linked.duplicates())

    def place_bibliography(self, sources: Sequence[Path], output: Path | None) -> list[Task]:
        """Links point to its result, if it has one. It must have one if it needs new ids."""
        if not self.shared:
            return []
        needs_ids, self.unsaved = bool(self.unsaved), set()
        target = output / Path(self.source).name if output else Path(self.source)
        rival = None
        for task in tasks(sources, output):
            if self._is_shared(task.source):
                self.target = os.fspath(task.target)
                return []
            rival = task.source if task.target == target else rival
        if not needs_ids:
            return []
        if rival:
            raise RefcrfError(
                located(target, None, f"both {rival} and {self.source} would go here")
            )
        log.info(located(self.source, None, f"its entries need ids, so it is written to {target}"))
        self.target = os.fspath(target)
        return [Task(Path(self.source), target)]

    def link(self, name: str, data: bytes, target: StrPath | None) -> tuple[bytes, LinkReport]:
        is_shared = self._is_shared(name)
        shared = None if is_shared else self.shared
        linked = self.read(read_document(self.source if is_shared else name, data), shared)
        place = os.path.relpath(self.target or ".", Path(target or name).parent)
        address = quote(Path(place).as_posix())

        def is_wanted(entry: Citation) -> bool:
            is_left = entry.position in linked.survey.apart and not self.annotator.header
            is_left |= linked.chosen is not None and entry.position not in linked.chosen
            return is_shared or not is_left

        def pointer(entry: Work) -> str:
            if not shared or shared.by_id.get(entry.id) is not entry:
                return linked.survey.pointer_prefix + entry.id
            if entry in self.unsaved:
                cause = "a cited entry has no xml:id; -o FOLDER or --in-place would give it one"
                raise RefcrfError(located(entry.file, entry.line, cause))
            return f"{address}#{entry.id}"

        named, markup = name_entries(linked, is_wanted), self.annotator.markup
        with_cert = markup.with_cert and "@cert" not in markup.without
        data = with_links(linked, named, pointer, self._edits, with_cert=with_cert)
        return data, report_on(linked, self.duplicates if shared else ())

    def link_notes(self, source: Document, found: Document, counts: Counter[str]) -> Document:
        return with_links_in_notes(self.annotator, self.read, source, found, counts)

    def _is_shared(self, file: StrPath) -> bool:
        is_file = bool(self.source) and file != UNNAMED
        return is_file and os.path.realpath(file) == os.path.realpath(self.source)

    def read(self, document: Document, shared: Bibliography | None = None) -> Linked:
        found = [unit for unit in units(document, "fields") if not unit.is_inner]
        references = references_of_units(self.annotator, document, found)
        select = self.annotator.select
        chosen = select_events(document, select) if select else None
        everything = with_name_parts(
            with_structures(document, references, header=True), self.annotator.model
        )
        return Linked(document, everything, [shared] if shared else [], chosen)

    def _edits(self, document: Document) -> Edits:
        return self.annotator.edits(document, with_cert=False)
