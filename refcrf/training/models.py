"""Trains a model on labelled references."""

import logging
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np

from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath
from refcrf.core.progress import Progress, silent
from refcrf.core.resources import RULES
from refcrf.core.tokens import join_tokens
from refcrf.documents.saxon import Parameters
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import Crf
from refcrf.tagging.ensemble import MAIN, NAMES, Ensemble
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.lexicon import current_lexicon
from refcrf.tagging.model import Model
from refcrf.tagging.states import marked_name_lists, name_states, states_of
from refcrf.training.corpus import Corpus, Example, read_corpus
from refcrf.training.fitting import MEMBERS, fit
from refcrf.training.parameters import check_parameters
from refcrf.training.validation import usable_references

log = logging.getLogger("refcrf")

_FEWEST_NAME_LISTS = 200


def train(
    sources: Source | Iterable[Source],
    rule: StrPath | None = None,
    *,
    parameters: Parameters | None = None,
    features: str = "rich",
    progress: Progress = silent,
) -> Model:
    """Train on TEI, token-label XML or another tool's corpus. Unusable references are logged."""
    check_features(features)
    check_parameters([rule] if rule else [], parameters)
    parameters = {"tokenisation": "text", **(parameters or {})}
    corpus = read_corpus(sources, rule, parameters, progress)
    if rule in RULES and rule != corpus.rule:
        raise RefcrfError(f"the token-label XML has rule {corpus.rule}, not {rule}")
    if corpus.tokenisation != "text":
        log.warning("a model with the %s tokenisation cannot annotate", corpus.tokenisation)
    return fit_model(corpus, usable_references(corpus), features, progress, rule, parameters)


def check_features(features: str) -> None:
    if features not in FEATURE_SETS:
        raise RefcrfError(f"features must be {' or '.join(FEATURE_SETS)}, not {features}")


def fit_model(
    corpus: Corpus,
    references: list[Example],
    features: str,
    progress: Progress = silent,
    rule: StrPath | None = None,
    parameters: Parameters | None = None,
    members: int = MEMBERS,
    restyled: Iterable[Example] = (),
) -> Model:
    """`restyled` are the references that were set again in other styles, and the results."""
    if not references:
        raise RefcrfError("there is no usable reference to train on")
    batch = Batch.of_tokens([reference.tokens for reference in references])
    states = [state for r in references for state in states_of(r.tokens, corpus.scheme)]
    groups = FEATURE_SETS[features].main(batch, current_lexicon())
    stylesheet = (
        corpus.rule if rule is None else str(rule if rule in RULES else Path(rule).resolve())
    )
    copies = Counter(example.fingerprint for example in chain(references, restyled))
    alone = np.array([copies[reference.fingerprint] == 1 for reference in references])
    crfs = {MAIN: fit(groups, states, batch.bounds, members, "Training", progress, alone)}
    if corpus.scheme == "fields" and (names := _fit_names(references, features, progress)):
        crfs[NAMES] = names
    return Model(
        corpus.rule,
        corpus.scheme,
        corpus.tokenisation,
        features,
        dict(Counter(Path(reference.file).name for reference in references)),
        stylesheet,
        dict(parameters or {}),
        Ensemble(features, corpus.scheme, current_lexicon(), crfs),
        np.unique([reference.fingerprint for reference in references]),
    )


def _fit_names(references: list[Example], features: str, progress: Progress) -> Crf | None:
    lists = [names for r in references for names in marked_name_lists(r.tokens)]
    if len(lists) < _FEWEST_NAME_LISTS and features == "rich":
        log.info("only %d lists of names have their parts marked: using the bundled CRF for names",
                 len(lists))  # fmt: skip
        return Model.bundled()._tagger.crfs[NAMES]
    if not lists:
        return None
    states = [state for names in lists for state in name_states(names)]
    batch = Batch.of_tokens(lists)
    groups = FEATURE_SETS[features].names(batch, current_lexicon())
    copies = Counter(map(join_tokens, lists))
    alone = np.array([copies[join_tokens(names)] == 1 for names in lists])
    return fit(groups, states, batch.bounds, MEMBERS, "Training names", progress, alone)
