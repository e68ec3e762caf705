"""What a publisher's own references add: python tests/benchmarks/own_references.py

Exparser's German references play the new source. The recipe is trained without them, and then with
50 and 200 as the publisher's own. It takes about 10 minutes.
"""

import logging
import random
import re
import tempfile
from pathlib import Path

from shared import CORPORA, field_score, quick_recipe, score_fields, stripped

import refcrf


def recipe_without_exparser(folder):
    recipe = quick_recipe(folder)
    blocks = recipe.read_text("utf-8").split("\n\n")
    kept = "\n\n".join(block for block in blocks if 'name = "Exparser"' not in block)
    recipe.write_text(re.sub(".*excite-de.*\n", "", kept), "utf-8")
    return recipe


def usable_lines():
    for file in sorted(CORPORA.glob("excite-de/*.txt")):
        faulty = {problem.line for problem in refcrf.validate(file)}
        lines = enumerate(file.read_bytes().split(b"\n"), 1)
        yield from (line for at, line in lines if line.strip() and at not in faulty)


def main(folder):
    recipe, own = recipe_without_exparser(folder), folder / "own.txt"
    lines = random.Random(0).sample(list(usable_lines()), 200)
    gold = score_fields.references(str(CORPORA / "dev/german.xml"))
    for count in (0, 50, 200):
        own.write_bytes(b"\n".join(lines[:count]))
        model = refcrf.train_recipe(recipe, CORPORA, [own] if count else [])
        labelled = refcrf.annotate(stripped(gold), model).data
        print(f"{count} own references: {field_score(gold, labelled, ['place'])}", flush=True)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
