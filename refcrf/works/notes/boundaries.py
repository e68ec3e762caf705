"""Mends the edges of the references that the model finds in notes.

The model sees one note at a time. Here the typography has its say, and so have the list and the
earlier notes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.name import particles
from refcrf.core.text import Range
from refcrf.core.years import YEAR
from refcrf.works.notes.known import Known, ShortForm
from refcrf.works.notes.sigla import declaration
from refcrf.works.resolver.clues import patterns
from refcrf.works.resolver.words import is_between_names, words

_CAPITAL = r"[^\W\da-zß-ÿа-я]"
_DASH = r"[-–—―̶]"
_EDGE = " ,;:.–—―-̶"
_YEAR_FIRST = re.compile(r"\(\d{4}[a-z,:]")
_YEAR_AND_PAGES = re.compile(r"\(?\d{4}[a-z]?(?:[\W\d]|\b[^\W\d]{1,4}\.)*")
_END_OF_QUOTATION = re.compile(r"[a-zà-ÿ][^«“„()]*[»”]\s*\(\d{4}[^()]*\)?")
_LEADING = re.compile(rf"(?:{_DASH}\s+(?={_CAPITAL})|\s)*")
_SENTENCE = re.compile(rf"[.!?]\s+(?={_CAPITAL})")
_ACRONYM = re.compile(rf"\)?\s*\({_CAPITAL}{{2}}[^()]{{0,20}}\)")
_BEFORE_NAMES = re.compile(rf"\s+(?=(?:{_CAPITAL}[\w.-]*,? ){{0,3}}(?<=, )$|$)")
_GOES_ON = re.compile(r"[\da-zà-ÿа-я]")
_SENTENCE_BEFORE = re.compile(r"[a-zà-ÿ]+ (?:.* )?[a-zà-ÿ]{4,} .*\w{4}[.!?]\s+$")
_JOINT = re.compile(r",? (?:[^\W\d]{1,4} |(?:[^\W\dA-Z]+ )+)")
_NAMES_AND_TITLE = re.compile(rf"([^,:]+?(?=[,:] )|\w+(?: ?{_CAPITAL}\.)+)[,:]? {_CAPITAL}\w* ?\w")
_BRACKET = re.compile(r"[\s,;]*[(\[]")
# In one pair of quotation marks, and too long for a title that is cited alone.
_QUOTATION = re.compile(r'“[^“”]{120,}”|„[^„“”]{120,}[“”]|«[^«»]{120,}»|"[^"]{120,}"')
_LONGEST_NAMES = 12
_FEWEST_WORDS_OF_PROSE = 4
_SHARE_OF_A_HABIT = 0.06


class Patterns(NamedTuple):
    cut: re.Pattern[str]
    """Between two references, or between prose and a reference."""
    opening: re.Pattern[str]
    """The same, at the end of a text."""
    contains: re.Pattern[str]
    """What ends a text if a container follows."""
    lead: re.Pattern[str]
    """Ends the prose that leads up to a reference's names."""
    same_author: re.Pattern[str]
    """At the end of a text."""
    rest_of_date: re.Pattern[str]


@cache
def _patterns() -> Patterns:
    said = languages.pattern
    cue = rf"[\s,(]*{said('see', 'quoted-in', 'quoting')}[\s,:]*"
    joined = rf"(?:(?<=[\d)]),?|,)\s+{said('conjunction')}\s+"
    unparted = rf"(?<=\d)\s+(?=(?:{_CAPITAL}\.\s?)+\s{_CAPITAL}\w+,)"
    # The stop of an initial, an abbreviation or a day ends no sentence.
    word_end = r"(?:(?<=[\d)\]”»’])|(?<=[^\W\d]{4})|(?<=\df)|(?<=\dff))"
    stop = rf"\.\s+{_DASH}\s+|{word_end}[.!?]\s+(?![\d\s]|{said('month')})|\s*[;；]\s*"
    cut = rf"(?:{stop}|{joined})(?:{cue})?|{cue}|{unparted}"
    return Patterns(
        re.compile(cut),
        re.compile(rf"(?:{cut}|[(:]\s*)$"),
        re.compile(rf"(?:{said('in', 'editor', 'translator', 'by', ambiguous=True)}|//)[\s:\]]*$"),
        re.compile(rf"\.\s+{_DASH}\s+|(?<=[a-z]{{3}})\s?:\s+|{said('others')},\s+(?={_CAPITAL})"),
        re.compile(rf"{said('same-author')}[\s.,:]+$"),
        re.compile(rf"\.? {said('month')},? \d{{4}}"),
    )


