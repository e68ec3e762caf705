"""Trains a model with CRFsuite as a recipe says."""

import random
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import Source, StrPath, as_sources
from refcrf.core.progress import Progress, silent
from refcrf.tagging.model import Model
from refcrf.training.corpus import Example, read_corpus
from refcrf.training.models import fit_model
from refcrf.training.recipe.corpora import Corpora, Plan, read_stocks, read_toml
from refcrf.training.recipe.patterns import Compositor
from refcrf.training.validation import usable_references


def train_recipe(
    recipe: StrPath,
    corpora: StrPath,
    own: Source | Iterable[Source] = (),
    *,
    progress: Progress = silent,
) -> Model:
    """`corpora` is the folder that the recipe's files are in; `own` adds a user's references."""
    plan, chance = read_toml(recipe), random.Random(0)
    try:
        reader = Corpora(Path(corpora), plan.get("never"), progress)
        references = [
            example
            for entry in plan["corpus"]
            for example in reader.take(entry, plan["rule"], chance) * int(entry.get("repeat", 1))
        ]
        corpus = reader.last
        if mine := as_sources(own):
            corpus = read_corpus(mine, plan["rule"], None, progress)
            references += usable_references(corpus) * plan["repeat-own"]
        stocked, restyled = list[Example](), list[Example]()
        if styles := plan.get("styles"):
            stocked = [r for entry in styles["stock"] for r in reader.take(entry, "v3", chance)]
            restyled = _restyled(Path(recipe).parent, styles, stocked, corpus.scheme, chance)
        members, plain_share = max(int(plan["members"]), 1), float(plan["without-typography"])
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise RefcrfError(
            located(recipe, None, f"a setting is missing or wrong: {error}")
        ) from error
    plain = [
        replace(r, tokens=tuple(token._replace(style="") for token in r.tokens))
        if chance.random() < plain_share
        else r
        for r in references + restyled
    ]
    parameters, alike = {"tokenisation": "text"}, stocked + restyled
    return fit_model(corpus, plain, "rich", progress, plan["rule"], parameters, members, alike)


def _restyled(
    folder: Path, styles: Plan, stocked: list[Example], scheme: str, chance: random.Random
) -> list[Example]:
    stocks, shared = read_stocks(folder / styles["file"], stocked)
    return [
        Example("restyled", None, compositor.compose(styles["pattern"]))
        for language, count in styles["count"].items()
        for _ in range(count)
        for compositor in [Compositor([stocks[language], shared, *stocks.values()], chance, scheme)]
    ]
