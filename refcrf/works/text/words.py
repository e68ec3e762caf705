"""Names as words that can be compared, whatever their case, accents or grammatical ending."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refcrf.core.spelling import key as key

_UNSPACED = "\u3041-\u3096\u3005\u3400-\u9fff"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_WORD = re.compile(
    r"[a-z]{3,}(?=[A-Z][a-z])"  # a lost space, as in "sensuKuhn"
    rf"|[{_UNSPACED}]|[{_KATAKANA}]+|(?:[^\W\d_{_UNSPACED}{_KATAKANA}]|[\u0300-\u036f\u00ad])+"
    r"|\d+|[&＆]"
)


def _set_of(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PARTICLES = _set_of(
    "af al ap av d da dal dall das de dei del dell della den der des di do dos du el l la le "
    "les op st t te ten ter van vom von zu zum zur ван де фон"
)
CONJUNCTIONS = _set_of(
    "& a ac and atque avec con e ed en et i in mit och oraz ter u und with y 和 与 與 及 と"
)
ASIDES = _set_of(
    "jr jun junior sr ii iii ed eds edd dir hg hgg hrsg org orgs coord red cura 编 編 主 著"
)
"""May follow a name without being one."""

OTHERS = re.compile(
    r"et al\b|(?<![^\W\u3041-\u9fff])(?:et\.? ?(?:al+(?:ii|iae?)?|col+s?|autres)"
    r"|[ue]\. ?a|m\. ?fl|idr|i in(?:ni|nych)?"
    r"|(?:and|&|und|e|y|et|i|a|in|en|och|и) (?:h(?:is|er) |ses )?(?:others|co-?workers|andere[n]?"
    r"|otros|outros|altri|al|ko?l+(?:eg\w+)?|col+(?:s|eagues|ègues|eg\w+|abora\w+)?|wsp\w*|sod\w*"
    r"|др|соавт\w*)|с соавт\w*)(?!\w)|等人?|ほか|他|ら",
    re.IGNORECASE,
)

CLAUSE_START = (
    r"(?:^|[;(；（]|\w\w[.!?]|\b(?i:see|also|cf|voir|aussi|vgl|siehe|auch|cfr|vedi|véase|ver|zie"
    r"|zob|por|srov|viz|prim|gl|se|jfr|см|ср)[.,:]?)[\s\[]*"
)
"""What a citation without brackets follows."""

# Endings are spelt as `key` spells them, for Polish, Czech, Slovene, Russian and Latin.
_NOMINATIVE = re.compile(r"(?:[iy]y|oy|aya|ius|us|[aeiouy])$")
_FLEETING_VOWEL = re.compile(r"i?[eo]([bcklnrs])$")
_ENDINGS = (
    "a ae am ami e eho ego ej em emu eva eve evi evo ey ho i ich ie iego iej iem iemu ii im io "
    "is ium ja jem ju mu o ogo om omu ou ov ova ove ovi ovo ovou ovu ovy ovych ovym ow owi owie "
    "oy u um uv uyu y ya ych ykh ym yu s "
)
_OBLIQUE = tuple(_ENDINGS.split())
_UNINFLECTED = re.compile(
    r"\b(?:the|and|of|that|as|by|is|les?|des|que|selon|el|los|según|segundo|não|che|della|secondo)\b",
    re.IGNORECASE,
)
_GERMANIC = re.compile(r"\b(?:der|die|das|und|ist|het|een|och|att|är)\b", re.IGNORECASE)
_SLAVIC = re.compile(r"[а-я]{3} [а-я]{2}|\b(?:się|że|jest|oraz|przez|jako?|že|podle|kot|tudi)\b")
_SHORTEST_STEM = 3
_SHORTEST_MISSPELT = 4


class Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int

    @property
    def is_unspaced(self) -> bool:
        return "\u3005" <= self.text[0] <= "\u9fff"

    @property
    def is_capitalised(self) -> bool:
        """Or in a script that has no capitals."""
        return self.text[0].isalpha() and not self.text[0].islower()

    @property
    def is_initial(self) -> bool:
        return len(self.text) == 1 and self.text.isupper()


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(word[0], key(word[0]), *word.span()) for word in found]


def endings_in(passage: str) -> tuple[str, ...]:
    """The endings that a name may take. In English, "Roberts" is not a form of "Robert"."""
    if _SLAVIC.search(passage):
        return _OBLIQUE
    if _GERMANIC.search(passage):
        return ("s",)
    return () if _UNINFLECTED.search(passage) else _OBLIQUE


def stems_of_listed(name: str) -> set[str]:
    stems = {name, _NOMINATIVE.sub("", name), _FLEETING_VOWEL.sub(r"\1", name)}
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def stems_of_cited(name: str, endings: tuple[str, ...]) -> Iterator[str]:
    return (name.removesuffix(ending) for ending in endings if name.endswith(ending))


def slips(name: str) -> set[str]:
    """Two names share one of these if a letter is missing, added, changed or moved."""
    if len(name) < _SHORTEST_MISSPELT:
        return set()
    return {name, *(name[:at] + name[at + 1 :] for at in range(len(name)))}
