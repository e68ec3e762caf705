"""Times `refcrf annotate` as a whole process, on Linux: python tests/benchmarks/speed.py

Each figure is the best of a few runs, as the baseline's is: the others were more disturbed.
"""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from shared import ROOT, SHARED


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(*arguments, runs=3):
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        command = [sys.executable, "-m", "refcrf", "annotate", "-q", *map(str, arguments)]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        cpu = usage.ru_utime + usage.ru_stime
        costs.append(Cost(cpu, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6))
    return Cost(*map(min, zip(*costs, strict=True)))


def baseline(workload):
    printed = subprocess.check_output(
        [sys.executable, SHARED / "tools/speed_baseline.py", workload]
    )
    return map(int, re.findall(rb"\d+", printed))


def write_list(path, references):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as stream:
        stream.write(b'<listBibl xmlns="http://www.tei-c.org/ns/1.0">\n')
        stream.writelines(references)
        stream.write(b"</listBibl>\n")
    return path


def write_archive(folder, references, files):
    for at in range(files):
        start = 100 * at % (len(references) - 100)
        write_list(folder / f"{at}.xml", references[start : start + 100])
    return folder


def main(folder):
    compileall.compile_dir(ROOT / "refcrf", quiet=1)  # as pip does on installing
    workload, output = folder / "workload.xml", folder / "output.xml"
    count, rate = baseline(workload)
    whole = cost(workload, "--jobs", 1, "-o", output, runs=5)
    print(f"baseline: {rate} references per CPU second")
    own = count / whole.cpu
    print(f"workload: {own:.0f} per CPU second, {own / rate:.2f} times, {whole.megabytes:.0f} MB")

    references = re.findall(rb"(?s)<bibl(?:/>|>.*?</bibl>)\n", workload.read_bytes())
    one = cost(write_list(folder / "one.xml", references[:1]), "-o", output, runs=10)
    print(f"one reference: {one.wall:.2f} s, {one.wall * rate / 1000:.2f} of the baseline's 1,000")
    tenfold = cost(write_list(folder / "tenfold.xml", references * 10), "-o", output, runs=2)
    print(f"ten times the workload: {tenfold.cpu / whole.cpu:.1f} times as long, "
          f"{tenfold.megabytes:.0f} MB")  # fmt: skip

    small, large = (write_archive(folder / str(n), references, n) for n in (40, 400))
    alone, together = (cost(large, "--jobs", n, "-o", folder / "out", runs=2) for n in (1, 2))
    print(f"400 files of 100 references: {alone.wall:.1f} s on one core, "
          f"{alone.wall / together.wall:.2f} times as fast on two")  # fmt: skip
    few = cost(small, "--jobs", 1, "-o", folder / "out", runs=1)
    print(f"memory: {few.megabytes:.0f} MB for 40 files, {alone.megabytes:.0f} MB for 400")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
