"""What the rest of refcrf asks of a model, of whatever kind."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from refcrf.core.arrays import Flags, Floats, Ints
from refcrf.tagging.batch import Batch


class Stretches(NamedTuple):
    """Runs of tokens with one label, from their first word to their last. Ends are exclusive."""

    label: Ints
    starts: Ints
    ends: Ints
    begins: Flags
    """Whether it is the first part of a person, or the start of a reference in a note."""
    probability: Floats


class Tagging(Protocol):
    """A tagger's reading of one batch. Without `probabilities`, each is given as 1."""

    def labels(self) -> list[str]:
        """One for each token."""

    def fields(self, *, probabilities: bool = False) -> Stretches:
        """The fields, or the references in notes, less those that were given."""

    def name_parts(self, starts: Ints, ends: Ints, *, probabilities: bool = False) -> Stretches:
        """The parts of the lists of names that lie between these tokens."""


class Tagger(Protocol):
    @property
    def labels(self) -> list[str]: ...

    def tag(self, batch: Batch, given: Mapping[str, Ints]) -> Tagging:
        """`given` has the tokens whose label is known. No sequence affects another."""

    def faster(self) -> "Tagger":
        """What `--fast` uses."""
