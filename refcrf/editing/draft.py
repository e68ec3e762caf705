"""One open file: its blocks, their history, and its dealings with the disk.

Each block is held three times: as it is on the disk, with a model's labels added, and as it is now.
A person's work is the difference between the last two. It is carried over to any other version of
the file tag by tag, so that nothing has to be known of who wrote the rest.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import read_source, write_atomically
from refcrf.documents.document import read_document
from refcrf.documents.lists.warning import warn_of_unmarked_list
from refcrf.documents.selection import Selection, wrapped
from refcrf.documents.vocabularies import check_vocabulary
from refcrf.editing import labelling
from refcrf.editing.blocks import MODEL, Block, joined, read, split
from refcrf.editing.merging import carried
from refcrf.editing.recovery import LeftWork, Recovery
from refcrf.editing.versions import Choices, carried_over, matched
from refcrf.pipeline.labelling.annotator import Annotator

Step = dict[int, tuple[Block, Block]]
"""Under its number, each block before and after one change."""

_ID = re.compile(r"""\s(?:xml:)?id=(["'])(.*?)\1""")
_POINTERS = re.compile(r"""\s(?:target|corresp|sameAs|rid)=(["'])(.*?)\1""", re.DOTALL)


class ChangedOnDisk(RefcrfError):
    pass


class Gone(RefcrfError):
    pass


class _Version(NamedTuple):
    data: bytes
    selection: Selection
    blocks: list[Block]


class Draft:
    """Blocks are labelled when they are first asked for. `lists` finds unmarked bibliographies."""

    def __init__(self, path: Path, annotator: Annotator, *, lists: bool = False) -> None:
        self.path, self.annotator, self.lists = path, annotator, lists
        self.recovery = Recovery(path)
        self.version = self.spared = 0
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._start(self._version_of(read_source(path)[1]))

    def _version_of(self, data: bytes) -> _Version:
        name, selection = str(self.path), wrapped(data)
        document = read_document(name, selection.data, notes=bool(self.annotator.notes_model))
        check_vocabulary(document)
        if self.lists:
            document = read_document(name, self.annotator.wrap_entries(document, Counter()))
        elif not self.version:
            warn_of_unmarked_list(document)
        return _Version(data, selection, split(document))

    def _start(self, version: _Version) -> None:
        self.on_disk, self.selection, self.stored = version
        self.untouched, self.blocks = list(self.stored), list(self.stored)
        self.unlabelled = set(range(len(self.blocks) - 1))
        self.before_teaching: dict[int, Block] = {}
        self.version += 1
        self.numbered_at = self.version
        """The version since which the blocks have had these numbers."""
        self.changed_at = [self.version] * len(self.blocks)
        self.corrected_at: dict[int, int] = {}

    def label(self, numbers: Iterable[int] | None = None) -> None:
        wanted = self.unlabelled if numbers is None else self.unlabelled & set(numbers)
        if wanted and labelling.needs_whole_file(self.stored, self.annotator):
            wanted = self.unlabelled
        new = labelling.labelled(self.stored, sorted(wanted), self.annotator)
        for number, block in new.items():
            self.untouched[number] = block
        self._set(new)
        self.unlabelled = self.unlabelled - wanted

    def block(self, number: int) -> Block:
        self.label([number])
        return self.blocks[number]

    def work(self) -> dict[int, Block]:
        """A model's labels alone are no work that could be lost."""
        pairs = enumerate(zip(self.blocks, self.untouched, strict=True))
        return {
            number: now for number, (now, was) in pairs if now is not was and now.data != was.data
        }

    def data(self) -> bytes:
        self.label()
        return self.selection.unwrapped(joined(self.blocks))

    # The history

    def change(self, blocks: Mapping[int, Block]) -> Step:
        if step := self._apply(blocks):
            self.done.append(step)
            self.undone.clear()
        return step

    def undo(self) -> Step:
        return self._reverse(self.done, self.undone)

    def redo(self) -> Step:
        return self._reverse(self.undone, self.done)

    def _reverse(self, source: list[Step], target: list[Step]) -> Step:
        """What another program has changed since stays. A step with nothing left is skipped."""
        while source:
            self.label(step := source.pop())
            blocks = self._reversed(step)
            if needed := _ids_needed(self.blocks, blocks):
                blocks = self._reversed(step, needed)
            if reverse := self._apply(blocks):
                target.append(reverse)
                return reverse
        return {}

    def _reversed(self, step: Step, kept_ids: Collection[str] = ()) -> dict[int, Block]:
        blocks = {}
        for number, (old, new) in step.items():
            now = self.blocks[number]
            base = _ID.sub(lambda found: "" if found[2] in kept_ids else found[0], new.source)
            merged = _with_carried(now, carried(base, old.source, now.source).source)
            blocks[number] = old if now is new and not kept_ids else merged
        return blocks

    def _apply(self, blocks: Mapping[int, Block]) -> Step:
        changed = {n: block for n, block in blocks.items() if block.data != self.blocks[n].data}
        unread = [n for n, b in changed.items() if not (b.entries or b.notes or b.is_rest)]
        changed |= zip(unread, read([changed[number] for number in unread]), strict=True)
        step = {number: (self.blocks[number], block) for number, block in changed.items()}
        self._set(changed)
        self.corrected_at |= dict.fromkeys(changed, self.version)
        self._keep_copy()
        return step

    def _set(self, blocks: Mapping[int, Block]) -> None:
        self.version += bool(blocks)
        for number, block in blocks.items():
            self.blocks[number], self.changed_at[number] = block, self.version

    def _keep_copy(self) -> None:
        work = {number: block.data for number, block in self.work().items()}
        self.recovery.keep(lambda: joined(self.stored), work)

    def relabel(self, annotator: Annotator, earlier: Sequence[Annotator] | None) -> None:
        """Label anew all that no person has touched.

        Saved labels that no `earlier` model gives are spared. With None, none is.
        """
        self.label()
        guessed = [
            number
            for number, block in enumerate(self.blocks[:-1])
            if not block.entries or any(entry.status == MODEL for entry in block.entries)
        ]
        new = labelling.relabelled(self.blocks, guessed, annotator)
        differing = [n for n in guessed if not labelling.has_same_labels(self.blocks[n], new[n])]
        spared = [] if earlier is None else labelling.retouched(self.blocks, differing, earlier)
        self.spared = sum(e.status == MODEL for n in spared for e in self.blocks[n].entries)
        for number in spared:
            del new[number]
        for number in new.keys() - self.work().keys():
            self.untouched[number] = new[number]
        self.annotator = annotator
        self.before_teaching = (self.before_teaching if earlier is None else {}) | {
            number: old for number, (old, _) in self.change(new).items()
        }
        self.numbered_at = self.version = self.version + 1  # so that every page reads it all again

    # The disk

    def is_changed_on_disk(self) -> bool:
        return self._read() != self.on_disk

    def _read(self) -> bytes:
        if not self.path.exists():
            raise Gone(located(self.path, None, "the file is gone: moved, renamed or deleted"))
        return read_source(self.path)[1]

    def save(self, data: bytes | None = None, *, anew: bool = False) -> None:
        """`data` is this draft's, with more tags. `anew` makes a file that is gone again."""
        mine = self.data()
        data = data or mine
        is_missing = anew and not self.path.exists()
        if not is_missing and self.is_changed_on_disk():
            raise ChangedOnDisk(located(self.path, None, "the file has changed on disk"))
        if is_missing or data != self.on_disk:
            write_atomically(self.path, data)
        self.on_disk, self.stored, self.untouched = mine, list(self.blocks), list(self.blocks)
        self.recovery.discard()
        if data != mine:
            self.merge({})

    def move_to(self, path: Path) -> None:
        earlier, self.path, self.recovery = self.recovery, path, Recovery(path)
        self._keep_copy()
        earlier.discard()

    def discard_work(self) -> None:
        """Undo brings it back, as far as the disk's version allows."""
        self.change({number: self.untouched[number] for number in self.work()})
        self.merge({})

    def merge(self, choices: Choices) -> None:
        """Take the disk's version, with the unsaved work. Raises Clashes if choices are lacking."""
        later, work = self._version_of(self._read()), self.work()
        remembered = {number for step in (*self.done, *self.undone) for number in step}
        places = matched(self.stored, later.blocks, remembered | work.keys())
        merged = carried_over((self.stored, self.untouched), work, later.blocks, places, choices)
        same = {
            place: replace(self.untouched[number], line=new.line, words=new.words, calls=new.calls)
            for number, place in places.items()
            if number not in self.unlabelled
            and (new := later.blocks[place])
            and (new.data, new.frame) == (self.stored[number].data, self.stored[number].frame)
        }
        taught = {places[n]: old for n, old in self.before_teaching.items() if n in places}
        unseen = {places[number] for number in self.unlabelled if number in places}
        self._start(later)
        self.before_teaching = taught
        for place, block in same.items():
            self.untouched[place] = self.blocks[place] = block
        self.unlabelled -= same.keys()
        self.label(self.unlabelled - unseen)
        for history in (self.done, self.undone):
            history[:] = [
                {places[n]: pair for n, pair in step.items() if n in places and n not in choices}
                for step in history
            ]
        earlier, self.recovery = self.recovery, Recovery(self.path)
        chosen = {places[number] for number in choices if number in places}
        self._apply(self._adopted({n: block for n, block in merged.items() if n not in chosen}))
        self.change(self._adopted({n: block for n, block in merged.items() if n in chosen}))
        earlier.discard()

    def restore(self, left: LeftWork, choices: Choices) -> Step:
        """Raises Clashes as `merge` does."""
        base = split(read_document(str(self.path), left.base()))
        work = {number: replace(base[number], data=data) for number, data in left.blocks().items()}
        mine = self.work()
        later = [mine.get(number, block) for number, block in enumerate(self.stored)]
        merged = carried_over([base], work, later, matched(base, later, work), choices)
        step = self.change(self._adopted(merged))
        if not self.recovery.has_failed:
            left.discard()
        return step

    def _adopted(self, blocks: Mapping[int, Block]) -> dict[int, Block]:
        """With what the first reading of each tells."""
        self.label(blocks)
        return {n: _with_carried(self.blocks[n], block.source) for n, block in blocks.items()}


def _ids_needed(blocks: Sequence[Block], changed: Mapping[int, Block]) -> set[str]:
    """Those that a change would remove, though links to them have been added since, as by Save."""
    ids = [
        {found[2] for number in changed for found in _ID.finditer(version[number].source)}
        for version in (blocks, changed)
    ]
    if not (gone := ids[0] - ids[1]):
        return set()
    sources = (changed.get(number, block).source for number, block in enumerate(blocks))
    values = (found[2] for source in sources for found in _POINTERS.finditer(source))
    return gone & {word.lstrip("#") for value in values for word in value.split()}


def _with_carried(block: Block, source: str) -> Block:
    """Labels from another version may be a person's, whatever this one had."""
    return replace(
        block.with_source(source), handwork=block.handwork._replace(may_be_retouched=True)
    )
