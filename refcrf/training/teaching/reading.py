"""Chooses what a model may learn from an editor's files: only what a person answers for."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from refcrf.core.labels import NAME_FIELDS
from refcrf.core.resources import XSLT
from refcrf.core.text import has_word
from refcrf.core.tokens import NO_LABEL
from refcrf.documents.document import Document
from refcrf.tagging.batch import Batch
from refcrf.tagging.model import Model
from refcrf.training.corpus import Example, examples_in
from refcrf.training.lessons import ANY

_UNMARKED = (NO_LABEL, "note")
_KINDS = {
    **dict.fromkeys(NAME_FIELDS, "names"),
    **dict.fromkeys(("article", "book", "unpublished"), "title"),
    **dict.fromkeys(("journal", "booktitle"), "container"),
    **dict.fromkeys(("page", "cited"), "pages"),
}
_MAIN_KINDS = {"names", "title", "container", "date", "place", "publisher", "pages"}
_SHARE_IN_A_FINISHED_FILE = 0.8


class Marked(NamedTuple):
    confirmed: list[Example]
    other: list[Example]
    guessed: int
    """How many have a model's cert."""
    unchecked: int
    """How many have no cert, but are a model's all the same."""


def read_marked(document: Document, subject: str, unchecked: Container[int] = ()) -> Marked:
    """`subject` is fields or notes. `unchecked` are fingerprints."""
    confirmed, other, guessed = (
        [
            example
            for example in examples_in(document, XSLT / f"teaching/{subject}.xsl", {"standing": it})
            if has_word(example.text)
        ]
        for it in ("confirmed", "other", "guessed")
    )
    checked = [example for example in other if example.fingerprint not in unchecked]
    return Marked(confirmed, checked, len(guessed), len(other) - len(checked))


def references_to_learn(files: Sequence[Marked], model: Model) -> list[Example]:
    """Unmarked words teach that they are no field only where the marking looks complete.

    It does not where the model sees fields of kinds that the reference lacks: two main kinds, or
    one kind that the house does not usually mark.
    """
    written = [example for file in files for example in file.other if _is_marked(example)]
    seen, marked, lacking = Counter[str](), Counter[str](), []
    for example, labels in zip(written, _labels(model, written), strict=True):
        pairs = [
            (_kind(t.label), _kind(label)) for t, label in zip(example.tokens, labels, strict=True)
        ]
        given, guessed = ({pair[side] for pair in pairs} - {*_UNMARKED} for side in (0, 1))
        seen.update(guessed)
        marked.update(guessed & given)
        lacking.append(
            ([kind for _, kind in pairs], {b for a, b in pairs if a in _UNMARKED} - given)
        )
    unusual = {kind for kind in seen if marked[kind] < _SHARE_IN_A_FINISHED_FILE * seen[kind]}
    examples = [example for file in files for example in file.confirmed]
    for example, (guesses, absent) in zip(written, lacking, strict=True):
        is_partial = len(absent & _MAIN_KINDS) > 1 or absent & {"names", "title"}
        unknown = [bool(is_partial) or kind in absent & unusual for kind in guesses]
        tokens = tuple(
            token._replace(label=ANY) if is_unknown and token.label in _UNMARKED else token
            for token, is_unknown in zip(example.tokens, unknown, strict=True)
        )
        examples.append(replace(example, tokens=tokens))
    return examples


def notes_to_learn(files: Sequence[Marked], model: Model) -> list[Example]:
    """An unmarked note teaches that it has no reference only in a file whose notes look done."""
    examples = []
    for file in files:
        marked = list(filter(_is_marked, file.other))
        plain = [note for note in file.other if marked and not _is_marked(note)]
        missed = (
            sum("bibl" in labels for labels in _labels(model, plain))
            + file.guessed
            + file.unchecked
        )
        is_done = len(marked) >= _SHARE_IN_A_FINISHED_FILE * (len(marked) + missed)
        examples += file.confirmed + marked + (plain if is_done else [])
    return examples


def _is_marked(example: Example) -> bool:
    return any(token.label not in (*_UNMARKED, "identifier") for token in example.tokens)


def _kind(label: str) -> str:
    return _KINDS.get(label, label)


def _labels(model: Model, examples: Sequence[Example]) -> Iterator[list[str]]:
    if examples:
        batch = Batch.of_tokens([example.tokens for example in examples])
        labels = model._tagger.tag(batch, {}).labels()
        yield from (labels[start:end] for start, end in pairwise(batch.bounds))
