"""Times `refcrf parse` as a whole process, on Linux: python tests/benchmarks/exports.py [OPTION...]

Options such as --fast go to each run. The baseline is measured again before each format, as a
shared machine's speed drifts, and like it each figure is a best run.
"""

import compileall
import random
import sys
import tempfile
from pathlib import Path

from shared import ROOT
from timing import ANYSTYLE_EXPORTS, baseline, compared, cost

DEPOSIT = ["--doi=10.5555/a", "--depositor=A", "--email=a@example.org"]
FORMATS = [[to] for to in ("tei", "json", "biblstruct", "csl-json", "bibtex", "ris", "jats")]
FORMATS += [["crossref", *DEPOSIT], ["bibtex", "--unique"]]


def write_book(path, count):
    """Footnotes and a list in which most references lean on others, and names and words recur."""
    chance = random.Random(0)

    def word():
        return "".join(
            chance.choice("bdklmnrst") + chance.choice("aeiou") for _ in range(3)
        ).title()

    notes, entries = [], []
    for _ in range(count // 5):
        name, title = chance.choice(["Lee", "Roy", word()]), f"The History of {word()}"
        full = f"Ann {name}, {title} (Leeds: Maney, {chance.randrange(1900, 2020)}), p. 4"
        notes += [full, "Ibid., p. 7", f"{name}, op. cit., p. 9", f"{name}, {title}, p. 12"]
        entries.append(f"———, and Eva {word()}. 2001. {title}. Leeds: Maney.")
    body = "".join(f"<note><bibl>{text}</bibl></note>\n" for text in notes)
    body += "".join(f"<bibl>{text}</bibl>\n" for text in ["Lee, Ann. 1990. Fords.", *entries])
    path.write_text(f'<div xmlns="http://www.tei-c.org/ns/1.0">{body}</div>', "utf-8")
    return path


def main(folder, options):
    compileall.compile_dir(ROOT / "refcrf", quiet=1)  # as pip does on installing
    workload = folder / "workload.xml"

    def best(source, to, runs=2):
        arguments = "parse", "-q", source, "-o", folder / to[0], *options, "--to", *to
        return min(cost(*arguments) for _ in range(runs))

    for to in FORMATS:
        count, rate = baseline(workload)
        run, name = best(workload, to), " ".join(word for word in to if word not in DEPOSIT)
        speed = compared(count / run.cpu, rate, ANYSTYLE_EXPORTS)
        print(f"{name}: {speed}; {run.megabytes:.0f} MB", flush=True)
    small, large = (write_book(folder / f"{count}.xml", count) for count in (5000, 50_000))
    growth = best(large, FORMATS[-1], 1).cpu / best(small, FORMATS[-1]).cpu
    print(f"--unique: 50,000 with short forms take {growth:.1f} times as long as 5,000")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1:])
