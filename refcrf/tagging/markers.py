"""Words before a field that change its meaning, which the training corpora do not tell."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from refcrf.core import languages
from refcrf.core.spans import Spans, code
from refcrf.tagging.passages import Passages

_LONGEST_MARKER = 24


def take_in_issue_words(spans: Spans, passages: Passages) -> None:
    """Neither "Suppl 2" nor "Pt 2" is the second issue, so the word is part of the value."""
    for at, start in _marked(spans, passages, "issue", _before(r" ?", "supplement", "part")):
        token = passages.starts.searchsorted(start)
        if not any(token in tokens for tokens in passages.given.values()):
            spans.start[at] = start


def without_online_dates(spans: Spans, passages: Passages) -> Spans:
    """That of "Epub 2001/09/07" is no date of access. It is the work's, if that has no other."""
    kept, units = np.ones(len(spans.start), bool), passages.unit_of(spans.start)
    for at, _ in _marked(spans, passages, "accessed", _before(r"[\W0-9]*", "published")):
        first, after = units.searchsorted([units[at], units[at] + 1])
        kept[at] = code("date") not in spans.label[first:after]
        spans.label[at] = spans.field[at] = code("date")
    return spans if kept.all() else spans.only(kept)


@cache
def _before(gap: str, *kinds: str) -> re.Pattern[str]:
    return re.compile(f"{languages.pattern(*kinds)}{gap}$")


def _marked(
    spans: Spans, passages: Passages, label: str, marker: re.Pattern[str]
) -> Iterator[tuple[int, int]]:
    """Each such span that has the marker in the gap before it, and where that starts."""
    chosen = np.flatnonzero(spans.label == code(label))
    starts = spans.start[chosen]
    lows = np.maximum(np.append(0, spans.end)[chosen], passages.offsets[passages.unit_of(starts)])
    for at, low, start in zip(chosen.tolist(), lows.tolist(), starts.tolist(), strict=True):
        if found := marker.search(passages.text, max(low, start - _LONGEST_MARKER), start):
            yield at, found.start()
