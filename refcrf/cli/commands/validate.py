"""refcrf validate."""

import sys

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, log, write_result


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
