"""Invents titles and imprints that have the shape of known ones, but other words."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

_UNSPACED = "ぁ-ヺー㐀-鿿"
_WORD = re.compile(rf"[㐀-鿿]{{2}}|[ァ-ヺー]{{3,}}|[^\W\d_{_UNSPACED}]{{4,}}")
_JOINT = re.compile(rf"(?<= )[^\W\d_{_UNSPACED}]{{1,5}}(?= )|[.:](?= )|[的与和及之のとにを：]")


def _kind(word: str) -> str:
    """Words that end alike tend to be inflected alike."""
    if re.match("[㐀-鿿]", word):
        return "han"
    return "kana" if re.match("[ァ-ヺ]", word) else word[-2:].lower()


class Inventor:
    def __init__(self, words: Iterable[str], kept: set[str], chance: random.Random) -> None:
        """`words` may be put into a text, and `kept` are never taken out of one."""
        self.kept, self.chance = kept, chance
        self.words: dict[str, list[str]] = defaultdict(list)
        for word in words:
            if _WORD.fullmatch(word):
                self.words[_kind(word)].append(word)

    def reworded(self, text: str, share: float) -> str:
        def other(found: re.Match[str]) -> str:
            word, like = found[0], self.words[_kind(found[0])]
            if not like or word.lower() in self.kept or self.chance.random() > share:
                return word
            new = self.chance.choice(like)
            return new.upper() if word.isupper() else new.title() if word[0].isupper() else new

        return _WORD.sub(other, text)

    def variants(self, known: list[str], count: int) -> list[str]:
        """Up to `count` new texts. Most join the start of one known text to the end of another."""
        ends: dict[str, list[str]] = defaultdict(list)
        for text in known:
            for joint in self._joints(text):
                ends[joint[0]].append(text[joint.start() :])
        made = []
        for text in self.chance.choices(known, k=count) if known else ():
            if (joints := self._joints(text)) and self.chance.random() < 0.7:
                joint = self.chance.choice(joints)
                text = text[: joint.start()] + self.chance.choice(ends[joint[0]])
            made.append(self.reworded(text, self.chance.choice((0.2, 0.5, 0.8))))
        old = set(known)
        return [text for text in dict.fromkeys(made) if text not in old]

    def _joints(self, text: str) -> list[re.Match[str]]:
        return [
            found
            for found in _JOINT.finditer(text)
            if len(found[0]) < 4 or found[0].lower() in self.kept
        ]
