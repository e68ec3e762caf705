"""How much a paragraph looks like a reference, rather than like prose or a subheading.

The model cannot tell: it finds fields in any text.
"""

import re

PLAUSIBLE, CLEAR = 2, 4
"""A plausible reference needs a heading to announce it. A clear one speaks for itself."""

_LONGEST_WITHOUT_NAME = 600
_BEFORE_ANNOTATION = 400

# Python's patterns have no class for capitals, so most of these read the result of `_shape`.
_WORD = r"(?:[a-z]{1,4}['’-])?[A-Z][A-Za-z'’‐-]*+"
_NAME = (
    rf"(?:(?:v[ao]n|d[aeiou][lnrs]?|della|te[nr]?|l[ae]|af|zu) ){{0,2}}{_WORD}"
    rf"(?: (?:[a-z]{{1,3}} |della |[&/–-] ){{0,3}}{_WORD}){{0,9}}"
)
_YEAR = r"(?:1[4-9]|20)\d\d[a-z]?"

_LABEL = re.compile(
    r"^(?:[\[［][^\]］]{1,30}[\]］](?:(?<=\d.)\.?|(?![.,]| \()) ?"
    r"|\(?\d{1,3}(?:[.)．] ?| ?[-–] | )|[•*·▪–—-] )"
)
_PROSE_OPENING = re.compile(
    r"(?:In|See|For|As|On|After|Since|Unlike|Both|Voir|Dans|Selon|Pour|Siehe|Nach|Für|Según|Para"
    r"|Segundo|Em|En|Na|No|Secondo|Per|Zie|Volgens|Według|Podle|Enligt) |(?:Cf|Vgl|См|Zob|N\. ?B)\."
    r"|(?:This|These|All|Only|Unless|We|It|Cette|Ces|Diese|Alle|Est[ae]s?|Quest[aoe]) [a-z]"
    r"|(?:Not[ae]s?|Hinweis|Anmerkung|Key ?words|Mots.clés|Source|Fonte|Fuente|Received|Accepted"
    r"|E-?mail|Contact|Correspondence|Funding|Abbreviations) ?:|(?:Fig|Tab|Abb|Рис)\w*\.? ?\d"
)
# A note on a contributor may well cite their books.
_ABOUT_A_PERSON = re.compile(
    rf"{_WORD} (?:[A-Z]\. ){{0,2}}(?:{_WORD} ){{1,2}}"
    r"(?:is|was|has|teaches|works|est|enseigne|ist|war|lehrt|es|jest|je) "
)
# "II. Printed books", "A. Manuscripts", or an author's name above their works.
_SUBHEADING = re.compile(
    rf"(?:[IVX]+|[A-Z])\.[^.,]*\.?$|{_NAME},(?: {_WORD}){{0,2}}(?: ?[A-Z]\.)*$"
)
# "Kuhn, T.", "Kuhn, Thomas.", "Kuhn TS,", "T. S. Kuhn,", or a dash for the same author.
_PERSON_FIRST = re.compile(
    rf"{_NAME}(?:,? [A-Z]{{1,3}}(?:[.,;:]| \(?\d)|, {_NAME}(?:[.,;:]| [(\d]))"
    rf"|(?:[A-Z][a-z]?\.[ -]?){{1,3}}{_NAME}(?:[,:.] | \(| [a-z]{{1,3}} | & )"
    r"|[-_‐-―−─⸺⸻]{2}|[‐-―⸺⸻][.,:(]"
)
# Any name, or a year under an author's name, and then no lower-case sentence.
_NAME_FIRST = re.compile(
    rf"{_NAME}(?: et al)?(?: ?[.,:;(\[=/，．。、：（「『《]+ ?| [-–—] )++"
    r"(?:(?![a-z]).|[a-z]{{1,5}}\.)"
    rf"|[A-Z]{{4,}} [a-z]|{_NAME} {_YEAR}[.,:]|\(?{_YEAR}[).,: ]++(?![a-z])."
)
_SIGNS = tuple(
    map(
        re.compile,
        (
            rf"(?<!\d){_YEAR}(?:$|[^\w ]| (?![a-z]))"
            r"|[ (\[](?:n\. ?d|s\. ?[dfa]|o\. ?J|b\. ?[dr])\.",
            rf"[.,(\]] ?[A-Z][\w .-]{{1,25}}(?: ?[:：] ?[A-Z]|[,，] ?{_YEAR}(?:[.,)。]|$))"
            r"| // ",
            r"[ ,(](?:pp?|[Ssx]|str|[Vv]ol|v|n|Bd)\. ?\d|[\d)] ?[:：,] ?\d+ ?[-–] ?\d"
            r"|\d ?\(\d\d?\)",
            r"://|www\.|10\.\d{4}",
        ),
    )
)
_TITLE_MARK = re.compile(r"[“«„「『《]|\[[A-Z]\]")
# A title, and then a date that no sentence leads up to.
_DATE_APART = re.compile(rf"\w \w+ ?[.,(] ?(?:\d\d? \w+\.?,? |[A-Z]\w* )?{_YEAR}(?:$|[.,;)-])")

