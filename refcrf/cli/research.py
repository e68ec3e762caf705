"""The commands for labelled corpora: transform, validate, inspect, train, evaluate, experiment."""

import json
import sys
from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, check_output, log, showing_progress, write_result


@click.command()
@click.argument("file")
@click.option("--xslt", "rule", metavar="RULE", required=True, help=options.RULE_HELP)
@options.output
@click.option(
    "--format",
    type=click.Choice(["xml", "conll"]),
    default="xml",
    help="Token-label XML (the default), or token<TAB>label lines.",
)
@options.parameters
def transform(file: str, rule: str, output: str | None, **settings: Any) -> None:
    """Give each token of a labelled corpus one label, by a rule."""
    check_output(output, [file, rule])
    write_result(refcrf.transform(as_source(file), rule, **settings), output)


@click.command()
@options.files
@click.option(
    "--xslt", "rule", metavar="RULE", default="v1", show_default=True, help=options.RULE_HELP
)
def validate(files: tuple[str, ...], rule: str) -> None:
    """Check a corpus or token-label XML for errors.

    A reference is erroneous if it is empty, has no label, repeats another, or has an element that
    TEI does not know. The exit status is 1 if anything is found.
    """
    problems = refcrf.validate(map(as_source, files), rule)
    write_result("".join(f"{problem}\n" for problem in problems))
    log.info("problems found: %d", len(problems))
    sys.exit(bool(problems))


@click.command()
@options.files
@options.rules
@options.parameters
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=40,
    show_default=True,
    help="How many differing tokens to list; 0 lists all.",
)
def inspect(files: tuple[str, ...], limit: int, **settings: Any) -> None:
    """Count labels, and show where rules differ."""
    from refcrf.reports import tables, terminal

    inspection = refcrf.inspect(map(as_source, files), **settings)
    for table in tables.inspection_tables(inspection, limit or None):
        terminal.print_table(table)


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
def train(
    files: tuple[str, ...], output: str, recipe: str | None, corpora: str | None, **settings: Any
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
    check_output(output, [*files, recipe, settings["rule"]])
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


@click.command()
@options.files
@options.model
@click.option(
    "--xslt",
    "rule",
    metavar="RULE",
    help="The rule, if not where the model says. `notes` alone scores the bundled model for notes.",
)
@options.parameters
@options.as_json
@options.html
def evaluate(files: tuple[str, ...], as_json: bool, html: str | None, **settings: Any) -> None:
    """Score a model on labelled references."""
    check_output(html, [*files, settings["model"]])
    result = refcrf.evaluate(map(as_source, files), **settings)
    if html:
        write_result(refcrf.report_page(result), html)
    if as_json:
        _print_json(result.as_dict())
    else:
        _print_evaluation(result)


@click.command()
@click.argument("file", required=False)
@click.option(
    "--features",
    type=options.FEATURES,
    default="words",
    show_default=True,
    help=options.FEATURES_HELP,
)
@click.option(
    "--repeats", type=click.IntRange(1), default=5, show_default=True, help="How many splits."
)
@click.option("--seed", default=0, show_default=True, help="The seed of the first split.")
@click.option(
    "--train-size",
    type=click.IntRange(1),
    default=500,
    show_default=True,
    help="How many references to train on.",
)
@options.rules
@options.parameters
@options.as_json
@options.html
def experiment(file: str | None, as_json: bool, html: str | None, **settings: Any) -> None:
    """Reproduce the published experiments on v1 and v2.

    Each split draws references for training and tests on the rest, under every rule. Without FILE,
    the Revues.org corpus is downloaded once.
    """
    from refcrf.reports import tables, terminal

    check_output(html, [file])
    with showing_progress() as progress:
        result = refcrf.experiment(as_source(file) if file else None, **settings, progress=progress)
    if html:
        write_result(refcrf.report_page(result), html)
    if as_json:
        _print_json(result.as_dict())
        return
    for rule, splits in result.rules.items():
        click.secho(f"Rule {rule}, first split", bold=True)
        _print_evaluation(splits[0])
        click.echo()
    terminal.print_table(tables.experiment_summary(result))


def _print_json(result: dict[str, Any]) -> None:
    write_result(json.dumps(result, indent=2, ensure_ascii=False) + "\n")


def _print_evaluation(result: "refcrf.Evaluation") -> None:
    from refcrf.reports import tables, terminal

    click.echo("\n".join(tables.headlines(result)))
    for table in tables.evaluation_tables(result):
        terminal.print_table(table)


COMMANDS = [transform, validate, inspect, train, evaluate, experiment]
