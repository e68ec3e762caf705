"""Whether two records are of one work. Where in doubt, they are not.

The model mislabels some fields, so a value of one record is also sought in the other's whole text.
"""

import re
from collections.abc import Iterable, Sequence

from refcrf.works.record import Record
from refcrf.works.traits import Traits, number_in, page_span, plain_words, spelt_alike
from refcrf.works.vocabulary import pattern, words

_NUMERAL = re.compile(r"[0-9]+|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})")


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
        (one.year and other.year and _dates_differ(one, other))
        or one.edition != other.edition
        or (one.initials and other.initials and one.initials.isdisjoint(other.initials))
        or (a.shelfmark and b.shelfmark and words(a.shelfmark) != words(b.shelfmark))
        or (a.number and b.number and words(a.number) != words(b.number))
        or _lacks_volume(one, other)
        or _lacks_volume(other, one)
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
        or _quotes(one, other)
        or _quotes(other, one)
    )


def _quotes(one: Traits, other: Traits) -> bool:
    """The titles differ only in where the model has put their edges."""
    return f" {' '.join(other.title)} " in one.text and set(one.title) <= set(other.words)


def _same_words(one: Sequence[str], other: Sequence[str]) -> bool:
    if len(one) != len(other):
        return False
    unequal = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(unequal) <= 1 + len(one) // 5 and all(spelt_alike(*pair) for pair in unequal)


def _dates_differ(one: Traits, other: Traits) -> bool:
    a, b = one.record, other.record
    if one.year != other.year:
        is_mislabelled = one.year in other.record.text and other.year in one.record.text
        return bool(a.editions or b.editions or not is_mislabelled)
    if a.file == b.file and one.year_letter and other.year_letter:
        return one.year_letter != other.year_letter
    first, second = (own.date.values[0][1] if own.date and own.year else "" for own in (a, b))
    return not (first.startswith(second) or second.startswith(first))


def _has_other_numeral(one: Traits, other: Traits) -> bool:
    """As in "Part II". Years may go with a subtitle that is left out."""
    numerals = [word for word in one.title if len(word) < 4 and _NUMERAL.fullmatch(word)]
    if one.next_word.isalpha() and _NUMERAL.fullmatch(one.next_word):
        numerals.append(one.next_word)
    return any(f" {numeral} " not in other.text for numeral in numerals)


def _books_differ(one: Traits, other: Traits) -> bool:
    a, b = one.record, other.record
    if one.volume and other.volume and one.volume != other.volume:
        return one.stated_volume != other.stated_volume or not one.stated_volume
    if one.next_word.isdigit() and other.next_word.isdigit() and one.title == other.title:
        numbers = {one.next_word, other.next_word} - {one.year, other.year}
        if len(numbers) == 2:
            return True
    if a.publishers and b.publishers:
        return _unlike(one, other, a.publishers, b.publishers)
    return _unlike(one, other, a.places, b.places)


def _lacks_volume(one: Traits, other: Traits) -> bool:
    """One volume is not the whole work. A bare number may be a series', which styles omit."""
    if one.volume or (one.record.in_journal and other.record.in_journal):
        return False
    return bool(other.stated_volume and other.stated_volume not in one.words)


def _parts_differ(one: Traits, other: Traits) -> bool:
    a, b = one.record, other.record
    first, second = page_span(a.pages), page_span(b.pages)
    if one.volume and other.volume and one.volume != other.volume:
        issues = [number_in(own.issue.text) for own in (a, b) if own.issue]
        is_mislabelled = one.volume in issues or other.volume in issues
        return not (is_mislabelled and first and first == second)
    if first and second and not (a.note and b.note):
        return first[0] != second[0] and not (_cites(a, first, second) or _cites(b, second, first))
    if a.issue and b.issue and number_in(a.issue.text) != number_in(b.issue.text):
        return True
    if a.host and b.host:
        return _unlike(one, other, [a.host], [b.host])
    part, rest = (one, other) if a.host else (other, one)
    if part.record.places and not part.record.pages:  # its host may be a series
        return _books_differ(one, other)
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
