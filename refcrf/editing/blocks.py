"""A file as a row of blocks, each an outermost reference or note, and then the rest of its text.

A block can be read and rewritten alone, in a frame of the elements around it. So a correction
takes the same time in any size of file, and a long file can be shown before it is all labelled.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import NamedTuple

from refcrf.core.resources import XSLT
from refcrf.core.spans import Span
from refcrf.documents.decisions import DRAFT, is_confirmed, marks_in
from refcrf.documents.document import END, START, Document, read_document
from refcrf.documents.marked import element_extents, marked_spans
from refcrf.documents.markup import MODEL_CERT, Markup
from refcrf.documents.rules import house_schema
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import Unit, read_units
from refcrf.documents.writing.rewriting import end_of
from refcrf.documents.writing.spelling import is_structured
from refcrf.documents.writing.tags import is_written_out, tag_at
from refcrf.editing.sentences import around_call

CONFIRMED, CORRECTED, MODEL, MARKED = "confirmed", "draft", "model", "marked"
HOLE = "\0"
"""Stands for a block in the rest of the text. No XML has this character."""
_CALL_COMPARED = 40


class Notation(NamedTuple):
    """How the file's schema lets decisions be written. See xslt/survey/editing.xsl."""

    markup: Markup
    marks: str
    status: str
    """Empty where the schema has no such attribute."""
    families: list[tuple[list[str], list[str]]]


class Frame(NamedTuple):
    name: str
    encoding: str
    notation: Notation
    head: bytes = b""
    """The prolog, the root's tag, and any header that defines typography."""
    opening: bytes = b""
    closing: bytes = b""
    tail: bytes = b""


class NoteCall(NamedTuple):
    """A note's number, and the sentence that calls it, cut at the call."""

    number: str = ""
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Bibl:
    """A reference. Events are those of the document that it was read from."""

    unit: Unit
    fields: list[Span]
    attributes: Mapping[str, str]
    status: str
    """CONFIRMED; CORRECTED by a person; labelled by a MODEL; or MARKED with no word of by whom."""
    has_status: bool
    """Its status attribute is an editor's, which no decision may replace."""
    note: int | None
    extent: tuple[int, int]
    """Where it lies in the text of its note."""


class Footnote(NamedTuple):
    unit: Unit
    is_confirmed: bool


class Handwork(NamedTuple):
    """What in a saved block looks like a model's, but is a person's."""

    certs: frozenset[str] = frozenset()
    has_status: bool = False
    may_be_retouched: bool = False
    """Its labels were read from the disk, where another program may have changed them."""


@dataclass(frozen=True, eq=False)
class Block:
    frame: Frame
    data: bytes
    line: int = 0
    words: str = ""
    """Its text and that before its call, without white space, by which it is known again."""
    calls: Mapping[str, NoteCall] = field(default_factory=dict)
    """Under the content of each note."""
    handwork: Handwork = field(default_factory=Handwork)
    entries: Sequence[Bibl] = ()
    notes: Sequence[Footnote] = ()
    """Both are empty until the block is read."""

    @property
    def source(self) -> str:
        return self.data.decode(self.frame.encoding)

    @property
    def is_rest(self) -> bool:
        return not self.line

    def call_of(self, note: Footnote) -> NoteCall:
        return self.calls.get(note.unit.content, NoteCall())

    def with_source(self, source: str) -> "Block":
        data = source.encode(self.frame.encoding, "xmlcharrefreplace")
        return self if data == self.data else replace(self, data=data, entries=(), notes=())

    def opened(self, data: bytes | None = None) -> tuple[Document, "Block"]:
        """This block read alone; or what `data`, the document of that reading, has become."""
        document = read_document(self.frame.name, data or framed([self]))
        return document, read_from(document, [self])[0]


def split(document: Document) -> list[Block]:
    """The blocks, not yet read. The last is the rest of the file."""
    printed = _survey(document, outline=True)
    groups = _outermost(document, printed)
    bare = Frame(document.name, document.encoding, _notation(document, printed))
    frames = _frames(document, {units[0].first_event for units in groups}, bare)
    blocks, between, done, rank = [], [], 0, 0
    for units in groups:
        calls: dict[str, NoteCall] = {}
        for unit in filter(_is_note, units):
            rank += 1
            number = document.attributes.get(unit.first_event, {}).get("n") or str(rank)
            calls.setdefault(unit.content, NoteCall(number, *around_call(*unit.marks[0][2:])))
        before = calls.get(units[0].content, NoteCall()).before
        words = "".join(before.split())[-_CALL_COMPARED:] + "".join(units[0].content.split())
        first, after = _bytes_of(document, units[0].first_event, units[0].last_event)
        frame = frames[units[0].first_event]
        blocks.append(Block(frame, document.data[first:after], units[0].line, words, calls))
        between.append(document.data[done:first])
        done = after
    rest = HOLE.encode(document.encoding).join([*between, document.data[done:]])
    return [*blocks, Block(bare, rest)]


