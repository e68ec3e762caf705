"""Writes a person's choice of link into an open file, and finds where else it would fit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from refcrf.core.citation import Citation, Form
from refcrf.core.errors import RefcrfError
from refcrf.core.languages import folded
from refcrf.core.spans import Span
from refcrf.core.spelling import keys
from refcrf.core.work import Work
from refcrf.documents.document import Document, read_document
from refcrf.documents.writing.edits import Edits
from refcrf.documents.writing.rewriting import end_of, with_attributes, with_pointers, without_tags
from refcrf.editing.blocks import Notation, joined, with_data
from refcrf.editing.draft import Draft, Step
from refcrf.editing.links import CHOICES, Links, Place
from refcrf.editing.places import Extents
from refcrf.editing.writing import Changes, marked
from refcrf.works.ids import give_ids
from refcrf.works.libraries.habits import ATTRIBUTES, ELEMENTS, Habit
from refcrf.works.resolver import Index, Terms, resolve

_POINTING = (*ATTRIBUTES, "target")
_CERT_OF_A_LINK = re.compile(r"[01]\.\d\d")


class _Link(NamedTuple):
    pointer: str = ""
    habit: Habit = Habit()
    """Where a reference takes it."""
    kind: str = ""


def settle(
    draft: Draft, links: Links, places: Sequence[str], choice: str, *, only_open: bool = False
) -> Step:
    """`choice` is a work's key, no-work, no-citation, or nothing, which takes a choice back."""
    first = document = read_document(str(draft.path), joined(draft.blocks))
    if Extents(document).text != links.extents.text:
        raise RefcrfError("The file's text has changed since its links were shown. Try again.")
    notation, link = draft.blocks[-1].frame.notation, _Link()
    if choice and choice not in CHOICES:
        document, link = _link_to(document, links, links.works[choice])
    mark = CHOICES["chosen"] if link.pointer else CHOICES.get(choice)
    for key in places:
        is_settled = links.places[key].choice or key in links.chosen
        if not (only_open and links.places[key].choice) and (choice or is_settled):
            data = _Settling(Extents(document), links, key, notation).written(link, mark)
            document, links.chosen[key] = read_document(document.name, data), link.pointer
    return draft.change(with_data(draft.blocks, first, document))


def _link_to(document: Document, links: Links, work: Work) -> tuple[Document, _Link]:
    """A work of this file gets an id if it has none."""
    if (libraries := links.linker.libraries) and work in libraries.library:
        return document, _Link(libraries.pointer(work, links.path, links.habit.prefix), links.habit)
    if work not in links.local:
        return document, _Link(work.uri, Habit("ptr"), "doi")
    survey = links.linked.survey
    event = Extents(document).event(links.extents.of[links.local[work].position])
    if not (name := document.attributes.get(event, {}).get(survey.id_attribute)):
        # A new id must not make a broken link lead to some other work.
        values = (value for given in document.attributes.values() for value in given.values())
        give_ids(
            [named := replace(work)], {w.lstrip("#") for value in values for w in value.split()}
        )
        name = named.id
        data = with_attributes(document, {event: {survey.id_attribute: name}})
        document = read_document(document.name, data)
    return document, _Link(survey.pointer_prefix + name)


