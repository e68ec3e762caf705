"""Finds the few works that are worth comparing, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from refcrf.core.spelling import keys, skeleton
from refcrf.core.work import Work
from refcrf.works.resolver.terms import Terms

_MOST_UNDER_A_KEY = 24
_MOST_WORDS_ASKED = 4
_BEGINNING = 5


class Index:
    """Works can be added at any time. Each table takes them in when it is next asked."""

    def __init__(self, works: Iterable[Work] = ()) -> None:
        self.terms: dict[Work, Terms] = {}
        self._new_by_fields: list[Terms] = []
        self._new_by_words: list[Terms] = []
        self._by_fields: dict[Hashable, list[Terms]] = defaultdict(list)
        self._by_word: dict[str, list[Terms]] = defaultdict(list)
        for work in works:
            self.add(Terms(work))

    def __contains__(self, work: Work) -> bool:
        return work in self.terms

    def add(self, terms: Terms) -> None:
        self.terms[terms.work] = terms
        self._new_by_fields.append(terms)
        self._new_by_words.append(terms)

    def like(self, said: Terms) -> list[Terms]:
        """The candidates for a full description."""
        for terms in self._new_by_fields:
            for key in _field_keys(terms):
                self._by_fields[key].append(terms)
        self._new_by_fields.clear()
        found = (self._by_fields.get(key, ()) for key in _field_keys(said))
        few = (group for group in found if len(group) <= _MOST_UNDER_A_KEY)
        return list(dict.fromkeys(terms for group in few for terms in group))

    def with_words(self, words: Iterable[str]) -> list[Terms]:
        """The candidates for a short form: works with the rarest of its words in a name or title.

        Of too many, the last added are taken.
        """
        for terms in self._new_by_words:
            for key in {_word_key(word) for word in _citable_words(terms)}:
                self._by_word[key].append(terms)
        self._new_by_words.clear()
        groups = [self._by_word.get(key) for key in dict.fromkeys(map(_word_key, words))]
        rarest = sorted(filter(None, groups), key=len)[:_MOST_WORDS_ASKED]
        few = [group for group in rarest if len(group) <= _MOST_UNDER_A_KEY]
        if not few and rarest:
            few = [_in_all(rarest)[-_MOST_UNDER_A_KEY:]]
        return list(dict.fromkeys(terms for group in few for terms in group))


def _in_all(groups: list[list[Terms]]) -> list[Terms]:
    """Those of the first group that are in as many of the others as leave any."""
    common = groups[0]
    for group in groups[1:]:
        members = set(common)
        common = [terms for terms in group if terms in members] or common
    return common


def _field_keys(terms: Terms) -> Iterator[Hashable]:
    """No one slip changes them all."""
    if terms.doi:
        yield terms.doi
    if not terms.title:
        return
    work, surname = terms.work, "".join(terms.surnames[:1])[:4]
    start = tuple([word[:4] for word in terms.title[:3]])
    yield "name and year", surname, terms.year
    yield "name and title", surname, start[0]
    yield "title", start
    yield "title and year", start, terms.year
    yield "end and year", tuple(terms.title[-2:]), terms.year
    place = work.volume and work.volume.text, work.issue and work.issue.text
    yield "all", surname, tuple(terms.title), work.date and work.date.values, place


def _citable_words(terms: Terms) -> Iterator[str]:
    for name in terms.all_names:
        yield from name.surname_keys
        yield from keys(name.other_script)
    yield from terms.title or terms.host or terms.words
    yield from terms.words[:2]  # what is mislabelled
    yield from keys(" ".join((terms.work.short_title, *terms.work.sigla)))
    yield from ("".join(keys(siglum)) for siglum in terms.work.sigla)
    yield from terms.acronyms


def _word_key(word: str) -> str:
    """The same for most of a word's spellings and endings, unless it is a number."""
    return word if word.isdigit() else skeleton(word)[:_BEGINNING]
