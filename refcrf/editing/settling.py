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
from refcrf.documents.writing.rewriting import (
    end_of,
    renamed,
    with_attributes,
    with_pointers,
    without_tags,
)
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
    """`choice` is a work's key, no-work, no-citation, or nothing, which takes a choice back.

    For words that cite several works, `links` must be those of the draft as it is now.
    """
    first = document = read_document(str(draft.path), joined(draft.blocks))
    if Extents(document).text != links.extents.text:
        raise RefcrfError("The file's text has changed since its links were shown. Try again.")
    notation, chosen = draft.blocks[-1].frame.notation, {}
    for key in places:
        is_settled = links.places[key].choice or key in links.chosen
        if (only_open and links.places[key].choice) or not (choice or is_settled):
            continue
        works = _works_cited(links, key, choice)
        document, link = _link_to_all(document, links, works)
        mark = CHOICES["chosen"] if link.pointer else CHOICES.get(choice)
        # The mark speaks for all the works, so it waits for the last doubt among them.
        doubts = {at for at, one in links.fellows(key).items() if one.problem}
        if link.pointer and doubts - {key, *links.chosen}:
            mark = None
        data = _Settling(Extents(document), links, key, notation).written(link, mark)
        document, chosen[key] = read_document(document.name, data), link.pointer
    links.chosen |= chosen
    return draft.change(with_data(draft.blocks, first, document))


def _works_cited(links: Links, key: str, choice: str) -> list[Work]:
    """After a choice for one work of "[3–5]", the others stay."""
    if choice in ("", "no-citation"):
        return []
    works = {at: one.citation.decision.work for at, one in links.fellows(key).items()}
    works[key] = None if choice == "no-work" else links.works[choice]
    return list(dict.fromkeys(filter(None, works.values())))


def _link_to_all(document: Document, links: Links, works: Sequence[Work]) -> tuple[Document, _Link]:
    link, pointers = _Link(), []
    for work in works:
        document, link = _link_to(document, links, work)
        pointers.append(link.pointer)
    return document, link._replace(pointer=" ".join(pointers))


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
        name = _new_id(links, work, {w.lstrip("#") for value in values for w in value.split()})
        data = with_attributes(document, {event: {survey.id_attribute: name}})
        document = read_document(document.name, data)
    return document, _Link(survey.pointer_prefix + name)


def _new_id(links: Links, work: Work, taken: set[str]) -> str:
    """The one that `annotate` would give it, which may be run on the file meanwhile."""
    cited = {work, *(place.citation.decision.work for place in links.places.values())}
    local = sorted(links.local.values(), key=lambda one: not one.is_entry)
    wanted = (one.said for one in local if one.is_entry or one.said in cited)
    named = {one: replace(one) for one in wanted if not one.id}
    give_ids(named.values(), links.linked.survey.ids)
    if work not in named or named[work].id in taken:
        give_ids([named.setdefault(work, replace(work))], taken)
    return named[work].id


class _Settling:
    def __init__(self, extents: Extents, links: Links, key: str, notation: Notation) -> None:
        self.extents, self.document = extents, extents.document
        self.links, self.key, self.place, self.notation = links, key, links.places[key], notation

    def written(self, link: _Link, mark: str | None) -> bytes:
        place, extents = self.place, self.extents
        # An earlier choice may have made a ref of these words.
        event = extents.ref_around(place.start) if place.passage else extents.event(place.extent)
        if event is not None:
            data = self._changed(event, link, mark)
        else:
            data = self._wrapped(link.pointer, mark) if mark or link.pointer else self.document.data
        return self._in_house_style(data)

    def _in_house_style(self, data: bytes) -> bytes:
        """Where a ref must have a target, the words that have none get another element."""
        house = self.notation.markup.house
        if not (house and house.unlinked) or self.place.extent.name == "bibl":
            return data
        document = read_document(self.document.name, data)
        if (event := Extents(document).ref_around(self.place.start)) is None:
            return data
        is_link = "target" in document.attributes.get(event, {})
        if is_link == document.events[event][2].endswith("ref"):
            return data
        data = renamed(document, event, "ref" if is_link else house.unlinked[0])
        typed = {"type": "bibl" if is_link else None, "subtype": None}
        return with_attributes(read_document(document.name, data), {event: typed})

    def _changed(self, event: int, link: _Link, mark: str | None) -> bytes:
        document = self.document
        attributes, name = document.attributes.get(event, {}), self.extents.of[event].name
        changes, pointers = self._replacing(event, link.pointer), {}
        if link.pointer and not changes and name == "bibl" and link.habit.place in ELEMENTS:
            pointers = {event: link.pointer}
        elif link.pointer and not changes:
            changes = {event: self._adding(event, link)}
        values = changes.setdefault(event, {})
        values |= marked(attributes, self.notation, mark, instead_of=CHOICES.values()) | values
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

    def _is_left_bare(self, event: int, changes: Changes) -> bool:
        """An empty pointer is nothing without its target."""
        extent = self.extents.of[event]
        return extent.start == extent.end and changes.get("target", "") is None

    def _replacing(self, event: int, pointers: str) -> dict[int, Changes]:
        """The new pointers take the place of those to works. One that leads to the same stays."""
        is_bibl = self.extents.of[event].name == "bibl"
        inside = range(event, end_of(self.document, event)) if is_bibl else [event]
        given = {
            (at, name): old
            for at in inside
            for name in (_POINTING if at == event else ["target"])
            if any(map(self._is_replaced, old := self._pointers(at, name)))
        }
        work_of = self.links.linked.resolution.targets.work
        wanted = {work_of(to) or to: to for to in pointers.split()}

        def stays(pointer: str) -> bool:
            is_wanted = wanted.pop(work_of(pointer) or pointer, None) is not None
            return is_wanted or not self._is_replaced(pointer)

        kept = {place: list(filter(stays, old)) for place, old in given.items()}
        # A new one goes where an old one has gone.
        for place in sorted(kept, key=lambda place: kept[place] == given[place])[:1]:
            kept[place] += wanted.values()
        changes: dict[int, Changes] = {at: {} for at, _ in given}
        for (at, name), new in kept.items():
            changes[at] |= {name: " ".join(new) or None} if new != given[at, name] else {}
        return changes

    def _pointers(self, event: int, name: str) -> list[str]:
        return self.document.attributes.get(event, {}).get(name, "").split()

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

    def _is_replaced(self, pointer: str) -> bool:
        """A reference may point elsewhere too, as to the book that it is in."""
        targets, decision = self.links.linked.resolution.targets, self.place.citation.decision
        if pointer in self.links.chosen.get(self.key, "").split():
            return True
        if work := targets.work(pointer):
            fellows = self.links.fellows(self.key).values()
            return any(one.citation.decision.work is work for one in fellows)
        if targets.is_broken(pointer):
            return decision.problem == "broken"
        return any(pointer == candidate.work.uri for candidate in decision.candidates)

    def _wrapped(self, pointer: str, mark: str | None) -> bytes:
        place, citation = self.place, self.place.citation
        assert place.passage
        event = self.extents.event(place.extent)
        unit = replace(place.passage, first_event=event, last_event=end_of(self.document, event))
        kind = "bibl" * (mark != CHOICES["no-citation"])
        values = {"type": kind, "target": pointer, self.notation.marks: mark}
        pairs = tuple((key, value) for key, value in values.items() if value)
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
    if len(here.fellows(key)) > 1:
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
    found = [name for name in found if len(there.fellows(name)) == 1]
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
