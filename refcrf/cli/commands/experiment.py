"""refcrf experiment."""

from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.scores import print_evaluation
from refcrf.cli.terminal import as_source, check_files, showing_progress, write_json, write_result
from refcrf.documents.files.plan import Output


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
@options.overwrite
def experiment(
    file: str | None, as_json: bool, html: str | None, overwrite: bool, **settings: Any
) -> None:
    """Reproduce the published experiments on v1 and v2.

    Each split draws references for training and tests on the rest, under every rule. Without FILE,
    the Revues.org corpus is downloaded once.
    """
    from refcrf.training.reports import tables, terminal

    check_files([file, *settings["rules"]], [Output(html or "")], overwrite)
    with showing_progress() as progress:
        result = refcrf.experiment(as_source(file) if file else None, **settings, progress=progress)
    if html:
        write_result(refcrf.report_page(result), html)
    if as_json:
        write_json(result.as_dict())
        return
    for rule, splits in result.rules.items():
        click.secho(f"Rule {rule}, first split", bold=True)
        print_evaluation(splits[0])
        click.echo()
    terminal.print_table(tables.experiment_summary(result))
