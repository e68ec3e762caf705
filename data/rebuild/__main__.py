"""python -m data.rebuild CORPORA WORK, in a checkout."""

import hashlib
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from data.rebuild.pipeline import Pipeline, start_worker
from refcrf.core.resources import MODELS, ROOT

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("corpora", type=_FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--recipes", type=_FOLDER, default=ROOT / "data/recipe", help="The recipes' folder.")
@click.option("-o", "--output", type=_FOLDER, default=MODELS, help="The folder for the models.")
@click.option("--leave-out", metavar="FILES", help="Do without the corpus that has these files.")
def main(corpora: Path, work: Path, recipes: Path, output: Path, leave_out: str | None) -> None:
    """Make the bundled models from CORPORA. Run it again with the same WORK folder to resume."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    contents = [file.read_bytes() for file in sorted(recipes.rglob("*.toml"))]
    work /= hashlib.sha256(repr((contents, leave_out)).encode()).hexdigest()[:12]
    fields, notes = (
        Pipeline(recipes / f"{name}.toml", corpora, work, leave_out)
        for name in ("references", "notes")
    )
    # The network for fields takes longest. The other core does all the rest meanwhile.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), start_worker) as pool:
        others: list[Future[Any]] = [pool.submit(Pipeline.save, notes, output / "notes.model")]
        pool.submit(Pipeline.prepare, fields).result()
        others += [pool.submit(Pipeline.network, fields), pool.submit(Pipeline.crfs, fields)]
        for job in others:
            job.result()
        pool.submit(Pipeline.save, fields, output / "references.model").result()


if __name__ == "__main__":
    main()
