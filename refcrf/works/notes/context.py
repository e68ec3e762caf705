"""What the place of a short form says: the citations before it, and its note's sentence."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.citation import Citation, Evidence, Form, Verdict
from refcrf.core.work import Work
from refcrf.works.notes.calls import OR_ELSE, Call
from refcrf.works.notes.forms import is_published
from refcrf.works.resolver import Clues, Terms
from refcrf.works.resolver.decision import Weights, log_odds, verdict, weighed
from refcrf.works.resolver.terms import page_span
from refcrf.works.resolver.words import Word, words

WEIGHTS: Weights = {
    "in the list": (1, 0, 0),
    "cited before": (1, 0, 0),
    "cited last of those that fit": (1.7, 0, 0),
    "cited under this spelling": (2, 0, -3),
    "note number": (5, 0, -0.9),
    "another of that name in the note": (-3, 0, 0),
    "name beside its first citation": (3.8, 0, 0),
    "cited just before": (8.5, 6.5, 0),
    "a note lies between": (-3.2, 0, 0),
    "only quoted there": (-4, 0, 0),
    "named in the sentence": (1.7, 0, -1),
    "nearby page": (1, 0, -0.5),
    "volume of reports": (6.5, 0, 0),
}

Findings = dict[Work, list[Evidence]]

_TIE = 0.6
_NEARBY_PAGES = 12
_LONGEST_CASE = 150
_MOST_BEFORE = 6
_MOST_NAMES = 6
_WHOLE_WORD = re.compile(r"\w[\w-]+")
_OPENING_OF_NOTE = 400
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3})[.!?]\s+(?=[^\W\da-z])")
_IN_REPORTS = re.compile(r"(\d+) ([A-Z][\w. ]{1,20}?),? (at )?(\d+)\b")
_NAME_AT_CALL = re.compile(r"[a-zà-ÿ,] ([^\W\da-zà-ÿ][^\W\d]{2,})\s*$")


class Earlier(NamedTuple):
    work: Work | None
    """None after a short form that is unresolved."""
    citation: Citation
    page: str


def evidence(field: str, given: Verdict | None = Verdict.AGREES) -> list[Evidence]:
    return weighed([(field, given)], WEIGHTS)


class Context:
    """It is told each citation in turn."""

    def __init__(self, calls: Mapping[int, Call]) -> None:
        self.calls = calls
        self.history: list[Earlier] = []
        self.last: dict[Work, int] = {}
        """The place in the history at which each work was last cited."""
        self.by_note: dict[str, tuple[int, list[Work]]] = {}
        self.ranks: dict[str, list[int]] = defaultdict(list)
        """Those of the notes that have each number."""
        for rank, call in calls.items():
            for number in call.numbers:
                self.ranks[number].append(rank)
        self.by_surname: dict[str, str] = {}
        self.nameless: dict[Work, str] = {}
        """The note that first cites each work without an author."""
        self.by_nearby_name: dict[str, list[Work]] = defaultdict(list)
        self.spellings: dict[Work, set[str]] = defaultdict(set)
        """The first words of each work's citations, as they are printed."""
        self.reported: dict[tuple[str, str], dict[int, Work]] = defaultdict(dict)
        """The cases in each volume of reports, by their first pages."""

    def add(self, citation: Citation, work: Work | None, page: str) -> None:
        self.history.append(Earlier(work, citation, page))
        if work is None or citation.form == Form.SCRAP:
            return
        if work not in self.last:
            self._add_names(citation, work)
            for found in _IN_REPORTS.finditer(work.text) if work.type == "case" else ():
                self.reported[found[1], found[2]][int(found[4])] = work
        self.spellings[work].update(_WHOLE_WORD.findall(citation.text.casefold())[:_MOST_NAMES])
        self.last[work] = len(self.history)
        if note := citation.note:
            for number in self._call(citation).numbers:
                if self.by_note.get(number, (0,))[0] != note.rank:  # numbers may restart
                    self.by_note[number] = note.rank, []
                self.by_note[number][1].append(work)

    def _add_names(self, citation: Citation, work: Work) -> None:
        for name in Terms(work).citable_names[:1]:
            self.by_surname[name.surname_keys[-1]] = name.surname
        if not work.creators:
            self.nameless[work] = citation.passage
            for word in _capitalised(self._text_before(citation)):
                self.by_nearby_name[word.key].append(work)

    def _call(self, citation: Citation) -> Call:
        note = citation.note
        return (self.calls.get(note.rank) or Call([note.number])) if note else Call()

    def _text_before(self, citation: Citation) -> str:
        """The annotated text, and the note's own words since its last citation."""
        rank, note = _rank(citation), citation.note
        earlier = (c.citation for c in reversed(self.history[-3:]) if c.citation is not citation)
        previous = next(earlier, None)
        start = previous.end if previous and _rank(previous) == rank else 0
        return f"{self._call(citation).before} {note.text[start : note.start]}" if note else ""

    def in_note(self, number: str) -> list[Work]:
        ways = number, OR_ELSE + number
        return [work for way in ways for work in self.by_note.get(way, (0, []))[1]]

    def in_reports(self, clues: Clues) -> Findings:
        """The case in "410 U.S. at 155": the last of that volume to open before that page."""
        found = _IN_REPORTS.match(clues.text, clues.start)
        if not (found and found[3]):
            return {}
        cases, page = self.reported.get((found[1], found[2]), {}), int(found[4])
        first = max((first for first in cases if 0 <= page - first < _LONGEST_CASE), default=None)
        return {} if first is None else {cases[first]: evidence("volume of reports")}

    def named_nearby(self, clues: Clues, in_note: Sequence[Work]) -> list[Work]:
        """Works that were cited by title alone, in a note or after a sentence with this name."""
        if not (len(clues.phrases) == 1 and len(clues.words) <= 3 and clues.is_earlier):
            return []
        name = clues.words[-1]
        noted = [work for work in in_note if name.text in self.nameless.get(work, "")]
        return noted or self.by_nearby_name.get(name.key, [])[-3:]

    def named_in_sentence(self, citation: Citation) -> list[str]:
        """The surnames of cited authors in the last two sentences, the nearest first."""
        text = " ".join(_SENTENCE_END.split(self._text_before(citation))[-2:])
        stems = (stem for word in reversed(_capitalised(text)) for stem in _stems(word.key))
        return list(dict.fromkeys(filter(None, map(self.by_surname.get, stems))))

    def name_at_call(self, citation: Citation) -> str:
        """The word to which the note is attached, if that may be a name."""
        found = _NAME_AT_CALL.search(self._text_before(citation)[-60:])
        return found[1] if found else ""

    def add_authors_of_sentence(self, found: Findings, citation: Citation) -> None:
        """A title alone may leave its author to the sentence."""
        for work, items in found.items():
            if work.creators and items and items[0].field[:5] == "title" and items[0].weight > 0:
                is_named = work.creators[0].surname in self.named_in_sentence(citation)
                items += evidence("named in the sentence") if is_named else ()

    def add_to(
        self, found: Findings, citation: Citation, clues: Clues, in_note: Sequence[Work]
    ) -> None:
        """Adds what was cited before, and where, to the evidence of the fields."""
        has_number = bool(clues.note or in_note)
        # Numbers go stale as notes are added. But a note that has the name is the one meant.
        is_there = has_number and self._is_named_in_note(citation, clues)
        for work, items in found.items() if has_number else ():
            items += evidence("note number", verdict(work in in_note))
            if is_there and not any(map(in_note.__contains__, found)):
                items += evidence("another of that name in the note")
        self._add_spellings(found, clues)
        scores = {work: log_odds(items) for work, items in found.items()}
        best = max(scores.values(), default=0)
        tied = [work for work, score in scores.items() if score >= best - _TIE]
        cited = sorted((work for work in tied if work in self.last), key=self.last.__getitem__)
        ranks = [_rank(self.history[self.last[work] - 1].citation) for work in cited[-2:]]
        # Two works of one note are as recent as each other.
        is_last = cited and (len(cited) == 1 or ranks[0] != ranks[1] or not ranks[0])
        is_last = is_last and not clues.year and (not has_number or cited[-1] in in_note)
        if len(tied) > 1 and is_last and best > 0:
            found[cited[-1]] += evidence("cited last of those that fit")
        for work, items in found.items():
            items += evidence("cited before") if work in self.last else ()

    def _add_spellings(self, found: Findings, clues: Clues) -> None:
        """Meyer is not Meier where both are cited, and a double name may go by its half."""
        if len(clues.phrases) != 1:
            return
        printed = _WHOLE_WORD.findall(clues.text[clues.start : clues.words[-1].end].casefold())
        name = max(printed, key=len, default="")
        named = [work for work, items in found.items() if any(e.field == "name" for e in items)]
        alike = [work for work in named if name in self.spellings.get(work, ())]
        for work in named if alike else ():
            is_doubted = any(item.field == "spelling" for item in found[work])
            if work in self.last and (is_doubted or work not in alike):
                found[work] += evidence("cited under this spelling", verdict(work in alike))

    def _is_named_in_note(self, citation: Citation, clues: Clues) -> bool:
        ranks = self.ranks.get(clues.note, [])
        at = bisect_left(ranks, _rank(citation))
        names = [word.text for word in clues.words if word.is_capitalised and len(word.key) > 2]
        return bool(at and names) and all(name in self.calls[ranks[at - 1]].text for name in names)

    def just_before(self, citation: Citation, clues: Clues) -> Findings:
        """What an "ibid." may mean."""
        before = list(self._before(citation))
        if not before:
            return {}
        gap = _rank(citation) - _rank(before[0].citation)
        # A note between them may hold a citation that was not found.
        between = self.calls.get(_rank(citation) - 1, Call()).text
        skips_figures = gap == 2 and re.search(r"\d", between[:_OPENING_OF_NOTE])
        if gap > 2 or skips_figures or (gap and not (citation.note and before[0].citation.note)):
            return {}
        quoted = _quoted([cited.citation for cited in reversed(before)])
        before.sort(key=lambda cited: cited.citation in quoted)
        if before[0].work is None:
            return {}
        before = before if gap else before[:1]
        named = self.named_in_sentence(citation) if len(before) > 1 else []
        found: Findings = {}
        for at, cited in enumerate(before):
            if cited.work and cited.work not in found:
                items = evidence("cited just before", Verdict.NEAR if at else Verdict.AGREES)
                items = [item._replace(weight=item.weight - max(at - 1, 0)) for item in items]
                items += evidence("a note lies between") if gap == 2 else ()
                items += evidence("only quoted there") if cited.citation in quoted else ()
                items += evidence("nearby page", _is_nearby(clues.page, cited))
                is_named = any(name.surname in named for name in cited.work.creators[:1])
                items += evidence("named in the sentence") if is_named else ()
                found[cited.work] = items
        return found

    def _before(self, citation: Citation) -> Iterator[Earlier]:
        """The citations of the last note that has any, backwards. Scraps count only alone."""
        recent = self.history[-_MOST_BEFORE:][::-1]
        if recent and _is_found_there(recent[0].citation, citation):
            del recent[0]
        if recent and _rank(recent[0].citation) == _rank(citation) > 0:
            in_note = [cited for cited in recent if _rank(cited.citation) == _rank(citation)]
            if all(cited.citation.form == Form.SCRAP for cited in in_note):
                recent = recent[len(in_note) :]
        same = [cited for cited in recent if _rank(cited.citation) == _rank(recent[0].citation)]
        yield from [cited for cited in same if cited.citation.form != Form.SCRAP] or same[:1]


