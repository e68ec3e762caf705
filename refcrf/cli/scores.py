"""Prints scores, as tables or as JSON."""

import click

import refcrf


def print_evaluation(result: "refcrf.Evaluation") -> None:
    from refcrf.training.reports import tables, terminal

    click.echo("\n".join(tables.headlines(result)))
    for table in tables.evaluation_tables(result):
        terminal.print_table(table)
