"""refcrf teach."""

import click

import refcrf
from refcrf.cli import options
from refcrf.cli.terminal import as_source, check_output, log, showing_progress, write_result


@click.command()
@options.files
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option("--model", metavar="MODEL", help="The model to start from, if not the bundled one.")
@options.quiet
def teach(files: tuple[str, ...], output: str, model: str | None) -> None:
    """Adapt the model to your house style.

    FILE is TEI in which a person has marked or confirmed references, or a folder of such files.
    References that still have the model's cert are skipped. Use the result with --model.
    """
    check_output(output, files)
    with showing_progress() as progress:
        teaching = refcrf.teach(map(as_source, files), model, progress=progress)
    teaching.model.save(output)
    counts = {"reference": teaching.references, "note": teaching.notes}
    learnt = " and ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n)
    lines = [f"Learnt from {learnt}; skipped {teaching.skipped} that still have the model's cert."]
    for name, before, after in (
        ("Field F1", teaching.before, teaching.after),
        ("References in notes, F1", teaching.notes_before, teaching.notes_after),
    ):
        if before is not None and after is not None:
            lines.append(
                f"{name}, by cross-validation: {100 * before:.1f} before, {100 * after:.1f} after."
            )
    if len(lines) == 1:
        lines.append("These are too few to tell whether teaching helps.")
    elif not teaching.helped:
        lines.append(
            "Teaching did not help. Keep the model that you had, or correct more references."
        )
    write_result("".join(f"{line}\n" for line in lines))
    log.info("Use it with --model %s", output)
