"""The entries and passages of a document, and which entries each passage may cite."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from refcrf.core.resources import XSLT
from refcrf.documents.document import Document
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import read_units
from refcrf.works import Record
from refcrf.works.linking.catalogue import Catalogue
from refcrf.works.linking.entries import Entry
from refcrf.works.linking.name_forms import Name
from refcrf.works.record import OTHERS


class Survey:
    """What xslt/survey/links.xsl says of a document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        printed = run_stylesheet(XSLT / "survey/links.xsl", document)
        rows: dict[str, list[list[str]]] = defaultdict(list)
        for line in printed.partition("\nunit\t")[0].strip("\n").split("\n"):
            kind, *values = line.split("\t")
            rows[kind].append(values)
        self.id_attribute, self.pointer_prefix = rows["naming"][0]
        self.pointers = {int(event): targets.split() for event, targets in rows["pointer"]}
        self.units = list(read_units(document, printed))
        self.listed = {int(event): values for event, *values in rows["entry"]}
        self.apart, self.kept, self.settled = (
            set(map(int, rows[kind][0])) for kind in ("apart", "kept", "settled")
        )
        self.divisions = [
            (int(start), int(end or len(document.events))) for start, end in rows["division"]
        ]

    def entries(self, records: Sequence[Record]) -> list[Entry]:
        """Those of the document's records that stand in a bibliography."""
        entries: list[Entry] = []
        counted = Counter[str]()
        for record in records:
            if record.position not in self.listed:
                continue
            own_list, is_numbered, label = self.listed[record.position]
            entry = self.entry_for(record)
            entry.label = label.strip("[](). ")
            counted[own_list] = (
                int(entry.label) if entry.label.isdecimal() else counted[own_list] + 1
            )
            entry.position = counted[own_list]
            entry.read(entries[-1] if entries else None)
            entry.label = entry.label or str(entry.position) * (is_numbered == "true")
            entries.append(entry)
        return entries

    def entry_for(self, record: Record) -> Entry:
        names = [
            Name(
                " ".join(text for part, text in person.name if part != "forename"),
                " ".join(text for part, text in person.name if part == "forename"),
            )
            for person in record.creators
            if person.name != OTHERS
        ]
        own_id = self.document.attributes.get(record.position, {}).get(self.id_attribute, "")
        return Entry(
            record.text,
            names,
            record.year,
            " ".join((record.title or record.host, record.short_title)),
            record.volume.text if record.volume else "",
            file=record.file,
            line=record.line,
            id=own_id,
            event=record.position,
        )


class Reach:
    """Which entries a place in a document may cite."""

    def __init__(self, survey: Survey, entries: Sequence[Entry], shared: Catalogue | None) -> None:
        events = [entry.event for entry in entries]
        made: dict[tuple[int, int], Catalogue] = {}
        outermost: tuple[Catalogue, ...] = (shared,) if shared else ()
        # The edges of the divisions cut the document into pieces, each with one answer.
        self._edges, self._answers = [0], [outermost]
        opened: list[tuple[int, tuple[Catalogue, ...]]] = []
        for start, end in [*survey.divisions, (len(survey.document.events) + 1, 0)]:
            while len(opened) > 1 and opened[-1][0] <= start:
                self._edges.append(opened.pop()[0])
                self._answers.append(opened[-1][1])
            own = bisect_left(events, start), bisect_left(events, end)
            outer = opened[-1][1] if opened else outermost
            if own[0] < own[1] and own not in made:
                made[own] = Catalogue(entries[slice(*own)])
                outer = (made[own], *outer)
            opened.append((end, outer))
            self._edges.append(start)
            self._answers.append(outer)

    def at(self, event: int) -> Sequence[Catalogue]:
        return self._answers[bisect_right(self._edges, event) - 1]
