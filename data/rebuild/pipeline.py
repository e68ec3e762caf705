"""The steps from a recipe to a bundled model. Each keeps its result, so a run can resume."""

import gc
import logging
import pickle
import random
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from data.rebuild.calibration import calibrated
from data.rebuild.crfs import FEATURES, train_crf
from data.rebuild.csl import set_in_styles
from data.rebuild.enrichment import Record, enrich, read_records, unlike_tests
from data.rebuild.inventing import invented
from data.rebuild.material import (
    HELD_OUT,
    INVENTED,
    POOL,
    REAL,
    STRESSED,
    Material,
    gathered,
    is_held_out,
    joined,
    with_links_apart,
)
from data.rebuild.noise import with_noise
from data.rebuild.open_labels import OpenLabels
from data.rebuild.pool import (
    Line,
    labelled_notes,
    labelled_references,
    read_pool,
    unlabelled_references,
)
from data.rebuild.pool_labels import Advice, agreed_labels
from data.rebuild.pretrained import pretrained_pieces
from data.rebuild.refilling import refilled
from data.rebuild.written import written_references
from refcrf.core.files import make_folder, write_atomically
from refcrf.core.progress import silent
from refcrf.tagging.crf import Crf
from refcrf.tagging.ensemble import MAIN, Ensemble
from refcrf.tagging.lexicon import Lexicon, lexicon_with
from refcrf.tagging.model import Model
from refcrf.tagging.network import Network
from refcrf.training.corpus import Example
from refcrf.training.recipe.corpora import Corpora, Plan, read_stocks, read_toml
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


def _step(make: Callable[["Pipeline"], Result]) -> cached_property[Result]:
    """A property that is kept in the work folder."""

    def kept(pipeline: "Pipeline") -> Result:
        file = pipeline.work / f"{pipeline.scheme}-{make.__name__}.pickle"
        if file.exists():
            return cast(Result, pickle.loads(file.read_bytes()))
        log.info("%s: %s", pipeline.scheme, make.__name__)
        make_folder(pipeline.work)
        result = make(pipeline)
        write_atomically(file, pickle.dumps(result))
        return result

    return cached_property(kept)


