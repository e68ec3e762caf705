"""Prints tables as plain text."""

import sys

from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as RichTable

from refcrf.training.reports.tables import Table

_WIDTH_IN_A_PIPE = 1000


def print_table(table: Table) -> None:
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    columns = [
        Column(header, justify="left" if at < table.text_columns else "right", overflow="fold")
        for at, header in enumerate(table.headers)
    ]
    drawn = RichTable(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in table.rows:
        drawn.add_row(*map(str, row))
    console.print(f"\n{table.title}", style="bold")
    console.print(drawn if table.rows else "none")
