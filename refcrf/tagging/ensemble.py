"""refcrf's tagger: a CRF for fields, one for names, and perhaps a network that advises both."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from refcrf.core.arrays import Floats, Ints, ranges
from refcrf.tagging import words
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import UNIT, Crf
from refcrf.tagging.decoding import Decoding, Stretches
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.features.context import Context, Group
from refcrf.tagging.lexicon import Lexicon
from refcrf.tagging.names import with_lone_names_paired, with_particles_apart
from refcrf.tagging.network import Network
from refcrf.tagging.states import label_of, output_of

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
    pairs_names: bool = True
    """A model stored without it keeps the labels that it gave."""
    sure_lead: float | None = None
    """The log odds by which a CRF's path must lead for the network not to be asked, if any do."""

    @property
    def labels(self) -> list[str]:
        return sorted({label_of(state) for state in self.crfs[MAIN].states})

    def tag(self, batch: Batch, given: Mapping[str, Ints]) -> "Tagging":
        """`given` has the tokens whose label is known. No sequence affects another."""
        return Tagging(self, batch, given)

    def faster(self) -> "Ensemble":
        """What `--fast` uses."""
        return replace(self, network=None, sharpness={})

    def groups(self, name: str, batch: Batch) -> Iterator[Group]:
        features = FEATURE_SETS[self.features]
        return (features.names if name == NAMES else features.main)(batch, self.lexicon)


class Tagging:
    """An ensemble's labels for one batch. Without `probabilities`, each is given as 1."""

    def __init__(self, ensemble: Ensemble, batch: Batch, given: Mapping[str, Ints]) -> None:
        self.ensemble, self.batch, self.given = ensemble, batch, given
        self._states = _States(ensemble, batch)

    def under(self, other: Ensemble) -> "Tagging":
        """The same batch under an ensemble whose network differs in its last layer at most."""
        tagging = Tagging(other, self.batch, self.given)
        if self.ensemble.network:
            tagging._states = self._states
        return tagging

    def labels(self) -> list[str]:
        """One for each token."""
        labels = [label_of(state) for state in self._main.crf.states]
        return [labels[state] for state in self._main.path.tolist()]

    def fields(self, *, probabilities: bool = False) -> Stretches:
        """The fields, or the references in notes, less those that were given."""
        continued = self.ensemble.scheme != "notes"
        return self._main.stretches(probabilities=probabilities, continued=continued)

    def name_parts(self, starts: Ints, ends: Ints, *, probabilities: bool = False) -> Stretches:
        """The parts of the lists of names that lie between these tokens."""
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
        scores = self.ensemble.crfs[name].scores(self.ensemble.groups(name, batch), len(tokens))
        if self.ensemble.network:
            at = np.flatnonzero(batch.kind < words.STOP)
            scores[at] += self._advice(self.ensemble.network, name, tokens[at])
        return scores

    @property
    def context(self) -> tuple[Ints, Floats]:
        """The tokens that are words, and the network's state at each."""
        tokens = np.flatnonzero(self.batch.kind < words.STOP)
        return tokens, self._states.at(tokens)

    def _advice(self, network: Network, name: str, tokens: Ints) -> Ints:
        """What the network adds to the score of each of a CRF's states, at these words."""
        outputs = [at for at, output in enumerate(network.outputs) if output.startswith(name)]
        columns = [
            outputs.index(network.outputs.index(output_of(name, state)))
            for state in self.ensemble.crfs[name].states
        ]
        odds = network.odds(self._states.at(tokens), outputs)
        odds -= odds.max(axis=1, keepdims=True)
        advice: Ints = (UNIT * odds.clip(min=LOWEST_ADVICE)).astype(np.int16)
        return advice.take(columns, axis=1)

    @cached_property
    def _main(self) -> Decoding:
        return self._decoding(MAIN, self.batch, np.arange(len(self.batch.word)), self.given)

    def _decoding(
        self, name: str, batch: Batch, tokens: Ints, given: Mapping[str, Ints]
    ) -> Decoding:
        ensemble, crf = self.ensemble, self.ensemble.crfs[name]
        scores = crf.scores(ensemble.groups(name, batch), len(tokens))
        decoding = Decoding(crf, batch, scores, given)
        doubtful = np.ones(len(batch.bounds) - 1, bool)
        if ensemble.network and ensemble.sure_lead is not None:
            doubtful = decoding.leads() < ensemble.sure_lead
        if ensemble.network and doubtful.any():
            at = np.flatnonzero(decoding.is_word & doubtful[batch.sequence])
            decoding.add(at, self._advice(ensemble.network, name, tokens[at]))
            decoding.sharpness[doubtful] = ensemble.sharpness.get(name, 1)
        decoding.decode(np.flatnonzero(doubtful))
        return decoding


class _States:
    """The network's last states over a batch. It reads a sequence when first asked about it."""

    def __init__(self, ensemble: Ensemble, batch: Batch) -> None:
        self.network, self.lexicon, self.batch = ensemble.network, ensemble.lexicon, batch
        self.is_read = np.zeros(len(batch.bounds) - 1, bool)
        self.rows = np.zeros(len(batch.word), np.intp)
        self.states: Floats = np.empty((0, self.network.size if self.network else 0), np.float32)

    def at(self, tokens: Ints) -> Floats:
        assert self.network
        batch, states = self.batch, self.states
        wanted = np.bincount(batch.sequence[tokens], minlength=len(self.is_read)) > 0
        if len(new := np.flatnonzero(wanted & ~self.is_read)):
            edges = batch.bounds[new], batch.bounds[new + 1]
            steps, found = self.network.read(Context(batch.slices(*edges), self.lexicon))
            self.rows[ranges(*edges)[steps]] = len(states) + np.arange(len(steps))
            self.is_read[new] = True
            states = self.states = np.concatenate([states, found]) if len(states) else found
        return states.take(self.rows[tokens], axis=0)
