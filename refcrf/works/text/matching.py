"""Chooses the entry for some names and a year, or says why none can be chosen."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from refcrf.core import languages
from refcrf.core.years import Year
from refcrf.works.text.catalogue import Catalogue, Mention
from refcrf.works.text.headings import Heading
from refcrf.works.text.name_forms import ACRONYM, abbreviates
from refcrf.works.text.names import Phrase, Reading
from refcrf.works.text.words import CONJUNCTIONS, PARTICLES, Word

_NEAR_YEARS = 3
_LONG_NAME = 7
_BEFORE_YEAR = re.compile(r"[\s.,:;…'’”»\"*(\[)\]（［〔，、』」》]*")
_NO_NAME = re.compile(
    "in|im|en|em|since|from|until|after|before|during|of|see|cf|fig|figure|table|tab|"
    "version|year|act|law|lei|ley|loi|census|anno|c|ca|copyright|accessed|ibid|idem|id|ebd"
)


def adjacent_citation(
    names: Phrase, year: Year, catalogues: Sequence[Catalogue], in_brackets: bool
) -> Mention | None:
    if not names.words:
        return None
    last = names.words[-1]
    if not names.has_others and not _BEFORE_YEAR.fullmatch(names.text, last.end, names.end):
        return None
    if _is_month(last) and not in_brackets:
        return None
    found = []
    for catalogue in catalogues:
        if citation := listed_citation(names, year, catalogue, in_brackets):
            if citation.is_listed:
                return citation
            found.append(citation)
    if year.is_range or not (in_brackets or names.has_others or found):
        return None
    return found[0] if found else _unlisted(names, year)


def listed_citation(
    names: Phrase, year: Year, catalogue: Catalogue, in_brackets: bool
) -> Mention | None:
    def cited(readings: Sequence[Reading], problem: str = "") -> Mention:
        entries = list(dict.fromkeys(reading.entry for reading in readings))
        start = names.words[_with_particles(names, readings[0].first)].start
        return Mention(start, year.end, entries, problem or "ambiguous" * (len(entries) > 1))

    def of_year(name: str) -> Iterator[tuple[Heading, float]]:
        for value in year.values:
            yield from catalogue.named(name, value, names.endings)

    readings = names.readings(of_year)
    if not readings and in_brackets:
        readings = list(_bodies(names, year, catalogue))
    if not in_brackets:
        readings = [r for r in readings if r.rank < ACRONYM and _is_named_plainly(names, r)]
    if readings and not _has_unknown_partner(names, readings[0].first):
        if fitting := [r for r in readings if _year_misfit(r.entry, year) is not None]:
            best = _best(fitting, year, names)
            return cited(best, "slip" * (best[0].is_misspelt and len({r.entry for r in best}) == 1))
        return cited(readings, "year")
    first = _first_name_word(names)
    if first is None:
        return None
    starts = range(first, min(first + 3, len(names.words)))
    starts = range(first, first + 1) if readings else starts
    for start in starts:
        misspelt = [*names.readings_at(start, partial(catalogue.nearly_named, year=year.values[0]))]
        misspelt = [reading for reading in misspelt if not reading.misfits[0]] or misspelt
        if misspelt:
            return cited(misspelt, "slip" if _is_sure(misspelt, names, year) else "spelling")
        look_up = partial(catalogue.named, endings=names.endings)
        others = [r for r in names.readings_at(start, look_up) if not r.misfits[0]]
        if near := [r for r in others if any(_is_near(v, year) for v, _ in r.entry.years)]:
            return cited(near, "year")
    return None


def _is_sure(misspelt: Sequence[Reading], names: Phrase, year: Year) -> bool:
    """Whether a co-author, or "et al." after a long name, vouches for one entry."""
    reading = misspelt[0]
    if any(other.entry is not reading.entry for other in misspelt) or any(reading.misfits[:2]):
        return False
    is_long = sum(len(word.key) for word in names.words[reading.first :]) >= _LONG_NAME
    is_vouched = is_long if names.has_others else len(reading.entry.names) > 1
    return is_vouched and not reading.is_misspelt and _year_misfit(reading.entry, year) is not None


def _is_named_plainly(names: Phrase, reading: Reading) -> bool:
    """Outside brackets, "the census 2011" and "Kuhn in 1962" cite nothing."""
    return names.words[-1].is_capitalised and (reading.rank < 1 or reading.entry.is_personal)


def _year_misfit(entry: Heading, year: Year) -> tuple[bool, bool] | None:
    """In the letter, and in the kind of year. None if the letters contradict each other."""
    misfits = [
        (letter != year.letter and bool(year.letter), not is_main)
        for (value, letter), is_main in entry.years.items()
        if value in year.values and (letter == year.letter or not (letter and year.letter))
    ]
    return min(misfits, default=None)


def _best(readings: Sequence[Reading], year: Year, names: Phrase) -> list[Reading]:
    # In a Russian sentence, "Иванова" is the woman's name and a case of the man's.
    is_declined = bool(re.search(r"[а-я]а\s*[(\[]$", names.text[max(names.end - 5, 0) : names.end]))

    def misfit(reading: Reading) -> tuple[object, ...]:
        rank = int(reading.rank) if is_declined else reading.rank
        misfits = reading.misfits[:-1] if is_declined else reading.misfits
        return reading.is_misspelt, _year_misfit(reading.entry, year), rank, misfits

    least = misfit(min(readings, key=misfit))
    return [reading for reading in readings if misfit(reading) == least]


def _is_near(listed: str, year: Year) -> bool:
    cited = year.values[0]
    if not (cited.isdigit() and listed.isdigit()):
        return listed != cited
    wrong_digits = sum(a != b for a, b in zip(cited, listed, strict=False))
    is_swapped = wrong_digits == 2 and sorted(cited) == sorted(listed)
    return abs(int(cited) - int(listed)) <= _NEAR_YEARS or is_swapped


def _bodies(names: Phrase, year: Year, catalogue: Catalogue) -> Iterator[Reading]:
    """An acronym that is not just initials, or that stands later in the entry."""
    last = names.words[-1]
    if last.is_capitalised and len(last.key) > 2 and not names.has_others:
        for entry in catalogue.bodies.get(year.values[0], ()):
            is_mentioned = last.text.isupper() and last.key in entry.keys
            if is_mentioned or abbreviates(last.key, entry.opening):
                yield Reading(entry, len(names.words) - 1, ACRONYM, (), False)


def _with_particles(names: Phrase, first: int) -> int:
    """ "de" is as often a preposition, so it counts with a capital or first in its bracket."""
    start = first
    while (
        start
        and names.words[start - 1].key in PARTICLES
        and not names.gap_before(start).strip(" '’-")
    ):
        start -= 1
        word = names.words[start]
        if word.is_capitalised or word.key in ("van", "von") or names.text[word.start - 1] in "(;":
            first = start
    return first


def _has_unknown_partner(names: Phrase, first: int) -> bool:
    """ "Jones & Smith 2004" is not Smith's work of 2004."""
    first = _with_particles(names, first)
    if first < 2 or names.gap_before(first).strip() or names.gap_before(first - 1).strip():
        return False
    partner, conjunction = names.words[first - 2 : first]
    return conjunction.key in CONJUNCTIONS - {"in", "a", "en", "with"} and may_be_name(partner)


