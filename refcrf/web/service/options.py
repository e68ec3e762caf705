"""The options that a request may set: those of the commands that name nothing on the server."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import click

from refcrf.cli.commands.annotate import annotate
from refcrf.cli.commands.parse import parse
from refcrf.core.errors import RefcrfError

# Flags and choices are offered unless they are about the server's files or its terminal.
_WITHHELD = ("in-place", "quiet", "help")
_TEXTS = ("without", "select", "doi", "depositor", "email")

# Full XPath could read files, or run for hours.
_NAME = r"(?:[A-Za-z]+:)?[A-Za-z][\w-]*"
_TEST = rf"""\[ *(?:\d+|@{_NAME}(?: *!?= *(?:'[^']*'|"[^"]*"))?) *\]"""
_PATH = rf"(?://?(?:{_NAME}|\*)(?:{_TEST})*)+"
_SIMPLE_XPATH = re.compile(rf"{_PATH}(?: *\| *{_PATH})*")
_LONGEST_XPATH = 200


@cache
def offered(command: str) -> dict[str, click.Option]:
    options = {
        max(option.opts, key=len).lstrip("-"): option
        for option in {"annotate": annotate, "parse": parse}[command].params
        if isinstance(option, click.Option)
    }
    return {
        name: option
        for name, option in options.items()
        if name in _TEXTS
        or (name not in _WITHHELD and (option.is_flag or isinstance(option.type, click.Choice)))
    }


def settings(command: str, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Keyword arguments for the function of that name."""
    options = offered(command)
    chosen: dict[str, Any] = {}
    for name, text in pairs:
        if not (option := options.get(name.replace("_", "-"))):
            raise RefcrfError(f"/{command} has no option {name}; it has {', '.join(options)}")
        try:
            value = (option.is_flag and not text) or option.type.convert(text, None, None)
        except click.BadParameter as error:
            raise RefcrfError(f"option {name}: {error.message}") from error
        key = str(option.name)
        chosen[key] = (*chosen.get(key, ()), value) if option.multiple else value
    xpath = chosen.get("select")
    if xpath and (len(xpath) > _LONGEST_XPATH or not _SIMPLE_XPATH.fullmatch(xpath)):
        raise RefcrfError(
            "option select: the service takes only a path of element names, each with tests such "
            "as [2] or [@type='bibliography']"
        )
    return chosen
