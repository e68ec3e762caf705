"""Text or TEI in, records out."""

import logging
import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from refcrf.core.citation import Citation
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, read_source
from refcrf.core.progress import Progress, silent
from refcrf.core.reference import Reference
from refcrf.core.work import Work
from refcrf.documents.document import read_document
from refcrf.documents.files.inputs import Files, sources_of
from refcrf.documents.files.sources import (
    Input,
    References,
    as_xml,
    declared_as_utf8,
    format_of,
    is_word,
)
from refcrf.documents.selection import wrapped
from refcrf.documents.text import lines
from refcrf.documents.vocabularies import list_of_references
from refcrf.export.formats import written
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.labelling.names import with_name_parts
from refcrf.pipeline.options import TO, Options, Parsing, checked, files_named, with_defaults
from refcrf.pipeline.reading import document_and_references, where_else
from refcrf.pipeline.resolving.declarations import declaring
from refcrf.pipeline.stages import Pipeline, lookup_for
from refcrf.pipeline.summary import of_links
from refcrf.pipeline.unique import each_once, log_count, warn_of_doubts
from refcrf.pipeline.word.conversion import converted
from refcrf.tagging.model import Model
from refcrf.works.citations import citations_of, resolution_of
from refcrf.works.describing.continued import with_whole_entries
from refcrf.works.libraries.files import read_records
from refcrf.works.notes.sigla import Declarations

if TYPE_CHECKING:
    from refcrf.works.libraries.exporting import LibraryExport

log = logging.getLogger("refcrf")


def parse(
    references: References | Files,
    to: str = "tei",
    *,
    model: Model | StrPath | None = None,
    target: StrPath | None = None,
    progress: Progress = silent,
    **given: Unpack[Parsing],
) -> str:
    """Label references, and return them in one of FORMATS. The options are `refcrf parse`'s.

    `references` is text with one reference a line, a list of references, a file of text or TEI
    given as a `Path` or as bytes, a folder, or a list of such files and folders. Links in TEI to
    a `bibliography` are relative to `target`, the place where the result will be saved.
    """
    sources = sources_of(references)
    options = with_defaults(Parsing, given)
    _check(checked("format", TO, to), options, len(sources))
    deposit, lookup = _deposit_parameters(to, options), lookup_for(options)
    inputs: Iterable[Input | list[Work]] = (_read(one, options["layout"]) for one in sources)
    if to == "tei":
        (source,) = inputs = list(inputs)
        if isinstance(source, Input):
            options["complete"] &= not source.was_text  # it has no markup to go around
            return _as_tei(Pipeline(model, options), source, target, progress)
        to = "biblstruct"
    annotator = Annotator(model, **options | {"cert": to == "json"})
    paths = {os.path.realpath(source) for source in sources if isinstance(source, os.PathLike)}
    if to == "json":
        return _as_json(annotator, inputs, paths, len(sources))
    library = _library_export(annotator, options, to)
    declared = _declarations(annotator, sources, paths)
    records: list[Citation] = []
    kept: dict[int, Reference] = {}
    for source in inputs:
        start = len(records)
        if isinstance(source, Input):
            document, found = document_and_references(
                annotator, source, paths, of_manuscripts=bool(library)
            )
            found = with_name_parts(found, annotator.model)
            found = found if source.was_text else with_whole_entries(found)
            kept.update(enumerate(found if to == "jats" else (), start))
            more = citations_of(
                found, document, library.library if library else None, start, declared
            )
        else:
            ranked = enumerate(source, start)
            more = [Citation(work, is_entry=True, index=at, key=work.id) for at, work in ranked]
        records += library.substituted(more) if library else more
    if isinstance(source, Input) and not records:
        raise _nothing_found(annotator, source, len(sources))
    records = _chosen(records, library, options)
    if lookup:
        lookup.complete(records, progress)
    return written(records, to, keys=options["keys"], references=kept, parameters=deposit)


def _chosen(
    records: list[Citation], library: "LibraryExport | None", options: Options
) -> list[Citation]:
    if library and options["lacking"]:
        records = list(filter(library.lacks, records))
    elif library:
        log.info("%d of %d are in the library", len(library.matched), len(records))
    warn_of_doubts(records)
    if options["unique"] or options["lacking"]:
        return each_once(records, show_merged=options["show_merged"])
    log_count(records)
    return records


