"""Labels as CRF states.

A first-order CRF forgets a field once it reaches the comma after it. So under the fields scheme
a separator's state names the field before it: `date+` follows `date`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from refcrf.core.labels import NAME_FIELDS
from refcrf.core.tokens import NO_LABEL, Token

AFTER = "+"
BEGINS = "^"
"""Marks the first token of a reference in a note, or the first part of a person's name."""


def label_of(state: str) -> str:
    return NO_LABEL if state.endswith(AFTER) else state.removeprefix(BEGINS)


def output_of(crf: str, state: str) -> str:
    """The network's name for a state. It has one for all separators."""
    return f"{crf}:{NO_LABEL if state.endswith(AFTER) else state}"


def states_of(tokens: Sequence[Token], scheme: str) -> list[str]:
    if scheme == "fields":
        return _with_memory([token.label for token in tokens])
    return [BEGINS * (scheme == "notes" and token.begins) + token.label for token in tokens]


def _with_memory(labels: list[str]) -> list[str]:
    states, last = [], ""
    for label in labels:
        last = last if label == NO_LABEL else label
        states.append(last + AFTER * (label == NO_LABEL))
    return states


def marked_name_lists(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The lists of names whose parts are all marked. The others say nothing about parts."""
    for label, group in groupby(tokens, lambda token: token.label):
        names = list(group)
        if label in NAME_FIELDS and names[0].begins and all(map(_is_accounted_for, names)):
            yield names


def _is_accounted_for(token: Token) -> bool:
    return bool(token.part) or not token.text[0].isupper()


def name_states(names: Sequence[Token]) -> list[str]:
    """A person's first part has BEGINS, and that order is then remembered through separators."""
    words = [index for index, token in enumerate(names) if token.part and token.text[0].isalnum()]
    labels = [NO_LABEL] * len(names)
    for previous, index in zip([-1, *words], words, strict=False):
        token = names[index]
        if previous >= 0 and not token.begins and token.part == names[previous].part:
            labels[previous + 1 : index + 1] = [labels[previous]] * (index - previous)
        else:
            labels[index] = BEGINS * token.begins + token.part
    return _with_memory(labels)
