"""Many texts as one string, so that their spans can lie in one set of arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from refcrf.core.arrays import Ints


@dataclass(frozen=True)
class JoinedText:
    """The texts are a line apart. All offsets point into `text`."""

    text: str
    offsets: Ints
    """Where each starts, and one more entry for the end."""

    def unit_of(self, positions: Ints) -> Ints:
        return self.offsets.searchsorted(positions, side="right") - 1


def joined(texts: Sequence[str]) -> JoinedText:
    return JoinedText("\n".join(texts), np.cumsum([0, *(len(text) + 1 for text in texts)]))
