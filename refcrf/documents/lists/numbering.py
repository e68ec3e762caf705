"""The numbers and bullets before the entries of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

DASHES = "-‐‑‒–—―−"
_LONE_DASH = rf"[{DASHES}](?!\s?[{DASHES}])"  # a row of dashes stands for the previous author
_NUMBER = re.compile(
    r"(?P<before>[\[({<（［【]\s?)?(?P<number>\d{1,5})(?P<after>"
    rf"(?:\s?[\])}}>）］】．、]|\s?[.:](?!\d)|°(?=\s)){{1,2}}(?:{_LONE_DASH})?"
    rf"|\s*{_LONE_DASH}(?!\d)|\s*--(?=\s\w)|\t|(?=\s))\s*"
)
# Word saves its bullets as these, as private-use characters, or as a letter and a tab.
_BULLET = re.compile(
    r"[•◦▪▫■□●○‣⁃∙·*►➢✓\uf000-\uf0ff]\s*|(?:[o?§Ø]|[a-zA-Z][.)]|[ivxIVX]+[.)])\t"
    r"|\(?(?:[a-z]|[ivx]+)\) +"
)
_DASH = re.compile(r"[-–—]\s+(?=[^\s–—-])")
_NAME = re.compile(r"[^\W\d]+(?:,|\s[^\W\d]{1,3}[.,])")


class Marker(NamedTuple):
    number: str
    form: str
    """What stands around the number, or the bullet. A list keeps to one form."""
    end: int


def marker(line: str) -> Marker | None:
    """What may be a line's number or bullet. Only the other lines can tell whether it is."""
    if found := _NUMBER.match(line):
        form = f"{found['before'] or ''}9{found['after']}".replace(" ", "")
        return Marker(found["number"], form, found.end())
    found = _BULLET.match(line) or _DASH.match(line)
    if not found:
        return None
    return Marker("", re.sub(r"\w+(?=[.)])", "a", found[0].strip()), found.end())


def without_markers(entries: Sequence[str]) -> list[tuple[str, str]]:
    """Each entry's number, if it has one, and the rest of it."""
    markers = [marker(entry) for entry in entries]
    numbers = [int(found.number) if found and found.number else -2 for found in markers]
    steps = [after == before + 1 for before, after in pairwise(numbers)]
    is_counted = 0 < sum(steps) >= len(steps) / 2
    is_numbered = 2 * sum(number >= 0 for number in numbers) > len(entries)
    split, previous = [], 0
    for entry, found in zip(entries, markers, strict=True):
        # "20. Jahrhundert" among entries that have no number
        is_ordinal = found and found.form == "9." and not (is_numbered or any(steps))
        is_number = found and found.number and (not is_ordinal or _NAME.match(entry, found.end))
        if found and is_number and _is_list_number(entry, found, previous, is_counted):
            split.append((found.number, entry[found.end :]))
            previous = int(found.number)
        else:
            bullet = _BULLET.match(entry)
            split.append(("", entry[bullet.end() :] if bullet else entry))
    # A dash may also stand for the previous author, but not at the top or all down a list.
    dashed = [bool(_DASH.match(text)) for _, text in split]
    if any(dashed[:1]) or sum(dashed) >= 0.8 * len(dashed):
        return [(n, text[1:] if d else text) for (n, text), d in zip(split, dashed, strict=True)]
    return split


def _is_list_number(entry: str, found: Marker, previous: int, is_counted: bool) -> bool:
    if len(found.number) >= 4:  # a year, unless the list has counted up to it
        return int(found.number) == previous + 1
    if found.form == "9":  # 100 Years of Solitude
        return is_counted
    if entry[found.end - 1] in DASHES and "." not in found.form:  # 3-D Atlas, 12-Step Programs
        return is_counted or bool(_NAME.match(entry, found.end))
    return True
