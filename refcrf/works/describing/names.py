"""The persons and bodies of a work, and the dash or "Id." that stands for earlier ones."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from refcrf.core import languages
from refcrf.core.labels import NAME_FIELDS, NAME_PARTS
from refcrf.core.name import OTHERS, Name, Parts
from refcrf.core.reference import Field
from refcrf.core.text import has_word, tidy
from refcrf.works.describing.gaps import gap_has, trimmed

_TWO_PARTS = (("surname", "forename"), ("forename", "surname"))
_DASH = r"[-_‐-―−─⸺⸻]"
_BULLET = re.compile(f"{_DASH}$")
_NUMBERING = re.compile(rf"^[\[(]?[0-9]{{1,5}}(?:[\]).:]+ ?| ?{_DASH} | )")
_LATIN = "A-Za-zÀ-ɏḀ-ỿ"
_NOT_LATIN = "\u0370-\u1dff\u1f00-\u1fff\u3005\u3040-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_SECOND_SCRIPT = re.compile(
    rf"[^{_NOT_LATIN}]*[{_LATIN}]{{2}}[^{_NOT_LATIN}]*?[ (\[（]*([{_NOT_LATIN}]{{2}}[^{_LATIN}]*)"
    rf"|[^{_LATIN}]*[{_NOT_LATIN}]{{2}}[^{_LATIN}]*?[ (\[（]+([{_LATIN}]{{3}}[^{_NOT_LATIN}]*)"
)


def add_names(names: list[Name], field: Field, before: str, after: str, of_host: bool) -> None:
    """`before` and `after` are the gaps beside the field."""
    if plain := _plain_name(field):
        name, has_others = Name(plain, field.label, of_host), False
    else:
        field, second = _in_one_script(field)
        parts, has_others = _cleaned_name(field)
        name = Name(parts, field.label, of_host, second)
    if name.parts and names and before[-1:] in ("[", "(") and _repeats(names[-1], field):
        names[-1] = names[-1]._replace(other_script=trimmed(field.text))
    elif name.parts:
        names.append(name)
    if has_others or (len(after) > 1 and gap_has("others", after, "^{}")):
        names.append(Name(OTHERS, field.label, of_host))


def _in_one_script(field: Field) -> tuple[Field, str]:
    """Of "Wang Lixin 王立新", the field without the second form, and that form."""
    found = None if field.text.isascii() else _SECOND_SCRIPT.fullmatch(field.text[:200])
    if not found or any(part.label == "orgname" for part in field.parts):
        return field, ""
    group = found.lastindex or 0
    text = field.text[: found.start(group)].rstrip(" ([（")
    second = without_others(trimmed(found[group]))
    if not second or second != trimmed(found[group]):
        return field, ""
    end = field.start + len(text)
    parts = [replace(p, text=p.text[: end - p.start]) for p in field.parts if p.start < end]
    return replace(field, text=text, end=end, parts=tuple(parts)), second.rstrip(")]）")


def _repeats(name: Name, field: Field) -> bool:
    """As the second does in "Ivanov, I. [Иванов И.]"."""
    return bool(_SECOND_SCRIPT.fullmatch(f"{name.text[:99]} {field.text[:99]}"))


def without_others(text: str) -> str:
    """Without a closing "et al."."""
    return _others().sub("", text) if " " in text or not text[:1].isupper() else text


@cache
def _others() -> re.Pattern[str]:
    # The case counts, since "E. A." are initials.
    return re.compile(rf"(?:^|[ ,]+){languages.any_of(languages.words('others'))}$")


@cache
def _before_name() -> re.Pattern[str]:
    conjunction = languages.any_of(languages.words("conjunction"))
    return re.compile(rf"^(?:{_DASH}|[ ,.&]|{conjunction}(?: |$))+")


def _plain_name(field: Field) -> Parts:
    """Most names are two capitalised words or initials, and need no cleaning."""
    if len(field.parts) != 2:
        return ()
    first, second = field.parts
    is_plain = (
        (first.label, second.label) in _TWO_PARTS
        and second.end == field.end
        and _is_clean(first.text)
        and _is_clean(second.text)
    )
    return ((first.label, first.text), (second.label, second.text)) if is_plain else ()


def _cleaned_name(field: Field) -> tuple[Parts, bool]:
    """The name, and whether it ends in "et al."."""
    parts: list[tuple[str, str]] = []
    end = -1
    for part in field.parts:
        touches = part.start == end and part.label == parts[-1][0]
        parts.append((part.label, parts.pop()[1] + part.text if touches else part.text))
        end = part.end
    text = field.text
    marked = [(label, part) for label, part in parts if label in NAME_PARTS and has_word(part)]
    if not any(label in ("surname", "orgname") for label, _ in marked):
        marked = [("", text)]
    cleaned = [(label, without_others(trimmed(part))) for label, part in marked]
    if not cleaned[0][1][:1].isupper():
        cleaned[0] = cleaned[0][0], _before_name().sub("", cleaned[0][1])
    has_others = without_others(trimmed(text)) != trimmed(text)
    return tuple(part for part in cleaned if part[1]), has_others


@lru_cache(maxsize=8192)  # initials and forenames recur
def _is_clean(part: str) -> bool:
    """A letter past Cyrillic may begin the name in a second script."""
    is_word = part[0].isupper() and part.replace(".", "").replace("-", "").isalpha()
    return is_word and part[-1] < "\u3000"


def stands_for_authors(text: str) -> bool:
    return len(text) < 20 and text.lower().strip(" .,:") in _same_authors()


@cache
def _same_authors() -> frozenset[str]:
    return frozenset(word.lower().rstrip(".") for word in languages.words("same-author"))


@cache
def _opening() -> re.Pattern[str]:
    word = "|".join(map(re.escape, _same_authors()))
    return re.compile(rf"{_DASH}|(?:{word})(?: ?[.,:(/&]| [0-9])")


def role_of_repeated(text: str, first: Field | None, gap: str) -> str:
    """The role of the people that a dash or "Id." at the start stands for, if there is one.

    "Dies irae" is a title, so a marker must be followed by punctuation or a year. A lone dash
    straight before a name is a bullet.
    """
    if not _opening().match(_unnumbered(text[:60])):
        return ""
    if first and first.label in NAME_FIELDS and _BULLET.match(_unnumbered(gap)):
        return ""
    return "editor" if gap_has("editor", gap) else "author"


def _unnumbered(text: str) -> str:
    return _NUMBERING.sub("", f"{tidy(text).lower()} ").strip()


@lru_cache(maxsize=4096)
def names_authors_as_editors(gap: str) -> bool:
    """As "in: ders. (Hg.)" does."""
    return gap_has("same-author", gap) and gap_has("editor", gap)
