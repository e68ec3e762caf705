"""Teaches a model, and measures by cross-validation what that gains."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from refcrf.core.arrays import Flags, ranges
from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath, as_sources, read_source
from refcrf.core.progress import Progress, silent
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.document import read_document
from refcrf.documents.files.folders import files_at
from refcrf.documents.selection import wrapped
from refcrf.documents.vocabularies import check_vocabulary
from refcrf.tagging.ensemble import MAIN, NAMES, Ensemble
from refcrf.tagging.model import Model, as_model, notes_model_for
from refcrf.training.corpus import Example
from refcrf.training.evaluation import predictions_of
from refcrf.training.lessons import ANY, OR, name_lists, targets_of
from refcrf.training.scores import Prediction, Score, compare
from refcrf.training.teaching.adaptation import Adaptation
from refcrf.training.teaching.gain import Gain
from refcrf.training.teaching.reading import (
    notes_to_learn,
    read_marked,
    references_to_learn,
)
from refcrf.training.teaching.unchecked import unchecked_notes, unchecked_references
from refcrf.training.written import passages_of

_FOLDS = 3
_FEWEST_TO_SCORE = 6


@dataclass(frozen=True)
class Teaching:
    model: Model
    references: int
    """How many were learnt from."""
    notes: int
    skipped: int
    """How many references are a model's work that nobody has confirmed."""
    gain: Gain | None
    """In field F1. None with too few references that the model had not been taught before."""
    notes_gain: Gain | None
    """The same for the exact boundaries of references in notes."""

    @property
    def before(self) -> float | None:
        return self.gain.before if self.gain else None

    @property
    def after(self) -> float | None:
        return self.gain.after if self.gain else None

    @property
    def helped(self) -> bool:
        return sum(gain.after - gain.before for gain in (self.gain, self.notes_gain) if gain) > 0

    def scores(self) -> list[str]:
        """As sentences."""
        named = ("Field F1", "references", self.gain), ("F1 of edges", "notes", self.notes_gain)
        return [
            f"{name}, by cross-validation on {gain.scored} {kind} new to the model: {gain}."
            for name, kind, gain in named
            if gain
        ] or ["Too few of them are new to the model to tell whether teaching helps."]


def teach(
    sources: Source | Iterable[Source],
    model: Model | StrPath | None = None,
    *,
    progress: Progress = silent,
) -> Teaching:
    """Adapt the bundled model, or this one, to the references that a person has marked in TEI."""
    model = as_model(model)
    if model.scheme != "fields" or model.tokenisation != "text":
        raise RefcrfError("only a model for fields, trained with --xslt v3, can be taught")
    marked, marked_notes = [], []
    for name, data in map(read_source, files_in(sources)):
        document = read_document(name, wrapped(data).data, notes=True)
        if document.root != "dataset":  # AnyStyle's
            check_vocabulary(document)
        unchecked = unchecked_references(document, model)
        marked.append(read_marked(document, "fields", unchecked))
        if any(value.endswith("note") for _, _, value in document.events):
            of_notes = unchecked_notes(document, model) if unchecked else set()
            marked_notes.append(read_marked(document, "notes", of_notes))
    references = references_to_learn(marked, model)
    skipped = sum(file.guessed + file.unchecked for file in marked)
    notes = notes_to_learn(marked_notes, notes_model_for(model, None)) if marked_notes else []
    if not references and not notes:
        cause = f"; {skipped} have just the model's labels, and nobody has confirmed them"
        raise RefcrfError(f"there is no marked reference to learn from{cause * bool(skipped)}")

    taught, gain = _Teacher(model, references).run("Teaching", progress)
    notes_gain = None
    if notes:
        teacher = _Teacher(notes_model_for(model, None), notes)
        for_notes, notes_gain = teacher.run("Teaching notes", progress)
        taught = replace(taught, _notes=for_notes)
    return Teaching(taught, len(references), len(notes), skipped, gain, notes_gain)


