"""The evidence on whether a reference, full or short, means a record of a library or of Crossref.

Each field of the record is sought in the reference's wording. What is then left over counts against
it, since a library lacks many works and has many that are alike.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from refcrf.core import languages
from refcrf.core.citation import Evidence, Verdict
from refcrf.core.name import Name
from refcrf.core.spelling import key, keys
from refcrf.core.work import Work
from refcrf.core.years import YEAR
from refcrf.works.resolver.alignment import WHOLE, Alignment, Record, length
from refcrf.works.resolver.decision import Verdicts, Weights, verdict, weighed
from refcrf.works.resolver.full import abbreviates, identifiers_agree
from refcrf.works.resolver.terms import page_span
from refcrf.works.resolver.wording import Wording, forms

# Set by hand, and adjusted by a fit on three projects; see docs/libraries.md. Another edition,
# volume or kind of work outweighs all that can agree, whatever those projects' editors did.
WEIGHTS: Weights = {
    "DOI": (9, 0, -9),
    "identifier": (3.7, 0, -1.6),
    "siglum": (7.5, 5.5, 0),
    "siglum's number": (2.5, 0, -3),
    "name": (2.7, 1.4, -2),
    "forename": (0, 0, -3),
    "co-authors": (1.7, -0.3, -2),
    "script": (0, 0, -1.6),
    "opening": (1.7, -1, -1.8),
    "title": (3.7, 1.9, -3.5),
    "start of title": (0.7, 0, -1),
    "words of title": (0, 0, -6),
    "long title": (2.7, 1.5, 0),
    "end of title": (0.6, -0.8, -2.4),
    "subtitle": (0, -1.3, -3.5),
    "year": (1.2, -2, -7.5),
    "year's letter": (2.2, -1.4, -4),
    "name and year": (1.7, 1.3, 0),
    "name alone": (1.4, 0, 0),
    "edition": (1, -0.5, -14),
    "volume": (0.9, -1.9, -12),
    "pages": (1.2, -0.5, -1),
    "container": (1.1, -1, -3.3),
    "container and volume": (5.5, 0, -2.5),
    "place in volume": (0, 0, -9),
    "imprint": (0.3, 0, -0.6),
    "kind of work": (0, 0, -11),
}


_SLIP_OF_YEARS = 3
_USUAL_LENGTH = 50
_OPEN_DATE = re.compile(r"\d\s*[-–]\s*$")
_SEVERAL = re.compile(r"\b(?:\d+|[IVXL]+)\s*[-–]\s*(?:\d+|[IVXL]+)\b(?!-)")
_YEAR_LETTER = re.compile(r"\d{4}([^\W\d])\b")


def record_evidence(said: Wording, record: Record) -> list[Evidence]:
    return weighed(_verdicts(Alignment(said, record)), WEIGHTS)


def _verdicts(found: Alignment) -> Verdicts:
    said, record = found.said, found.record
    if said.terms.doi and record.doi:
        yield "DOI", verdict(said.terms.doi == record.doi)
    yield "identifier", identifiers_agree(said.terms.work, record.work)
    if found.siglum or (_is_acronym(found) and not found.match.places[1:]):
        yield from _by_siglum(found)
        return
    yield from _names(found)
    yield from _title(found) if found.match.places else _without_title(found)
    yield from _year(found)
    yield "pages", _pages(found)
    ours = said.terms.edition
    theirs = record.edition if ours or record.work.edition else ""
    if ours or theirs:
        yield "edition", verdict(ours == theirs) if ours and theirs else Verdict.NEAR


def _graded(value: float, agrees: float, near: float) -> Verdict:
    if value >= agrees:
        return Verdict.AGREES
    return Verdict.NEAR if value >= near else Verdict.CONFLICTS


def _is_acronym(found: Alignment) -> bool:
    """One that no markup declares: the title spells it, or has it in brackets."""
    word, record = found.said.acronym, found.record
    is_given = f"({word}" in record.work.title and not record.work.is_part
    return bool(word) and not any(found.named) and (is_given or key(word) in record.acronyms)


def _by_siglum(found: Alignment) -> Verdicts:
    """What follows it may look like a year, and yet number a volume or a text."""
    said, record = found.said, found.record
    yield "siglum", Verdict.AGREES if found.siglum else Verdict.NEAR
    # Three letters spell some title or other in a large library.
    if not found.siglum and (len(said.acronym) > 3 or f"({said.acronym})" in record.work.title):
        yield "long title", Verdict.NEAR
    if record.names:
        yield "co-authors", Verdict.AGREES if any(found.named) else Verdict.NEAR
    after = max(found.siglum, 1)
    if any(after <= at < said.head for at in found.left):
        yield "end of title", Verdict.NEAR
    # Volumes and editions may share a siglum, and have their own numbers after it.
    title = record.titles[0].words if record.titles else []
    if found.siglum > 1 and found.siglum - 1 in said.numbers:
        yield "siglum's number", Verdict.AGREES
    elif title[-2:-1] == said.forms[:1] and title[-1].isdigit() and 1 in said.numbers[:-1]:
        yield "siglum's number", verdict(title[-1] == said.forms[1])


def _names(found: Alignment) -> Verdicts:
    said, names, places = found.said, found.record.names, found.match.places
    end = places[0] if places else min((said.head, *filter(None, found.years)))
    others = [at for at in found.left if at < end]
    yield "opening", _graded(-len(others), 0, -2 if places else -1)
    if not any(found.named):
        # Words in lower case are prose, such as "printed in".
        is_named = any(said.words[at].text[0].isupper() for at in others)
        is_named |= bool(said.after_names)
        # What opens the reference may be its author's name, if another title follows.
        is_named |= (
            places[:1] == (0,) and len(places) < 3 and len(said.title - found.record.forms) > 1
        )
        if names and (is_named or not (places or found.held.places)):
            yield "name", Verdict.CONFLICTS
        return
    start, first = min((at[0], rank) for rank, at in enumerate(found.named) if at)
    yield "name", Verdict.NEAR if first else Verdict.AGREES
    yield "forename", None if found.initials else _forename(found, names[first])
    if len(names) > 1 or said.has_others:
        is_whole = len(names) > 1 and (said.has_others or all(found.named[:2]))
        lacks = Verdict.NEAR if places else Verdict.CONFLICTS
        yield "co-authors", Verdict.AGREES if is_whole else lacks
    # A library in two scripts has both spellings of a name, and a work is cited in its own.
    if not places and found.record.work.title:
        is_same = _is_latin(said.words[start].text) == _is_latin(found.record.work.title)
        yield "script", None if is_same else Verdict.CONFLICTS


def _is_latin(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return 2 * sum(letter < "\u0370" for letter in letters) > len(letters)


def _forename(found: Alignment, name: Name) -> Verdict | None:
    for printed in found.said.terms.creators:
        if printed.forenames and name.forenames and printed.shares_surname(name):
            if not printed.differs_in_forenames(name):
                return Verdict.AGREES
            # The model may take a second surname for it.
            words = set(forms(printed.forenames))
            return None if words and words <= found.record.forms else Verdict.CONFLICTS
    return None


def _title(found: Alignment) -> Verdicts:
    said, title, (places, ranks) = found.said, found.title, found.match
    phrases = range(said.words[places[0]].phrase, said.words[places[-1]].phrase + 1)
    # A number ends a title as a comma does.
    end = next((at for at in said.numbers if at > places[-1]), len(said.words))
    strange = [at for at in found.left if places[0] < at < end and said.words[at].phrase in phrases]
    share, has_main = title.share(found.match), title.share(found.match, of_main=True) >= WHOLE
    is_near = has_main or not strange
    yield "title", _graded(max(share, 0.5 * is_near), WHOLE, 0.5)
    if _has_other_words(found, strange):
        yield "words of title", Verdict.CONFLICTS
    yield "start of title", verdict(ranks[0] == 0)
    if (letters := length(title.words[at] for at in ranks)) >= 12:
        yield "long title", _graded(letters, 24, 12)
    yield "end of title", _graded(-len(strange) / len(places), 0, -0.34)
    if sum(at > places[-1] and said.forms[at] in said.title for at in found.left) > 1:
        goes_on = len(title.words) - ranks[-1] > (2 if has_main else 1)
        yield "subtitle", Verdict.CONFLICTS if goes_on else Verdict.NEAR
    yield "volume", _volume(found)
    yield from _publication(found)


def _has_other_words(found: Alignment, strange: list[int]) -> bool:
    """Inside the title, a Chinese character stands in place of another."""
    (places, ranks), words = found.match, found.said.words
    pairs = pairwise(zip(places, ranks, strict=True))
    gaps = (range(at + 1, to) for (at, rank), (to, later) in pairs if later > rank + 1)
    return any(at in strange and not words[at].form.isascii() for gap in gaps for at in gap)


def _without_title(found: Alignment) -> Verdicts:
    """As in "Kuhn 1962", or "Lee, J. Mar. Sci. 12, 45"."""
    said, record, held = found.said, found.record, found.held.places
    left = [at for at in found.left if at < said.head]
    year = min(found.years, default=said.head)
    is_said = len(left) > 1 or any(at > year and said.words[at].text[0].isupper() for at in left)
    if found.initials:
        yield "title", Verdict.AGREES
    elif _is_in_container(found):
        after = [said.forms[at] for at in said.numbers if at > max(held, default=0)]
        given = [number for number in after if not YEAR.fullmatch(number)][:1]
        if record.numbers and given and len(said.title - record.forms) < 3:
            yield "container and volume", verdict(given[0] in record.numbers)
            if _is_another_article(found, after[after.index(given[0]) + 1 :]):
                yield "place in volume", Verdict.CONFLICTS
        else:
            yield "container", Verdict.AGREES
        is_said = sum(at < min(held, default=0) for at in left) > 1
        is_said |= len(said.title - record.forms) > 2
    elif any(found.named) and not (left or found.years) and said.is_located:
        yield "name alone", Verdict.AGREES
    yield "volume", _cited_volume(found)
    if found.title.words and (is_said or _has_another_title(found)):
        yield "title", Verdict.CONFLICTS


def _has_another_title(found: Alignment) -> bool:
    """In a full reference one word is enough, as in "Reading the shore" and "Writing the shore"."""
    said, ours = found.said, found.said.terms.work
    is_full = ours.title and ours.names and (ours.host or ours.publishers)
    return bool(is_full) and any(said.forms[at] in said.title for at in found.left)


def _is_in_container(found: Alignment) -> bool:
    ours, theirs = found.said.terms.work.host, found.record.work.host
    if ours and theirs and abbreviates(keys(ours), keys(theirs)):
        return True
    return found.container.share(found.held, of_main=True) >= 0.7 or len(found.held.places) > 2


def _year(found: Alignment) -> Verdicts:
    said, record = found.said, found.record
    if not (found.years and record.year):
        return
    date = record.work.date.text if record.work.date else ""
    listed = {*YEAR.findall(date), record.year}
    same = [at for at in found.years if said.forms[at] in listed]
    if not same:
        yield from _other_year(
            found, min(listed), "9999" if _OPEN_DATE.search(date) else max(listed)
        )
        return
    labelled = said.terms.work.year
    is_other = labelled not in listed and any(said.forms[at] == labelled for at in found.years)
    yield "year", Verdict.NEAR if is_other else Verdict.AGREES
    if not found.match.places:
        letter = _YEAR_LETTER.search(date)
        ours, theirs = found.years[same[0]], key(letter[1]) if letter else ""
        if ours or theirs:
            yield "year's letter", verdict(ours == theirs) if ours and theirs else Verdict.NEAR
        if _is_name_and_year(found, same[0]):
            yield "name and year", Verdict.AGREES


def _is_name_and_year(found: Alignment, year: int) -> bool:
    """It says no more, but for one word such as "reprint"."""
    left = [at for at in found.left if at < found.said.head]
    says_no_more = len(left) < 2 and all(at > year for at in left)
    return any(found.named) and says_no_more and not _has_another_title(found)


def _other_year(found: Alignment, first: str, last: str) -> Verdicts:
    said, record, work = found.said, found.record, found.record.work
    printed = [said.forms[at] for at in found.years]
    distance = min(abs(int(year) - int(first)) for year in printed)
    is_near = any(first <= year <= last or year in record.forms for year in printed)
    if found.match.places and work.in_journal:
        # An issue often comes out late, and its volume and first page leave no doubt.
        span = page_span(work.pages)
        is_near |= distance == 1 and len(found.match.places) > 2
        is_near |= bool(span and record.volume in said.forms and str(span[0]) in said.forms)
    # A book's year is that of its edition.
    is_edition = found.match.places and not (is_near or work.in_journal)
    yield "edition" if is_edition else "year", Verdict.NEAR if is_near else Verdict.CONFLICTS
    if not (found.match.places or is_near) and distance <= _SLIP_OF_YEARS:
        yield "name and year", Verdict.NEAR if _is_name_and_year(found, min(found.years)) else None


def _pages(found: Alignment) -> Verdict | None:
    said, work, places = found.said, found.record.work, found.match.places
    span = page_span(work.pages) if work.is_part else None
    taken = {*places, *found.years}
    cited = [said.forms[at] for at in said.numbers if at not in taken and said.is_figure(at)]
    if not (span and cited):
        return None
    if not (places or found.held.places or found.years):
        return None  # of an author's many works, one or another has that page
    pages = cited if places or found.held.places else cited[:1]
    if str(span[0]) in cited or any(span[0] <= int(page[:9]) <= span[1] for page in pages):
        return Verdict.AGREES
    if not places:
        return Verdict.CONFLICTS
    return Verdict.NEAR if said.terms.work.pages else None


def _volume(found: Alignment) -> Verdict | None:
    """By a number in the title or straight after it, or by a word such as "vol."."""
    said, record, (places, ranks) = found.said, found.record, found.match
    numbers = {at: said.forms[at] for at in said.numbers if at not in places}
    after = places[-1] + 1
    in_title = {number for at, number in numbers.items() if places[0] < at < after}
    is_next = after in numbers and said.words[after].phrase == said.words[after - 1].phrase
    is_roman = after in numbers and said.words[after].text.isupper()
    stated = {n for n in (*in_title, numbers[after] if is_roman else "") if 0 < len(n) < 3}
    stated |= {said.terms.stated_volume} - {""} if not record.work.is_part else set()
    reached = enumerate(found.title.words[: ranks[-1] + 2])
    missing = {word for at, word in reached if word.isdigit() and at not in ranks}
    # Annual reports differ in the year of their titles.
    if _years(missing) and _years([*in_title, numbers[after] if is_next else ""]):
        return Verdict.CONFLICTS
    missing = {number for number in missing if len(number) < 3}
    if not (stated or missing):
        return _journal_volume(found, set(numbers.values()))
    if stated & (missing | record.numbers) or (missing and missing <= {*numbers.values()}):
        return Verdict.AGREES
    if _is_set(record.work):
        return None if not missing else Verdict.NEAR
    if stated and (missing or record.stated_volume or _volume_of_book(record)):
        return Verdict.CONFLICTS
    if _describes_later_volume(found):
        return Verdict.CONFLICTS
    # One of the two is a sequel, unless the numeral only says which volume is cited.
    is_next |= is_roman and f") {said.words[after].text}" in said.text
    is_sequel = is_roman and is_next and (record.work.is_part or said.terms.work.year)
    is_sequel = is_sequel and numbers[after] != "1" and numbers[after] not in record.forms
    has_sequel = found.title.words[-1] in missing - {"1"} and not found.title.words[-2].isdigit()
    return Verdict.CONFLICTS if is_sequel or has_sequel else Verdict.NEAR


def _volume_of_book(record: Record) -> str:
    """Beside a series, the number may be the book's place in that."""
    work = record.work
    is_one = not (work.is_part or work.series or _is_set(work))
    return record.volume if is_one and record.volume.isdigit() else ""


