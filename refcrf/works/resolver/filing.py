"""The number, names and years under which a work is listed, and an index of them.

They are read from its text as well as from its fields, so a mislabelled entry is still found.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from refcrf.core import languages
from refcrf.core.identifiers import LINK
from refcrf.core.name import Name
from refcrf.core.spelling import skeleton
from refcrf.core.years import UNDATED, YEAR, years
from refcrf.works.resolver.terms import Terms
from refcrf.works.resolver.words import Word, name_words, words

_LABEL = re.compile(
    r"\s*(?:(?:[\[［〔【]\s*(?P<siglum>[^\]］〕】]{1,30}?)\s*[\]］〕】](?:(?<=\d.)\.?|(?![.,]| \())"
    rf"|[(（]?(?!{YEAR.pattern})(?P<number>\d{{1,3}}|\d{{4}}(?=\. ))"
    r"(?:[.)）．]|\s*[-–]\s|(?=\s+\D)))\s*)?(?:\(?(?P<letter>[a-z])\) )?"
)
_SEGMENT_END = re.compile(r"[,;:.()\[\]=/，．。、・：（「『《“\"«„?]|\d{4}| [-–—] | & ")
_INITIALS = re.compile(r"(?<=[a-zà-ž]) [A-Z]{1,3}\b.*|(?<=\w\w) [^\W\da-zа-я]\b.*")
_HEAD = 400
_BEGINNING = 3


class Filing:
    """`previous` is that of the entry before, whose names a dash stands for."""

    def __init__(self, terms: Terms, previous: "Filing | None" = None) -> None:
        self.terms, self.work = terms, terms.work
        text = LINK.sub(" ", " ".join(terms.printed.split()))
        label = _LABEL.match(text)
        assert label
        self.label, self.letter = label["siglum"] or label["number"] or "", label["letter"] or ""
        """Its number or a siglum such as Kuh62; and the "b" of a second work under one number."""
        is_cited_form = re.search(r"[^\W\d]{2}.*\d{4}", self.label)  # [Kuhn 1962]
        self.text = f"{self.label}. " * bool(is_cited_form) + text[label.end() :]
        self.names = terms.creators
        self.has_others = any(name.is_others for name in self.work.creators)
        self.is_personal = bool(self.names and self.names[0].forenames)
        self.headings = self._headings(previous)
        """What a citation may open with, and whether that is the entry's first name."""
        self.days: set[frozenset[int]] = set()
        self.years = self._years()
        """Each year with its letter, and whether that is the year of publication."""

    def _headings(self, previous: "Filing | None") -> dict[Name, bool]:
        found = dict.fromkeys(self.names[:1], True)
        others = (*self.work.sigla, *(name.other_script for name in self.names[:1]))
        found |= {Name.body(other): True for other in others if other}
        # An edition of a text is also cited by its editor or translator.
        editors = [name for name in self.terms.all_names if name.role != "author"]
        found |= {name: False for name in editors[: bool(self.names)] if name not in found}
        is_same = not self.text.lstrip("[“\"«„‘'")[:1].isalpha() or (
            languages.regex("same-author").match(self.text) and re.match(r"\w+[.,]", self.text)
        )
        if is_same and previous and self.names[:1] in ([], previous.names[:1]):
            self.names = self.names or previous.names
            same = (item for item in previous.headings.items() if item[1] or item[0].is_body)
            return dict(same) | found
        pieces = (_INITIALS.sub("", piece) for piece in _SEGMENT_END.split(self.text[:_HEAD]))
        segments = [piece for piece in pieces if any(not w.is_initial for w in words(piece))]
        if segments and not (is_same and self.names):
            is_body = self.names and self.names[0].is_body
            found.setdefault((Name.body if is_body else Name.person)(segments[0].strip()), True)
        # "BRASIL. Ministério da Saúde", "WHO - World Health Organization", "… Organization (WHO)"
        is_person = self.is_personal and len(words(self.names[0].text)) < 5
        for segment in () if is_person else segments[1:4]:
            is_alias = segments[0].strip() + f" ({segment})" in self.text[:_HEAD]
            if (
                is_alias
                or segment.isupper()
                or sum(word.is_capitalised for word in words(segment)) > 1
            ):
                found.setdefault(Name.body(segment.strip()), False)
        return found

    def _years(self) -> dict[tuple[str, str], bool]:
        text, labelled = self.text, self.work.year
        pages = self.work.pages.text if self.work.pages else ""
        printed = [y for y in years(text) if y.values[0] not in pages or y.values[0] == labelled]
        accessed = languages.regex("accessed")
        dates = [y for y in printed if y.letter or not accessed.search(text, y.start - 40, y.start)]
        self.days = {year.day for year in dates if year.day}
        # The year that follows the names or has a letter is right, whatever the labels say.
        sure = [
            year
            for year in dates
            if labelled in year.values
            or (year.letter and year.values[0].isdigit())
            or (year is dates[0] and re.search(r"(?:[(（]|[A-Z]\.,?) ?$", text[: year.start]))
        ]
        found = {(value, year.letter): False for year in printed for value in year.span}
        found |= {(value, year.letter): True for year in sure or dates for value in year.values}
        lettered = {value for value, letter in found if letter}
        if labelled and all(value != labelled for value, _ in found):
            found[labelled, ""] = True
        if not dates:
            found[UNDATED, ""] = True
        return {year: main for year, main in found.items() if year[1] or year[0] not in lettered}


class FilingIndex:
    """Finds the candidates for names and a year, in a time that does not grow with the list."""

    def __init__(self, listed: Iterable[Terms]) -> None:
        self.filings: list[Filing] = []
        # Under the year "", those of every year. Under the word "", the bodies.
        self._by_word: dict[tuple[str, str], list[Filing]] = defaultdict(list)
        for terms in listed:
            filing = Filing(terms, self.filings[-1] if self.filings else None)
            self.filings.append(filing)
            beginnings = {
                _beginning(word)
                for name in (*filing.headings, *filing.names[1:2])
                for part in (name_words(name.surname), words(f"{name.particle} {name.surname}"))
                for word in (*part[:1], *part[-1:])
            }
            for year in {"", *(value for value, _ in filing.years)}:
                for beginning in beginnings | (set() if filing.is_personal else {""}):
                    self._by_word[beginning, year].append(filing)

    def named(self, word: Word, year: str = "") -> list[Filing]:
        return self._by_word.get((_beginning(word), year), [])

    def candidates(self, names: Iterable[Word], dates: Iterable[str]) -> Iterator[Filing]:
        beginnings = {"" if word.is_initial else _beginning(word) for word in names} | {""}
        found = (self._by_word.get((word, year), ()) for year in dates for word in beginnings)
        return iter(dict.fromkeys(filing for group in found for filing in group))


def _beginning(word: Word) -> str:
    """The same for most of a name's spellings and endings."""
    return skeleton(word.key)[:_BEGINNING]
