"""The evidence on whether names and a year, such as "Berg & Lund (2004a)", mean a work.

Where the names start is not known: each candidate takes the start that suits it best.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from refcrf.core.citation import Candidate, Decision, Evidence, Verdict
from refcrf.core.name import Name, is_inflected, same_name_word
from refcrf.core.spelling import key, skeleton
from refcrf.core.work import Work
from refcrf.core.years import FORTHCOMING, UNDATED, Year
from refcrf.works.resolver.before_year import Names
from refcrf.works.resolver.decision import Weights, decide, log_odds, verdict, weighed
from refcrf.works.resolver.filing import Filing, FilingIndex
from refcrf.works.resolver.terms import slight_words
from refcrf.works.resolver.words import Word, is_between_names, is_slight, name_words

WEIGHTS: Weights = {
    "name": (5, 3.6, 0),
    "long name": (2.3, 0, 0),
    "acronym": (3.8, 2.4, 0),
    "spelling": (0, 0.3, 0),
    "forename": (2.3, 0, -2),
    "number of authors": (1, 0, -2),
    "et al.": (1.5, 0, -2),
    "co-author": (2.5, 0.5, -14),
    "year": (4, 1.8, -14),
    "day": (2.5, 0, -18),
    "letter of the year": (1, -1.5, 0),
}
"""No agreement of the names outweighs another date or an unknown co-author."""
_FOR_A_LETTER_OF_ENDING = -0.6
_NEAR_YEARS = 3
_MOST_OF_A_NAME = 60
_ONLY_WORK = Evidence("the only entry of that name", Verdict.AGREES, 2)
_FAULTS = {"year": "year", "day": "year", "co-author": "spelling"}


class Reading(NamedTuple):
    first: int
    """The word at which the names start."""
    evidence: list[Evidence]


def resolve_dated(
    names: Names, year: Year, index: FilingIndex, context: Mapping[Work, Evidence]
) -> tuple[Decision, int]:
    """With the word at which the names start, if there is a candidate."""
    dates = (*year.values, UNDATED) if _has_no_year(year) else year.values
    readings = _readings(names, year, index.candidates(names.words, dates))
    if not any(_is_named(reading.evidence) for reading in readings.values()):
        others = _of_other_years(names, year, index)
        readings |= _readings(names, year, others)
        if len(others) == 1 and names.in_brackets and _is_only_undated(others[0], names, index):
            return _without_year(readings[others[0].work], others[0].work)
    for work in context.keys() & readings.keys():
        readings[work].evidence.append(context[work])
    decision = decide({work: reading.evidence for work, reading in readings.items()})
    if decision.work:
        is_misspelt = any(item.field == "spelling" for item in decision.candidates[0].evidence)
        decision = decision._replace(problem="spelling" * is_misspelt)
    elif decision.problem != "ambiguous" or len(decision.candidates) == 1:
        decision = _near_miss(readings)
    return decision, readings[decision.candidates[0].work].first if decision.candidates else 0


def _is_only_undated(filing: Filing, names: Names, index: FilingIndex) -> bool:
    return filing.years.get((UNDATED, ""), False) and bool(_only_work(names, index))


def _without_year(reading: Reading, work: Work) -> tuple[Decision, int]:
    """An author's only entry, which gives no year, as that of a website or a database may."""
    evidence = [item for item in reading.evidence if item.field != "year"]
    decision = decide({work: [*evidence, _ONLY_WORK]})
    return decision._replace(problem="year"), reading.first


def _has_no_year(cited: Year) -> bool:
    """Whether its entry may be undated: that of a whole newspaper, or of a work to come."""
    return bool(cited.day) or FORTHCOMING in cited.values


def _is_named(evidence: Sequence[Evidence]) -> bool:
    """The names fit, whatever the date."""
    return sum(item.weight for item in evidence if item.field not in ("year", "day")) > 3


def _near_miss(readings: Mapping[Work, Reading]) -> Decision:
    """The works that would be linked but for one fault."""
    found = []
    for work, (_, evidence) in readings.items():
        faults = [
            _FAULTS.get(item.field, item.field)
            for item in evidence
            if item.field == "spelling" or (item.field in _FAULTS and item.weight < 0)
        ]
        if len(faults) < 2:
            found.append((log_odds(evidence), [*faults, "year"][0], Candidate(work, 0, evidence)))
    found.sort(key=lambda miss: -miss[0])
    best = [candidate for odds, _, candidate in found if odds > found[0][0] - 2]
    return Decision(None, 0, best[:3], found[0][1] if found else "unlisted")


def _of_other_years(names: Names, year: Year, index: FilingIndex) -> list[Filing]:
    """Those whose year may have been mistyped, or else an author's only work."""
    near = (
        filing
        for filing in _with_a_name(names, index)
        if any(_is_near(listed, year.values[0]) for listed, _ in filing.years)
    )
    return [filing for filing in near if any(_starts(names, filing))] or _only_work(names, index)


def _only_work(names: Names, index: FilingIndex) -> list[Filing]:
    found = list(islice((f for f in _with_a_name(names, index) if any(_starts(names, f))), 2))
    return found * (len(found) == 1)


