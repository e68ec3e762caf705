"""What a whole refcrf process costs, and the baseline to set it against. Linux only."""

import os
import re
import subprocess
import sys
import time
from typing import NamedTuple

from shared import SHARED

# AnyStyle 1.6 over the baseline, measured apart: when it labels, and from a list to BibTeX.
ANYSTYLE_LABELS, ANYSTYLE_EXPORTS = 0.29, 0.18


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "refcrf", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def baseline(workload):
    printed = subprocess.check_output(
        [sys.executable, SHARED / "tools/speed_baseline.py", workload]
    )
    return map(int, re.findall(rb"\d+", printed))


def compared(speed, rate, anystyle=ANYSTYLE_LABELS):
    return (
        f"{speed:.0f} references per CPU second, {speed / rate:.2f} times the baseline, "
        f"{speed / rate / anystyle:.1f} times AnyStyle"
    )


def write_list(path, references):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as stream:
        stream.write(b'<listBibl xmlns="http://www.tei-c.org/ns/1.0">\n')
        stream.writelines(references)
        stream.write(b"</listBibl>\n")
    return path
