"""refcrf annotate."""

import os
import sys
from collections import Counter
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_files,
    exit_if_incomplete,
    log,
    showing_progress,
    write_json,
    write_result,
)
from refcrf.core.files import UNNAMED, is_docx
from refcrf.core.progress import silent
from refcrf.documents.files.plan import QUERIES, TEXT, XML, Output, check_place, check_plan
from refcrf.pipeline import summary
from refcrf.pipeline.options import Annotating, files_named, with_defaults


@click.command()
@options.files
@click.option("-o", "--output", metavar="OUT", help="The file to write; for several, the folder.")
@click.option("--in-place", is_flag=True, help="Replace each file.")
@options.overwrite
@options.of(Annotating)
@click.option(
    "--report",
    "reports",
    metavar="FILE",
    multiple=True,
    help="Write the check of the links: as a page, as FILE.json, or as comments in FILE.docx, "
    "a copy of the Word manuscript. May be repeated.",
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Cores to use. [default: all]"
)
@options.quiet
def annotate(
    files: tuple[str, ...],
    output: str | None,
    in_place: bool,
    overwrite: bool,
    jobs: int | None,
    reports: tuple[str, ...],
    **settings: Any,
) -> None:
    """Label the references of TEI files. Only tags are inserted. A Word file becomes TEI.

    FILE is a file, a folder (its *.xml, *.tei and *.docx files, at any depth), or - for
    standard input, which may be a few <bibl> elements with no root.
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
    if reports and not _has_report(settings):
        raise click.UsageError("--report needs --link, --bibliography or --lookup.")
    if any(file == STANDARD or file.lower().endswith((".xml", ".tei")) for file in reports):
        raise click.UsageError("--report takes the name of a .html, .json or .docx file.")
    if any(map(is_docx, reports)) and (several or not is_docx(files[0])):
        raise click.UsageError("--report NAME.docx needs one Word manuscript, named as a .docx.")
    if output and is_docx(output):
        raise click.UsageError("-o takes the name of an XML file; for comments, use --report.")
    if is_archive:
        _annotate_archive(files, output, overwrite, jobs, reports, settings)
    else:
        _annotate_file(files[0], output, overwrite, jobs, reports, settings)
    exit_if_incomplete()


def _has_report(settings: dict[str, Any]) -> bool:
    return any(settings[name] for name in ("link", "bibliography", "lookup"))


def _annotate_file(
    file: str,
    output: str | None,
    overwrite: bool,
    jobs: int | None,
    reports: tuple[str, ...],
    settings: dict[str, Any],
) -> None:
    from refcrf.pipeline.workers import cores

    target = None if output == STANDARD else output

    @cache
    def result() -> "refcrf.Annotation":
        source = as_source(file)
        with showing_progress() if settings["lookup"] else nullcontext(silent) as progress:
            return refcrf.annotate(
                source, target=target, jobs=jobs or cores(), progress=progress, **settings
            )

    outputs = [Output(target or "", XML, lambda: result().data), *map(_planned, reports)]
    check_files([file, *files_named(settings)], outputs, overwrite)
    annotation = result()
    write_result(annotation.data, output)
    name = UNNAMED if file == STANDARD else file
    summary.log_summary(name, annotation.counts, annotation.links, is_reported=bool(reports))
    if annotation.links:
        _write_reports(annotation.links, reports, file)


def _annotate_archive(
    files: tuple[str, ...],
    output: str | None,
    overwrite: bool,
    jobs: int | None,
    reports: tuple[str, ...],
    settings: dict[str, Any],
) -> None:
    from refcrf.pipeline.archive import Archive

    model = settings.pop("model")
    archive = Archive(files, output, model, with_defaults(Annotating, settings), jobs)
    for report in reports:
        # The folder of results may not exist yet.
        if not (output and Path(report).parent.resolve() == Path(output).resolve()):
            check_place(report)
    check_plan(archive.inputs, [*archive.outputs(), *map(_planned, reports)], overwrite=overwrite)
    counts, done, failed = Counter[str](), 0, 0
    links = refcrf.LinkReport() if _has_report(settings) else None
    with showing_progress() as progress:
        for outcome in archive.annotate(progress):
            done += 1
            counts += outcome.counts
            if links and outcome.links:
                links.add(outcome.links)
            if outcome.error:
                failed += 1
                log.error("%s", outcome.error)
            else:
                summary.warn_if_empty(outcome.file, outcome.counts, outcome.links)
    said = summary.of_counts(counts)
    log.info("%d of %d files done, %d failed; %s", done - failed, done, failed, said)
    if links:
        log.info(summary.of_links(links, is_reported=bool(reports)))
        _write_reports(links, reports, files[0])
    if failed:
        sys.exit(1)


def _planned(report: str) -> Output:
    return Output(report, QUERIES if is_docx(report) else TEXT)


def _write_reports(links: "refcrf.LinkReport", reports: tuple[str, ...], source: str) -> None:
    for file in reports:
        if is_docx(file):
            write_result(refcrf.queries(Path(source), links), file)
        elif file.lower().endswith(".json"):
            write_json(links.as_dict(), file)
        else:
            write_result(links.page(), file)
