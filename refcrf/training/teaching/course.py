"""Teaches a model, and measures by cross-validation what that gains."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from refcrf.core.arrays import Flags, ranges
from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath, as_sources, read_source
from refcrf.core.progress import Progress, silent
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.document import read_document
from refcrf.documents.folders import tasks
from refcrf.documents.selection import wrapped
from refcrf.tagging.ensemble import MAIN, NAMES, Ensemble
from refcrf.tagging.model import Model, as_model, notes_model_for
from refcrf.training.corpus import Example
from refcrf.training.evaluation import predictions_of
from refcrf.training.lessons import ANY, OR, name_lists, targets_of
from refcrf.training.models import ensemble_of
from refcrf.training.scores import Prediction, compare
from refcrf.training.teaching.pupil import Pupil
from refcrf.training.teaching.reading import notes_to_learn, read_marked, references_to_learn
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
    """How many references still have a model's `cert`."""
    before: float | None
    after: float | None
    """Field F1 from 0 to 1, by cross-validation. None with too few references to tell."""
    notes_before: float | None
    notes_after: float | None
    """The same for the exact boundaries of references in notes."""

    @property
    def helped(self) -> bool:
        pairs = (self.before, self.after), (self.notes_before, self.notes_after)
        return sum((after or 0) - (before or 0) for before, after in pairs) > 0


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
    for name, data in map(read_source, _files(sources)):
        document = read_document(name, wrapped(data).data, notes=True)
        marked.append(read_marked(document, "fields"))
        if any(value.endswith("note") for _, _, value in document.events):
            marked_notes.append(read_marked(document, "notes"))
    references, skipped = references_to_learn(marked, model), sum(m.guessed for m in marked)
    notes = notes_to_learn(marked_notes, notes_model_for(model, None)) if marked_notes else []
    if not references and not notes:
        cause = f"; {skipped} still have the model's cert, so nobody has checked them" * bool(
            skipped
        )
        raise RefcrfError(f"there is no marked reference to learn from{cause}")

    taught, before, after = _Course(model, references).run("Teaching", progress)
    notes_before = notes_after = None
    if notes:
        course = _Course(notes_model_for(model, None), notes)
        for_notes, notes_before, notes_after = course.run("Teaching notes", progress)
        taught = replace(taught, _notes=for_notes)
    return Teaching(
        taught, len(references), len(notes), skipped, before, after, notes_before, notes_after
    )


def _files(sources: Source | Iterable[Source]) -> Iterator[Source]:
    for source in as_sources(sources):
        if isinstance(source, bytes):
            yield source
            continue
        for task in tasks([Path(source)]):
            if task.error:
                raise RefcrfError(task.error)
            yield task.source


class _Course:
    def __init__(self, model: Model, examples: list[Example]) -> None:
        self.model, self.examples = model, examples

    def run(self, task: str, progress: Progress) -> tuple[Model, float | None, float | None]:
        """The taught model, and the scores before and after."""
        if not self.examples:
            return self.model, None, None
        self._prepare()
        # Copies of a reference share a fold, or one would give the other away.
        prints = np.array([example.fingerprint for example in self.examples])
        distinct, copy_of = np.unique(prints, return_inverse=True)
        before = after = None
        if len(distinct) >= _FEWEST_TO_SCORE:
            folds, found = copy_of % _FOLDS, []
            for fold in range(_FOLDS):
                progress(task, fold, _FOLDS + 1)
                found += self._predictions(self._taught(folds != fold), folds == fold)
            before = self._score(self._predictions(ensemble_of(self.model), folds >= 0))
            after = self._score(found)
        model = replace(
            self.model,
            training=self.model.training
            | {"taught": self.model.training.get("taught", 0) + len(prints)},
            _tagger=self._taught(copy_of >= 0),
            _fingerprints=np.union1d(self.model._fingerprints, prints),
        )
        progress(task, _FOLDS + 1, _FOLDS + 1)
        return model, before, after

    def _prepare(self) -> None:
        sequences, ensemble = [e.tokens for e in self.examples], ensemble_of(self.model)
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
        pupil = Pupil(self.reading, MAIN, batch, np.arange(len(targets)), targets)
        self.pupils = [(pupil, np.arange(len(sequences)))]
        lists, states = name_lists(sequences, batch.bounds)
        if states and NAMES in ensemble.crfs:
            grown = replace(ensemble, network=pupil.network)
            names = Pupil(
                self.reading.under(grown), NAMES, batch.slices(*lists), ranges(*lists), states
            )
            self.pupils.append((names, batch.sequence[lists[0]]))

    def _taught(self, chosen: Flags) -> Ensemble:
        ensemble = ensemble_of(self.model)
        for pupil, owners in self.pupils:
            ensemble = pupil.taught(ensemble, np.flatnonzero(chosen[owners]))
        return ensemble

    def _predictions(self, ensemble: Ensemble, chosen: Flags) -> list[Prediction]:
        tagging = self.reading.under(ensemble)
        predictions = predictions_of(self.model, self.examples, self.passages, tagging)
        return [_where_known(predictions[at]) for at in np.flatnonzero(chosen)]

    def _score(self, predictions: Sequence[Prediction]) -> float:
        return compare(self.model.rule, self.model.scheme, predictions).all_fields.f1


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
