"""Labels the references of one TEI document. The output is its bytes with tags inserted."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypedDict, Unpack

import numpy as np

from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath, read_source
from refcrf.core.spans import Spans, all_labels, among
from refcrf.documents.document import Document, read_document
from refcrf.documents.edits import Edits
from refcrf.documents.lists.warning import warn_of_unmarked_list
from refcrf.documents.markup import Markup, writing_of
from refcrf.documents.rewriting import added_elements, without_cdata
from refcrf.documents.rules import house_schema
from refcrf.documents.saxon import select_events
from refcrf.documents.selection import wrapped
from refcrf.documents.survey import Unit, units
from refcrf.tagging.model import Model, as_model, notes_model_for
from refcrf.tagging.passages import Passages, has_words, tokenise
from refcrf.tagging.prediction import are_references, field_spans, reference_spans

if TYPE_CHECKING:
    from refcrf.works.linking.report import LinkReport

_CHARACTERS_AT_ONCE = 250_000
_MOST_COMPLETIONS = 5


@dataclass(frozen=True)
class Annotation:
    data: bytes
    counts: Counter[str]
    """How many references were `labelled`, or left alone as `marked`, `empty`, `no-fields`,
    `in-header` or `not-selected`; and how many were `found-in-lists` or `found-in-notes`."""
    links: "LinkReport | None" = None


class Options(TypedDict, total=False):
    fast: bool
    lists: bool
    notes: bool
    notes_model: Model | StrPath | None
    cert: bool
    complete: bool
    header: bool
    select: str | None
    without: Collection[str]
    link: bool
    bibliography: StrPath | None


class Annotator:
    """Loads the models and checks the options once, for any number of documents."""

    def __init__(
        self,
        model: Model | StrPath | None = None,
        *,
        fast: bool = False,
        lists: bool = False,
        notes: bool = False,
        notes_model: Model | StrPath | None = None,
        cert: bool = False,
        complete: bool = False,
        header: bool = False,
        select: str | None = None,
        without: Collection[str] = (),
        link: bool = False,
        bibliography: StrPath | None = None,
    ) -> None:
        link = link or bibliography is not None
        notes = notes or link
        self.model = as_model(model, fast=fast)
        self.notes_model = (
            notes_model_for(self.model, notes_model, fast=fast) if notes or notes_model else None
        )
        self.lists, self.complete, self.header, self.select = lists, complete, header, select
        self.markup = Markup(frozenset([without] if isinstance(without, str) else without), cert)
        if any(m.tokenisation != "text" for m in (self.model, self.notes_model) if m):
            raise RefcrfError(
                "this model's tokens were cut at the markup, so it cannot read plain text; "
                "train it with the parameter tokenisation=text"
            )
        if self.model.scheme == "notes":
            raise RefcrfError("this model finds references in notes; give it as --notes-model")
        if self.notes_model and self.notes_model.scheme != "notes":
            raise RefcrfError("the model for notes must be trained with --xslt notes")
        self.markup.check()
        self.linker = None
        if link:
            from refcrf.pipeline.linking import Linker

            self.linker = Linker(self, bibliography)

    def annotate(
        self, name: str, data: bytes, *, for_export: bool = False, target: StrPath | None = None
    ) -> Annotation:
        """`for_export` gives up CDATA sections, which no tag may enter, for their text.
        `target` is where the result will lie, if not in the place of `name`."""
        selection, counts = wrapped(data), Counter[str]()
        data, links = self.labelled(name, selection.data, counts, for_export), None
        if self.linker:
            data, links = self.linker.link(name, data, counts, target)
        return Annotation(selection.unwrapped(data), +counts, links)

    def labelled(
        self, name: str, data: bytes, counts: Counter[str], for_export: bool = False
    ) -> bytes:
        read = partial(read_document, name, abridged=not self.select)
        document = read(data, notes=bool(self.notes_model))
        if for_export and (opened := without_cdata(document)) != data:
            document = read(opened)
        before = document
        if self.lists:
            document = read(self._wrap_entries(document, counts))
        else:
            warn_of_unmarked_list(document)
        if self.notes_model:
            document = read(self._wrap_references(document, self.notes_model, counts))
        found = set() if document is before else added_elements(before, document)
        return self.with_fields(document, counts, found)

    def with_fields(self, document: Document, counts: Counter[str], found: set[int]) -> bytes:
        data, labelled = document.data, self._label_fields(document, counts, found)
        # New markup is taken as given, which can change what the model makes of the rest.
        for _ in range(_MOST_COMPLETIONS if self.complete else 0):
            if labelled == data:
                break
            again = read_document(document.name, labelled, abridged=not self.select)
            data, labelled = labelled, self._label_fields(again, Counter())
        return labelled

    def fields(self, batch: Sequence[Unit], markup: Markup) -> tuple[Passages, Spans]:
        """What is to be written in these references."""
        passages = tokenise(batch)
        spans = field_spans(
            self.model,
            passages,
            probabilities=markup.with_cert,
            links_as_refs="idno" in markup.without,
        )
        labels = all_labels()
        written = markup.written(labels)
        # A surname is of use without its author, but a reprint's date alone would mislead.
        loose = among(spans.field, [label for label in labels if not writing_of(label).vital])
        spans = spans.only(among(spans.field, written) | (among(spans.label, written) & loose))
        wanted = np.array([unit.has_fields for unit in batch]) | are_references(spans, passages)
        return passages, spans.only(wanted[passages.unit_of(spans.start)])

    def edits(self, document: Document, *, with_cert: bool = True) -> Edits:
        """What no model chose is written without `cert`."""
        house = house_schema(document) if self.markup.without else None
        markup = self.markup._replace(with_cert=with_cert and self.markup.with_cert)
        return Edits(document, markup.within(house))

    def _chosen(
        self, document: Document, subject: str, counts: Counter[str], found: Container[int] = ()
    ) -> Iterator[Unit]:
        selected = select_events(document, self.select) if self.select else None
        for unit in units(document, subject):
            if selected is not None and unit.first_event not in selected:
                counts["not-selected"] += 1
            elif unit.in_header and not self.header:
                counts["in-header"] += 1
            elif unit.has_fields and not self.complete and unit.first_event not in found:
                counts["marked"] += 1
            elif not has_words(unit):
                counts["empty"] += 1
            else:
                yield unit

    def _label_fields(
        self, document: Document, counts: Counter[str], found: Collection[int] = ()
    ) -> bytes:
        """A reference just `found` is labelled around any name or date marked in it."""
        edits = self.edits(document)
        subject = "marked" if self.complete or found else "references"
        for batch in batches(self._chosen(document, subject, counts, found)):
            passages, spans = self.fields(batch, edits.markup)
            marked = np.array([unit.has_fields for unit in batch])
            labelled = edits.add(batch, passages, spans) > 0
            counts["labelled"] += int(labelled.sum())
            counts["marked"] += int((~labelled & marked).sum())
            counts["no-fields"] += int((~labelled & ~marked).sum())
        return edits.applied()

    def _wrap_entries(self, document: Document, counts: Counter[str]) -> bytes:
        from refcrf.documents.lists.blocks import unmarked_entries

        edits = self.edits(document, with_cert=False)
        selected = select_events(document, self.select) if self.select else None
        for unit, spans in unmarked_entries(document):
            if selected is None or unit.first_event in selected:
                edits.add_to(unit, spans)
                counts["found-in-lists"] += len(spans)
        return edits.applied()

    def _wrap_references(self, document: Document, model: Model, counts: Counter[str]) -> bytes:
        edits = self.edits(document)
        for batch in batches(self._chosen(document, "notes", Counter())):
            passages = tokenise(batch)
            spans = reference_spans(model, passages, probabilities=self.markup.with_cert)
            taken = passages.starts[passages.given.get("bibl", [])]
            free = taken.searchsorted(spans.start) == taken.searchsorted(spans.end)
            counts["found-in-notes"] += int(edits.add(batch, passages, spans.only(free)).sum())
        return edits.applied()


def annotate(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    target: StrPath | None = None,
    **options: Unpack[Options],
) -> Annotation:
    """Label the references of a TEI file, or of its bytes. The options are `refcrf annotate`'s.

    Links to a `bibliography` are relative to `target`, the place where the result will be saved.
    """
    return Annotator(model, **options).annotate(*read_source(source), target=target)


def batches(chosen: Iterable[Unit]) -> Iterator[list[Unit]]:
    batch: list[Unit] = []
    characters = last_event = 0
    for unit in chosen:
        if characters > _CHARACTERS_AT_ONCE and unit.first_event > last_event:
            yield batch
            batch, characters = [], 0
        batch.append(unit)
        characters += len(unit.text)
        last_event = max(last_event, unit.last_event)
    if batch:
        yield batch