def _describes_later_volume(found: Alignment) -> bool:
    """A volume before the imprint is what is described. After it, it is where the pages are."""
    said, ours = found.said, found.said.terms.work
    volume, end = said.terms.stated_volume, found.match.places[-1]
    if found.record.work.is_part or ours.series or volume in ("", "1", *found.record.forms):
        return False
    imprint = said.places(forms(" ".join((*ours.places, *ours.publishers))))
    start = next((at for at in imprint if at > end), 0)
    return bool(ours.year) and volume in said.forms[end + 1 : start]


def _cited_volume(found: Alignment) -> Verdict | None:
    """As in "Lee 1990, vol. 2" or "Lee 1990, II, 45"."""
    said, theirs = found.said, _volume_of_book(found.record)
    if not (theirs and found.years):
        return None
    at = min(found.years) + 1
    is_roman = at in said.numbers and at + 1 in said.numbers and said.words[at].text.isupper()
    ours = said.terms.stated_volume or (said.forms[at] if is_roman else "")
    return verdict(ours == theirs) if ours else None


def _is_another_article(found: Alignment, after: list[str]) -> bool:
    """None of the numbers after the volume is a page of the record."""
    span = page_span(found.record.work.pages)
    if not (span and found.record.work.in_journal):
        return False
    pages = [int(number[:9]) for number in after if number != found.record.year]
    # Where the record has only a first page, the length is unknown.
    last = span[1] if span[1] > span[0] else span[0] + _USUAL_LENGTH
    works = found.record.work, found.said.terms.work
    issues = forms(" ".join(work.issue.text for work in works if work.issue))
    pages = [page for page in pages if str(page) not in issues]
    return bool(pages) and not any(span[0] <= page <= last for page in pages)


