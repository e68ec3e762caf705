"""What the page can ask for. Each job takes a file's number, and the keys of the request.

`version` is the last that the asking tab has heard of. The answer has all that has changed since.
"""

from dataclasses import dataclass
from threading import Lock
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from refcrf.core.errors import RefcrfError
from refcrf.editing.corrections import Correction, corrected
from refcrf.editing.draft import Draft, Gone, Step
from refcrf.editing.links import Links, Snapshot
from refcrf.editing.settling import alike, settle, words_of
from refcrf.editing.workspace import Workspace, has_learnt_notes, is_harmless
from refcrf.web.editor import requests, views
from refcrf.web.editor.views import Json

_FIRST_SHOWN, _THEN_AT_ONCE = 150, 400


class Stale(RefcrfError):
    """Another tab has changed it, so this tab's offsets may mean something else."""


@dataclass
class Jobs:
    workspace: Workspace
    lock: Lock

    def files(self, _number: int) -> Json:
        return {
            "files": self.workspace.names(),
            "unsaved": self.workspace.unsaved(),
            "isLinking": self.workspace.is_linking,
        }

    def progress(self, number: int) -> Json:
        confirmed, total = self.workspace.progress(number)
        return {
            "confirmed": confirmed,
            "total": total,
            "unsaved": number in self.workspace.unsaved(),
            "restorable": self.workspace.has_left_work(number),
        }

    def open(self, number: int) -> Json:
        draft = self.workspace.open(number)
        draft.label(range(_FIRST_SHOWN))
        left = draft.recovery.left()
        return self._since(number, 0) | {
            "left": left and {"time": left.time, "count": len(left.numbers)}
        }

    def more(self, number: int, version: int) -> Json:
        draft = self.workspace.drafts[number]
        draft.label(sorted(draft.unlabelled)[:_THEN_AT_ONCE])
        return self._since(number, version)

    def source(self, number: int, block: int) -> Json:
        return {"xml": self.workspace.drafts[number].block(block).source}

    def correct(self, number: int, version: int, **given: Any) -> Json:
        draft, correction = self.workspace.drafts[number], requests.call(Correction, given=given)
        if version < max(draft.numbered_at, draft.corrected_at.get(correction.block, 0)):
            raise Stale("This was changed in another tab. It is now shown as it is there.")
        return self._since(number, version, corrected(draft, correction))

    def undo(self, number: int, version: int) -> Json:
        return self._since(number, version, self.workspace.drafts[number].undo())

    def redo(self, number: int, version: int) -> Json:
        return self._since(number, version, self.workspace.drafts[number].redo())

    # Teaching

    def teach(self, number: int, version: int) -> Json:
        teaching = self.workspace.teach()
        is_kept, with_notes = is_harmless(teaching), has_learnt_notes(teaching)
        answer = self.keep(number, version, with_notes) if is_kept else self._since(number, version)
        return answer | {"teaching": views.teaching(teaching, is_kept, with_notes)}

    def keep(self, number: int, version: int, with_notes: bool) -> Json:
        self.workspace.keep_model(with_notes=with_notes)
        self.workspace.open(number)
        return self._since(number, version) | {"model": str(self.workspace.model_path)}

    def relabel(self, number: int, version: int) -> Json:
        draft = self.workspace.drafts[number]
        draft.relabel(draft.annotator, None)
        return self._since(number, version)

    # The disk

    def disk(self, number: int) -> Json:
        try:
            return {"changed": self.workspace.drafts[number].is_changed_on_disk()}
        except Gone:
            renamed = self.workspace.new_name(number)
            return {"changed": False, "renamed": renamed and renamed.name}

    def save(self, number: int, version: int = 0, anew: bool = False) -> Json:
        draft = self.workspace.drafts[number]
        draft.label()
        written = {"labels": views.unconfirmed_labels(draft), "links": 0}
        data = None
        if self.workspace.is_linking:
            data, written["links"] = self.workspace.resolving.linked_data(draft)
        draft.save(data, anew=anew)
        return self._since(number, version) | {"written": written}

    def merge(
        self,
        number: int,
        version: int,
        mine: list[int] | None = None,
        theirs: list[int] | None = None,
    ) -> Json:
        self.workspace.drafts[number].merge(_choices(mine, theirs))
        return self._since(number, version)

    def reload(self, number: int, version: int) -> Json:
        self.workspace.drafts[number].discard_work()
        return self._since(number, version)

    def follow(self, number: int) -> Json:
        self.workspace.follow_renaming(number)
        return self.files(number)

    def restore(
        self,
        number: int,
        version: int,
        mine: list[int] | None = None,
        theirs: list[int] | None = None,
    ) -> Json:
        draft = self.workspace.drafts[number]
        left = draft.recovery.left()
        return self._since(number, version, left and draft.restore(left, _choices(mine, theirs)))

    def forget(self, number: int) -> Json:
        if left := self.workspace.drafts[number].recovery.left():
            left.discard()
        return {}

    def download(self, number: int) -> Response:
        draft = self.workspace.drafts[number]
        name = quote(f"{draft.path.stem}-mine{draft.path.suffix}", errors="replace")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(draft.data(), media_type="application/octet-stream", headers=headers)

    # Links

    def links(self, number: int) -> Json:
        return views.links(self._resolved(number))

    def search(self, number: int, key: str, query: str) -> Json:
        links = self.workspace.resolving.latest[self.workspace.drafts[number]]
        return {"found": [views.work(links, work) for work in links.search(key, query)]}

    def settle(self, number: int, version: int, key: str, choice: str) -> Json:
        draft = self.workspace.drafts[number]
        if version < draft.numbered_at:
            raise Stale("The file was read again in another tab. It is now shown as it is there.")
        links = self.workspace.resolving.latest[draft]
        if len(links.fellows(key)) > 1:
            links = self.workspace.resolving.resolved(draft, Snapshot.of(draft))
        return self._since(number, version, settle(draft, links, [key], choice))

    def alike(self, number: int, key: str, choice: str) -> Json:
        """The other places with the same citation, as arguments for `spread`."""
        links = self.workspace.resolving.latest[self.workspace.drafts[number]]
        with self.lock:
            others = self.workspace.others_with(number, words_of(links.places[key].citation))
        found = {number: links} | {other: self._resolved(other) for other in others}
        places = ((file, *alike(links, key, choice, there)) for file, there in found.items())
        return {"places": [{"file": f, "keys": keys, "choice": c} for f, keys, c in places if keys]}

    def spread(self, number: int, version: int, keys: list[str], choice: str) -> Json:
        draft = self.workspace.drafts[number]
        links = self.workspace.resolving.latest[draft]
        return self._since(number, version, settle(draft, links, keys, choice, only_open=True))

    def _resolved(self, number: int) -> Links:
        with self.lock:
            draft = self.workspace.drafts[number]
            snapshot = Snapshot.of(draft)
        return self.workspace.resolving.resolved(draft, snapshot)

    def _since(self, number: int, version: int, step: Step | None = None) -> Json:
        draft: Draft = self.workspace.drafts[number]
        answer = views.state(draft) | {"step": list(step or ())}
        if version < draft.numbered_at:
            version, answer["labels"] = 0, views.label_names(draft.annotator.model)
        changed = (at for at, when in enumerate(draft.changed_at[:-1]) if when > version)
        return answer | {"blocks": views.blocks(draft, changed)}


def _choices(mine: list[int] | None, theirs: list[int] | None) -> dict[int, bool]:
    return dict.fromkeys(mine or (), True) | dict.fromkeys(theirs or (), False)
