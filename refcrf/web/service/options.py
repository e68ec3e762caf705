"""The options that a request may set: those of the commands that name nothing on the server."""

import re
from collections.abc import Iterable
from typing import Any

from refcrf.core.errors import RefcrfError
from refcrf.pipeline.options import TO, Annotating, Option, Parsing, declared

# Full XPath could read files, or run for hours.
_NAME = r"(?:[A-Za-z]+:)?[A-Za-z][\w-]*"
_TEST = rf"""\[ *(?:\d+|@{_NAME}(?: *!?= *(?:'[^']*'|"[^"]*"))?) *\]"""
_PATH = rf"(?://?(?:{_NAME}|\*)(?:{_TEST})*)+"
_SIMPLE_XPATH = re.compile(rf"{_PATH}(?: *\| *{_PATH})*")
_LONGEST_XPATH = 200


_TRUTHS = dict.fromkeys(("", "1", "true", "t", "yes", "y", "on"), True) | dict.fromkeys(
    ("0", "false", "f", "no", "n", "off"), False
)


def offered(command: str) -> dict[str, Option]:
    """Under the names of the command's options, less the dashes."""
    options = declared(Annotating) if command == "annotate" else {"to": TO, **declared(Parsing)}
    return {
        name.replace("_", "-"): option
        for name, option in options.items()
        if not (option.is_file or option.is_private)
    }


def settings(command: str, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Keyword arguments for the function of that name."""
    options = offered(command)
    chosen: dict[str, Any] = {}
    for spelt, text in pairs:
        name = spelt.replace("_", "-").removeprefix("no-")
        option, key, is_negated = options.get(name), name.replace("-", "_"), len(name) < len(spelt)
        if not option or (is_negated and not option.is_flag):
            raise RefcrfError(f"/{command} has no option {spelt}; it has {', '.join(options)}")
        if option.is_flag:
            if text.lower() not in _TRUTHS:
                raise RefcrfError(f"option {spelt}: {text!r} is not a valid boolean")
            chosen[key] = _TRUTHS[text.lower()] != is_negated
        elif option.choices and text not in option.choices:
            raise RefcrfError(f"option {name}: {text!r} is not one of {', '.join(option.choices)}")
        else:
            chosen[key] = (*chosen.get(key, ()), text) if option.repeats else text
    xpath = chosen.get("select")
    if xpath and (len(xpath) > _LONGEST_XPATH or not _SIMPLE_XPATH.fullmatch(xpath)):
        raise RefcrfError(
            "option select: the service takes only a path of element names, each with tests such "
            "as [2] or [@type='bibliography']"
        )
    return chosen
