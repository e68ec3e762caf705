"""Options that several commands take."""

import logging
from collections.abc import Callable
from typing import Any

import click

from refcrf.pipeline.options import MODEL, TO, Finding, Option, declared, default_of

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _from_declaration(name: str, option: Option) -> Decorator:
    flag = name.replace("_", "-")
    return click.option(
        f"--{flag}/--no-{flag}" if option.default is True else f"--{flag}",
        is_flag=option.is_flag or None,
        type=click.Choice(option.choices) if option.choices else None,
        metavar=option.value or None,
        multiple=option.repeats,
        default=default_of(option),
        show_default=bool(option.choices or option.default),
        help=option.help + " May be repeated." * option.repeats,
    )


def of(group: type) -> Decorator:
    """--model, and the options of a group that pipeline/options.py declares."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for name, option in reversed({"model": MODEL, **declared(group)}.items()):
            command = _from_declaration(name, option)(command)
        return command

    return decorate


def _as_parameters(_context: object, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    if wrong := [pair for pair in pairs if "=" not in pair.lstrip("=")]:
        raise click.BadParameter(f"{wrong[0]} is not NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs)


def _silence(_context: object, _option: object, quiet: bool) -> None:
    if quiet:
        logging.getLogger("refcrf").setLevel(logging.ERROR)


RULE_HELP = "v1, v2, v3, notes, or the path of your own stylesheet."
FEATURES = click.Choice(["words", "rich"])
FEATURES_HELP = "words: the token alone. rich: shapes, affixes, context and typography too."

files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
output = click.option("-o", "--output", metavar="OUT", help="Write here, not to standard output.")
overwrite = click.option(
    "--overwrite",
    is_flag=True,
    help="Replace a file even if it holds a person's corrections, or is of another kind.",
)
model, to = _from_declaration("model", MODEL), _from_declaration("to", TO)
fast = _from_declaration("fast", declared(Finding)["fast"])
quiet = click.option(
    "-q", "--quiet", is_flag=True, expose_value=False, callback=_silence, help="Print errors only."
)
parameters = click.option(
    "-p",
    "--param",
    "parameters",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_as_parameters,
    help="Set a stylesheet parameter, such as tokenisation=text. May be repeated.",
)
rules = click.option(
    "--xslt",
    "rules",
    metavar="RULE",
    multiple=True,
    default=("v1", "v2"),
    show_default=True,
    help=f"{RULE_HELP} Repeat it for each rule to compare.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not tables.")
html = click.option("--html", metavar="PAGE", help="Also write the results as one HTML page.")