class Mender:
    """It takes the notes in order. `texts` are those of all the notes."""

    def __init__(self, known: Known, texts: Sequence[str]) -> None:
        self.known, self.cue = known, _cue_like_an_initial(texts)

    def mended(
        self, text: str, titles: Sequence[Range], found: Sequence[Range], marked: Sequence[Range]
    ) -> list[Range]:
        """The references of a note, but for those that are `marked` already."""
        note = _Note(text, titles)
        spans = note.joined(note.whole(span) for span in found if not note.lacks_name(span))
        spans = [span for span in spans if not _QUOTATION.fullmatch(text, *span)]
        spans = [piece for span in spans for piece in note.without_sequel(span)]
        spans = [piece for span in spans for piece in note.parted(span)]
        forms = list(self.known.short_forms(text, titles))
        # A form in the words that a later one has cut off gets its turn in the second round.
        for _ in range(2 if len(forms) > 1 else 1):
            for last, form in pairwise([None, *forms]):
                spans = note.with_short_form(spans, form, last) if form else spans
        spans = [self._without_cue(text, note.without_lead(span)) for span in spans]
        spans = [note.with_same_author(span, last) for last, span in pairwise([(0, 0), *spans])]
        spans = [span for span in spans if not any(_overlap(span, other) for other in marked)]
        for (start, end), (after, _) in pairwise([*sorted([*spans, *marked]), (len(text), 0)]):
            if any(form[:2] == (start, end) for form in forms) and not _BRACKET.match(text, end):
                continue
            inside = [
                (max(a, start) - start, min(b, end) - start) for a, b in note.titles_in(start, end)
            ]
            self.known.sketch(text[start:end], inside, text[end:after])
        return spans

    def _without_cue(self, text: str, span: Range) -> Range:
        cue = self.cue.match(text, *span) if self.cue else None
        return (cue.end(), span[1]) if cue else span


def _cue_like_an_initial(texts: Sequence[str]) -> re.Pattern[str] | None:
    """ "V." is "voir" where French notes put it before too many names to be their initial."""
    language = languages.language_of(" ".join(texts[:200]))
    listed = languages.words("see", language=language, ambiguous=True) if language else ()
    cited = sum(bool(re.search(r"\d", text)) for text in texts)
    for letter in (word[0].upper() for word in listed if len(word) == 2 and word[1] == "."):
        cue = re.compile(rf"{letter}\.\s+(?={_CAPITAL})")
        named = defaultdict[str, int](int)
        for text in texts:
            if opening := cue.match(text.lstrip()):
                named[text.lstrip()[opening.end() :].partition(",")[0]] += 1
        if len(named) >= max(2, 1.5 + _SHARE_OF_A_HABIT * cited):
            return cue
    return None


def _overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]