def _with_a_name(names: Names, index: FilingIndex) -> Iterable[Filing]:
    named = (index.named(word) for word in names.words if word.is_capitalised)
    return dict.fromkeys(f for group in named if len(group) <= _MOST_OF_A_NAME for f in group)


def _is_near(listed: str, cited: str) -> bool:
    if not (cited.isdigit() and listed.isdigit()):
        return True
    wrong = sum(a != b for a, b in zip(cited, listed, strict=False))
    is_swapped = wrong == 2 and sorted(cited) == sorted(listed)
    return wrong < 2 or is_swapped or abs(int(cited) - int(listed)) <= _NEAR_YEARS


def _readings(names: Names, year: Year, filings: Iterable[Filing]) -> dict[Work, Reading]:
    found = {}
    for filing in filings:
        if starts := list(_starts(names, filing)):
            first, evidence = max(starts, key=lambda reading: log_odds(reading.evidence))
            found[filing.work] = Reading(first, evidence + weighed(_year(year, filing), WEIGHTS))
    return found


def _year(year: Year, filing: Filing) -> Iterator[tuple[str, Verdict]]:
    fitting = [
        (letter == year.letter, is_main)
        for (value, letter), is_main in filing.years.items()
        if value in year.values and (letter == year.letter or not (letter and year.letter))
    ]
    if year.day and filing.days:
        yield "day", verdict(year.day in filing.days)
    if _has_no_year(year) and not fitting and (UNDATED, "") in filing.years:
        yield "year", Verdict.NEAR
        return
    # A letter or a speech has a day. A book of that year is another work.
    if not fitting or (year.day and filing.is_personal and not filing.days):
        yield "year", Verdict.CONFLICTS
        return
    has_letter, is_main = max(fitting)
    yield "year", Verdict.AGREES if is_main else Verdict.NEAR
    if year.letter or not has_letter:
        yield "letter of the year", Verdict.AGREES if has_letter else Verdict.NEAR


def _starts(names: Names, filing: Filing) -> Iterator[Reading]:
    """Each word from which the rest reads as this work's names."""
    for first in names.starts:
        for heading, is_first in filing.headings.items():
            after, evidence = _first_name(names, first, heading, filing)
            if evidence and not is_first:
                evidence = [item._replace(weight=item.weight - 1.2) for item in evidence]
            if evidence and heading.role != "author" and not is_first:
                yield from [Reading(first, evidence)] * (after == len(names.words))
            elif evidence and (further := _further(names, first, after, filing)) is not None:
                yield Reading(first, evidence + further)


def _first_name(
    names: Names, first: int, heading: Name, filing: Filing
) -> tuple[int, list[Evidence]]:
    """Where it ends, and how well it is the `heading`."""
    listed, opening = name_words(heading.surname), names.words[first]
    spelt = "".join(word.key for word in listed)
    if (
        is_slight(opening)
        and not key(heading.surname).startswith(opening.key + listed[0].key[:1])
        and opening.key != spelt
    ):
        return first, []
    for after in reversed(names.ends(first)):
        cited = name_words(names.text[opening.start : names.words[after - 1].end])
        said = "".join(word.key for word in cited)
        if said in (spelt, heading.particle.replace(" ", "").lower() + spelt):
            is_long = Verdict.AGREES if len(cited) > 1 else None
            return after, weighed([("name", Verdict.AGREES), ("long name", is_long)], WEIGHTS)
        if not (opening.is_capitalised or cited[0].is_capitalised):
            continue
        if found := _variant(names, cited, listed, heading, filing):
            return after, found
    return first, []


def _variant(
    names: Names, cited: Sequence[Word], listed: Sequence[Word], heading: Name, filing: Filing
) -> list[Evidence]:
    """A part of the name, or an inflected, abbreviated or misspelt form of it."""
    said = cited[0]
    if not filing.is_personal and names.in_brackets and not names.has_others:
        if _abbreviates(cited, listed) or _abbreviates(listed, cited):
            return weighed([("acronym", Verdict.AGREES)], WEIGHTS)
        is_acronym = len(cited) == 1 and len(said.key) > 2 and said.text.isupper()
        if is_acronym and said.key != listed[0].key and re.search(rf"\b{said.text}\b", filing.text):
            return weighed([("acronym", Verdict.NEAR)], WEIGHTS)
    is_last = len(cited) == 1 and 1 < len(listed) <= 3 and not (heading.is_body or said.is_unspaced)
    for part in (listed[: len(cited)], *[listed[-1:]] * is_last):
        if len(part) < len(cited):
            continue
        is_whole = len(part) == len(listed)
        if not (is_whole or names.in_brackets or filing.is_personal):
            continue  # "the Census 2011" cites nothing
        found = weighed([("name", Verdict.AGREES if is_whole else Verdict.NEAR)], WEIGHTS)
        pairs = [(a, b) for a, b in zip(cited, part, strict=True) if not _is_same(a, b)]
        if not pairs:
            return found
        if all(is_inflected(a.key, b.key, names.endings) for a, b in pairs):
            # "Novákové" is Nováková before it is Novák.
            ending = min(3, max(1, len(pairs[0][0].key) - len(pairs[0][1].key)))
            return [*found, Evidence("ending", Verdict.NEAR, _FOR_A_LETTER_OF_ENDING * ending)]
        # After a first surname that agrees, the slip may be in the first letters too.
        is_second = len(pairs) == 1 and pairs[0][0] is not said
        if all(
            same_name_word(a.key, b.key) or (is_second and same_name_word(a.key[::-1], b.key[::-1]))
            for a, b in pairs
        ):
            is_vouched = Verdict.AGREES if len(pairs) < len(cited) else None
            return weighed([("spelling", Verdict.NEAR), ("long name", is_vouched)], WEIGHTS)
    return []


