"""Text or TEI in, records out."""

import logging
import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Unpack

from refcrf.core.citation import Citation, Form
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath
from refcrf.core.reference import Reference
from refcrf.documents.document import Document, read_document
from refcrf.documents.inputs import Files, sources_of
from refcrf.documents.selection import wrapped
from refcrf.documents.sources import Input, References, as_xml, declared_as_utf8, is_word
from refcrf.documents.text import lines
from refcrf.documents.unread import warn_of_inclusions
from refcrf.documents.vocabularies import list_of_references
from refcrf.export.formats import written
from refcrf.pipeline.annotation import Annotator
from refcrf.pipeline.declarations import declaring
from refcrf.pipeline.manuscript import converted
from refcrf.pipeline.names import with_name_parts
from refcrf.pipeline.options import TO, Options, Parsing, checked, with_defaults
from refcrf.pipeline.reading import read_references
from refcrf.tagging.model import Model
from refcrf.works.citations import citations_of, resolution_of
from refcrf.works.describing.structures import with_structures
from refcrf.works.describing.values import contradicted_year
from refcrf.works.notes.sigla import Declarations

log = logging.getLogger("refcrf")


def parse(
    references: References | Files,
    to: str = "tei",
    *,
    model: Model | StrPath | None = None,
    **given: Unpack[Parsing],
) -> str:
    """Label references, and return them in one of FORMATS. The options are `refcrf parse`'s.

    `references` is text with one reference a line, a list of references, a file of text or TEI
    given as a `Path` or as bytes, a folder, or a list of such files and folders.
    """
    sources = sources_of(references)
    options = with_defaults(Parsing, given)
    layout, unique, keys = options["layout"], options["unique"], options["keys"]
    _check(checked("format", TO, to), unique, len(sources))
    deposit = _deposit_parameters(to, options)
    annotator = Annotator(model, **options | {"cert": to == "json"})
    if to == "tei":
        return _as_tei(annotator, as_xml(sources[0], layout))
    records: list[Citation] = []
    printed: list[str] = []
    kept: dict[int, Reference] = {}
    paths = {os.path.realpath(source) for source in sources if isinstance(source, os.PathLike)}
    declared = _declarations(annotator, sources, paths) if to != "json" else None
    for source in (as_xml(each, layout) for each in sources):
        document, found = document_and_references(annotator, source, paths)
        if to == "json":
            printed += (_json(one.as_dict()) for one in found if any(map(str.isalnum, one.text)))
            continue
        found = with_name_parts(found, annotator.model)
        kept.update(enumerate(found if to == "jats" else (), len(records)))
        records += citations_of(found, document, start=len(records), elsewhere=declared)
    if not (records or printed):
        raise _nothing_found(annotator, source, len(sources))
    if to == "json":
        return _json_array(printed)
    records = _reported(records, unique)
    return written(records, to, keys=keys, references=kept, parameters=deposit)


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


def _check(to: str, unique: bool, files: int) -> None:
    if unique and to in ("tei", "json"):
        raise RefcrfError("--unique needs a format of records, such as --to biblstruct")
    if files > 1 and to == "tei":
        raise RefcrfError(
            "several files need a format of records, such as --to biblstruct; "
            "to label each of them, use refcrf annotate"
        )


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


def _as_tei(annotator: Annotator, source: Input) -> str:
    data = converted(annotator, source.name, source.data, Counter())
    document = read_document(source.name, wrapped(data).data, abridged=True)
    if document.translation:
        data = list_of_references(annotator.find(document, Counter())[0])
    selection = wrapped(data)
    labelled = selection.unwrapped(annotator.labelled(source.name, selection.data, Counter()))
    if source.was_text or document.translation:
        if b"<bibl" not in labelled:
            raise _nothing_found(annotator, source, 1)
        return lines.as_document(labelled)
    text = labelled.decode(document.encoding)
    if not re.search(r"<([^\s<>:]+:)?bibl(Struct)?[\s/>]", text):
        raise _nothing_found(annotator, source, 1)
    return declared_as_utf8(text)


def _nothing_found(annotator: Annotator, last: Input, files: int) -> RefcrfError:
    hints = (
        (annotator.notes_model, "; for footnotes, use --notes"),
        (annotator.options["lists"], "; for a bibliography in paragraphs, use --lists"),
    )
    is_searched = last.was_text or is_word(last.name, last.data)
    hint = "".join(text for is_on, text in hints if not (is_on or is_searched))
    if files > 1:
        return RefcrfError(f"no reference found in {files} files{hint}")
    return RefcrfError(located(last.name, None, f"no reference found{hint}"))


def references_in(annotator: Annotator, source: Input) -> Iterable[Reference]:
    """Its bibl elements, labelled where they are plain, and its biblStruct elements."""
    return document_and_references(annotator, source)[1]


def document_and_references(
    annotator: Annotator, source: Input, inputs: Container[str] = ()
) -> tuple[Document, Iterable[Reference]]:
    data = converted(annotator, source.name, source.data, Counter())
    # The labels of a model trained by v1 or v2 are elements, which mean something only as markup.
    if annotator.model.scheme != "fields":
        data = annotator.labelled(source.name, wrapped(data).data, Counter(), for_export=True)
    document, references = read_references(annotator, source.name, data)
    warn_of_inclusions(document, inputs)
    return document, with_structures(document, references)


def _reported(records: list[Citation], unique: bool) -> list[Citation]:
    for record in records:
        if record.is_unresolved:
            cause = f"short form not resolved: {record.wording}"
            log.warning(located(record.file, record.line, cause))
        if year := contradicted_year(record.said.date):
            cause = f"the date's text says {year}, but its @when {record.said.year}, which is used"
            log.warning(located(record.file, record.line, cause))
    count = len(records)
    if unique:
        from refcrf.works.merging import unique_works

        scraps = [record for record in records if record.form == Form.SCRAP]
        for scrap in scraps:
            log.info(located(scrap.file, scrap.line, f"names no work: {scrap.text}"))
        held = {
            "unresolved": sum(record.is_unresolved for record in records),
            "naming no work": len(scraps),
        }
        records = unique_works(records)
        hint = f", from {count} reference{'s' * (count != 1)}"
        if reasons := ", ".join(f"{number} {why}" for why, number in held.items() if number):
            hint += f"; held back: {reasons}"
    else:
        repeats = sum(record.decision.work is not None for record in records)
        verb = "repeats" if repeats == 1 else "repeat"
        hint = f"; {repeats} {verb} an earlier work (--unique drops repeats)" if repeats else ""
    log.info("%d record%s%s", len(records), "s" * (len(records) != 1), hint)
    return records


def _json(item: dict[str, object]) -> str:
    import orjson  # json indents in pure Python, which would take as long as labelling

    return orjson.dumps(item, option=orjson.OPT_INDENT_2).decode().replace("\n", "\n  ")


def _json_array(items: list[str]) -> str:
    return "[\n  " + ",\n  ".join(items) + "\n]\n" if items else "[]\n"
