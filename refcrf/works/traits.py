"""What a record is compared by, in forms that do not depend on its style."""

import re
from functools import cached_property

from anyascii import anyascii

from refcrf.core.values import range_values
from refcrf.works.record import OTHERS, Record, Scope
from refcrf.works.vocabulary import found, pattern, spaced, words

_SUBTITLE = re.compile(r"[:?!(]|\. | [-–—] ")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ORDINALS = {
    word: str(number)
    for number, names in enumerate(
        ("first one erste premiere", "second two zweite deuxieme seconde", "third three dritte"), 1
    )
    for word in names.split()
}
_SHORTEST_MISSPELT = 5


def plain_words(text: str) -> list[str]:
    """In ASCII, which evens out ß, ł and œ, and without articles and conjunctions."""
    own = words(text if text.isascii() else anyascii(text))
    is_slight = pattern("slight").match
    return [word for word in own if len(word) > 3 or not is_slight(word)]


class Traits:
    """Most records meet no other, and need only the first few."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.year = record.year or found("year", record.text.replace(record.title, ""))
        self.title = plain_words(record.title)
        creators = [person for person in record.creators[:2] if person.name != OTHERS]
        # The longest word, as styles disagree on what else belongs to a surname.
        names = (plain_words(person.surname) for person in creators)
        self.surnames = [max(name, key=len) for name in names if name]
        self.doi = next((value.lower() for kind, value in record.identifiers if kind == "DOI"), "")

    @cached_property
    def words(self) -> list[str]:
        inherited = " ".join(person.surname for person in self.record.inherited)
        return plain_words(f"{inherited} {self.record.text}")

    @cached_property
    def text(self) -> str:
        return f" {' '.join(self.words)} "

    @cached_property
    def main_title(self) -> list[str]:
        return plain_words(_SUBTITLE.split(self.record.title, 1)[0])

    @cached_property
    def next_word(self) -> str:
        """The word after the title, which may number a volume or a part."""
        return self.text.partition(f" {' '.join(self.title)} ")[2].partition(" ")[0]

    @cached_property
    def initials(self) -> set[str]:
        name = self.record.creators[0].name if self.surnames else ()
        given = " ".join(text for part, text in name if part == "forename")
        return {word[0] for word in words(anyascii(re.sub("(?<=[A-Z])(?=[A-Z])", " ", given)))}

    @cached_property
    def stated_volume(self) -> str:
        """The number after a word such as "vol.", whatever it is labelled as."""
        return number_in(found("volume-number", spaced(self.record.text)))

    @cached_property
    def volume(self) -> str:
        labelled = number_in(self.record.volume.text) if self.record.volume else ""
        return labelled if labelled and labelled != self.year else self.stated_volume

    @cached_property
    def year_letter(self) -> str:
        """The "b" of "2004b", by which one list tells its entries apart."""
        letter = re.search(rf"{self.year}([a-z])\b", self.record.text) if self.year else None
        return letter[1] if letter else ""

    @cached_property
    def edition(self) -> str:
        """Nothing for a first edition, or for the remarks that editors put in this field."""
        stated = self.record.edition or found("edition-number", self.record.text.lower())
        number = number_in(stated)
        if number.isdigit() and len(number) < 3:
            return "" if number == "1" else number
        return "revised" if pattern("revised").search(stated.lower()) else ""

    def mentions(self, word: str) -> bool:
        return f" {word} " in self.text or any(spelt_alike(word, own) for own in self.words)


def spelt_alike(one: str, other: str) -> bool:
    """One letter apart, but not at the start, where micro differs from macro."""
    short, long = sorted((one, other), key=len)
    if len(long) < _SHORTEST_MISSPELT or short[:2] != long[:2] or not (short + long).isalpha():
        return short == long
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(short) != len(long):
        return short[at:] == long[at + 1 :]
    is_swap = short[at : at + 2] == long[at : at + 2][::-1]
    return short[at + 1 + is_swap :] == long[at + 1 + is_swap :]


def number_in(text: str) -> str:
    """2, II, 2nd and second are the same. Other text stays as it is."""
    own = words(text)
    for word in own:
        if digits := re.match("[0-9]+", word):
            return digits[0].lstrip("0")
        if word in _ORDINALS:
            return _ORDINALS[word]
        if set(word) <= _ROMAN.keys():
            values = [_ROMAN[letter] for letter in word]
            pairs = zip(values, [*values[1:], 0], strict=True)
            return str(sum(-value if value < after else value for value, after in pairs))
    return " ".join(own)[:3]


def page_span(pages: Scope | None) -> tuple[int, int] | None:
    ends = [end for _, end in range_values(pages.text)] if pages else []
    return (int(ends[0]), int(ends[-1])) if ends and all(map(str.isdigit, ends)) else None
