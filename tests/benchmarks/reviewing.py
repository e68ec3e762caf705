"""Times `refcrf review` as a whole process, on Linux: python tests/benchmarks/reviewing.py"""

import re
import tempfile
from pathlib import Path

from timing import baseline, compared, cost, write_list


def main(folder):
    workload = folder / "workload.xml"
    count, rate = baseline(workload)
    references = re.findall(rb"(?s)<bibl(?:/>|>.*?</bibl>)\n", workload.read_bytes())

    def best(file):
        return min(cost("review", file, "-o", folder / "page.html") for _ in range(2))

    whole = best(workload)
    tenth = best(write_list(folder / "tenth.xml", references[: count // 10]))
    print(f"workload: {compared(count / whole.cpu, rate)}; {whole.megabytes:.0f} MB")
    print(f"workload, times as long as a tenth of it: {whole.cpu / tenth.cpu:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
