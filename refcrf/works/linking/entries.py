"""An entry of a bibliography, and the names, years and number by which it may be cited.

They are read from its text as well as from its fields, so a mislabelled entry is still found.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from refcrf.works.linking.name_forms import (
    Name,
    forms_in_text,
    forms_of_surname,
    has_others,
    names_in,
    without_initials,
)
from refcrf.works.linking.words import Word, words
from refcrf.works.linking.years import UNDATED, years

_LABEL = re.compile(
    r"\s*(?:[\[［〔【]\s*(?P<siglum>[^\]］〕】]{1,30}?)\s*[\]］〕】](?:(?<=\d.)\.?|(?![.,]| \())"
    r"|[(（]?(?P<number>\d{1,3}|\d{4}(?=\. ))(?:[.)）．]|\s*[-–]\s|(?=\s+\D)))\s*"
)
_SAME_AUTHOR = re.compile(
    r"(?:[-_‐-―−─⸺⸻] ?){2,}|[‐-―⸺⸻-] ?(?=[.,:(\d])"
    r"|(?i:id|idem|ead|eadem|ders|dies)[.,]|(?=\(?\d{4})"
)
_SEGMENT_END = re.compile(
    r"[,;:(\[=/，．。、・：（「『《“\"«„?]|\."
    r"|(?<!\d)\d{4}| [-–—] |[)\]]| (?:&|and|et) "
)
_LINK = re.compile(r"(?:https?://|www\.|10\.\d{4,9}/)\S+")
_PAGES = re.compile(r"(?:\bpp?\. ?|\d\)? ?: ?)$")
_ACCESSED = re.compile(
    r"(?:ac+es+|retrieved|consult|viewed|abger|zugriff|dostęp|geraadpl"
    r"|hämtad|обращения).{0,30}$",
    re.I,
)
_HEAD = 400


@dataclass(eq=False)
class Entry:
    text: str
    names: Sequence[Name] = ()
    year: str = ""
    title: str = ""
    volume: str = ""
    label: str = ""
    """Its number, or a siglum such as Kuh62."""
    position: int = 0
    """Its place in its list, from 1."""
    file: str = ""
    line: int = 0
    id: str = ""
    event: int = 0
    forms: dict[str, int] = field(default_factory=dict)
    """The keys of its first name, each FULL, PARTIAL or ACRONYM."""
    years: dict[tuple[str, str], bool] = field(default_factory=dict)
    """Each year with its letter, and whether that is the year of publication."""
    keys: frozenset[str] = frozenset()
    """All its words."""
    sequence: Sequence[str] = ()
    """The same, in order."""
    opening: Sequence[Word] = ()
    """The words of its first name, as the text has them."""
    has_others: bool = False

    def read(self, previous: "Entry | None" = None) -> "Entry":
        text = _LINK.sub(" ", " ".join(self.text.split()))
        if (label := _LABEL.match(text)) and not _is_year(label["number"]):
            self.label = self.label or label["siglum"] or str(int(label["number"]))
            is_name = label["siglum"] and re.search(r"[^\W\d]{2}.*\d{4}", label["siglum"])
            text = f"{label['siglum']}. {text[label.end() :]}" if is_name else text[label.end() :]
        text = re.sub(r"^\[([^\]]{0,60})\]?", r"\1", text)  # a name that the cataloguer supplied
        self.years = _years(text, self.year)
        self.sequence = [word.key for word in words(text)]
        self.has_others = has_others(text[:_HEAD])
        segments = [words(segment) for segment in _SEGMENT_END.split(text[:_HEAD])]
        segments = [segment for segment in segments if not all(w.is_initial for w in segment)]
        if previous and _SAME_AUTHOR.match(text):
            self.opening, self.forms = previous.opening, dict(previous.forms)
            if not self.names or self.names[0] != (*previous.names, None)[0]:
                self.names = previous.names
        elif segments:
            self.opening = without_initials(segments[0])
            self.names = max(self.names, names_in(text[:_HEAD]), key=len)
            self._add(forms_in_text(self.opening, segments[1:4], self.is_personal))
        if self.names:
            self._add(forms_of_surname(words(self.names[0].surname)))
        self.keys = frozenset(self.sequence) | self.name_keys
        return self

    @cached_property
    def name_keys(self) -> frozenset[str]:
        return frozenset(word.key for name in self.names for word in words(" ".join(name)))

    @cached_property
    def coauthor_keys(self) -> frozenset[str]:
        return frozenset(word.key for name in self.names[1:] for word in words(name.surname))

    @property
    def is_personal(self) -> bool:
        return bool(self.names and self.names[0].forenames) and len(self.opening) <= 3

    def _add(self, forms: Iterator[tuple[str, int]]) -> None:
        for form, rank in forms:
            if len(form) > 1 or form >= "\u3005":
                self.forms[form] = min(rank, self.forms.get(form, rank))


def _is_year(number: str | None) -> bool:
    return bool(number) and any(years(str(number)))


def _years(text: str, labelled: str) -> dict[tuple[str, str], bool]:
    found = [
        year for year in years(text) if not _PAGES.search(text, max(year.start - 6, 0), year.start)
    ]
    own = [
        y for y in found if y.letter or not _ACCESSED.search(text, max(y.start - 40, 0), y.start)
    ]
    # The year that follows the names or has a letter is right, whatever the labels say.
    sure = [
        year
        for at, year in enumerate(own)
        if labelled in year.values
        or (year.letter and year.values[0].isdigit())
        or (not at and re.search(r"(?:[(（]|[A-Z]\.,?) ?$", text[: year.start]))
    ]
    result = {(value, year.letter): False for year in own or found for value in year.values}
    result |= {(value, year.letter): True for year in sure or own for value in year.values}
    if labelled and all(value != labelled for value, _ in result):
        result[labelled, ""] = True
    lettered = {value for value, letter in result if letter}
    result = {year: main for year, main in result.items() if year[1] or year[0] not in lettered}
    return result if own or labelled else result | {(UNDATED, ""): True}
