"""What stands between fields: separators, and words such as "ed." or "accessed"."""

import re
from functools import lru_cache

from refcrf.core import languages
from refcrf.core.text import tidy

_ENTITY_AT_END = re.compile(r"&[A-Za-z0-9]+$")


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
    return bool(
        words and languages.folded_pattern(kind, form, ambiguous=kind == "accessed").search(words)
    )