def joined(blocks: Sequence[Block]) -> bytes:
    """The file that was split into these."""
    *units, rest = blocks
    between = [text.encode(rest.frame.encoding) for text in rest.source.split(HOLE)]
    contents = [*(block.data for block in units), b""]
    return b"".join(chain.from_iterable(zip(between, contents, strict=True)))


def offsets(blocks: Sequence[Block]) -> list[int]:
    """The byte at which each starts in the file, but for the rest."""
    *units, rest = blocks
    between = [len(text.encode(rest.frame.encoding)) for text in rest.source.split(HOLE)]
    sizes = (gap + len(block.data) for gap, block in zip(between[1:], units, strict=True))
    return list(accumulate(sizes, initial=between[0]))[:-1]


def with_data(blocks: Sequence[Block], before: Document, after: Document) -> dict[int, Block]:
    """The blocks that differ in a later version of their file, which has gained only inner tags."""
    starts = set(offsets(blocks))
    ranks = {rank for rank, _ in _chosen_elements(before, lambda _, byte: byte in starts)}
    contents, rest, done = [], [], 0
    for _, (start, end) in _chosen_elements(after, lambda rank, _: rank in ranks):
        contents.append(after.data[start:end])
        rest.append(after.data[done:start])
        done = end
    contents.append(HOLE.encode(after.encoding).join([*rest, after.data[done:]]))
    return {
        number: block.with_source(data.decode(after.encoding))
        for number, (block, data) in enumerate(zip(blocks, contents, strict=True))
        if data != block.data
    }


def _chosen_elements(
    document: Document, is_chosen: Callable[[int, int], bool]
) -> Iterator[tuple[int, tuple[int, int]]]:
    """The rank and the bytes of some bibl and note elements. Those inside them are not counted."""
    at, rank, events = 0, 0, document.events
    while at < len(events):
        kind, byte, name = events[at]
        if kind == START and name.endswith(("bibl", "note")) and is_chosen(rank := rank + 1, byte):
            first, at = at, end_of(document, at)
            yield rank, _bytes_of(document, first, at)
        at += 1


def framed(blocks: Sequence[Block]) -> bytes:
    """A document with only these blocks of one file."""
    pieces = [blocks[0].frame.head]
    for frame, siblings in groupby(blocks, attrgetter("frame")):
        pieces += frame.opening, *(block.data for block in siblings), frame.closing
    return b"".join([*pieces, blocks[0].frame.tail])


def read_from(document: Document, blocks: Sequence[Block]) -> list[Block]:
    """The blocks as they stand in a document that `framed` made of them."""
    groups = _outermost(document, _survey(document, outline=False))
    return [_read(document, units, block) for units, block in zip(groups, blocks, strict=True)]


def read(blocks: Sequence[Block]) -> list[Block]:
    return read_from(read_document(blocks[0].frame.name, framed(blocks)), blocks) if blocks else []


def elements_in(document: Document, block: Block, entry: Bibl) -> Iterator[int]:
    """The reference's element and those inside it, but for the references in a note of its own."""
    others = {other.unit.first_event: other.unit.last_event for other in block.entries}
    yield (event := entry.unit.first_event)
    while (event := others.get(event + 1, event + 1)) < entry.unit.last_event:
        if document.events[event][0] == START:
            yield event


def field_elements(entry: Bibl) -> set[int]:
    spans = (span for whole in entry.fields for span in (whole, *whole.parts))
    return {event for span in spans for event in span.elements}


def model_elements(document: Document, block: Block, entry: Bibl) -> set[int]:
    """Those that carry a model's cert. A model gives a reference one only in a note."""
    return {
        event
        for event in elements_in(document, block, entry)
        if (cert := document.attributes.get(event, {}).get("cert"))
        and MODEL_CERT.fullmatch(cert)
        and cert not in block.handwork.certs
        and (entry.note is not None or event != entry.unit.first_event)
    }


def _survey(document: Document, *, outline: bool) -> str:
    parameters = {"survey": "editing", "outline": str(outline).lower()}
    return run_stylesheet(XSLT / "survey/editing.xsl", document, parameters)


def _notation(document: Document, printed: str) -> Notation:
    markup = Markup().within(house_schema(document))
    rows = [line.split("\t")[1:] for line in printed.partition("\nunit\t")[0].splitlines()]
    marks, status = (
        next((name for name in names.split() if f"@{name}" not in markup.without), "")
        for names in rows[0]
    )
    return Notation(markup, marks, status, [(a.split(), b.split()) for a, b in rows[1:]])


