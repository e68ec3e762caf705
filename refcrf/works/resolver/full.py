"""The evidence on whether two full descriptions are of one work, in one edition and volume.

The model mislabels some fields, so a value of one is also sought in the other's whole text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from refcrf.core import languages
from refcrf.core.citation import Evidence, Verdict
from refcrf.core.name import Name
from refcrf.core.spelling import key, keys, skeleton, spelt_alike
from refcrf.core.work import Work
from refcrf.works.resolver.decision import Weights, verdict, weighed
from refcrf.works.resolver.terms import Terms, number_in, page_span, plain_words

WEIGHTS: Weights = {
    "identifier": (8, 0, -20),
    "address": (0.5, 0, -9),
    "title": (5.5, 3.8, -9),
    "name": (3.2, -1, -7),
    "forename": (0, 0, -6),
    "coauthor": (0, 0, -7),
    "year": (2, 0, -12),
    "edition": (0, 0, -12),
    "volume": (0.3, 0, -12),
    "number": (0.3, 0, -12),
    "pages": (0.3, 0, -7),
    "container": (0.3, 0, -6),
    "imprint": (0.3, 0, -6),
    "translator": (0, 0, -7),
}

_NUMERAL = re.compile(r"[0-9]+|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})")
_LONG_WORD = 8
_FULL_FORENAME = re.compile(r"[^\W\d][^\W\dA-ZА-Я]+(?![\w.])")
_SIGNS = re.compile(r"(?<=[^\W\d])(?:\+\+?|#)(?!\w)")
_NOT_OF_ADDRESS = re.compile(r"^\w+://(?:www\.)?|^www\.|[?&]utm_.*|(?:/index\.\w+)?[/.,;]*$")
_ISBN = re.compile(r"\b(?:97[89])?([0-9]{9})[0-9Xx]\b")


def full_evidence(one: Terms, other: Terms) -> list[Evidence]:
    title = compare_titles(one, other)
    if title == Verdict.CONFLICTS and not (one.doi and one.doi == other.doi):
        return weighed([("title", title)], WEIGHTS)
    return weighed([("title", title), ("name", _names(one, other)), *_facts(one, other)], WEIGHTS)


def _facts(one: Terms, other: Terms) -> Iterator[tuple[str, Verdict | None]]:
    """All that tells two editions, volumes or articles of one name apart."""
    a, b = one.work, other.work
    if one.doi and other.doi:
        yield "identifier", verdict(one.doi == other.doi)
        return
    yield "address", identifiers_agree(a, b)
    if any(map(_are_namesakes, one.creators, other.creators)):
        yield "forename", Verdict.CONFLICTS
    if _has_other_coauthor(one, other) and _has_other_coauthor(other, one):
        yield "coauthor", Verdict.CONFLICTS
    if signs_in(a.title) != signs_in(b.title):
        yield "number", Verdict.CONFLICTS
    if one.year and other.year:
        yield "year", verdict(not dates_differ(one, other))
    if one.edition != other.edition:
        yield "edition", Verdict.CONFLICTS
    if _names_other_volume(one, other) or _names_other_volume(other, one):
        yield "volume", Verdict.CONFLICTS
    for ours, theirs in ((a.shelfmark, b.shelfmark), (a.number, b.number), (a.version, b.version)):
        if ours and theirs:
            yield "number", verdict(keys(ours) == keys(theirs))
    yield "translator", _same_names(one, other, _translators(a), _translators(b))
    yield _as_parts(one, other) if a.host or b.host else _as_books(one, other)


def _are_namesakes(one: Name, other: Name) -> bool:
    """Tim may be Timothy, but Li is not Lin, nor Paul Paula."""
    if not one.shares_surname(other):
        return False
    first, second = (_FULL_FORENAME.match(name.forenames) for name in (one, other))
    if first and second:
        short, long = sorted((skeleton(key(name[0])) for name in (first, second)), key=len)
        if short != long and long.startswith(short[:-1]) and len(long) - len(short) < 3:
            return True
    return one.differs_in_forenames(other)


def _has_other_coauthor(one: Terms, other: Terms) -> bool:
    """A second author of whom the other, which has one too, says nothing."""
    if min(len(one.surnames), len(other.surnames), len(one.creators)) < 2:
        return False
    is_named = any(map(one.creators[1].shares_surname, other.creators))
    return not (is_named or other.mentions(one.surnames[1]))


def signs_in(title: str) -> list[str]:
    """Those that make another word, as in "C++"."""
    return _SIGNS.findall(title)


def identifiers_agree(one: Work, other: Work) -> Verdict | None:
    """Of addresses, ISBNs and the like. An ISSN, or the ISBN of a part, is only its container's."""
    ours, theirs = _identifiers(one), _identifiers(other)
    shared = [not ours[kind].isdisjoint(theirs[kind]) for kind in ours.keys() & theirs.keys()]
    return verdict(any(shared)) if shared else None


