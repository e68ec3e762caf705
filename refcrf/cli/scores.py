"""Prints scores, as tables or as JSON."""

import json
from typing import Any

import click

import refcrf
from refcrf.cli.terminal import write_result


def print_json(result: dict[str, Any]) -> None:
    write_result(json.dumps(result, indent=2, ensure_ascii=False) + "\n")


def print_evaluation(result: "refcrf.Evaluation") -> None:
    from refcrf.training.reports import tables, terminal

    click.echo("\n".join(tables.headlines(result)))
    for table in tables.evaluation_tables(result):
        terminal.print_table(table)
