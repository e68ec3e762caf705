"""The abbreviations and short titles that a document declares for its works."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from rapidfuzz.distance import LCSseq

from refcrf.core import languages
from refcrf.core.citation import Evidence, Verdict
from refcrf.core.spelling import key, keys
from refcrf.core.work import Work
from refcrf.works.resolver import Index, read_clues, resolve_short

_ACRONYM = r"[^\W\da-z](?:[^\W\d]|\.){0,8}?[^\W\da-z][\w.]{0,6}"
_QUOTES = " \"'“”„«»‘’‚"
_IN_BRACKETS = re.compile(rf"[(\[]\s*(=\s*)?({_ACRONYM}(?: [^\W\da-z]+)*(?: [\d/–-]+)?)\s*[)\]]")
_OPENS_ENTRY = re.compile(
    rf"\s*(?:\[([^\W\d][^\]]{{0,30}})\]|([^\W\d][^=,]{{0,40}}?)\s*=|({_ACRONYM})\s?(?::|\s[-–—]))\s"
)
_MAY_DECLARE = re.compile(r"[A-ZÀ-ÞА-Я]{2}[^()\[\]]{0,20}[)\]]|[^\W\d][.”»’]?[)\]]\.?$")
_LONGEST_SIGLUM = 6
_EXPANSION = Evidence("abbreviation", Verdict.AGREES, 2.5)


@cache
def declaration() -> re.Pattern[str]:
    sure, any_word = (languages.pattern("hereafter", ambiguous=wide) for wide in (False, True))
    siglum = rf"[\s:,=–—-]*[{_QUOTES}]*([^\W\da-z]"
    return re.compile(
        rf"(?:[(\[（]|;|,(?=[^()]*\)))\s*{any_word}{siglum}[^()\[\];（）]{{0,70}})[)\]）]"
        rf"|{sure}{siglum}(?:[^()\[\];,.]|\.(?=\w)){{0,70}})"
    )


@dataclass
class Declarations:
    """What holds for every file of a run."""

    sigla: dict[Work, list[str]] = field(default_factory=dict)
    abbreviations: dict[str, str] = field(default_factory=dict)
    """What each stands for, in the words of a list of abbreviations."""

    def add(self, other: "Declarations") -> None:
        self.sigla |= other.sigla
        self.abbreviations |= other.abbreviations

    def as_works(self) -> Iterator[tuple[Work, Work]]:
        """For each work, one that has nothing but its sigla, and so fits nothing else."""
        return ((Work("-", sigla=sigla), work) for work, sigla in self.sigla.items())


def declared_in(text: str, work: Work) -> list[str]:
    """`text` is the work's reference, and what follows it up to the next one."""
    if work.in_journal and work.title:
        # It is the journal's, unless it has a word of the article, or was mistaken for the journal.
        own = set(keys(" ".join((work.title, *(name.surname for name in work.names)))))
        stated = stated_sigla(text)
        return [one for one in stated if own.issuperset(keys(one)) or key(one) == key(work.host)]
    bare = (found[2] for found in _IN_BRACKETS.finditer(text) if _spells(found[2], work))
    return list(dict.fromkeys([*stated_sigla(text), *bare]))


def stated_sigla(text: str) -> list[str]:
    """Those after a word such as "hereafter", or after "="."""
    stated = [(found[1] or found[2]).strip(_QUOTES) for found in declaration().finditer(text)]
    # "Lee, Fords" is declared whole, but "RNF, followed by the page" is not.
    stated = [re.split(r", (?![^\W\da-z])", siglum)[0].strip(_QUOTES) for siglum in stated]
    stated += [found[2] for found in _IN_BRACKETS.finditer(text) if found[1]]
    return [siglum for siglum in stated if 0 < len(siglum.split()) <= _LONGEST_SIGLUM]


def expand_abbreviations(abbreviations: Mapping[str, str], entries: Sequence[Work]) -> None:
    """Each becomes a siglum of the entry that its expansion cites."""
    index = Index(entries if abbreviations else ())
    for short, long in abbreviations.items() if entries else ():
        work = resolve_short(read_clues(long), index, [_EXPANSION]).work
        if work and short not in work.sigla:
            work.sigla = [*work.sigla, short]


def _spells(acronym: str, work: Work) -> bool:
    """Whether its letters come from the title, in order. "(PDF)" and "(Mass.)" declare nothing."""
    spelt = [part for part in keys(acronym) if part.isalpha()]
    wanted = "".join(spelt)
    words = [word for word in keys(work.title or work.host or work.text) if word not in spelt]
    first = next((at for at, word in enumerate(words[:3]) if word[0] == wanted[:1]), len(words))
    letters, initials = iter("".join(words[first:])), "".join(word[0] for word in words[first:])
    is_mostly_initials = 2 * LCSseq.similarity(wanted, initials) >= len(wanted)
    return len(wanted) > 2 and is_mostly_initials and all(letter in letters for letter in wanted)


def sigla_of_entry(work: Work, marked: Iterable[str]) -> list[str]:
    """Those of its markup, and that of an entry such as "RNF = Records of the Northern Ferries"."""
    found = [siglum.strip("[] ") for siglum in marked]
    if opening := _OPENS_ENTRY.match(work.text):
        found.append(opening[opening.lastindex or 0].strip())
    if _MAY_DECLARE.search(work.text):
        found += declared_in(work.text, work)
        # "Werke. Hamburger Ausgabe (HA)"
        last, initials = _IN_BRACKETS.search(work.text[-12:]), (w[0] for w in keys(work.text))
        found += [last[2]] if last and key(last[2]) in "".join(initials) else []
    return [siglum for siglum in found if siglum[:1].isalpha()]