def files_in(sources: Source | Iterable[Source]) -> Iterator[Source]:
    for source in as_sources(sources):
        if isinstance(source, bytes):
            yield source
            continue
        yield from files_at(Path(source))


class _Teacher:
    def __init__(self, model: Model, examples: list[Example]) -> None:
        self.model, self.examples = model, examples

    def run(self, task: str, progress: Progress) -> tuple[Model, Gain | None]:
        if not self.examples:
            return self.model, None
        self._prepare()
        prints = np.array([example.fingerprint for example in self.examples])
        # The old model knows the answers to what it was taught, so that is learnt but not scored.
        is_new = ~np.isin(prints, self.model._fingerprints)
        distinct, gain = np.unique(prints[is_new]), None
        if len(distinct) >= _FEWEST_TO_SCORE:
            # Copies of a reference share a fold, or one would give the other away.
            folds = np.where(is_new, distinct.searchsorted(prints) % _FOLDS, -1)
            before, after = self._scores(self.model._tagger, is_new), dict[int, Score]()
            for fold in range(_FOLDS):
                progress(task, fold, _FOLDS + 1)
                after |= self._scores(self._taught(folds != fold), folds == fold)
            gain = Gain.of([*before.values()], [after[at] for at in before])
        model = replace(
            self.model,
            training=self.model.training
            | {"taught": self.model.training.get("taught", 0) + len(prints)},
            _tagger=self._taught(np.ones_like(is_new)),
            _fingerprints=np.union1d(self.model._fingerprints, prints),
        )
        progress(task, _FOLDS + 1, _FOLDS + 1)
        return model, gain

    def _prepare(self) -> None:
        sequences, ensemble = [e.tokens for e in self.examples], self.model._tagger
        self.passages = passages_of(sequences)
        batch = self.passages.batch
        self.reading = ensemble.tag(batch, {})
        # Neither a remark nor a separator gets a tag, so either may stand for the other.
        unmarked = dict.fromkeys(
            ("note", NO_LABEL), f"note{OR}{NO_LABEL}" if ensemble.scheme == "fields" else NO_LABEL
        )
        targets = [
            unmarked.get(t, t) for tokens in sequences for t in targets_of(tokens, ensemble.scheme)
        ]
        adaptation = Adaptation(self.reading, MAIN, batch, np.arange(len(targets)), targets)
        self.adaptations = [(adaptation, np.arange(len(sequences)))]
        lists, states = name_lists(sequences, batch.bounds)
        if states and NAMES in ensemble.crfs:
            grown = replace(ensemble, network=adaptation.network)
            names = Adaptation(
                self.reading.under(grown), NAMES, batch.slices(*lists), ranges(*lists), states
            )
            self.adaptations.append((names, batch.sequence[lists[0]]))

    def _taught(self, chosen: Flags) -> Ensemble:
        ensemble = self.model._tagger
        for adaptation, examples in self.adaptations:
            ensemble = adaptation.taught(ensemble, np.flatnonzero(chosen[examples]))
        return ensemble

    def _scores(self, ensemble: Ensemble, chosen: Flags) -> dict[int, Score]:
        tagging, model = self.reading.under(ensemble), self.model
        predictions = predictions_of(model, self.examples, self.passages, tagging)
        return {
            at: compare(model.rule, model.scheme, [_where_known(predictions[at])]).all_fields
            for at in np.flatnonzero(chosen).tolist()
        }


def _where_known(prediction: Prediction) -> Prediction:
    """The unmarked parts of a partly marked reference are neither right nor wrong."""
    example, _, _, written = prediction
    if not written:
        return prediction
    tokens = tuple(t._replace(label=NO_LABEL) if t.label == ANY else t for t in example.tokens)
    known = [
        NO_LABEL if t.label == ANY else label
        for t, label in zip(example.tokens, written, strict=True)
    ]
    return prediction._replace(reference=replace(example, tokens=tokens), written=known)