def _rank(citation: Citation) -> int:
    return citation.note.rank if citation.note else 0


def _is_found_there(paper: Citation, ibid: Citation) -> bool:
    """As the letter is in "Lee to Orr, 3 May 1790, ibid., 12"."""
    is_beside = _rank(paper) == _rank(ibid) > 0 and not paper.decision.work
    is_joined = is_beside and ibid.passage[paper.end : ibid.start].strip() in (",", "(")
    return is_joined and not is_published(paper.said)


def _capitalised(text: str) -> list[Word]:
    return [word for word in words(text) if word.is_capitalised and len(word.key) > 2]


def _stems(word: str) -> list[str]:
    """A name in a sentence may have an ending."""
    return [word, *(word[:-cut] for cut in (1, 2, 3) if len(word) - cut > 4)]


def _quoted(citations: Sequence[Citation]) -> list[Citation]:
    """Those of one note that its author knows only through another."""
    quoted = []
    for first, second in pairwise(citations):
        between = first.passage[max(first.end - 12, 0) : second.start + 12] if first.note else ""
        if languages.regex("quoting").search(between):
            quoted.append(second)
        elif languages.regex("quoted-in").search(between):
            quoted.append(first)
    return quoted


def _is_nearby(page: str, cited: Earlier) -> Verdict | None:
    if not page.isdigit():
        return None
    span = page_span(cited.work.pages) if cited.work and cited.work.is_part else None
    if span and span[0] < span[1]:
        return verdict(span[0] <= int(page) <= span[1])
    is_near = cited.page.isdigit() and abs(int(page) - int(cited.page)) <= _NEARBY_PAGES
    return Verdict.AGREES if is_near else None
