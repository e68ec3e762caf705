"""The entries that a document speaks of without a link, and so does not leave uncited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from refcrf.core.spelling import keys
from refcrf.core.work import Work
from refcrf.works.linked import Linked
from refcrf.works.resolver.filing import Filing
from refcrf.works.resolver.terms import plain_words

_BEFORE_YEAR = 6
_BESIDE_TITLE = 40
_WORDS_OF_TITLE = 3
_MOST_PLACES = 200


class _Text:
    """The words of all passages, less those of the citations that are linked."""

    def __init__(self, linked: Linked) -> None:
        references = {one.position for one in linked.references if one.decision.work}
        self.words: list[str] = []
        for passage in linked.passages:
            free = (one for one in passage.mentions if not passage.is_in_reference(one))
            taken = [(one.start, one.end) for one in free if one.is_linked]
            taken += [(one.start, one.end) for one in passage.stretches if one.event in references]
            done = 0
            for start, end in [*sorted(taken), (len(passage.text), 0)]:
                self.words += [*plain_words(passage.text[done:start]), ""]
                done = max(done, end)
        self._places = defaultdict(list)
        for at, word in enumerate(self.words):
            self._places[word].append(at)

    def places(self, phrase: Sequence[str]) -> Iterator[int]:
        """Where it starts. It is looked for by its rarest word."""
        found = [self._places.get(word, []) for word in phrase]
        rarest = min(range(len(found)), key=lambda at: len(found[at]), default=0)
        starts = (at - rarest for at in found[rarest][:_MOST_PLACES]) if phrase else ()
        return (at for at in starts if self.words[at : at + len(phrase)] == phrase)

    def has(self, phrase: Sequence[str]) -> bool:
        return next(self.places(phrase), None) is not None


def mentioned_entries(linked: Linked, cited: set[Work]) -> set[Work]:
    lists = dict.fromkeys(one for passage in linked.passages for one in passage.lists)
    left = {f.work: f for one in lists for f in one.filed.filings if f.work not in cited}
    text = _Text(linked) if left else None
    return {work for work, filing in left.items() if text and _is_mentioned(filing, text)}


def _is_mentioned(filing: Filing, text: _Text) -> bool:
    work, terms = filing.work, filing.terms
    names = [plain_words(name.surname) for name in filing.headings]
    years = {year for year, _ in filing.years}
    for name in names:
        after = (text.words[at : at + len(name) + _BEFORE_YEAR] for at in text.places(name))
        if any(years.intersection(words) for words in after):
            return True
    title = (terms.main_title or terms.host or terms.words)[:_WORDS_OF_TITLE]
    surnames = {word for name in names[:1] for word in name}
    for at in text.places(title):
        around = text.words[max(at - _BESIDE_TITLE, 0) : at + _BESIDE_TITLE]
        if len(title) == _WORDS_OF_TITLE or surnames.intersection(around):
            return True
    # A newspaper, an archive or a website that is listed as a whole.
    is_whole = not (filing.is_personal or (work.year and work.title and work.names))
    whole = [*names, plain_words(work.repository), plain_words(work.collection)] * is_whole
    marks = [keys(mark) for mark in (work.shelfmark, *work.sigla) if len(mark) > 2]
    return any(map(text.has, (*whole, *marks)))