class _Note:
    def __init__(self, text: str, titles: Sequence[Range]) -> None:
        self.text, self.titles = text, titles

    def titles_in(self, start: int, end: int) -> list[Range]:
        return [
            (a, b)
            for a, b in self.titles
            if a < end
            and start < b
            and any(map(str.isalpha, self.text[max(a, start) : min(b, end)]))
            and not patterns().latin.fullmatch(self.text[a:b].strip(_EDGE))
        ]

    def lacks_name(self, span: Range) -> bool:
        """As "(1962, 1970)" does. It is part of a sentence, and is linked as running text is."""
        if _YEAR_AND_PAGES.fullmatch(self.text, *span):
            return "(" in self.text[max(span[0] - 1, 0) : span[0] + 1]
        if _END_OF_QUOTATION.fullmatch(self.text, *span):
            return True
        opens = _YEAR_FIRST.match(self.text, *span) and not self.titles_in(*span)
        return bool(opens and re.search(rf"{_CAPITAL}\w+\s*$", self.text[: span[0]][-30:]))

    def whole(self, span: Range) -> Range:
        """With the rest of a title, a word or a pair of brackets that it cuts."""
        (start, end), text = span, self.text
        for a, b in self.titles_in(start, end):
            if b - a < 2 * (end - start):  # or else it is a quotation
                start, end = min(start, a), max(end, len(text[:b].rstrip(_EDGE)))
        end += len(re.split(r"\W", text[end : end + 3])[0]) * text[end - 1].isdigit()
        if text[end - 1].isdigit() and (date := _patterns().rest_of_date.match(text, end)):
            end = date.end()
        if lead := _LEADING.match(text, start, end):
            start = lead.end()
        if text.count("(", start, end) > text.count(")", start, end):
            end += text[end : end + 1] == ")"
        return start, end

    def joined(self, spans: Iterable[Range]) -> list[Range]:
        """A siglum that is declared belongs to its reference, whatever follows it."""
        kept: list[Range] = []
        for start, end in spans:
            if kept and (start <= kept[-1][1] or self._declares(kept[-1][1], start)):
                start, end = kept[-1][0], max(end, kept.pop()[1])
            kept.append((start, end))
        return kept

    def _declares(self, end: int, start: int) -> bool:
        text = self.text
        stated = declaration().search(text, end, start + 80)
        if stated and stated.start() <= start < stated.end():
            return not text[end : stated.start()].strip(_EDGE + ")")
        return bool(_ACRONYM.match(text, end) and start <= text.index("(", end) + 1)

    def without_sequel(self, span: Range) -> Iterator[Range]:
        """Without a sentence of prose after its title. That may lead up to another title."""
        (start, end), text = span, self.text
        for (_, after), (following, _) in pairwise([*self.titles_in(*span), (end, end)]):
            stop = _SENTENCE.search(text, after, following)
            sequel = text[stop.end() : following] if stop else ""
            is_long = sum(word.islower() for word in sequel.split()) >= _FEWEST_WORDS_OF_PROSE
            is_prose = is_long and languages.regex("prose").search(sequel)
            if stop and is_prose and self._is_open(start, stop.start()):
                yield start, stop.start()
                start = following
        if start < end:
            yield start, end

    def with_same_author(self, span: Range, last: Range) -> Range:
        """With an "id." that was left before it."""
        marker = _patterns().same_author.search(self.text, max(span[0] - 20, last[1]), span[0])
        return (marker.start(), span[1]) if marker else span

    def parted(self, span: Range) -> Iterator[Range]:
        """One for each work, where each has a title of its own."""
        start, end = span
        for cut in _patterns().cut.finditer(self.text, start, end):
            if self._is_open(start, cut.start()) and self._are_two(start, cut, end):
                yield self._trimmed(start, cut.start())
                start = cut.end()
        yield start, end

    def _is_open(self, start: int, at: int) -> bool:
        """Outside titles and brackets."""
        before = self.text[start:at]
        is_closed = before.count("(") + before.count("[") <= before.count(")") + before.count("]")
        return is_closed and not any(a < at < b - 2 for a, b in self.titles)

    def _are_two(self, start: int, cut: re.Match[str], end: int) -> bool:
        text, before, after = self.text, self.titles_in(start, cut.start()), cut.end()
        is_dated = bool(YEAR.search(text, before[-1][1] if before else start, cut.start()))
        if not (following := self.titles_in(after, end)):
            # Without typography, only initials, a surname and a second year tell.
            opens = re.compile(rf"(?:{_CAPITAL}\.\s?)+\s{_CAPITAL}\w+, {_CAPITAL}\w\w").match
            is_named = opens(text, after) and YEAR.search(text, after, end)
            return bool(is_dated and is_named and text[cut.start() - 1].isdigit())
        lead = text[after : following[0][0]]
        if not before or _patterns().contains.match(lead.partition(" ")[0]):
            return False
        if not lead.strip():
            return is_dated and cut[0][0] != "."
        # A chapter in quotation marks may be followed by the editors of its book.
        is_ended = is_dated or text[before[-1][0]].isalnum() or ";" in cut[0]
        return is_ended and lead.rstrip()[-1] in ",:" and _is_names(lead)

    def with_short_form(
        self, spans: list[Range], form: ShortForm, last: ShortForm | None
    ) -> list[Range]:
        """What is left of the spans that it touches stays, if it may be a reference."""
        touched = [span for span in spans if _overlap(span, form[:2])]
        start, end = min([form[:2], *touched])[0], max(span[1] for span in (form[:2], *touched))
        pieces = []
        if self.text[start : form.start].strip(_EDGE + "([“„«‘\"'"):
            is_same = last and last.work is form.work and last.start >= start and form.work
            cut = None if is_same else self._cut_before(start, form)
            # Whatever prose stands between two short forms, it joins them.
            if last and last.work and last.is_complete and last.start >= start and not is_same:
                cut = cut or _JOINT.fullmatch(self.text, last.end, form.start)
            if not cut:
                return spans
            pieces.append(self._trimmed(start, cut.start()))
            start = cut.end()
        cuts = _patterns().cut.finditer(self.text, form.end, end) if form.is_complete else ()
        cut = next((cut for cut in cuts if not _GOES_ON.match(self.text, cut.end())), None)
        if cut and not YEAR.search(self.text, form.end, cut.start()):
            pieces.append((cut.end(), end))
            end = cut.start()
        pieces = [piece for piece in pieces if self._may_be_reference(*piece)]
        return sorted([*(span for span in spans if span not in touched), *pieces, (start, end)])

    def _cut_before(self, start: int, form: ShortForm) -> re.Match[str] | None:
        """None where it is part of a longer reference, such as the book that holds a chapter."""
        text, known, titles = self.text, _patterns(), self.titles_in(start, form.start)
        head = text[start : form.start]
        is_set_off = re.search(rf"(?:\s{_DASH}|{languages.pattern('see')})\s*$", head)
        if not (titles or is_set_off) and _is_part_before_whole(head):
            return None
        if form.work and not (titles or is_set_off) and _is_names(YEAR.sub("", head)):
            return None
        if titles and not text[titles[-1][1] : form.start].strip(_EDGE) and ";" not in head[-3:]:
            return None
        if cut := known.opening.search(text, start, form.start):
            is_container = known.contains.search(text, start, cut.start() + 1) and titles
            return None if is_container or (cut[0][:1] == "(" and titles) else cut
        is_prose = not titles and (form.has_title or not form.work)
        return _BEFORE_NAMES.search(text, start, form.start) if is_prose else None

    def _may_be_reference(self, start: int, end: int) -> bool:
        text = self.text[start:end]
        is_said = text[:1].isupper() and len(text.split()) > 2 and re.search(r"\d\W*$|\d{4}", text)
        return start < end and bool(self.titles_in(start, end) or is_said)

    def without_lead(self, span: Range) -> Range:
        """Without the prose before its names."""
        start, end = span
        title = min(self.titles_in(start, end), default=(start, end))[0]
        for lead in reversed([*_patterns().lead.finditer(self.text, start, max(title, start))]):
            names = self.text[lead.end() : title]
            is_prose = not _is_names(self.text[start : lead.start()]) or ":" not in lead[0]
            if is_prose and names.rstrip()[-1:] in (",", ":") and _is_names(names):
                return lead.end(), end
        stops = _SENTENCE_BEFORE.match(self.text, start, title)
        if stops and not _is_names(self.text[start : stops.end()]):
            return stops.end(), end
        return span

    def _trimmed(self, start: int, end: int) -> Range:
        return start, max(start, len(self.text[:end].rstrip(" ,;:(")))


def _is_part_before_whole(text: str) -> bool:
    """Without typography: names and a title, and then a comma or "in"."""
    named = _NAMES_AND_TITLE.match(text)
    is_joined = text.endswith(", ") or _patterns().contains.search(text)
    return bool(named and is_joined and _is_names(named[1]) and not re.search(r";|\d[.,]", text))


def _is_names(text: str) -> bool:
    found = words(languages.regex("others").sub("", text))
    is_named = all(word.is_capitalised or is_between_names(word) for word in found)
    is_particle = found and found[0].key in particles() and not text.rstrip().endswith(".")
    opens = found and (found[0].is_capitalised or is_particle)
    return bool(opens) and is_named and len(found) <= _LONGEST_NAMES
