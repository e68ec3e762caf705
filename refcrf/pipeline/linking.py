"""annotate --link: the step after labelling."""

from collections import Counter
from collections.abc import Iterable

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError
from refcrf.core.files import StrPath
from refcrf.core.work import Work
from refcrf.documents.document import Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.saxon import select_events
from refcrf.documents.survey import units
from refcrf.pipeline.annotation import Annotator
from refcrf.pipeline.libraries import Libraries
from refcrf.pipeline.names import with_name_parts
from refcrf.pipeline.note_links import with_links_in_notes
from refcrf.pipeline.reading import references_of_units
from refcrf.works.describing import with_structures
from refcrf.works.libraries.habits import Habit
from refcrf.works.libraries.library import Library
from refcrf.works.linked import Linked
from refcrf.works.report import LinkReport
from refcrf.works.report.findings import report_on
from refcrf.works.writing import name_entries, with_links


class Linker:
    def __init__(
        self, annotator: Annotator, bibliography: Iterable[StrPath] = (), link_as: str | None = None
    ) -> None:
        if needed := sorted({"ref", "@target"} & {*annotator.markup.without}):
            raise RefcrfError(f"--link cannot do without {needed[0]}")
        self.annotator = annotator
        self.libraries = Libraries(annotator, bibliography, link_as) if bibliography else None
        annotator.known = self.libraries.listed if self.libraries else ()

    def link(self, name: str, data: bytes, target: StrPath | None) -> tuple[bytes, LinkReport]:
        known_as = self.libraries.name_of(name) if self.libraries else ""
        libraries = None if known_as else self.libraries
        library = libraries and libraries.library
        linked = self.read(read_document(known_as or name, data), library)
        habit = self.habit_of(linked.document) if libraries else Habit()

        def is_wanted(entry: Citation) -> bool:
            is_left = entry.position in linked.survey.apart and not self.annotator.options["header"]
            is_left |= linked.chosen is not None and entry.position not in linked.chosen
            return bool(known_as) or not is_left

        def pointer(work: Work) -> str:
            if libraries and work in libraries.library:
                return libraries.pointer(work, target or name, habit.prefix)
            return linked.survey.pointer_prefix + work.id

        named, markup = name_entries(linked, is_wanted), self.annotator.markup
        with_cert = markup.with_cert and "@cert" not in markup.without
        typed = "@type" not in self._edits(linked.document).markup.without
        data = with_links(
            linked, named, pointer, self._edits, with_cert=with_cert, with_types=typed, habit=habit
        )
        return data, report_on(
            linked, *(libraries.listed, libraries.duplicates) if libraries else ()
        )

    def link_notes(self, source: Document, found: Document, counts: Counter[str]) -> Document:
        return with_links_in_notes(self.annotator, self.read, source, found, counts)

    def habit_of(self, document: Document) -> Habit:
        """How its references point to a library. A house schema may lack the attribute."""
        habit = self.libraries.habit_of(document) if self.libraries else Habit()
        is_lacking = f"@{habit.place}" in self._edits(document).markup.without
        return habit._replace(place="ptr") if is_lacking else habit

    def read(self, document: Document, library: Library | None = None) -> Linked:
        found = [unit for unit in units(document, "fields") if not unit.is_inner]
        references = references_of_units(self.annotator, document, found)
        select = self.annotator.options["select"]
        chosen = select_events(document, select) if select else None
        everything = with_name_parts(
            with_structures(document, references, header=True), self.annotator.model
        )
        return Linked(document, everything, library, chosen, self.annotator.options["header"])

    def _edits(self, document: Document) -> Edits:
        return self.annotator.edits(document, with_cert=False)
