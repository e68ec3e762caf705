"""refcrf teach."""

from pathlib import Path

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import (
    STANDARD,
    as_source,
    check_files,
    log,
    showing_progress,
    write_result,
)
from refcrf.core.text import counted
from refcrf.documents.files.plan import MODEL, Output


@click.command()
@options.files
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option("--model", metavar="MODEL", help="The model to start from, if not the bundled one.")
@click.option(
    "--overwrite",
    is_flag=True,
    help="Replace a file of another kind, or a model although teaching did not help.",
)
@options.quiet
def teach(files: tuple[str, ...], output: str, model: str | None, overwrite: bool) -> None:
    """Adapt the model to your house style.

    FILE is TEI in which a person has marked or confirmed references, or a folder of such files.
    A model's labels that nobody has confirmed are skipped. Use the result with --model.
    """
    from refcrf.training.teaching.teach import files_in  # slow to import

    sources = list(files_in(map(as_source, files)))
    paths = [STANDARD if isinstance(source, bytes) else source for source in sources]
    check_files([*paths, model], [Output(output, MODEL)], overwrite)
    with showing_progress() as progress:
        teaching = refcrf.teach(sources, model, progress=progress)
    counts = {"reference": teaching.references, "note": teaching.notes}
    learnt = " and ".join(counted(n, kind) for kind, n in counts.items() if n)
    skipped = f"; skipped {teaching.skipped} with a model's labels that nobody has confirmed"
    lines = [f"Learnt from {learnt}{skipped * bool(teaching.skipped)}.", *teaching.scores()]
    is_in_vain = bool(teaching.gain or teaching.notes_gain) and not teaching.helped
    if is_in_vain:
        lines.append("Teaching did not help. Correct more references, and teach again.")
    is_written = not is_in_vain or overwrite or not Path(output).is_file()
    if is_written:
        teaching.model.save(output)
    write_result("".join(f"{line}\n" for line in lines))
    if not is_written:
        log.warning("%s is left as it was; --overwrite would replace it", output)
    else:
        log.info("%s with --model %s", "You can still try it" if is_in_vain else "Use it", output)
