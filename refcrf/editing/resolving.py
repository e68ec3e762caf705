"""What the open files share for their links: the libraries, and each file's last resolution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock

from refcrf.core.citation import Citation, Decision, Form
from refcrf.core.errors import RefcrfError, located
from refcrf.core.progress import silent
from refcrf.documents.decisions import marks_in
from refcrf.documents.document import read_document
from refcrf.editing.blocks import joined
from refcrf.editing.draft import Draft
from refcrf.editing.labelling import has_notes_to_link
from refcrf.editing.links import Links, Snapshot
from refcrf.pipeline.resolving.linking import Linker
from refcrf.pipeline.stages import Pipeline
from refcrf.works.linked import Linked


class Resolving:
    """Without --link, only references are resolved, and only a person's links are written."""

    def __init__(self, pipeline: Pipeline, paths: Sequence[Path]) -> None:
        self.pipeline, self.linker = pipeline, pipeline.linker or Linker(pipeline.annotator)
        self.latest: dict[Draft, Links] = {}
        self._looked_up: dict[str, Decision] = {}
        self._lock = Lock()
        if libraries := self.linker.libraries:
            libraries.follow(paths)
            libraries.library.memory = {}
            # No file is written but by Save, so a link could not count on a new id.
            if work := next(iter(libraries.unsaved), None):
                cause = "its entries need ids; refcrf annotate --link --in-place gives them"
                raise RefcrfError(located(work.file, None, cause))

    def resolved(self, draft: Draft, snapshot: Snapshot) -> Links:
        """This may run beside a change to the draft."""
        with self._lock:
            last = self.latest.get(draft)
            if last and last.snapshot.version >= snapshot.version:
                return last
            libraries, name = self.linker.libraries, str(draft.path)
            library = libraries.library if libraries and not libraries.name_of(name) else None
            linked = self.linker.read(read_document(name, joined(snapshot.blocks)), library)
            citations = [c for c in linked.citations if self.pipeline.linker or c.element == "bibl"]
            for one in () if self.pipeline.linker else citations:
                if one.form == Form.FULL and one.decision.problem == "unlisted":
                    one.decision = Decision()  # nobody has asked for it to be in the list
            if self.pipeline.lookup:
                citations = list(self._with_crossref(linked, citations))
            self.latest[draft] = Links(self.linker, linked, citations, snapshot, last)
            return self.latest[draft]

    def _with_crossref(self, linked: Linked, citations: list[Citation]) -> Iterator[Citation]:
        """Crossref's records are candidates for the full references that have no other work."""
        shown = {citation.position for citation in citations}
        entries = [entry for entry in linked.entries if entry.position not in shown]
        firsts = [
            one
            for one in (*citations, *entries)
            if one.form == Form.FULL and one.element == "bibl" and not one.decision.work
        ]
        self._look_up([one for one in firsts if one.text not in self._looked_up])
        found = {one: self._looked_up.get(one.text) for one in firsts}
        for one in (*citations, *entries):
            if (decision := found.get(one)) and (decision.candidates or decision.problem):
                candidates = [*one.decision.candidates[:2], *decision.candidates]
                is_given = one.said.identifier("DOI") and not decision.problem
                decision = decision._replace(candidates=candidates, is_given=bool(is_given))
                yield replace(
                    one,
                    decision=decision._replace(work=None) if one.decision.is_given else decision,
                )
            elif one.position in shown or marks_in(one.attributes):
                yield one

    def _look_up(self, citations: list[Citation]) -> None:
        assert self.pipeline.lookup
        for citation, check in self.pipeline.lookup.checks(citations).items():
            kinds = [kind for kind, _ in check.remarks]
            problem = next((kind for kind in kinds if kind in ("no-doi", "other-doi")), "")
            decision = check.decision
            if decision.candidates and not decision.work:
                problem = problem or decision.problem
            self._looked_up[citation.text] = decision._replace(problem=problem)

    def linked_data(self, draft: Draft) -> tuple[bytes, int]:
        """The file with the links that `annotate` would add, and how many those are."""
        places = self.resolved(draft, Snapshot.of(draft)).places.values()
        decisions = [place.citation.decision for place in places if not place.choice]
        name, data, pipeline = str(draft.path), joined(draft.blocks), self.pipeline
        with self._lock:
            if pipeline.linker:
                data = pipeline.linker.link(name, self._with_note_links(name, data), None)[0]
            if pipeline.lookup:
                data = pipeline.lookup.annotate(pipeline.annotator, name, data, None, silent)[0]
        count = sum(bool(decision.work) and not decision.is_given for decision in decisions)
        return draft.selection.unwrapped(data), count

    def _with_note_links(self, name: str, data: bytes) -> bytes:
        annotator, counts = self.pipeline.annotator, Counter[str]()
        source = read_document(name, data)
        if not has_notes_to_link(source, annotator):
            return data
        found = read_document(name, annotator.wrap_references(source, counts))
        return self.linker.link_notes(source, found, counts).data
