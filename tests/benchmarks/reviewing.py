"""Times `refcrf review` as a whole process, on Linux: python tests/benchmarks/reviewing.py"""

import re
import tempfile
from pathlib import Path

from timing import baseline, cost, write_list


def main(folder):
    workload = folder / "workload.xml"
    count, rate = baseline(workload)
    references = re.findall(rb"(?s)<bibl(?:/>|>.*?</bibl>)\n", workload.read_bytes())

    def best(file):
        return min(cost("review", file, "-o", folder / "page.html") for _ in range(2))

    speed = count / best(workload).cpu
    tenth = best(write_list(folder / "tenth.xml", references[: count // 10]))
    some = cost(
        "review", write_list(folder / "some.xml", references[:5000]), "-o", folder / "p.html"
    )
    print(f"baseline: {rate} references per CPU second")
    print(f"workload: {speed:.0f} references per CPU second, {speed / rate:.2f} times the baseline")
    print(f"workload, times as long as a tenth of it: {count / speed / tenth.cpu:.1f}")
    print(f"5,000 references: {some.megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
