"""An entry of a bibliography, and the names, years and number by which it may be cited.

They are read from its text as well as from its fields, so a mislabelled entry is still found.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from refcrf.core.name import Name
from refcrf.core.work import Work
from refcrf.core.years import UNDATED, years
from refcrf.works.text.name_forms import (
    forms_in_text,
    forms_of_surname,
    has_others,
    names_in,
    without_initials,
)
from refcrf.works.text.words import Word, words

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


class Heading:
    """`label` is its number or a siglum such as Kuh62, and `position` its place in its list."""

    def __init__(
        self, work: Work, label: str = "", position: int = 0, previous: "Heading | None" = None
    ) -> None:
        self.work, self.text, self.label, self.position = work, work.text, label, position
        self.title = " ".join((work.title or work.host, work.short_title))
        self.names: Sequence[Name] = [
            Name.person(" ".join(t for part, t in name.parts if part != "forename"), name.forenames)
            for name in work.creators
            if not name.is_others
        ]
        self.forms: dict[str, int] = {}
        """The keys of its first name, each FULL, PARTIAL or ACRONYM."""
        self.years: dict[tuple[str, str], bool] = {}
        """Each year with its letter, and whether that is the year of publication."""
        self.sequence: Sequence[str] = ()
        """All its words, in order."""
        self.opening: Sequence[Word] = ()
        """The words of its first name, as the text has them."""
        self._read(previous)

    def _read(self, previous: "Heading | None") -> None:
        text = _LINK.sub(" ", " ".join(self.text.split()))
        if (label := _LABEL.match(text)) and not _is_year(label["number"]):
            self.label = self.label or label["siglum"] or str(int(label["number"]))
            is_name = label["siglum"] and re.search(r"[^\W\d]{2}.*\d{4}", label["siglum"])
            text = f"{label['siglum']}. {text[label.end() :]}" if is_name else text[label.end() :]
        text = re.sub(r"^\[([^\]]{0,60})\]?", r"\1", text)  # a name that the cataloguer supplied
        self.years = _years(text, self.work.year)
        self.sequence = [word.key for word in words(text)]
        self.has_others = has_others(text[:_HEAD])
        segments = [words(segment) for segment in _SEGMENT_END.split(text[:_HEAD])]
        segments = [segment for segment in segments if not all(w.is_initial for w in segment)]
        is_same = previous and _SAME_AUTHOR.match(text)
        if is_same and self.names and self.names[0].surname not in text:
            self.opening = words(self.names[0].surname)
            if previous and previous.names[:1] == self.names[:1]:
                self.opening, self.forms = previous.opening, dict(previous.forms)
        elif is_same and previous:
            self.opening, self.forms = previous.opening, dict(previous.forms)
            self.names = previous.names
        elif segments:
            self.opening = without_initials(segments[0])
            self.names = max(self.names, names_in(text[:_HEAD]), key=len)
            self._add(forms_in_text(self.opening, segments[1:4], self.is_personal))
        if self.names:
            self._add(forms_of_surname(words(self.names[0].surname)))
        self.keys = frozenset(self.sequence) | self.name_keys

    @cached_property
    def name_keys(self) -> frozenset[str]:
        return frozenset(word.key for name in self.names for word in words(name.text))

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
