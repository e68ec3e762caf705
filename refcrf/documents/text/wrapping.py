"""What a line break means in text from a PDF: whether an entry goes on, and how to mend it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from refcrf.documents.text.numbering import DASHES

YEAR = re.compile(r"(?<![\d/])(?:1[4-9]|20)\d\d(?!\d)")
_PARTICLES = r"(?:(?:van|von|de[rnl]?|d[aiou]s?|della|l[ae]|te[rn]|zu) |[dl]['’]|[ae]l-)*"
_WORD = r"[^\W\d_][\w'’-]+"
# "Colville, Harriet.", "Colville, H.", "Colville HM,", "H. Colville," or the previous author.
_OPENS_WITH_NAME = re.compile(
    rf"{_PARTICLES}(?P<name>{_WORD})(?: {_WORD}){{0,2}}"
    rf"(?:, (?P<given>[^\W\d_])(?:\.|(?:[\w'’-]+)(?: {_WORD}| \w\b)?(?:[.,;]| \(| and | & ))"
    r"| [A-Z]{1,3}[,.] | \(\d{4})"
    rf"|(?:[A-ZÀ-ÞА-Я]\.[ -]?){{1,3}} ?{_PARTICLES}{_WORD},|[{DASHES}_]{{2}}|[—―]"
)
_OPEN_END = re.compile(
    rf"(?:[,;:(\[&“«\xad{DASHES}]|\b(?:and|et|und|[iI]n|of|the|de|la|der|pp?\.|[vV]ol\.))$"
)
_ACCESS = re.compile(
    r"(?i)(?:retrieved|accessed|available|consult|disponi|abgerufen|online|url\b|doi\b|isbn|repr)"
)
_LINK = re.compile(r"https?:|www\.|10\.\d{4,9}/")
_COMPOUNDING = re.compile(
    r"(?i)self|non|post|anti|neo|well|socio|anglo|afro|franco|greco|indo|\w+(?:teenth|tieth)|\w|.*\d"
)


def _opens_with_name(line: str) -> bool:
    found = _OPENS_WITH_NAME.match(line)
    return bool(found and not any(part and part[0].islower() for part in found.groups()))


def goes_on(before: str, line: str) -> bool:
    """No entry would end as the line before does, or start as this one does."""
    starts_low = line[0].islower() and not _opens_with_name(line)
    return starts_low or bool(_OPEN_END.search(before[-8:]))


def may_go_on(before: str, line: str) -> bool:
    """Or the line before breaks off at a word, and the two do not each have a year."""
    is_broken_off = before[-1].isalpha() and not _opens_with_name(line)
    return goes_on(before, line) or (is_broken_off and not all(map(YEAR.search, (before, line))))


def starts_anew(before: str, line: str, is_dated: bool) -> bool:
    """The line reads as the start of a reference. `is_dated` is about the entry so far."""
    if goes_on(before, line) or _ACCESS.match(line):
        return False
    if _opens_with_name(line):
        return is_dated or not YEAR.search(line)  # "Paris, Gallimard, 1987." ends an entry
    return is_dated and not line[0].isdigit() and bool(YEAR.search(line))


def guess_starts(lines: Sequence[str]) -> Iterator[bool]:
    """Where nothing marks the entries, one starts with a name, or after a line that is not full."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    is_dated = False
    yield True
    for before, line in pairwise(lines):
        is_dated |= bool(YEAR.search(before))
        has_room = len(before) + len(line.split()[0]) < 0.85 * width
        if has_room:
            starts = not _ACCESS.match(line) and not _LINK.match(line)
        else:
            has_ended = before[-1] in ".)]" or before[-1].isdigit() or _LINK.search(before)
            starts = bool(has_ended) and is_dated and _opens_with_name(line)
        starts = starts and not goes_on(before, line)
        is_dated &= not starts
        yield starts


def vocabulary(lines: Sequence[str]) -> set[str]:
    """The words that stand whole somewhere: those at the ends of a line may be halves."""
    words = set()
    for before, line in pairwise(["", *lines]):
        found = re.findall(r"\w+(?:-\w+)*", line.lower())
        words.update(found[before.endswith("-") : len(found) - line.endswith("-")])
    return words


def joined(lines: Sequence[str], words: set[str]) -> str:
    return "".join(_mended(*pair, words) for pair in pairwise(lines)) + lines[-1]


def _mended(line: str, following: str, words: set[str]) -> str:
    """The line, ending as it must for the next to be appended."""
    last, first = line.split()[-1], following.split()[0]
    if _LINK.search(last):
        goes_on_as_link = re.match(r"[/.#?%]\w|[a-z\d][^/]*[/._=-]\w|[a-z\d]+/", first)
        is_cut = last[-1] in "-_=:" or (last[-1] == "/" and not first[0].isupper())
        is_whole = _LINK.match(first) and not last.endswith("doi.org/")
        is_remark = first[0] in "([" or (first[0].isupper() and _ACCESS.match(first))
        return line + " " * bool(is_whole or is_remark or not (is_cut or goes_on_as_link))
    if last[-1] == "\xad":
        return line[:-1]
    if len(last) == 1 or last[-1] not in DASHES or first in ("und", "oder", "and", "en", "och"):
        return f"{line} "
    head, tail = re.split(r"[^\w-]", last[:-1])[-1], re.split(r"[^\w-]", first)[0]
    return line[:-1] if last[-1] in "-‐" and _is_one_word(head, tail, words) else line


def _is_one_word(head: str, tail: str, words: set[str]) -> bool:
    """Typesetters break a compound at its hyphen only, so any other sign of one keeps it."""
    if not (tail[:1].islower() or (head + tail).isupper()) or not (head + tail).isalpha():
        return False
    head, tail = head.lower(), tail.lower()
    if head + tail in words:
        return True
    are_words = head in words and tail in words and min(len(head), len(tail)) > 3
    return not (are_words or f"{head}-{tail}" in words or _COMPOUNDING.fullmatch(head))
