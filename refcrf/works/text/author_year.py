"""Finds citations by author and year. Names are read backwards from each year."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from refcrf.core import languages
from refcrf.core.citation import Decision, Evidence
from refcrf.core.work import Work
from refcrf.core.years import Year, with_further_letters, years
from refcrf.works.bibliography import Bibliography
from refcrf.works.resolver import read_clues, resolve_short
from refcrf.works.resolver.before_year import Names, endings_in, may_be_name, others_at
from refcrf.works.resolver.dated import resolve_dated
from refcrf.works.resolver.words import words
from refcrf.works.text.mention import Mention

_REACH = 200
_REACH_OF_SENTENCE = 400
_REACH_OF_NAMES = 60
_BRACKET = re.compile(r"[(\[（［〔][^()\[\]（）［］〔〕]*$")
_INNER_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_PAGE = r"(?:[^\W\d]{1,5}\.? ?)?(?:\d+|[ivxlc]+\b)(?: ?[-–] ?\d+)?(?: ?(?:ff?|sq+|ss?)\b\.?)?"
LOCATOR = rf"(?:\s*[,:，：]\s*{_PAGE}){{0,4}}"
_CLOSING = re.compile(rf"{LOCATOR}\s*[)\]）］〕]")
_LONG_BRACKET_END = re.compile(r"\s*(?:;[^()]{0,400})?\)")
_CLAUSE_END = re.compile(rf"{LOCATOR}\s*(?:[.;]|$)")
_END_OF_PHRASE = re.compile(r"[(\[;]|\w\w[.!?] ")
_NAMES_OF_CLAUSE = re.compile(r"[^\W\da-z][\w'’-]+(?:(?: [&a-z]{1,3} |/)\w+)? $")


class _Patterns(NamedTuple):
    clause_start: re.Pattern[str]
    opening: re.Pattern[str]
    next_in_row: re.Pattern[str]
    same_names: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    see, joined = (languages.pattern(kind, ambiguous=True) for kind in ("see", "conjunction"))
    return _Patterns(
        re.compile(rf"(?:^|[;(；（]|\w\w[.!?]|{see}[,:]?)[\s\[]*$"),
        re.compile(rf"[(\[（［〔]\s*(?:\[|{see},?\s)?$"),
        re.compile(rf"{LOCATOR}\)?\s*(?:,|,? ?{joined} )\s*"),
        re.compile(
            rf"{LOCATOR}\)?\s*(?:[,;，；、]|(?=\()|,? ?{joined} )\s*"
            rf"(?:{languages.pattern('same-author')},? ?)?[(\[]?\s*"
        ),
    )


def opens_clause(text: str, start: int) -> bool:
    """As a citation without brackets does."""
    return bool(_patterns().clause_start.search(text[max(start - 30, 0) : start]))


def author_year_citations(
    text: str,
    lists: Sequence[Bibliography],
    context: Mapping[Work, Evidence] | None = None,
    *,
    is_note: bool = False,
) -> Iterator[Mention]:
    """The `lists` are tried in turn. `context` is what else the passage says for a work."""
    found = list(years(text))
    endings = endings_in(text) if found else ()
    names: Names | None = None
    name, done = "", 0
    for year in found:
        bracket = _open_bracket(text, year)
        goes_on = names and _patterns().same_names.fullmatch(text, done, year.start)
        is_sequel = goes_on and (bracket or ")" not in goes_on[0])
        if not (names and is_sequel):
            is_apart = bool(bracket or _LONG_BRACKET_END.match(text, year.end))
            is_apart = is_apart or (is_note and _is_whole_clause(text, year))
            has_names = len(bracket.strip()) > 2 and not others_at(bracket, 1)
            start = max(done, year.start - (min(len(bracket), _REACH) if has_names else _REACH))
            names = Names(text, start, year.start, endings, in_brackets=is_apart)
        for at, lettered in enumerate(with_further_letters(year, text)):
            mention = _adjacent(names, lettered, lists, context or {})
            is_known = mention and mention.is_listed
            if is_sequel or at:
                if mention and (is_known or at or _is_plain_sequel(text, done, year)):
                    yield mention._replace(start=lettered.start, name=name)
            elif not is_known and (remote := _remote(names, lettered, lists)):
                names, mention = remote
                name = text[mention.start : names.end]
                yield mention._replace(start=year.start, name=name)
            elif mention:
                name = text[mention.start : year.start].rstrip(",([（ ")
                yield _with_closing_bracket(mention, text, year)
            else:
                names = None
                break
            done = lettered.end
        done = max(done, year.end)


def _adjacent(
    names: Names, year: Year, lists: Sequence[Bibliography], context: Mapping[Work, Evidence]
) -> Mention | None:
    if not names.is_adjacent or not names.words:
        return None
    # A date opens its bracket where it tells of an event: "the Second Duma (December 17, 1995)".
    if year.day and re.search(r"[(\[]\s*$", names.text[names.words[-1].end : year.start]):
        return None
    doubts = []
    for bibliography in lists:
        decision, first = resolve_dated(names, year, bibliography.filed, context)
        mention = Mention(names.words[names.with_particles(first)].start, year.end, [decision])
        if mention.is_linked or (mention.is_listed and (names.in_brackets or not year.day)):
            return mention
        doubts += [mention] * bool(decision.candidates)
    # A span of years is that of a life or an event, and a newspaper need not be listed.
    unknown = names.unknown_names()
    is_dated_paper = any(
        not work.creators or work.creators[0].is_body for one in doubts for work in one.works
    )
    if year.is_range or unknown is None or (year.day and not is_dated_paper):
        return None
    if doubts and (names.in_brackets or names.has_others or not year.day):
        is_partner = (
            doubts[0].problem == "spelling" and names.words[unknown].start < doubts[0].start
        )
        return doubts[0]._replace(start=names.words[unknown].start) if is_partner else doubts[0]
    if not (names.in_brackets or names.has_others):
        return None
    start = names.words[unknown].start
    return Mention(start, year.end, [_by_title(names.text[start : year.end], lists)])


def _by_title(text: str, lists: Sequence[Bibliography]) -> Decision:
    """What is no listed name may be a whole title: "(Leviathan, 1651)"."""
    clues = read_clues(text, [(0, len(re.split(r"[,(\[\d]", text)[0]))])
    for bibliography in lists if clues.year and not clues.has_others else ():
        decision = resolve_short(clues, bibliography.index)
        if decision.work and any(e.field == "whole title" for e in decision.candidates[0].evidence):
            return decision
    return Decision(problem="unlisted")


def is_next_in_row(text: str, before: Mention, mention: Mention) -> bool:
    """As Popper is in "Kuhn 1962, 3, and Popper 1959"."""
    has_year = any(years(text[before.start : before.end]))
    return has_year and bool(_patterns().next_in_row.fullmatch(text, before.end, mention.start))


def opening_row(text: str, found: Iterable[Mention]) -> list[Mention]:
    """Those that open a reference or one of its clauses, and those in a row with them.

    Later in a reference, a name is that of an editor, or of a work under review.
    """
    row: list[Mention] = []
    for mention in found:
        clause = text[: mention.start].rpartition(";")[2]
        is_next = row and mention.works and is_next_in_row(text, row[-1], mention)
        if mention.name or is_next or not re.search(r"[,:“«]|(?:\w{3}\W+){4}", clause):
            row.append(mention)
    return row


def _open_bracket(text: str, year: Year) -> str:
    """From the bracket that the year stands in, if any, up to the year."""
    before = text[max(year.start - _REACH_OF_SENTENCE, 0) : year.start]
    bracket = _BRACKET.search(_INNER_BRACKETS.sub(lambda inner: " " * len(inner[0]), before))
    return bracket[0] if bracket else ""


def _is_whole_clause(text: str, year: Year) -> bool:
    """In a note, "Kuhn 1962, 12." needs no brackets."""
    names = _NAMES_OF_CLAUSE.search(text, max(year.start - _REACH_OF_NAMES, 0), year.start)
    return bool(names and opens_clause(text, names.start()) and _CLAUSE_END.match(text, year.end))


def _is_plain_sequel(text: str, done: int, year: Year) -> bool:
    """Rather than a page that looks like a year, or the "s. a." of "see also"."""
    is_plain = text[done : year.start].strip() in (",", ";")
    return is_plain and not year.is_range and year.values[0].isdigit()


def _with_closing_bracket(mention: Mention, text: str, year: Year) -> Mention:
    closing = _CLOSING.match(text, year.end)
    if closing and _BRACKET.search(text, mention.start, year.start) and not any(years(closing[0])):
        return mention._replace(end=closing.end())
    return mention


def _remote(
    adjacent: Names, year: Year, lists: Sequence[Bibliography]
) -> tuple[Names, Mention] | None:
    """A year that opens its bracket may follow the name at a distance: "Kuhn says so (1962)"."""
    text = adjacent.text
    opening = _patterns().opening.search(text, max(year.start - 12, 0), year.start)
    if not opening or adjacent.has_others or year.is_range or year.day:
        return None
    start = max(year.start - _REACH_OF_SENTENCE, 0)
    before = words(text, start, opening.start())
    for word in reversed(before):
        is_name = word.is_capitalised and not word.is_initial
        if not (is_name and any(one.filed.named(word, year.values[0]) for one in lists)):
            continue
        others = others_at(text, word.end + (not word.is_unspaced))
        end = others.end() if others else word.end
        names = Names(
            text, max(end - _REACH_OF_NAMES, start), end, adjacent.endings, in_brackets=False
        )
        mention = _adjacent(names, year, lists, {})
        if mention and mention.is_listed:
            # In "Kuhn answers Popper (1962)", the year is Popper's.
            known = {listed.key for listed in words(mention.works[0].text)}
            is_possessive = text.startswith(("'", "’"), word.end) or (
                word.key.endswith("s") and word.key not in known
            )
            is_owner = is_possessive and not _END_OF_PHRASE.search(text, word.end, opening.start())
            is_rival = may_be_name(before[-1]) and before[-1].key not in known
            return None if is_rival and not is_owner else (names, mention)
    return None
