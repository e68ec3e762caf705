"""Finds citations by author and title, "Kuhn, Structure, 50", or by author alone, "Kuhn, 50"."""

import re
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from refcrf.works.text.catalogue import Catalogue, Mention
from refcrf.works.text.headings import Heading
from refcrf.works.text.name_forms import FULL
from refcrf.works.text.names import NO_NAMES, Phrase
from refcrf.works.text.words import CLAUSE_START, CONJUNCTIONS, OTHERS, Word, words

_SHORTEST_TITLE = 4
_LONGEST_SKIP = 12
_MOST_COMPARED = 8
_CLAUSE = 200
_CLAUSE_START = re.compile(rf"{CLAUSE_START}(?:[^\W\d]\.[ -]?)*$")
_AFTER_NAME_ALONE = re.compile(
    r"[,:]?\s*(?:\((?:n|note|wie Anm|Fn)\.? ?\d+\)|(?:op|art|loc|ouvr?)\. ?cit\w*\.?"
    r"|a\. ?a\. ?O\.|cit\."
    r"|(?:[^\W\d]{1,3}\. ?)?(?!\d{4})\d+(?:[-–]\d+)?(?= ?(?:[;).,]|ff?\b|$)))|(?=[;)]|\.?\s*$)"
)


class _Match(NamedTuple):
    """Better ones are greater."""

    matched: int
    is_whole_title: bool
    fits_names: bool
    end: int


def title_citations(text: str, catalogues: Sequence[Catalogue]) -> Iterator[Mention]:
    """A name alone has the problem name-only, since an earlier citation may say more."""
    phrase, done = Phrase(text, words(text), False, (), len(text)), 0
    for first, word in enumerate(phrase.words):
        if word.start >= done and word.is_capitalised and not word.is_initial:
            found = (_citation_at(phrase, first, catalogue) for catalogue in catalogues)
            if citation := next(filter(None, found), None):
                done = citation.end
                yield citation


def _citation_at(phrase: Phrase, first: int, catalogue: Catalogue) -> Mention | None:
    named = {
        entry: after
        for after, name in phrase.names_at(first)
        for entry, rank in catalogue.named(name)
        if rank == FULL or (phrase.words[first].is_unspaced and after > first + 1)
    }
    likely = list(named)
    if len(likely) > _MOST_COMPARED:
        start = phrase.words[first].start
        clause = {word.key for word in words(phrase.text[start : start + _CLAUSE].split(";")[0])}
        likely = nlargest(_MOST_COMPARED, likely, key=lambda entry: len(clause & entry.keys))
    matches = {entry: _match(phrase, named[entry], entry) for entry in likely}
    if not matches:
        return None
    best = max(matches.values())
    entries = [entry for entry, match in matches.items() if match[:3] == best[:3]]
    start = _with_forenames(phrase, first, entries[0])
    if best.matched:
        return Mention(start, best.end, entries, "ambiguous" * (len(entries) > 1))
    sequel = _AFTER_NAME_ALONE.match(phrase.text, best.end)
    if sequel and _CLAUSE_START.search(phrase.text[max(start - 20, 0) : start]):
        return Mention(start, sequel.end(), entries, "name-only")
    return None


def _with_forenames(phrase: Phrase, first: int, entry: Heading) -> int:
    while first and not phrase.gap_before(first).strip(" .-’'"):
        before = phrase.words[first - 1]
        if not ((before.key in entry.name_keys and before.is_capitalised) or before.is_initial):
            break
        if "." in phrase.gap_before(first) and not before.is_initial:
            break
        first -= 1
    return phrase.words[first].start


def _match(phrase: Phrase, at: int, entry: Heading) -> _Match:
    text, listed = phrase.text, phrase.words
    end, persons = listed[at - 1].end, 1
    has_others = False
    while at < len(listed) and not re.search(r"[“„«‘\"「『《]", phrase.gap_before(at)):
        word, gap = listed[at], phrase.gap_before(at)
        if ";" in gap and word.key not in entry.coauthor_keys:
            break
        if others := OTHERS.match(text, word.start):
            has_others, end = True, others.end() + text.startswith(".", others.end())
            at += len(words(others[0]))
        elif _is_of_names(word, entry, text) or (word.key == "s" and gap in "'’"):
            persons += word.key in entry.coauthor_keys
            end = word.end if word.key not in CONJUNCTIONS else end
            at += 1
        else:
            break
    fits = (
        len(entry.names) + 2 * entry.has_others > 2
        if has_others
        else (persons > 1) == (len(entry.names) > 1)
    )
    matched = _title_words(phrase, at, entry)
    if not matched:
        return _Match(0, False, fits, end)
    end = matched[-1].end
    end += text[end : end + 1] in ("”", "»", "’", "“", '"', "」", "』", "》")
    end += text[end : end + 1] == ")" and "(" in text[matched[0].start : end]
    title = [word.key for word in words(entry.title)]
    return _Match(len(matched), title == [word.key for word in matched], fits, end)


def _is_of_names(word: Word, entry: Heading, text: str) -> bool:
    """A title may open with "A", "De" or "La", and so only lower-case particles count."""
    if word.is_initial:
        return text[word.end : word.end + 1] in ".,"
    is_filler = word.key in NO_NAMES and (
        not word.is_capitalised or text[word.end : word.end + 2] == ".)"
    )
    return is_filler or (word.key in entry.name_keys and word.key not in NO_NAMES)


def _title_words(phrase: Phrase, first: int, entry: Heading) -> Sequence[Word]:
    """As many as the entry has in the same order, up to a mark of punctuation."""
    listed = phrase.words
    if first == len(listed) or not listed[first].is_capitalised or ";" in phrase.gap_before(first):
        return ()
    place, kept = 0, first
    for at in range(first, len(listed)):
        ahead = entry.sequence[place : place + _LONGEST_SKIP * (3 if at == first else 1)]
        if listed[at].key in ahead:
            place += ahead.index(listed[at].key) + 1
        elif listed[at].key not in CONJUNCTIONS:
            break
        following = phrase.gap_before(at + 1).strip(" '-") if at + 1 < len(listed) else "."
        if following or listed[at + 1].text.isdigit():
            kept = at + 1
        if ";" in following:
            break
    found = listed[first:kept]
    title = {word.key for word in words(entry.title)} or entry.keys - entry.name_keys
    size = sum(len(word.key) * (1 + word.is_unspaced) for word in found if word.key in title)
    return (
        found if size >= min(_SHORTEST_TITLE, len(entry.title.strip()) or _SHORTEST_TITLE) else ()
    )