def _outermost(document: Document, printed: str) -> list[list[Unit]]:
    """Each outermost unit, followed by those inside it."""
    groups: list[list[Unit]] = []
    for unit in read_units(document, printed):
        if not is_written_out(document, unit.first_event):
            continue
        if groups and unit.first_event < groups[-1][0].last_event:
            groups[-1].append(unit)
        elif _is_labelled_in_place(document, unit):
            groups.append([unit])
    return groups


def has_fields_apart(name: str, data: bytes) -> bool:
    document = read_document(name, data)
    found = read_units(document, _survey(document, outline=True))
    return not all(_is_labelled_in_place(document, unit) for unit in found)


def _is_labelled_in_place(document: Document, unit: Unit) -> bool:
    """JATS may keep a citation's fields apart from its printed text."""
    facts = (document.fact(unit.first_event, fact) for fact in ("structured", "printed"))
    return not (document.translation and (any(facts) or is_structured(document, unit, Markup())))


def _bytes_of(document: Document, start: int, end: int) -> tuple[int, int]:
    first, after, tag = tag_at(document, start)
    return first, after if tag.endswith("/>") else tag_at(document, end)[1]


def _is_note(unit: Unit) -> bool:
    return bool(unit.marks) and unit.marks[0][0] == "note"


def _read(document: Document, units: list[Unit], block: Block) -> Block:
    notes = [Footnote(unit, unit.marks[0][1] == "true") for unit in filter(_is_note, units)]
    cited = (unit for unit in units if not _is_note(unit) and ["group"] not in unit.marks)
    entries = [_entry(document, unit, notes) for unit in cited]
    data = document.data[slice(*_bytes_of(document, units[0].first_event, units[0].last_event))]
    block = replace(block, data=data, entries=entries, notes=notes)
    return replace(block, entries=[_with_status(document, block, entry) for entry in entries])


def _entry(document: Document, unit: Unit, notes: list[Footnote]) -> Bibl:
    around = (
        at
        for at, note in enumerate(notes)
        if note.unit.first_event < unit.first_event < note.unit.last_event
    )
    note, extent = max(around, default=None), (0, 0)
    if note is not None:
        extent = element_extents(document, notes[note].unit)[unit.first_event]
    attributes = document.attributes.get(unit.first_event, {})
    return Bibl(unit, marked_spans(document, unit), attributes, MARKED, False, note, extent)


def _with_status(document: Document, block: Block, entry: Bibl) -> Bibl:
    marks, given = marks_in(entry.attributes), entry.attributes.get("status")
    guessed = model_elements(document, block, entry)
    # "draft" is also among the values that TEI suggests to editors. Ours goes with a model's cert.
    is_draft = given == CORRECTED and bool(guessed) and not block.handwork.has_status
    if is_confirmed(entry.attributes):
        status = CONFIRMED
    elif DRAFT in marks or is_draft:
        status = CORRECTED
    else:
        status = MODEL if guessed or not entry.fields else MARKED
    is_ours = given in (None, CONFIRMED) or (
        is_draft and DRAFT not in marks and not guessed >= field_elements(entry)
    )
    return replace(entry, status=status, has_status=not (is_ours or document.translation))


def _frames(document: Document, starts: set[int], bare: Frame) -> dict[int, Frame]:
    events, data = document.events, document.data
    opened: list[int] = []
    above: dict[int, tuple[int, ...]] = {}
    headers = b""
    for at, (kind, byte, name) in enumerate(events):
        if kind == END:
            opened.pop()
        elif kind == START:
            if at in starts:
                above[at] = tuple(opened)
            elif name.endswith("tagsDecl") and is_written_out(document, at):
                last = end_of(document, at)
                if last > at + 1:
                    headers += data[byte : tag_at(document, last)[1]]
            opened.append(at)
    prolog = data[: next(byte for kind, byte, _ in events if kind == START)]

    def frame(ancestors: tuple[int, ...]) -> Frame:
        texts = [tag_at(document, event)[2] for event in ancestors]
        tags = [text.encode(document.encoding) for text in texts]
        ends = [f"</{text[1:-1].split()[0]}>".encode(document.encoding) for text in texts]
        return bare._replace(
            head=b"".join([prolog, *tags[:1], headers]),
            opening=b"".join(tags[1:]),
            closing=b"".join(ends[:0:-1]),
            tail=b"".join(ends[:1]),
        )

    frames = {ancestors: frame(ancestors) for ancestors in set(above.values())}
    return {start: frames[ancestors] for start, ancestors in above.items()}
