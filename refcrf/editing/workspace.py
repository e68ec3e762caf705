"""The files of one sitting, and the model that labels them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source
from refcrf.documents.document import Document, read_document
from refcrf.documents.folders import tasks
from refcrf.documents.selection import wrapped
from refcrf.documents.survey import units
from refcrf.editing.blocks import CONFIRMED, split
from refcrf.editing.draft import Draft, Step, confirmed_part
from refcrf.pipeline.annotation import Annotator
from refcrf.tagging.model import as_model
from refcrf.tagging.passages import has_words

if TYPE_CHECKING:
    from refcrf.training.teaching.course import Teaching

Kept = Literal["all", "fields", "nothing"]


class Outcome(NamedTuple):
    teaching: "Teaching"
    kept: Kept
    step: Step


class Workspace:
    """Not for several threads at once. `options` are those of an `Annotator`."""

    def __init__(
        self,
        source: Path,
        model: str | None = None,
        output: Path | None = None,
        notes_model: str | None = None,
        **options: Any,
    ) -> None:
        self.folder = source if source.is_dir() else source.parent
        self.paths = _files(source)
        self.options: dict[str, Any] = options | {"cert": True}
        # Whole even with `fast`, and with its model for notes: teaching builds on both.
        self.untaught = as_model(model)
        if notes_model:
            self.untaught = replace(self.untaught, _notes=as_model(notes_model, notes=True))
            self.options["notes"] = True
        self.annotator = Annotator(self.untaught, **self.options)
        self.model_path = output or _free_name(self.folder)
        self.drafts: dict[int, Draft] = {}
        self.is_taught = False

    def names(self) -> list[str]:
        return [path.relative_to(self.folder).as_posix() for path in self.paths]

    def unsaved(self) -> list[int]:
        return [number for number, draft in self.drafts.items() if draft.is_unsaved]

    def open(self, number: int) -> Draft:
        """A file with no unsaved work follows the disk, and each one follows the teaching."""
        draft = self.drafts.get(number)
        if not draft or (not draft.is_unsaved and draft.is_changed_on_disk()):
            draft = self.reload(number)
            if self.is_taught:
                draft.relabel(self.annotator)
        elif draft.annotator is not self.annotator:
            draft.relabel(self.annotator)
        return draft

    def reload(self, number: int) -> Draft:
        self.drafts[number] = Draft(self.paths[number], self.annotator)
        return self.drafts[number]

    def merge(self, number: int, *, despite_clashes: bool) -> list[int]:
        """Take the disk's version with the unsaved changes. Where some clash, give their lines
        and change nothing, or else let the disk's version stand there."""
        later = Draft(self.paths[number], self.annotator)
        if (clashes := self.drafts[number].merge_into(later)) and not despite_clashes:
            return clashes
        self.drafts[number] = later
        return []

    def progress(self, number: int) -> tuple[int, int]:
        """How many references are confirmed, and how many there are."""
        if draft := self.drafts.get(number):
            entries = (entry for block in draft.blocks for entry in block.entries)
            statuses = [entry.status for entry in entries if has_words(entry.unit)]
        else:
            document = self._read(number)
            found = (u for u in units(document, "references") if not (u.in_header or u.is_inner))
            events = (unit.first_event for unit in found if has_words(unit))
            statuses = [document.attributes.get(event, {}).get("status", "") for event in events]
        return statuses.count(CONFIRMED), len(statuses)

    def teach(self, number: int) -> Outcome:
        """Each teaching starts from the first model, and learns all that is confirmed by now.

        A model that measures worse than the first is neither saved nor used.
        """
        from refcrf.training.teaching.course import teach  # slow to import

        sources = [part for at in range(len(self.paths)) if (part := self._confirmed_part(at))]
        if not sources:
            raise RefcrfError("Nothing is confirmed yet. Accept some references, and teach then.")
        teaching = teach(sources, self.untaught)
        kept = _kept(teaching)
        if kept == "nothing":
            return Outcome(teaching, kept, {})
        model = teaching.model
        if kept == "fields":
            model = replace(model, _notes=self.untaught._notes)
        model.save(self.model_path)
        self.annotator, self.is_taught = Annotator(model, **self.options), True
        return Outcome(teaching, kept, self.drafts[number].relabel(self.annotator))

    def _confirmed_part(self, number: int) -> bytes | None:
        if number in self.drafts:
            return self.drafts[number].confirmed_part()
        try:
            return confirmed_part(*split(self._read(number))) if self.progress(number)[0] else None
        except RefcrfError:
            return None  # the list of files shows why

    def _read(self, number: int) -> Document:
        name, data = read_source(self.paths[number])
        return read_document(name, wrapped(data).data)


def _kept(teaching: "Teaching") -> Kept:
    if _is_below(teaching.after, teaching.before):
        return "nothing"
    if _is_below(teaching.notes_after, teaching.notes_before):
        return "fields" if _is_below(teaching.before, teaching.after) else "nothing"
    # After a handful of notes, a model marks scraps of prose all over the file.
    return "fields" if teaching.notes and teaching.notes_after is None else "all"


def _is_below(score: float | None, other: float | None) -> bool:
    return score is not None and other is not None and score < other


def _files(source: Path) -> Sequence[Path]:
    found = list(tasks([source]))
    for task in found:
        if task.error:
            raise RefcrfError(task.error)
    if not found:
        raise RefcrfError(located(source, None, "no *.xml or *.tei file in this folder"))
    return [task.source for task in found]


def _free_name(folder: Path) -> Path:
    """A model from another day is not replaced unless it is named."""
    names = chain(["house.model"], (f"house-{number}.model" for number in count(2)))
    return next(folder / name for name in names if not (folder / name).exists())
