"""The evidence on whether a short form, such as "Kuhn, Structure, 50", means a work."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from refcrf.core import languages
from refcrf.core.citation import Evidence, Verdict
from refcrf.core.name import Name, same_name_word
from refcrf.core.spelling import key, keys, skeleton
from refcrf.core.text import is_unspaced
from refcrf.core.work import Work
from refcrf.core.years import PRINTED, YEAR, years
from refcrf.works.resolver.clues import Clues, Phrase
from refcrf.works.resolver.decision import COLUMNS, Weights, verdict, weighed
from refcrf.works.resolver.full import is_variant
from refcrf.works.resolver.terms import Terms, numeral, slight_words
from refcrf.works.resolver.words import Word, is_between_names, keys_of, uninflected

WEIGHTS: Weights = {
    "siglum": (8, 0, 0),
    "acronym": (5, 3.9, 0),
    "name": (4.3, 3, -8),
    "spelling": (0, 0, -2),
    "editor": (2.2, 0, 0),
    "forename": (0.3, -1.3, -5),
    "co-authors": (1.5, 0, -1.5),
    "co-author": (0, 0, -4),
    "title": (5, 3, -8),
    "title word": (2.2, 0, 0),
    "whole title": (1.7, 0, 0),
    "other words": (0, 0, -2.5),
    "shelfmark": (4, 0, -6),
    "number": (1, 0, -12),
    "rest of the title": (0, 0, -9),
    "year": (2, 0, -7),
    "volume": (3.5, -1, -4),
    "pages": (1, 0, -0.5),
    "kind of work": (0.5, 0, -3),
    "form": (1.5, 0, 0),
}

Verdicts = list[tuple[str, Verdict | None]]
_NUMBERED = re.compile(r"(?<=[^\W\d]|\.) ([^\W\d]{2,4})\.\s?(\d+)")
"""As in "General Comment No. 14", where the number belongs to the title."""
_YEAR_OF_TITLE = re.compile(rf"[^\W\d] \(?({PRINTED})\b([-–—]{PRINTED})?")
_FILE_NUMBER = re.compile(r"(?<![\w./])(\d+)/(\d+)(?!\d|/\d)")
_REPORTER = re.compile(r", (\d+) ((?:[A-Z]\w*\.)+)")
_PASSAGE = re.compile(r",? \d+\.\d")
_VOLUME = re.compile(r"(?:[A-Z] )?[IVXL]+\b")
"""That of an edition, which the model may take for a shelfmark."""
_LONGEST_NAME = 5
_SHORT_TITLE = 3
_TELLING_WORD = 6
_LONGEST_SEQUEL = 40


def short_evidence(clues: Clues, terms: Terms) -> list[Evidence]:
    """That of the reading which fits the work best, since a word may be a name or a title."""
    best = max(_readings(clues, terms), key=_weight, default=[])
    return weighed([*best, *_numbers(clues, terms)], WEIGHTS)


def _weight(verdicts: Verdicts) -> float:
    return sum([WEIGHTS[field][COLUMNS[given]] for field, given in verdicts if given])


def labelled_evidence(cited: Terms, terms: Terms) -> list[Evidence]:
    """For a reference long enough for its labels to count, whose opening may fit by chance."""
    said = cited.work
    title = [word for word in cited.main_title if len(word) > 3 and word.isalpha()]
    strange = sum(f" {word[:5]}" not in terms.text for word in title)
    allowed = 0 if said.type in ("statute", "case") else max(1, len(title) / 3)
    # Two articles in print may share their words, but not in another order.
    is_printed = said.host and said.date and terms.work.host and terms.work.date
    is_reworded = bool(is_printed and title) and title[0] not in terms.title[:3]
    is_other = (strange > allowed or is_reworded) and bool(terms.title)
    return weighed([("rest of the title", Verdict.CONFLICTS if is_other else None)], WEIGHTS)


def _readings(clues: Clues, terms: Terms) -> Iterator[Verdicts]:
    if not (phrases := clues.phrases):
        return
    if _is_siglum(clues, terms):
        yield [("siglum", Verdict.AGREES)]
    elif acronym := _acronym(clues, terms):
        yield [("acronym", acronym)]
    named, rest = _names(clues, terms)
    if named:
        yield named + _title(clues, rest, terms, is_named=True)
    if named and len(rest) > 1 and not rest[0].is_title and len(_telling(rest[0])) > 1:
        yield named + _title(clues, rest[:1], terms, is_named=True)  # a chapter of it may follow
    yield _title(clues, phrases, terms, is_named=False) + _other_words(clues, terms)
    if len(phrases) > 1 and not named and _opens_text(clues, terms):
        yield [("name", Verdict.NEAR), ("title", Verdict.AGREES)]
    # Names that the work lacks, before its title.
    at = next((at for at, phrase in enumerate(phrases) if phrase.is_title), 1)
    is_nameless = not (terms.creators or terms.is_issue)
    if is_nameless and 0 < at < len(phrases) and len(phrases[0].words) <= _LONGEST_NAME:
        # Many authors have written a "Chronicle", so one word does not tell this one.
        is_vague = len(_telling(phrases[at])) == 1 < len(terms.main_title)
        is_vague &= clues.text[phrases[at - 1].words[-1].end :].lstrip(".")[:1] in ",:"
        if not is_vague or clues.is_earlier or terms.mentions(phrases[0].words[-1].key):
            yield _title(clues, phrases[at:], terms, is_named=False)


def _opens_text(clues: Clues, terms: Terms) -> bool:
    """Its name and title, in a work whose fields are mislabelled."""
    given = [word.key for phrase in clues.phrases[:2] for word in _telling(phrase)]
    opening = "".join(word for word in terms.words[: len(given) + 3] if len(word) > 1)
    if any(phrase.is_title for phrase in clues.phrases[2:]) and not clues.phrases[1].is_title:
        return False
    return len(given) > 1 and opening.startswith("".join(given))


def _is_siglum(clues: Clues, terms: Terms) -> bool:
    first = clues.phrases[0].words[0]
    for siglum in terms.work.sigla:
        wanted = "".join(keys(siglum))
        given = "".join(keys(clues.text[first.start : first.start + len(siglum) + 8]))
        ends = {len("".join(keys(clues.text[first.start : word.end]))) for word in clues.words[:9]}
        is_whole = given.startswith(wanted) and (len(wanted) in ends or wanted[-1:].isdigit())
        # "ARS" is not "Ars".
        is_in_case = not siglum.isupper() or first.text[:2] == siglum[:2].rstrip(". ")
        if given == wanted or (is_whole and is_in_case):
            return True
    return False


def _acronym(clues: Clues, terms: Terms) -> Verdict | None:
    """Of the title, though nobody has declared it. Two letters may fit by chance."""
    phrase, first = clues.phrases[0], clues.phrases[0].words[0]
    is_alone = phrase.is_title or not any(map(_telling, clues.phrases[1:]))
    is_acronym = sum(map(str.isupper, first.text)) > 1 and len(_telling(phrase)) == 1
    if not (is_acronym and is_alone and first.key in terms.acronyms):
        return None
    return Verdict.AGREES if len(first.key) > 2 else Verdict.NEAR


def _names(clues: Clues, terms: Terms) -> tuple[Verdicts, list[Phrase]]:
    """What the opening words say if they are the work's names, and the phrases that are left."""
    found: list[Name] = []
    given: list[str] = []
    left = list(clues.phrases)
    for at, phrase in enumerate(clues.phrases):
        if found and phrase.is_title and not clues.phrases[at - 1].is_title:
            break
        taken = _take_names(phrase.words, clues.text, terms, found, given)
        rest = phrase.words[taken:]
        left = [phrase._replace(words=rest)] * bool(rest) + clues.phrases[at + 1 :]
        if rest:
            break
    if not found:
        return [], left
    creators = terms.creators
    is_first = found[0] in creators[:1] or not creators
    verdicts: Verdicts = [("name", Verdict.AGREES if is_first else Verdict.NEAR)]
    if found[0] not in terms.citable_names:
        return [("editor", Verdict.AGREES)], left
    # Müller is seldom Müller-Thurgau.
    parts = keys(found[0].surname.rpartition(" ")[2]) if "-" in found[0].surname else []
    is_half = not all(any(same_name_word(w.key, part) for w in clues.words) for part in parts)
    if is_half or not any(_is_spelt_as(word, found[0]) for word in clues.words):
        verdicts.append(("spelling", Verdict.CONFLICTS))
    if given and found[0].forenames:
        cited = Name.person(found[0].surname, " ".join(given))
        verdicts.append(("forename", verdict(cited.agrees_with(found[0]))))
    elif unknown := [word for word in given if len(word) > 2 and key(word) not in terms.words]:
        verdicts.append(("forename", Verdict.CONFLICTS if unknown[0].isupper() else Verdict.NEAR))
    if len(creators) == 1 and left and _is_other_author(left[0], terms):
        verdicts.append(("co-author", Verdict.CONFLICTS))
    is_several = clues.has_others or sum(name in terms.citable_names for name in found) > 1
    if is_several or len(creators) > 1:
        verdicts.append(("co-authors", verdict(is_several == (len(terms.citable_names) > 1))))
    return verdicts, left


