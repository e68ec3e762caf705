"""What `parse` says of its records, and --unique: each work once."""

import logging
from collections.abc import Sequence

from refcrf.core.citation import Citation, Form
from refcrf.core.text import counted
from refcrf.works.describing.values import contradicted_year
from refcrf.works.resolver import Terms

log = logging.getLogger("refcrf")


def warn_of_doubts(records: Sequence[Citation]) -> None:
    for record in records:
        if record.is_unresolved:
            cause = f"short form not resolved: {record.wording}"
            log.warning(record.located(cause))
        if year := contradicted_year(record.said.date):
            cause = f"the date's text says {year}, but its @when {record.said.year}, which is used"
            log.warning(record.located(cause))


def log_count(records: Sequence[Citation]) -> None:
    repeats = sum(record.decision.work is not None for record in records)
    verb = "repeats" if repeats == 1 else "repeat"
    hint = f"; {repeats} {verb} an earlier work (--unique drops repeats)" if repeats else ""
    log.info("%s%s", counted(len(records), "record"), hint)


def each_once(records: Sequence[Citation], *, show_merged: bool) -> list[Citation]:
    from refcrf.works.merging import by_work, merged

    scraps = [record for record in records if record.form == Form.SCRAP]
    for scrap in scraps:
        log.info(scrap.located(f"names no work: {scrap.text}"))
    groups = by_work(records)
    for kept, *others in groups if show_merged else ():
        for verb, one in [("kept", kept)] * bool(others) + [("  merged", one) for one in others]:
            log.info("%s %s", verb, one.located(Terms(one.said).printed))
    hint = f", from {counted(len(records), 'reference')}"
    if count := sum(len(group) - 1 for group in groups):
        hint += f"; {count} merged" + " (--show-merged lists them)" * (not show_merged)
    held = {"unresolved": sum(r.is_unresolved for r in records), "naming no work": len(scraps)}
    if reasons := ", ".join(f"{number} {why}" for why, number in held.items() if number):
        hint += f"; held back: {reasons}"
    log.info("%s%s", counted(len(groups), "record"), hint)
    return list(map(merged, groups))
