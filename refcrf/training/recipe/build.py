"""Trains a model as a recipe says."""

import random
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from refcrf.errors import RefcrfError, located
from refcrf.files import Source, StrPath, as_sources, decode_text, read_source
from refcrf.progress import Progress, silent
from refcrf.tagging.model import Model
from refcrf.training.corpus import Corpus, Example, read_corpus
from refcrf.training.models import fit_model
from refcrf.training.recipe.patterns import Compositor
from refcrf.training.recipe.stock import gather
from refcrf.training.validation import usable_references


def train_recipe(
    recipe: StrPath,
    corpora: StrPath,
    own: Source | Iterable[Source] = (),
    *,
    progress: Progress = silent,
) -> Model:
    """`corpora` is the folder that the recipe's files are in; `own` adds a user's references."""
    plan, chance = _read_toml(recipe), random.Random(0)
    try:
        shelf = _Shelf(Path(corpora), plan, progress)
        references = [
            r for entry in plan["corpus"] for r in shelf.take(entry, plan["rule"], chance)
        ]
        corpus = shelf.last
        if mine := as_sources(own):
            corpus = read_corpus(mine, plan["rule"], None, progress)
            references += usable_references(corpus) * plan["repeat-own"]
        styles, members = plan["styles"], max(int(plan["members"]), 1)
        stocked = [r for entry in styles["stock"] for r in shelf.take(entry, "v3", chance)]
        references += _restyled(
            Path(recipe).parent / styles["file"], styles, stocked, corpus, chance
        )
        plain_share = float(plan["without-typography"])
    except (KeyError, TypeError, ValueError) as error:
        raise RefcrfError(
            located(recipe, None, f"a setting is missing or wrong: {error}")
        ) from error
    plain = [
        replace(r, tokens=tuple(token._replace(style="") for token in r.tokens))
        if chance.random() < plain_share
        else r
        for r in references
    ]
    return fit_model(
        corpus, plain, "rich", progress, plan["rule"], {"tokenisation": "text"}, members
    )


def _read_toml(path: StrPath) -> dict[str, Any]:
    try:
        return tomllib.loads(decode_text(*read_source(path)))
    except tomllib.TOMLDecodeError as error:
        raise RefcrfError(located(path, None, str(error))) from error


class _Shelf:
    """Reads each of a recipe's corpora once, and keeps test references out of all of them."""

    def __init__(self, folder: Path, plan: dict[str, Any], progress: Progress) -> None:
        self.folder, self.progress = folder, progress
        self.read: dict[tuple[str, str], Corpus] = {}
        tests = sorted(folder.glob(plan["never"]))
        self.never = (
            {r.fingerprint for r in read_corpus(tests, "v3").references} if tests else set()
        )

    def take(self, entry: dict[str, Any], rule: str, chance: random.Random) -> list[Example]:
        pattern = entry["files"]
        if (pattern, rule) not in self.read:
            if not (files := sorted(self.folder.glob(pattern))):
                raise RefcrfError(located(self.folder, None, f"no file matches {pattern}"))
            self.read[pattern, rule] = read_corpus(files, rule, None, self.progress)
        corpus = self.last = self.read[pattern, rule]
        first = replace(corpus, references=corpus.references[: entry.get("first")])
        kept = [
            replace(reference, file=entry.get("name", pattern))
            for reference in usable_references(first)
            if reference.fingerprint not in self.never
        ]
        if "sample" in entry:
            kept = chance.sample(kept, min(entry["sample"], len(kept)))
        return kept * int(entry.get("repeat", 1))


def _restyled(
    file: Path,
    plan: dict[str, Any],
    stocked: list[Example],
    corpus: Corpus,
    chance: random.Random,
) -> list[Example]:
    languages = _read_toml(file)
    if pattern := languages.pop("include", None):
        for included in sorted(file.parent.glob(pattern)):
            languages |= _read_toml(included)
    shared = gather({"any": languages.pop("any")}, [])["any"]
    stocks = gather(languages, stocked)
    references = []
    for language, count in plan["count"].items():
        for _ in range(count):
            compositor = Compositor([stocks[language], shared], chance, corpus.scheme)
            references.append(Example("restyled", None, compositor.compose(plan["pattern"])))
    return references
