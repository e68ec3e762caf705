"""Links a short form (ibid., op. cit., a name and a short title) to its full reference."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import islice

from refcrf.core.reference import Field
from refcrf.works.people import NAME_FIELDS, add_same_authors, surnames
from refcrf.works.record import Clues, Record
from refcrf.works.vocabulary import found, pattern, spaced, words

_QUOTED = NAME_FIELDS | {"article", "book", "unpublished", "booktitle", "journal", "date"}
_LOCATING = frozenset(("place", "publisher", "identifier", "repository", "shelfmark"))
_CERTAINLY_SHORT = ("last", "earlier")
_OF_THE_REFERENCE = (
    "index", "text", "file", "line", "position", "attributes", "note", "cited", "content", "kind",
    "candidates", "follows", "is_short", "full", "pointers",
)  # fmt: skip
_MOST_CANDIDATES = 5
_LONGEST_OPENING = 24


def read_short_form(record: Record, fields: Sequence[Field], labels: Sequence[str]) -> None:
    """Sets the record's kind, and the clues that it gives."""
    if record.content:
        return
    is_located = bool(record.date and record.host) or not _LOCATING.isdisjoint(labels)
    if is_located and record.date:  # only its first words can make it a short form
        start = spaced(record.text[:_LONGEST_OPENING])
        record.kind = "last" if pattern("the-last").match(start) else ""
        return
    text = spaced(pattern("bracketed-note").sub(r"supra note \1", record.text))
    if pattern("the-last").match(text):
        record.kind = "last"
        return
    if marker := pattern("an-earlier").search(text):
        record.kind, named = "earlier", text[: marker.start()].split()
    elif is_located or not (record.note or "corresp" in record.attributes or _only_points(record)):
        return
    else:
        record.kind = "perhaps" if record.title or record.host else "earlier"
        quoted = (field for field, label in zip(fields, labels, strict=True) if label in _QUOTED)
        named = words(" ".join(field.text for field in quoted))
    wants_part = bool(marker and pattern("an-earlier-part").search(text))
    record.clues = Clues(list(filter(_is_clue, named)), found("note-number", text), wants_part)
    names_nothing = record.kind == "earlier" and not (record.clues.words or record.clues.note)
    if names_nothing and (marker or (pattern("only-pages").match(text) and not record.pointers)):
        record.kind = "last"


def _only_points(record: Record) -> bool:
    return bool(record.pointers) and not (record.title or record.host or record.people)


@lru_cache(maxsize=8192)
def _is_clue(word: str) -> bool:
    return not any(
        pattern(name).search(f" {word} ") for name in ("filler", "themselves", "editors")
    )


class _Work:
    """A full reference, with all that a short form may quote from it."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @cached_property
    def surnames(self) -> set[str]:
        return set(words(surnames(self.record)))

    @cached_property
    def quotable(self) -> set[str]:
        record = self.record
        names = [text for person in record.creators for _, text in person.name]
        date = record.date.text if record.date else ""
        return set(words(" ".join((*names, record.title, record.host, date))))


class _Index:
    """Works by their words and notes. A list with no short form never pays for it."""

    def __init__(self, works: Iterable[_Work] = ()) -> None:
        self.waiting = list(works)
        self.by_word: dict[str, list[_Work]] = {}
        self.by_note: dict[str, dict[int, _Work]] = {}
        # For each question asked before, how many works were looked at, and those that fitted.
        self.answers: dict[object, tuple[int, list[_Work]]] = {}

    def fitting(self, short: Record) -> list[_Work]:
        """Works that have every clue of a short form. A name must be a creator's."""
        for work in self.waiting:
            for word in work.quotable:
                self.by_word.setdefault(word, []).append(work)
        self.waiting.clear()
        if not (clues := short.clues):
            return []
        names = words(surnames(short))
        wanted = frozenset((*clues.words, *(names if short.inherited else ())))
        needs_name = bool(names) or short.kind == "perhaps"

        def fits(work: _Work) -> bool:
            return (
                wanted <= work.quotable
                and not (needs_name and wanted.isdisjoint(work.surnames))
                and not (clues.wants_part and not work.record.host)
            )

        if clues.note:
            return list(filter(fits, self.by_note.get(clues.note, {}).values()))
        rarest = min(wanted, key=lambda word: (len(self.by_word.get(word, ())), word), default="")
        works = self.by_word.get(rarest, [])
        question = rarest, wanted, needs_name, clues.wants_part
        seen, fitting = self.answers.get(question, (0, []))
        unseen = map(works.__getitem__, range(seen, len(works)))
        fitting = [*fitting, *islice(filter(fits, unseen), _MOST_CANDIDATES - len(fitting))]
        self.answers[question] = len(works), fitting
        return fitting


