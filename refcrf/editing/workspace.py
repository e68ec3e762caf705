"""The files of one sitting, and the model that labels them."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source
from refcrf.core.spelling import keys
from refcrf.documents.decisions import is_confirmed
from refcrf.documents.document import read_document
from refcrf.documents.files.folders import files_at
from refcrf.documents.selection import wrapped
from refcrf.documents.survey import units
from refcrf.editing.blocks import CONFIRMED, Block, framed
from refcrf.editing.draft import Draft, Gone
from refcrf.editing.recovery import Recovery
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.options import Editing, with_defaults
from refcrf.pipeline.stages import Pipeline
from refcrf.tagging.model import Model, as_model
from refcrf.tagging.passages import has_words

if TYPE_CHECKING:
    from refcrf.editing.resolving import Resolving
    from refcrf.training.teaching.teach import Teaching

_MARKS_OF_CONFIRMATION = re.compile(rb"confirmed|checked")


class Workspace:
    """Not for several threads at once."""

    def __init__(
        self,
        source: Path,
        model: str | None = None,
        output: Path | None = None,
        **given: Unpack[Editing],
    ) -> None:
        self.folder = source if source.is_dir() else source.parent
        self.paths, options = _files(source), with_defaults(Editing, given)
        # Whole even with `fast`, and with its model for notes: teaching builds on both.
        self.untaught = as_model(model)
        if options["notes_model"]:
            notes_model = as_model(options["notes_model"], notes=True)
            self.untaught = replace(self.untaught, _notes=notes_model)
            options |= {"notes": True, "notes_model": None}
        self.lists = options["lists"]
        self.pipeline = Pipeline(self.untaught, options | {"complete": False})
        self.is_linking = bool(self.pipeline.linker or self.pipeline.lookup)
        self.annotators = [self._annotator(self.untaught)]
        """The first, and one for each teaching that was kept."""
        self.model_path = output
        self.teaching: Teaching | None = None
        self.drafts: dict[int, Draft] = {}
        self._counted: dict[int, tuple[int, tuple[int, int]]] = {}

    @cached_property
    def resolving(self) -> "Resolving":
        from refcrf.editing.resolving import Resolving  # slow to import

        return Resolving(self.pipeline, self.paths)

    def _annotator(self, model: Model, *, lists: bool = False) -> Annotator:
        """A draft finds its lists once, before it is cut into blocks."""
        annotator = Annotator(model, **self.pipeline.options | {"cert": True, "lists": lists})
        annotator.known = self.pipeline.annotator.known
        return annotator

    def others_with(self, number: int, words: Sequence[str]) -> list[int]:
        """Opens the other files that may have all these keys of words."""
        found = []
        for other, path in enumerate(self.paths):
            with suppress(RefcrfError):
                name, data = read_source(path)
                events = read_document(name, wrapped(data).data).events if other != number else []
                if events and {*words} <= {*keys(" ".join(value for _, _, value in events))}:
                    self.open(other)
                    found.append(other)
        return found

    def has_left_work(self, number: int) -> bool:
        draft = self.drafts.get(number)
        return bool((draft.recovery if draft else Recovery(self.paths[number])).left())

    def names(self) -> list[str]:
        return [path.relative_to(self.folder).as_posix() for path in self.paths]

    def unsaved(self) -> list[int]:
        return [number for number, draft in self.drafts.items() if draft.work()]

    def open(self, number: int) -> Draft:
        """A file with no unsaved work follows the disk, and each one follows the teaching."""
        if not (draft := self.drafts.get(number)):
            draft = Draft(self.paths[number], self.annotators[0], lists=self.lists)
            self.drafts[number] = draft
        elif not draft.work() and draft.path.exists() and draft.is_changed_on_disk():
            draft.merge({})
        if draft.annotator is not self.annotators[-1]:
            draft.relabel(self.annotators[-1], self._known_annotators())
        return draft

    def new_name(self, number: int) -> Path | None:
        """Of a file that is gone: that of another beside it with the same content."""
        draft = self.drafts[number]
        try:
            others = (path for path in draft.path.parent.iterdir() if path not in self.paths)
            like = (p for p in others if p.is_file() and p.stat().st_size == len(draft.on_disk))
            return next((path for path in like if path.read_bytes() == draft.on_disk), None)
        except OSError:
            return None

    def follow_renaming(self, number: int) -> None:
        if not (path := self.new_name(number)):
            raise Gone(located(self.paths[number], None, "the file is gone"))
        self.drafts[number].move_to(path)
        self.paths[number] = path

    def progress(self, number: int) -> tuple[int, int]:
        """How many references are confirmed, and how many there are."""
        if draft := self.drafts.get(number):
            draft.label()
            entries = (entry for block in draft.blocks for entry in block.entries)
            statuses = [entry.status for entry in entries if has_words(entry.unit)]
            return statuses.count(CONFIRMED), len(statuses)
        name, data = read_source(self.paths[number])
        if number not in self._counted or self._counted[number][0] != hash(data):
            self._counted[number] = hash(data), self._count(name, data)
        return self._counted[number][1]

    def _count(self, name: str, data: bytes) -> tuple[int, int]:
        """References are found as on opening, but their fields need no labels."""
        finder = self._annotator(self.annotators[-1].model, lists=self.lists)
        document = finder.find(finder.read(name, wrapped(data).data), Counter())[0]
        found = (u for u in units(document, "references") if not (u.in_header or u.is_inner))
        marks = [document.attributes.get(unit.first_event, {}) for unit in found if has_words(unit)]
        return sum(map(is_confirmed, marks)), len(marks)

    def teach(self) -> "Teaching":
        """Each teaching starts from the first model, and learns all that is confirmed by now."""
        from refcrf.training.teaching.teach import teach  # slow to import

        sources = [
            framed(blocks) for at in range(len(self.paths)) if (blocks := self._confirmed(at))
        ]
        if not sources:
            raise RefcrfError("Nothing is confirmed yet. Accept some references, and teach then.")
        self.teaching = teach(sources, self.untaught)
        return self.teaching

    def keep_model(self, *, with_notes: bool) -> None:
        """Save what was last taught, and label with it."""
        if not self.teaching:
            raise RefcrfError("Nothing has been taught yet.")
        model = self.teaching.model
        if not with_notes:
            model = replace(model, _notes=self.untaught._notes)
        self.model_path = self.model_path or _reserved_name(self.folder)
        model.save(self.model_path)
        self.annotators.append(self._annotator(model))

    def _known_annotators(self) -> list[Annotator]:
        """Those that may have written a saved label."""
        bundled = [self._annotator(Model.bundled())] if self.untaught is not Model.bundled() else []
        return [*self.annotators[:-1], *bundled]

    def _confirmed(self, number: int) -> list[Block]:
        """The blocks in which something is confirmed."""
        try:
            if number not in self.drafts and not _may_be_confirmed(
                read_source(self.paths[number])[1]
            ):
                return []
            draft = self.drafts.get(number) or Draft(self.paths[number], self.annotators[0])
        except RefcrfError:
            return []  # the list of files shows why
        draft.label(n for n, block in enumerate(draft.blocks) if _may_be_confirmed(block.data))
        return list(filter(_has_confirmed, draft.blocks))


def is_harmless(teaching: "Teaching") -> bool:
    """Whether to keep a taught model unasked."""
    gain, of_notes = teaching.gain, teaching.notes_gain
    if gain and gain.after != gain.before:
        return gain.after > gain.before
    return not of_notes or of_notes.after >= of_notes.before


def has_learnt_notes(teaching: "Teaching") -> bool:
    """After a handful of notes, a model marks scraps of prose all over the file."""
    return (
        teaching.notes_gain is not None and teaching.notes_gain.after >= teaching.notes_gain.before
    )


def _may_be_confirmed(data: bytes) -> bool:
    return bool(_MARKS_OF_CONFIRMATION.search(data.replace(b"\0", b"")))


def _has_confirmed(block: Block) -> bool:
    if block.entries:
        return any(entry.status == CONFIRMED for entry in block.entries)
    return any(note.is_confirmed for note in block.notes)


def _files(source: Path) -> list[Path]:
    found = files_at(source)
    if not found:
        raise RefcrfError(located(source, None, "no *.xml or *.tei file in this folder"))
    return sorted(found, key=_as_people_sort)


def _as_people_sort(path: Path) -> list[list[str | int]]:
    """2 comes before 10."""
    pieces = (re.split(r"(\d+)", part.casefold()) for part in path.parts)
    return [[int(text) if at % 2 else text for at, text in enumerate(some)] for some in pieces]


def _reserved_name(folder: Path) -> Path:
    """Making the file keeps another sitting from choosing the same name."""
    for name in chain(["house.model"], (f"house-{number}.model" for number in count(2))):
        try:
            (folder / name).touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            cause = f"cannot write: {error.strerror}; give edit another place with -o"
            raise RefcrfError(located(folder / name, None, cause)) from error
        break
    return folder / name
