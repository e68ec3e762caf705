"""Readable ids, such as kuhn1962."""

import re
from collections import Counter
from collections.abc import Iterable

from anyascii import anyascii

from refcrf.core.work import Work
from refcrf.works.resolver import Terms
from refcrf.works.resolver.filing import Filing

_LONGEST_NAME = 24


def give_ids(works: Iterable[Work], taken: Iterable[str]) -> None:
    used, repeats = set(taken), Counter[str]()
    for work in works:
        work.id = readable = _readable(work)
        while work.id in used:
            repeats[readable] += 1
            work.id = f"{readable}-{repeats[readable] + 1}"
        used.add(work.id)


def _readable(work: Work) -> str:
    filing = Filing(Terms(work))
    name = next((f"{name.particle} {name.surname}" for name in filing.headings), "")
    kept = ""
    for word in re.findall("[a-z]+", anyascii(name).lower()):
        if kept and len(kept + word) > _LONGEST_NAME:
            break
        kept += word
    dated = [
        (y, letter) for (y, letter), is_main in filing.years.items() if is_main and y.isdigit()
    ]
    # A title may have a year of its own.
    dated.sort(key=lambda pair: pair[0] != work.year)
    return (kept[:_LONGEST_NAME] or "bibl") + "".join(dated[0] if dated else ())
