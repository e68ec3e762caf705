"""A person or a body, and the one test of whether two names agree."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.spelling import keys, skeleton, spelt_alike

Parts = tuple[tuple[str, str], ...]

OTHERS: Parts = (("", "et al."),)
"""The parts of the name that ends a shortened list of names."""

_FLEETING_VOWEL = re.compile(r"i?[eo]([bcklnrs])$")
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")


class Name(NamedTuple):
    parts: Parts
    """Each a label and its text, as printed: surname, forename, namelink, genname or orgname.
    A name that is not divided has one part, with no label."""
    role: str = "author"
    """author, editor or translator."""
    of_host: bool = False
    """Whether it stands after the title, and so may be that of the containing book."""
    other_script: str = ""
    """The same name as it is also printed, as in "Wang Lixin 王立新"."""

    @classmethod
    def person(
        cls,
        surname: str,
        forenames: str = "",
        particle: str = "",
        suffix: str = "",
        role: str = "author",
    ) -> "Name":
        labels = "surname", "forename", "namelink", "genname"
        parts = zip(labels, (surname, forenames, particle, suffix), strict=True)
        return cls(tuple(part for part in parts if part[1]), role)

    @classmethod
    def body(cls, name: str, role: str = "author") -> "Name":
        return cls((("orgname", name),), role)

    @property
    def surname(self) -> str:
        """Or the whole name of a body, or of a person whose surname is not marked."""
        return " ".join([text for label, text in self.parts if label in ("surname", "orgname", "")])

    @property
    def forenames(self) -> str:
        return self._text_of("forename")

    @property
    def particle(self) -> str:
        return self._text_of("namelink")

    @property
    def suffix(self) -> str:
        return self._text_of("genname")

    @property
    def text(self) -> str:
        return " ".join([text for _, text in self.parts])

    @property
    def is_others(self) -> bool:
        return self.parts == OTHERS

    @property
    def is_body(self) -> bool:
        return self.parts[0][0] == "orgname"

    @property
    def surname_keys(self) -> tuple[str, ...]:
        """The words of the surname, without particles, which styles move or drop."""
        return _without_particles(self.surname)

    def agrees_with(self, other: "Name") -> bool:
        """Whether both may name one person or body. A forename that is left out is no conflict."""
        return self.shares_surname(other) and not self.differs_in_forenames(other)

    def shares_surname(self, other: "Name") -> bool:
        """But for a slip or the transliteration. A double surname may be cited by one half."""
        is_whole = self.is_body and other.is_body
        return any(
            _same_surname(_without_particles(one), _without_particles(another), is_whole)
            for one in (self.surname, self.other_script)
            for another in (other.surname, other.other_script)
        )

    def differs_in_forenames(self, other: "Name") -> bool:
        """Ann differs from Alice and from B., but not from A., Anne or Mary Ann."""
        ours, theirs = _forename_keys(self.forenames), _forename_keys(other.forenames)
        return bool(ours and theirs) and not any(_same_forename(a, b) for a in ours for b in theirs)

    def _text_of(self, wanted: str) -> str:
        return " ".join([text for label, text in self.parts if label == wanted])


@cache
def particles() -> frozenset[str]:
    return frozenset(keys(" ".join(languages.words("particle"))))


@lru_cache(maxsize=1 << 14)
def _without_particles(surname: str) -> tuple[str, ...]:
    words = keys(surname)
    return tuple([word for word in words if word not in particles()] or words)


def same_name_word(one: str, other: str) -> bool:
    """Of two keys."""
    return spelt_alike(one, other) or (len(one) > 2 and skeleton(one) == skeleton(other))


def is_inflected(cited: str, listed: str, endings: Sequence[str]) -> bool:
    """Of two keys, as in Zawadzkiego and Zawadzki, or Bartůňka and Bartůněk."""
    stems = {cited.removesuffix(ending) for ending in endings if cited.endswith(ending)}
    if not stems or cited[0] != listed[0]:
        return False
    forms = {listed.removesuffix(ending) for ending in languages.words("nominative-ending")}
    forms |= {listed, _FLEETING_VOWEL.sub(r"\1", listed)}
    return any(len(stem) > 2 for stem in stems & forms)


def _same_surname(one: tuple[str, ...], other: tuple[str, ...], is_whole: bool) -> bool:
    if not (one and other):
        return False
    if same_name_word("".join(one), "".join(other)):
        return True
    short, long = sorted((one, other), key=len)
    if is_whole:
        return short == long[: len(short)]
    return all(any(same_name_word(word, whole) for whole in long) for word in short)


def _forename_keys(forenames: str) -> list[str]:
    return keys(_RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), forenames))


def _same_forename(one: str, other: str) -> bool:
    short, long = sorted((skeleton(one), skeleton(other)), key=len)
    is_initial = min(len(one), len(other)) == 1 and one[0] == other[0]
    return is_initial or long.startswith(short) or same_name_word(one, other)