def _is_other_author(rest: Phrase, terms: Terms) -> bool:
    """As "and B. Lee" is after the name of a work's only author."""
    first, *name = rest.words
    is_name = all(word.is_capitalised or is_between_names(word) for word in name)
    is_joined = not rest.is_title and first.key in keys_of("conjunction", ambiguous=True)
    return bool(is_joined and name and is_name) and not terms.mentions(name[-1].key)


def _take_names(
    words: Sequence[Word], text: str, terms: Terms, found: list[Name], given: list[str]
) -> int:
    """Adds to the names that are `found`, and the forenames `given` before the first of them.

    Returns how many of the words that accounts for.
    """
    taken, pending = 0, list[str]()
    for at, word in enumerate(words):
        named = [name for name in terms.all_names if _is_surname(word.key, name)]
        if named and (word.is_capitalised or found or not is_between_names(word)):
            if not found:
                given += pending
            if not any(name in found for name in named) or at > taken:
                found += [name for name in named if name not in found][:1]
            taken, pending = at + 1, []
        elif word.is_initial and text[word.end : word.end + 1] in ".,-":
            pending.append(word.text)
        elif text[word.end : word.end + 1] in ("'", "’") and len(word.text) == 1:
            continue  # O'Brien
        elif not (is_between_names(word) or (len(word.text) == 1 and word.text.islower())):
            is_listed = any(word.key in keys(name.forenames) for name in terms.all_names)
            if not (word.is_capitalised and (is_listed or (not found and at < 2))):
                return taken
            pending.append(word.text)
    # "Kuhn, Thomas" and "Kuhn T." end in forenames, and "Kuhn u. Lee" has a stop after its "and".
    return len(words) if found else taken