def _years(numbers: Iterable[str]) -> bool:
    return any(map(YEAR.fullmatch, numbers))


def _is_set(work: Work) -> bool:
    """It is in several volumes, or came out over years."""
    is_long = work.date and len(YEAR.findall(work.date.text)) > 1
    values = work.volume.text if work.volume else "", work.title[-12:]
    return not work.is_part and bool(is_long or any(map(_SEVERAL.search, values)))


def _journal_volume(found: Alignment, numbers: set[str]) -> Verdict | None:
    """On the same pages, another volume is a slip."""
    record, ours = found.record, found.said.terms
    if not (record.work.in_journal and (record.volume or ours.volume)):
        return None
    if record.volume in numbers and (ours.volume in record.forms or not ours.work.issue):
        return Verdict.AGREES
    first, second = page_span(ours.work.pages), page_span(record.work.pages)
    if first and second and (first[1] < second[0] or second[1] < first[0] < first[1]):
        return Verdict.CONFLICTS
    return Verdict.NEAR if record.volume and ours.volume else None


def _publication(found: Alignment) -> Verdicts:
    said, work, places = found.said, found.record.work, found.match.places
    ours, host = said.terms.work, forms(said.terms.work.host)
    if work.title and work.host:
        has_imprint = ours.publishers and ours.places and not (ours.host or ours.volume)
        is_told = host or has_imprint or sum(at > places[-1] for at in found.left) > 1
        if _is_in_container(found):
            yield "container", Verdict.AGREES
        elif is_told:
            shared = len(found.held.places) / min(len(found.container.words) or 1, len(host) or 99)
            yield "container", Verdict.NEAR if shared > 0.3 or not host else Verdict.CONFLICTS
            # A review has the title of its book.
            yield "kind of work", Verdict.CONFLICTS if has_imprint and work.in_journal else None
    elif not work.is_part and ours.title and host:
        unknown = [at for at in found.left if said.forms[at] in host]
        if 2 * len(unknown) > len(host):
            is_other = work.publishers or len(said.title - found.record.forms) > 1
            yield "container", Verdict.CONFLICTS if is_other else Verdict.NEAR
    # The record is that of the book, and the reference cites a part of it.
    if ours.is_part and any(at < places[0] and said.forms[at] in said.title for at in found.left):
        is_inside = said.forms[places[-1]] in host or said.forms[places[-1]] not in said.title
        yield "kind of work", Verdict.CONFLICTS if is_inside else None
    if work.publishers and ours.publishers:
        words = " ".join(work.publishers).split()
        telling = (word for word in words if not languages.regex("commonplace").match(word))
        yield "imprint", verdict(bool(said.places(forms(" ".join(telling)))))
