"""The links that a file has already. They stand, but are checked like new ones."""

from collections.abc import Iterable, Sequence

from refcrf.core.citation import Candidate, Citation, Decision
from refcrf.core.work import Work
from refcrf.documents.decisions import CHOSEN, marks_in
from refcrf.works.libraries.library import Library
from refcrf.works.resolver import SURE


class Targets:
    """What a pointer may lead to. `ids` are all those of the document, if they are known."""

    def __init__(
        self, citations: Iterable[Citation], library: Library | None, ids: set[str] | None
    ) -> None:
        self.local: dict[str, Citation] = {}
        for citation in citations:
            self.local.setdefault(citation.said.id, citation)
        self.local.pop("", None)
        self.library, self.ids = library, ids
        self._prefixes: set[str] = set()

    def learn_prefixes(self, pointers: Iterable[str]) -> None:
        """If "bib:kuhn" leads to the library, any other pointer with "bib:" is meant to."""
        found = map(self.library.split, pointers) if self.library else ()
        self._prefixes.update(prefix for prefix, work in found if work and len(prefix) > 1)

    def is_outward(self, pointer: str) -> bool:
        """It leads to the library, or is meant to."""
        is_found = self.library and self.library.pointed(pointer)
        return bool(is_found) or pointer.startswith(tuple(self._prefixes))

    def work(self, pointer: str) -> Work | None:
        file, _, name = pointer.rpartition("#" if "#" in pointer else ":")
        if not (file and "#" in pointer) and (target := self.local.get(name)):
            return target.decision.work or (None if target.is_short else target.said)
        return self.library.pointed(pointer) if self.library else None

    def is_broken(self, pointer: str) -> bool:
        """Of a file other than the shared bibliography nothing is known."""
        file, sign, name = pointer.rpartition("#")
        if "(" in name or self.work(pointer):
            return False
        if not sign:
            return self.is_outward(pointer)
        if not file:
            return self.ids is not None and name not in self.ids
        return self.library is not None and self.library.is_file(file + sign)

    def decisions(
        self, citation: Citation, pointers: Sequence[str], inferred: Sequence[Decision]
    ) -> list[Decision]:
        """One for each work that is pointed to, and for each pointer that leads nowhere."""
        works = [w for w in dict.fromkeys(map(self.work, pointers)) if w and w is not citation.said]
        fitting = [candidate for decision in inferred for candidate in decision.candidates]
        is_chosen = CHOSEN in marks_in(citation.attributes)
        found = [_checked(work, works, () if is_chosen else fitting) for work in works]
        if any(map(self.is_broken, pointers)):
            found.append(Decision(None, 0, fitting, "broken", is_given=True))
        return found


def _checked(work: Work, linked: Sequence[Work], fitting: Sequence[Candidate]) -> Decision:
    """It has the confidence that a new link would have, if the text says anything."""
    if same := next((one for one in fitting if one.work is work), None):
        return Decision(work, same.probability, fitting, is_given=True)
    if len(linked) == 1 and any(one.probability >= SURE for one in fitting):
        return Decision(work, 0, [*fitting, Candidate(work, 0)], "conflict", is_given=True)
    return Decision(work, 1, [Candidate(work, 1), *fitting], is_given=True)