# Words that sentences need and titles seldom have.
_PROSE_WORD = re.compile(
    r"[ (](?:is|are|was|were|has|have|been|will|this|these|which|that|we|see|also|below|above|here"
    r"|est|sont|été|ont|cette|nous|qui|voir|ist|sind|wurden?|werden|wird|sich|auch|siehe|hier"
    r"|è|sono|stat[ie]|che|quest[aoie]|es|son|fue|fueron|han|se|que|véase|é|são|foi|foram"
    r"|zijn|wordt|worden|werd|deze|zie|jest|są|się|został\w*|że|jsou|byl[aoy]?|je|že|so|bil[aoi]?"
    r"|är|har|som|att|denna|sunt|quae|quod|что|это|был[аио]?|явля[ею]тся|котор\w+)(?=[ ,.])"
    r"|[了是]|です|ます|である|した。|いる。|する。|以下|如下"
)
_CITATION = re.compile(
    rf"\({_YEAR}[^()]{{0,20}}\),? [a-z]{{2}}|[a-z] \( ?[A-Z][^()]{{1,40}} {_YEAR} ?(?:;|\)[.,]? \w)"
)


def likeness(paragraph: str, has_italics: bool = False) -> int:
    text = _without_label(paragraph)
    shape, is_long = _shape(text[:2000]), len(text) > _LONGEST_WITHOUT_NAME
    is_prose = _PROSE_OPENING.match(text) or _ABOUT_A_PERSON.match(shape)
    opening = -1 if is_prose else _opening(shape[:120], has_italics)
    if opening < 3 and is_long:
        return 0
    signs = sum(bool(sign.search(shape)) for sign in _SIGNS)
    signs += has_italics or bool(_TITLE_MARK.search(text))
    doubts = min(len(_PROSE_WORD.findall(text, 0, _BEFORE_ANNOTATION)), 4) + is_long
    doubts += 2 * bool(_CITATION.search(shape, 0, _BEFORE_ANNOTATION))
    doubts += 2 * text.endswith((":", "："))
    if not opening and not doubts:
        opening = bool(_DATE_APART.search(shape))
    return opening + signs - doubts


def opens_with_person(line: str) -> bool:
    return bool(_PERSON_FIRST.match(_shape(_without_label(line)[:120])))


def _without_label(paragraph: str) -> str:
    """Nor the brackets of a name that the cataloguer supplied."""
    text = _LABEL.sub("", " ".join(paragraph.split()), count=1)
    return re.sub(r"^\[([^\]]{0,60})\]?", r"\1", text)


def _opening(shape: str, has_italics: bool) -> int:
    if _SUBHEADING.match(shape) and not has_italics:
        return 0
    return 3 if _PERSON_FIRST.match(shape) else 2 if _NAME_FIRST.match(shape) else 0


def _shape(text: str) -> str:
    """Letters beyond ASCII become x, or X for capitals and for Chinese and Japanese."""

    def stand_in(found: re.Match[str]) -> str:
        letter = found[0]
        return "X" if letter.isupper() or "\u3041" <= letter <= "\u9fff" else "x"

    return re.sub(r"(?<=\d)年|[\u0300-\u036f]", "", re.sub(r"[^\W\d\0-\x7f年]", stand_in, text))