@lru_cache(maxsize=1 << 14)
def _is_surname(word: str, name: Name) -> bool:
    if is_unspaced(word[:1]):
        return word in "".join(name.surname_keys)
    forms = *name.surname_keys, *keys(name.other_script)
    is_alike = any(same_name_word(word, form) for form in forms)
    return len(word) > 1 and (is_alike or uninflected(word) in forms)


def _is_spelt_as(word: Word, name: Name) -> bool:
    """But for an ending or the transliteration. Wilkes may be a slip for Wilken, or another man."""
    return word.is_unspaced or any(
        word.key.startswith(form) or (len(form) > 3 and skeleton(word.key) == skeleton(form))
        for form in (*name.surname_keys, *keys(name.other_script))
    )


def _telling(phrase: Phrase) -> list[Word]:
    """Without articles, lone letters and the numerals of volumes."""
    return [word for word in phrase.words if _tells(word.text)]


@lru_cache(maxsize=1 << 14)
def _tells(word: str) -> bool:
    is_word = (len(key(word)) > 1 or is_unspaced(word[0])) and key(word) not in slight_words()
    return is_word and not (word.isupper() and numeral(key(word)))


def _title(clues: Clues, phrases: Sequence[Phrase], terms: Terms, *, is_named: bool) -> Verdicts:
    phrases = [phrase for phrase in phrases if _telling(phrase)]
    if not phrases:
        return []
    # A co-author whom the work lacks may stand before the title.
    phrase = next((p for p in phrases[:3] if p.is_title and is_named), phrases[0])
    words = _telling(phrase)
    is_abbreviation = is_named and any(map(str.isupper, words[0].text[1:]))  # "Kant, KrV"
    if is_abbreviation and words[0].key in (*terms.acronyms, *map(key, terms.work.sigla)):
        return [("title", Verdict.AGREES)]
    titles = terms.sources_of_short_title[: 3 if is_named or not terms.citable_names else 2]
    places = [_places(words, clues.text, title) for title in titles]
    opens = any(found[0] == 0 and None not in found for found in places)
    if opens and (is_named or phrase.is_title or len(words) > 1 or terms.work.type == "case"):
        # More of the title may follow a comma, or stand outside the italics.
        further = _places([word for p in phrases for word in _telling(p)], clues.text, titles[0])
        count = sum(place is not None for place in further)
        is_whole = count == len(titles[0]) or count == len(terms.main_title) == len(further)
        return [("title", Verdict.AGREES), ("whole title", Verdict.AGREES if is_whole else None)]
    # "Tacitus 3.55" names an author, and not a book about him.
    if len(words) == 1 and terms.creators and not (is_named or phrase.is_title):
        following = [p.words[0] for p in phrases[1:2] if p.words[0].is_capitalised]
        is_passage = _PASSAGE.match(clues.text, words[0].end)
        if (
            clues.marks_titles
            or is_passage
            or any(word.key not in terms.words for word in following)
        ):
            return [("title", Verdict.CONFLICTS)]
    count = sum(place is not None for place in places[2 if is_named else 0])
    is_longer = count == len(titles[0]) > (not is_named) and places[0][0] == 0
    # The council of one county is not that of the next.
    strange = (w for w in words[1:] if w.is_capitalised and not terms.mentions(w.key))
    if count >= 0.75 * len(words) and count > 2 and (is_named or is_longer or not any(strange)):
        return [("title", Verdict.AGREES if count == len(words) or is_longer else Verdict.NEAR)]
    opens = opens and len(words[0].key) >= _TELLING_WORD
    is_telling = is_named or count > 1 or (phrase.is_title and len(titles[0]) <= _SHORT_TITLE)
    if opens or is_longer or (count == len(words) and is_telling):
        return [("title", Verdict.NEAR)]
    if count == len(words) and phrase.is_title and not terms.work.is_part:
        return [("title word", Verdict.AGREES)]
    # After a name, words in lower case are more likely prose than a title.
    is_prose = is_named and not phrase.is_title and not phrase.words[0].is_capitalised
    is_prose &= len(words) < _SHORT_TITLE or clues.text[: phrase.words[0].start][-2:] != ", "
    return [("title", None if is_prose and clues.is_earlier else Verdict.CONFLICTS)]


