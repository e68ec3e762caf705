"""The years by which works are cited: 1962, 2004a, 1867/1976, n.d., in press."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refcrf.works.linking.words import key

UNDATED, FORTHCOMING = "n.d.", "forthcoming"

_FIGURES = r"(?:1[4-9]|20)\d\d"
_LETTER = r"[a-zа-я](?![a-zа-яà-ž])"
_YEAR = re.compile(
    rf"(?<![\d/_=%#–-])(?P<year>{_FIGURES})(?!\d)"
    rf"(?P<letter>{_LETTER}|[A-F](?!\w)| [a-f](?=[,;)]))?"
    rf"(?:(?:(?P<range> ?[-–] ?)|/|\]? ?\[|\] ?)"
    rf"(?:(?P<other>{_FIGURES})(?!\d)(?P<its>{_LETTER})?"
    rf"(?:\](?<=\[\d{{4}}\]))?|(?<=[-–/])\d\d(?!\d)))?"
    r"|(?<!\w)(?:(?P<undated>n\. ?d\b\.?|s[./] ?[daf]\b\.?|o\. ?J\.|b\. ?[dr]\."
    r"|z\. ?j\.|u\. ?å\.|б\. ?г\.)"
    r"|(?i:in press|forthcoming|sous presse|à paraître|im Druck|im Erscheinen|en prensa|no prelo"
    r"|in (?:corso di )?stampa|ter perse|w druku|v tisku|under tryckning|в печати)(?!\w)"
    r"|印刷中)(?:[- ](?P<its_own>[a-f])(?=[,;:)]))?"
)
_FURTHER_LETTER = re.compile(
    r"(?: ?[,;/&] ?| (?:and|et|und|e|y|en|och|i|и) |[-–])?([a-hа-д])"
    r"(?= ?(?:[,;:/&)）\]-]|$)|[a-h]\)| (?:and|et|und|e|y) )"
)
MONTH = re.compile(
    r"(?:jan(?:uary?|vier)?|februa?ry?|march|märz|april|ma[yi]|jun[ei]|jul[yi]|august|o[ck]tober"
    r"|(?:sept|nov|de[cz])ember|feb|mar|apr|aug|sept?|oct|nov|dec|spring|summer|autumn|fall|winter)$",
    re.IGNORECASE,
)


class Year(NamedTuple):
    values: tuple[str, ...]
    """Two for "1867/1976"."""
    letter: str
    start: int
    end: int
    is_range: bool = False


def years(text: str) -> Iterator[Year]:
    for found in _YEAR.finditer(text):
        worded = UNDATED if found["undated"] else FORTHCOMING
        figures = found["year"], not found["range"] and found["other"]
        values = tuple(key(year) for year in figures if year) or (worded,)
        letter = key(found["letter"] or found["its"] or found["its_own"] or "")
        yield Year(values, letter, *found.span(), bool(found["range"]))


def with_further_letters(year: Year, text: str) -> Iterator[Year]:
    """There are two years in "2004a, b"."""
    yield year
    while year.letter and (found := _FURTHER_LETTER.match(text, year.end)):
        if key(found[1]) == year.letter:
            return
        year = Year(year.values, key(found[1]), *found.span(1))
        yield year
