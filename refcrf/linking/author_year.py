"""Finds citations by author and year. Names are read backwards from each year."""

import re
from collections.abc import Collection, Iterator, Sequence

from refcrf.linking.catalogue import Catalogue, Citation
from refcrf.linking.matching import adjacent_citation, listed_citation, may_be_name
from refcrf.linking.names import Phrase
from refcrf.linking.words import OTHERS, endings_in, words
from refcrf.linking.years import Year, with_further_letters, years

_REACH = 200
_REACH_OF_SENTENCE = 400
_BRACKET = re.compile(r"[(\[（［〔][^()\[\]（）［］〔〕]*$")
_INNER_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_OPENING = re.compile(r"[(\[（［〔]\s*(?:\[|(?:see|cf|e\.g|vgl|voir)[.,]*\s)?$")
_PAGE = r"(?:[^\W\d]{1,5}\.? ?)?(?:\d+|[ivxlc]+\b)(?: ?[-–] ?\d+)?(?: ?(?:ff?|sq+|ss?)\b\.?)?"
LOCATOR = rf"(?:\s*[,:，：]\s*{_PAGE}){{0,4}}"
_CLOSING = re.compile(rf"{LOCATOR}\s*[)\]）］〕]")
_SAME_NAMES = re.compile(
    rf"{LOCATOR}\)?\s*(?:[,;，；、]|(?=\()|,? ?(?:&|and|et|und|e|y|en|och|i|a|и) )\s*"
    r"(?:(?i:id|idem|ders|dies)\.?,? ?)?[(\[]?\s*"
)


def author_year_citations(
    text: str, catalogues: Sequence[Catalogue], italics: Collection[int] = ()
) -> Iterator[Citation]:
    """`catalogues` are tried in turn. An unknown name at a position in `italics` is a title."""
    endings: tuple[str, ...] | None = None
    names: Phrase | None = None
    name, done = "", 0
    for year in years(text):
        endings = endings_in(text) if endings is None else endings
        before = text[max(year.start - _REACH_OF_SENTENCE, 0) : year.start]
        bracket = _BRACKET.search(_INNER_BRACKETS.sub(lambda inner: " " * len(inner[0]), before))
        in_brackets = bool(bracket)
        goes_on = bool(names and _SAME_NAMES.fullmatch(text, done, year.start))
        goes_on &= in_brackets or ")" not in text[done : done + _REACH][: year.start - done]
        if not goes_on or not names:
            has_words = bracket and len(bracket[0].strip()) > 2 and not OTHERS.match(bracket[0], 1)
            reach = min(len(bracket[0]), _REACH) if bracket and has_words else _REACH
            names = Phrase.between(text, max(done, year.start - reach), year.start, endings)
        for at, lettered in enumerate(with_further_letters(year, text)):
            citation = adjacent_citation(names, lettered, catalogues, in_brackets)
            is_known = citation and citation.is_listed
            if goes_on or at:
                if citation and (is_known or at or _is_plain_sequel(text, done, year)):
                    yield citation._replace(start=lettered.start, name=name)
            elif not is_known and (remote := _remote(names, lettered, catalogues)):
                names, citation = remote
                name = " ".join(text[citation.start : names.end].split())
                yield citation._replace(start=year.start, name=name)
            elif citation and (is_known or citation.entries or citation.start not in italics):
                name = " ".join(text[citation.start : year.start].split()).rstrip(",([（ ")
                yield _with_closing_bracket(citation, text, year)
            else:
                names = None
                break
            done = lettered.end
        done = max(done, year.end)


def _is_plain_sequel(text: str, done: int, year: Year) -> bool:
    """Rather than a page that looks like a year."""
    return text[done : year.start].strip() in (",", ";") and not year.is_range


def _with_closing_bracket(citation: Citation, text: str, year: Year) -> Citation:
    closing = _CLOSING.match(text, year.end)
    if closing and _BRACKET.search(text, citation.start, year.start) and not any(years(closing[0])):
        return citation._replace(end=closing.end())
    return citation


def _remote(
    adjacent: Phrase, year: Year, catalogues: Sequence[Catalogue]
) -> tuple[Phrase, Citation] | None:
    """A year that opens its bracket may follow the name at a distance: "Kuhn says so (1962)"."""
    text = adjacent.text
    opening = _OPENING.search(text, max(year.start - 10, 0), year.start)
    if not opening or adjacent.has_others:
        return None
    start = max(year.start - _REACH_OF_SENTENCE, 0)
    before = words(text, start, opening.start())
    for at in reversed(range(len(before))):
        if not before[at].is_capitalised or before[at].is_initial:
            continue
        others = OTHERS.match(text, before[at].end + (not before[at].is_unspaced))
        names = Phrase.between(
            text, start, others.end() if others else before[at].end, adjacent.endings
        )
        for catalogue in catalogues:
            if not any(
                any(catalogue.named(w.key, v, names.endings))
                for w in names.words[-6:]
                for v in year.values
            ):
                continue
            citation = listed_citation(names, year, catalogue, in_brackets=False)
            if citation and citation.is_listed:
                last = before[-1]
                is_owner = (
                    text[before[at].end : before[at].end + 1] in "'’" or before[at].key[-1:] == "s"
                )
                if may_be_name(last) and not is_owner and last.key not in citation.entries[0].keys:
                    return None
                return names, citation
    return None
