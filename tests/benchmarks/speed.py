"""Times `refcrf annotate` as a whole process, on Linux: python tests/benchmarks/speed.py

A shared machine's speed drifts, so the two sides of each ratio run next to each other. The
workload's figures are the medians of a few such rounds, with their ranges.
"""

import compileall
import re
import statistics
import tempfile
from pathlib import Path

from shared import ROOT
from timing import ANYSTYLE_LABELS, baseline, write_list
from timing import cost as command_cost

ROUNDS = 3


def cost(*arguments):
    return command_cost("annotate", "-q", *arguments)


def write_archive(folder, references, files):
    for at in range(files):
        start = 100 * at % (len(references) - 100)
        write_list(folder / f"{at}.xml", references[start : start + 100])
    return folder


def one_round(folder):
    workload, output, shared = (folder / f"{name}.xml" for name in ("workload", "output", "shared"))
    count, rate = baseline(workload)
    fast = min(cost(workload, "--jobs", 1, "--fast", "-o", output) for _ in range(2))
    alone = min(cost(workload, "--jobs", 1, "-o", output) for _ in range(2))
    together = min(cost(workload, "--jobs", 2, "-o", shared).wall for _ in range(2))
    assert shared.read_bytes() == output.read_bytes()
    figures = {"baseline, references per CPU second": rate}
    for name, run in (("workload", alone), ("with --fast", fast)):
        figures[f"{name}, references per CPU second"] = speed = count / run.cpu
        figures[f"{name}, times the baseline"] = speed / rate
        figures[f"{name}, times AnyStyle"] = speed / rate / ANYSTYLE_LABELS
        figures[f"{name}, MB"] = run.megabytes
    return figures | {"workload, times as fast on two cores": alone.wall / together}


def print_other_sizes(folder):
    workload, output = folder / "workload.xml", folder / "output.xml"
    references = re.findall(rb"(?s)<bibl(?:/>|>.*?</bibl>)\n", workload.read_bytes())
    single = write_list(folder / "one.xml", references[:1])
    print(f"one reference: {min(cost(single, '-o', output).wall for _ in range(3)):.2f} s")
    files = workload, write_list(folder / "tenfold.xml", references * 10), workload
    before, tenfold, after = (cost(file, "--jobs", 1, "-o", output) for file in files)
    growth = 2 * tenfold.cpu / (before.cpu + after.cpu)
    print(f"ten times the workload: {growth:.1f} times as long, {tenfold.megabytes:.0f} MB")
    for files, jobs in ((40, 1), (400, 1), (400, 2)):
        archive = write_archive(folder / str(files), references, files)
        run = cost(archive, "--jobs", jobs, "-o", folder / f"out-{files}-{jobs}")
        print(f"{files} files of 100, --jobs {jobs}: {run.wall:.1f} s, {run.megabytes:.0f} MB")


def main(folder):
    compileall.compile_dir(ROOT / "refcrf", quiet=1)  # as pip does on installing
    rounds = [one_round(folder) for _ in range(ROUNDS)]
    for measure in rounds[0]:
        values = [figures[measure] for figures in rounds]
        print(f"{measure}: {statistics.median(values):.2f}, {min(values):.2f} to {max(values):.2f}")
    print_other_sizes(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
