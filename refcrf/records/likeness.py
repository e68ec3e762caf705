"""Whether two records are of one work. Where in doubt, they are not.

The model mislabels some fields, so a value of one record is also sought in the other's whole text.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from anyascii import anyascii

from refcrf.records.record import OTHERS, Record, Scope
from refcrf.records.vocabulary import found, pattern, words
from refcrf.reference.values import range_values

_SUBTITLE = re.compile(r"[:?!(]|\. | [-–—] ")
_NUMERAL = re.compile(r"[0-9]+|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})")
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
    """What a record is compared by. Most records meet no other, and need only the first few."""

    def __init__(self, record: Record) -> None:
        self.record, self.year = record, record.year
        self.title = plain_words(record.title)
        creators = [person for person in record.creators[:2] if person.name != OTHERS]
        # The longest word, as styles disagree on what else belongs to a surname.
        self.surnames = [max(plain_words(p.surname), key=len, default="") for p in creators]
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
    def initials(self) -> set[str]:
        name = self.record.creators[0].name if self.surnames else ()
        given = " ".join(text for part, text in name if part == "forename")
        return {word[0] for word in words(anyascii(re.sub("(?<=[A-Z])(?=[A-Z])", " ", given)))}

    @cached_property
    def volume(self) -> str:
        stated = self.record.volume.text if self.record.volume else ""
        return _number(stated or found("volume-number", f" {' '.join(words(self.record.text))} "))

    @cached_property
    def edition(self) -> str:
        """Nothing for a first edition."""
        stated = self.record.edition or found("edition-number", self.record.text.lower())
        number = _number(stated)
        return "" if number == "1" else number

    def mentions(self, word: str) -> bool:
        return f" {word} " in self.text or any(_spelt_alike(word, own) for own in self.words)


def are_alike(one: Traits, other: Traits) -> bool:
    """By their titles and names."""
    if not (one.title and other.title and _same_title(one, other)):
        return False
    if one.surnames or other.surnames:
        return all(
            second.mentions(surname)
            for first, second in ((one, other), (other, one))
            for surname in first.surnames[: max(1, len(second.surnames))]
        )
    return bool(one.year and one.year == other.year)


def differ(one: Traits, other: Traits) -> bool:
    """By anything that tells two editions, volumes or articles of one name apart."""
    if one.doi and other.doi:
        return one.doi != other.doi
    a, b = one.record, other.record
    return bool(
        (a.date and b.date and _dates_differ(one, other))
        or one.edition != other.edition
        or (one.initials and other.initials and one.initials.isdisjoint(other.initials))
        or (a.shelfmark and b.shelfmark and words(a.shelfmark) != words(b.shelfmark))
        or (a.number and b.number and words(a.number) != words(b.number))
        or _has_other_numeral(one, other)
        or _has_other_numeral(other, one)
        or _unlike(one, other, _translators(a), _translators(b))
        or (_parts_differ(one, other) if a.host or b.host else _books_differ(one, other))
    )


def _same_title(one: Traits, other: Traits) -> bool:
    a, b = one.title, other.title
    return (
        "".join(a) == "".join(b)
        or _same_words(a, b)
        or _same_words(one.main_title, b)
        or _same_words(a, other.main_title)
        or (f" {' '.join(a)} " in other.text and f" {' '.join(b)} " in one.text)
    )


def _same_words(one: Sequence[str], other: Sequence[str]) -> bool:
    if len(one) != len(other):
        return False
    unequal = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(unequal) <= 1 + len(one) // 5 and all(_spelt_alike(*pair) for pair in unequal)


def _spelt_alike(one: str, other: str) -> bool:
    """One letter apart, but not at the start, where micro differs from macro."""
    short, long = sorted((one, other), key=len)
    if len(long) < _SHORTEST_MISSPELT or short[:2] != long[:2] or not (short + long).isalpha():
        return short == long
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(short) != len(long):
        return short[at:] == long[at + 1 :]
    is_swap = short[at : at + 2] == long[at : at + 2][::-1]
    return short[at + 1 + is_swap :] == long[at + 1 + is_swap :]


def _dates_differ(one: Traits, other: Traits) -> bool:
    a, b = (t.record.date.values[0][1] if t.record.date and t.year else "" for t in (one, other))
    return not (a.startswith(b) or b.startswith(a))


def _has_other_numeral(one: Traits, other: Traits) -> bool:
    """As in "Part II". Years may go with a subtitle that is left out."""
    numerals = [word for word in one.title if len(word) < 4 and _NUMERAL.fullmatch(word)]
    return any(f" {numeral} " not in other.text for numeral in numerals)


def _books_differ(one: Traits, other: Traits) -> bool:
    a, b = one.record, other.record
    if one.volume != other.volume and not (a.series or b.series or a.is_part or b.is_part):
        return True
    if one.volume and other.volume and one.volume != other.volume:
        return True
    if a.publishers and b.publishers:
        return _unlike(one, other, a.publishers, b.publishers)
    return _unlike(one, other, a.places, b.places)


def _parts_differ(one: Traits, other: Traits) -> bool:
    a, b = one.record, other.record
    first, second = page_span(a.pages), page_span(b.pages)
    if one.volume and other.volume and one.volume != other.volume:
        issues = [_number(own.issue.text) for own in (a, b) if own.issue]
        is_mislabelled = one.volume in issues or other.volume in issues
        return not (is_mislabelled and first and first == second)
    if first and second and not (a.note and b.note):
        return first[0] != second[0] and not (_cites(a, first, second) or _cites(b, second, first))
    if a.issue and b.issue and _number(a.issue.text) != _number(b.issue.text):
        return True
    if a.host and b.host:
        return _unlike(one, other, [a.host], [b.host])
    part, rest = (one, other) if a.host else (other, one)
    is_book = rest.record.publishers or rest.record.places
    return bool(is_book and not all(map(rest.mentions, plain_words(part.record.host)[:3])))


def _cites(record: Record, pages: tuple[int, int], extent: tuple[int, int]) -> bool:
    return bool(record.note) and extent[0] <= pages[0] <= extent[1]


def _unlike(one: Traits, other: Traits, a: Iterable[str], b: Iterable[str]) -> bool:
    """Whether both give names, and neither's are found in the other, whole or abbreviated."""
    first, second = plain_words(" ".join(a)), plain_words(" ".join(b))
    if not (first and second) or _abbreviates(first, second) or _abbreviates(second, first):
        return False
    for own, rest in ((first, other), (second, one)):
        telling = [word for word in own if not pattern("commonplace").match(word)]
        if 2 * sum(map(rest.mentions, telling)) > len(telling):
            return False
    return True


def _abbreviates(short: Sequence[str], long: Sequence[str]) -> bool:
    """As "J. Transp. Hist." and "JTH" do "Journal of Transport History"."""
    for starts in (short, short[0] if len(short) == 1 else short):
        rest = iter(long)
        if 2 * len(starts) >= len(long) and all(
            any(word.startswith(start) for word in rest) for start in starts
        ):
            return True
    return False


def _translators(record: Record) -> list[str]:
    return [person.surname for person in record.people if person.role == "translator"]


def _number(text: str) -> str:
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
