"""The self-contained HTML page of an evaluation or an experiment."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from refcrf.core.resources import XSLT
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
    environment = Environment(
        loader=FileSystemLoader([Path(__file__).parent, XSLT / "review"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    template = environment.get_template("page.html")
    return template.render(
        title=title, overview=overview, sections=sections, tables=tables
    ).lstrip()
