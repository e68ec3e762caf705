"""Sets records in real CSL styles, as labelled references.

Needs Node, with the npm package `citeproc` where `require` finds it, such as on NODE_PATH.
"""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import dropwhile
from pathlib import Path
from typing import Any

from lxml import etree

from data.rebuild.csl.labels import labelled
from data.rebuild.csl.printed import UnsureError, phrase
from data.rebuild.csl.records import Cataloguer
from data.rebuild.csl.styles import Style, choose_style, marked, read_styles
from data.rebuild.enrichment import Record
from refcrf.core.errors import RefcrfError, located
from refcrf.core.progress import Progress, silent
from refcrf.core.tokens import NO_LABEL, Token
from refcrf.training.corpus import Example
from refcrf.training.recipe.stock import Stock

ENTRY, NOTE, LATER_NOTE = "csl", "csl-note", "csl-later-note"
"""An example's `file`: a bibliography's entry, a first citation in a note, or a later one."""

DEBIAN_FOLDER = Path("/usr/share/citation-style-language")

# Each language's share of the references, and its locales.
_LANGUAGES = {
    "en": (20, "en-US en-GB"),
    "fr": (9, "fr-FR fr-FR fr-CA"),
    "de": (11, "de-DE de-DE de-AT de-CH"),
    "it": (6, "it-IT"),
    "es": (8, "es-ES es-ES es-MX es-CL"),
    "pt": (7, "pt-BR pt-BR pt-PT"),
    "nl": (5, "nl-NL"),
    "sv": (5, "sv-SE"),
    "la": (2, "la en-GB de-DE it-IT fr-FR"),
    "pl": (6, "pl-PL"),
    "cs": (5, "cs-CZ"),
    "sl": (4, "sl-SI"),
    "ru": (7, "ru-RU"),
    "zh": (2.5, "zh-CN"),
    "ja": (2.5, "ja-JP"),
}
_MARKER_TERMS = re.compile(
    "accessed|and|and others|at|available at|by|cited|et-al|from|in|online|retrieved|presented at"
    "|page|number-of-pages|volume|issue|editor|translator|editortranslator"
)
_BATCH = 50
"""Records to a style. Loading a style costs as much as setting some dozens."""


