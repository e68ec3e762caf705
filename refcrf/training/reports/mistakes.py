"""The way from the worst labels to examples of their mistakes. Links and CSS do the filtering."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lxml import etree
from lxml.builder import E

from refcrf.core.tokens import NO_LABEL
from refcrf.training.reports.tables import percent
from refcrf.training.scores import Evaluation, Prediction

Element = etree._Element

_WORST_SHOWN = 8
_PARTNERS_SHOWN = 3


class Mistakes:
    def __init__(self, result: Evaluation, key: str) -> None:
        """`key` keeps the anchors of one result apart from those of another on the page."""
        self.result, self.key = result, key
        self.counts = Counter(label for m in result._mistakes for label in _mistaken_labels(m))
        self.labels = sorted(self.counts, key=lambda label: (self._f1(label), label))
        # A label may be any text, so it gets a number.
        self.anchors = {label: f"{key}-{at}" for at, label in enumerate(self.labels)}

    def _f1(self, label: str) -> float:
        score = self.result.fields.get(label) or self.result.labels.get(label)
        return score.f1 if score else 0

    def _link(self, label: str) -> Element:
        return E.a({"class": f"swatch {label}", "href": f"#{self.anchors[label]}"}, label)

    def worst_labels(self) -> Iterator[Element]:
        if not self.labels:
            return
        text = {"class": "text"}
        rows = (
            E.tr(
                E.td(text, self._link(label)),
                E.td(percent(self._f1(label))),
                E.td(text, self._confused_with(label)),
                E.td(E.a(_examples(self.counts[label]), href=f"#{self.anchors[label]}")),
            )
            for label in self.labels[:_WORST_SHOWN]
        )
        head = E.tr(E.th(text, "Label"), E.th("Field F1"), E.th(text, "Confused with"), E.td())
        caption = E.caption("The worst labels")
        yield E.div({"class": "wide worst"}, E.table(caption, E.thead(head), E.tbody(*rows)))

    def _confused_with(self, label: str) -> str:
        partners = Counter[str]()
        for pair, count in self.result.confusions.items():
            if pair.count(label) == 1:
                partners[pair[pair[0] == label]] += count
        return ", ".join(partner for partner, _ in partners.most_common(_PARTNERS_SHOWN))

    def examples(self) -> Element:
        mistakes = self.result._mistakes
        links = [E.a({"class": "swatch", "id": self.key, "href": f"#{self.key}"}, "all")]
        for label in self.labels:
            links.append(link := self._link(label))
            link.set("id", self.anchors[label])
            link.text = f"{label} ({self.counts[label]})"
        for link in links:
            link.tail = " "
        style = "".join(
            f"nav:has(#{a}:target) ~ ol > :not(.{a}) {{ display: none }}\n"
            f"nav:has(#{a}:target) ~ ol mark:not(.{a}) {{ background: var(--rule) }}\n"
            for a in self.anchors.values()
        )
        return E.div(
            {"class": "examples"},
            E.style(style),
            E.h3(f"Mislabelled references: {len(mistakes)}"),
            E.p("Each highlight shows the original label → the estimated one."),
            E.nav("Show: ", *links),
            E.ol(*map(self._mistake, mistakes)),
        )

    def _classes(self, labels: set[str]) -> str:
        return " ".join(sorted(self.anchors[label] for label in labels if label in self.anchors))

    def _mistake(self, prediction: Prediction) -> Element:
        reference = prediction.reference
        file = "".join(filter(str.isprintable, Path(reference.file).name))
        content: list[Element | str] = []
        pairs = zip(reference.tokens, prediction.labels, strict=True)
        for (original, estimated), group in groupby(pairs, lambda pair: (pair[0].label, pair[1])):
            text = "".join(t.text if t.space == "none" else f" {t.text}" for t, _ in group)
            if original == estimated:
                content.append(text)
            else:
                change = E.small(f"{original} → {estimated}", dir="ltr")
                classes = {"class": self._classes({original, estimated})}
                content += [" " * text.startswith(" "), E.mark(classes, text.lstrip(), change)]
        return E.li(
            {"class": f"mistake {self._classes(_mistaken_labels(prediction))}"},
            E.span({"class": "source"}, f"{file}:{reference.line}"),
            E.bdi(*content),
        )


def _mistaken_labels(prediction: Prediction) -> set[str]:
    pairs = zip(prediction.reference.tokens, prediction.labels, strict=True)
    return {name for t, label in pairs if t.label != label for name in (t.label, label)} - {
        NO_LABEL
    }


def _examples(count: int) -> str:
    return f"{count} example{'s' * (count != 1)}"
