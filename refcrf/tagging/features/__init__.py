"""Feature sets. A released set never changes: a better one gets a new name.

Weights are summed once for each distinct word, phrase or sentence, and then spread over its tokens.
"""

from collections.abc import Iterator
from typing import NamedTuple

from refcrf.tagging.batch import Batch
from refcrf.tagging.features import segments, tokens
from refcrf.tagging.features.context import Context, Extractor, Group
from refcrf.tagging.lexicon import Lexicon


class FeatureSet(NamedTuple):
    main: Extractor
    names: Extractor


def _word_alone(batch: Batch, _lexicon: Lexicon) -> Iterator[Group]:
    yield Group(batch.word, {"token": batch.attribute("written")})


def _rich(batch: Batch, lexicon: Lexicon) -> Iterator[Group]:
    context = Context(batch, lexicon)
    yield from tokens.neighbours_of(context)
    yield tokens.symbols_of(context)
    yield tokens.landmarks_of(context)
    yield segments.phrases_of(context)
    yield segments.sentences_of(context)


def _rich_names(batch: Batch, lexicon: Lexicon) -> Iterator[Group]:
    context = Context(batch, lexicon)
    yield from tokens.neighbours_of(context)
    yield tokens.symbols_of(context)
    yield tokens.name_list_of(context)
    yield segments.phrases_of(context)


FEATURE_SETS = {
    "words": FeatureSet(_word_alone, _word_alone),
    "rich": FeatureSet(_rich, _rich_names),
}
