"""Where the time goes on the speed workload: python tests/benchmarks/stages.py

Set OPENBLAS_NUM_THREADS=1, as the command does, or idle threads count as the network's time.
"""

import gc
import time
from collections import Counter

from shared import CORPORA, score_fields

import refcrf
from refcrf.documents import survey
from refcrf.documents.writing.edits import Edits
from refcrf.pipeline.labelling import annotator
from refcrf.tagging.crf import Crf
from refcrf.tagging.network import Network

STAGES = {
    "reading with expat": (annotator, "read_document"),
    "the survey in Saxon": (survey, "run_stylesheet"),
    "tokenising and describing words": (annotator, "tokenise"),
    "features and scores": (Crf, "scores"),
    "the network": (Network, "read"),
    "Viterbi": (Crf, "decode"),
    "inserting tags": (Edits, "add"),
}
spent = Counter()


def timed(stage, function):
    def run(*arguments, **options):
        start = time.process_time()
        result = function(*arguments, **options)
        spent[stage] += time.process_time() - start
        return result

    return run


def main():
    gc.set_threshold(500_000)  # as the command does
    folders = ("revues", "anystyle", "grobid")
    files = sorted(file for name in folders for file in (CORPORA / name).glob("*.xml"))
    workload = score_fields.strip([r for file in files for r in score_fields.references(str(file))])
    refcrf.annotate(b"<bibl>Start-up is measured by speed.py</bibl>")
    for stage, (owner, name) in STAGES.items():
        setattr(owner, name, timed(stage, getattr(owner, name)))
    timed("all", refcrf.annotate)(workload)
    total = spent.pop("all")
    spent["spans, identifiers and the rest"] = total - spent.total()
    for stage, seconds in spent.most_common():
        print(f"{seconds / total:4.0%}  {stage}")


if __name__ == "__main__":
    main()
