"""What teaching gains, and what it costs elsewhere: python tests/benchmarks/teaching.py"""

import random
import tempfile
from pathlib import Path
from statistics import mean

from shared import CORPORA, as_file, development_sets, outermost_bibls, score_fields, stripped
from timing import cost

import refcrf

SEEDS = 5
SETS = development_sets()
OTHERS = ("revues", "german", "anystyle", "scielo", "law", "classics", "languages")


def f1(gold, model=None):
    labelled = outermost_bibls(refcrf.annotate(stripped(gold), model).data)
    return score_fields.score(gold, labelled)["f1"]


def trial(gold, size, seed):
    shuffled = random.Random(seed).sample(gold, len(gold))
    model = refcrf.teach(as_file(shuffled[:size])).model
    return f1(shuffled[size:]), f1(shuffled[size:], model), model


def main():
    languages = [score_fields.references(str(f)) for f in sorted(CORPORA.glob("dev/language-*"))]
    untaught = {name: f1(SETS[name]) for name in OTHERS}
    for name, sources, size in (
        ("law", [SETS["law"]], 50),
        ("law", [SETS["law"]], 100),
        ("classics", [SETS["classics"]], 50),
        ("languages", languages, 30),
    ):
        trials = [trial(gold, size, seed) for seed in range(SEEDS) for gold in sources]
        before, after = (mean(row[side] for row in trials) for side in (0, 1))
        models = [row[2] for row in trials[:3]]
        loss = max(
            untaught[other] - mean(f1(SETS[other], model) for model in models)
            for other in OTHERS
            if other != name
        )
        print(f"{name}, {size} taught: {before:.1f} to {after:.1f}, "
              f"{(after - before) / (100 - before):.0%} of the errors removed; "
              f"largest loss on another set {loss:.1f}", flush=True)  # fmt: skip
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "marked.xml")
        source.write_bytes(as_file(SETS["revues"][:200]))
        seconds = cost("teach", source, "-o", Path(folder, "house.model")).cpu
    print(f"200 references: {seconds:.1f} CPU seconds for the whole command")


if __name__ == "__main__":
    main()
