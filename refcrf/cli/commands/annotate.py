"""refcrf annotate."""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_output,
    log,
    showing_progress,
    write_result,
)
from refcrf.core.errors import located
from refcrf.core.files import UNNAMED

_LEFT_ALONE = {
    "marked": "already marked up",
    "empty": "without words",
    "no-fields": "with no fields to mark",
    "in-header": "in the teiHeader",
    "not-selected": "not selected",
}
_DOUBTS = {
    "unlisted": "not listed",
    "near": "nearly matching",
    "ambiguous": "ambiguous",
    "uncited": "never cited",
    "duplicates": "listed twice",
}


@click.command()
@options.files
@click.option("-o", "--output", metavar="OUT", help="The file to write; for several, the folder.")
@click.option("--in-place", is_flag=True, help="Replace each file.")
@options.model
@options.fast
@options.lists
@options.notes
@options.notes_model
@click.option("--cert", is_flag=True, help="Put the model's probability on each new element.")
@options.complete
@click.option("--header", is_flag=True, help="Label references in the teiHeader too.")
@click.option("--select", metavar="XPATH", help="Only references in or under what this selects.")
@click.option(
    "--without",
    metavar="ELEMENT",
    multiple=True,
    help="Never write this element, or @attribute. May be repeated.",
)
@click.option("--link", is_flag=True, help="Link citations to the bibliography. Implies --notes.")
@click.option("--bibliography", metavar="FILE", help="Link to the entries of this TEI file too.")
@click.option(
    "--report",
    "reports",
    metavar="FILE",
    multiple=True,
    help="Write the check of the links: JSON if FILE ends in .json, else a page. May be repeated.",
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Files at once. [default: all cores]"
)
@options.quiet
def annotate(
    files: tuple[str, ...],
    output: str | None,
    in_place: bool,
    jobs: int | None,
    reports: tuple[str, ...],
    **settings: Any,
) -> None:
    """Label the references of TEI files. Only tags are inserted.

    FILE is a file, a folder (its *.xml and *.tei files, at any depth), or - for standard input,
    which may be a few <bibl> elements with no root.
    """
    to_folder = bool(output) and (Path(str(output)).is_dir() or str(output).endswith(("/", os.sep)))
    several = len(files) > 1 or Path(files[0]).is_dir()
    is_archive = several or in_place or to_folder
    if in_place and output:
        raise click.UsageError("Give either --in-place or -o.")
    if STANDARD in files and is_archive:
        raise click.UsageError("Standard input goes alone, to standard output or to one file.")
    if several and not in_place and output in (None, STANDARD):
        raise click.UsageError("Several files need -o FOLDER or --in-place.")
    if (reports or settings["bibliography"]) and not settings["link"]:
        raise click.UsageError("--report and --bibliography need --link.")
    inputs = [settings[name] for name in ("model", "notes_model", "bibliography")]
    for report in reports:
        if report == STANDARD or report.lower().endswith((".xml", ".tei")):
            raise click.UsageError("--report takes the name of a .html or .json file.")
        # The folder of results may not exist yet.
        if not (is_archive and output and Path(report).parent.resolve() == Path(output).resolve()):
            check_output(report, [*inputs, *files, output])
    if is_archive:
        _annotate_archive(files, output, in_place, jobs, reports, settings)
        return
    check_output(output, inputs)
    target = None if output == STANDARD else output
    annotation = refcrf.annotate(as_source(files[0]), target=target, **settings)
    write_result(annotation.data, output)
    if annotation.counts.total():
        log.info(_summary(annotation.counts))
    elif not (annotation.links and annotation.links.entries):
        _report_no_reference(UNNAMED if files[0] == STANDARD else files[0])
    if annotation.links:
        _report_links(annotation.links, reports)


def _annotate_archive(
    files: tuple[str, ...],
    output: str | None,
    in_place: bool,
    jobs: int | None,
    reports: tuple[str, ...],
    settings: dict[str, Any],
) -> None:
    counts, done, failed = Counter[str](), 0, 0
    links = refcrf.LinkReport() if settings["link"] else None
    with showing_progress() as progress:
        for outcome in refcrf.annotate_files(
            files, output, in_place=in_place, jobs=jobs, progress=progress, **settings
        ):
            done += 1
            counts += outcome.counts
            if links and outcome.links:
                links.add(outcome.links)
            if outcome.error:
                failed += 1
                log.error("%s", outcome.error)
            elif not outcome.counts.total() and not (outcome.links and outcome.links.entries):
                _report_no_reference(outcome.file)
    log.info("%d of %d files done, %d failed; %s", done - failed, done, failed, _summary(counts))
    if links:
        _report_links(links, reports)
    sys.exit(bool(failed))


def _report_links(links: "refcrf.LinkReport", reports: tuple[str, ...]) -> None:
    report = links.as_dict()
    for file in reports:
        is_json = file.lower().endswith(".json")
        text = json.dumps(report, indent=2, ensure_ascii=False) + "\n" if is_json else links.page()
        write_result(text, file)
    summary = f"{links.linked} citation{'s' * (links.linked != 1)} linked"
    if doubts := [f"{len(report[kind])} {name}" for kind, name in _DOUBTS.items() if report[kind]]:
        summary += f"; to check: {', '.join(doubts)}" + " (--report lists them)" * (not reports)
    log.info(summary if report["entries"] else f"{summary}; no bibliography found")


def _report_no_reference(file: str | Path) -> None:
    log.warning(located(file, None, "no reference (<bibl>) found"))


def _summary(counts: Counter[str]) -> str:
    summary = f"{counts['labelled']} reference{'s' * (counts['labelled'] != 1)} labelled"
    for place in ("lists", "notes"):
        if found := counts[f"found-in-{place}"]:
            summary += f"; {found} found in {place}"
    reasons = [f"{counts[kind]} {reason}" for kind, reason in _LEFT_ALONE.items() if counts[kind]]
    return f"{summary}; left alone: {', '.join(reasons)}" if reasons else summary
