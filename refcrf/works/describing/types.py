"""The type of a work: what the reference states, or else what its words or its fields say."""

import re
from collections.abc import Set
from functools import cache, lru_cache

from refcrf.core import languages
from refcrf.core.languages import folded_pattern
from refcrf.core.text import tidy
from refcrf.core.types import TYPES, marked_type, type_named
from refcrf.core.work import Work

_CLAUSES = re.compile(r"[,;()\[\]]")
_LONGEST_GENRE = 6
_DAY = re.compile(
    r"(?:^|[ (])[0-9]{1,2}[a-z]{0,2}(?:[.,]? [^0-9]|\. ?[0-9]{1,2}\.|, [0-9]{4})", re.ASCII
)
_DOTTED_DATE = re.compile(r"[0-9]{1,2}\. ?[0-9]{1,2}\. ?[0-9]{4}")
_PREPRINT_ADDRESS = re.compile(
    r"(?i)^10\.(?:48550/|2139/ssrn|1101/[0-9]|21203/rs|20944/preprints|3123[45]/osf|26434/)"
    r"|[/.](?:[a-z]*rxiv\.org|ssrn\.com|preprints\.org|researchsquare\.com)/"
)
# In "Law and order in 1920" the number is a year, and too far on.
_LAW_NUMBER = r"(?:\D{0,5}\d|\D{0,30}(?:\d{1,3}(?!\d)|\d+[/:.]\d|\d{5}))"


def type_of(work: Work, labels: Set[str], stated: str) -> str:
    """`labels` are those of the reference's fields."""
    if stated and (named := type_named(stated)):
        return named
    marked = type_of_fields(work, labels)
    in_volume = work.in_journal and "volume" in labels
    if _is_preprint(work):
        return "preprint"
    if work.genre and not in_volume and (named := type_of_genre(work.genre)):
        return named
    if marked == "manuscript" and (work.repository or work.collection or work.shelfmark):
        return marked
    if legal := _legal_type(work):
        return legal
    if work.in_journal:
        is_daily = not in_volume and _has_day(work) and not work.identifier("DOI")
        return "newspaperArticle" if is_daily else marked
    if work.host and folded_pattern("meeting").search(languages.fold(work.host)):
        return "conferencePaper"
    is_unpublished = not (work.host or work.publishers or work.places)
    if is_unpublished and folded_pattern("letter", "^{}").match(languages.fold(work.title)):
        return "letter"
    return marked


def type_of_fields(work: Work, labels: Set[str]) -> str:
    """What a stylesheet takes it for, if it has no `type`."""
    if work.host and "journal" in labels and "booktitle" in labels:
        labels = labels - {"booktitle" if work.in_journal else "journal"}
    if work.identifiers and (work.identifier("URL") or work.identifier("URI")):
        labels = labels | {"url"}
    return marked_type(frozenset(labels))


@lru_cache(maxsize=1024)
def type_of_genre(genre: str) -> str:
    words, known = languages.fold(genre), languages.meanings("genre")
    if folded_pattern("thesis-opening", "^{}").match(words):
        return "thesis"
    named = (name for name in TYPES if name in known)
    fitting = (name for name in named if folded_pattern(f"genre:{name}").search(words))
    return next(fitting, "") or ("dataset" if words == "data" else "")


@lru_cache(maxsize=8192)
def genre_in(gap: str) -> str:
    """Such as "PhD thesis", where the markup leaves it out. "See the report" is no genre."""
    for clause in _CLAUSES.split(tidy(gap)):
        # Without its accent, a thèse would be the English "these".
        kept = (word for word in clause.split() if word.lower() not in languages.folded("pronoun"))
        words = languages.fold(" ".join(kept))
        if len(words) < 3 or not (found := folded_pattern("genre").search(words)):
            continue
        before = words[: found.start()].split()
        is_prose = not languages.folded("article", "preposition", "prose", "see").isdisjoint(before)
        is_short = words.count(" ") < _LONGEST_GENRE and not is_prose
        if is_short or folded_pattern("genre:thesis").search(words):
            first, *rest = clause.lstrip(' .:»”’"').rstrip(" .:").split(" ")
            # The second "arXiv" of "arXiv preprint arXiv:" belongs to the number.
            return " ".join([first, *(rest[:-1] if rest[-1:] == [first] else rest)])
    return ""


@lru_cache(maxsize=4096)
def is_preprint_server(name: str) -> bool:
    form = "^{}(?: (?:e ?prints?|preprint).*)?$"
    return folded_pattern("preprint-server", form).match(languages.fold(name)) is not None


def _is_preprint(work: Work) -> bool:
    """A work that a journal or a publisher has brought out is none, whatever copy it links to."""
    if work.host or work.publishers:
        return is_preprint_server(work.host or work.publishers[0])
    return any(
        kind.upper() == "ARXIV" or _PREPRINT_ADDRESS.search(value)
        for kind, value in work.identifiers
    )


def _legal_type(work: Work) -> str:
    for name in work.names:
        for part, _ in name.parts:
            if part in ("forename", "") and not _opens_with_court(work.text):
                return ""
    if _opens_with_court(work.text) or _names_parties(work):
        return "case"
    title = work.title.lower()
    is_numbered = any(map(str.isdigit, title))
    return "statute" if (is_numbered or not work.publishers) and _statute().search(title) else ""


def _opens_with_court(text: str) -> bool:
    return _court().match(text) is not None


@cache
def _court() -> re.Pattern[str]:
    """Each with its stop, since Cass is also a name."""
    courts = "|".join(map(re.escape, languages.words("court")))
    return re.compile(rf"(?i)(?:{courts}|case [ct][-‑][0-9]+/[0-9]+)[ ,]")


def _names_parties(work: Work) -> bool:
    """A case has no quotation marks and no imprint. In Czech and Slovene, "v" means "in"."""
    if work.names or work.publishers or work.places or work.text[:1] in '"“„«»‘‚':
        return False
    if folded_pattern("case-opening", "^{} ").match(languages.fold(work.title)):
        return True
    if not (found := _versus().search(work.title)):
        return False
    before, word, after = found.groups()
    is_between_names = not (before.islower() and work.title[found.end() :].islower())
    is_between_names &= not after.islower() or after in languages.folded("article")
    return word.endswith(".") or (is_between_names and not _DOTTED_DATE.search(work.text))


@cache
def _versus() -> re.Pattern[str]:
    return re.compile(rf"(\S+) ({languages.pattern('versus')}) (\S+)")


@cache
def _statute() -> re.Pattern[str]:
    named, opening, ending = (
        languages.pattern(kind) for kind in ("statute", "statute-opening", "statute-ending")
    )
    return re.compile(rf"^{named}{_LAW_NUMBER}|^{opening}|{ending}(?:(?: \w\w|,)? \d{{4}}.*)?$")


def _has_day(work: Work) -> bool:
    if not (date := work.date):
        return False
    return len(dict(date.values).get("when", "")) == 10 or bool(_DAY.search(date.text))
