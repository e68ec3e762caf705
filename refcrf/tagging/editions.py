"""Groups the title, date and imprint of another edition, and says what kind of edition it is."""

import re

import numpy as np

from refcrf.core.arrays import changes
from refcrf.core.spans import Spans, among, code
from refcrf.tagging.passages import Passages

OTHER_EDITION = ("other-date", "other-title", "other-place", "other-publisher")

_CUES = {
    "original-edition": r"orig|oryg|oorspr|urspr|ursprung|izvir|původ|first|zuerst|erst|premi[eè]re"
    r"|prim[ae]|pierw|prv[an]|först|eerste|перв|оригин|1(?:st|re|ère|[aªe])\b|1\. ?[^\W\d]",
    "reprint": r"re-?(?:im)?pr|rpt|r[ée][ée]d|réimp|nachdr|neudr|ndr?\b|wieder|rist|fac-?sim|faksim"
    r"|herdr|przedr|přetis|ponat|nytr|omtr|репр|переизд|перепеч",
    "translation": r"trad|transl?\b|translat|übers|vertal|övers|przekł|tłum|překl|prev[eo]d|перев",
}
_CUE = re.compile("|".join(rf"\b({cues})" for cues in _CUES.values()), re.IGNORECASE)
_YEAR = re.compile(r"\d{4}")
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
        if year := _YEAR.search(passages.text, spans.start[at], spans.end[at]):
            return year[0]
    return ""


def _kind(lead: str, year: str, own_year: str) -> str:
    if cue := _CUE.search(lead):
        return list(_CUES)[(cue.lastindex or 1) - 1]
    return "original-edition" if year and year < own_year else "other-edition"
