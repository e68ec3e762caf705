"""The entries that a document speaks of without a link, and so does not leave uncited."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from refcrf.core.spelling import key, keys
from refcrf.core.work import Work
from refcrf.works.linked import Linked
from refcrf.works.resolver.filing import Filing
from refcrf.works.resolver.terms import plain_words

_CAPITALISED = re.compile(r"(?<=[\w,;] |\W\()[^\W\da-zà-ÿа-я]\w{2,}")
_NEARBY = 40
_WORDS_OF_TITLE = 3
_PASSAGE_END = "¶"
_MOST_PLACES = 200


class _Text:
    """The words of all passages, less those of the citations that are linked."""

    def __init__(self, linked: Linked) -> None:
        references = {one.position for one in linked.references if one.decision.work}
        self.words: list[str] = []
        self.names: set[str] = set()
        for passage in linked.passages:
            free = (one for one in passage.mentions if not passage.is_in_reference(one))
            taken = [(one.start, one.end) for one in free if one.is_linked]
            taken += [(one.start, one.end) for one in passage.stretches if one.event in references]
            done = 0
            for start, end in [*sorted(taken), (len(passage.text), 0)]:
                self.words += [*plain_words(passage.text[done:start]), ""]
                self.names.update(map(key, _CAPITALISED.findall(passage.text, done, start)))
                done = max(done, end)
            self.words.append(_PASSAGE_END)
        self._places = defaultdict(list)
        for at, word in enumerate(self.words):
            self._places[word].append(at)

    def places(self, phrase: Sequence[str]) -> Iterator[int]:
        """Where it starts. It is looked for by its rarest word."""
        found = [self._places.get(word, []) for word in phrase]
        rarest = min(range(len(found)), key=lambda at: len(found[at]), default=0)
        starts = (at - rarest for at in found[rarest][:_MOST_PLACES]) if phrase else ()
        return (at for at in starts if self.words[at : at + len(phrase)] == phrase)

    def around(self, at: int) -> list[str]:
        """The words of its passage that are near it."""
        before, after = self.words[max(at - _NEARBY, 0) : at], self.words[at : at + _NEARBY]
        return [
            *takewhile(_PASSAGE_END.__ne__, before[::-1]),
            *takewhile(_PASSAGE_END.__ne__, after),
        ]

    def has(self, phrase: Sequence[str]) -> bool:
        return next(self.places(phrase), None) is not None


def mentioned_entries(linked: Linked, cited: set[Work]) -> set[Work]:
    lists = dict.fromkeys(one for passage in linked.passages for one in passage.lists)
    filings = {filing.work: filing for one in lists for filing in one.filed.filings}
    if not (left := [filing for work, filing in filings.items() if work not in cited]):
        return set()
    text = _Text(linked)
    # A name alone can only mean the author's entries, unless one of them is cited.
    named = text.names - {_surname(filings[work]) for work in cited if work in filings}
    return {one.work for one in left if _surname(one) in named or _is_mentioned(one, text)}


def _surname(filing: Filing) -> str:
    names = (name for name in filing.names[:1] if not name.is_body)
    return next((name.surname_keys[0] for name in names), "")


def _is_mentioned(filing: Filing, text: _Text) -> bool:
    work, terms = filing.work, filing.terms
    names = [plain_words(name.surname) for name in filing.headings]
    surnames = {name[0] for name in names if name}
    dates = ([year + letter] for year, letter in filing.years)
    # "(1998: 12)" may follow a long quotation, and a title may be cut short.
    title = (terms.main_title or terms.host or terms.words)[:_WORDS_OF_TITLE]
    for phrase in (*dates, title[:2]):
        if any(surnames.intersection(text.around(at)) for at in text.places(phrase)):
            return True
    if len(title) == _WORDS_OF_TITLE and text.has(title):
        return True
    # A newspaper, an archive or a website that is listed as a whole.
    is_whole = not (filing.is_personal or (work.year and work.title and work.names))
    whole = [*names, plain_words(work.repository), plain_words(work.collection)] * is_whole
    marks = [keys(mark) for mark in (work.shelfmark, *work.sigla) if len(mark) > 2]
    return any(map(text.has, (*whole, *marks)))