class _Settling:
    def __init__(self, extents: Extents, links: Links, key: str, notation: Notation) -> None:
        self.extents, self.document = extents, extents.document
        self.links, self.key, self.place, self.notation = links, key, links.places[key], notation

    def written(self, link: _Link, mark: str | None) -> bytes:
        place, document = self.place, self.document
        # An earlier choice may have made a ref of these words.
        event = (
            self.extents.ref_around(place.start)
            if place.passage
            else self.extents.event(place.extent)
        )
        if event is None:
            return self._wrapped(link.pointer, mark) if mark else document.data
        attributes, name = document.attributes.get(event, {}), self.extents.of[event].name
        changes, pointers = self._replacing(event, link.pointer), {}
        if link.pointer and not changes and name == "bibl" and link.habit.place in ELEMENTS:
            pointers = {event: link.pointer}
        elif link.pointer and not changes:
            changes = {event: self._adding(event, link)}
        values = changes.setdefault(event, {})
        values |= marked(attributes, self.notation, mark, instead_of=CHOICES.values()) | values
        if name == "ref" and not (attributes | values).get("target"):
            values["target"] = self._instead_of_target(mark)
        if _CERT_OF_A_LINK.fullmatch(attributes.get("cert", "")) and name != "bibl":
            values["cert"] = None
        left = {key: value for key, value in (attributes | values).items() if value}
        if name == "ref" and left in ({}, {"type": "bibl"}):
            return without_tags(document, [event])
        if bare := [at for at, some in changes.items() if self._is_left_bare(at, some)]:
            document = read_document(document.name, without_tags(document, bare))
            changes = {event: values} if event not in bare else {}
        element, first = link.habit.place, link.habit.is_first
        return with_pointers(
            document, pointers, element, kind=link.kind, first=first, changes=changes
        )

    def _instead_of_target(self, mark: str | None) -> str | None:
        """OpenEdition's schema allows no ref without one."""
        return mark if self.notation.markup.house else None

    def _is_left_bare(self, event: int, changes: Changes) -> bool:
        """An empty pointer is nothing without its target."""
        extent = self.extents.of[event]
        return extent.start == extent.end and changes.get("target", "") is None

    def _replacing(self, event: int, pointer: str) -> dict[int, Changes]:
        """The new pointer takes the place of this citation's old one, if any. Others stay."""
        is_bibl = self.extents.of[event].name == "bibl"
        inside = range(event, end_of(self.document, event)) if is_bibl else [event]
        others = self._other_works()
        for at, name in ((at, name) for at in inside for name in _POINTING):
            old = self.document.attributes.get(at, {}).get(name, "").split()
            is_link = at == event or name == "target"
            if is_link and (kept := [to for to in old if not self._is_replaced(to, others)]) != old:
                return {at: {name: " ".join(dict.fromkeys([*kept, *pointer.split()])) or None}}
        return {}

    def _adding(self, event: int, link: _Link) -> Changes:
        attributes, targets = (
            self.document.attributes.get(event, {}),
            self.links.linked.resolution.targets,
        )
        if self.extents.of[event].name == "bibl":
            name = link.habit.place
        else:  # a reference manager's link leads nowhere, but is not ours to replace
            name = (
                "target"
                if all(map(targets.work, attributes.get("target", "").split()))
                else "corresp"
            )
        if f"@{name}" in self.notation.markup.without:
            raise RefcrfError(f"The file's schema has no {name} attribute for this link.")
        return {name: " ".join(dict.fromkeys([*attributes.get(name, "").split(), link.pointer]))}

    def _is_replaced(self, pointer: str, others: list[Work]) -> bool:
        targets = self.links.linked.resolution.targets
        if pointer in CHOICES.values():
            return True
        if work := targets.work(pointer):
            return work not in others
        shown = self.place.citation.decision.candidates
        is_looked_up = any(pointer == candidate.work.uri for candidate in shown)
        return (
            is_looked_up or targets.is_broken(pointer) or pointer == self.links.chosen.get(self.key)
        )

    def _other_works(self) -> list[Work]:
        fellows = (one for one in self.links.places.values() if one.start == self.place.start)
        works = (one.citation.decision.work for one in fellows if one is not self.place)
        return list(filter(None, works))

    def _wrapped(self, pointer: str, mark: str) -> bytes:
        place, citation = self.place, self.place.citation
        assert place.passage
        event = self.extents.event(place.extent)
        unit = replace(place.passage, first_event=event, last_event=end_of(self.document, event))
        values = {
            "type": "bibl" * (mark != CHOICES["no-citation"]),
            "target": pointer or self._instead_of_target(mark),
        }
        pairs = (
            *((key, value) for key, value in values.items() if value),
            (self.notation.marks, mark),
        )
        edits = Edits(self.document, self.notation.markup)
        edits.add_to(unit, [Span("ref", citation.start, citation.end, 1, pairs)])
        if (data := edits.applied()) == self.document.data:
            raise RefcrfError("The markup that is there leaves no valid place for a link.")
        return data


def alike(here: Links, key: str, choice: str, there: Links) -> tuple[list[str], str]:
    """The citations `there` that say the same and are not settled so, and the choice for them."""
    place = here.places[key]
    said, work = words_of(place.citation), here.works.get(choice)
    # What "ibid." or "[3]" means depends on where it stands.
    is_number = not any(map(str.isalpha, "".join(said)))
    if place.citation.form == Form.IBID or not said or (is_number and there.path != here.path):
        return [], choice
    if work and work in here.local:
        work = _same_work(work, here, there)
        if not work:
            return [], choice

    def fits(other: Place) -> bool:
        if other.choice or (there.path == here.path and other.start == place.start):
            return False
        is_done = work and other.citation.decision.work is work and not other.problem
        if is_done or words_of(other.citation) != said:
            return False
        return work not in there.local or work in there.reachable(other)

    found = [name for name, other in there.places.items() if fits(other)]
    return found, there.key_of(work) if work else choice


def _same_work(work: Work, here: Links, there: Links) -> Work | None:
    if there.path == here.path:
        return there.works.get(here.key_of(work))
    return resolve(Terms(work), Index([*there.listed, *there.cited_in_full])).work


def words_of(citation: Citation) -> list[str]:
    """Those by which two citations are the same: all but the pages cited."""
    text = citation.text
    for cited in citation.pages:
        text = "".join(text.rpartition(cited.text)[::2])
    return [word for word in keys(text) if word not in {p.rstrip(".") for p in folded("page")}]
