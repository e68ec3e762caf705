"""Trains the network of a bundled model, with a checkpoint after each round."""

import io
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from data.rebuild.bilstm import Bilstm
from data.rebuild.material import Material
from data.rebuild.pretrained import Pieces
from refcrf.core.arrays import Flags, Index, Ints, ranges
from refcrf.core.files import write_atomically
from refcrf.tagging.crf import Vocabulary, indexes
from refcrf.tagging.ensemble import NAMES
from refcrf.tagging.features.context import Context
from refcrf.tagging.features.steps import Steps, steps_in
from refcrf.tagging.lexicon import Lexicon
from refcrf.tagging.network import Network
from refcrf.tagging.states import output_of
from refcrf.training.recipe.corpora import Plan

log = logging.getLogger("refcrf")

_MOST_KEYS = {"word": 12_000, "stem": 8_000, "ending": 6_000}
_USUAL_KEYS = 4_000
_STEPS_IN_A_BATCH = 1100
_RATE, _EMBEDDING_RATE = 3e-3, 0.08
# What is hidden of a word, and how often. The network must read words that it has never met.
_IDENTITY, _SPELLING = ("word", "stem", "ending"), ("prefix", "suffix", "topics", "left-over")
_WITHOUT_IDENTITY, _WITHOUT_SPELLING = 0.35, 0.1


class Head:
    """The outputs that advise one CRF, and those that each step may have."""

    def __init__(self, name: str, material: Material, steps: Steps) -> None:
        states, targets = material.states[name], material.targets[name]
        self.outputs = sorted({output_of(name, state) for state in states})
        belongs = np.array([[output_of(name, s) == o for o in self.outputs] for s in states])
        self.allowed: Flags = np.vstack(
            [targets.allowed @ belongs, np.ones(len(self.outputs), bool)]
        )
        kind = np.full(len(material.batch.word), -1, np.int32)
        kind[ranges(*material.name_lists) if name == NAMES else slice(None)] = targets.kind
        self.kind = kind[steps.tokens]

    def loss(self, odds: Tensor, steps: Ints) -> Tensor:
        barred = torch.from_numpy(~self.allowed[self.kind[steps]])
        return (odds.logsumexp(-1) - odds.masked_fill(barred, -1e4).logsumexp(-1)).sum()


class _Training:
    def __init__(
        self,
        material: Material,
        lexicon: Lexicon,
        pieces: Pieces,
        plan: Plan,
        vocabulary: Vocabulary | None,
    ) -> None:
        self.steps = steps = steps_in(Context(material.batch, lexicon), Index(pieces.keys))
        self.vocabulary = vocabulary or vocabulary_in(steps)
        index = indexes(self.vocabulary)
        self.word_rows, self.step_rows = (
            np.column_stack([index[name][keys].astype(np.int32) for name, keys in columns.items()])
            for columns in (steps.of_word, steps.of_step)
        )
        self.identity, self.spelling = (
            np.flatnonzero([name in names for name in self.vocabulary])
            for names in (_IDENTITY, _SPELLING)
        )
        self.heads = [Head(name, material, steps) for name in material.targets]
        self.outputs = tuple(output for head in self.heads for output in head.outputs)
        torch.manual_seed(0)
        self.model = Bilstm(
            pieces.embeddings, plan["width"], plan["size"], len(self.outputs), plan["dropout"]
        )
        self.optimiser = torch.optim.AdamW(
            self.model.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True
        )
        rows = 1 + sum(map(len, self.vocabulary.values()))
        self.embeddings, self.squares = (
            torch.zeros(rows, plan["width"]),
            torch.full((rows, 1), 1e-3),
        )

    def learn(self, steps: Ints, pace: float, chance: np.random.Generator) -> float:
        words = self.steps.word[steps.ravel()]
        rows = np.hstack([self.word_rows[words], self.step_rows[steps.ravel()]])
        pieces, draw = self.steps.pieces.T[words], chance.random(len(words))
        rows[np.ix_(draw < _WITHOUT_IDENTITY, self.identity)] = 0
        rows[np.ix_(draw < _WITHOUT_SPELLING, self.spelling)] = pieces[draw < _WITHOUT_SPELLING] = 0

        # Only the embeddings in use take part, as a step over all would cost more than the rest.
        used, local = map(torch.from_numpy, np.unique(rows.astype(np.int64), return_inverse=True))
        table = self.embeddings[used].requires_grad_()
        embedded = torch.nn.functional.embedding_bag(local.view(rows.shape), table, mode="sum")
        odds = self.model(
            embedded.view(*steps.shape, -1), torch.from_numpy(pieces).view(*steps.shape, 3)
        )
        parts = odds.split([len(head.outputs) for head in self.heads], -1)
        loss = sum(head.loss(part, steps) for head, part in zip(self.heads, parts, strict=True))
        self.optimiser.zero_grad()
        torch.as_tensor(loss).backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 0.5 * _STEPS_IN_A_BATCH)
        self.optimiser.param_groups[0]["lr"] = pace * _RATE
        self.optimiser.step()
        self.squares[used] += table.grad.square().mean(1, keepdim=True)
        self.embeddings[used] -= pace * _EMBEDDING_RATE * table.grad / self.squares[used].sqrt()
        self.embeddings[0] = 0
        return float(torch.as_tensor(loss).detach())

    def save(self, file: Path, rounds: int) -> None:
        stream = io.BytesIO()
        state = self.model.state_dict(), self.optimiser.state_dict(), self.embeddings, self.squares
        torch.save((rounds, *state), stream)
        write_atomically(file, stream.getvalue())

    def restore(self, file: Path) -> int:
        rounds, model, optimiser, self.embeddings, self.squares = torch.load(file)
        self.model.load_state_dict(model)
        self.optimiser.load_state_dict(optimiser)
        return int(rounds)


