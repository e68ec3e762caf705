"""What a document's markup says of its citations: the entries, the notes, and the links so far."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from refcrf.core.citation import Citation
from refcrf.core.resources import XSLT
from refcrf.core.work import Work
from refcrf.documents.document import Document
from refcrf.documents.saxon import run_stylesheet
from refcrf.documents.survey import read_units
from refcrf.works.bibliography import Bibliography, Numbering
from refcrf.works.notes.calls import calls_in


class Survey:
    """The rows of xslt/survey/links.xsl. The document must not be abridged."""

    def __init__(self, document: Document, *, with_passages: bool = True) -> None:
        self.document = document
        parameters = {"passages": str(with_passages).lower()}
        printed = run_stylesheet(XSLT / "survey/links.xsl", document, parameters)
        rows: dict[str, list[list[str]]] = defaultdict(list)
        for line in printed.partition("\nunit\t")[0].strip("\n").split("\n"):
            kind, *values = line.split("\t")
            rows[kind].append(values)
        self.id_attribute, self.pointer_prefix = rows["naming"][0]
        self.ids = {given.get(self.id_attribute, "") for given in document.attributes.values()}
        self.pointers = {int(event): targets.split() for event, _, targets in rows["pointer"]}
        self.lines = {int(event): int(line) for event, line, _ in rows["pointer"]}
        """Those of the pointers."""
        self.units = list(read_units(document, printed))
        self.listed = {int(event): values for event, *values in rows["entry"]}
        self.apart, self.kept, self.settled = (
            set(map(int, rows[kind][0])) for kind in ("apart", "kept", "settled")
        )
        self.of_manuscripts = set(map(int, rows["manuscript"][0]))
        self.divisions = [
            (int(start), int(end or len(document.events))) for start, end in rows["division"]
        ]
        self.divisions.sort(key=lambda division: (division[0], -division[1]))
        self.sigla: dict[int, list[str]] = defaultdict(list)
        for event, siglum in rows["siglum"]:
            self.sigla[int(event)].append(siglum)
        self.above = {int(event): text for event, text in rows["above"]}
        self.abbreviations = {short.strip(" :=[]."): long for short, long in rows["stands"]}
        self.calls = calls_in(document, rows["call"], self.pointers)

    def numbering(self, entries: Sequence[Citation]) -> Iterator[tuple[Work, Numbering]]:
        counted = Counter[str]()
        for entry in entries:
            home, is_numbered, label = self.listed[entry.position]
            label = label.strip("[](). ")
            counted[home] = int(label) if label.isdecimal() else counted[home] + 1
            yield entry.said, Numbering(label, counted[home], is_numbered == "true")


class Reach:
    """Which lists a place in a document may cite: its chapter's, the book's, those outside."""

    def __init__(
        self, survey: Survey | None, entries: Sequence[Citation], outside: Sequence[Bibliography]
    ) -> None:
        works, events = [entry.said for entry in entries], [entry.position for entry in entries]
        # The edges of the divisions cut the document into pieces, each with one answer.
        self._edges, self._answers = [0], [tuple(outside)]
        if not survey:
            self._answers = [(*[Bibliography(works)] * bool(works), *outside)]
            return
        numbering, made = dict(survey.numbering(entries)), set()
        opened: list[tuple[int, tuple[Bibliography, ...]]] = []
        for start, end in [*survey.divisions, (len(survey.document.events) + 1, 0)]:
            while len(opened) > 1 and opened[-1][0] <= start:
                self._edges.append(opened.pop()[0])
                self._answers.append(opened[-1][1])
            first, after = bisect_left(events, start), bisect_left(events, end)
            lists = opened[-1][1] if opened else tuple(outside)
            if first < after and (first, after) not in made:
                made.add((first, after))
                reached = _without_repeats(entries[first:after], survey)
                lists = (Bibliography(reached, numbering), *lists)
            opened.append((end, lists))
            self._edges.append(start)
            self._answers.append(lists)

    def at(self, event: int) -> Sequence[Bibliography]:
        return self._answers[bisect_right(self._edges, event) - 1]


def _without_repeats(entries: Sequence[Citation], survey: Survey) -> list[Work]:
    """A book's final list repeats those of its chapters, and counts where both are in reach."""
    rows = [(entry, survey.listed[entry.position]) for entry in entries]
    last = {(entry.text, label): home for entry, (home, _, label) in rows}
    return [
        entry.said
        for entry, (home, is_numbered, label) in rows
        if is_numbered == "true" or last[entry.text, label] == home
    ]
