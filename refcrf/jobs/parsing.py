"""Text or TEI in, records out."""

import logging
import re
from collections.abc import Iterable, Sequence

from refcrf.errors import RefcrfError, located
from refcrf.files import StrPath
from refcrf.formats import lines
from refcrf.formats.sources import Input, References, as_xml, declared_as_utf8
from refcrf.jobs.annotation import Annotator
from refcrf.jobs.reading import read_references
from refcrf.records import Record, records_of
from refcrf.records.existing import with_structures
from refcrf.reference.reference import Reference
from refcrf.tagging.model import Model
from refcrf.tei.document import read_document
from refcrf.tei.selection import wrapped

log = logging.getLogger("refcrf")

FORMATS = ("tei", "json", "biblstruct", "csl-json", "bibtex", "ris")
KEYS = ("author-year", "id")


def parse(
    references: References,
    to: str = "tei",
    *,
    model: Model | StrPath | None = None,
    fast: bool = False,
    notes: bool = False,
    notes_model: Model | StrPath | None = None,
    complete: bool = False,
    lists: bool = False,
    layout: str = "auto",
    unique: bool = False,
    keys: str = "author-year",
) -> str:
    """Label references, and return them as tei, json, biblstruct, csl-json, bibtex or ris.

    `references` is text with one reference a line, a list of references, or a file of text or TEI
    given as a `Path` or as bytes.
    """
    for name, value, choices in (("format", to, FORMATS), ("keys", keys, KEYS)):
        if value not in choices:
            raise RefcrfError(f"the {name} must be one of {', '.join(choices)}, not {value}")
    if unique and to in ("tei", "json"):
        raise RefcrfError("--unique needs a format of records, such as --to biblstruct")
    annotator = Annotator(
        model,
        fast=fast,
        notes=notes,
        notes_model=notes_model,
        complete=complete,
        lists=lists,
        cert=to == "json",
    )
    source = as_xml(references, layout)
    if to == "tei":
        return _as_tei(annotator, source)
    found = references_in(annotator, source)
    if to == "json":
        return _as_json([r.as_dict() for r in found if any(map(str.isalnum, r.text))])
    records = records_of(found)
    if not records:
        raise _nothing_found(annotator, source)
    return written(_reported(records, unique), to, annotator.model, keys)


def _as_tei(annotator: Annotator, source: Input) -> str:
    labelled = annotator.annotate(source.name, source.data).data
    if source.was_text and b"<bibl" in labelled:
        return lines.as_document(labelled)
    document = read_document(source.name, wrapped(source.data).data, abridged=True)
    text = labelled.decode(document.encoding)
    if not re.search(r"<([^\s<>:]+:)?bibl(Struct)?[\s/>]", text):
        raise _nothing_found(annotator, source)
    return declared_as_utf8(text)


def _nothing_found(annotator: Annotator, source: Input) -> RefcrfError:
    hints = (
        (annotator.notes_model, "; for footnotes, use --notes"),
        (annotator.lists, "; for a bibliography in paragraphs, use --lists"),
    )
    hint = "".join(text for is_on, text in hints if not (is_on or source.was_text))
    return RefcrfError(located(source.name, None, f"no reference found{hint}"))


def references_in(annotator: Annotator, source: Input) -> Iterable[Reference]:
    """Its bibl elements, labelled where they are plain, and its biblStruct elements."""
    data = source.data
    # The labels of a model trained by v1 or v2 are elements, which mean something only as markup.
    if annotator.model.scheme != "fields":
        data = annotator.annotate(source.name, data, for_export=True).data
    return with_structures(*read_references(annotator, source.name, data))


def _reported(records: list[Record], unique: bool) -> list[Record]:
    for record in records:
        if record.is_unresolved:
            cause = f"short form not resolved: {record.text}"
            log.warning(located(record.file, record.line, cause))
    if unique:
        records = [record for record in records if record.full == record.index]
    repeats = sum(record.full not in (None, record.index) for record in records)
    hint = f"; {repeats} repeat an earlier work (--unique leaves them out)" if repeats else ""
    log.info("%d record%s%s", len(records), "s" * (len(records) != 1), hint)
    return records


def written(records: Sequence[Record], to: str, model: Model, keys: str = KEYS[0]) -> str:
    """The records as biblstruct, csl-json, bibtex or ris. `model` divides unmarked names."""
    from refcrf.formats import biblstruct, bibtex, csl, names, ris

    if to == "biblstruct":
        return biblstruct.bibl_structs(records)
    names.split_names(records, model)
    items = csl.csl_items(records, ids_as_keys=keys == "id")
    return (
        bibtex.bibtex(items)
        if to == "bibtex"
        else ris.ris(items)
        if to == "ris"
        else _as_json(items)
    )


def _as_json(items: list[dict[str, object]]) -> str:
    import orjson  # json indents in pure Python, which would take longer than labelling

    return orjson.dumps(items, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()
