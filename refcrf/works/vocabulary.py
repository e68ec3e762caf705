"""A field's text as a record has it, and the words in the gaps between fields."""

import re
from functools import cache, lru_cache

from refcrf.core import languages

_WORD = re.compile(r"[^\W_]")
_ENTITY_AT_END = re.compile(r"&[A-Za-z0-9]+$")


def has_word(text: str) -> bool:
    return text[:1].isalnum() or _WORD.search(text) is not None


def tidy(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip(" ")
    return " ".join(text.replace("\xad", "").split())


def trimmed(text: str) -> str:
    """Editors sometimes leave a separator in a field. The ; of an undefined entity is none."""
    text = tidy(text)
    bare = text.strip(",;: ")
    if len(bare) < len(text) and f"{bare};" in text and _ENTITY_AT_END.search(bare):
        return f"{bare};"
    return bare


@lru_cache(maxsize=8192)  # the text between fields recurs
def gap_has(kind: str, gap: str, form: str = "{}") -> bool:
    """Whether a word of this kind stands between two fields. A `form` such as ^{} says where."""
    words = languages.fold(gap)
    return bool(words) and folded_pattern(kind, form).search(words) is not None


@cache
def folded_pattern(kind: str, form: str = "{}") -> re.Pattern[str]:
    """For text that `languages.fold` has spelt. It is three times as quick as `pattern`'s."""
    listed = languages.words(kind, ambiguous=kind == "accessed")
    spelt = {"*".join(map(languages.fold, word.split("*"))) for word in listed}
    # Chinese and Japanese have no spaces for a word to stand between.
    spaced = "|".join(sorted(word for word in spelt if "" < word < "\u3005")) or "(?!)"
    choices = [rf"(?<![^\W\d])(?:{spaced})(?![^\W\d])", *(w for w in spelt if w >= "\u3005")]
    return re.compile(form.format(f"(?:{'|'.join(choices)})".replace("*", r"\w*")))
