"""refcrf train."""

from pathlib import Path
from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, check_files, log, showing_progress
from refcrf.documents.files.plan import MODEL, Output


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--xslt", "rule", metavar="RULE", help=f"{options.RULE_HELP} Token-label XML needs none."
)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option(
    "--features",
    type=options.FEATURES,
    default="rich",
    show_default=True,
    help=options.FEATURES_HELP,
)
@options.parameters
@click.option("--recipe", metavar="TOML", help="Train on a recipe's corpora, and on FILE... too.")
@click.option("--corpora", metavar="FOLDER", help="Where the recipe's corpora are.")
@options.overwrite
def train(
    files: tuple[str, ...],
    output: str,
    recipe: str | None,
    corpora: str | None,
    overwrite: bool,
    **settings: Any,
) -> None:
    """Train a model on labelled references.

    FILE is TEI, token-label XML, or training data of AnyStyle, GROBID or Exparser (.txt).
    """
    if bool(recipe) != bool(corpora):
        raise click.UsageError("--recipe and --corpora go together.")
    if recipe and (settings["rule"] or settings["parameters"] or settings["features"] != "rich"):
        raise click.UsageError("A recipe sets the rule, its parameters and the features.")
    if not files and not recipe:
        raise click.UsageError("Give at least one FILE, or a --recipe.")
    in_corpora = Path(corpora).rglob("*") if corpora else ()
    inputs = [*files, recipe, settings["rule"], *in_corpora]
    check_files(inputs, [Output(output, MODEL)], overwrite)
    with showing_progress() as progress:
        if recipe and corpora:
            model = refcrf.train_recipe(recipe, corpora, map(as_source, files), progress=progress)
        else:
            model = refcrf.train(map(as_source, files), **settings, progress=progress)
    model.save(output)
    log.info(
        "%s: rule %s, %s tokenisation, %s features, %d labels, %d references",
        *(output, model.rule, model.tokenisation, model.features),
        *(len(model.labels), sum(model.training.values())),
    )
