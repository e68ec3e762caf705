"""Times `refcrf annotate` as a whole process, on Linux: python tests/benchmarks/speed.py

A shared machine's speed drifts, so the two sides of each ratio run next to each other. Each figure
is the median of a few such rounds, with their range.
"""

import compileall
import re
import statistics
import tempfile
from pathlib import Path

from shared import ROOT
from timing import baseline, write_list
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
    workload, output = folder / "workload.xml", folder / "output.xml"
    count, rate = baseline(workload)
    references = re.findall(rb"(?s)<bibl(?:/>|>.*?</bibl>)\n", workload.read_bytes())
    single = write_list(folder / "one.xml", references[:1])
    one = min(cost(single, "-o", output).wall for _ in range(3))
    before = [cost(workload, "--jobs", 1, "-o", output) for _ in range(3)]
    fast = [cost(workload, "--fast", "-o", output) for _ in range(3)]
    tenfold = cost(write_list(folder / "tenfold.xml", references * 10), "-o", output)
    after = [cost(workload, "--jobs", 1, "-o", output) for _ in range(3)]
    small, large = (write_archive(folder / str(n), references, n) for n in (40, 400))
    runs = [cost(large, "--jobs", n, "-o", folder / "out") for n in (1, 2, 2, 1)]
    alone, together = (runs[0].wall + runs[3].wall) / 2, (runs[1].wall + runs[2].wall) / 2
    few = cost(small, "--jobs", 1, "-o", folder / "out")

    # The baseline is a best run, so it meets a best run. A long run meets a mean of short ones.
    own = count / min(run.cpu for run in before)
    usual = statistics.mean(run.cpu for run in before + after)
    return {
        "baseline, references per CPU second": rate,
        "workload, references per CPU second": own,
        "workload, times the baseline": own / rate,
        "workload with --fast, times the baseline": count / min(run.cpu for run in fast) / rate,
        "workload, MB": max(run.megabytes for run in before),
        "one reference, seconds": one,
        "one reference, share of the baseline's 1,000": one * rate / 1000,
        "ten times the workload, times as long": tenfold.cpu / usual,
        "ten times the workload, MB": tenfold.megabytes,
        "400 files of 100 references, seconds on one core": alone,
        "400 files, times as fast on two cores": alone / together,
        "40 files, MB": few.megabytes,
        "400 files, MB": runs[0].megabytes,
    }


def main(folder):
    compileall.compile_dir(ROOT / "refcrf", quiet=1)  # as pip does on installing
    rounds = [one_round(folder) for _ in range(ROUNDS)]
    for measure in rounds[0]:
        values = [figures[measure] for figures in rounds]
        print(f"{measure}: {statistics.median(values):.2f}, {min(values):.2f} to {max(values):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