def _is_same(one: Word, other: Word) -> bool:
    """Or but for a transliteration, as in Müller and Mueller."""
    is_plain = one.text.isascii() and other.text.isascii()
    return one.key == other.key or (not is_plain and skeleton(one.key) == skeleton(other.key))


def _abbreviates(short: Sequence[Word], name: Sequence[Word]) -> bool:
    """Whether it is made of the beginnings of the name's words, as WHO and Embrapa are."""
    acronym, reached = short[0].key, {0}
    if len(short) > 1 or len(name) < 2 or name[0].key.startswith(acronym):
        return False
    longest = 4 if len(acronym) > 3 else int(short[0].text.isupper())
    for word in name:
        steps = [word.key[:size] for size in range(1, longest + 1)]
        taken = {at + len(step) for at in reached for step in steps if acronym.startswith(step, at)}
        reached = taken if word is name[0] else reached | taken
    return len(acronym) in reached


def _further(names: Names, first: int, after: int, filing: Filing) -> list[Evidence] | None:
    """Of the other words. None if they are no names, nor words of the entry."""
    verdicts: list[tuple[str, Verdict]] = []
    given, *persons = names.persons(after)
    forenames = [word.text for word in given if word.is_initial] + names.forename_before(first)
    if persons and filing.is_personal and _is_forename(persons[0], filing.names[0]):
        forenames += [word.text for word in persons.pop(0)]  # Kuhn, Thomas
    persons = [kept for person in persons if (kept := [w for w in person if not w.is_initial])]
    if not all(_is_in(word, names, filing) for word in given if not word.is_initial):
        return None
    for at, person in enumerate(persons, 1):
        if not (
            person[-1].is_capitalised
            or person[-1].text.isdigit()
            or names.words[first].text.islower()
        ):
            return None
        verdicts += _co_author(person, at, names, filing)
    if names.follows_partner(first):
        verdicts.append(("co-author", Verdict.CONFLICTS))
    if filing.is_personal:
        listed, cited = len(filing.names) + 2 * filing.has_others, 1 + len(persons)
        if names.has_others:
            verdicts.append(("et al.", verdict(listed > max(cited, 2))))
        else:
            verdicts.append(("number of authors", verdict(listed == cited)))
        if forenames:
            used = Name.person(
                "", re.split(r"[ .]|(?<=^[A-Z])(?=[A-Z]+$)", filing.names[0].forenames)[0]
            )
            is_same = not Name.person("", " ".join(forenames)).differs_in_forenames(used)
            if is_same or len(forenames[0]) == 1:
                verdicts.append(("forename", verdict(is_same)))
    worst = dict(sorted(verdicts, key=lambda item: list(Verdict).index(item[1])))
    return weighed(worst.items(), WEIGHTS)


def _is_forename(person: Sequence[Word], name: Name) -> bool:
    forenames = {word.key for word in name_words(name.forenames)}
    return all(word.is_initial or word.key in forenames for word in person)


def _co_author(
    person: Sequence[Word], at: int, names: Names, filing: Filing
) -> Iterator[tuple[str, Verdict]]:
    unknown = [word for word in person if not _is_in(word, names, filing)]
    cited = Name.person(" ".join(word.text for word in person))
    is_in_place = any(cited.shares_surname(name) for name in filing.names[at : at + 1])
    if any(same_name_word(word.key, listed) for word in unknown for listed in filing.terms.words):
        yield from (("co-author", Verdict.NEAR), ("spelling", Verdict.NEAR))
    elif unknown and (person[-1] in unknown or len(unknown) > 2):  # more than forenames
        yield "co-author", Verdict.CONFLICTS
    else:
        yield (
            "co-author",
            Verdict.AGREES if is_in_place or at >= len(filing.names) else Verdict.NEAR,
        )


def _is_in(word: Word, names: Names, filing: Filing) -> bool:
    terms = filing.terms
    is_filler = is_between_names(word) or word.key in slight_words() or word.text.isdigit()
    if is_filler or (word.key if word.is_unspaced else f" {word.key} ") in terms.text:
        return True
    if any(_abbreviates([word], name_words(name.surname)) for name in filing.headings):
        return True
    return any(is_inflected(word.key, listed, names.endings) for listed in terms.words)
