"""What the command and the service say of an annotation."""

import logging
from collections import Counter
from typing import TYPE_CHECKING

from refcrf.core.errors import located
from refcrf.core.files import StrPath
from refcrf.core.text import counted

if TYPE_CHECKING:
    from refcrf.works.report import LinkReport

log = logging.getLogger("refcrf")

NO_REFERENCE = "no reference (<bibl>, or <mixed-citation> in JATS) found"
_LEFT_ALONE = {
    "marked": "already marked up",
    "empty": "without words",
    "no-fields": "with no fields to mark",
    "in-header": "in the header",
    "not-selected": "not selected",
}


def log_summary(
    file: StrPath, counts: Counter[str], links: "LinkReport | None", *, is_reported: bool = True
) -> None:
    if counts.total():
        log.info(of_counts(counts))
    warn_if_empty(file, counts, links)
    if links:
        log.info(of_links(links, is_reported=is_reported))


def warn_if_empty(file: StrPath, counts: Counter[str], links: "LinkReport | None") -> None:
    if not counts.total() and not (links and links.entries):
        log.warning(located(file, None, NO_REFERENCE))


def of_counts(counts: Counter[str]) -> str:
    summary = f"{counted(counts['labelled'], 'reference')} labelled"
    for place in ("lists", "notes"):
        if found := counts[f"found-in-{place}"]:
            summary += f"; {found} found in {place}"
    reasons = [f"{counts[kind]} {reason}" for kind, reason in _LEFT_ALONE.items() if counts[kind]]
    return f"{summary}; left alone: {', '.join(reasons)}" if reasons else summary


def of_links(links: "LinkReport", *, is_reported: bool) -> str:
    report = links.as_dict()
    is_linked = "uncited" in report
    done = [f"{counted(links.linked, 'citation')} linked"] * is_linked
    done += [f"{counted(links.dois, 'DOI')} added"] * ("dois" in report)
    summary = ", ".join(done)
    sections = links.sections.items()
    if doubts := [f"{len(report[key])} {part.summary}" for key, part in sections if report[key]]:
        summary += f"; to check: {', '.join(doubts)}" + " (--report lists them)" * (not is_reported)
    has_list = report["entries"] or "library" in links.checks
    return summary if has_list or not is_linked else f"{summary}; no bibliography found"
