"""The words and numbers by which a work is indexed and compared, whatever its style."""

import re
from functools import cache, cached_property

import roman

from refcrf.core import languages
from refcrf.core.name import Name
from refcrf.core.spelling import keys, spelt_alike
from refcrf.core.values import range_values
from refcrf.core.work import Scope, Work
from refcrf.core.years import year_in, years

_SUBTITLE = re.compile(r"[:?!(]|\. | [-–—] ")
_ROMAN = re.compile(r"\b[IVX]+\b(?!\.)")


@cache
def slight_words() -> frozenset[str]:
    """Those that a title may gain or lose from one citation to the next. "I" is a numeral."""
    small = keys(" ".join(languages.words("article", "conjunction", "preposition")))
    return frozenset(word for word in small if len(word) < 4) - {"i", "v"}


def plain_words(text: str) -> list[str]:
    slight = slight_words()
    return [word for word in keys(text) if word not in slight]


@cache
def _stated(kind: str) -> re.Pattern[str]:
    """The number of a volume or an edition, in text that `languages.fold` has spelt."""
    ordinal = languages.pattern("ordinal", fold=True)
    if kind == "edition":
        edition = languages.pattern("edition", fold=True)
        return re.compile(rf"\b([0-9]{{1,2}}[^\W\d]{{0,3}}|{ordinal}) (?:rev )?{edition}")
    part = languages.pattern("volume", "part", fold=True)
    return re.compile(rf"{part} ([0-9]{{1,3}}|[ivxl]+)\b|({ordinal}) {part}")


class Terms:
    """Each is worked out when first needed, since most works are never compared.

    `in_note` says that the work's pages and volume may be only those that a note cites.
    """

    def __init__(self, work: Work, *, in_note: bool = False) -> None:
        self.work, self.in_note = work, in_note
        self.printed = work.text or _as_printed(work)
        self.year = work.year or year_in(self.printed.replace(work.title, ""))
        self.title = plain_words(work.title)
        self.doi = work.identifier("DOI").lower()

    @cached_property
    def creators(self) -> list[Name]:
        return [name for name in self.work.creators if not name.is_others and name.surname_keys]

    @cached_property
    def citable_names(self) -> list[Name]:
        """A whole book is also cited by its editors, but a part is not by its container's."""
        editors = [n for n in self.work.names if n.role == "editor" and not n.is_others]
        others = [name for name in self.work.creators if name.is_others]
        is_whole = not (self.work.is_part and self.work.title)
        names = self.creators or (editors if is_whole else [])
        return [*names, *others] if names else [Name.person(word) for word in self._opening]

    @cached_property
    def all_names(self) -> list[Name]:
        """An edition of a text is also cited by its editor or translator."""
        is_whole = not (self.work.is_part and self.work.title)
        others = (name for name in self.work.names if is_whole and name.role != "author")
        return list(dict.fromkeys([*self.citable_names, *(n for n in others if not n.is_others)]))

    @cached_property
    def _opening(self) -> list[str]:
        """A name that the model has missed: one word, and then a comma and a capital."""
        found = re.match(r"([^\W\d]{2,}), [^\W\da-z]", self.printed)
        return [found[1]] if found and found[1] != self.work.title else []

    @cached_property
    def surnames(self) -> list[str]:
        """The longest word of the first two, as styles disagree on what else belongs there."""
        return [max(name.surname_keys, key=len) for name in self.creators[:2]]

    @cached_property
    def with_names(self) -> str:
        """The whole text, after any names that a dash stands for."""
        unprinted = [name.surname for name in self.creators if name.surname not in self.printed]
        return ", ".join((*unprinted, self.printed))

    @cached_property
    def words(self) -> list[str]:
        return plain_words(self.with_names)

    @cached_property
    def text(self) -> str:
        return f" {' '.join(self.words)} "

    @cached_property
    def main_title(self) -> list[str]:
        return plain_words(_SUBTITLE.split(self.work.title, 1)[0])

    @cached_property
    def host(self) -> list[str]:
        return plain_words(self.work.host)

    @cached_property
    def sources_of_short_title(self) -> tuple[list[str], list[str], list[str]]:
        """Where the words of a short title may be: title, short title, and all but the names."""
        names = {word for name in self.citable_names for word in name.surname_keys}
        rest = [word for word in self.words if word not in names]
        return self.title or self.host, keys(self.work.short_title), rest

    @cached_property
    def day(self) -> frozenset[int] | None:
        """As its date prints it, since the value of a book's date is only the year."""
        date = self.work.date
        return next((year.day for year in years(date.text) if year.day), None) if date else None

    @cached_property
    def is_issue(self) -> bool:
        """One number of a journal or a newspaper, as a note cites it."""
        work = self.work
        is_dated = work.year and (work.in_journal or (self.day and not work.publishers))
        return bool(self.in_note and is_dated and not (work.names or (work.title and work.host)))

    @cached_property
    def span(self) -> tuple[int, int] | None:
        """The pages of a part."""
        return page_span(self.work.pages) if self.work.is_part else None

    @cached_property
    def next_word(self) -> str:
        """The word after the title, which may number a volume or a part."""
        return self.text.partition(f" {' '.join(self.title)} ")[2].partition(" ")[0]

    @cached_property
    def stated_volume(self) -> str:
        """The number beside a word such as "vol.", whatever it is labelled as."""
        return self._stated_volumes[0] if self._stated_volumes else ""

    @cached_property
    def _stated_volumes(self) -> list[str]:
        if not self._may_state("volume", "part"):
            return []
        stated = _stated("volume").finditer(self._folded)
        return [numeral(found[1] or found[2]) for found in stated]

    @cached_property
    def volumes(self) -> set[str]:
        """Every number of a volume or part: stated, labelled, or at the end of the title."""
        if len(set(_ROMAN.findall(self.printed))) > 2:
            return set()  # it lists the volumes of a series
        last = [numeral(word) for word in self.main_title[1:][-1:] if len(word) < 4]
        return {self.volume, *self._stated_volumes, *last} - {""}

    @cached_property
    def volume(self) -> str:
        labelled = number_in(self.work.volume.text) if self.work.volume else ""
        return labelled if labelled and labelled != self.year else self.stated_volume

    @cached_property
    def year_letter(self) -> str:
        """The "b" of "2004b", by which one list tells its entries apart."""
        letter = re.search(rf"{self.year}([a-z])\b", self.printed) if self.year else None
        return letter[1] if letter else ""

    @cached_property
    def edition(self) -> str:
        """Nothing for a first edition, or for the remarks that editors put in this field."""
        # In "12, ed. A. Lee" the number is no edition's.
        found = self._may_state("edition") and _stated("edition").search(
            languages.fold(re.sub("[,;:()]", " x ", self.printed))
        )
        stated = self.work.edition or (found[1] if found else "")
        number = number_in(stated)
        if number.isdigit() and len(number) < 3:
            is_volume = not self.work.edition and number in self._stated_volumes
            return "" if number == "1" or is_volume else number
        return "revised" if languages.regex("revised").search(stated) else ""

    @cached_property
    def acronyms(self) -> set[str]:
        """Those that the title of a whole work would give."""
        if self.work.title and self.work.is_part:
            return set()
        return acronyms_of(self.work.title or self.work.host or self.printed)

    @cached_property
    def _folded(self) -> str:
        return languages.fold(self.printed)

    def _may_state(self, *kinds: str) -> bool:
        """A quick test, since the patterns are slow and most references have no such word."""
        return any(languages.folded_pattern(kind).search(self._folded) for kind in kinds)

    def mentions(self, word: str) -> bool:
        return f" {word} " in self.text or any(spelt_alike(word, other) for other in self.words)


