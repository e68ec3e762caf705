"""Scores a model on labelled references."""

import logging
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath
from refcrf.core.progress import Progress, silent
from refcrf.documents.saxon import Parameters
from refcrf.tagging.ensemble import Tagging
from refcrf.tagging.model import Model, as_model
from refcrf.tagging.passages import Passages
from refcrf.training.corpus import Example, check_same_rule, read_corpus
from refcrf.training.parameters import check_parameters
from refcrf.training.scores import Evaluation, Prediction, compare
from refcrf.training.validation import usable_references
from refcrf.training.written import passages_of, written_labels

log = logging.getLogger("refcrf")


def evaluate(
    sources: Source | Iterable[Source],
    model: Model | StrPath | None = None,
    *,
    fast: bool = False,
    rule: StrPath | None = None,
    parameters: Parameters | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model, or the bundled one. The files are read by the rule it was trained with."""
    model = as_model(model, notes=rule == "notes", fast=fast)
    check_parameters([rule or model.stylesheet], parameters)
    parameters = {**model.parameters, "tokenisation": model.tokenisation, **(parameters or {})}
    corpus = read_corpus(sources, rule or model.stylesheet, parameters, progress)
    check_same_rule(corpus, model.rule, model.tokenisation, "the model")
    result = score(model, usable_references(corpus))
    if result.overlap:
        log.warning(
            "%d of %d test references were in the training data, so the scores are too high",
            result.overlap,
            result.references,
        )
    return result


def score(model: Model, references: Sequence[Example]) -> Evaluation:
    if not references:
        raise RefcrfError("there is no labelled reference to score the model on")
    passages = passages_of([reference.tokens for reference in references])
    predictions = predictions_of(model, references, passages, model._tagger.tag(passages.batch, {}))
    return compare(model.rule, model.scheme, predictions, set(model._fingerprints.tolist()))


def predictions_of(
    model: Model, references: Sequence[Example], passages: Passages, tagging: Tagging
) -> list[Prediction]:
    batch = passages.batch
    labels, begins = tagging.labels(), np.zeros(len(batch.word), bool)
    annotates = model.scheme == "fields" and model.tokenisation == "text"
    written = written_labels(passages, tagging) if annotates else []
    fields = tagging.fields()
    begins[fields.starts] = fields.begins
    return [
        Prediction(reference, labels[start:end], begins[start:end].tolist(), written[start:end])
        for reference, (start, end) in zip(references, pairwise(batch.bounds), strict=True)
    ]
