"""The entries of one bibliography, indexed so that a look-up takes no longer in a long one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from refcrf.core.citation import Decision, Evidence, Verdict
from refcrf.works.resolver.decision import Weights, decide, weighed
from refcrf.works.text.headings import Heading
from refcrf.works.text.name_forms import ACRONYM, FULL
from refcrf.works.text.words import key, slips, stems_of_cited, stems_of_listed

INFLECTED = 0.5
"""Added to the rank of a form."""
_BEGINNING = 3

WEIGHTS: Weights = {
    "name": (5, 1, 0),
    "year": (4, 0, -2),
    "co-authors": (1.5, 0, 0),
    "form": (1.5, 0, 0),
}
_NUMBERED = [Evidence("number", Verdict.AGREES, 9)]
_BOTH_AGREE = {"name": Verdict.AGREES, "year": Verdict.AGREES}
_VERDICTS = {
    "year": {"name": Verdict.AGREES, "year": Verdict.CONFLICTS},
    "spelling": {"name": Verdict.NEAR, "year": Verdict.AGREES},
    "slip": {"name": Verdict.NEAR, "year": Verdict.AGREES, "co-authors": Verdict.AGREES},
    "name-only": {"name": Verdict.AGREES, "form": Verdict.AGREES},
}
_PROBLEMS = {"slip": "spelling", "overrun": "unlisted", "name-only": ""}


class Mention(NamedTuple):
    start: int
    end: int
    entries: Sequence[Heading]
    """What it cites or, if it is not linked, what it may mean."""
    problem: str = ""
    """unlisted, ambiguous, year, spelling, or name-only for an author without year or title.
    Two are linked all the same: slip, a misspelling where the other names leave no doubt, and
    overrun, a range of numbers that is not all listed."""
    name: str = ""
    """The name that is understood, as for the second year in "Kuhn 1962, 1970"."""
    is_number: bool = False
    """It may be a range, and then cites all its entries."""

    @property
    def is_linked(self) -> bool:
        return self.problem in ("", "slip", "overrun")

    @property
    def is_listed(self) -> bool:
        return self.is_linked or self.problem == "ambiguous"

    def decisions(self) -> list[Decision]:
        """One for each work that it cites."""
        problem = _PROBLEMS.get(self.problem, self.problem)
        if self.is_number and self.is_linked:
            found = [decide({entry.work: _NUMBERED}) for entry in self.entries]
            return found + [Decision(problem=problem)] * bool(problem)
        evidence = weighed(_VERDICTS.get(self.problem, _BOTH_AGREE).items(), WEIGHTS)
        decision = decide({entry.work: evidence for entry in self.entries})
        return [decision._replace(problem=problem or decision.problem)]


class Catalogue:
    def __init__(self, entries: Sequence[Heading]) -> None:
        self.entries = entries
        # Under the year "", the entries of every year.
        self._by_form: dict[tuple[str, str], dict[Heading, int]] = defaultdict(dict)
        self._by_stem: dict[tuple[str, str], dict[Heading, int]] = defaultdict(dict)
        self.bodies: dict[str, list[Heading]] = defaultdict(list)
        self.by_label: dict[str, list[Heading]] = defaultdict(list)
        self.is_labelled = 2 * sum(bool(entry.label) for entry in entries) > len(entries)
        self.has_sigla = any(entry.label and not entry.label.isdecimal() for entry in entries)
        for entry in entries:
            if label := entry.label if self.is_labelled else str(entry.position):
                self.by_label[key(label).lstrip("0")].append(entry)
            for year in {"", *(value for value, _ in entry.years)}:
                if not entry.is_personal:
                    self.bodies[year].append(entry)
                for form, rank in entry.forms.items():
                    self._by_form[form, year][entry] = rank
                    for stem in stems_of_listed(form) if rank < ACRONYM else ():
                        ranks = self._by_stem[stem, year]
                        ranks[entry] = min(rank, ranks.get(entry, rank))

    def named(
        self, name: str, year: str = "", endings: tuple[str, ...] = ()
    ) -> Iterator[tuple[Heading, float]]:
        """The entries whose first name this is, each with the rank of the form."""
        yield from self._by_form.get((name, year), {}).items()
        for stem in stems_of_cited(name, endings):
            for entry, rank in self._by_stem.get((stem, year), {}).items():
                # "Novákové" is Nováková before it is Novák.
                yield entry, rank + INFLECTED + (len(name) - len(stem)) / 100

    def nearly_named(self, name: str, year: str) -> Iterator[tuple[Heading, float]]:
        for slip in sorted(slips(name)):
            yield from ((entry, FULL) for entry in self._by_slip.get((slip, year), ()))

    def may_name(self, word: str, year: str) -> bool:
        """A quick test of whether any entry of that year has such a name."""
        return (word[:_BEGINNING], year) in self._beginnings

    @cached_property
    def _beginnings(self) -> set[tuple[str, str]]:
        return {
            (word[:_BEGINNING], year)
            for entry in self.entries
            for word in (*entry.name_keys, *entry.forms, *(own.key for own in entry.opening))
            for year, _ in entry.years
        }

    @cached_property
    def is_alphabetical(self) -> bool:
        firsts = [entry.opening[0].key for entry in self.entries if entry.opening]
        return sum(a > b for a, b in pairwise(firsts)) <= len(firsts) // 7 and len(firsts) > 3

    @cached_property
    def _by_slip(self) -> dict[tuple[str, str], list[Heading]]:
        index: dict[tuple[str, str], list[Heading]] = defaultdict(list)
        for (form, year), ranks in self._by_form.items():
            entries = [entry for entry, rank in ranks.items() if rank == FULL]
            for slip in slips(form) if year and entries and len(form) < 30 else ():
                index[slip, year] += entries
        return index
