"""Loosens the labels of a corpus where it may hide a field that it has no mark for.

Otherwise its silence would teach that access dates, cited pages and other editions never occur.
The invented references mark them, and so decide between the labels that are left open here.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from refcrf.core.tokens import NO_LABEL, Token, join_tokens
from refcrf.tagging.editions import OTHER_EDITION
from refcrf.training.lessons import OR
from refcrf.training.recipe.stock import Stock

_TITLES = {"article", "book", "booktitle", "journal", "unpublished"}
_YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d\b")
_SPAN_OF_YEARS = re.compile(r"(?<=\d{4}) ?[-–] ?\d{4}")
_HINTS = {
    "thesis-word report-word dataset-word software-word": {"genre"},
    "repository collection": {"repository", "collection", "shelfmark"},
    "month": {"date", "accessed"},
}


class OpenLabels:
    def __init__(self, stocks: Mapping[str, Stock]) -> None:
        """A remark may hide a field if it has a word of the stocks' lists for that field."""
        self.hints: dict[str, set[str]] = {}
        for names, labels in _HINTS.items():
            texts = (t for s in stocks.values() for name in names.split() for t in s.lists[name])
            for word in re.findall(r"[^\W\d]{3,}", " ".join(texts).lower()):
                if len(word) > 3 or "date" in labels:
                    self.hints.setdefault(word[:3] if "date" in labels else word, set()).update(
                        labels
                    )

    def loosened(
        self, tokens: Sequence[Token], unsure: Mapping[str, list[str]]
    ) -> tuple[Token, ...]:
        """`unsure` has, for a label of this corpus, the others that it also stands for."""
        fields = [list(group) for _, group in groupby(tokens, lambda token: token.label)]
        dates = " ; ".join(join_tokens(field) for field in fields if field[0].label == "date")
        has_editions = len(_YEAR.findall(_SPAN_OF_YEARS.sub("", dates))) > 1
        seen: list[str] = []
        open_labels: list[set[str]] = []
        for field in fields:
            label = field[0].label
            others = set(unsure.get(label, ()))
            if label == "note":
                is_bracketed = len(open_labels) > 0 and tokens[len(open_labels) - 1].text == "["
                others |= self._in_remark(field, is_bracketed and bool(_TITLES & set(seen[-2:])))
            elif label in ("date", "place", "publisher") and has_editions:
                others |= {f"other-{label}"} | ({"accessed"} if label == "date" else set())
            elif label == "page" and ("page" in seen or not {"journal", "booktitle"} & set(seen)):
                others.add("cited")
            for token in field:
                if label == "page" and token.text == ",":
                    others = others | {"cited"}
                elif label in _TITLES and token.text == "[":
                    others = others | {"translated", "genre", "other-date", "note"}
                is_edge = others and not token.text[0].isalnum()
                open_labels.append({label, *others, *([NO_LABEL] if is_edge else ())})
            seen.append(label)
        _bridge(open_labels)
        return tuple(
            token._replace(label=OR.join(sorted(labels))) if len(labels) > 1 else token
            for token, labels in zip(tokens, open_labels, strict=True)
        )

    def _in_remark(self, remark: list[Token], follows_title: bool) -> set[str]:
        labels = {NO_LABEL, "translated"} if follows_title else {NO_LABEL}
        for token in remark:
            word = token.text.lower()
            labels |= self.hints.get(word, set()) | self.hints.get(word[:3], set())
        if _YEAR.search(join_tokens(remark)):
            labels |= {"accessed", *OTHER_EDITION}
        return labels


def _bridge(open_labels: list[set[str]]) -> None:
    """A separator may be inside a field that can stand on both sides of it."""
    fields = [at for at, labels in enumerate(open_labels) if labels != {NO_LABEL}]
    for before, after in pairwise(fields):
        left, right = open_labels[before], open_labels[after]
        if after - before < 4 and len(left) + len(right) > 2:
            for at in range(before + 1, after):
                open_labels[at] = {NO_LABEL} | (left & right)
