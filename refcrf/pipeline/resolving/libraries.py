"""The files of --bibliography: read once, and pointed to from wherever a result will lie."""

import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import UNNAMED, StrPath, read_source
from refcrf.core.work import Work
from refcrf.documents.document import Document, read_document
from refcrf.documents.files.folders import Task, tasks
from refcrf.documents.files.sources import format_of, opens_as_xml
from refcrf.documents.selection import wrapped
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.references import references_to_resolve
from refcrf.works.bibliography import Numbering
from refcrf.works.ids import give_ids
from refcrf.works.libraries.files import read_records
from refcrf.works.libraries.habits import MAY_SHOW, Habit, habits_in, stated_habit
from refcrf.works.libraries.library import Library
from refcrf.works.linked import Linked
from refcrf.works.report import LinkReport
from refcrf.works.report.findings import place_of
from refcrf.works.writing import name_entries

log = logging.getLogger("refcrf")

_MOST_SURVEYED = 20
_WITHOUT_ID = re.compile(rb"<(?:\w+:)?bibl(?![^<>]*\bxml:id=)[\s>]|\0")
_ZOTERO = re.compile(r"https?://(?:www\.)?zotero\.org/\S+")


class Libraries:
    def __init__(
        self, annotator: Annotator, files: Iterable[StrPath], link_as: str | None = None
    ) -> None:
        self.stated = stated_habit(link_as) if link_as else None
        self.usual = Habit()
        """For a file that has no links of its own to follow."""
        self.places: dict[str, str] = {}
        """For each file, where it will lie."""
        self.listed: list[Work] = []
        """The entries of the TEI files, which an edition may be expected to cite."""
        self.report = LinkReport()
        """What is said of those, whichever file cites them."""
        self.unsaved: set[Work] = set()
        """Those whose ids are not yet in their file."""
        works: list[Work] = []
        numbering: dict[Work, Numbering] = {}
        for file in files:
            if self.name_of(file):
                continue
            name, data = read_source(Path(file))
            self.places[name] = name
            if format_of(name, data):
                works += _with_keys(read_records(name, data))
            else:
                numbering |= (entries := self._entries(annotator, name, data))
                works += entries
        self.library = Library(works, numbering)

    def _entries(self, annotator: Annotator, name: str, data: bytes) -> dict[Work, Numbering]:
        if not (opens_as_xml(data) or name.lower().endswith((".xml", ".tei"))):
            cause = "a bibliography must be TEI, JATS, CSL-JSON, BibTeX or RIS"
            raise RefcrfError(located(name, None, cause))
        data = wrapped(data).data
        # New ids must be those that its own result will get, so they come from the same markup.
        if annotator.options["lists"] or _WITHOUT_ID.search(data):
            data = annotator.labelled(name, data, Counter())
        document = annotator.read(name, data)
        linked = Linked(document, references_to_resolve(annotator, document))
        if not linked.entries:
            hint = "" if annotator.options["lists"] else "; for one in paragraphs, use --lists"
            raise RefcrfError(located(name, None, f"no bibliography found{hint}"))
        self.unsaved |= {entry.said for entry in name_entries(linked, lambda _: True)}
        by_id = {f"#{entry.said.id}": entry.said for entry in linked.entries}
        for entry in linked.entries:
            self.listed.append(work := entry.said)
            # Zotero's TEI gives each record's address so.
            if zotero := _ZOTERO.match(entry.attributes.get("corresp", "")):
                work.uri = zotero[0]
                self.unsaved.discard(work)
            # A part may leave its container's title and date to that one's entry.
            whole = next(filter(None, map(by_id.get, entry.pointers)), None)
            if whole and work.is_part:
                work.host, work.date = work.host or whole.title, work.date or whole.date
        self.report.entries.update(place_of(entry.said) for entry in linked.entries)
        self.report.duplicates += (tuple(map(place_of, group)) for group in linked.duplicates())
        return dict(linked.survey.numbering(linked.entries))

    def name_of(self, file: StrPath) -> str:
        """The name under which it was given, if it is one of the libraries."""
        real = file != UNNAMED and os.path.realpath(file)
        return next((name for name in self.places if os.path.realpath(name) == real), "")

    def place(self, sources: Sequence[Path], output: Path | None) -> list[Task]:
        """Links point to a TEI library's result, if it has one, as it must if it needs new ids."""
        planned = list(tasks(sources, output))
        added: list[Task] = []
        needing, self.unsaved = {work.file for work in self.unsaved}, set()
        for task in planned:
            if name := self.name_of(task.source):
                self.places[name] = os.fspath(task.target)
                needing.discard(name)
        for name in sorted(needing):
            target = output / Path(name).name if output else Path(name)
            if rival := next((t.source for t in (*planned, *added) if t.target == target), None):
                raise RefcrfError(located(target, None, f"both {rival} and {name} would go here"))
            log.info(located(name, None, f"its entries need ids, so it is written to {target}"))
            self.places[name] = os.fspath(target)
            added.append(Task(Path(name), target))
        self.follow(task.source for task in planned)
        return added

    def follow(self, files: Iterable[Path]) -> None:
        """Takes the habit of the first files that have links for that of the project."""
        habits = Counter[Habit]()
        others = () if self.stated else (file for file in files if not self.name_of(file))
        for document in islice(filter(None, map(_with_pointers, others)), _MOST_SURVEYED):
            habits += habits_in(document, self.library)
        self.usual = max(habits, key=habits.__getitem__, default=Habit())

    def habit_of(self, document: Document) -> Habit:
        if self.stated:
            return self.stated
        may_show = MAY_SHOW.search(document.xml.encode())
        habits = habits_in(document, self.library) if may_show else Counter()
        return max(habits, key=habits.__getitem__, default=self.usual)

    def pointer(self, work: Work, file: StrPath, prefix: str | None = None) -> str:
        """From a result that will lie at `file`."""
        if work in self.unsaved:
            cause = "a cited entry has no id; -o FOLDER or --in-place would give it one"
            raise RefcrfError(located(work.file, work.line, cause))
        if prefix is None and work.uri:
            return work.uri
        if prefix is None:
            prefix = f"{address(self.places[work.file], file)}#"
        escaped = (sign if sign.isalnum() else quote(sign, ":/+@=,") for sign in work.id)
        return prefix + "".join(escaped)


def address(place: StrPath, file: StrPath) -> str:
    """The relative URL of `place`, as seen from `file`."""
    return quote(Path(os.path.relpath(place, Path(file).parent)).as_posix())


def _with_keys(works: list[Work]) -> list[Work]:
    """Of two records with one key, a link could only mean the first."""
    give_ids([work for work in works if not work.id], (work.id for work in works))
    kept: dict[str, Work] = {}
    for work in works:
        if kept.setdefault(work.uri or work.id, work) is not work:
            cause = f"the key {work.id} is used again; only its first record is read"
            log.warning(located(work.file, work.line, cause))
    return list(kept.values())


def _with_pointers(file: Path) -> Document | None:
    try:
        name, data = read_source(file)
        may_show = opens_as_xml(data) and MAY_SHOW.search(data.replace(b"\0", b""))
        return read_document(name, wrapped(data).data) if may_show else None
    except RefcrfError:
        return None  # the fault is reported in its turn
