"""How much a paragraph looks like a reference, rather than like prose or a subheading.

The model cannot tell: it finds fields in any text.
"""

import re
from functools import cache

from refcrf.core import languages, years
from refcrf.core.identifiers import LINK_START

PLAUSIBLE, CLEAR = 2, 4
"""A plausible reference needs a heading to announce it. A clear one speaks for itself."""

_LONGEST_WITHOUT_NAME = 600
_BEFORE_ANNOTATION = 400

# Python's patterns have no class for capitals, so most of these read the result of `_shape`.
_WORD = r"(?:[a-z]{1,4}['’-])?[A-Z][A-Za-z'’‐-]*+"
_YEAR = f"{years.PRINTED}[a-z]?"

_LABEL = re.compile(
    r"^(?:[\[［][^\]］]{1,30}[\]］](?:(?<=\d.)\.?|(?![.,]| \()) ?"
    r"|\(?\d{1,3}(?:[.)．] ?| ?[-–] | )|[•*·▪–—-] )?(?:\(?[a-z]\) )?"
)
_TITLE_MARK = re.compile(r"[“«„「『《]|\[[A-Z]\]")
# A title, and then a date that no sentence leads up to.
_DATE_APART = re.compile(rf"\w \w+ ?[.,(] ?(?:\d\d? \w+\.?,? |[A-Z]\w* )?{_YEAR}(?:$|[.,;)-])")
_CITATION = re.compile(
    rf"\({_YEAR}[^()]{{0,20}}\),? [a-z]{{2}}|[a-z] \( ?[A-Z][^()]{{1,40}} {_YEAR} ?(?:;|\)[.,]? \w)"
)


def _printed(*kinds: str) -> str:
    """The words in the case that they have in their lists."""
    return languages.any_of(languages.words(*kinds))


def _shaped(*kinds: str) -> str:
    return "|".join(sorted({re.escape(_shape(word)) for word in languages.words(*kinds)}))


class _Patterns:
    """Made at the first use, since they need the words of all languages."""

    def __init__(self) -> None:
        name = (
            rf"(?:(?:{_shaped('particle')}) ){{0,2}}{_WORD}"
            rf"(?: (?:[a-z]{{1,3}} |d[ae][a-z]{{2,3}} |[&/–-] ){{0,3}}{_WORD}){{0,9}}"
        )
        self.prose_opening = re.compile(
            rf"{_printed('prose-opening')}(?: |(?<=\.))|{_printed('pronoun')} [a-z]"
            rf"|{_printed('caption')} ?:|{_printed('figure')} ?\d"
        )
        # A note on a contributor may well cite their books.
        self.biography = re.compile(
            rf"{_WORD} (?:[A-Z]\. ){{0,2}}(?:{_WORD} ){{1,2}}(?:{_shaped('biography')}) "
        )
        # "II. Printed books", "A. Manuscripts", or an author's name above their works.
        self.subheading = re.compile(
            rf"(?:[IVX]+|[A-Z])\.[^.,]*\.?$|{name},(?: {_WORD}){{0,2}}(?: ?[A-Z]\.)*$"
            rf"|{_WORD}(?: {_WORD})?(?:[ -]?[A-Z]\.)+$"
        )
        # "Kuhn, T.", "Kuhn, Thomas.", "Kuhn TS,", "T. S. Kuhn,", or a dash for the same author.
        self.person_first = re.compile(
            rf"{name}(?:,? [A-Z]{{1,3}}(?:[.,;:]| \(?\d)|, {name}(?:[.,;:]| [(\d]))"
            rf"|(?:[A-Z][a-z]?\.[ -]?){{1,3}}{name}(?:[,:.] | \(| [a-z]{{1,3}} | & )"
            r"|[-_‐-―−─⸺⸻]{2}|[‐-―⸺⸻][.,:(]"
        )
        # Any name, or a year under an author's name, and then no lower-case sentence.
        self.name_first = re.compile(
            rf"{name}(?: (?:{_shaped('others')}) ?"
            r"|(?: ?[.,:;(\[=/，．。、：（「『《]+ ?| [-–—] )++)(?![a-z])."
            rf"|[A-Z]{{4,}} [a-z]|{name} {_YEAR}[.,:]|\(?{_YEAR}[).,: ]++(?![a-z])."
        )
        signs = (
            rf"(?<!\d){_YEAR}(?:$|[^\w ]| (?![a-z]))|[ (\[]{_printed('undated')}",
            rf"[.,(\]] ?[A-Z][\w .-]{{1,25}}(?: ?[:：] ?[A-Z]|[,，] ?{_YEAR}(?:[.,)。]|$))| // ",
            rf"[ ,(](?:{_shaped('page', 'volume', 'issue')}|v\.)(?<=\.) ?\d"
            r"|[\d)] ?[:：,] ?\d+ ?[-–] ?\d|\d ?\(\d\d?\)",
            LINK_START.pattern,
        )
        self.signs = tuple(map(re.compile, signs))
        self.prose = re.compile(rf"(?<![-/.'’]){_printed('prose')}(?![-'’/])")


_patterns = cache(_Patterns)


def likeness(paragraph: str, has_italics: bool = False) -> int:
    text = _without_label(paragraph)
    shape, is_long = _shape(text[:2000]), len(text) > _LONGEST_WITHOUT_NAME
    patterns = _patterns()
    is_prose = patterns.prose_opening.match(text) or patterns.biography.match(shape)
    opening = -1 if is_prose else _opening(shape[:120], has_italics)
    if opening < 3 and is_long:
        return 0
    signs = sum(bool(sign.search(shape)) for sign in patterns.signs)
    signs += has_italics or bool(_TITLE_MARK.search(text))
    doubts = min(len(patterns.prose.findall(text, 0, _BEFORE_ANNOTATION)), 4) + is_long
    doubts += 2 * bool(_CITATION.search(shape, 0, _BEFORE_ANNOTATION))
    doubts += 2 * text.endswith((":", "："))
    if not opening and not doubts:
        opening = bool(_DATE_APART.search(shape))
    return opening + signs - doubts


def opens_with_person(line: str) -> bool:
    return bool(_patterns().person_first.match(_shape(_without_label(line)[:120])))


def _without_label(paragraph: str) -> str:
    """Nor the brackets of a name that the cataloguer supplied."""
    text = _LABEL.sub("", " ".join(paragraph.split()), count=1)
    return re.sub(r"^\[([^\]]{0,60})\]?", r"\1", text)


def _opening(shape: str, has_italics: bool) -> int:
    patterns = _patterns()
    if patterns.subheading.match(shape) and not has_italics:
        return 0
    return 3 if patterns.person_first.match(shape) else 2 if patterns.name_first.match(shape) else 0


def _shape(text: str) -> str:
    """Letters beyond ASCII become x, or X for capitals and for Chinese and Japanese."""

    def stand_in(found: re.Match[str]) -> str:
        letter = found[0]
        return "X" if letter.isupper() or "\u3041" <= letter <= "\u9fff" else "x"

    return re.sub(r"(?<=\d)年|[\u0300-\u036f]", "", re.sub(r"[^\W\d\0-\x7f年]", stand_in, text))
