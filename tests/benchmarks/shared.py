"""The shared corpora and scoring tools, as the benchmarks use them."""

import re
import shutil
import sys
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


def field_score(gold, labelled, skip=()):
    score = score_fields.score(gold, outermost_bibls(labelled), skip=skip)
    return f"field F1 {score['f1']:.1f}, wholly right {score['whole']:.0f}%"


def f1(wanted, found):
    """Of two Counters."""
    return 200 * (wanted & found).total() / (wanted.total() + found.total())


def corpora_without(name, folder):
    """A copy of the corpora, as links, in which one file is free to be written."""
    for file in CORPORA.glob("*/*"):
        link = folder / file.relative_to(CORPORA)
        link.parent.mkdir(exist_ok=True)
        if file != CORPORA / name:
            link.symlink_to(file)
    return folder


def quick_recipe(folder):
    """A copy of the recipe for fields that averages two CRFs, which trains in a few minutes."""
    shutil.copytree(RECIPES, folder / "recipe")
    recipe = folder / "recipe/references.toml"
    recipe.write_text(re.sub(r"members = \d+", "members = 2", recipe.read_text("utf-8")), "utf-8")
    return recipe
