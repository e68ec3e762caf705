"""Fine-tunes a multilingual transformer, which is too slow to ship, and has it read the pool.

It takes the network's steps: a word is one position, with its pieces and the punctuation around it
added up. That is less than half of the positions that its own tokeniser would make.
"""

import io
import logging
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from data.rebuild.material import HELD_OUT, POOL, Material
from data.rebuild.networks import Head, batches_of, vocabulary_in
from data.rebuild.pool_labels import Advice
from refcrf.core.arrays import Index, Ints, ranges
from refcrf.core.files import write_atomically
from refcrf.tagging.crf import indexes
from refcrf.tagging.ensemble import MAIN
from refcrf.tagging.features.context import Context
from refcrf.tagging.features.steps import steps_in
from refcrf.tagging.lexicon import Lexicon
from refcrf.training.recipe.corpora import Plan

log = logging.getLogger("refcrf")

_WIDTH, _HEADS, _POSITIONS, _STATE = 384, 12, 512, 128
_OF_WORD = ("shape", "length", "topics")
_STEPS_IN_A_BATCH = 360
_NEW_RATE = 1e-3
"""For the parts that are not pretrained."""
_CHECKPOINT_EVERY = 200
_PARTS = {
    "self_attn.out_proj": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "linear1": "intermediate.dense",
    "linear2": "output.dense",
    "norm2": "output.LayerNorm",
}


class _Transformer(nn.Module):  # type: ignore[misc]
    def __init__(self, weights: dict[str, Tensor], layers: int, rows: int, outputs: int) -> None:
        super().__init__()
        kind = weights["embeddings.token_type_embeddings.weight"][0]
        self.positions = weights["embeddings.position_embeddings.weight"] + kind
        self.norm = nn.LayerNorm(_WIDTH, 1e-12)
        self.norm.load_state_dict(
            {part: weights[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")}
        )
        self.layers = nn.Sequential(*(_layer(weights, at) for at in range(layers)))
        self.features = nn.EmbeddingBag(rows, _WIDTH, mode="sum", padding_idx=0)
        nn.init.zeros_(self.features.weight)
        self.lstm = nn.LSTM(_WIDTH, _STATE, bidirectional=True)
        self.output = nn.Linear(2 * _STATE + _WIDTH, outputs)

    def forward(self, embedded: Tensor, rows: Tensor) -> Tensor:
        """Both have a row for each step and a column for each sequence."""
        places = torch.arange(1, len(embedded) + 1).clamp(max=_POSITIONS - 1)
        features = self.features(rows.flatten(0, 1)).view(embedded.shape)
        layer = self.layers(self.norm(embedded + self.positions[places, None]) + features)
        layer = layer + features
        return self.output(torch.cat([self.lstm(layer)[0], layer], -1))


def _layer(weights: dict[str, Tensor], at: int) -> nn.Module:
    layer = nn.TransformerEncoderLayer(_WIDTH, _HEADS, 4 * _WIDTH, 0, "gelu", 1e-12)
    state, prefix = dict[str, Tensor](), f"encoder.layer.{at}"
    for part in ("weight", "bias"):
        state |= {f"{new}.{part}": weights[f"{prefix}.{old}.{part}"] for new, old in _PARTS.items()}
        state[f"self_attn.in_proj_{part}"] = torch.cat(
            [weights[f"{prefix}.attention.self.{n}.{part}"] for n in ("query", "key", "value")]
        )
    layer.load_state_dict(state)
    return layer


class _Teacher:
    def __init__(self, material: Material, lexicon: Lexicon, plan: Plan) -> None:
        steps = steps_in(Context(material.batch, lexicon), Index(np.zeros(0, int)))
        self.steps = steps = steps._replace(of_word={n: steps.of_word[n] for n in _OF_WORD})
        vocabulary = vocabulary_in(steps)
        columns = {name: keys[steps.word] for name, keys in steps.of_word.items()} | steps.of_step
        self.rows = np.column_stack([i[columns[name]] for name, i in indexes(vocabulary).items()])
        self.head = Head(MAIN, material, steps)
        weights = load_file(hf_hub_download(plan["pretrained"], "model.safetensors"))
        stored = Tokenizer.from_file(hf_hub_download(plan["pretrained"], "tokenizer.json"))
        stored.padding = None
        tokeniser = stored.compile()
        table = weights["embeddings.word_embeddings.weight"]
        self.words = torch.zeros(len(material.batch.texts), _WIDTH)
        for at, text in enumerate(material.batch.texts):
            # The shape tells of capitals, and the pieces of a word in capitals tell little.
            written = text.title() if text.isupper() and len(text) > 4 else text
            if pieces := tokeniser.encode(written, add_special_tokens=False).ids:
                self.words[at] = table[pieces].sum(0) / len(pieces) ** 0.5
        torch.manual_seed(0)
        rows = 1 + sum(map(len, vocabulary.values()))
        self.model = _Transformer(weights, plan["layers"], rows, len(self.head.outputs))

    def odds(self, steps: Ints) -> Tensor:
        words = self.words[torch.from_numpy(self.steps.word[steps].astype(np.int64))]
        return self.model(words, torch.from_numpy(self.rows[steps]))

    def train(self, sequences: Ints, rate: float, checkpoint: Path) -> None:
        model = self.model
        new = [p for part in (model.features, model.lstm, model.output) for p in part.parameters()]
        pretrained = [*model.norm.parameters(), *model.layers.parameters()]
        optimiser = torch.optim.AdamW(
            [{"params": pretrained}, {"params": new}], betas=(0.9, 0.98), fused=True
        )
        done, losses = 0, []
        if checkpoint.exists():
            done, *states = torch.load(checkpoint)
            for part, state in zip((model, optimiser), states, strict=True):
                part.load_state_dict(state)
        chance = np.random.default_rng(0)
        batches = list(batches_of(self.steps, sequences, _STEPS_IN_A_BATCH, chance))
        for at, steps in enumerate(batches[done:], done + 1):
            pace = min(at / 100, 1, 1.4 * (1 - (at - 1) / len(batches)))
            for group, full in zip(optimiser.param_groups, (rate, _NEW_RATE), strict=True):
                group["lr"] = pace * full
            loss = self.head.loss(self.odds(steps), steps) / _STEPS_IN_A_BATCH
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            losses.append(float(loss.detach()))
            if at % _CHECKPOINT_EVERY == 0 or at == len(batches):
                stream = io.BytesIO()
                torch.save((at, model.state_dict(), optimiser.state_dict()), stream)
                write_atomically(checkpoint, stream.getvalue())
                mean = np.mean(losses[-_CHECKPOINT_EVERY:])
                log.info("teacher: batch %d of %d, loss %.4f", at, len(batches), mean)

    def advice(self, sequences: Ints) -> Advice:
        odds = np.zeros((len(self.rows), len(self.head.outputs)), np.float16)
        with torch.no_grad():
            for steps in batches_of(self.steps, sequences, 1000, np.random.default_rng(0)):
                odds[steps] = self.odds(steps).log_softmax(-1).numpy()
        bounds = self.steps.bounds
        return Advice(self.head.outputs, odds[ranges(bounds[sequences], bounds[sequences + 1])])


def teacher_advice(
    material: Material, lexicon: Lexicon, plan: Plan, checkpoint: Path
) -> dict[int, Advice]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    teacher = _Teacher(material, lexicon, plan)
    chosen = np.random.default_rng(0).permutation(material.round(0, plan))[: plan["references"]]
    teacher.train(chosen, plan["rate"], checkpoint)
    return {kind: teacher.advice(material.of_kind(kind)) for kind in (HELD_OUT, POOL)}
