"""Reads what a recipe names: its corpora, and its file of styles."""

import random
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, decode_text, read_source
from refcrf.core.progress import Progress
from refcrf.training.corpus import Corpus, Example, read_corpus
from refcrf.training.recipe.stock import Stock, gather
from refcrf.training.validation import usable_references

Plan = dict[str, Any]
"""A recipe, or one of its tables."""


def read_toml(path: StrPath) -> Plan:
    try:
        return tomllib.loads(decode_text(*read_source(path)))
    except tomllib.TOMLDecodeError as error:
        raise RefcrfError(located(path, None, str(error))) from error


def read_stocks(file: Path, stocked: list[Example]) -> tuple[dict[str, Stock], Stock]:
    """The stock of each language, and the one that they share."""
    languages = read_toml(file)
    if pattern := languages.pop("include", None):
        for included in sorted(file.parent.glob(pattern)):
            languages |= read_toml(included)
    shared = Stock(languages.pop("any"))
    return gather(languages, stocked), shared


class Corpora:
    """Reads each of a recipe's corpora once, and keeps test references out of all of them."""

    def __init__(self, folder: Path, never: str | None, progress: Progress) -> None:
        self.folder, self.progress = folder, progress
        self.read: dict[tuple[str, str], Corpus] = {}
        files = sorted(folder.glob(never)) if never else []
        self.tests = read_corpus(files, "v3").references if files else []
        self.never = {example.fingerprint for example in self.tests}

    def take(self, entry: Plan, rule: str, chance: random.Random) -> list[Example]:
        pattern = entry["files"]
        if (pattern, rule) not in self.read:
            if not (files := sorted(self.folder.glob(pattern))):
                raise RefcrfError(located(self.folder, None, f"no file matches {pattern}"))
            self.read[pattern, rule] = read_corpus(files, rule, None, self.progress)
        corpus = self.last = self.read[pattern, rule]
        first = replace(corpus, references=corpus.references[: entry.get("first")])
        kept = [
            replace(reference, file=str(entry.get("name", pattern)))
            for reference in usable_references(first)
            if reference.fingerprint not in self.never
        ]
        return chance.sample(kept, min(entry["sample"], len(kept))) if "sample" in entry else kept