class Pipeline:
    def __init__(
        self, recipe: Path, corpora: Path, work: Path, left_out: str | None = None
    ) -> None:
        """`left_out` is the `files` of a corpus to do without, so as to be scored on it."""
        self.recipe, self.corpora, self.work = recipe, corpora, work
        self.plan = plan = read_toml(recipe)
        self.settings = plan["rebuild"]
        self.scheme = "notes" if plan["rule"] == "notes" else "fields"
        for entries in (plan["corpus"], plan["styles"]["stock"]):
            entries[:] = [entry for entry in entries if entry["files"] != left_out]

    def run(self, step: str) -> None:
        """For a worker process, which leaves the result in the work folder."""
        getattr(self, step)

    def save(self, file: Path) -> None:
        self.model().save(file)

    def model(self) -> Model:
        if "teacher" not in self.settings:
            return self.draft
        return self._model(self.crfs, self.network, self.taught_material, self._student_settings)

    @property
    def _student_settings(self) -> Plan:
        settings: Plan = self.settings["network"] | self.settings["taught-network"]
        return settings

    @cached_property
    def draft(self) -> Model:
        """The model of the labelled and the invented references alone."""
        settings = self.settings["network"]
        return self._model(self.draft_crfs, self.draft_network, self.material, settings)

    @_step
    def draft_crfs(self) -> dict[str, Crf]:
        material, settings = self.material, self.settings["crf"]
        return {name: train_crf(name, material, self.lexicon, settings) for name in material.labels}

    @_step
    def draft_network(self) -> Network:
        return self._network(self.material, self.settings["network"], "draft")

    @_step
    def crfs(self) -> dict[str, Crf]:
        """The pool has no parts of names, so their CRF stays as it is."""
        settings = self.settings["crf"] | self.settings["taught-crf"]
        main = train_crf(MAIN, self.taught_material, self.lexicon, settings)
        return self.draft_crfs | {MAIN: main}

    @_step
    def network(self) -> Network:
        material, settings = self.taught_material, self._student_settings
        return self._network(material, settings, "taught", self.draft_network)

    @_step
    def teacher_advice(self) -> dict[int, Advice]:
        """For the pool, and for the held-out references, by which the teacher can be judged."""
        from data.rebuild.teacher import teacher_advice

        settings, chance = self.settings["teacher"], random.Random(4)
        made_up = self._with_noise(self._invented(chance, settings["invented-share"]), chance)
        material = joined([self.real, made_up, self.pool])
        return teacher_advice(material, self.lexicon, settings, self.work / "teacher.checkpoint")

    @_step
    def pool_labels(self) -> list[list[str] | None]:
        advice, settings = self.teacher_advice[POOL], self.settings["teacher"]
        return agreed_labels(self.draft._tagger, self.pool.batch, advice, settings)

    @cached_property
    def taught_material(self) -> Material:
        return joined([self.material.with_pool_labels(self.pool_labels), self.stressed])

    @cached_property
    def material(self) -> Material:
        parts = [self.real, self.invented]
        if "csl" in self.settings:
            parts.append(self.in_csl_styles)
        if "refilled" in self.settings:
            parts.append(self.refilled)
        if "teacher" in self.settings:
            parts.append(self.pool)
        return joined(parts)

    @_step
    def real(self) -> Material:
        trained_on, held_out = self._real_examples
        chance = random.Random(5)
        parts = self._gathered(trained_on, REAL, chance), self._gathered(held_out, HELD_OUT, chance)
        return joined(parts)

    @_step
    def refilled(self) -> Material:
        chance = random.Random(6)
        examples = refilled(self._real_examples[0], self.settings["refilled"], chance)
        return self._with_noise(examples, chance)

    @_step
    def invented(self) -> Material:
        chance = random.Random(3)
        return self._with_noise(self._invented(chance), chance)

    @_step
    def stressed(self) -> Material:
        (languages, shared, _), chance = self.stocks, random.Random(8)
        plan = self.plan | {"rebuild": self.settings | self.settings["stressed"]}
        examples = invented(plan, languages, shared, self.scheme, chance)
        return self._with_noise(examples, chance, STRESSED)

    @_step
    def in_csl_styles(self) -> Material:
        stocks, settings, chance = self.stocks, self.settings["csl"], random.Random(2)
        count, folder = settings["count"], Path(settings["folder"])
        examples = set_in_styles(stocks.languages, stocks.records, count, chance, folder)
        return self._with_noise(examples, chance)

    @_step
    def pool(self) -> Material:
        """Unlabelled references. They keep their typography until the teacher has read them."""
        settings, chance = self.settings["pool"], random.Random(7)
        lines = [line for line in self.lines if line.source not in settings["held-out"]]
        withheld = {e.fingerprint for e in chain(self.sources.withheld, self._real_examples[1])}
        examples = unlabelled_references(lines, settings["most-of-a-source"], chance)
        kept = (example for example in examples if example.fingerprint not in withheld)
        return gathered(kept, POOL, self.scheme, 0, chance)

    @cached_property
    def lines(self) -> list[Line]:
        settings = self.settings["pool"]
        return read_pool(self.corpora / settings["folder"], self.recipe.parent / settings["labels"])

    @_step
    def lexicon(self) -> Lexicon:
        lists = read_toml(self.recipe.parent / self.settings["word-lists"])
        for topic, name in (("place", "city-name"), ("forename", "forename")):
            entries = {e for stock in self.stocks.languages.values() for e in stock.lists[name]}
            # A list that had every invented name would be trusted too far.
            words = (e for e in sorted(entries) if e.isalpha() and zlib.crc32(e.encode()) % 5)
            lists["topics"][topic] = " ".join(word for word in words if len(word) > 2)
        return lexicon_with(lists)

    @_step
    def sources(self) -> Sources:
        plan, chance = self.plan, random.Random(0)
        corpora = Corpora(self.corpora, plan.get("never"), silent)
        real = [corpora.take(entry, plan["rule"], chance) for entry in plan["corpus"]]
        stocked = [
            e for entry in plan["styles"]["stock"] for e in corpora.take(entry, "v3", chance)
        ]
        held_out = [example for corpus in real for example in corpus if is_held_out(example)]
        return Sources(real, [e for e in stocked if not is_held_out(e)], corpora.tests + held_out)

    @_step
    def stocks(self) -> Stocks:
        _, stocked, withheld = self.sources
        languages, shared = read_stocks(self.recipe.parent / self.plan["styles"]["file"], stocked)
        records = read_records(self.corpora / self.settings["records"], withheld)
        enrich(languages, records, withheld, random.Random(1))
        return Stocks(languages, shared, records)

    @cached_property
    def _real_examples(self) -> tuple[list[Example], list[Example]]:
        """Those to train on, and the held-out ones.

        Each repeat is a copy, so that some lose their typography and some do not.
        """
        trained_on, held_out = list[Example](), list[Example]()

        def add(example: Example, repeat: int) -> None:
            if is_held_out(example) or not repeat:
                held_out.append(example)
            else:
                trained_on.extend([example] * repeat)

        open_labels = OpenLabels(self.stocks.languages)
        for entry, corpus in zip(self.plan["corpus"], self.sources.real, strict=True):
            for example in corpus:
                tokens = with_links_apart(example.tokens)
                if self.scheme == "fields":
                    tokens = open_labels.loosened(tokens, entry.get("unsure", {}))
                add(replace(example, tokens=tokens), entry.get("repeat", 1))
        settings, withheld = self.settings["pool"], {e.fingerprint for e in self.sources.withheld}
        read = labelled_references if self.scheme == "fields" else labelled_notes
        for line in (line for line in self.lines if line.references is not None):
            for example in (e for e in read(line) if e.fingerprint not in withheld):
                add(example, 0 if line.source in settings["held-out"] else settings["repeat"])
        if settings := self.settings.get("written"):
            written = written_references(self.recipe.parent / settings["folder"])
            for example in unlike_tests(written, self.stocks.languages, self.sources.withheld):
                add(example, settings["repeat"])
        return trained_on, held_out

    def _invented(self, chance: random.Random, share: float = 1) -> Iterable[Example]:
        languages, shared, _ = self.stocks
        return invented(self.plan, languages, shared, self.scheme, chance, share)

    def _with_noise(
        self, examples: Iterable[Example], chance: random.Random, kind: int = INVENTED
    ) -> Material:
        noisy = (replace(e, tokens=with_noise(e.tokens, chance)) for e in examples)
        return self._gathered(noisy, kind, chance)

    def _gathered(self, examples: Iterable[Example], kind: int, chance: random.Random) -> Material:
        return gathered(examples, kind, self.scheme, self.plan["without-typography"], chance)

    def _network(
        self, material: Material, settings: Plan, name: str, draft: Network | None = None
    ) -> Network:
        from data.rebuild.networks import train_network

        checkpoint, earlier = (self.work / f"{self.scheme}-{n}.checkpoint" for n in (name, "draft"))
        pieces = pretrained_pieces(settings["pretrained"])
        start = (earlier, draft.vocabulary) if draft else None
        return train_network(material, self.lexicon, pieces, settings, checkpoint, start)

    def _model(
        self, crfs: dict[str, Crf], network: Network, material: Material, settings: Plan
    ) -> Model:
        ensemble = Ensemble(FEATURES, self.scheme, self.lexicon, crfs, network)
        tagger = calibrated(ensemble, material, settings["weight"])
        tagger = replace(tagger, sure_lead=settings.get("sure-lead"))
        rule, parameters = self.plan["rule"], {"tokenisation": "text"}
        return Model(
            rule, self.scheme, "text", FEATURES, dict(material.sources), rule, parameters, tagger,
            material.fingerprints,
        )  # fmt: skip
