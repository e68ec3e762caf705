"""What a short form says of its work, read from its text and typography.

The model's labels are not used: on a few words they are often wrong, and the candidates show
better which words are a name and which a title.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.reference import Style
from refcrf.core.text import UNSPACED, Range, is_unspaced
from refcrf.core.years import PRINTED, YEAR
from refcrf.works.resolver.terms import numeral, slight_words
from refcrf.works.resolver.words import Word, each_word, is_cut_forename

_LONGEST_HEAD = 250
_QUOTED = re.compile(
    r"«[^«»]{2,250}»|(?<![^\s(])»(?=\w)[^«»]{2,250}[«»]|“[^“”]{2,250}”|„[^„“”]{2,250}[“”\"]"
    r"|(?<![^\s(])[”\"](?=\w)[^”\"]{2,250}[”\"]|[「『《〈][^「『《〈」』》〉]{2,250}[」』》〉]"
    r"|(?<!\w)[‘‚'](?=\S).{2,250}?[’‘'](?!\w)"
)
_BARE = re.compile(r"[^\s,.;:–—-](?:.*[^\s,.;:–—-])?")
_TOUCHING = re.compile(r"[\s:–-]*")
_PHRASE_END = re.compile(r"[,:()\[\]，、：（）]|\s[-–—]\s|[.!?]\s|\.\.\.|…")
_SPAN_OF_YEARS = re.compile(rf" {PRINTED}[-–—]{PRINTED}")
_SENTENCE_END = re.compile(r"\w{4}[”»’]?\.[”»’]?\s")


class Phrase(NamedTuple):
    """Words up to a mark of punctuation, or a whole title in italics or quotation marks."""

    words: list[Word]
    is_title: bool


@dataclass
class Clues:
    text: str
    start: int
    """Where it starts in `text`, after any "see"."""
    end: int
    """Where its last known piece, such as a page number, ends."""
    phrases: list[Phrase] = field(default_factory=list)
    """Its names, title or siglum."""
    is_ibid: bool = False
    same_author: bool = False
    """It opens with "Id.", and goes on."""
    has_others: bool = False
    is_earlier: bool = False
    """It says that the work was cited before, as "op. cit." does."""
    marks_titles: bool = False
    """Its document sets titles in italics or quotation marks."""
    wants_part: bool = False
    note: str = ""
    """The number of the note that it points to."""
    year: str = ""
    letter: str = ""
    """Of the year."""
    volumes: list[str] = field(default_factory=list)
    page: str = ""
    """The first, or the number of whatever else is cited."""

    @property
    def words(self) -> list[Word]:
        return [word for phrase in self.phrases for word in phrase.words]

    @cached_property
    def keys(self) -> list[str]:
        """What to ask an index for. A year alone would give too much."""
        found = [word.key for word in self.words[:12] if word.key not in slight_words()]
        joined = "".join(word.key for phrase in self.phrases[:1] for word in phrase.words[:5])
        return [*found, joined] if self.phrases else []

    @cached_property
    def any_volumes(self) -> set[str]:
        """With a numeral that ends a title."""
        lasts = (word for phrase in self.phrases for word in phrase.words[1:][-1:])
        return {*self.volumes, *(numeral(word.key) for word in lasts if word.text.isupper())} - {""}

    @property
    def is_located(self) -> bool:
        """It points somewhere, unlike a name or title that is only mentioned."""
        return bool(self.is_earlier or self.page or self.volumes)


class Patterns(NamedTuple):
    cue: re.Pattern[str]
    ibid: re.Pattern[str]
    same_author: re.Pattern[str]
    earlier: re.Pattern[str]
    piece: re.Pattern[str]
    others: re.Pattern[str]
    role: re.Pattern[str]
    within: re.Pattern[str]
    """Stands between a part and what contains it."""
    latin: re.Pattern[str]
    """What is set in italics, and is no title."""


@cache
def patterns() -> Patterns:
    said = languages.pattern
    above, note = said("above"), said("note")
    same = rf"{said('same-author')}(?:(?<=\.)|(?=\s*[.,:(/]|\s+\d|$))"
    # "L. C." and "J. W." open a name, "JW" is a journal, and "cit. in" opens a secondary source.
    capitals = r"[A-Z]\.\s?[A-Z]\.|[A-Z]{2}\b(?!\.)"
    ibid = rf"(?!{capitals}){said('ibidem')}"
    earlier = (
        rf"(?!{capitals}|{said('quoted-in')}){said('op-cit')}"
        # Before a year, "a. O." ends the name of a town.
        rf"|(?=[a-z]){said('op-cit', ambiguous=True)}"
        rf"(?=[\s,(]*(?:{said('page')}|{note}|\d{{1,3}}\b))"
        rf"|(?:{said('above', ambiguous=True)}[\s,]*)+{note}\s*\d+|{note}\s*\d+,?\s*{above}"
        rf"|(?<=[(\[]){note}\s*\d+(?=[)\],])|{said('above', language='la')}"
        rf"|(?<=, )(?:{ibid}|{same})"
    )
    # "I" and "V." also open titles and names, and "AA.VV." stands for various authors.
    roman = r"(?!VV|LL)(?:[IVXL]+|[ivxl]{2,})(?!\w|\.\s?[A-Z][a-z.]|['’]|\s[^\W\d]{4})"
    number = rf"(?:\d+[a-z]{{0,2}}(?!\w|\.?\s{said('month')})|{roman})"
    pages = rf"{number}(?:\s*[-‐‑–—−/]\s*{number})?(?:\s?{said('following', ambiguous=True)})?"
    stop = rf"\.(?=[\s,:]*(?:[^\W\d]{{1,4}}\.?\s?\d|{earlier}))"
    piece = (
        rf"(?:[\s,:(\[，、：（…]|\.\.\.|{stop})*(?:(?P<earlier>{earlier})"
        rf"|\d{{1,2}}\.?\s?{said('ordinal-ending')}?\w{{0,3}}\.?\s{said('edition')}"
        rf"|{said('volume', 'part')}\s*(?P<volume>{number})"
        rf"|{note}\s*(?P<note>\d+)"
        rf"|{said('page', 'at', 'unit', 'issue')}\s*(?P<page>{pages})"
        rf"|[{UNSPACED}]?(?P<before>\d+)(?:[-–—~]\d+)?(?=[{UNSPACED}]){said('page')}"
        rf"|(?P<year>{PRINTED})(?:[a-z]|[–-]{PRINTED}(?=\]))?(?![\w–-])"
        rf"|(?:[A-Z]\s)?(?P<roman>{roman})(?:/\d+)?|(?P<bare>{pages}))(?:\s?[)\]])?"
    )
    return Patterns(
        re.compile(rf"(?:[\W_]*{said('see')})*(?:[\s,:.*(\[]|[-–—―̶]\s)*"),
        re.compile(ibid),
        re.compile(same),
        re.compile(earlier),
        re.compile(piece),
        languages.regex("others"),
        re.compile(rf"{said('editor', 'translator', 'after-translator')}(?=(?<=\.)|[\s,)])"),
        re.compile(
            rf"(?:[,.”»“«’\"'] (?:{said('in')}:?|\[?{said('in', ambiguous=True)}(?::\]?|\]))| //)"
            rf" (?=[^\W\da-z]|{ibid}|{same})|, (?={ibid})"
        ),
        languages.regex("ibidem", "op-cit", "same-author", "others", "see", "above", "in"),
    )


def titles_in(text: str, typography: Sequence[Style]) -> list[Range]:
    """What is in italics or quotation marks, in order. Pieces that touch are one."""
    italic = (_BARE.search(text, s.start, s.end) for s in typography if "italic" in s.style)
    joined: list[Range] = []
    for start, end in sorted(found.span() for found in (*italic, *_QUOTED.finditer(text)) if found):
        is_quoted = joined and not (text[joined[-1][1] - 1] + text[start]).isalnum()
        gap = text[joined[-1][1] : start] if joined else ""
        if joined and (not gap or (_TOUCHING.fullmatch(gap) and not is_quoted)):
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return [span for span in joined if any(map(str.isalpha, text[slice(*span)]))]


def read_clues(text: str, titles: Sequence[Range] = (), start: int = 0) -> Clues:
    """Of the citation that opens at `start`. `titles` are the ranges that `titles_in` gives."""
    known = patterns()
    if cue := known.cue.match(text, start):
        start = cue.end()
    clues = Clues(text, start, start)
    if opening := known.ibid.match(text, start):
        clues.is_ibid, clues.end = True, opening.end()
    else:
        if opening := known.same_author.match(text, start):
            clues.same_author, clues.end = True, opening.end()
        # In Chinese and Japanese, "op. cit." may stand before the name.
        elif is_unspaced(text[start : start + 1]) and (opening := known.earlier.match(text, start)):
            clues.is_earlier, clues.end = True, opening.end()
        _read_phrases(clues, titles)
    _read_numbers(clues)
    if clues.same_author and not (clues.phrases or clues.is_earlier or clues.year):
        clues.is_ibid = True
    return clues


def _read_phrases(clues: Clues, titles: Sequence[Range]) -> None:
    text, known, last_title = clues.text, patterns(), None
    for word in each_word(text, clues.end, clues.end + _LONGEST_HEAD):
        if word.start < clues.end:
            continue
        gap = text[clues.end : word.start]
        title = next((span for span in titles if span[0] <= word.start < span[1]), None)
        in_title = title is not None and title == last_title
        if known.earlier.match(text, word.start) or (";" in gap and not in_title):
            break
        is_read = not in_title and (last_title or len(clues.phrases) > 2)
        if is_read and _SENTENCE_END.search(text, clues.end - 4, word.start):
            break
        if last_title and not title and "(" in gap:
            break
        if others := known.others.match(text, word.start):
            clues.has_others, clues.end = True, others.end()
            continue
        if not title and clues.phrases and (role := known.role.match(text, word.start)):
            if last_title:
                break
            clues.end = role.end()
            continue
        if (not in_title or "," in gap) and _opens_numbers(word, text, gap, title is not None):
            break
        is_after_initial = gap[:1] == "." and _ends_in_forename(clues.phrases)
        ends_phrase = _PHRASE_END.search(gap.lstrip(".") if is_after_initial else gap)
        if not clues.phrases or title != last_title or (ends_phrase and not title):
            clues.phrases.append(Phrase([], title is not None))
        clues.phrases[-1].words.append(word)
        clues.end, last_title = word.end, title
    if last_title and not text[clues.end : last_title[1]].strip(" .,!?)”“»«\"’‘'」』》〉"):
        clues.end = max(clues.end, len(text[: last_title[1]].rstrip(" .,")))


def _ends_in_forename(phrases: Sequence[Phrase]) -> bool:
    """Or in the "v." of "v. Sybel"."""
    last = phrases[-1].words if phrases else []
    return bool(last) and (is_cut_forename(last[-1]) or len(last) == len(last[0].text) == 1)


def _opens_numbers(word: Word, text: str, gap: str, is_title: bool) -> bool:
    piece = patterns().piece.match(text, word.start)
    if not piece or piece.lastgroup not in ("roman", "bare", "year"):
        return bool(piece)
    if word.text.isdigit():
        return not is_title
    return bool(gap) and not is_title and not (word.is_initial and text[word.end :][:1] == ".")


def _read_numbers(clues: Clues) -> None:
    text = clues.text
    while piece := patterns().piece.match(text, clues.end + (text[clues.end :][:2] == ".,")):
        kind, value = piece.lastgroup, piece[piece.lastgroup or 0]
        if kind == "year" and not clues.year:
            clues.letter = re.sub("[^a-z]", "", text[piece.end(kind) : piece.end()])
        # After an article's own pages, "ibid." means "there".
        if kind == "earlier" and not (clues.page and YEAR.search(text, clues.start, clues.end)):
            clues.is_earlier = True
            clues.wants_part |= bool(languages.regex("op-cit:part").match(value))
            clues.note = clues.note or "".join(re.findall(r"\d+", value))
        elif kind == "year" and piece[0].lstrip()[0] == "(" and piece[0][-1] == ")":
            clues.year = clues.year or value
        elif clues.page or _SPAN_OF_YEARS.match(piece[0]):
            pass  # whatever follows the page is about that page, and years belong to the title
        elif kind == "note" and clues.is_earlier:
            clues.note = clues.note or value
        elif kind == "year":
            clues.year = clues.year or value
        elif kind in ("volume", "roman"):
            clues.volumes.append(numeral(value.lower()))
        elif kind:
            clues.page = re.split(r"\W", value)[0]
        read = text[clues.start : piece.end()]
        is_unopened = read.count(")") + read.count("]") > read.count("(") + read.count("[")
        clues.end = piece.end() - (is_unopened and read[-1] in ")]")
