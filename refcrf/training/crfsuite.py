"""Trains one CRF with CRFsuite: `python -m refcrf.training.crfsuite FOLDER`.

It runs as a process of its own because CRFsuite shuffles with C's global random generator, so
only the first training in a process is repeatable.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pycrfsuite


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    def message(self, message: str) -> None:
        if message.startswith("***** Iteration"):
            print(flush=True)  # the parent counts these lines


def main(folder: Path) -> None:
    settings = json.loads((folder / "settings.json").read_text())
    with np.load(folder / "examples.npz") as examples:
        rows, states, bounds = examples["rows"], examples["states"], examples["bounds"]
    trainer = _Trainer(algorithm=settings["algorithm"], params=settings["parameters"])
    names = [str(row) for row in range(rows.max() + 1)]
    for start, end in pairwise(bounds):
        items = [[names[row] for row in token if row] for token in rows[start:end].tolist()]
        trainer.append(items, [str(state) for state in states[start:end]])
    trainer.train(str(folder / "model"))

    tagger = pycrfsuite.Tagger()
    tagger.open(str(folder / "model"))
    learnt = tagger.info()
    weights = np.zeros(settings["shape"], np.float32)
    transitions = np.zeros((weights.shape[1], weights.shape[1]), np.float32)
    for table, found in ((weights, learnt.state_features), (transitions, learnt.transitions)):
        for (row, state), weight in found.items():
            table[int(row), int(state)] = weight
    np.savez(folder / "weights.npz", weights=weights, transitions=transitions)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