def _as_json(
    annotator: Annotator, inputs: Iterable[Input | list[Work]], paths: Container[str], files: int
) -> str:
    from refcrf.export.labels import json_array, json_items

    printed: list[str] = []
    for source in inputs:
        if not isinstance(source, Input):
            cause = "it holds records, which have no labels; use --to csl-json"
            raise RefcrfError(located(source[0].file, None, cause))
        printed += json_items(document_and_references(annotator, source, paths)[1])
    if isinstance(source, Input) and not printed:
        raise _nothing_found(annotator, source, files)
    return json_array(printed)


def _declarations(
    annotator: Annotator, sources: Sequence[object], paths: Container[str]
) -> Declarations:
    """The sigla that one file declares and another uses."""
    declared = Declarations()
    for file in declaring([Path(source) for source in sources if isinstance(source, os.PathLike)]):
        document, found = document_and_references(annotator, as_xml(file), paths)
        declared.add(resolution_of(with_name_parts(found, annotator.model), document).declared)
    annotator.known = [work for work, _ in declared.as_works()]
    return declared


def _check(to: str, options: Options, files: int) -> None:
    is_once = options["unique"] or options["lacking"]
    refused = ["unique", "lacking"] if to in ("tei", "json") else []
    refused += ["bibliography", "lookup"] if to == "json" else []
    if name := next(filter(options.get, refused), ""):
        raise RefcrfError(f"--{name} needs a format of records, such as --to biblstruct")
    if options["lacking"] and not options["bibliography"]:
        raise RefcrfError("--lacking needs --bibliography")
    if options["show_merged"] and not is_once:
        raise RefcrfError("--show-merged needs --unique")
    if files > 1 and to == "tei":
        raise RefcrfError(
            "several files need a format of records, such as --to biblstruct; "
            "to label each of them, use refcrf annotate"
        )


def _read(source: References, layout: str) -> Input | list[Work]:
    """BibTeX, RIS and CSL-JSON are records already, and need no labelling."""
    if isinstance(source, str | bytes | os.PathLike):
        encoded = source.encode(errors="replace") if isinstance(source, str) else source
        name, data = read_source(encoded)
        if format_of(name, data):
            return read_records(name, data)
        # A pipe can be read only once.
        if isinstance(source, os.PathLike):
            return as_xml(data, layout, name)
    return as_xml(source, layout)


def _library_export(annotator: Annotator, options: Options, to: str) -> "LibraryExport | None":
    if not (files := files_named({"bibliography": options["bibliography"]})):
        return None
    from refcrf.pipeline.resolving.libraries import Libraries  # slow to import
    from refcrf.works.libraries.exporting import LibraryExport

    return LibraryExport(Libraries(annotator, files).library, keeps_ids=to in ("jats", "crossref"))


def _deposit_parameters(to: str, options: Options) -> dict[str, str]:
    values = {"doi": options["doi"], "depositor": options["depositor"], "email": options["email"]}
    given = {name: value for name, value in values.items() if value is not None}
    if to != "crossref":
        if given:
            raise RefcrfError(f"--{next(iter(given))} is only for --to crossref")
        return {}
    if missing := [f"--{name}" for name in values if name not in given]:
        raise RefcrfError(f"--to crossref needs {' and '.join(missing)}")
    from refcrf.export.deposit import check_crossref

    check_crossref(given)
    return given


def _as_tei(pipeline: Pipeline, source: Input, target: StrPath | None, progress: Progress) -> str:
    annotator = pipeline.annotator
    annotator.most_completions = 0  # as for the other formats, the model reads a reference once
    data = converted(annotator, source.name, source.data, Counter()).data
    document = read_document(source.name, wrapped(data).data, abridged=True)
    if document.translation:
        data = list_of_references(annotator.find(document, Counter())[0])
    annotation = pipeline.annotate(source.name, data, target, progress)
    labelled = annotation.data
    if annotation.links:
        log.info(of_links(annotation.links, is_reported=True))
    if source.was_text or document.translation:
        if b"<bibl" not in labelled:
            raise _nothing_found(annotator, source, 1)
        return lines.as_document(labelled)
    text = labelled.decode(document.encoding)
    if not re.search(r"<([^\s<>:]+:)?bibl(Struct)?[\s/>]", text):
        raise _nothing_found(annotator, source, 1)
    return declared_as_utf8(text)


def _nothing_found(annotator: Annotator, last: Input, files: int) -> RefcrfError:
    is_searched = last.was_text or is_word(last.name, last.data)
    hint = "" if is_searched else where_else(annotator)
    if files > 1:
        return RefcrfError(f"no reference found in {files} files{hint}")
    return RefcrfError(located(last.name, None, f"no reference found{hint}"))