def batches_of(
    steps: Steps, sequences: Ints, size: int, chance: np.random.Generator
) -> Iterator[Ints]:
    """The steps of sequences of one length, a column for each, so that nothing is padded."""
    lengths = np.diff(steps.bounds)[sequences]
    groups = [
        (length, group)
        for length in np.unique(lengths[lengths > 0]).tolist()
        for alike in [chance.permutation(sequences[lengths == length])]
        for group in np.array_split(alike, -(-len(alike) * max(length, 12) // size))
        if len(group)
    ]
    for at in chance.permutation(len(groups)).tolist():
        length, group = groups[at]
        yield steps.bounds[group] + np.arange(length)[:, None]


def train_network(
    material: Material,
    lexicon: Lexicon,
    pieces: Pieces,
    plan: Plan,
    checkpoint: Path,
    start: tuple[Path, Vocabulary] | None = None,
) -> Network:
    """`start` is the checkpoint of an earlier network to go on from, and its vocabulary."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    earlier, vocabulary = start or (None, None)
    training, rounds = _Training(material, lexicon, pieces, plan, vocabulary), plan["rounds"]
    before = training.restore(earlier) if earlier else 0
    for number in range(training.restore(checkpoint) if checkpoint.exists() else 0, rounds):
        chance = np.random.default_rng(before + number)
        torch.manual_seed(before + number)
        chosen = material.round(before + number, plan)
        batches = list(batches_of(training.steps, chosen, _STEPS_IN_A_BATCH, chance))
        loss = 0.0
        for at, steps in enumerate(batches):
            done = number + at / len(batches)
            pace = min(1, 0.02 + 5 * done, plan["decay"] * (1 - done / rounds))
            loss += training.learn(steps, pace, chance)
        training.save(checkpoint, number + 1)
        mean = loss / sum(steps.size for steps in batches)
        log.info("%s: round %d of %d, loss %.4f", checkpoint.stem, number + 1, rounds, mean)
    tables = training.model.tables(training.embeddings)
    return Network(training.outputs, training.vocabulary, pieces.keys, tables)


def vocabulary_in(steps: Steps) -> Vocabulary:
    """The commonest keys of each column."""
    vocabulary: Vocabulary = {}
    columns = {name: keys[steps.word] for name, keys in steps.of_word.items()} | steps.of_step
    for name, column in columns.items():
        keys, counts = np.unique(column, return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: _MOST_KEYS.get(name, _USUAL_KEYS)]
        vocabulary[name] = np.sort(keys[commonest[counts[commonest] >= 5]]).astype(np.int64)
    return vocabulary