def _other_words(clues: Clues, terms: Terms) -> Verdicts:
    """Prose that happens to open with the first word of a title."""
    if clues.phrases[0].is_title:
        return []
    if any(phrase.is_title and phrase.words[0].key not in terms.words for phrase in clues.phrases):
        return [("other words", Verdict.CONFLICTS)]
    said = keys(clues.text[clues.start : clues.end + _LONGEST_SEQUEL * (not clues.is_located)])
    others = [word for word in said if word.isalpha() and len(word) > 3 and word not in terms.text]
    return [("other words", Verdict.CONFLICTS if len(others) > 2 else None)]


def _places(words: Sequence[Word], text: str, title: Sequence[str]) -> list[int | None]:
    """Where each word stands in the title, if it does so after the one before it."""
    if not title:
        return [None] * len(words)
    places: list[int | None] = []
    start = 0
    for word in words:
        given, opening = word.key, word.key[:2]
        is_cut = text[word.end : word.end + 1] == "." and len(given) > 2
        for at, listed in enumerate(title[start:], start):
            if listed[:2] == opening and (
                given == listed
                or (is_cut and listed.startswith(given))
                or is_variant(given, listed)
            ):
                places.append(at)
                start = at + 1
                break
        else:
            initials = (listed[0] for listed in title[start:])
            is_acronym = start and word.text.isupper() and "".join(initials).startswith(given)
            is_inside = not given.isascii() and word.is_unspaced and given in "".join(title)
            places.append(start if is_inside or is_acronym else None)
    return places


