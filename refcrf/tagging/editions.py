"""Groups the title, date and imprint of another edition, and says what kind of edition it is."""

import re
from functools import cache

import numpy as np

from refcrf.core import languages
from refcrf.core.arrays import changes
from refcrf.core.spans import Spans, among, code
from refcrf.core.years import YEAR_OF_DATE
from refcrf.tagging.passages import Passages

OTHER_EDITION = ("other-date", "other-title", "other-place", "other-publisher")

_KINDS = {"original": "original-edition", "reprint": "reprint", "translation": "translation"}
_FIRST = r"\b1(?:e\b|\. ?[^\W\d])"
_CUE_DISTANCE = 50


def group_other_editions(spans: Spans, passages: Passages) -> None:
    """They are grouped as the parts of a person are, with the kind of edition for a role."""
    is_other = among(spans.label, OTHER_EDITION)
    if not is_other.any():
        return
    unit = passages.unit_of(spans.start)
    opens = np.flatnonzero(changes(is_other + 2 * unit))
    ends, number = np.append(opens[1:], len(unit)), spans.person.max()
    for start, end in zip(opens[is_other[opens]], ends[is_other[opens]], strict=True):
        dates = start + np.flatnonzero(spans.label[start:end] == code("other-date"))
        for group in np.split(np.arange(start, end), dates[:-1] + 1 - start):
            fields = np.arange(*unit.searchsorted([unit[start], unit[start] + 1]))
            before = max(passages.offsets[unit[start]], spans.end[group[0] - 1] * (group[0] > 0))
            lead = passages.text[before : spans.start[group[0]]][-_CUE_DISTANCE:]
            years = (
                _year(spans, passages, group, "other-date"),
                _year(spans, passages, fields, "date"),
            )
            number += 1
            spans.field[group], spans.person[group] = code(_kind(lead, *years)), number


def _year(spans: Spans, passages: Passages, chosen: np.ndarray, label: str) -> str:
    for at in chosen[spans.label[chosen] == code(label)]:
        if year := YEAR_OF_DATE.search(passages.text, spans.start[at], spans.end[at]):
            return year[0]
    return ""


@cache
def _cues() -> re.Pattern[str]:
    """A group for each of the kinds."""
    original, *others = (languages.pattern(f"other-edition:{kind}") for kind in _KINDS)
    return re.compile("|".join(f"({cues})" for cues in (f"{original}|{_FIRST}", *others)))


def _kind(lead: str, year: str, cited_year: str) -> str:
    if cue := _cues().search(lead):
        return list(_KINDS.values())[(cue.lastindex or 1) - 1]
    return "original-edition" if year and year < cited_year else "other-edition"
