"""The punctuation that belongs to a field. Models label from word to word; this adds the rest."""

import re
from functools import cache

import numpy as np

from refcrf.core import languages
from refcrf.core.arrays import Flags, Ints, changes, code_points, is_any, rolled
from refcrf.core.spans import Spans, all_labels, among, code
from refcrf.core.tokens import NO_LABEL
from refcrf.tagging.passages import Passages
from refcrf.tagging.words import INITIAL

_PAIRS = {"(": ")", "[": "]", "«": "»", "“": "”", "„": "“", "‘": "’", '"': '"'}
_SIGNS_OF_PAIRS = '()[]«»“”„‘"'
_TITLES = {
    "article",
    "book",
    "booktitle",
    "unpublished",
    "journal",
    "series",
    "translated",
    "other-title",
}
_TITLE_END = re.compile(r"\s?(?:[?!…]+|\.\.\.)|[+*#%]+")
_LETTERED_PAGE = re.compile(r"(?<!\w)([A-Z])\d+\W{1,3}\1\d|(?:(?<=:)|(?<=: ))[A-Z]\d")
_LETTER = r"[^\W\d_]"


@cache
def _abbreviated() -> dict[str, re.Pattern[str]]:
    """For each label, the ends of a field after which a stop belongs to it."""

    def listed(*kinds: str) -> str:
        stems = (re.escape(word[:-1]) for word in languages.words(*kinds) if word.endswith("."))
        return rf"\b(?:{'|'.join(stems)})$".replace(r"\ ", " ?")

    patterns = {
        "forename": rf"(?<!{_LETTER})(?![ぁ-鿿]){_LETTER}$|{listed('abbreviation:forename')}",
        "genname": listed("name-suffix"),
        "edition": f"(?i){listed('edition', 'abbreviation:edition')}",
        "journal": rf"\w\. ?(?:\w+ )?{_LETTER}{{2,9}}$|\.{_LETTER}$",
        "place": rf"[./] ?{_LETTER}$|{listed('abbreviation:place')}",
        "publisher": rf"\.{_LETTER}$|{listed('abbreviation:publisher')}",
        "bibl": f"(?i){listed('ibidem', 'op-cit', 'abbreviation:bibl')}",
    }
    alike = {"orgname": "publisher", "other-publisher": "publisher", "other-place": "place"}
    patterns |= {label: patterns[other] for label, other in alike.items()}
    return {label: re.compile(pattern) for label, pattern in patterns.items()}


def widen(spans: Spans, passages: Passages) -> None:
    """Take in an abbreviation's stop, a title's question mark, and the other half of a pair."""
    text, start, end = passages.text, spans.start, spans.end
    characters = code_points(f"{text}\n\n\n")
    stop = characters[end] == ord(".")
    initials = stop & (spans.label == code("forename")) & _ends_with_initial(spans, passages)
    end += initials
    _take_in_page_letters(spans, text, characters)
    # The few spans that can still change are looked at one by one.
    title_marks = _is_sign(characters[end], "?!…+*#%") | _is_sign(characters[end + 1], "?!….")
    pairs = np.flatnonzero(_is_sign(characters, _SIGNS_OF_PAIRS))
    chosen = np.flatnonzero(
        (stop & ~initials & among(spans.label, _abbreviated()))
        | (among(spans.label, _TITLES) & (title_marks | _is_sign(characters[start - 1], "¿¡")))
        | (pairs.searchsorted(start) < pairs.searchsorted(end))
    )
    units, labels = passages.unit_of(start[chosen]), all_labels()
    lows = passages.offsets[units]
    highs = np.minimum(passages.offsets[units + 1] - 1, np.append(start, len(text))[chosen + 1])
    for at, low, high in zip(chosen.tolist(), lows.tolist(), highs.tolist(), strict=True):
        free = max(low, end.item(at - 1)) if at else low
        label = labels[spans.label.item(at)]
        start[at], end[at] = _widened(label, text, start.item(at), end.item(at), free, high)


def _take_in_page_letters(spans: Spans, text: str, characters: Ints) -> None:
    """A model may take the S of a supplement's "S30-S39" for "Seite"."""
    before = characters[spans.start - 1]
    is_free = spans.start > np.append(0, spans.end[:-1])
    is_lettered = is_free & (before >= ord("A")) & (before <= ord("Z"))
    for at in np.flatnonzero(is_lettered & among(spans.label, ("page", "cited"))).tolist():
        spans.start[at] -= bool(_LETTERED_PAGE.match(text, spans.start.item(at) - 1))


def with_closing_brackets(spans: Spans, passages: Passages) -> Spans:
    """Hugo (Victor): the bracket is a last part of the person, which is written as no element."""
    characters = code_points(f"{passages.text}\n")
    is_first = changes(spans.person)
    opened = np.flatnonzero((characters[spans.start - 1] == ord("(")) & ~is_first)
    opened = opened[spans.person[opened] >= 0]
    is_last = rolled(is_first, -1)
    last = np.flatnonzero(is_last & np.isin(spans.person, spans.person[opened]))
    ends = spans.only(last[characters[spans.end[last]] == ord(")")])
    if not len(ends.end):
        return spans
    label = np.full(len(ends.end), code(NO_LABEL))
    return spans.merged(ends._replace(label=label, start=ends.end, end=ends.end + 1))


def _ends_with_initial(spans: Spans, passages: Passages) -> Flags:
    return is_any(passages.batch.kind[passages.ends.searchsorted(spans.end)], [INITIAL])


def _is_sign(characters: Ints, signs: str) -> Flags:
    return is_any(characters, map(ord, signs))


def _widened(label: str, text: str, start: int, end: int, low: int, high: int) -> tuple[int, int]:
    if end < high:
        if text[end] == "." and label in _abbreviated():
            end += bool(_abbreviated()[label].search(text[max(start, end - 24) : end]))
        if label in _TITLES and (mark := _TITLE_END.match(text, end, high)):
            end = mark.end()
    if label in _TITLES and start > low and text[start - 1] in "¿¡":
        start -= 1
    inside = "" if label in ("identifier", "ref") else text[start:end]
    for opener, closer in _PAIRS.items():
        if opener in inside or closer in inside:
            start, end = _balanced(text, start, end, low, high, opener, closer)
    return start, end


def _balanced(
    text: str, start: int, end: int, low: int, high: int, opener: str, closer: str
) -> tuple[int, int]:
    inside = text[start:end]
    if opener == closer:
        unclosed = unopened = inside.count(opener) % 2 == 1
    else:
        unclosed = inside.rfind(opener) > inside.rfind(closer)
        unopened = closer in inside.partition(opener)[0] and closer != "’"
    if unclosed and (found := re.match(rf"[\s.?!…]*{re.escape(closer)}", text[end:high])):
        end += found.end()
        unopened &= opener != closer
    if unopened and (before := text[low:start].rstrip()).endswith(opener):
        start = low + len(before) - 1
    return start, end
