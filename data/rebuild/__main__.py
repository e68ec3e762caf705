"""python -m data.rebuild CORPORA WORK, in a checkout."""

import hashlib
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from data.rebuild.pipeline import Pipeline, start_worker
from refcrf.core.resources import MODELS, ROOT

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_STAGES = (
    ("real",),
    ("invented", "in_csl_styles", "refilled", "pool", "stressed", "lexicon"),
    ("teacher_advice", "draft_network", "draft_crfs"),
    ("pool_labels",),
    ("network", "crfs"),
)
"""The steps of one stage need only those of earlier ones, and so can run side by side."""


@click.command()
@click.argument("corpora", type=_FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--recipes", type=_FOLDER, default=ROOT / "data/recipe", help="The recipes' folder.")
@click.option("-o", "--output", type=_FOLDER, default=MODELS, help="The folder for the models.")
@click.option("--leave-out", metavar="FILES", help="Do without the corpus that has these files.")
def main(corpora: Path, work: Path, recipes: Path, output: Path, leave_out: str | None) -> None:
    """Make the bundled models from CORPORA. Run it again with the same WORK folder to resume."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    contents = [file.read_bytes() for file in sorted(recipes.rglob("*.*"))]
    work /= hashlib.sha256(repr((contents, leave_out)).encode()).hexdigest()[:12]
    fields, notes = (
        Pipeline(recipes / f"{name}.toml", corpora, work, leave_out)
        for name in ("references", "notes")
    )
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), start_worker) as workers:
        for steps in _STAGES:
            for job in [workers.submit(Pipeline.run, fields, step) for step in steps]:
                job.result()
        saved = (fields, "references.model"), (notes, "notes.model")
        for job in [workers.submit(Pipeline.save, model, output / name) for model, name in saved]:
            job.result()


if __name__ == "__main__":
    main()
