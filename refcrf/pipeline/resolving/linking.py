"""annotate --link: the step after labelling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError
from refcrf.core.files import StrPath, read_source
from refcrf.core.work import Work
from refcrf.documents.document import Document, read_document
from refcrf.documents.files.folders import Task
from refcrf.documents.selection import wrapped
from refcrf.documents.writing.edits import Edits
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.references import references_to_resolve
from refcrf.pipeline.resolving.declarations import declaring
from refcrf.pipeline.resolving.libraries import Libraries, address
from refcrf.pipeline.resolving.note_links import with_links_in_notes
from refcrf.works.ids import give_ids
from refcrf.works.libraries.habits import Habit
from refcrf.works.libraries.library import Library
from refcrf.works.linked import Linked
from refcrf.works.notes.sigla import Declarations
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
        self.declared = Declarations()
        self.places: dict[str, Path] = {}
        """Where the result will lie, for each file whose declarations others use."""

    def read_ahead(self, tasks: Sequence[Task]) -> list[Task]:
        """Takes in what these files declare. Returns those that the others may point to."""
        files = set(declaring([task.source for task in tasks if not task.error]))
        library = self.libraries.library if self.libraries else None
        found = Declarations()
        for task in tasks:
            if task.source not in files or (self.libraries and self.libraries.name_of(task.source)):
                continue
            try:
                name, data = read_source(task.source)
                labelled = self.annotator.labelled(name, wrapped(data).data, Counter())
                linked = self.read(read_document(name, labelled), library)
            except RefcrfError:
                continue  # the fault is reported in its turn
            declared = linked.resolution.declared
            give_ids([work for work in declared.sigla if not work.id], linked.survey.ids)
            found.add(declared)
            self.places[name] = task.target
        self.declared = found
        self.annotator.known = [*self.annotator.known, *(work for work, _ in found.as_works())]
        return [task for task in tasks if task.target in self.places.values()]

    def _with_promised_ids(self, linked: Linked) -> list[Citation]:
        """Gives the ids that other files point to. Returns the references that had none."""
        promised = {(w.file, w.line, w.text): w.id for w in self.declared.sigla}
        named = []
        for one in linked.resolution.citations if promised else ():
            if (name := promised.pop((one.file, one.line, one.text), "")) and not one.said.id:
                one.said.id = name
                linked.survey.ids.add(name)
                named.append(one)
        return named

    def link(self, name: str, data: bytes, target: StrPath | None) -> tuple[bytes, LinkReport]:
        known_as = self.libraries.name_of(name) if self.libraries else ""
        libraries = None if known_as else self.libraries
        library = libraries.library if libraries else None
        linked = self.read(read_document(known_as or name, data), library)
        habit = self.habit_of(linked.document) if libraries else Habit()
        if library and habit.prefix == "#":  # so a new id must not be a record's key
            linked.survey.ids.update(library.by_id)

        def is_wanted(entry: Citation) -> bool:
            is_left = entry.position in linked.survey.apart and not self.annotator.options["header"]
            is_left |= linked.chosen is not None and entry.position not in linked.chosen
            return bool(known_as) or not is_left

        def pointer(work: Work) -> str:
            if libraries and work in libraries.library:
                return libraries.pointer(work, target or name, habit.prefix)
            if work in self.declared.sigla:
                return f"{address(self.places[work.file], target or name)}#{work.id}"
            return linked.survey.pointer_prefix + work.id

        named = [*self._with_promised_ids(linked), *name_entries(linked, is_wanted)]
        markup = self.annotator.markup
        with_cert = markup.with_cert and "@cert" not in markup.without
        typed = "@type" not in self._edits(linked.document).markup.without
        data = with_links(
            linked, named, pointer, self._edits, with_cert=with_cert, with_types=typed, habit=habit
        )
        report = report_on(linked)
        if libraries:
            report.add(libraries.report)
        return data, report

    def link_notes(self, source: Document, found: Document, counts: Counter[str]) -> Document:
        return with_links_in_notes(self.annotator, self.read, source, found, counts)

    def habit_of(self, document: Document) -> Habit:
        """How its references point to a library. A house schema may lack the attribute."""
        habit = self.libraries.habit_of(document) if self.libraries else Habit()
        is_lacking = f"@{habit.place}" in self._edits(document).markup.without
        return habit._replace(place="ptr") if is_lacking else habit

    def read(self, document: Document, library: Library | None = None) -> Linked:
        annotator = self.annotator
        references, chosen = (
            references_to_resolve(annotator, document),
            annotator.selected(document),
        )
        with_header = annotator.options["header"]
        return Linked(document, references, library, chosen, with_header, self.declared)

    def _edits(self, document: Document) -> Edits:
        return self.annotator.edits(document, with_cert=False)
