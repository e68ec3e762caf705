"""The words before a year, among which a citation's names start."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from refcrf.core import languages
from refcrf.core.name import particles
from refcrf.works.resolver.words import Word, is_between_names, keys_of, words

_BETWEEN_PERSONS = re.compile(r"[,;/–—，；、・(\[]| - ")
_BETWEEN_NAME_WORDS = re.compile(r"[\s'’‐‑.-]*")
_BEFORE_YEAR = re.compile(r"[\s.,:;…'’”»\"*(\[)\]（［〔，、』」》]*")
_LONGEST_PHRASE = 30
_LONGEST_NAME = 14
_MOST_IN_LOWER_CASE = 4


@cache
def _others() -> re.Pattern[str]:
    """Also with a lost space, as in "Kuhnet al."."""
    return re.compile(rf"{languages.pattern('others', ambiguous=True)}|et al\b")


def endings_in(passage: str) -> Sequence[str]:
    """Those that a name may take. In English, "Roberts" is not a form of "Robert"."""
    return languages.words("name-ending", language=languages.language_of(passage))


def others_at(text: str, start: int) -> re.Match[str] | None:
    return _others().match(text, start)


class Names:
    """`endings` are those that a name may take in the passage's language."""

    def __init__(
        self, text: str, start: int, end: int, endings: Sequence[str], *, in_brackets: bool
    ) -> None:
        self.text, self.end, self.endings, self.in_brackets = text, end, endings, in_brackets
        found = words(text, start, end)[-_LONGEST_PHRASE:]
        # A genitive, "(eds.)" or the "trans." of "Plato, trans. 1955" may follow the names.
        others = [*_others().finditer(text, max(start, end - 50), end)][-1:]
        names_end = end
        while len(found) > 1 and self._is_aside(found[-2], found[-1]):
            if others and found[-1].start < others[0].end():
                break
            names_end = found.pop().start
        self.has_others = bool(others and found and found[-1].end <= others[0].end())
        self.is_adjacent = self.has_others or bool(
            found and _BEFORE_YEAR.fullmatch(text, found[-1].end, names_end)
        )
        self.words = (
            words(text, start, others[0].start())[-_LONGEST_PHRASE:] if self.has_others else found
        )

    def _is_aside(self, before: Word, word: Word) -> bool:
        is_role = word.key in keys_of("editor", "translator", "after-author", "edition")
        is_set_off = word.is_unspaced or not word.is_capitalised or self.text[word.start - 1] == "("
        return (is_role and is_set_off) or (
            self.text[before.end : word.start] in ("'", "’")
            and (word.text.islower() and before.key not in particles())
        )

    def gap_before(self, at: int) -> str:
        return self.text[self.words[at - 1].end : self.words[at].start] if at else ""

    @cached_property
    def starts(self) -> list[int]:
        """The words that a first name may start with, from the earliest."""
        found, in_lower_case = [], 0
        for at, word in reversed(list(enumerate(self.words))):
            in_lower_case += not (word.is_capitalised or is_between_names(word))
            if in_lower_case > _MOST_IN_LOWER_CASE:
                break
            is_last = self.in_brackets and len(self.words) - at < 4
            if (word.is_capitalised or is_last) and not word.text.isdigit():
                found.append(at)
        return found[::-1] if self.in_brackets or self.words[-1].is_capitalised else []

    def ends(self, first: int) -> list[int]:
        """The words before which a name that starts at `first` may end."""
        after = first + 1
        while after < min(len(self.words), first + _LONGEST_NAME) and _BETWEEN_NAME_WORDS.fullmatch(
            self.gap_before(after)
        ):
            after += 1
        ends = (at for at in range(first + 2, after + 1) if not _is_joining(self.words[at - 1]))
        return [first + 1, *ends]

    def persons(self, after: int) -> list[list[Word]]:
        """The words from there on: those that go on from the first name, then each person's."""
        found: list[list[Word]] = [[]]
        for at, word in enumerate(self.words[after:], after):
            gap = self.gap_before(at)
            if _is_joining(word) or _BETWEEN_PERSONS.search(gap):
                found.append([])
            if word.is_initial or not (is_between_names(word) or gap in ("'", "’")):
                found[-1].append(word)
        return [found[0], *filter(None, found[1:])]

    def forename_before(self, first: int) -> list[str]:
        """The word before, if it may be one."""
        first = self.with_particles(first)
        is_joined = first and not self.gap_before(first).strip(". ")
        before = self.words[first - 1]
        is_initial = before.is_initial and "." in self.gap_before(first)
        is_word = before.is_capitalised and not (before.is_initial or before.is_unspaced)
        return [before.text] if is_joined and (is_initial or is_word) else []

    def with_particles(self, first: int) -> int:
        """ "de" is as often a preposition, so it counts with a capital or first in its bracket."""
        start = first
        while start and self.words[start - 1].key in particles():
            if self.gap_before(start).strip(" '’-"):
                break
            start -= 1
            word, is_joined = self.words[start], self.gap_before(start + 1) != " "
            is_plain = is_joined or word.key not in keys_of("preposition", "article")
            if is_plain or word.is_capitalised or self.text[word.start - 1] in "(;":
                first = start
        return first

    def follows_partner(self, first: int) -> bool:
        """ "Jones & Smith 2004" is not Smith's work of 2004."""
        first = self.with_particles(first)
        if first < 2 or self.gap_before(first).strip() or self.gap_before(first - 1).strip():
            return False
        partner, conjunction = self.words[first - 2 : first]
        is_joining = conjunction.key in keys_of("conjunction")
        return is_joining and may_be_name(partner)

    def unknown_names(self) -> int | None:
        """Where the run of capitalised words at the end starts."""
        first, joining = None, keys_of("conjunction") | particles()
        for at, word in reversed(list(enumerate(self.words))):
            gap, before = self.gap_before(at), self.text[max(word.start - 9, 0) : word.start]
            if may_be_name(word) or (word.is_unspaced and re.search("[(（;；][^)）(（]*$", before)):
                first = at
            elif not (word.is_initial or gap in ("'", "’")) and (
                first is None or word.key not in joining
            ):
                break
            if re.search(r"[(\[:（]|\w\w\.", before[-len(gap) - 2 :]):
                break
        return first


def _is_joining(word: Word) -> bool:
    return word.key in keys_of("conjunction", ambiguous=True) and not word.is_initial


def may_be_name(word: Word) -> bool:
    kinds = "before-year", "see", "figure", "statute", "accessed", "ibidem", "same-author"
    is_word = word.is_capitalised and not word.is_unspaced and not word.is_initial
    return is_word and word.key not in keys_of(*kinds, "prose-opening", "month", "season")
