"""The steps from a recipe to a bundled model. Each keeps its result, so a run can resume."""

import gc
import logging
import pickle
import random
import zlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from refcrf.core.files import make_folder, write_atomically
from refcrf.core.progress import silent
from refcrf.tagging.crf import Crf
from refcrf.tagging.ensemble import Ensemble
from refcrf.tagging.lexicon import Lexicon, lexicon_with
from refcrf.tagging.model import Model
from refcrf.tagging.network import Network
from refcrf.training.corpus import Example
from refcrf.training.rebuild.calibration import calibrated
from refcrf.training.rebuild.crfs import FEATURES, train_crf
from refcrf.training.rebuild.material import Material, gathered, invented, is_held_out
from refcrf.training.rebuild.pretrained import pretrained_pieces
from refcrf.training.rebuild.silence import Silence
from refcrf.training.recipe.csl import set_in_styles
from refcrf.training.recipe.enrichment import Record, enrich, read_records
from refcrf.training.recipe.shelf import Shelf, read_stocks, read_toml
from refcrf.training.recipe.stock import Stock

log = logging.getLogger("refcrf")

Result = TypeVar("Result")


class Sources(NamedTuple):
    real: list[list[Example]]
    """The examples of each of the recipe's corpora."""
    stocked: list[Example]
    withheld: list[Example]
    """Test references and held-out ones, of which nothing may go into an invented one."""


class Stocks(NamedTuple):
    languages: dict[str, Stock]
    shared: Stock
    records: list[Record]


def start_worker() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    gc.set_threshold(5_000_000)  # millions of tokens, and no cycles


class Pipeline:
    def __init__(
        self, recipe: Path, corpora: Path, work: Path, left_out: str | None = None
    ) -> None:
        """`left_out` is the `files` of a corpus to do without, so as to be scored on it."""
        self.recipe, self.corpora, self.work = recipe, corpora, work
        self.plan = plan = read_toml(recipe)
        self.settings, self.left_out = plan["rebuild"], left_out
        self.scheme = "notes" if plan["rule"] == "notes" else "fields"
        for entries in (plan["corpus"], plan["styles"]["stock"]):
            entries[:] = [entry for entry in entries if entry["files"] != left_out]

    def prepare(self) -> None:
        """Make what the CRFs and the network both need."""
        _ = self.material, self.lexicon

    def save(self, file: Path) -> None:
        self.model().save(file)

    def model(self) -> Model:
        network, material = self.network(), self.material
        ensemble = Ensemble(
            FEATURES, self.scheme, self.lexicon, self.crfs(), network, pairs_names=True
        )
        tagger = calibrated(ensemble, material, self.settings["network"]["weight"])
        rule, parameters = self.plan["rule"], {"tokenisation": "text"}
        return Model(
            rule, self.scheme, "text", FEATURES, material.sources, rule, parameters, tagger,
            material.fingerprints,
        )  # fmt: skip

    def crfs(self) -> dict[str, Crf]:
        def train() -> dict[str, Crf]:
            material, settings = self.material, self.settings["crf"]
            return {n: train_crf(n, material, self.lexicon, settings) for n in material.targets}

        return self._kept("crfs", train)

    def network(self) -> Network:
        def train() -> Network:
            from refcrf.training.rebuild.networks import train_network

            settings, checkpoint = self.settings["network"], self.work / f"{self.scheme}.checkpoint"
            pieces = pretrained_pieces(settings["pretrained"])
            return train_network(self.material, self.lexicon, pieces, settings, checkpoint)

        return self._kept("network", train)

    @cached_property
    def material(self) -> Material:
        def gather() -> Material:
            stocks, chance = self.stocks, random.Random(3)
            made_up = list(
                invented(self.plan, stocks.languages, stocks.shared, self.scheme, chance)
            )
            made_up += self._kept("csl", self._in_csl_styles) if "csl" in self.settings else []
            silence = Silence(stocks.languages)
            return gathered(self.plan, self.scheme, self.sources.real, made_up, silence, chance)

        return self._kept("material", gather)

    @cached_property
    def lexicon(self) -> Lexicon:
        def extend() -> Lexicon:
            lists = read_toml(self.recipe.parent / self.settings["word-lists"])
            for topic, name in (("place", "city-name"), ("forename", "forename")):
                entries = {e for stock in self.stocks.languages.values() for e in stock.lists[name]}
                # A list that had every invented name would be trusted too far.
                words = (e for e in sorted(entries) if e.isalpha() and zlib.crc32(e.encode()) % 5)
                lists["topics"][topic] = " ".join(word for word in words if len(word) > 2)
            return lexicon_with(lists)

        return self._kept("lexicon", extend)

    @cached_property
    def sources(self) -> Sources:
        def read() -> Sources:
            plan, chance = self.plan, random.Random(0)
            shelf = Shelf(self.corpora, plan.get("never"), silent)
            real = [shelf.take(entry, plan["rule"], chance) for entry in plan["corpus"]]
            stocked = [
                e for entry in plan["styles"]["stock"] for e in shelf.take(entry, "v3", chance)
            ]
            held_out = [example for corpus in real for example in corpus if is_held_out(example)]
            return Sources(real, [e for e in stocked if not is_held_out(e)], shelf.tests + held_out)

        return self._kept("sources", read)

    @cached_property
    def stocks(self) -> Stocks:
        def stock() -> Stocks:
            _, stocked, withheld = self.sources
            languages, shared = read_stocks(
                self.recipe.parent / self.plan["styles"]["file"], stocked
            )
            records = read_records(self.corpora / self.settings["records"], withheld)
            enrich(languages, records, withheld, random.Random(1))
            return Stocks(languages, shared, records)

        return self._kept("stocks", stock)

    def _in_csl_styles(self) -> list[Example]:
        stocks, settings = self.stocks, self.settings["csl"]
        count, folder = settings["count"], Path(settings["folder"])
        return set_in_styles(stocks.languages, stocks.records, count, random.Random(2), folder)

    def _kept(self, step: str, make: Callable[[], Result]) -> Result:
        file = self.work / f"{self.scheme}-{step}.pickle"
        if file.exists():
            return cast(Result, pickle.loads(file.read_bytes()))
        log.info("%s: %s", self.scheme, step)
        make_folder(self.work)
        result = make()
        write_atomically(file, pickle.dumps(result))
        return result
