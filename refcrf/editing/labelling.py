"""A model's part in an open file: it labels what is plain, and replaces only a model's labels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from refcrf.documents.decisions import DRAFT, marks_in
from refcrf.documents.document import Document, read_document
from refcrf.documents.writing.rewriting import added_with_markup, companions, without_tags
from refcrf.editing.blocks import (
    CONFIRMED,
    CORRECTED,
    MODEL,
    Bibl,
    Block,
    Handwork,
    field_elements,
    framed,
    joined,
    model_elements,
    read_from,
    with_data,
)
from refcrf.editing.merging import Tagged
from refcrf.pipeline.labelling.annotator import Annotator

Numbered = dict[int, Block]

_DRAFT_STATUS = re.compile(r"""\sstatus\s*=\s*["']draft""")
_MODEL_CERT = re.compile(r"""(cert[-:=]["']?)[01]\.\d{3}""")


def needs_whole_file(blocks: Sequence[Block], annotator: Annotator) -> bool:
    """Which words of a note are a short form depends on the other notes and on the lists."""
    return bool(annotator.notes_model) and any(block.calls for block in blocks)


def has_notes_to_link(document: Document, annotator: Annotator) -> bool:
    """In JATS, a note that cites the list gets a link rather than a reference."""
    if not document.translation or annotator.options["notes"]:
        return False
    return any(document.fact(event, "listed") for event in range(len(document.events)))


def labelled(blocks: Sequence[Block], numbers: Sequence[int], annotator: Annotator) -> Numbered:
    """Some blocks of a file as it is on the disk, read, and with labels where they had none."""
    known = dict(_with_handwork([blocks[n] for n in numbers if "cert" in blocks[n].source]))
    chosen = {n: known.get(blocks[n]) or _without_certs(blocks[n]) for n in numbers}
    return _labelled(blocks, chosen, annotator)


def relabelled(blocks: Sequence[Block], numbers: Sequence[int], annotator: Annotator) -> Numbered:
    if not (chosen := [blocks[number] for number in numbers]):
        return {}
    document = read_document(chosen[0].frame.name, framed(chosen))
    stale = [event for block in read_from(document, chosen) for event in _stale(document, block)]
    bare = read_from(read_document(document.name, without_tags(document, stale)), chosen)
    return _labelled(blocks, dict(zip(numbers, bare, strict=True)), annotator)


def retouched(
    blocks: Sequence[Block], numbers: Sequence[int], annotators: Iterable[Annotator]
) -> list[int]:
    """Those with saved labels that none of these models gives, so that a person may have."""
    left = [number for number in numbers if blocks[number].handwork.may_be_retouched]
    for annotator in annotators:
        again = relabelled(blocks, left, annotator)
        left = [number for number in left if not has_same_labels(blocks[number], again[number])]
    return left


def has_same_labels(first: Block, second: Block) -> bool:
    one, other = (_MODEL_CERT.sub(r"\1", block.source) for block in (first, second))
    return one == other or Tagged(one).is_same(Tagged(other))


def _labelled(blocks: Sequence[Block], chosen: Numbered, annotator: Annotator) -> Numbered:
    if not chosen:
        return {}
    name, some = blocks[0].frame.name, list(chosen.values())
    document, found = read_document(name, framed(some)), set[int]()
    if needs_whole_file(blocks, annotator):
        whole = [chosen.get(number, block) for number, block in enumerate(blocks)]
        changed = _with_references(whole, annotator)
        before = document
        document = read_document(name, framed([changed.get(n, b) for n, b in chosen.items()]))
        found = added_with_markup(before, document)
    data = annotator.with_fields(document, Counter(), found)
    if data != document.data:
        document = read_document(name, data)
    return dict(zip(chosen, read_from(document, some), strict=True))


def _with_references(blocks: Sequence[Block], annotator: Annotator) -> Numbered:
    """The notes in which references are found."""
    before = read_document(blocks[0].frame.name, joined(blocks))
    if has_notes_to_link(before, annotator):
        return {}
    after = read_document(before.name, annotator.wrap_references(before, Counter()))
    return with_data(blocks, before, after)


def _without_certs(block: Block) -> Block:
    has_status = bool(_DRAFT_STATUS.search(block.source))
    is_unsigned = block.frame.notation.markup.house is not None  # some of its labels take no cert
    return replace(block, handwork=Handwork(frozenset(), has_status, is_unsigned))


def _with_handwork(blocks: list[Block]) -> Iterator[tuple[Block, Block]]:
    if not blocks:
        return
    document = read_document(blocks[0].frame.name, framed(blocks))
    for block, read in zip(blocks, read_from(document, blocks), strict=True):
        certs = {cert for entry in read.entries for cert in _editors_certs(document, read, entry)}
        has_status = any(
            entry.attributes.get("status") == CORRECTED and entry.status != CORRECTED
            for entry in read.entries
        )
        yield block, replace(block, handwork=Handwork(frozenset(certs), has_status, True))


def _editors_certs(document: Document, block: Block, entry: Bibl) -> list[str]:
    """A model signs all that it writes. A few such numbers among unsigned fields are a person's."""
    signed = model_elements(document, block, entry)
    unsigned = [e for e in field_elements(entry) if "cert" not in document.attributes.get(e, {})]
    is_corrected = entry.status == CORRECTED or DRAFT in marks_in(entry.attributes)
    is_few = len(signed) <= len(unsigned) and not block.frame.notation.markup.house
    if entry.status == CONFIRMED or (is_few and not is_corrected):
        return [document.attributes[event]["cert"] for event in signed]
    return []


def _stale(document: Document, block: Block) -> Iterator[int]:
    """The tags of a model that no person's decision rests on."""
    settled = {entry.note for entry in block.entries if entry.status != MODEL}
    settled |= {entry.note for entry in block.entries if set(entry.attributes) - {"cert"}}
    settled |= {at for at, note in enumerate(block.notes) if note.is_confirmed} | {None}
    without = block.frame.notation.markup.without
    for entry in block.entries:
        if entry.status != MODEL:
            continue
        bibl, stale = entry.unit.first_event, model_elements(document, block, entry)
        stale |= {e for e in field_elements(entry) if f"{document.events[e][2]}/@cert" in without}
        if entry.note in settled or bibl not in stale:
            # It is not found anew, so markup that stayed in it would keep it from being labelled.
            if not stale >= field_elements(entry):
                continue
            stale.discard(bibl)
        yield from (each for event in stale for each in (event, *companions(document, event)))