def work_key(record: Record) -> str:
    """Equal for two full references to one work. A word such as "Preface" is not title enough."""
    if not record.title:
        return " ".join(words(f"{surnames(record)} {record.text}"))
    host = record.host if not record.people or " " not in record.title else ""
    date, volume = (value.text if value else "" for value in (record.date, record.volume))
    facts = surnames(record), record.title, host, date, volume, record.edition, record.shelfmark
    return " ".join(words(" ".join(facts)))


def _listed(records: Sequence[Record]) -> Iterator[tuple[int, _Work]]:
    """The full references outside notes, which a note may cite before they come."""
    previous = None
    for record in records:
        if not (record.note or record.kind):
            # A copy, as the record itself gets its authors in its own turn.
            listed = copy(record) if record.repeats_authors_as or record.edits_own_host else record
            add_same_authors(listed, previous)
            yield record.index, _Work(previous := listed)


class _Resolver:
    def __init__(self, records: Sequence[Record]) -> None:
        self.by_id = {f"#{record.id}": record for record in reversed(records) if record.id}
        may_look_ahead = any(r.note or r.pointers or "corresp" in r.attributes for r in records)
        self.listed = dict(_listed(records)) if may_look_ahead else {}
        self.later, self.earlier = _Index(self.listed.values()), _Index()
        self.by_key: dict[str, _Work] = {}
        self.works: dict[int, _Work | None] = {}
        self.previous: Record | None = None
        self.cited_in_note: set[int | None] = set()

    def resolve(self, record: Record) -> Record:
        add_same_authors(record, self.previous)
        fitting = self._fitting(record) if record.kind or record.note else []
        record.is_short = record.kind in _CERTAINLY_SHORT or bool(record.kind and fitting)
        if not record.is_short:
            work: _Work | None = self._add_full(record, fitting)
        elif len(fitting) == 1:
            work = fitting[0]
        else:
            work, record.candidates = None, [other.record.index for other in fitting]
        record.full = work.record.index if work else None
        if record.is_short:
            record = _as_short_form(record, work)
        if record.note:
            if not (self.previous and _rank(self.previous) == record.note.rank):
                self.cited_in_note = set()
            self.cited_in_note.add(record.full)
        self.works[record.index] = work
        self.previous = record
        return record

    def _fitting(self, record: Record) -> list[_Work]:
        if target := self._target(record):
            if target.index < record.index:
                return list(filter(None, [self.works[target.index]]))
            return [self.listed.get(target.index) or _Work(copy(target))]
        if record.kind == "last":
            if not (self.previous and self._may_repeat(_rank(self.previous), _rank(record))):
                return []
            record.follows = self.previous.index
            return list(filter(None, [self.works[record.follows]]))
        if not record.kind or (record.kind == "perhaps" and not record.note):
            return []
        return self.earlier.fitting(record) or (self.later.fitting(record) if record.note else [])

    def _may_repeat(self, before: int, note: int) -> bool:
        """In the same note or in none, or after a note that cites one work."""
        return before == note or (
            before > 0 and before + 1 == note and len(self.cited_in_note) == 1
        )

    def _target(self, record: Record) -> Record | None:
        """What an editor's corresp points to. Between entries of a list it may mean anything.

        A ptr or ref counts too, unless a title leaves open whether it means the containing book.
        """
        if record.note or record.kind in _CERTAINLY_SHORT:
            inner = record.pointers if record.kind in _CERTAINLY_SHORT else ()
            for pointer in (*record.attributes.get("corresp", "").split(), *inner):
                if (target := self.by_id.get(pointer)) and target is not record:
                    is_known = target.index < record.index or target.kind not in _CERTAINLY_SHORT
                    return target if is_known else None
        return None

    def _add_full(self, record: Record, given: list[_Work]) -> _Work:
        key = work_key(record)
        if not (work := given[0] if given else self.by_key.get(key)):
            self.earlier.waiting.append(work := _Work(record))
        if key:
            self.by_key[key] = work
        if record.note:
            number = (words(record.note.number) or [str(record.note.rank)])[0]
            self.earlier.by_note.setdefault(number, {})[work.record.index] = work
        return work


def _rank(record: Record) -> int:
    return record.note.rank if record.note else 0


def _as_short_form(own: Record, work: _Work | None) -> Record:
    """It has the fields of its work, and cites its own pages."""
    if own.pages:
        own.cited, own.pages = [own.pages, *own.cited], None
    if not work:
        return own
    record = copy(work.record)
    for name in _OF_THE_REFERENCE:
        setattr(record, name, getattr(own, name))
    record.own = own
    return record


def resolved(records: Sequence[Record]) -> list[Record]:
    return list(map(_Resolver(records).resolve, records))
