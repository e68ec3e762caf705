"""Short forms that stand in a list, as where notes were copied out as one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, takewhile

from refcrf.core.citation import Citation
from refcrf.core.spelling import keys
from refcrf.core.work import Work
from refcrf.works.bibliography import Bibliography
from refcrf.works.notes.context import Context

_OPENING = 40
_MOST_NAMED = 12


class PointersInList:
    """Spares a long list, for the sake of a few "op. cit.", the indexes that notes need."""

    def __init__(self, citations: Sequence[Citation]) -> None:
        self.unread = iter(citations)
        self.by_word: dict[str, list[Work]] = defaultdict(list)

    def before(self, pointer: Citation, context: Context) -> list[Bibliography]:
        """The last entries that open with one of its words. They must be asked for in order."""
        last = None
        for last in takewhile(lambda citation: citation is not pointer, self.unread):
            for word in keys(last.text[:_OPENING]) if last.is_entry else ():
                self.by_word[word].append(last.said)
        if last and last.is_entry:
            context.add(last, last.said, "")
        named = (self.by_word.get(word, [])[-_MOST_NAMED:] for word in keys(pointer.text)[:3])
        return [Bibliography(list(dict.fromkeys(chain(*named))))]
