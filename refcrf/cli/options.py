"""Options that several commands take."""

import logging

import click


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
model = click.option("--model", metavar="MODEL", help="Your own model, not the bundled one.")
fast = click.option("--fast", is_flag=True, help="Use the CRF alone: quicker, and less accurate.")
complete = click.option(
    "--complete", is_flag=True, help="Label the rest of partly marked references."
)
lists = click.option(
    "--lists", is_flag=True, help="Also find a bibliography that is <p>, <item> or <ab> elements."
)
notes = click.option("--notes", is_flag=True, help="Also find the references in each <note>.")
notes_model = click.option(
    "--notes-model", metavar="MODEL", help="Your own model for --notes, trained with --xslt notes."
)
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
