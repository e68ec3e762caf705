"""Saxon ignores a parameter that a stylesheet does not declare, so a misspelling goes unseen."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath
from refcrf.core.resources import rule_path

_XSL = "{http://www.w3.org/1999/XSL/Transform}"


def check_parameters(rules: Iterable[StrPath], names: Iterable[str] | None) -> None:
    """Each name that a user gives must be a parameter of at least one of the rules."""
    if not names:
        return
    rules = list(rules)
    try:
        declared = _declared([rule_path(rule) for rule in rules])
    except (OSError, etree.XMLSyntaxError):
        return  # Saxon may find a module that we cannot, and explains a broken one better
    for name in names:
        if name.rpartition("}")[2] not in declared:
            known = ", ".join(sorted(declared)) or "none"
            cause = f"no stylesheet parameter is called {name}; there are: {known}"
            raise RefcrfError(located(", ".join(map(str, rules)), None, cause))


def _declared(modules: list[Path]) -> set[str]:
    names, seen = set(), set()
    while modules:
        if (module := modules.pop().resolve()) in seen:
            continue
        seen.add(module)
        for child in etree.fromstring(module.read_bytes()):
            if child.tag == f"{_XSL}param":
                names.add(child.get("name", "").rpartition(":")[2].rpartition("}")[2])
            elif child.tag in (f"{_XSL}import", f"{_XSL}include"):
                modules.append(module.parent / unquote(child.get("href", "").removeprefix("file:")))
    return names
