"""Loads `refcrf serve` with 8 clients, on Linux: python tests/benchmarks/service.py

Each answer is compared with the one that the same request got when it came alone.
"""

import os
import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from lxml import etree
from shared import ROOT
from timing import baseline, compared

sys.path.append(str(ROOT / "tests"))
from serving import FORM, ask, serving

CLIENTS = 8
BAD = [
    ("/api/processCitation", "text=a"),
    ("/api/processCitation", "citations=%00"),
    ("/annotate", "<div>\n<bibl></div>"),
    ("/parse?to=word", "a"),
]


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6


def send(server, requests):
    """Each request with its answer and its latency, over one connection."""
    results = []
    with closing(server.connect()) as connection:
        for request in requests:
            start = time.perf_counter()
            answer = ask(connection, *request, FORM)[:2]
            results.append((request, answer, time.perf_counter() - start))
    return results


def measure(server, name, route, groups, count, rate):
    good = [(f"/api/{route}", urlencode({"citations": group}, doseq=True)) for group in groups]
    before = cpu_seconds(server)
    expected = {request: answer for request, answer, _ in send(server, good + BAD)}
    alone = len(good) * len(groups[0]) / (cpu_seconds(server) - before)
    assert {expected[request][0] for request in BAD} == {400}
    assert {expected[request][0] for request in good} <= {200, 204}

    choose = random.Random(0).choice
    requests = [choose(BAD if at % 20 == 0 else good) for at in range(count)]
    results, memory, before = [], [], cpu_seconds(server)
    with ThreadPoolExecutor(CLIENTS) as clients:
        for fifth in range(5):
            shares = [requests[fifth::5][client::CLIENTS] for client in range(CLIENTS)]
            results += [r for share in clients.map(send, [server] * CLIENTS, shares) for r in share]
            memory.append(f"{megabytes(server):.0f}")
    references = sum(request not in BAD for request in requests) * len(groups[0])
    together = references / (cpu_seconds(server) - before)
    wrong = sum(answer != expected[request] for request, answer, _ in results)
    cuts = statistics.quantiles([1000 * seconds for *_, seconds in results], n=100)
    print(f"{name}: {len(results)} of {count} requests answered, {wrong} wrongly")
    print(f"  {compared(together, rate)}")
    print(f"  with one client: {compared(alone, rate)}")
    print(f"  latency: median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f} ms")
    print(f"  MB after each fifth: {', '.join(memory)}")
    return wrong


def main(folder):
    _, rate = baseline(folder / "workload.xml")
    print(f"baseline: {rate} references per CPU second")
    workload = etree.parse(folder / "workload.xml").getroot()
    texts = [" ".join("".join(bibl.itertext()).split()) for bibl in workload.iter("{*}bibl")]
    singles = [[text] for text in texts[:500]]
    lists = [texts[start : start + 100] for start in range(0, 4000, 100)]
    with serving(*sys.argv[1:]) as server:
        wrong = measure(server, "single references", "processCitation", singles, 5000, rate)
        wrong += measure(server, "lists of 100", "processCitationList", lists, 200, rate)
    sys.exit(bool(wrong))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
