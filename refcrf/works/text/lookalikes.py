"""Names with years that need no entry: events, titles, species, and works read at second hand."""

import re
from collections.abc import Sequence
from functools import cache

from refcrf.core import languages
from refcrf.works.resolver.words import keys_of, words
from refcrf.works.text.author_year import LOCATOR
from refcrf.works.text.mention import Mention
from refcrf.works.text.passages import Passage

_BINOMIAL = re.compile(r"[A-Z](?:[a-z]+|\.)(?: \([A-Z][a-z]+\))?(?: +[a-z]{3,}){0,2}\W*")
_SPECIES = re.compile(r"\b[A-Z](?:[a-z]+|\.)(?: [a-z]{3,}){1,2} \(?$")
_QUOTE_END = re.compile(r"[”»’\"]\.? ?[(\[]")
_FEWEST_SPECIES = 8

Found = Sequence[tuple[Passage, Mention]]


@cache
def _second_hand() -> tuple[re.Pattern[str], re.Pattern[str]]:
    return (
        re.compile(rf"{LOCATOR}[\s,;()]*{languages.pattern('quoted-in')}"),
        re.compile(rf"{languages.pattern('quoting')}[\s:(]*$"),
    )


def without_lookalikes(found: Found) -> Found:
    doubts = [one for one in found if not one[1].is_linked]
    # A checklist often has no italics.
    species = [(p, m) for p, m in doubts if _SPECIES.search(p.text, max(m.start - 50, 0), m.start)]
    is_checklist = len(species) >= max(_FEWEST_SPECIES, len(doubts) / 2)
    left_out = {(passage, mention.start) for passage, mention in species if is_checklist}
    left_out |= {(p, mention.start) for p, mention in doubts if not _is_citation(p, mention)}
    return [(passage, one) for passage, one in found if (passage, one.start) not in left_out]


def _is_citation(passage: Passage, mention: Mention) -> bool:
    text, start = passage.text, mention.start
    quoted, quoting = _second_hand()
    if quoted.match(text, mention.end) or quoting.search(text, max(start - 25, 0), start):
        return False
    if (
        mention.is_listed
        or mention.name
        or languages.regex("others").search(text, start, mention.end)
    ):
        return True
    last = [word for word in words(text, start, mention.end) if word.is_capitalised][-1:]
    for first, end in passage.titles:
        is_authority = end <= start and text[end:start].strip() in ("", "(")
        if is_authority and _BINOMIAL.fullmatch(text, first, end) and not mention.works:
            return False
        if last and first <= last[0].start < end < mention.end:
            return False
    return bool(mention.works) or not (
        _names_event(text, mention) or _QUOTE_END.search(text, start, mention.end)
    )


def _names_event(text: str, mention: Mention) -> bool:
    """As "Treaty of Versailles (1919)" and "Kyoto Protocol (1997)" do."""
    events, before = keys_of("event"), words(text, max(mention.start - 30, 0), mention.start)
    is_led_up_to = len(before) > 1 and before[-1].key in keys_of("preposition")
    named = [*words(text, mention.start, mention.end), *before[-2:-1] * is_led_up_to]
    return any(word.key in events for word in named)
