"""Chooses among the CSL styles of a folder, and makes them mark what they print."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

_CSL = "{http://purl.org/net/xbiblio/csl}"
_STANDARD = re.compile("gost|abnt|normas-tecnicas|iso690|7714|sist02|din-1505")
_COMMON = re.compile(
    "(apa|chicago|modern-language|modern-humanities|turabian|harvard-cite|oscola|bluebook"
    "|vancouver|ieee|mcgill|australian-guide|society-of-biblical|american-sociological)"
)
_HUMANE = re.compile(
    'field="(humanities|history|law|literature|philosophy|theology|linguistics|anthropology)'
)
_SOCIAL = re.compile('field="(social_science|sociology|political_science|generic-base)')
_NOTE_TERMS = ("ibid", "no date", "anonymous", "internet", "in press", "forthcoming")


class Style(NamedTuple):
    path: Path
    locale: str
    """Empty if the style is meant for any language."""
    notes: bool
    bibliography: bool
    weight: float


def read_styles(folder: Path) -> list[Style]:
    styles = []
    for path in sorted(folder.glob("*.csl")):
        text = path.read_text(encoding="utf-8")
        locale = re.search('default-locale="([^"]+)', text)
        notes, listed = 'class="note"' in text, "<bibliography" in text
        weight = 4 if notes or _HUMANE.search(text) else 1.5 if _SOCIAL.search(text) else 0.3
        weight = 12 if _STANDARD.search(path.name) or _COMMON.match(path.name) else weight
        if notes or listed:
            styles.append(Style(path, locale[1] if locale else "", notes, listed, weight))
    return styles


def choose_style(styles: list[Style], language: str, chance: random.Random) -> Style:
    """One of the language's own, as often as their number allows; else mostly an English one."""
    native = [style for style in styles if style.locale[:2] == language]
    general = [style for style in styles if style.locale[:2] in ("", "en")]
    share = 0 if language == "en" else min(0.3 + 0.04 * len(native), 0.7)
    draw = chance.random()
    pool = native if native and draw < share else general if general and draw < 0.88 else styles
    return chance.choices(pool, [style.weight for style in pool])[0]


@cache
def marked(path: Path) -> tuple[str, frozenset[str]]:
    """A style or locale in which every variable is wrapped in a mark, and those marks."""
    root = etree.fromstring(path.read_bytes(), etree.XMLParser(remove_comments=True))
    # Sorting and telling citations apart take most of citeproc's time, and teach nothing.
    etree.strip_elements(root, f"{_CSL}sort", f"{_CSL}info")
    for citation in root.iter(f"{_CSL}citation"):
        for name in [n for n in citation.attrib if re.match("disambiguate|collapse", n)]:
            del citation.attrib[name]
    for text_element in root.iterfind(f".//{_CSL}text[@variable='language']"):
        text_element.set(
            "variable", "annote"
        )  # which no record has; "de" is no part of a reference
    substitutes = {child for element in root.iter(f"{_CSL}substitute") for child in element}
    for names in root.iter(f"{_CSL}names"):
        inherits = names in substitutes and not len(names)
        if names.find(f"{_CSL}name") is None and not inherits:
            names.insert(0, etree.Element(f"{_CSL}name"))
    for name_element in root.iter(f"{_CSL}name"):
        for part in sorted({"family", "given"} - {child.get("name") for child in name_element}):
            etree.SubElement(name_element, f"{_CSL}name-part", name=part)
    marks = set()
    for element in list(root.iter(f"{_CSL}*")):
        if mark := _mark(element):
            if element.tag == f"{_CSL}date":  # a localised date loses its decoration
                element.addprevious(group := etree.Element(f"{_CSL}group"))
                group.append(element)
                element = group
            element.set("text-decoration", mark)
            marks.add(mark)
    return etree.tostring(root, encoding="unicode"), frozenset(marks)


def _mark(element: etree._Element) -> str | None:
    kind = etree.QName(element).localname
    variable, term = element.get("variable"), element.get("term")
    if kind == "name-part":
        return element.get("name")
    if kind == "date-part":
        return "date-part"
    if kind == "label":
        return "edition" if variable == "edition" else "marker"
    if kind == "text" and term:
        return "edition" if term == "edition" else "remark" if term in _NOTE_TERMS else None
    return variable if kind in ("text", "number", "date") else None
