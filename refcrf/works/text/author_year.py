"""Finds citations by author and year. Names are read backwards from each year."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from refcrf.core.years import Year, with_further_letters, years
from refcrf.works.text.catalogue import Catalogue, Mention
from refcrf.works.text.matching import adjacent_citation, listed_citation, may_be_name
from refcrf.works.text.names import Phrase
from refcrf.works.text.words import CLAUSE_START, OTHERS, endings_in, words

_REACH = 200
_REACH_OF_SENTENCE = 400
_REACH_OF_NAMES = 60
_BRACKET = re.compile(r"[(\[（［〔][^()\[\]（）［］〔〕]*$")
_INNER_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_OPENING = re.compile(r"[(\[（［〔]\s*(?:\[|(?:see|cf|e\.g|vgl|voir)[.,]*\s)?$")
_PAGE = r"(?:[^\W\d]{1,5}\.? ?)?(?:\d+|[ivxlc]+\b)(?: ?[-–] ?\d+)?(?: ?(?:ff?|sq+|ss?)\b\.?)?"
LOCATOR = rf"(?:\s*[,:，：]\s*{_PAGE}){{0,4}}"
_CLOSING = re.compile(rf"{LOCATOR}\s*[)\]）］〕]")
_LONG_BRACKET_END = re.compile(r"\s*(?:;[^()]{0,400})?\)")
_CLAUSE_END = re.compile(rf"{LOCATOR}\s*(?:[.;]|$)")
_END_OF_PHRASE = re.compile(r"[(\[;]|\w\w[.!?] ")
_AND = "&|and|et|und|e|y|en|och|i|a|и"
_NEXT_IN_ROW = re.compile(rf"{LOCATOR}\)?\s*(?:,|,? ?(?:{_AND}|sowie) )\s*")
_SAME_NAMES = re.compile(
    rf"{LOCATOR}\)?\s*(?:[,;，；、]|(?=\()|,? ?(?:{_AND}) )\s*"
    r"(?:(?i:id|idem|ders|dies)\.?,? ?)?[(\[]?\s*"
)


def author_year_citations(
    text: str,
    catalogues: Sequence[Catalogue],
    italics: Collection[int] = (),
    *,
    is_note: bool = False,
) -> Iterator[Mention]:
    """`catalogues` are tried in turn. An unknown name at a position in `italics` is a title."""
    found = list(years(text))
    endings = endings_in(text) if found else ()
    names: Phrase | None = None
    name, done = "", 0
    for year in found:
        bracket = _open_bracket(text, year)
        is_apart = bool(bracket or _LONG_BRACKET_END.match(text, year.end))
        is_apart = is_apart or (is_note and _is_own_clause(text, year))
        goes_on = names and _SAME_NAMES.fullmatch(text, done, year.start)
        is_sequel = goes_on and (bracket or ")" not in goes_on[0])
        if not (names and is_sequel):
            has_names = len(bracket.strip()) > 2 and not OTHERS.match(bracket, 1)
            reach = min(len(bracket), _REACH) if has_names else _REACH
            names = Phrase.between(text, max(done, year.start - reach), year.start, endings)
        for at, lettered in enumerate(with_further_letters(year, text)):
            citation = adjacent_citation(names, lettered, catalogues, is_apart)
            is_known = citation and citation.is_listed
            if is_sequel or at:
                if citation and (is_known or at or _is_plain_sequel(text, done, year)):
                    yield citation._replace(start=lettered.start, name=name)
            elif not is_known and (remote := _remote(names, lettered, catalogues)):
                names, citation = remote
                name = text[citation.start : names.end]
                yield citation._replace(start=year.start, name=name)
            elif citation and (citation.entries or citation.start not in italics):
                name = text[citation.start : year.start].rstrip(",([（ ")
                yield _with_closing_bracket(citation, text, year)
            else:
                names = None
                break
            done = lettered.end
        done = max(done, year.end)


def is_next_in_row(text: str, before: Mention, citation: Mention) -> bool:
    """As Popper is in "Kuhn 1962, 3, and Popper 1959"."""
    has_year = any(years(text[before.start : before.end]))
    return has_year and bool(_NEXT_IN_ROW.fullmatch(text, before.end, citation.start))


def opening_row(text: str, found: Iterable[Mention]) -> list[Mention]:
    """Those that open a reference or one of its clauses, and those in a row with them.

    Later in a reference, a name is that of an editor, or of a work under review.
    """
    row: list[Mention] = []
    for mention in found:
        clause = text[: mention.start].rpartition(";")[2]
        is_next = row and mention.entries and is_next_in_row(text, row[-1], mention)
        if mention.name or is_next or not re.search(r"[,:“«]|(?:\w{3}\W+){4}", clause):
            row.append(mention)
    return row


def _open_bracket(text: str, year: Year) -> str:
    """From the bracket that the year stands in, if any, up to the year."""
    before = text[max(year.start - _REACH_OF_SENTENCE, 0) : year.start]
    bracket = _BRACKET.search(_INNER_BRACKETS.sub(lambda inner: " " * len(inner[0]), before))
    return bracket[0] if bracket else ""


def _is_own_clause(text: str, year: Year) -> bool:
    """In a note, "Kuhn 1962, 12." needs no brackets."""
    before = text[max(year.start - _REACH, 0) : year.start]
    opens = re.search(rf"{CLAUSE_START}[^\W\da-z][\w'’-]+(?:(?: [&a-z]{{1,3}} |/)\w+)? $", before)
    return bool(opens and _CLAUSE_END.match(text, year.end))


def _is_plain_sequel(text: str, done: int, year: Year) -> bool:
    """Rather than a page that looks like a year, or the "s. a." of "see also"."""
    is_plain = text[done : year.start].strip() in (",", ";")
    return is_plain and not year.is_range and year.values[0].isdigit()


def _with_closing_bracket(citation: Mention, text: str, year: Year) -> Mention:
    closing = _CLOSING.match(text, year.end)
    if closing and _BRACKET.search(text, citation.start, year.start) and not any(years(closing[0])):
        return citation._replace(end=closing.end())
    return citation


def _remote(
    adjacent: Phrase, year: Year, catalogues: Sequence[Catalogue]
) -> tuple[Phrase, Mention] | None:
    """A year that opens its bracket may follow the name at a distance: "Kuhn says so (1962)"."""
    text = adjacent.text
    opening = _OPENING.search(text, max(year.start - 10, 0), year.start)
    if not opening or adjacent.has_others or year.is_range:
        return None
    start = max(year.start - _REACH_OF_SENTENCE, 0)
    before = words(text, start, opening.start())
    for word in reversed(before):
        is_name = word.is_capitalised and not word.is_initial
        if not (is_name and any(own.may_name(word.key, year.values[0]) for own in catalogues)):
            continue
        others = OTHERS.match(text, word.end + (not word.is_unspaced))
        end = others.end() if others else word.end
        names = Phrase.between(text, max(end - _REACH_OF_NAMES, start), end, adjacent.endings)
        for catalogue in catalogues:
            citation = listed_citation(names, year, catalogue, in_brackets=False)
            if citation and citation.is_listed:
                # In "Kuhn answers Popper (1962)", the year is Popper's.
                keys = citation.entries[0].keys
                is_possessive = text.startswith(("'", "’"), word.end) or (
                    word.key.endswith("s") and word.key not in keys
                )
                is_owner = is_possessive and not _END_OF_PHRASE.search(
                    text, word.end, opening.start()
                )
                is_rival = may_be_name(before[-1]) and before[-1].key not in keys
                return None if is_rival and not is_owner else (names, citation)
    return None