def _is_month(word: Word) -> bool:
    return languages.fold(word.text) in languages.folded("month", "season")


def may_be_name(word: Word) -> bool:
    is_word = word.is_capitalised and not word.is_unspaced and not word.is_initial
    return is_word and not _NO_NAME.fullmatch(word.key) and not _is_month(word)


def _first_name_word(names: Phrase) -> int | None:
    """Where the run of capitalised words at the end of the phrase starts."""
    first = None
    for at in reversed(range(len(names.words))):
        word, gap = names.words[at], names.gap_before(at)
        if may_be_name(word) or (
            word.is_unspaced
            and re.search(
                r"[(（;；][^)）(（]{0,8}$", names.text[max(word.start - 9, 0) : word.start]
            )
        ):
            first = at
        elif not (word.is_initial or gap in ("'", "’")) and (
            first is None or word.key not in (CONJUNCTIONS | PARTICLES) - {"in", "a", "en"}
        ):
            break
        if re.search(
            r"[(\[:（]|\w\w\.", names.text[max(word.start - len(gap) - 2, 0) : word.start]
        ):
            break
    return first


def _unlisted(names: Phrase, year: Year) -> Mention | None:
    first = _first_name_word(names)
    return None if first is None else Mention(names.words[first].start, year.end, (), "unlisted")
