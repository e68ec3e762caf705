"""The scores of annotate --link, and its time on a book. Prints the figures of docs/linking.md."""

import json
import random
import tempfile
from itertools import product
from pathlib import Path

from lxml import etree
from shared import CORPORA
from timing import cost

import refcrf

import score_links  # isort: skip

ARTICLES = sorted((CORPORA / "dev-documents/links").glob("*.xml"))
TEI = f"{{{score_links.NS['t']}}}"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def renumbered(gold, form):
    """The article with its list numbered, and a number in place of each citation."""
    root, numbers = etree.fromstring(gold), {}
    for number, entry in enumerate(root.iter(f"{TEI}bibl"), 1):
        numbers[f"#{entry.get(XML_ID)}"] = number
        entry.text = f"{number}. {entry.text}"
    for ref in list(root.iter(f"{TEI}ref")):
        own = ",".join(str(numbers.get(pointer)) for pointer in ref.get("target").split())
        ref.text = None
        if ref.getprevious() is not None and not ref.getprevious().tail:
            continue  # a further piece of one citation
        if form == "raised":
            etree.SubElement(ref, f"{TEI}hi", rend="sup").text = own
        else:
            ref.text = form.format(own)
    return etree.tostring(root)


def print_scores(name, golds):
    wanted = found = right = 0
    for gold in golds:
        true = score_links.links(gold)
        made = score_links.links(refcrf.annotate(score_links.strip(gold), link=True).data)
        wanted, found, right = wanted + len(true), found + len(made), right + len(true & made)
    print(f"{name}: {wanted} links, recall {right / wanted:.1%}, precision {right / found:.1%}")


def book(entries, citations):
    """Invented, with its bibliography in paragraphs. A fifth of its citations are in notes."""
    chance = random.Random(0)
    syllables = [
        "bar",
        "del",
        "fen",
        "gor",
        "hal",
        "kin",
        "lom",
        "mer",
        "nor",
        "ros",
        "tav",
        "wick",
    ]
    words = ["".join(parts).title() for parts in product(syllables, repeat=3)]
    names = chance.sample(words, entries // 4)
    works = [
        (name, 1950 + 15 * nth + chance.randrange(15), " ".join(chance.sample(words, 2)))
        for name in sorted(names)
        for nth in range(4)
    ]
    cited = chance.sample(works * (citations // entries), citations)
    prose = "The river was crossed at many places, and the towns grew where the fords were safe."
    body = ""
    for at in range(0, citations, 5):
        (a, b, c, d, e) = cited[at : at + 5]
        note = (
            f'{e[0]}, <hi rend="italic">{e[2]}</hi>, 50.' if at % 2 else f"See {e[0]} {e[1]}, 45."
        )
        body += (
            f"<p>{prose} {a[0]} ({a[1]}, 12) says so. {prose}<note>{note}</note> Others differ "
            f"({b[0]} {b[1]}; {c[0]} {c[1]}: 7). {prose} It is disputed ({d[0]} {d[1]}).</p>\n"
        )
    listed = "".join(
        f'<p>{name}, Anna. {year}. <hi rend="italic">{title}</hi>. Oxford: Clarendon Press.</p>\n'
        for name, year, title in works
    )
    return (
        f'<TEI xmlns="{TEI[1:-1]}"><text><body><div>{body}</div>'
        f"<div><head>Bibliography</head>{listed}</div></body></text></TEI>"
    )


def print_times(folder):
    source, report = folder / "book.xml", folder / "report.json"
    for entries, citations in ((100, 500), (1000, 5000), (4000, 20000)):
        source.write_text(book(entries, citations), "utf-8")
        options = "--lists", "--link", "--report", report, "-q", "-o", folder / "linked.xml"
        spent = cost("annotate", source, *options)
        print(
            f"{citations} citations, {entries} entries: {spent.cpu:.1f} CPU seconds, "
            f"{spent.megabytes:.0f} MB, {json.loads(report.read_bytes())['linked']} linked"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print_times(Path(temporary))
    golds = [article.read_bytes() for article in ARTICLES]
    print_scores("author and year", golds)
    for style, form in (("square brackets", "[{}]"), ("round", "({})"), ("raised", "raised")):
        print_scores(style, [renumbered(gold, form) for gold in golds])
