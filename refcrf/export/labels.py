"""--to json: the references with their labels, as `Reference.as_dict` gives them."""

from collections.abc import Iterable

import orjson  # json indents in pure Python, which would take as long as labelling

from refcrf.core.reference import Reference
from refcrf.core.text import has_word


def json_items(references: Iterable[Reference]) -> list[str]:
    """Each is printed as it comes, which keeps the memory low."""
    return [
        orjson.dumps(one.as_dict(), option=orjson.OPT_INDENT_2).decode().replace("\n", "\n  ")
        for one in references
        if has_word(one.text)
    ]


def json_array(items: Iterable[str]) -> str:
    return "[\n  " + ",\n  ".join(items) + "\n]\n"
