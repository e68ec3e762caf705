"""Matching to libraries and to Crossref: python tests/benchmarks/libraries.py [PART]

projects  three real projects, against their editors' links
left-out  the same, with weights that are fitted from nothing on the other two projects
styles    other records, set in six styles, against a library with their next editions and volumes
crossref  one project's records served by the loopback stand-in, with faults
speed     1,000 references against 6,000 and 60,000 records
"""

import json
import logging
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import merging
import numpy as np
from lxml import etree
from shared import ROOT, SHARED
from timing import cost, write_list

import refcrf
from refcrf.core.citation import Verdict
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.resolving.libraries import Libraries
from refcrf.works.citations import citations_of
from refcrf.works.resolver.decision import log_odds
from refcrf.works.resolver.records import WEIGHTS

sys.path.insert(0, str(ROOT / "tests"))
import crossref_stand_in
import score_matches

PROJECTS = {name: SHARED / "libraries" / name for name in ("dhq", "handrit", "iospe")}
VERDICTS = [(field, verdict) for field in WEIGHTS for verdict in Verdict]


def show(name, right, links, wanted):
    print(f"{name}: precision {100 * right / links:.1f}, recall {100 * right / wanted:.1f}")


def scored(name, project, folder, **options):
    result = folder / "result.xml"
    result.write_bytes(refcrf.annotate(project / "references.xml", target=result, **options).data)
    found = score_matches.score(score_matches.read_key(project / "key.tsv"), result)[0]
    links = found["right"] + found["wrong_edition"] + found["wrong_work"]
    show(name, found["right"], links, found["with_record"])


def projects(folder):
    for name, project in PROJECTS.items():
        scored(name, project, folder, bibliography=project.glob("library.*"))


def left_out(_):
    cases = {name: cases_of(project) for name, project in PROJECTS.items()}
    for name, (library, rows) in cases.items():
        weights = fitted([row for other in cases if other != name for row in cases[other][1]])
        links = []
        for found, right in rows:
            reweighed = {
                work: [item._replace(weight=weights[item[:2]]) for item in items]
                for work, items in found.items()
            }
            if work := library.decide(reweighed).work:
                links.append(work.id in right)
        show(f"{name}, left out", sum(links), len(links), sum(bool(right) for _, right in rows))


def cases_of(project):
    """For each reference, the evidence for its candidates and the keys that are right."""
    library = Libraries(Annotator(), project.glob("library.*")).library
    key = score_matches.read_key(project / "key.tsv")
    said = (one.said for one in citations_of(refcrf.references(project / "references.xml")))
    return library, [(library.evidence(work), key[work.id].right) for work in said]


def fitted(rows, shrinkage=0.3):
    """A logit over the candidates and "none". What rules a record out is not fitted."""
    rows = [
        (found, right) for found, right in rows if not right or any(w.id in right for w in found)
    ]
    pairs = [
        (at, w.id in right, e) for at, (found, right) in enumerate(rows) for w, e in found.items()
    ]
    row, is_right = np.array([pair[0] for pair in pairs]), np.array([pair[1] for pair in pairs])
    counts = (Counter(item[:2] for item in items) for _, _, items in pairs)
    features = np.array([[count[name] for name in VERDICTS] for count in counts], float)
    given = np.array([weight for weights in WEIGHTS.values() for weight in weights], float)
    is_fixed = abs(given) >= 9
    weights, has_none = given * is_fixed, np.bincount(row, is_right, len(rows)) == 0
    for _ in range(600):
        odds = np.exp(features @ weights + log_odds(()))
        share = odds / (1 + np.bincount(row, odds, len(rows)))[row]
        wanted = odds * is_right / (np.bincount(row, odds * is_right, len(rows)) + has_none)[row]
        slope = features.T @ (share - wanted) + shrinkage * weights
        curve = features.T @ (share * (1 - share)) + shrinkage + 1
        weights -= 0.12 * ~is_fixed * slope / curve
    return dict(zip(VERDICTS, weights.tolist(), strict=True))


def is_slip(work, original):
    """An article with another year and the same pages is no other work, nor is a book of the
    same year that merely names its edition."""
    if not original:
        return False
    is_late = work["type"] == "article-journal" and work["issued"] != original["issued"]
    return is_late or work.get("edition") != original.get("edition")


def styles(folder):
    works, chance, links, wanted = merging.sample(1), random.Random(1), [], 0
    by_id = {work["id"]: work for work in works}
    works = [work for work in works if not is_slip(work, by_id.get(work.get("sibling-of")))]
    kept = {work["id"]: work for work in works if chance.random() < 2 / 3}
    (library := folder / "library.json").write_text(json.dumps(list(kept.values())), "utf-8")
    for style in merging.LISTS + merging.NOTES:
        entries = merging.without_hidden_siblings(dict(merging.set_in(style, works, folder)), works)
        root = etree.Element("{http://www.tei-c.org/ns/1.0}listBibl")
        for key in chance.sample(sorted(entries), 400):
            etree.SubElement(root, root.tag.replace("listBibl", "bibl"), ana=key).text = entries[
                key
            ]
        linked = refcrf.annotate(etree.tostring(root), bibliography=library, link_as="corresp=")
        for bibl in etree.fromstring(linked.data):
            wanted += bibl.get("ana") in kept
            links += [bibl.get("corresp") == bibl.get("ana")] * ("corresp" in bibl.attrib)
    show("six styles", sum(links), len(links), wanted)


def crossref(folder):
    os.environ.update(REFCRF_CACHE=str(folder), no_proxy="127.0.0.1")
    project = PROJECTS["dhq"]
    records = map(crossref_stand_in.record_of, json.loads((project / "library.json").read_bytes()))
    with crossref_stand_in.serving(records) as service:
        for fault in ("slow", "cut", "429", "503", "html"):
            service.faults.extend([*[None] * 150, fault])
        scored("stand-in", project, folder, lookup="crossref", lookup_url=service.url)


def speed(folder):
    project, chance = PROJECTS["dhq"], random.Random(0)
    lines = [n for n in (project / "references.xml").read_bytes().splitlines() if b"<bibl " in n]
    more = [line.replace(b'xml:id="', b'xml:id="again-') for line in lines[: 1000 - len(lines)]]
    references = write_list(folder / "references.xml", lines + more)
    real = json.loads((project / "library.json").read_bytes())

    def invented(number):
        """Real names and words, so that the index is as crowded as a real one."""
        one, other, third = chance.sample(real, 3)
        words = f"{other['title']} {third['title']}".split()
        title = " ".join(chance.sample(words, (len(words) + 1) // 2))
        return one | {"id": f"more{number}", "title": title, "author": third.get("author", [])}

    command = "annotate", "-qj1", references, "-o", folder / "out.xml", "--overwrite"
    alone = cost(*command)
    print(f"alone: {alone.cpu:.1f} s, {alone.megabytes:.0f} MB")
    for size in 6_000, 60_000:
        library = folder / f"{size}.json"
        library.write_text(json.dumps([*real, *map(invented, range(size - len(real)))]), "utf-8")
        cpu, _, megabytes = cost(*command, "--link", "--bibliography", library)
        print(f"{size:,} records: {cpu:.1f} s, {cpu / alone.cpu:.1f} times, {megabytes:.0f} MB")


if __name__ == "__main__":
    logging.getLogger("refcrf").setLevel(logging.ERROR)
    parts = {part.__name__: part for part in (projects, left_out, styles, crossref, speed)}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as temporary:
            parts[part.replace("-", "_")](Path(temporary))
