"""Finds citations by author and title, "Kuhn, Structure, 50", or by author alone, "Kuhn, 50"."""

import re
from collections.abc import Iterator, Sequence

from refcrf.core.citation import Evidence, Verdict
from refcrf.core.text import Range
from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver import read_clues, resolve_short
from refcrf.works.resolver.words import Word, words
from refcrf.works.text.author_year import opens_clause
from refcrf.works.text.mention import Mention

_CLAUSE_END = re.compile(r"\s*(?:[;)]|\.?\s*$)")
_BRACKETED = Evidence("name and page in brackets", Verdict.AGREES, 1.2)
_STANDS_ALONE = Evidence("form", Verdict.AGREES, 1.5)


def title_citations(
    text: str, titles: Sequence[Range], lists: Sequence[Bibliography], within: Range
) -> Iterator[Mention]:
    found, done = words(text, *within), 0
    for at, word in enumerate(found):
        for bibliography in lists if word.start >= done and word.is_capitalised else ():
            if word.key in bibliography.first_surnames:
                start = _with_forenames(text, found, at)
                if mention := _citation_at(text[: within[1]], titles, bibliography, start):
                    done = mention.end
                    yield mention
                    break


def _with_forenames(text: str, found: Sequence[Word], at: int) -> int:
    """Initials, and one capitalised word if that opens the clause."""
    while (
        at
        and found[at - 1].is_initial
        and not text[found[at - 1].end : found[at].start].strip(" .-")
    ):
        at -= 1
    before = found[max(at - 1, 0)]
    is_joined = at and text[before.end : found[at].start] == " " and before.is_capitalised
    is_forename = is_joined and not opens_clause(text, found[at].start)
    return before.start if is_forename and opens_clause(text, before.start) else found[at].start


def _citation_at(
    text: str, titles: Sequence[Range], bibliography: Bibliography, start: int
) -> Mention | None:
    clues = read_clues(text, titles, start)
    is_alone = (
        opens_clause(text, start) and not clues.is_located and _CLAUSE_END.match(text, clues.end)
    )
    is_bracketed = text[start - 1 : start] == "(" and clues.is_located and text[clues.end :] == ")"
    context = [_STANDS_ALONE] * bool(is_alone) + [_BRACKETED] * is_bracketed
    decision = resolve_short(clues, bibliography.index, context)
    mention = Mention(start, clues.end, [decision])
    if not mention.is_listed:
        return None
    agreeing = {item.field for item in decision.candidates[0].evidence if item.weight > 0}
    is_cited = "title" in agreeing or ("form" in agreeing and opens_clause(text, start))
    return mention if is_cited and "name" in agreeing else None
