"""The self-contained HTML page of an evaluation or an experiment."""

from pathlib import Path

from refcrf.core.pages import rendered
from refcrf.training.experiments import Experiment
from refcrf.training.reports import tables
from refcrf.training.reports.mistakes import Mistakes
from refcrf.training.scores import Evaluation


def report_page(result: Evaluation | Experiment) -> str:
    if isinstance(result, Evaluation):
        title, overview = "refcrf evaluation", []
        sections = [(f"Rule {result.rule}", result, Mistakes(result, "rule"))]
    else:
        first = {rule: splits[0] for rule, splits in result.rules.items()}
        title = "refcrf experiment"
        overview = [tables.experiment_summary(result), tables.side_by_side(first)]
        sections = [
            (f"Rule {rule}, first split", split, Mistakes(split, f"rule{number}"))
            for number, (rule, split) in enumerate(first.items(), 1)
        ]
    template = Path(__file__).with_name("page.html")
    return rendered(template, title=title, overview=overview, sections=sections, tables=tables)