def _identifiers(work: Work) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for kind, value in work.identifiers:
        if kind == "URL":
            found.setdefault(kind, set()).add(_NOT_OF_ADDRESS.sub("", unquote(value).lower()))
        elif kind == "ISBN" and not work.is_part:
            # The forms with ten and thirteen digits share these nine.
            numbers = _ISBN.findall(re.sub("[-‐‑–]", "", value)) or [
                re.sub(r"\D", "", value)[-10:-1]
            ]
            found.setdefault(kind, set()).update(numbers)
        elif kind in ("PMID", "PMCID", "arXiv"):
            found.setdefault(kind, set()).add(re.sub(r"v\d+$", "", value.lower()))
    return found


def compare_titles(one: Terms, other: Terms) -> Verdict | None:
    a, b = one.title, other.title
    if not (a and b):
        return None
    if "".join(a) == "".join(b):
        return Verdict.AGREES
    is_near = (
        same_words(a, b)
        or same_words(one.main_title, b)
        or same_words(a, other.main_title)
        or _quotes(one, other)
        or _quotes(other, one)
    )
    return Verdict.NEAR if is_near else Verdict.CONFLICTS


def _quotes(one: Terms, other: Terms) -> bool:
    """The titles differ only in where the model has put their edges."""
    return f" {' '.join(other.title)} " in one.text and set(one.title) <= set(other.words)


def same_words(one: Sequence[str], other: Sequence[str]) -> bool:
    if len(one) != len(other):
        return False
    unequal = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(unequal) <= 1 + len(one) // 5 and all(is_variant(*pair) for pair in unequal)


def is_variant(one: str, other: str) -> bool:
    """In a short word another consonant makes another word, as in "baker" and "banker"."""
    if not spelt_alike(one, other):
        return False
    short, long = sorted((one, other), key=len)
    consonants = {re.sub("[aeiou]", "", skeleton(word)).replace("z", "s") for word in (one, other)}
    return len(long) >= _LONG_WORD or long.startswith(short) or len(consonants) == 1


def _names(one: Terms, other: Terms) -> Verdict | None:
    if not (one.surnames or other.surnames):
        return None
    found = [
        second.mentions(surname) or any(map(name.shares_surname, second.creators))
        for first, second in ((one, other), (other, one))
        for surname, name in zip(
            first.surnames[: max(1, len(second.surnames))], first.creators, strict=False
        )
    ]
    if all(found):
        return Verdict.AGREES
    is_unnamed = not (one.surnames and other.surnames)
    return Verdict.NEAR if is_unnamed or any(found) else Verdict.CONFLICTS


def dates_differ(one: Terms, other: Terms) -> bool:
    a, b = one.work, other.work
    if one.year != other.year:
        is_mislabelled = one.year in other.printed and other.year in one.printed
        return bool(a.editions or b.editions or not is_mislabelled)
    if one.is_issue and other.day and one.day:
        return one.day != other.day
    if a.file == b.file and one.year_letter and other.year_letter:
        return one.year_letter != other.year_letter
    first, second = (work.date.values[0][1] if work.date and work.year else "" for work in (a, b))
    return not (first.startswith(second) or second.startswith(first))