def set_in_styles(
    stocks: Mapping[str, Stock],
    records: list[Record],
    count: int,
    chance: random.Random,
    folder: Path = DEBIAN_FOLDER,
    progress: Progress = silent,
    dropped: Counter[str] | None = None,
) -> list[Example]:
    """`folder` holds `styles` and `locales`. `dropped` counts the reasons for leaving texts out."""
    if not (styles := read_styles(folder / "styles")):
        raise RefcrfError(located(folder / "styles", None, "no CSL style is in this folder"))
    if not (node := shutil.which("node")):
        raise RefcrfError("setting references in CSL styles needs Node, which is not installed")
    languages = [language for language in _LANGUAGES if language in stocks]
    cataloguers = {language: Cataloguer(language, stocks, records, chance) for language in stocks}
    dropped = Counter() if dropped is None else dropped
    examples: list[Example] = []
    command, pipe = [node, str(Path(__file__).with_name("render.js"))], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as citeproc:
        for _ in range(100 + 10 * count // _BATCH):
            progress("Setting in CSL styles", min(len(examples), count), count)
            if len(examples) >= count:
                return examples[:count]
            language = chance.choices(languages, [_LANGUAGES[code][0] for code in languages])[0]
            style = choose_style(styles, language, chance)
            # A bibliography also has some titles in other languages than its own.
            spoken = [
                language if chance.random() < 0.85 else chance.choice(languages[:6])
                for _ in range(_BATCH)
            ]
            batch = [cataloguers[code].record() for code in spoken]
            job = _job(style, _locale(style, language, chance), batch, folder, chance)
            examples += _examples(job, _ask(citeproc, job), folder, dropped, chance)
    raise RefcrfError(located(folder / "styles", None, "these styles give too few references"))


def _locale(style: Style, language: str, chance: random.Random) -> str:
    if style.locale[:2] not in ("", "en") or (style.locale and chance.random() < 0.25):
        return style.locale
    return chance.choice(_LANGUAGES[language][1].split())


def _job(
    style: Style, locale: str, batch: list[Record], folder: Path, chance: random.Random
) -> dict[str, Any]:
    xml, marks = marked(style.path)
    kin = (path for code in (locale[:2], "en") for path in folder.glob(f"locales/*-{code}*.xml"))
    records = {f"r{at}": record | {"id": f"r{at}"} for at, record in enumerate(batch)}
    in_notes = style.notes and (not style.bibliography or chance.random() < 0.6)
    return {
        "style": xml,
        "marks": sorted({*marks, "date-part"}),
        "locale": locale,
        "locales": {path.stem.removeprefix("locales-"): marked(path)[0] for path in sorted(kin)},
        "records": records,
        "citations": [_citation(key, chance) for key in records] if in_notes else None,
    }


def _citation(key: str, chance: random.Random) -> Record:
    # To citeproc-js, 0 is a first citation, 1 a later one, and 3 one that follows the same work.
    position = chance.choices((0, 1, 3), (72, 24, 4))[0]
    citation: Record = {"id": key, "position": position}
    if position:
        citation["first-reference-note-number"] = chance.randint(1, 90)
    if position == 3 or chance.random() < (0.9 if position else 0.85):
        page = chance.randint(1, chance.choice((40, 300, 700)))
        last = page + chance.randint(1, 12)
        pages = chance.choices((f"{page}", f"{page}-{last}", f"{page}, {last + 2}"), (12, 7, 1))
        citation |= {"locator": pages[0], "label": "page"}
    return citation


def _ask(citeproc: "subprocess.Popen[str]", job: dict[str, Any]) -> list[list[str]]:
    assert citeproc.stdin and citeproc.stdout
    try:
        print(json.dumps(job), file=citeproc.stdin, flush=True)
        texts: list[list[str]] = json.loads(citeproc.stdout.readline())
    except (BrokenPipeError, json.JSONDecodeError) as error:
        raise RefcrfError("Node stopped; is the npm package citeproc on NODE_PATH?") from error
    return texts


def _examples(
    job: dict[str, Any],
    texts: list[list[str]],
    folder: Path,
    dropped: Counter[str],
    chance: random.Random,
) -> Iterator[Example]:
    markers = _markers(folder, job["locale"][:2])
    later = {citation["id"] for citation in job["citations"] or () if citation["position"]}
    for key, text in texts:
        try:
            record = job["records"][key]
            tokens = _whole(labelled(text, record, markers), record["type"], key in later)
        except UnsureError as reason:
            dropped[str(reason)] += 1
            continue
        if re.match(r"\W*(<[^>]*>\W*)*<x citation-number>", text) and chance.random() < 0.7:
            tokens = tuple(dropwhile(lambda token: not _opens_reference(token), tokens))
        kind = LATER_NOTE if key in later else NOTE if job["citations"] else ENTRY
        yield Example(kind, None, tokens)


def _opens_reference(token: Token) -> bool:
    return token.label != NO_LABEL or token.text[0].isalpha() or token.text in '"“„«‘'


def _whole(tokens: tuple[Token, ...], kind: str, later: bool) -> tuple[Token, ...]:
    """Many styles print next to nothing for a type of work that they were not made for."""
    labels = {token.label for token in tokens} - {NO_LABEL}
    named = labels & {"article", "book", "unpublished", "journal"}
    if len(labels) < 2 or not (later or named):
        raise UnsureError("too little")
    if (
        later
        or "article" not in labels
        or labels & {"journal", "booktitle"}
        or kind == "legal_case"
    ):
        return tokens
    if kind != "webpage":
        raise UnsureError("a part without its whole")
    return tuple(t._replace(label="book") if t.label == "article" else t for t in tokens)


@cache
def _markers(folder: Path, language: str) -> frozenset[str]:
    return frozenset(
        phrase(text)
        for path in folder.glob(f"locales/locales-{language}*.xml")
        for term in etree.parse(path).iter("{*}term")
        if _MARKER_TERMS.fullmatch(term.get("name", ""))
        for text in term.itertext()
    )
