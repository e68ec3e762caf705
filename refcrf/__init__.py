"""Labels bibliographic references in TEI. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from refcrf.annotation import Annotation, annotate
    from refcrf.archive import Outcome, annotate_files
    from refcrf.corpus import transform
    from refcrf.errors import RefcrfError
    from refcrf.evaluation import evaluate
    from refcrf.experiments import Experiment, experiment
    from refcrf.inspection import Inspection, inspect
    from refcrf.model import Model
    from refcrf.parsing import parse
    from refcrf.recipe.build import train_recipe
    from refcrf.reports.page import report_page
    from refcrf.resources import copy_stylesheets
    from refcrf.reviewing import review
    from refcrf.scores import Evaluation, Score
    from refcrf.training import train
    from refcrf.validation import Problem, validate

__all__ = [
    "Annotation", "Evaluation", "Experiment", "Inspection", "Model", "Outcome", "Problem",
    "RefcrfError", "Score", "annotate", "annotate_files", "copy_stylesheets", "evaluate",
    "experiment", "inspect", "parse", "report_page", "review", "train", "train_recipe",
    "transform", "validate",
]  # fmt: skip

# Each name is imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "annotation": "Annotation annotate",
    "archive": "Outcome annotate_files",
    "corpus": "transform",
    "errors": "RefcrfError",
    "evaluation": "evaluate",
    "experiments": "Experiment experiment",
    "inspection": "Inspection inspect",
    "model": "Model",
    "parsing": "parse",
    "recipe.build": "train_recipe",
    "reports.page": "report_page",
    "resources": "copy_stylesheets",
    "reviewing": "review",
    "scores": "Evaluation Score",
    "training": "train",
    "validation": "Problem validate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"refcrf.{module}"), name)
        raise AttributeError(f"module 'refcrf' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