def _names_other_volume(one: Terms, other: Terms) -> bool:
    """By a numeral in its title, as in "Part II", or by a volume of what the other gives whole.

    Years may go with a subtitle that is left out, and a bare number may be that of a series.
    """
    numerals = [word for word in one.title if len(word) < 4 and _NUMERAL.fullmatch(word)]
    # After the title, a note gives the volume that it cites.
    if not one.in_note and one.next_word.isalpha() and _NUMERAL.fullmatch(one.next_word):
        numerals.append(one.next_word)
    if any(f" {numeral} " not in other.text for numeral in numerals):
        return True
    if one.in_note or other.volume or (one.work.in_journal and other.work.in_journal):
        return False
    return bool(one.stated_volume and one.stated_volume not in other.words)


def _as_books(one: Terms, other: Terms) -> tuple[str, Verdict | None]:
    a, b = one.work, other.work
    if one.volume and other.volume and one.volume != other.volume:
        return "volume", verdict(
            bool(one.stated_volume) and one.stated_volume == other.stated_volume
        )
    is_numbered = one.next_word.isdigit() and other.next_word.isdigit() and one.title == other.title
    numbers = {one.next_word, other.next_word} - {one.year, other.year}
    if is_numbered and len(numbers) == 2 and not (one.in_note or other.in_note):
        return "volume", Verdict.CONFLICTS
    if a.publishers and b.publishers:
        return "imprint", _same_names(one, other, a.publishers, b.publishers)
    return "imprint", _same_names(one, other, a.places, b.places)


def _as_parts(one: Terms, other: Terms) -> tuple[str, Verdict | None]:
    a, b = one.work, other.work
    first, second = page_span(a.pages), page_span(b.pages)
    if one.volume and other.volume and one.volume != other.volume:
        issues = [number_in(work.issue.text) for work in (a, b) if work.issue]
        is_mislabelled = one.volume in issues or other.volume in issues
        return "volume", verdict(bool(is_mislabelled and first and first == second))
    if first and second and not (one.in_note and other.in_note):
        is_cited = _cites(one, first, second) or _cites(other, second, first)
        return "pages", verdict(first[0] == second[0] or is_cited)
    if a.issue and b.issue and number_in(a.issue.text) != number_in(b.issue.text):
        return "number", Verdict.CONFLICTS
    if a.host and b.host:
        return "container", _same_names(one, other, [a.host], [b.host])
    part, rest = (one, other) if a.host else (other, one)
    if part.work.places and not part.work.pages:  # its host may be a series
        return _as_books(one, other)
    is_book = rest.work.publishers or rest.work.places
    return "container", verdict(all(map(rest.mentions, part.host[:3]))) if is_book else None


def _cites(terms: Terms, pages: tuple[int, int], extent: tuple[int, int]) -> bool:
    return terms.in_note and extent[0] <= pages[0] <= extent[1]


def _same_names(one: Terms, other: Terms, a: Iterable[str], b: Iterable[str]) -> Verdict | None:
    """Whether either's names are found in the other, whole or abbreviated."""
    first, second = plain_words(" ".join(a)), plain_words(" ".join(b))
    if not (first and second):
        return None
    if abbreviates(first, second) or abbreviates(second, first):
        return Verdict.AGREES
    for names, rest in ((first, other), (second, one)):
        telling = [word for word in names if not languages.regex("commonplace").match(word)]
        if 2 * sum(map(rest.mentions, telling)) > len(telling):
            return Verdict.AGREES
    return Verdict.CONFLICTS


def abbreviates(short: Sequence[str], long: Sequence[str]) -> bool:
    """As "J. Transp. Hist." and "JTH" do "Journal of Transport History"."""
    for starts in (short, short[0] if len(short) == 1 else short):
        rest = iter(long)
        if 2 * len(starts) >= len(long) and all(
            any(word.startswith(start) for word in rest) for start in starts
        ):
            return True
    return False


def _translators(work: Work) -> list[str]:
    return [name.surname for name in work.names if name.role == "translator"]