def shelf_numbers(work: Work) -> set[str]:
    """Those that tell a paper from its neighbours. A leaf, a page or a "no." is none of them."""
    if work.type != "manuscript" or (_VOLUME.match(work.shelfmark) and not work.repository):
        return set()
    leaf = languages.pattern("page", "unit", "issue")
    found = re.search(rf"\d[^,;]*(?:, (?!{leaf})[A-Z][^,;]*)*", work.shelfmark)
    return set(re.findall(r"\d+", found[0])[:3]) if found else set()


def _same_numbers(clues: Clues, terms: Terms) -> Iterator[bool]:
    """For each kind of number that is part of a work's name, if both have one."""
    text, start, work = clues.text, clues.start, terms.work
    if named := _named_number(text[start : clues.end + 8]):
        theirs = re.search(rf"(?i)(?<!,) {named[1]}\.\s?(\d+)", terms.printed)
        if theirs:
            yield theirs[1] == named[2]
    if clues.phrases and _YEAR_OF_TITLE.search(work.title):
        dated = _YEAR_OF_TITLE.search(text, start, clues.phrases[-1].words[-1].end + 12)
        if dated:
            starts = [found[1] for found in _YEAR_OF_TITLE.finditer(terms.printed)]
            yield dated[1] in (starts if dated[2] else terms.printed)
    filed = _file_number(terms.printed)
    if filed and (cited := _file_number(text[start : clues.end + _LONGEST_SEQUEL].split(";")[0])):
        yield cited == filed
    if work.type == "case" and terms.day:
        cited_days = (year.day for year in years(text[start : clues.end + _LONGEST_SEQUEL]))
        yield from [day == terms.day for day in cited_days if day][:1]
    if work.type == "case" and (report := _REPORTER.search(text, start, clues.end + 12)):
        volumes = [number for number, name in _REPORTER.findall(terms.printed) if name == report[2]]
        yield from [report[1] in volumes] * bool(volumes)


@lru_cache(maxsize=1)
def _named_number(text: str) -> re.Match[str] | None:
    found = _NUMBERED.search(text)
    is_place = found and languages.regex("page", "volume", "note", "unit").fullmatch(found[1])
    return None if is_place else found


def _file_number(text: str) -> str:
    """The first such as 2016/679. Two numbers in a row are pages, years or issues."""
    found = _FILE_NUMBER.finditer(text) if "/" in text else ()
    return next((one[0] for one in found if not str(int(one[1]) + 1).endswith(one[2])), "")


def _numbers(clues: Clues, terms: Terms) -> Iterator[tuple[str, Verdict | None]]:
    span = terms.span
    if clues.year and (terms.year or (terms.in_note and YEAR.search(terms.printed))):
        is_page = not clues.page and span and span[0] <= int(clues.year) <= span[1]
        letter = clues.letter if terms.year_letter else ""
        yield "year", None if is_page else verdict(clues.year + letter in terms.printed)
    if (volumes := clues.any_volumes) and terms.volumes:
        # The volume of an earlier note is only the one that it cites.
        differs = Verdict.NEAR if terms.in_note and not terms.work.in_journal else Verdict.CONFLICTS
        yield "volume", Verdict.AGREES if volumes <= terms.volumes else differs
    if span and span[0] < span[1] and clues.page.isdigit():
        yield "pages", verdict(span[0] <= int(clues.page) <= span[1])
    if marks := shelf_numbers(terms.work):
        numbers = re.findall(r"\d+", clues.text[clues.start : clues.end + _LONGEST_SEQUEL])
        yield (
            "shelfmark",
            verdict(marks <= set(numbers)) if numbers and not clues.is_earlier else None,
        )
    if agreeing := list(_same_numbers(clues, terms)):
        yield "number", verdict(all(agreeing))
    if clues.wants_part:
        yield "kind of work", verdict(terms.work.is_part)
    if clues.is_located:
        yield "form", Verdict.AGREES
