"""Finds and labels the references of one document. The output is its bytes with tags inserted."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.core.errors import RefcrfError
from refcrf.core.files import StrPath
from refcrf.core.labels import NAME_FIELDS
from refcrf.core.spans import Span, Spans, all_labels, among
from refcrf.documents.document import Document, read_document
from refcrf.documents.lists.warning import warn_of_unmarked_list
from refcrf.documents.markup import Markup, writing_of
from refcrf.documents.rules import house_schema
from refcrf.documents.saxon import select_events
from refcrf.documents.survey import Unit, units
from refcrf.documents.vocabularies import check_vocabulary
from refcrf.documents.writing.edits import Edits, Piece, with_pieces
from refcrf.documents.writing.rewriting import added_with_markup, without_cdata
from refcrf.documents.writing.spelling import check_structure
from refcrf.pipeline.labelling.completing import add_around_marked, without_leftovers
from refcrf.pipeline.labelling.numerals import with_opening_numerals
from refcrf.pipeline.options import Options, with_defaults
from refcrf.pipeline.workers import mapped
from refcrf.tagging.model import Model, as_model, notes_model_for
from refcrf.tagging.passages import Passages, has_words, tokenise
from refcrf.tagging.prediction import are_references, field_spans, reference_spans

if TYPE_CHECKING:
    from refcrf.core.work import Work  # slow to import

_CHARACTERS_AT_ONCE = 600_000
"""Larger batches are a little faster, but take more memory."""
_CHARACTERS_AS_OBJECTS = 250_000
"""For a stage that also keeps an object for each field."""
_WORTH_A_WORKER = 125_000
_MOST_COMPLETIONS = 5


class Annotator:
    """The stages that call a model: finding references, and tagging their fields."""

    def __init__(
        self, model: Model | StrPath | None = None, *, jobs: int = 1, **given: Unpack[Options]
    ) -> None:
        options = self.options = with_defaults(Options, {"complete": False, **given})
        self.model, self.notes_model = as_model(model, fast=options["fast"]), None
        if options["notes"] or options["notes_model"] or options["link"]:
            self.notes_model = notes_model_for(
                self.model, options["notes_model"], fast=options["fast"]
            )
        self.jobs = jobs
        self.markup = Markup(
            frozenset(options["without"]),
            options["cert"],
            with_structure=options["element_citation"],
        )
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
        self.most_completions = _MOST_COMPLETIONS
        """How often new markup is completed again, so that a second run would change nothing."""
        self.known: Sequence[Work] = ()
        """The works of other files, whose short forms the notes may have."""

    def labelled(
        self, name: str, data: bytes, counts: Counter[str], for_export: bool = False
    ) -> bytes:
        document, found = self.find(self.read(name, data, for_export), counts)
        return self.with_fields(document, counts, found)

    def read(self, name: str, data: bytes, for_export: bool = False) -> Document:
        """`for_export` gives up CDATA sections, which no tag may enter, for their text."""
        document = read_document(
            name, data, abridged=not self.options["select"], notes=bool(self.notes_model)
        )
        check_vocabulary(document)
        check_structure(document, self.markup)
        return self._again(document, without_cdata(document)) if for_export else document

    def find(self, document: Document, counts: Counter[str]) -> tuple[Document, set[int]]:
        """Wraps the references of lists and notes. Gives the new ones that hold markup."""
        before = document
        if self.options["lists"]:
            document = self._again(document, self.wrap_entries(document, counts))
        else:
            warn_of_unmarked_list(document)
        if self.notes_model:
            document = self._again(document, self.wrap_references(document, counts))
        return document, set() if document is before else added_with_markup(before, document)

    def _again(self, document: Document, data: bytes) -> Document:
        if data == document.data:
            return document
        return read_document(document.name, data, abridged=not self.options["select"])

    def with_fields(self, document: Document, counts: Counter[str], found: set[int]) -> bytes:
        data, labelled = document.data, self._label_fields(document, counts, found)
        # New markup is taken as given, which can change what the model makes of the rest.
        for _ in range(self.most_completions if self._completes(document) else 0):
            if labelled == data:
                break
            again = read_document(document.name, labelled, abridged=not self.options["select"])
            data, labelled = labelled, self._label_fields(again, Counter())
        return labelled

    def _completes(self, document: Document) -> bool:
        """Outside TEI a reference often comes with its links or its source marked, and no more."""
        return self.options["complete"] or bool(document.translation)

    def fields(
        self, batch: Sequence[Unit], markup: Markup, marked: Sequence[Sequence[Span]] = ()
    ) -> tuple[Passages, Spans]:
        """The new fields of these references. Old ones are given by their runs, or as `marked`."""
        passages = tokenise(batch)
        if any(marked):
            passages = replace(passages, given=_tokens_of(marked, passages))
        spans = field_spans(
            self.model,
            passages,
            probabilities=markup.with_cert,
            links_as_refs="idno" in markup.without,
        )
        if passages.given:
            spans = without_leftovers(spans, passages)
        if self.model.scheme == "fields":
            spans = with_opening_numerals(spans, passages)
        labels = all_labels()
        written = markup.written(labels)
        # A surname is of use without its author, but a reprint's date alone would mislead.
        loose = among(spans.field, [label for label in labels if not writing_of(label).vital])
        spans = spans.only(among(spans.field, written) | (among(spans.label, written) & loose))
        wanted = np.array([unit.has_fields for unit in batch]) | are_references(spans, passages)
        return passages, spans.only(wanted[passages.unit_of(spans.start)])

    def edits(self, document: Document, *, with_cert: bool = True) -> Edits:
        """What no model chose is written without `cert`."""
        markup = self.markup._replace(with_cert=with_cert and self.markup.with_cert)
        return Edits(document, markup.within(house_schema(document)))

    def selected(self, document: Document) -> set[int] | None:
        """The start events in or under what --select gives. None stands for all."""
        return select_events(document, self.options["select"]) if self.options["select"] else None

    def _chosen(
        self, document: Document, subject: str, counts: Counter[str], found: Container[int] = ()
    ) -> Iterator[Unit]:
        selected = self.selected(document)
        for unit in units(document, subject):
            if selected is not None and unit.first_event not in selected:
                counts["not-selected"] += 1
            elif unit.in_header and not self.options["header"]:
                counts["in-header"] += 1
            elif document.fact(unit.first_event, "printed"):
                continue  # it is counted with the element that has its fields
            elif (
                unit.has_fields and not (self._completes(document) or unit.first_event in found)
            ) or (unit.is_settled and subject != "notes"):
                counts["marked"] += 1
            elif not has_words(unit):
                counts["empty"] += 1
            else:
                yield unit

    def _label_fields(
        self, document: Document, counts: Counter[str], found: Collection[int] = ()
    ) -> bytes:
        """A reference just `found` is labelled around any name or date marked in it."""
        markup = self.edits(document).markup
        subject = "marked" if self.options["complete"] or found else "references"
        # A stylesheet spells the fields of another vocabulary, and Saxon cannot run in a worker.
        subject, jobs = ("fields", 1) if document.translation else (subject, self.jobs)

        def label(batch: list[Unit]) -> tuple[Piece, Ints]:
            edits = Edits(document, markup, start=document.events[batch[0].first_event][1])
            if document.translation:
                written = add_around_marked(self, edits, batch)
            else:
                written = edits.add(batch, *self.fields(batch, markup))
            return edits.piece(), written

        chosen, pieces = _even_batches(list(self._chosen(document, subject, counts, found))), []
        for batch, (piece, written) in zip(chosen, mapped(label, chosen, jobs), strict=True):
            pieces.append(piece)
            marked, labelled = np.array([unit.has_fields for unit in batch]), written > 0
            counts["labelled"] += int(labelled.sum())
            counts["marked"] += int((~labelled & marked).sum())
            counts["no-fields"] += int((~labelled & ~marked).sum())
        return with_pieces(document, pieces)

    def wrap_entries(self, document: Document, counts: Counter[str]) -> bytes:
        from refcrf.documents.lists.blocks import unmarked_entries

        edits = self.edits(document, with_cert=False)
        selected = self.selected(document)
        for unit, spans in unmarked_entries(document):
            if selected is None or unit.first_event in selected:
                edits.add_to(unit, spans)
                counts["found-in-lists"] += len(spans)
        return edits.applied()

    def wrap_references(self, document: Document, counts: Counter[str]) -> bytes:
        if not (model := self.notes_model):
            return document.data
        from refcrf.pipeline.labelling.notes import mended, mender_for  # slow to import

        edits = self.edits(document)
        notes = list(self._chosen(document, "notes", Counter()))
        mender = mender_for(document, notes, self.known)
        for batch in batches(notes):
            passages = tokenise(batch)
            spans = reference_spans(model, passages, probabilities=self.markup.with_cert)
            spans = mended(mender, batch, passages, spans)
            counts["found-in-notes"] += int(edits.add(batch, passages, spans).sum())
        return edits.applied()


def _tokens_of(marked: Sequence[Sequence[Span]], passages: Passages) -> dict[str, Ints]:
    middles, tokens = (passages.starts + passages.ends) // 2, defaultdict[str, list[int]](list)
    for fields, offset in zip(marked, passages.offsets.tolist(), strict=False):
        for field in fields:
            is_edition = field.parts and field.label not in NAME_FIELDS
            for span in field.parts if is_edition else [field]:
                first, after = middles.searchsorted([offset + span.start, offset + span.end])
                tokens["identifier" if span.label == "ref" else span.label] += range(first, after)
    return {label: np.array(found, int) for label, found in tokens.items()}


def _even_batches(chosen: Sequence[Unit]) -> list[list[Unit]]:
    """An even number of one size, so that cores end together. They never depend on --jobs."""
    total = sum(len(unit.text) for unit in chosen)
    count = 2 * (total // (2 * _CHARACTERS_AT_ONCE) + 1)
    return list(batches(chosen, max(total // count, _WORTH_A_WORKER)))


def batches(chosen: Iterable[Unit], size: int = _CHARACTERS_AS_OBJECTS) -> Iterator[list[Unit]]:
    batch: list[Unit] = []
    characters = last_event = 0
    for unit in chosen:
        if characters > size and unit.first_event > last_event:
            yield batch
            batch, characters = [], 0
        batch.append(unit)
        characters += len(unit.text)
        last_event = max(last_event, unit.last_event)
    if batch:
        yield batch