def acronyms_of(title: str) -> set[str]:
    """With or without its small words."""
    title = _SUBTITLE.split(title, 1)[0]
    # Only a short word may be passed over, or any three capitals would spell something.
    telling = [w for w in re.findall(r"[^\W\d]+", title) if w[0].isupper() or len(w) > 5]
    forms = keys(title), plain_words(title), plain_words(" ".join(telling))
    whole = {"".join(word[0] for word in form) for form in forms if 1 < len(form) < 9}
    # A long title is known by its first words, and four letters seldom fit by chance.
    initials = "".join(word[0] for word in forms[-1])
    return whole | {initials[:length] for length in (4, 5) if len(initials) > length}


def _as_printed(work: Work) -> str:
    numbers = (value.text for value in (work.date, work.volume, work.issue, work.pages) if value)
    names = (name.text for name in work.names)
    parts = *names, work.title, work.host, work.series, *work.places, *work.publishers, *numbers
    return ", ".join(filter(None, parts))


def numeral(word: str) -> str:
    """The figures for a key such as 02, 2nd, ii or second; otherwise nothing."""
    if digits := re.match("[0-9]+", word):
        return digits[0].lstrip("0") or "0"
    if not re.fullmatch("[ivxlc]+", word):
        return str(languages.numbers("ordinal", "cardinal").get(word, ""))
    try:
        return str(roman.fromRoman(word.upper()))
    except roman.InvalidRomanNumeralError:
        return ""


def number_in(text: str) -> str:
    """The first numeral. Other text gives its first letters."""
    words = languages.fold(text)
    return next(filter(None, map(numeral, words.split())), words[:3])


def page_span(pages: Scope | None) -> tuple[int, int] | None:
    ends = [end for _, end in range_values(pages.text)] if pages else []
    return (int(ends[0]), int(ends[-1])) if ends and all(map(str.isdigit, ends)) else None
