"""The shared corpora and scoring tools, as the benchmarks use them."""

import copy
import sys
import tomllib
from pathlib import Path

from lxml import etree

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CORPORA = SHARED / "corpora"
RECIPES = ROOT / "data" / "recipe"

if not SHARED.is_dir():
    sys.exit(f"the benchmarks need the corpora and tools in {SHARED}")
sys.path.insert(0, str(SHARED / "tools"))
import score_fields  # noqa: E402


def outermost_bibls(data):
    root = etree.fromstring(data, etree.XMLParser(collect_ids=False))
    return root.xpath("//*[local-name()='bibl'][not(ancestor::*[local-name()='bibl'])]")


def stripped(gold, *, typography=True):
    root = etree.fromstring(score_fields.strip(gold))
    if not typography:
        etree.strip_tags(root, "{*}hi", "{*}emph")
    return etree.tostring(root, encoding="UTF-8")


def development_sets():
    """By name, with the sources that no model is trained on first."""
    names = (
        *("language-*", "law", "classics", "gerdracor", "fihrist", "glossa"),
        *("scielo", "revues", "german", "anystyle"),
    )
    return {
        name.replace("-*", "s"): [
            reference
            for file in sorted(CORPORA.glob(f"dev/{name}.xml"))
            for reference in score_fields.references(str(file))
        ]
        for name in names
    }


def held_out_lines():
    """The labelled lines of those sources of the pool that no model learns from."""
    sys.path.insert(0, str(ROOT))
    from data.rebuild.pool import read_pool

    pool = tomllib.loads((RECIPES / "references.toml").read_text("utf-8"))["rebuild"]["pool"]
    lines = read_pool(CORPORA / pool["folder"], RECIPES / pool["labels"])
    return [
        line for line in lines if line.references is not None and line.source in pool["held-out"]
    ]


def as_file(elements):
    root = etree.Element("{http://www.tei-c.org/ns/1.0}div")
    root.extend(map(copy.deepcopy, elements))
    return etree.tostring(root, encoding="UTF-8")
