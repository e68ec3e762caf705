"""refcrf's tagger: a CRF for fields, one for names, and perhaps a network that advises both."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from refcrf.core.arrays import Floats, Ints, ranges
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT, Crf
from refcrf.tagging.decoding import Decoding
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.features.context import Context, Group
from refcrf.tagging.lexicon import Lexicon
from refcrf.tagging.names import with_lone_names_paired, with_particles_apart
from refcrf.tagging.network import Network
from refcrf.tagging.states import label_of, output_of
from refcrf.tagging.tagger import Stretches

MAIN, NAMES = "main", "names"
LOWEST_ADVICE = -40


@dataclass(frozen=True)
class Ensemble:
    features: str
    scheme: str
    lexicon: Lexicon
    crfs: dict[str, Crf]
    """Under MAIN and, for the scheme of fields, NAMES."""
    network: Network | None = None
    sharpness: dict[str, float] = field(default_factory=dict)
    """For each CRF, what turns its scores with the network's into log odds."""
    pairs_names: bool = False
    """A model stored without it keeps the labels that it gave."""

    @property
    def labels(self) -> list[str]:
        return sorted({label_of(state) for state in self.crfs[MAIN].states})

    def tag(self, batch: Batch, given: Mapping[str, Ints]) -> "Reading":
        return Reading(self, batch, given)

    def faster(self) -> "Ensemble":
        return replace(self, network=None, sharpness={})

    def groups(self, name: str, batch: Batch) -> Iterator[Group]:
        features = FEATURE_SETS[self.features]
        return (features.names if name == NAMES else features.main)(batch, self.lexicon)


class Reading:
    def __init__(self, ensemble: Ensemble, batch: Batch, given: Mapping[str, Ints]) -> None:
        self.ensemble, self.batch, self.given = ensemble, batch, given

    def under(self, other: Ensemble) -> "Reading":
        """The same batch under an ensemble whose network differs in its last layer at most."""
        reading = Reading(other, self.batch, self.given)
        if other.network:
            reading.context = self.context
        return reading

    def labels(self) -> list[str]:
        labels = [label_of(state) for state in self._main.crf.states]
        return [labels[state] for state in self._main.path.tolist()]

    def fields(self, *, probabilities: bool = False) -> Stretches:
        continued = self.ensemble.scheme != "notes"
        return self._main.stretches(probabilities=probabilities, continued=continued)

    def name_parts(self, starts: Ints, ends: Ints, *, probabilities: bool = False) -> Stretches:
        if NAMES not in self.ensemble.crfs or not len(starts):
            return Stretches(starts[:0], starts[:0], ends[:0], np.zeros(0, bool), np.zeros(0))
        names = self.batch.slices(starts, ends)
        decoding = self._decoding(NAMES, names, ranges(starts, ends), {})
        parts = with_particles_apart(decoding.stretches(probabilities=probabilities), names)
        if self.ensemble.pairs_names:
            parts = with_lone_names_paired(parts, names, self.ensemble.lexicon)
        shift = (starts - names.bounds[:-1])[names.sequence[parts.starts]]
        return parts._replace(starts=parts.starts + shift, ends=parts.ends + shift)

    def scores(self, name: str, batch: Batch, tokens: Ints) -> Ints:
        """One CRF's scores, with the network's, for a batch of these tokens of the whole one."""
        crf, network = self.ensemble.crfs[name], self.ensemble.network
        scores = crf.scores(self.ensemble.groups(name, batch), len(tokens))
        if network:
            own = [at for at, output in enumerate(network.outputs) if output.startswith(name)]
            columns = [own.index(network.outputs.index(output_of(name, s))) for s in crf.states]
            at = np.flatnonzero(batch.kind < words.STOP)
            steps, states = self.context
            odds = network.odds(states[steps.searchsorted(tokens[at])], own)
            odds -= odds.max(axis=1, keepdims=True)
            advice = (UNIT * odds.clip(min=LOWEST_ADVICE)).astype(np.int16)
            scores[at] += advice.take(columns, axis=1)
        return scores

    @cached_property
    def context(self) -> tuple[Ints, Floats]:
        """The tokens that are words, and the network's state at each."""
        assert self.ensemble.network
        return self.ensemble.network.read(Context(self.batch, self.ensemble.lexicon))

    @cached_property
    def _main(self) -> Decoding:
        return self._decoding(MAIN, self.batch, np.arange(len(self.batch.word)), self.given)

    def _decoding(
        self, name: str, batch: Batch, tokens: Ints, given: Mapping[str, Ints]
    ) -> Decoding:
        crf, sharpness = self.ensemble.crfs[name], self.ensemble.sharpness.get(name, 1)
        return Decoding(crf, batch, self.scores(name, batch, tokens), given, sharpness)
