"""Finds the few works that are worth comparing, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from refcrf.core.spelling import keys, skeleton
from refcrf.core.work import Work
from refcrf.works.resolver.terms import Terms

_MOST_UNDER_A_KEY = 24
_MOST_WORDS_ASKED = 8
_MOST_COUNTED = 500
_MOST_RUNNERS_UP = 6
_BEGINNING = 5


class Index:
    """Works can be added at any time. Each table takes them in when it is next asked."""

    def __init__(self, works: Iterable[Work] = ()) -> None:
        self.terms: dict[Work, Terms] = {}
        self._new_by_fields: list[Terms] = []
        self._new_by_words: list[Terms] = []
        self._by_fields: dict[Hashable, list[Terms]] = defaultdict(list)
        self._by_word: dict[str, list[Terms]] = defaultdict(list)
        self._word_keys: dict[Terms, frozenset[str]] = {}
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
        """The candidates for a short form: works with the most of its words in a name or title.

        Of too many, the last added are taken.
        """
        for terms in self._new_by_words:
            self._word_keys[terms] = frozenset(_word_keys(_citable_words(terms)))
            for key in self._word_keys[terms]:
                self._by_word[key].append(terms)
        self._new_by_words.clear()
        asked = _word_keys(words)
        groups = sorted(filter(None, map(self._by_word.get, asked)), key=len)[:_MOST_WORDS_ASKED]
        few = [group for group in groups if len(group) <= _MOST_UNDER_A_KEY] or groups[:1]
        met = dict.fromkeys(chain.from_iterable(g[: -_MOST_COUNTED - 1 : -1] for g in few))
        wanted = frozenset(asked)
        shared = {terms: len(wanted & self._word_keys[terms]) for terms in met}
        ranked = sorted(shared, key=shared.__getitem__, reverse=True)[:_MOST_UNDER_A_KEY]
        most = max(shared.values(), default=0)
        near = [
            terms for terms in ranked[:_MOST_RUNNERS_UP] if 2 * shared[terms] > most - (most > 2)
        ]
        return max(near, [terms for terms in ranked if shared[terms] == most], key=len)

    def has_any(self, terms: Terms, words: Iterable[str]) -> bool:
        """Of a work that `with_words` has given."""
        return not self._word_keys[terms].isdisjoint(_word_keys(words))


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


def _word_keys(words: Iterable[str]) -> dict[str, None]:
    """Each word's beginning, which most of its spellings and endings share, and the whole."""
    return dict.fromkeys(chain.from_iterable(map(_keys_of_word, words)))


@lru_cache(maxsize=1 << 14)
def _keys_of_word(word: str) -> tuple[str, str]:
    spelt = word if word.isdigit() else skeleton(word)
    return spelt[:_BEGINNING], f"{spelt}."
