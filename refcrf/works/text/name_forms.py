"""The names that open an entry, and the forms in which the first may be cited."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from refcrf.core.name import Name
from refcrf.works.text.words import ASIDES, OTHERS, PARTICLES, Word, key

FULL, PARTIAL, ACRONYM = range(3)
"""How much of its first name an entry is cited by."""
MOST_NAME_WORDS = 14

_ARTICLES = {"the", "a", "an", "o", "os", "as", "die", "das", "il", *PARTICLES}
_SURNAME = r"(?:[^\W\d][\w'’-]+ ){0,3}?[^\W\d][\w'’-]+"
_WITH_INITIALS = re.compile(
    rf"({_SURNAME}),? ((?:[^\W\da-zа-я](?:\.[ -]?|-|(?![a-zа-яà-ž]))){{1,5}})(?!(?<!\W)\w)"
)
_WITH_FORENAME = re.compile(rf"({_SURNAME}), ([^\W\da-z][\w -]+)(?=[.:(;])")
_NEXT_PERSON = re.compile(r"(?:d[aeo]s? ?)?(?:[,;/] ?(?:& |and )?|(?:&|and|et|und|e|y) )(?!al\b)")
_END_OF_UNSPACED = re.compile(r"[.．。(（「『《:：\d]")


def names_in(text: str) -> list[Name]:
    """As far as punctuation alone tells them, for an entry whose labels have missed some."""
    if "\u3005" <= text[0] <= "\u9fff":
        listed = _END_OF_UNSPACED.split(text)[0]
        return [Name.person(name) for name in re.findall(r"[^,，、・;； ][^,，、・;；]+", listed)]
    names, at = [], 0
    while person := _WITH_INITIALS.match(text, at) or _WITH_FORENAME.match(text, at):
        forenames = person[2].replace(".", " ").strip()
        spaced = " ".join(forenames) if forenames.isupper() else forenames
        names.append(Name.person(person[1], spaced))
        if not (further := _NEXT_PERSON.match(text, person.end())):
            break
        at = further.end()
    return names


def has_others(text: str) -> bool:
    """Whether its names end in "et al."."""
    is_unspaced = "\u3005" <= text[:1] <= "\u9fff"
    names = _END_OF_UNSPACED.split(text)[0] if is_unspaced else re.split(r"\d|\b[Ii]n:", text)[0]
    return bool(OTHERS.search(names))


def without_initials(segment: list[Word]) -> list[Word]:
    """Of "Kuhn TS" or "Kuhn T"."""
    rest = takewhile(
        lambda word: (
            not word.is_initial
            and not (len(word.text) <= 3 and word.text.isupper() and not segment[0].text.isupper())
        ),
        segment[1:],
    )
    return [segment[0], *rest][:MOST_NAME_WORDS]


def _joined(name: Sequence[Word]) -> str:
    return "".join(word.key for word in name)


def forms_of_surname(name: Sequence[Word]) -> Iterator[tuple[str, int]]:
    """ "van der Waals" is also "Waals", and "García Márquez" may be either half."""
    yield _joined(name), FULL
    name = [word for word in name if word.key not in ASIDES or len(name) == 1]
    bare = name[len(list(takewhile(lambda word: word.key in _ARTICLES, name))) :]
    yield _joined(name), FULL
    yield _joined(bare), FULL
    for part in (name, bare):
        starts = accumulate(word.key for word in part)
        yield from ((start, PARTIAL) for start in starts if start not in _ARTICLES)
    if 1 < len(bare) <= 3 and not bare[0].is_unspaced and bare[-1].is_capitalised:
        yield bare[-1].key, PARTIAL


def forms_in_text(
    first: Sequence[Word], further: Sequence[Sequence[Word]], is_personal: bool
) -> Iterator[tuple[str, int]]:
    yield from forms_of_surname(first)
    if is_personal:
        return
    # "BRASIL. Ministério da Saúde", "WHO - World Health Organization", "… Organization (WHO)"
    for at, name in enumerate((first, *further)):
        capitals = [word for word in name if word.is_capitalised and word.key not in _ARTICLES]
        if at and capitals and (len(capitals) > 1 or name[0].text.isupper()):
            yield _joined(name), PARTIAL
        initials = "".join(word.key[:1] for word in capitals if len(word.key) > 1)
        if len(initials) > 1 and not name[0].is_unspaced:
            yield initials, ACRONYM
    yield from ((word.key, ACRONYM) for word in first if word.text.isupper() and len(word.key) > 2)


def abbreviates(acronym: str, name: Sequence[Word]) -> bool:
    """Whether it is made of the beginnings of the name's words, as Embrapa and UNESCO are."""
    reached = {0}
    for number, word in enumerate(name):
        steps = [key(word.text)[:size] for size in range(1, 5)]
        taken = {at + len(step) for at in reached for step in steps if acronym.startswith(step, at)}
        reached = taken if not number else reached | taken
    return len(name) > 1 and len(acronym) in reached and not name[0].key.startswith(acronym)
